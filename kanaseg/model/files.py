"""The name of every file that a model may have. docs/model-format.md says what each holds."""

MANIFEST = "manifest.json"
SETTINGS = "settings.json"
LICENCES = "licences"

# The dictionary, which kanaseg-build-dict writes.
ENTRIES, WORDS = "entries.npz", "words.tsv"
SYSTEM, UNKNOWN, CHARACTERS, MATRIX, DICRC = "sys.dic", "unk.dic", "char.bin", "matrix.bin", "dicrc"
ADDED, MISSPELLINGS, SOUNDS = "added.dic", "misspellings.dic", "sounds.dic"  # MeCab's user dictionaries

# What is trained on a dictionary, and fits no other. Each is optional.
UNITS = ("word", "reading", "pos")  # what a language model can take for one symbol
TRAINED = {**{name: f"{name}.onnx" for name in (*UNITS, "headword")}, "ngrams": "ngrams.npy"}
COLLOCATIONS = "collocations.npy"
FITTED = (*TRAINED.values(), COLLOCATIONS)

# These fit any dictionary.
PARSER = "parser"
DICTIONARY, LEVELS, READINGS = "dictionary.npz", "levels.json", "readings.npz"
CHECKER, CHECKER_TABLES = "checker.json", "checker.npz"
CORRECTIONS = "corrections.json.xz"
