import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nardi import IllegalAction, InvalidInput, Position, Situation, rule_set
from nardi.query import answer, read_situation
from nardi.rules.id_writer import gnu_id, xgid
from tests.cases import ABSENT, FOLDER
from tests.strategies import examples, turns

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


XGID, GNU_ID = PAIRS[2]
POSITION_ID, MATCH_ID = GNU_ID.split(":")
OGID = "11ccccchhhjjjjj:66666888dddddoo:N0N:13:W:R:0:0:0:1"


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


@examples(100)
@given(
    turns(rule_set()),
    st.sampled_from([(1, "centre"), (2, "mover"), (64, "opponent")]),
    st.sampled_from([None, 25]),
)
def test_what_is_written_reads_back_equal(turn, cube, length):
    situation = Situation(turn[0], *cube, length, (3, 17) if length else (0, 0))
    for write in (xgid, gnu_id):
        text = write(situation, turn[1])
        for pasted in (text, f"> See: {text}, please.", f"https://example.org/?id={quote_plus(text)}&x=1"):
            assert read(pasted) == (situation, sorted(turn[1]))


@pytest.mark.parametrize(
    "text",
    [
        f"XGID={PAIRS[2][0]}\n\nX:Player 1   O:Player 2\n +13-14-15-16-17-18------19-20-21-22-23-24-+",
        f"Look at this one:\r\nxgid = {PAIRS[2][0]}",
        " GNU Backgammon  Position ID: sGfkAkSYLXgEWA\n       Match ID   : cAmzAQAAEAAE\n +13-14-15-16",
        "GNUBGID sGfkAkSYLXgEWA:cAmzAQAAEAAE",
        "sGfkAkSYLXgEWA cAmzAQAAEAAE",
        f"> > GNU Backgammon  ID de posición: {POSITION_ID}\n> >     ID del partido: {MATCH_ID}\n> > +13-14-",
        f"Позиция: {POSITION_ID}\nМатч: {MATCH_ID}\nКуб: 1",
        f"ポジションID\uff1a{POSITION_ID}マッチID\uff1a{MATCH_ID}",
        f"Match-ID:&nbsp;{MATCH_ID}<br>Positions-ID:&nbsp;{POSITION_ID}",
        f"A distinguishing feature, Unquestionably: [code]{GNU_ID}[/code] INTERFERENCE",
        f"https://example.org/position/{quote(GNU_ID)}/",
        f"https://example.org/position/{POSITION_ID}/{MATCH_ID}",
        f"XGID {XGID}",
        f"**XGID:** `{XGID}`.",
        f'What now? "{XGID}": I ran.',
        f"_XGID={XGID[:9]}\u200b{XGID[9:]}_",
        f"https://example.org/go?to={quote(quote(f'board?xgid={XGID}'))}",
        f"XGID={XGID}\nPosition ID: {POSITION_ID} Match ID: {MATCH_ID}",
        f"XGID={XGID}\nPosition ID: {POSITION_ID}\n> XGID={XGID}",
        f"Match ID: 5f3a9c, XGID={XGID}",
        f"&#{'9' * 5000}; {XGID}",
        "word " * 3000 + XGID,
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_an_id_is_found_in_what_was_pasted(text):
    assert read(text) == read(PAIRS[2][0])


def test_a_position_id_without_a_match_id_is_found_too():
    assert read(f"Money game. Position Id: {POSITION_ID} (Game ID: 1234567)") == read(POSITION_ID)


@pytest.mark.parametrize(
    ("ogid", "same"),
    [
        (OGID, PAIRS[0][0]),
        (f"https://example.org/?ogid={quote(OGID)}#board", PAIRS[0][0]),
        ("OGID:11jjjjjhhhccccc:ooddddd88866666:?0N::B", f"{OPENING}:0:0:1:00:0:0:0:0:10"),
        # Black acted last, so White is on roll: from the bar, and with the cube.
        ("0jj:35pp:W1N:46:B:R:1:3:5:20", "b-----B-------------a-a--A:1:1:1:64:1:3:0:5:10"),
        ("0jj:35pp:W1N:46:W:R:1:3:5:20:15", "b-----B-------------a-a--A:1:1:-1:64:1:3:0:5:10"),
        ("0jj:35pp:N0N::W:C:4:3:5C:20", "b-----B-------------a-a--A:0:0:-1:00:4:3:1:5:10"),
        # White has redoubled, which reads as White's decision.
        ("0jj:35pp:W1O::W:D:0:0:0G5:20", "b-----B-------------a-a--A:1:1:1:00:0:0:0:0:10"),
    ],
)
def test_an_ogid_reads_as_the_xgid_of_its_position(ogid, same):
    assert read(ogid) == read(same)


def test_the_reported_ids():
    listing = FOLDER / "reported" / "cases.jsonl"
    if not listing.exists():
        pytest.skip(ABSENT)
    cases = map(json.loads, listing.read_text("utf-8").splitlines())
    for case in (case for case in cases if case.get("query", {}).get("ask") == "plays"):
        plays = answer(case["query"])["plays"]
        assert sorted(plays, key=str) == sorted(case["expect"]["plays"], key=str), case["why"]


@pytest.mark.parametrize(
    "text",
    [
        f"XGID={XGID} XGID={PAIRS[0][0]}",
        f"{XGID}\n{PAIRS[3][0]}",
        f"{PAIRS[0][0]} {PAIRS[1][0]}",
        f"{GNU_ID} {PAIRS[0][1]}",
        f"{GNU_ID} {PAIRS[3][1]}",
        f"{XGID} {PAIRS[3][1]}",
        f"{XGID} 4HPwATDgc/ABMA",
        f"{OGID} {GNU_ID}",
        f"{XGID} 6:2 5:1 / 13:4",
    ],
)
def test_a_second_position_is_refused_not_dropped(text):
    with pytest.raises(InvalidInput, match="more than one position") as refusal:
        read(text)
    assert refusal.value.flaw == "two_positions"


@pytest.mark.parametrize(
    "text",
    [
        f"XGID={MIDDLE}:0:0:1:00:0:0:0:0:0",
        f"XGID={MIDDLE}:1:1:1:00:0:0:0:7:1",
        f"XGID={MIDDLE}:10:1:1:00:0:0:0:0:10",
    ],
)
def test_a_cube_at_its_maximum_cannot_be_doubled(text):
    assert not Situation.parse(text).raise_can_gain
    assert xgid(*read(text)) == text
    with pytest.raises(IllegalAction, match="reached the limit"):
        answer({"ask": "cube", "position": text})


def test_a_cube_below_its_maximum_can_be_doubled_and_an_ogids_dead_cube_cannot():
    situation, _ = read(f"XGID={MIDDLE}:1:1:1:00:0:0:0:7:2")
    assert (situation.raise_can_gain, situation.rules.cube_limit) == (True, 4)
    assert not read("0jj:35pp:D0N::W:C:0:0:5")[0].raise_can_gain


def test_a_double_that_is_offered_reads_as_the_doublers_decision():
    assert read(f"{MIDDLE}:0:0:1:D:2:0:0:13:10") == (read(PAIRS[2][0])[0], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"XGID={OPENING}:0:0:1", "nine fields"),
        (f"XGID={OPENING}:0:0:1:71:0:0:0:0:10", "dice"),
        (f"XGID={OPENING.replace('C', 'D')}:0:0:1:00:0:0:0:0:10", "16 checkers"),
        ("//////////////", "too many checkers"),
        (f"XGID={XGID} XGID={OPENING}:0:0:1", "nine fields"),
        (f"Look: Position ID: {POSITION_ID[:-1]}", "14 characters"),
        (GNU_ID[:-1], "12 characters"),
        (f"Position ID: {POSITION_ID}\nMatch ID: {MATCH_ID[:6]}", "12 characters"),
        (f"ID de position: {POSITION_ID}\nID de match : {MATCH_ID[:-2]}", "12 characters"),
        ("11jj:66oo:N0N", "the dice and a colour"),
        ("11jp:66oo:N0N:31:W", "out of range"),
        ("11jj:66oo:N0N:71:W", "out of range"),
        ("123:mno:N0N::B:C:0:0:0:0:3", "3 checkers a side"),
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
