"""Finds and explains beginners' mistakes."""
