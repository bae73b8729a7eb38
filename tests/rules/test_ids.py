import pytest
from hypothesis import given
from hypothesis import strategies as st

from nardi import InvalidInput, Position, Situation, rule_set
from nardi.query import read_situation
from nardi.rules.ids import gnu_id, xgid
from tests.strategies import seeded, turns

OPENING = "-b----E-C---eE---c-e----B-"
MIDDLE = "a--aB-BBA--acDa-Ab-db---BA"
# As GNU Backgammon 1.07 gives them.
PAIRS = [
    (f"{OPENING}:0:0:1:31:0:0:0:0:10", "4HPwATDgc/ABMA:cIkFAAAAAAAE"),
    (f"{OPENING}:0:0:1:13:0:0:1:0:10", "4HPwATDgc/ABMA:cIkFAAAAAAAA"),
    (f"{MIDDLE}:0:0:1:64:2:0:0:13:10", "sGfkAkSYLXgEWA:cAmzAQAAEAAE"),
    (f"{MIDDLE}:0:0:1:00:6:5:1:7:10", "sGfkAkSYLXgEWA:8AngAFAAMAAE"),
    (f"{MIDDLE}:1:-1:-1:64:2:5:0:13:10", "mC14BFiwZ+QCRA:UQmzASAAKAAE"),
]


def read(text, **fields):
    situation, dice = read_situation({"position": text, **fields})
    return situation, sorted(dice)


@pytest.mark.parametrize(("theirs", "gnu"), PAIRS)
def test_pairs_both_ways(theirs, gnu):
    assert read(theirs) == read(gnu) == read(xgid(*read(gnu)))
    assert gnu_id(*read(theirs)) == gnu


def test_an_xgid_is_written_as_it_was_read():
    assert xgid(*read(PAIRS[3][1])) == "XGID=" + PAIRS[3][0]
    situation, dice = read(PAIRS[4][0])
    assert (
        str(situation.position)
        == "bar:1 22:1 14:1 13:3 11:1 8:2 6:4 5:2 / bar:1 24:2 16:1 13:4 8:1 7:2 6:2 4:2"
    )
    assert (situation.stake, situation.owner, situation.score, dice) == (2, "mover", (5, 2), [4, 6])


@seeded(100)
@given(
    turns(rule_set()),
    st.sampled_from([(1, "centre"), (2, "mover"), (64, "opponent")]),
    st.sampled_from([None, 25]),
)
def test_what_is_written_reads_back_equal(turn, cube, length):
    situation = Situation(turn[0], *cube, length, (3, 17) if length else (0, 0))
    for write in (xgid, gnu_id):
        assert read(write(situation, turn[1])) == (situation, sorted(turn[1]))


@pytest.mark.parametrize(
    "text",
    [
        f"XGID={PAIRS[2][0]}\n\nX:Player 1   O:Player 2\n +13-14-15-16-17-18------19-20-21-22-23-24-+",
        f"Look at this one:\r\nxgid = {PAIRS[2][0]}",
        " GNU Backgammon  Position ID: sGfkAkSYLXgEWA\n       Match ID   : cAmzAQAAEAAE\n +13-14-15-16",
        "GNUBGID sGfkAkSYLXgEWA:cAmzAQAAEAAE",
        "sGfkAkSYLXgEWA cAmzAQAAEAAE",
    ],
)
def test_an_id_is_found_in_what_was_pasted(text):
    assert read(text) == read(PAIRS[2][0])


def test_a_double_that_is_offered_reads_as_the_doublers_decision():
    assert read(f"{MIDDLE}:0:0:1:D:2:0:0:13:10") == (read(PAIRS[2][0])[0], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"XGID={OPENING}:0:0:1", "nine fields"),
        (f"XGID={OPENING}:0:0:1:71:0:0:0:0:10", "dice"),
        (f"XGID={OPENING.replace('C', 'D')}:0:0:1:00:0:0:0:0:10", "16 checkers"),
        ("//////////////", "too many checkers"),
    ],
)
def test_a_wrong_id_is_named(text, message):
    with pytest.raises(InvalidInput, match=message):
        read(text)


@pytest.mark.parametrize("write", [xgid, gnu_id])
def test_what_an_id_cannot_hold_is_refused(write):
    with pytest.raises(InvalidInput, match="a position of long"):
        write(Situation(Position.opening("long")))
    with pytest.raises(InvalidInput, match="a cube of 3"):
        write(Situation(Position.opening(rule_set(cube="arithmetic")), 3, "mover"))
