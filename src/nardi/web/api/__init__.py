"""The JSON routes and the socket of a table."""
