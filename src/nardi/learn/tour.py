"""Replays the demonstration game. Its captions are in the `tour` catalogue."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nardi.learn.data import FOLDER, TomlModel
from nardi.learn.scenario import perform
from nardi.rules import events
from nardi.rules.match import Match
from nardi.rules.ruleset import Dice
from nardi.rules.sides import Side
from nardi.rules.state import MatchState
from nardi.rules.steps import Step


class TourFrame(NamedTuple):
    """One action of the game and the state after it. The first frame has no action."""

    caption: str
    state: MatchState
    side: Side | None = None
    dice: Dice = ()
    steps: tuple[Step, ...] = ()


class Tour(TomlModel):
    game: str
    actions: dict[str, str]

    def moments(self) -> Iterator[TourFrame]:
        match = Match(self.game)
        yield TourFrame("start", match.state)
        for caption, action in self.actions.items():
            known = len(match.history)
            dice = perform(match, action)
            last_action = [event for event in match.history[known:] if isinstance(event, events.Action)][-1]
            steps = last_action.steps if isinstance(last_action, events.Played) else ()
            yield TourFrame(caption, match.state, last_action.side, dice, steps)


@cache
def moments() -> tuple[TourFrame, ...]:
    return tuple(Tour.read(FOLDER / "tour.toml").moments())
