"""The notebook: stars, search, drills, exports and shared links."""
