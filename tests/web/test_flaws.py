"""Each common fault of a file or a position reaches the browser as a code, with the values for its text."""

import pickle
import sys

import pytest

from nardi import InvalidInput, read_record
from nardi.formats import limits, xg_reader
from nardi.language import LANGUAGES, translate
from nardi.query import read_situation
from nardi.rules.errors import Flaw
from nardi.web.problems import problem_of
from tests.formats.samples import PLAIN, sheet

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
# A file's bytes, or a request.
CAUSES = {
    "out_of_range": {"dice": [7, 1]},
    "empty_file": b" ",
    "not_a_match": b"\x89PNG",
    "other_game": b"(;GM[1];B[aa])",
    "cut_short": b'{"format": "nardi", ',
    "damaged": b'{"format": ?,\n"version": 1}',
    "bad_line": sheet(("31: 8/5 6/5", "79: 8/1")),
    "bad_game": sheet(("31: 8/5 6/5", "Takes")),
    "two_matches": (PLAIN * 2).encode(),
    "two_winners": sheet(("31: 8/5 6/5", "42: 8/4 6/4"), ("Wins 1 point", "Wins 1 point"), length=5),
    "unknown_game": sheet(tags='; [Variation "Plakoto"]'),
    "game_conflict": sheet(tags='; [Variation "Backgammon"]\n; [Variation "LongNarde"]'),
    "set_up": sheet(("31: 8/5 6/5", ""), "; Set Pos=-b----E-C---eE---c-e----B-/0"),
    "too_big": bytes(limits.LARGEST_FILE + 1),
    "newer_record": b'{"format": "nardi-record", "version": 999}',
    "no_reader": xg_reader.MAGIC + bytes(10_000),
    "not_a_position": {"position": "hello"},
    "two_positions": {"position": f"{XGID} {XGID.replace('-b----E', '-b---AD')}"},
    "bad_id": {"position": XGID[:20]},
    "id_of_other_game": {"position": XGID, "rules": "long"},
    "bad_stack": {"position": "27:1 / 6:1"},
    "too_many_checkers": {"position": "6:16 / 6:1"},
    "shared_point": {"position": "6:2 / 19:1"},
    "impossible": {"position": "bar:1 / 6:1", "rules": "long"},
    "finished": {"position": "- / 6:1"},
    "dice_count": {"dice": [1]},
    "off_the_ladder": {"cube": {"value": 3}},
    "cube_forbidden": {"cube": {"value": 2}, "options": {"cube": "off"}},
    "not_crawford": {"match": {"length": 5, "crawford": True}},
}


@pytest.mark.parametrize("flaw", Flaw)
def test_a_flaw_is_found_and_can_be_said_in_every_language(flaw, monkeypatch):
    monkeypatch.setitem(sys.modules, "gvformat.xg", None)
    cause = CAUSES[flaw]
    with pytest.raises(InvalidInput) as refused:
        (read_record if isinstance(cause, bytes) else read_situation)(cause)
    # Files are read in another process.
    problem = problem_of(pickle.loads(pickle.dumps(refused.value)))
    assert (problem.code, problem.flaw, problem.error) == ("invalid", flaw, str(refused.value))
    for language in LANGUAGES:
        assert "{" not in translate(language, f"flaw.{flaw}", **problem.values)
