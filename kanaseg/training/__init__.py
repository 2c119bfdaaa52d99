"""Trains the language models."""
