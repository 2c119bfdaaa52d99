"""What Japanese grammar says of tokens: tags, conjugation, numbers and phrases. It needs no model."""
