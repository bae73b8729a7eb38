"""Sets up a match as an exercise describes it, and plays scripts on it. The learner is always White."""

from pydantic import Field

from nardi.learn.data import TomlModel
from nardi.rules import events
from nardi.rules.match import Match
from nardi.rules.notation import read_dice
from nardi.rules.position import Position
from nardi.rules.presets import DEFAULT_GAME, rule_set
from nardi.rules.ruleset import Counts, Dice, Option, RuleSet
from nardi.rules.sides import BySide, Side

_CUBE_ACTIONS = {"raise": Match.double, "take": Match.take, "pass": Match.drop, "beaver": Match.beaver}


class Scenario(TomlModel):
    """The rules, position, cube and score at which an exercise starts."""

    game: str = DEFAULT_GAME
    options: dict[str, Option] = Field(default_factory=dict)
    position: str | None = None
    """Position text, White first. If None, the game begins with the opening roll."""
    turn: Side = Side.WHITE
    stake: int = 1
    owner: Side | None = None
    length: int | None = None
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    script: tuple[str, ...] = ()
    """The actions played from that position, written as `perform` reads them."""

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.game, **self.options)

    def checkers(self, position: str | None) -> BySide[Counts]:
        read = Position.parse(position, self.rules) if position else Position.opening(self.rules)
        return BySide(read.mover, read.opponent)

    def match(self, *more: str) -> Match:
        """Return the match after the script and these further actions. The rules check each of them."""
        turn = self.turn if self.position else None
        start = events.MatchStarted(
            self.rules,
            self.length,
            self.checkers(self.position),
            BySide(*self.score),
            self.crawford,
            self.stake,
            self.owner,
            turn,
            starter=turn,
        )
        match = Match.from_records([events.to_record(start)])
        for action in (*self.script, *more):
            perform(match, action)
        return match


def perform(match: Match, action: str) -> Dice:
    """Play one action of a script, and return its dice if it has any.

    An action is `raise`, `take`, `pass` or `beaver`; a roll, `6-5`; or a roll and its play, `6-5 24/13` or
    `6-6 -`. An opening roll has White's die first.
    """
    if action in _CUBE_ACTIONS:
        _CUBE_ACTIONS[action](match)
        return ()
    roll, _, play = action.partition(" ")
    dice = read_dice(roll, match.rules)
    match.roll(dice)
    if play:
        match.play(play)
    return dice
