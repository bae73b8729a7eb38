"""Puzzles, from a player's own mistakes or a starter set, and when each is next due."""
