"""Writes a network's weights as the 8-bit ONNX graph that the runtime runs, and reads them back.

ONNX Runtime rounds an LSTM's inputs and states to the range that it finds in each batch. Two extra inputs and two
extra units always hold the extremes, so a sentence's scores do not depend on what it is batched with.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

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
    for name, values in ("kernel", arrays["kernel"] * step), ("recurrent", arrays["recurrent"]):
        quantise(name, np.pad(_onnx_gates(values), [(0, 0), (0, _EXTRA), (0, 0)]), _MATRIX_LIMIT, 1)
    gate_bias = _onnx_gates(arrays["gate_bias"]).reshape(2, 4, -1)
    gate_bias[:, :, units:] = _OPEN
    gate_bias[:, 3, -1] = -_OPEN
    tensors["gate_bias"] = np.pad(gate_bias.reshape(2, -1), [(0, 0), (0, gate_bias[0].size)])
    for direction, values in zip("fb", arrays["projections"], strict=True):
        values = np.hstack([values[:, :width] * step, np.zeros((units, _EXTRA)), values[:, width:]])
        quantise(f"projection_{direction}", np.pad(values, [(0, _EXTRA), (0, 0)]), _MATRIX_LIMIT, 0)
    quantise("headwords", arrays["headwords"], 63, None)
    tensors |= {"bias": arrays["bias"], "word_classes": arrays["word_classes"]}
    onnx.save(_graph(tensors, width + _EXTRA, units + _EXTRA), path)


def read(path: Path) -> dict[str, np.ndarray]:
    tensors = {tensor.name: numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}
    step, width = tensors["embeddings_scale"], tensors["embeddings"].shape[1] - _EXTRA
    kernel, recurrent = (tensors[name] * tensors[f"{name}_scale"][:, None] for name in ("kernel", "recurrent"))
    projections = np.stack([tensors[f"projection_{d}"] * tensors[f"projection_{d}_scale"] for d in "fb"])[:, :-_EXTRA]
    return {
        "embeddings": tensors["embeddings"][:, :width] * step,
        "kernel": _keras_gates(kernel[:, :-_EXTRA]) / step,
        "recurrent": _keras_gates(recurrent[:, :-_EXTRA]),
        "gate_bias": _keras_gates(np.split(tensors["gate_bias"], 2, axis=1)[0]),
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
    nodes = []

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

    end = np.iinfo(np.int64).max
    later, earlier = (0, 1, end), (0, 0, -1)
    vectors = op("Cast", op("Gather", "embeddings", "symbols"), to=TensorProto.FLOAT)
    biases, zeros = op("Gather", "bias", "symbols"), np.zeros((2, 4 * units), np.int8)
    weights = "kernel", "recurrent", "gate_bias", "lengths", "", "", "", "kernel_scale", zeros, "recurrent_scale", zeros
    states = op("DynamicQuantizeLSTM", vectors, *weights, hidden_size=units, direction="bidirectional")
    step, zero = np.float32(1 / 127), np.uint8(128)
    states = op("QuantizeLinear", states, step, zero)
    contexts = []
    for direction, (name, reading, predicted) in enumerate([("forward", earlier, later), ("backward", later, earlier)]):
        own, projection = op("Gather", states, np.int64(direction), axis=1), f"projection_{name[0]}"
        both = op("MatMulIntegerToFloat", own, projection, step, f"{projection}_scale", zero)
        op("Add", dot(part(both, reading, (2, 0, width)), part(vectors, predicted)), part(biases, predicted), name=name)
        contexts.append(op("GatherND", both, "places"))
    context = part(op("Add", *contexts), (1, width, end))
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
