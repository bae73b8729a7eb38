"""Players' reviews of their matches and files: how they are stored, queued and worked through."""
