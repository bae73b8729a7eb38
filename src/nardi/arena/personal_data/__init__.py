"""A player across all features: creating, renaming, merging, exporting and erasing one."""
