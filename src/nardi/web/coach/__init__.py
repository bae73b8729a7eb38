"""The coach on a server: its processes, its queue of reviews, and the messages that they make."""
