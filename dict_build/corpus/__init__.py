"""Labels ordinary text as words with their readings."""
