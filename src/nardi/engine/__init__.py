"""Evaluates positions and chooses plays and cube actions. See docs/engine.md."""
