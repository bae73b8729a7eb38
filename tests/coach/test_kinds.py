import pytest

from nardi import Position, Situation
from nardi.coach.kinds import kind_of
from nardi.coach.verdicts import Decision

OPENING = str(Position.opening())


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (OPENING, "opening"),
        ("6:15 / 9:15", "bear_off"),
        ("9:15 / 6:15", "race"),
        ("bar:1 13:4 6:10 / 24:2 6:13", "entering"),
        ("24:2 6:13 / bar:1 13:4 6:10", "attack"),
        ("20:2 8:3 6:10 / 13:2 6:13", "holding"),
        ("13:2 6:13 / 20:2 8:3 6:10", "coming_home"),
        ("24:2 22:2 13:5 6:6 / 8:5 6:10", "back_game"),
        ("24:1 8:2 7:2 6:5 5:5 / 24:2 6:13", "priming"),
        ("24:1 8:2 6:12 / 24:2 6:13", "middle"),
    ],
)
def test_kinds_of_position(text, kind):
    assert kind_of(Decision("play", Situation(Position.parse(text)), (2, 1))) == kind
