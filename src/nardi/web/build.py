"""Identifies the pages and scripts that this server has, so that an open tab can notice an upgrade."""

import hashlib
from functools import cache
from pathlib import Path

BUILD_HEADER = "Nardi-Build"


@cache
def build_id() -> str:
    """Return a hash of the templates and the static files, which include the types of the API."""
    digest = hashlib.sha256()
    for folder in ("static", "templates"):
        for file in sorted(Path(__file__).with_name(folder).rglob("*")):
            if file.is_file():
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
