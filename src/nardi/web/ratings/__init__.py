"""Rating histories and leaderboards."""
