"""The cube and race tools: one decision at every score, take points, race counts, and two plays compared.

Importing any of these modules but `scores` loads the engine.
"""
