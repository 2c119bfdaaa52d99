"""Writes a network's weights as the 8-bit ONNX graph that the runtime runs, and reads them back.

ONNX Runtime rounds an LSTM's inputs and states to the range that it finds in each batch. Two extra inputs and two
extra units always hold the extremes, so a sentence's scores do not depend on what it is batched with.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_DIRECTIONS = ("forward", "backward")
_EXTRA = 2
_GATES = [0, 3, 1, 2]  # Keras has input, forget, cell, output; ONNX has input, output, forget, cell
_MATRIX_LIMIT = 63  # with larger weights, the sums overflow on x86 processors without VNNI
_OPEN = 20.0  # a bias that holds a gate wide open


def write(path: Path, arrays: dict[str, np.ndarray]) -> None:
    tensors: dict[str, np.ndarray] = {}

    def quantise(name: str, values: np.ndarray, limit: int, axis: int | None) -> np.ndarray:
        scale = np.maximum(np.abs(values).max(axis, keepdims=True), 1e-8).astype(np.float32) / limit
        tensors[name], tensors[f"{name}_scale"] = np.round(values / scale).astype(np.int8), scale.squeeze(axis)
        return scale

    width, units = arrays["embeddings"].shape[1], arrays["recurrent"].shape[1]
    step = quantise("embeddings", arrays["embeddings"], 127, None).item()  # the graph uses them as whole numbers
    tensors["embeddings"] = np.pad(tensors["embeddings"], [(0, 0), (0, _EXTRA)])
    tensors["embeddings"][:, width:] = -128, 127
    for back, name in enumerate(_DIRECTIONS):
        for matrix, factor in ("kernel", step), ("recurrent", 1):
            values = _onnx_gates(arrays[matrix][[back]] * factor)
            quantise(f"{name}_{matrix}", np.pad(values, [(0, 0), (0, _EXTRA), (0, 0)]), _MATRIX_LIMIT, 1)
        gate_bias = _onnx_gates(arrays["gate_bias"][back]).reshape(4, -1)
        gate_bias[:, units:] = _OPEN
        gate_bias[3, -1] = -_OPEN
        tensors[f"{name}_gate_bias"] = np.pad(gate_bias.reshape(1, -1), [(0, 0), (0, gate_bias.size)])
        values = arrays["projections"][back]
        values = np.hstack([values[:, :width] * step, np.zeros((units, _EXTRA)), values[:, width:]])
        quantise(f"{name}_projection", np.pad(values, [(0, _EXTRA), (0, 0)]), _MATRIX_LIMIT, 0)
    quantise("headwords", arrays["headwords"], 63, None)
    tensors |= {"bias": arrays["bias"], "word_classes": arrays["word_classes"]}
    onnx.save(_graph(tensors, width + _EXTRA, units + _EXTRA), path)


def read(path: Path) -> dict[str, np.ndarray]:
    tensors = {
        tensor.name: numpy_helper.to_array(tensor)
        for tensor in onnx.load(path, load_external_data=False).graph.initializer
    }
    step, width = tensors["embeddings_scale"], tensors["embeddings"].shape[1] - _EXTRA

    def both(matrix: str) -> np.ndarray:
        found = np.stack([tensors[f"{name}_{matrix}"] * tensors[f"{name}_{matrix}_scale"] for name in _DIRECTIONS])
        return found.reshape(2, *found.shape[-2:])[:, :-_EXTRA]

    gate_bias = np.concatenate([tensors[f"{name}_gate_bias"] for name in _DIRECTIONS])
    projections = both("projection")
    return {
        "embeddings": tensors["embeddings"][:, :width] * step,
        "kernel": _keras_gates(both("kernel")) / step,
        "recurrent": _keras_gates(both("recurrent")),
        "gate_bias": _keras_gates(np.split(gate_bias, 2, axis=1)[0]),
        "projections": np.concatenate([projections[..., :width] / step, projections[..., width + _EXTRA :]], axis=-1),
        "headwords": tensors["headwords"] * tensors["headwords_scale"],
        "bias": tensors["bias"],
        "word_classes": tensors["word_classes"],
    }


def _onnx_gates(values: np.ndarray) -> np.ndarray:
    gates = values.reshape(*values.shape[:-1], 4, -1)[..., _GATES, :]
    return np.pad(gates, [*[(0, 0)] * values.ndim, (0, _EXTRA)]).reshape(*values.shape[:-1], -1)


def _keras_gates(values: np.ndarray) -> np.ndarray:
    gates = values.reshape(*values.shape[:-1], 4, -1)[..., np.argsort(_GATES), :-_EXTRA]
    return gates.reshape(*values.shape[:-1], -1)


def _graph(tensors: dict[str, np.ndarray], width: int, units: int) -> onnx.ModelProto:
    nodes: list[onnx.NodeProto] = []

    def op(kind: str, *inputs: str | np.ndarray | np.generic, name: str = "", **settings: object) -> str:
        names = [value if isinstance(value, str) else f"{len(nodes)}_{at}" for at, value in enumerate(inputs)]
        tensors.update(
            {key: np.asarray(value) for key, value in zip(names, inputs, strict=True) if not isinstance(value, str)}
        )
        domain = "com.microsoft" if kind in ("DynamicQuantizeLSTM", "MatMulIntegerToFloat") else ""
        nodes.append(helper.make_node(kind, names, [name or f"{kind}_{len(nodes)}"], domain=domain, **settings))  # type: ignore[arg-type]
        return nodes[-1].output[0]

    def part(value: str, *ranges: tuple[int, int, int]) -> str:
        axes, starts, ends = np.array(ranges, np.int64).T
        return op("Slice", value, starts, ends, axes)

    def dot(first: str, second: str, name: str = "") -> str:
        return op("ReduceSum", op("Mul", first, second), np.array([-1], np.int64), keepdims=0, name=name)

    end, step, zero = np.iinfo(np.int64).max, np.float32(1 / 127), np.uint8(128)
    zeros = np.zeros((1, 4 * units), np.int8)
    vectors, biases = (
        op("Cast", op("Gather", "embeddings", "symbols"), to=TensorProto.FLOAT),
        op("Gather", "bias", "symbols"),
    )
    # An LSTM need not read the last symbol that it predicts, so the backward one's places are one earlier.
    read, steps = (part(vectors, (0, 0, -1)), part(vectors, (0, 1, end))), op("Sub", "lengths", np.int32(1))
    target_biases = part(biases, (0, 1, end)), part(biases, (0, 0, -1))
    contexts = []
    for back, name in enumerate(_DIRECTIONS):
        kernel, recurrent, projection = (f"{name}_{matrix}" for matrix in ("kernel", "recurrent", "projection"))
        weights = kernel, recurrent, f"{name}_gate_bias", steps, "", "", ""
        scales = f"{kernel}_scale", zeros, f"{recurrent}_scale", zeros
        way = "reverse" if back else "forward"
        states = op("DynamicQuantizeLSTM", read[back], *weights, *scales, hidden_size=units, direction=way)
        states = op("QuantizeLinear", op("Squeeze", states, np.array([1], np.int64)), step, zero)
        both = op("MatMulIntegerToFloat", states, projection, step, f"{projection}_scale", zero)
        op("Add", dot(part(both, (2, 0, width)), read[not back]), target_biases[back], name=name)
        contexts.append(part(both, (0, 0, -1) if back else (0, 1, end), (2, width, end)))
    context = op("GatherND", op("Add", *contexts), op("Sub", "places", np.array([1, 0], np.int64)))
    headwords = op("Mul", op("Cast", op("Gather", "headwords", "headword"), to=TensorProto.FLOAT), "headwords_scale")
    dot(context, op("Add", headwords, op("Gather", "word_classes", "word_class")), name="choices")

    declare = helper.make_tensor_value_info
    inputs = [declare("symbols", TensorProto.INT32, ["time", "rows"]), declare("lengths", TensorProto.INT32, ["rows"])]
    inputs.append(declare("places", TensorProto.INT64, ["candidates", 2]))
    inputs += [declare(name, TensorProto.INT32, ["candidates"]) for name in ("headword", "word_class")]
    outputs = [declare(name, TensorProto.FLOAT, None) for name in ("forward", "backward", "choices")]
    initializers = [numpy_helper.from_array(value, name) for name, value in tensors.items()]
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(
        helper.make_graph(nodes, "kanaseg", inputs, outputs, initializers), opset_imports=versions, ir_version=8
    )
