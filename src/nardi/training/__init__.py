"""Trains the networks by self-play, and measures them with duels and the bench. See docs/training.md."""
