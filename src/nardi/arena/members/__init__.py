"""The club's roster, and the results and ratings of its matches on real boards."""
