"""The site as a whole: its health, its description, and its manifest for phones."""
