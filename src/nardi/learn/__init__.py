"""Loads the lessons, the captioned game and the reference from TOML files. See docs/lessons.md."""
