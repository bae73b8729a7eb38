"""Ways to write a match or a position down, or draw it."""
