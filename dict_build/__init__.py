"""Builds the MeCab dictionary: UniDic + text -> labelled words -> lexicon -> costs -> dictionary."""
