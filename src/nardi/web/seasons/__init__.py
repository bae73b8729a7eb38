"""Seasons: series of tournaments, with one table of points."""
