"""The club's roster, claiming a member, and real-board results and ratings."""
