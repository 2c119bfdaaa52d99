"""Makes the tables for looking up, checking and choosing homophones."""
