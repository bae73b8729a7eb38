"""The database: connections, the schema and its migrations, and notices between processes."""
