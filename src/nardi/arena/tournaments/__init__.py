"""Tournaments. A system (`knockout`, `round_robin`) is a pure function from seeds and results to pairings;
`running` keeps the database and the tables in step with it, and `directing` is what people may ask for.
"""
