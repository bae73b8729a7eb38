"""Tournaments.

A system (`knockout`, `round_robin`) is a set of pure functions from seeds and results to pairings and places,
and `standings` holds the rules that the systems share. `running` keeps the database and the tables in step
with the results, and `directing` is what people may ask for.
"""
