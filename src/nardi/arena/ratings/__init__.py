"""A rating for each player in each game."""
