"""What can go wrong with a database."""

from nardi.rules.errors import NardiError


class StoreError(NardiError):
    """The database cannot be opened, read or written."""


class RevisionConflict(Exception):
    """The match has been changed by someone else since it was read."""
