"""Tournaments.

A system (`knockout`, `round_robin`, `groups`, `swiss`) is a module of pure functions from seeds and results
to pairings and places, named in `systems.SYSTEMS`; `standings` holds the rules that the systems share.
`service` is what directors and entrants may ask of any tournament, `rounds` draws Swiss rounds and playoffs,
and `league` opens a league's tables. `corrections` undoes what followed from a changed result, `progression`
keeps the matches in step with the results, and `worker` does what no request asks for.
"""
