"""Text as users give it: files, scripts, sentences, and the spelling that the dictionary uses."""
