"""A match as another program wrote it down: claims, not yet replayed on a board."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from nardi.formats import limits
from nardi.formats.native import printable
from nardi.formats.record import UNNAMED
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.notation import Leg
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import Counts, Dice, Option, RuleSet, side_of, spell
from nardi.rules.sides import BySide, Side

Board: TypeAlias = BySide[Counts]
CubeWord: TypeAlias = Literal["double", "take", "drop"]
_SWITCHES: dict[str, Option] = {"true": True, "false": False, "none": None}


class Roll(NamedTuple):
    """A roll with its play: the way each checker went, or else the boards that it may have left."""

    side: Side
    dice: Dice
    legs: tuple[Leg, ...] = ()
    boards: tuple[Board, ...] = ()


class Cube(NamedTuple):
    """A beaver is a double in answer to a double. `value` is the stake offered, where it is written."""

    side: Side
    action: CubeWord
    value: int | None = None


class Setup(NamedTuple):
    """Where a game starts, if not from the opening."""

    board: Board
    turn: Side
    owner: Side | None = None


@dataclass
class GameSheet:
    score: BySide[int] | None = None
    entries: list[Roll | Cube] = field(default_factory=list)
    winner: Side | None = None
    points: int | None = None
    crawford: bool | None = None
    stake: int = 1
    setup: Setup | None = None


@dataclass
class Sheet:
    length: int | None = None
    names: BySide[str] = UNNAMED
    tags: dict[str, str] = field(default_factory=dict)
    options: dict[str, Option] = field(default_factory=dict)
    """The few that every program knows, such as Jacoby."""
    rules: RuleSet | None = None
    """All of them, in a file that nardi wrote."""
    games: list[GameSheet] = field(default_factory=list)
    cut_at: int | None = None
    """The line in which the file breaks off."""
    open_line: int | None = None
    """The last line, if it has a play and no line end: a fault in that play means a cut."""

    def add_game(self, game: GameSheet) -> GameSheet:
        limits.check_count(len(self.games) + 1, limits.MOST_GAMES, "games")
        self.games.append(game)
        return game

    def name(self, white: str, black: str) -> None:
        self.names = BySide(printable(white) or UNNAMED.white, printable(black) or UNNAMED.black)

    def tag(self, name: str, value: str) -> None:
        value = _iso_date(value) if name == "date" else printable(value)
        if value.strip("-?"):
            self.tags.setdefault(name, value)


def _iso_date(text: str) -> str:
    """Only a date that starts with its year is kept: the others are ambiguous."""
    found = re.match(r"\s*(\d{4})\D(\d\d?)\D(\d\d?)", text)
    try:
        return date(*map(int, found.groups())).isoformat() if found else ""
    except ValueError:
        return ""


def signed_board(counts: list[int], viewer: Side) -> Board:
    """From 26 counts in the viewer's numbering, the viewer's positive, with the other side's bar first."""
    own = side_of([*(max(count, 0) for count in counts[1:25]), abs(counts[25])])
    other = side_of([*(max(-count, 0) for count in counts[24:0:-1]), abs(counts[0])])
    return BySide(other, other).replacing(viewer, own)


def rules_text(rules: RuleSet) -> str:
    """The game's name and every option, for a format that has no place of its own for house rules."""
    return " ".join([rules.game.name, *(spell(*option) for option in rules.options().items())])


def house_rules(rules: RuleSet) -> str:
    """The game's name and the options that differ from its defaults."""
    usual = rule_set(rules.game.name).options().items()
    return " ".join(
        [rules.game.name, *(spell(*each) for each in rules.options().items() if each not in usual)]
    )


def read_rules_text(text: str) -> RuleSet:
    name, *words = text.lower().split() or [""]
    options: dict[str, Option] = {}
    for word in words:
        option, _, value = word.partition("=")
        options[option] = int(value) if re.fullmatch("[0-9]{1,9}", value) else _SWITCHES.get(value, value)
    try:
        return rule_set(name, **options)
    except InvalidInput as error:
        raise InvalidInput(f"the file's rules {quoted(text)} cannot be read: {error}") from None
