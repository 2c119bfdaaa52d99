"""Makes tokens of the chosen paths: homophones, confidence and other cuts."""
