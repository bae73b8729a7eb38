"""Matches on the site: their state, seats, clocks and dice, and how they are stored and settled."""
