"""Ranks the paths that the search found."""
