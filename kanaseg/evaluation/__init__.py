"""Scores kanaseg against gold files."""
