"""Who is asking, and their password. Routes that also change other features are in `personal_data`."""
