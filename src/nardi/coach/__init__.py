"""Reviews matches, explains errors, and makes puzzles and progress figures. See docs/coach.md.

Importing `judge` loads the engine, so the other modules import it only when they need it.
"""
