"""Implements the rules in readable Python: positions, steps, stakes and matches. Standard library only."""
