"""Lessons, the captioned game and the reference, as data that the rules check. See docs/lessons.md."""
