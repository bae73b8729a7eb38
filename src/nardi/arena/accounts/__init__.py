"""Players, their names, passwords and sessions."""
