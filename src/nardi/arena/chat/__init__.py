"""What is said at a table, and who is there."""
