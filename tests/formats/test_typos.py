"""A mistyped play is flagged, and never makes the whole file look like another game."""

import random
import re

import pytest

from nardi import InvalidInput, Match, Record, read_record, write_record
from tests.cases import ABSENT, FOLDER
from tests.formats.samples import sheet


def one_game():
    match, rng = Match("short", 1, seed=4), random.Random(4)
    while not match.is_over:
        match.roll()
        plays = match.legal_plays()
        match.play(rng.choice(plays) if plays else "")
    return re.sub(r"(?m)^;.*\n", "", write_record(Record.of(match), "mat").decode())


def with_each_typo(text, count):
    """Yield the text with the first step of one play ending a point further on, for its first plays."""
    for step in list(re.finditer(r"\d\d: \d+/(\d+)", text))[:count]:
        yield (text[: step.start(1)] + str(abs(int(step[1]) - 1)) + text[step.end(1) :]).encode()


def check_typos(text, count):
    expected = read_record(text.encode())
    records = [read_record(data) for data in with_each_typo(text, count)]
    assert all(record.illegal_plays for record in records)
    assert {(record.points, record.rules) for record in records} == {(expected.points, expected.rules)}
    return max(len(record.illegal_plays) for record in records)


def test_a_typo_that_makes_many_later_plays_illegal_does_not_get_the_file_refused():
    text = one_game()
    assert check_typos(text, 3) * 3 > len(re.findall(r"\d\d:", text))


def test_a_typo_in_a_real_file():
    path = FOLDER / "matches" / "galaxy-01.txt"
    if not path.exists():
        pytest.skip(ABSENT)
    assert check_typos(path.read_text("utf-8"), 2) > 33


def test_a_typo_does_not_give_the_game_to_the_loser():
    # Left really played 5/1, and had that checker still to bear off when Right finished.
    rows = ("41: 5/0 1/0", "21: 2/0 1/0"), ("", "Wins 1 point")
    record = read_record(sheet("; Set Pos=-A---A-----------------aa-/0", *rows))
    assert (tuple(record.points), [note.code for note in record.notes]) == ((0, 1), ["play_unknown"])


def test_a_game_from_another_starting_position_is_still_refused():
    text = re.sub(r"(?<=[ /])13\b", "15", one_game())
    with pytest.raises(InvalidInput, match="plays are illegal in short"):
        read_record(text.encode())
