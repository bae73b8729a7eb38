"""A player as others see them. It draws on ratings and tournaments, and stores nothing itself."""
