"""The backup that the owner downloads."""

import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from nardi.arena.accounts.roles import require_owner
from nardi.arena.admin.log import AdminAct, record
from nardi.arena.errors import ErrorCode, Refused
from nardi.store.backup import back_up
from nardi.store.database import Database

_CHUNK_BYTES = 64 * 1024


def stream_backup(database: Database, owner: str) -> Iterator[bytes]:
    """Return what `nardi backup` writes, in chunks. Any failure to make it is raised before this returns."""
    if database.folder is None:
        raise Refused(ErrorCode.NO_BACKUP)
    chunks = _chunks(database.folder)
    first = next(chunks)
    with database.writing() as connection:
        record(connection, require_owner(connection, owner), AdminAct.BACKUP)
    return chain([first], chunks)


def _chunks(folder: Path) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        back_up(folder, copy := Path(scratch) / "backup")
        with copy.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk
