"""Reviews, the reasons for errors, puzzles and progress. Only `judge` loads the engine."""
