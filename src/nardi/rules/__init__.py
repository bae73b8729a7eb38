"""The readable rules: positions, steps, stakes and matches. Standard library only."""
