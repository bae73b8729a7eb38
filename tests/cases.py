"""Reference cases that are kept outside the project. Tests that need them skip where they are absent."""

import gzip
import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("NARDI_CASES") or Path(__file__).parents[2] / "shared" / "cases")
ABSENT = "the reference cases are not here; set NARDI_CASES to their folder"


def reference_cases(kind, name):
    path = FOLDER / kind / f"{name}.jsonl.gz"
    if not path.exists():
        pytest.skip(ABSENT)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def real_matches():
    """Parameters for a test: each match file's path, and what is expected of it."""
    return _listed_files("matches/expected.jsonl", "matches/more/expected.jsonl")


def reported_files():
    """Parameters for a test: each file rebuilt from a bug report, and its case."""
    return _listed_files("reported/cases.jsonl")


def _listed_files(*listings):
    found = [
        pytest.param(listing.with_name(row["file"]), row, id=row["file"])
        for listing in (FOLDER / name for name in listings)
        if listing.exists()
        for row in map(json.loads, listing.read_text("utf-8").splitlines())
        if "file" in row
    ]
    return found or [pytest.param(None, None, marks=pytest.mark.skip(ABSENT))]
