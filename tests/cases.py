"""Reference cases that are kept outside the project. Tests that need them skip where they are absent."""

import gzip
import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("NARDI_CASES") or Path(__file__).parents[2] / "shared" / "cases")


def reference_cases(kind, name):
    path = FOLDER / kind / f"{name}.jsonl.gz"
    if not path.exists():
        pytest.skip("the reference cases are not here; set NARDI_CASES to their folder")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
