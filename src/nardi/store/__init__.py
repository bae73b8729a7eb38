"""The database: its schema, its migrations, the matches in it, and notices between processes."""
