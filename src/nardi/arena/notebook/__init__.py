"""A player's notebook: starred positions, the search of their decisions, drills, exports and shared links."""
