"""The opponent: compiled play generator, networks, cube judgement and search."""
