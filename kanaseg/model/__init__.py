"""A model folder: its files, manifest and settings, the lexicon and the networks."""
