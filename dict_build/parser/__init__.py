"""Trains the dependency parser."""
