"""The coin statement, and the biggest winners."""
