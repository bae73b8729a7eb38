"""The table: its socket, what it shows, and hints."""
