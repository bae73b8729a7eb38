"""A table's chat. Its lines come back over the table's socket."""
