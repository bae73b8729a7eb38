"""Reviews of matches and files, and a player's progress."""
