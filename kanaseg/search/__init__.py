"""Finds the likely paths through each sentence. Only this package knows MeCab."""
