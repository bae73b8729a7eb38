import json
from dataclasses import replace

import pytest

from nardi import InvalidInput, Reason, rule_set
from nardi.formats.native import from_plain, read_native, to_plain, write_native
from nardi.formats.record import Record
from tests.formats.matches import random_match

PROOF = {"match": "m", "game": 1, "commitment": "00", "seed": "11", "rolls": [{"value": "a", "dice": [3, 1]}]}


@pytest.mark.parametrize(
    ("rules", "length"),
    [
        (rule_set("short", beaver=True, jacoby=True, automatic_doubles=2), None),
        (rule_set("caucasian", cube="arithmetic", opening="rerolled"), 3),
        (rule_set("long", last_roll_draw=True), 2),
        (rule_set("tabula"), 1),
    ],
)
def test_any_game_reads_back_equal(rules, length):
    match = random_match(rules, length, seed=1, take_backs=True)
    record = replace(Record.of(match, 'ნინო "N"', "Пётр"), proofs=(PROOF,), tags={"date": "2025-01-31"})
    read = read_native(write_native(record))
    assert read == record
    assert (read.illegal_plays, read.notes, read.points) == ((), (), match.score)
    assert read.match().state == match.state


def test_games_leave_out_what_was_taken_back():
    record = Record.of(random_match(length=1, seed=1, take_backs=True))
    kinds = [event["kind"] for event in to_plain(record)["events"]]
    standing = [type(moment.event).__name__ for moment in record.games[0].history]
    assert kinds.count("taken_back") > 0
    assert standing.count("Played") == kinds.count("played") - kinds.count("taken_back")


def test_a_changed_play_is_flagged_and_changed_points_are_noted():
    plain = to_plain(Record.of(random_match(length=1)))
    next(event for event in plain["events"] if event["kind"] == "game_ended")["points"] = 50
    assert [note.code for note in from_plain(plain).notes] == ["points_differ"]
    at = next(at for at, event in enumerate(plain["events"]) if event["kind"] == "played")
    plain["events"][at]["steps"].pop()
    del plain["events"][at + 1 :]
    (illegal,) = from_plain(plain).illegal_plays
    assert (illegal.game, illegal.move, illegal.reason) == (1, 1, Reason.MORE_DICE)


def test_a_newer_version_a_cut_and_deep_nesting_are_named():
    record = Record.of(random_match(length=1))
    with pytest.raises(InvalidInput, match="newer release"):
        read_native(json.dumps(to_plain(record) | {"version": 2}))
    with pytest.raises(InvalidInput, match="cut short at line 9"):
        read_native("\n".join(write_native(record).splitlines()[:9])[:-5])
    for depth in (40, 100_000):
        with pytest.raises(InvalidInput, match="nested more than 32"):
            read_native('{"a":' + "[" * depth + "]" * depth + "}")
