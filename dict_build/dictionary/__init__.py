"""Makes the lexicon, its costs and the MeCab dictionaries."""
