"""Reference cases that are kept outside the project. Tests that need them skip where they are absent."""

import gzip
import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("NARDI_CASES") or Path(__file__).parents[2] / "shared" / "cases")
_ABSENT = "the reference cases are not here; set NARDI_CASES to their folder"


def reference_cases(kind, name):
    path = FOLDER / kind / f"{name}.jsonl.gz"
    if not path.exists():
        pytest.skip(_ABSENT)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def real_matches():
    """Parameters for a test: each match file's path, and what is expected of it."""
    listing = FOLDER / "matches" / "expected.jsonl"
    if not listing.exists():
        return [pytest.param(None, None, marks=pytest.mark.skip(_ABSENT))]
    rows = map(json.loads, listing.read_text("utf-8").splitlines())
    return [pytest.param(listing.with_name(row["file"]), row, id=row["file"]) for row in rows]
