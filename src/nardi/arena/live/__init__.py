"""Matches in play: taking actions, committing them, telling watchers, and playing for the computer."""
