"""The database: its schema, its migrations, and the matches in it."""
