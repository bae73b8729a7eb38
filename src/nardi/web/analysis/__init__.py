"""The analysis board, the tutor, and queries from scripts."""
