"""Trains the LSTMs and the n-gram weights."""
