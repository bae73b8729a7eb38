"""What the owner and the moderators do to the site and its players, and the log of it."""
