"""Checks a command's output file, so that no existing file is overwritten by accident."""

import os
import stat
from pathlib import Path
from typing import Annotated

import typer

from nardi.rules.errors import InvalidInput

Force = Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")]


def check_target(path: Path, *, force: bool) -> None:
    """Refuse a file that cannot be written, or that exists unless `force` allows replacing it."""
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        mode = None
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from None
    if mode is None:
        if not path.parent.is_dir():
            raise InvalidInput(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(path.parent, os.W_OK):
            raise InvalidInput(f"cannot write {path}: the folder {path.parent} is read-only")
    elif stat.S_ISDIR(mode):
        raise InvalidInput(f"cannot write {path}: it is a folder")
    # The mode is read as well, because the system lets an administrator write to any file.
    elif not (mode & 0o222 and os.access(path, os.W_OK)):
        raise InvalidInput(f"cannot write {path}: it exists and is read-only")
    if not force and os.path.lexists(path):
        raise InvalidInput(f"{path} exists already: add --force to replace it, or choose another name")
