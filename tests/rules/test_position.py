import pytest

from nardi import InvalidInput, Position


def test_text_is_read_in_any_order_and_written_in_one():
    position = Position.parse("3:1,  BAR : 2 start:4 20:1/-", "tabula")
    assert str(position) == "start:4 bar:2 20:1 3:1 / -"
    assert (position.mover[0], position.opponent[0]) == (7, 15)


@pytest.mark.parametrize(
    ("game", "pips"), [("short", 167), ("caucasian", 167), ("long", 360), ("tabula", 375)]
)
def test_opening_pips(game, pips):
    assert Position.opening(game).pips == (pips, pips)


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        ("6:16 / 6:1", "short", "mover has 16 checkers"),
        ("6:1 / bar:6 6:10", "short", "opponent has 16 checkers"),
        ("6:1 / 19:1", "short", "share a point"),
        ("6:1 / 18:1", "long", "share a point"),
        ("6:1 / 6:1", "tabula", "share a point"),
        ("bar:1 / 6:1", "long", "no hitting"),
        ("start:1 / 6:1", "short", "no start"),
        ("25:1 / 6:1", "short", "cannot read '25:1'"),
        ("6:-1 / 6:1", "short", "cannot read"),
        ("6:1 6:2 / 6:1", "short", "twice"),
        ("6:1", "short", "two sides"),
        ("6:1 / ", "short", "no opponent"),
        ("24:10 23:1 22:1 21:1 2:1 1:1 / 24:15", "long", "mover holds a forbidden lock"),
        ("24:15 / 24:10 23:1 22:1 21:1 20:1 19:1", "long", "opponent holds a forbidden lock"),
        (
            "bar:1 6:2 5:2 4:2 3:2 2:2 1:2 / bar:1 6:2 5:2 4:2 3:2 2:2 1:2",
            "short",
            "neither side could ever move",
        ),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, game, cause):
    with pytest.raises(InvalidInput, match=cause):
        Position.parse(text, game)


@pytest.mark.parametrize(
    ("text", "game", "race"),
    [
        ("12:1 / 12:1", "short", True),
        ("13:1 / 13:1", "short", False),
        ("1:1 / bar:1", "short", False),
        ("12:1 / 12:1", "long", True),
        ("6:1 / 13:1", "long", False),
        ("14:1 / 1:1", "long", False),
        ("6:1 / 5:1", "tabula", False),
    ],
)
def test_races(text, game, race):
    position = Position.parse(text, game)
    assert position.is_race is position.swapped().is_race is race
