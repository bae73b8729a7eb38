"""Ways to write a position down, or draw it."""
