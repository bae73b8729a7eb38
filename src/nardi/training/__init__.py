"""Making weights: games that yield targets, and networks that are fitted to them."""
