import pytest

import nardi
from nardi import IllegalAction, InvalidInput, Position, Reason, rule_set
from nardi.rules.notation import read_dice

OPENING = Position.opening()


@pytest.mark.parametrize(
    ("position", "dice", "typed", "written"),
    [
        (OPENING, (6, 2), "24/18 13/11", "24/18 13/11"),
        (OPENING, (6, 2), "  13 / 11 ,24/18. ", "24/18 13/11"),
        (OPENING, (6, 2), "24-18\t13–11", "24/18 13/11"),
        (OPENING, (6, 5), "24-13", "24/13"),
        (OPENING, (6, 5), "24/18/13", "24/13"),
        (OPENING, (6, 5), "18/13 24/18", "24/13"),
        (OPENING, (6, 5), "24 -> 13", "24/13"),
        (OPENING, (3, 3), "8/5(2), 6/3(2)", "8/5(2) 6/3(2)"),
        (OPENING, (3, 3), "8/5 ( 2 ) 6/3x2", "8/5(2) 6/3(2)"),
        (OPENING, (3, 3), "8/5(2)6/3(2)", "8/5(2) 6/3(2)"),
        (OPENING, (3, 3), "8/5 8/5; 6/3 6/3", "8/5(2) 6/3(2)"),
        ("bar:1 13:2 / 3:1", (3, 2), "bar/22* 13/11", "bar/22* 13/11"),
        ("bar:1 13:2 / 3:1", (3, 2), "13/11 BAR / 22", "bar/22* 13/11"),
        ("bar:1 13:2 / 3:1", (3, 2), "25/22 * 13/11", "bar/22* 13/11"),
        ("bar:1 13:2 / 3:1", (3, 2), "B/20", "bar/20"),
        ("bar:1 13:2 / 3:1", (3, 2), "bar/22*/20", "bar/22*/20"),
        ("6:2 / 6:2", (6, 6), "6/off(2)", "6/off(2)"),
        ("6:2 / 6:2", (6, 6), "6/Off 6/0", "6/off(2)"),
        ("6:1 / 20:1", (6, 1), "6/off", "6/5*/off"),
        ("8:2 6:2 / 20:1", (3, 3), "8/5(2)* 6/3(2)", "8/5*(2) 6/3(2)"),
        (Position.opening("tabula"), (1, 2, 3), "bar/24 25/23 Start/22", "start/24 start/23 start/22"),
    ],
)
def test_plays_read_as_people_type_them(position, dice, typed, written):
    assert str(nardi.parse_play(typed, position, dice)) == written


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("24/19 24/18", Reason.BLOCKED),
        ("24/20 13/6", Reason.WRONG_DISTANCE),
        ("13/18 24/19", Reason.BACKWARDS),
        ("20/14 20/15", Reason.NO_CHECKER),
        ("24/18", Reason.MORE_DICE),
        ("24/18* 13/8", Reason.NOTHING_TO_HIT),
        ("6/off 13/8", Reason.NOT_ALL_HOME),
        ("24/13 13/8", Reason.WRONG_DISTANCE),
    ],
)
def test_an_illegal_play_comes_with_its_reason(typed, reason):
    with pytest.raises(IllegalAction) as raised:
        nardi.parse_play(typed, OPENING, (6, 5))
    assert (raised.value.reason, str(raised.value)) == (reason, reason.text)


@pytest.mark.parametrize(
    "typed", ["hello", "24", "24/", "24/18(0)", "27/21", "24/180", "24/18 " * 50, None, 65]
)
def test_text_that_is_no_play_is_invalid_rather_than_illegal(typed):
    with pytest.raises(InvalidInput):
        nardi.parse_play(typed, OPENING, (6, 5))


def test_a_route_that_must_hit_one_of_two_blots_has_to_say_which():
    with pytest.raises(InvalidInput, match=r"13/10\*/8 or 13/11\*/8"):
        nardi.parse_play("13/8", "13:1 / 14:1 15:1", (3, 2))


@pytest.mark.parametrize("typed", ["65", "6-5", "6 5", "6,5", " [6, 5] "])
def test_dice_read_as_people_type_them(typed):
    assert read_dice(typed, rule_set()) == (6, 5)


@pytest.mark.parametrize("typed", ["", "6", "75", "60", "654", "six five", "6²"])
def test_bad_dice(typed):
    with pytest.raises(InvalidInput, match="dice"):
        read_dice(typed, rule_set())


def test_the_bar_is_written_before_the_start():
    position = Position.parse("start:12 bar:1 21:1 20:1 / start:14 17:1", "tabula")
    assert (
        str(nardi.parse_play("start/24 bar/20 start/23", position, (5, 2, 1))) == "bar/20 start/24 start/23"
    )
