"""Who won a game, and how much, where a score sheet says it in several ways."""

import pytest

from nardi import InvalidInput, read_record, write_record
from nardi.rules.sides import BySide
from tests.formats.binary import as_bgf, as_xg
from tests.formats.samples import PLAIN, sheet

OPENED = ("31: 8/5 6/5", "42: 8/4 6/4")
TAKEN = ("Doubles => 2", "Takes")
LEFT, RIGHT = " " * 6, " " * 34
LAST_CHECKER = "; Set Pos=-A-----------------o------/0"


def read(*rows, **sheet_facts):
    record = read_record(sheet(*rows, **sheet_facts))
    assert record.illegal_plays == ()
    return tuple(record.points), [note.code for note in record.notes if note.code != "unfinished"]


def next_game(left, right, number=2, names=("Left", "Right")):
    return f"\n Game {number}\n {names[0]} : {left}       {names[1]} : {right}"


@pytest.mark.parametrize(
    ("rows", "score", "points"),
    [
        # Backgammon Galaxy's endings: Losses outside both columns, and a closing row on the row before.
        ([OPENED, " Losses 2 point", LEFT + "Wins 2 point"], (0, 0), (2, 0)),
        ([OPENED, " Losses 1 point", LEFT + "Wins 1 point and the match"], (4, 4), (5, 4)),
        ([OPENED, " Losses 1 point"], (0, 0), (1, 0)),
        ([OPENED, " Losses 1 point", RIGHT + "Wins 1 point"], (0, 0), (0, 1)),
        ([OPENED, ("21: 13/10", "2)  Losses 1 point         Wins 1 point")], (0, 0), (0, 1)),
        ([("31: 8/5 6/5", "42: 8/4 6/4  2)  Losses 1 point     Wins 1 point")], (0, 0), (0, 1)),
        ([("31: 8/5 6/5", "Losses 1 point     Wins 1 point")], (0, 0), (1, 0)),
        # Capped at the match's length, whatever the score.
        ([OPENED, TAKEN, RIGHT + "Wins 5 point and the match"], (0, 1), (0, 7)),
        ([OPENED, LEFT + "Wins 5 point and the match"], (1, 0), (5, 0)),
        ([OPENED, LEFT + "Wins 2008 point and the match"], (1, 0), (5, 0)),
        # Other servers' resignations.
        ([OPENED, ("00: ????", "Wins 1 point")], (0, 0), (0, 1)),
        ([OPENED, ("", "Resigned Game"), RIGHT + "Wins 2 points"], (0, 0), (0, 2)),
        ([OPENED, ("Resign gammon", "")], (0, 0), (0, 2)),
        ([OPENED, ("Doubles ==> 2", "Drops"), ("Wins 1 point", "")], (0, 0), (1, 0)),
        ([OPENED, ("44: 13/9 13/9", "Wins 1 point")], (0, 0), (0, 1)),
    ],
)
def test_a_result_that_all_of_the_sheet_agrees_on(rows, score, points):
    assert read(*rows, length=5, score=score) == (points, [])


def test_a_mars_that_is_capped_at_the_length_is_read_at_its_real_size():
    rows = LAST_CHECKER, TAKEN, ("21: 1/0 0/0", ""), LEFT + "Wins 3 point and the match"
    assert read(*rows, length=3, score=(1, 0)) == ((5, 0), [])


@pytest.mark.parametrize(
    ("rows", "score", "points"),
    [
        ([OPENED, ("Doubles => 2", "Drops"), RIGHT + "Wins 1 point"], (0, 0), (1, 0)),
        ([OPENED, LEFT + "Wins 1 point", next_game(0, 1)], (0, 0), (0, 1)),
        ([OPENED, ("Losses 1 point", ""), LEFT + "Wins 1 point and the match"], (4, 0), (5, 0)),
        ([OPENED, ("Losses 2 point", "Wins 1 point")], (0, 0), (0, 1)),
        ([OPENED, ("Losses 1 point", "Wins 1 point and the match")], (4, 0), (4, 1)),
    ],
)
def test_what_contradicts_the_result_is_noted(rows, score, points):
    assert read(*rows, length=5, score=score) == (points, ["result_differs"])


@pytest.mark.parametrize(
    "ending",
    [
        [("Losses 1 point", ""), LEFT + "Wins 1 point"],
        [("Wins 1 point", "Wins 1 point")],
        [RIGHT + "Wins 1 point and the match"],
    ],
)
def test_a_winner_that_cannot_be_told_is_refused(ending):
    with pytest.raises(InvalidInput, match="game 1: the file gives this game to both players"):
        read(OPENED, *ending, length=5, score=(4, 0))


def test_a_double_of_the_wrong_value_is_noted():
    assert read(OPENED, ("Doubles => 4", "Drops"), length=5) == ((1, 0), ["cube_differs"])


@pytest.mark.parametrize("score", [(4, 0), (3, 2)])
def test_a_game_after_missing_games_is_played_at_its_own_score(score):
    rows = OPENED, LEFT + "Wins 1 point", next_game(*score, number=4), OPENED, RIGHT + "Wins 1 point"
    record = read_record(sheet(*rows, length=5))
    assert [game.end.result.points for game in record.games] == [1, 1]
    assert (record.games[1].start.score, record.games[1].start.crawford) == (BySide(*score), score[0] == 4)
    assert [(note.code, note.game) for note in record.notes] == [("score_differs", 2), ("unfinished", 2)]
    assert record.match().score == record.points == BySide(score[0], score[1] + 1)


def test_players_who_change_columns_keep_their_points():
    second = next_game(0, 1, names=("Right", "Left"))
    assert read(OPENED, LEFT + "Wins 1 point", second, OPENED, LEFT + "Wins 2 points") == ((1, 2), [])


RECORD = read_record(PLAIN.encode())
MAT, SGF, NATIVE = (write_record(RECORD, format) for format in ("mat", "sgf", "nardi"))
WON = OPENED, LEFT + "Wins 1 point"


@pytest.mark.parametrize(
    "data",
    [
        sheet(*WON, next_game(1, 0, names=("Left", "Other")), OPENED),
        sheet(*WON, next_game(0, 0, number=1), OPENED),
        sheet(*WON, next_game(0, 0), OPENED, length=1),
        sheet(*WON, next_game(1, 0), *WON, next_game(0, 0, number=3), length=5),
        SGF + SGF,
        SGF.splitlines()[0] + b")\n" + SGF,
        b"(;GM[6]PW[a]PB[b]RE[W+1])(;GM[6]PW[c]PB[d]RE[W+1])",
        b"(;GM[6]MI[length:3]RE[W+1])(;GM[6]MI[length:5])",
        MAT + SGF,
        SGF + MAT,
        MAT + NATIVE,
        NATIVE + NATIVE,
        as_xg(RECORD) * 2,
        as_bgf(RECORD) * 2,
    ],
    ids=range(14),
)
def test_two_matches_in_one_file_are_refused(data):
    with pytest.raises(InvalidInput, match=r"more than one match|a second match"):
        read_record(data)
