"""What can go wrong with a database."""

from nardi.rules.errors import NardiError


class StoreError(NardiError):
    """The database cannot be opened, read or written."""


class RevisionConflict(Exception):
    """Somebody else has changed the match since it was read."""
