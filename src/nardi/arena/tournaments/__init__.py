"""Tournaments.

A system (`knockout`, `round_robin`) is a module of pure functions from seeds and results to pairings and
places, named in `systems.SYSTEMS`; `standings` holds the rules that the systems share. `service` is what
directors and entrants may ask for, `corrections` undoes what followed from a changed result, and
`progression` keeps the matches in step with the results.
"""
