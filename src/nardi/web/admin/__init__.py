"""The owner's and the moderators' routes, all under `/admin`, and those by which others reach them."""
