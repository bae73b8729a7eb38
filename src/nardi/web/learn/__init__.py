"""Lessons, the captioned game and the reference. None needs an account or the database."""
