"""Reads plays and dice as people type them, and explains why a dragged move is refused."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple, TypeAlias

from nardi.rules.errors import IllegalAction, InvalidInput, Reason, quoted
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, HOME, OFF, START, Dice, RuleSet
from nardi.rules.steps import Step, landing, rearmost
from nardi.rules.turn import PartialPlay, Turn

LONGEST_PLAY = 200
_WORDS = {"bar": BAR, "b": BAR, "start": START, "s": START, "off": OFF, "o": OFF}
_PLACE = r"(?:[0-9]{1,2}(?![0-9])|bar|start|off|[bso])"
_ROUTE = re.compile(rf"({_PLACE}(?:/{_PLACE}\*?)+)(?:\(([1-4])\)|x([1-4]))?(\*?)[ ,;.]*")
_NO_PLAY = ("", "-", "pass", "no play", "cannot move", "can't move")

Moves: TypeAlias = tuple[tuple[int, int], ...]
"""Steps still to be tried, each a source and a die."""


class Leg(NamedTuple):
    """One checker's move from a source to a target, by any number of dice: `24/13` is one leg."""

    source: int
    target: int


def read_dice(text: str, rules: RuleSet) -> Dice:
    """Read `65`, `6-5`, `6 5` or `6,5`."""
    digits = re.sub(r"[\s,:/\-–—\[\]()]", "", text)
    if not (digits.isascii() and digits.isdigit()):
        raise InvalidInput(f"cannot read the dice {quoted(text)}: write them as 65 or 6-5")
    return rules.check_dice([int(digit) for digit in digits])


def read_play(turn: Turn, text: str) -> Play:
    """Return the legal play that the text means.

    Steps may come in any order, and a hit needs its star only where the checker could also get there
    without hitting. Raises `InvalidInput` for text that is no play, `IllegalAction` for a forbidden one.
    """
    legs, stars = read_legs(text, turn.position)
    if any(leg.target >= leg.source for leg in legs):
        raise IllegalAction(Reason.BACKWARDS)
    refusals = _Refusals(Reason.WRONG_DISTANCE)
    plays = set()
    for moves in _split(legs, turn.start.dice):
        for order in dict.fromkeys(permutations(moves)):
            if walked := _attempt(turn, turn.start, order, refusals):
                steps, end = walked
                if turn.edges(end):
                    refusals.note(len(steps), Reason.MORE_DICE)
                elif not stars <= {step.target for step in steps if step.hit}:
                    refusals.note(0, Reason.NOTHING_TO_HIT)
                else:
                    plays.add(turn.finish(steps))
    if not plays:
        raise IllegalAction(refusals.reason)
    fewest_hits = min(play.position.opponent[BAR] for play in plays)
    meant = sorted((play for play in plays if play.position.opponent[BAR] == fewest_hits), key=str)
    if len(meant) > 1:
        raise InvalidInput(f"{quoted(text)} could mean {' or '.join(map(str, meant))}")
    return meant[0]


def why_refused(
    turn: Turn, steps: Sequence[Step], source: int | None, target: int | None = None
) -> Reason | None:
    """Return why a checker may not move to a target after these steps, or None if it may.

    Without a target, return why it may not move at all. Without a source, return the rule that keeps
    every checker from the target, or None if one can go there or the dice simply bring none.
    """
    partial = turn.walk(steps)
    if not partial.dice:
        return Reason.NO_DICE_LEFT
    if source is None:
        return None if target is None else _why_unreachable(turn, partial, target)
    if not (OFF < source <= START and partial.mover[source]):
        return Reason.NO_CHECKER
    if target is None:
        ways: Iterable[Moves] = [((source, die),) for die in partial.dice]
    elif target >= source:
        return Reason.BACKWARDS
    else:
        ways = _split((Leg(source, target),), partial.dice)
    refusals = _Refusals(
        Reason.ENTER_FIRST if partial.mover[BAR] and source != BAR else Reason.WRONG_DISTANCE
    )
    return None if any(_attempt(turn, partial, moves, refusals) for moves in ways) else refusals.reason


def _why_unreachable(turn: Turn, partial: PartialPlay, target: int) -> Reason | None:
    mover = partial.mover
    sources = [source for source in range(START, target, -1) if mover[source]]
    ways = [moves for source in sources for moves in _split((Leg(source, target),), partial.dice)]
    if target >= BAR or any(_attempt(turn, partial, moves, _Refusals(Reason.NO_CHECKER)) for moves in ways):
        return None
    if target == OFF and rearmost(mover) > HOME:
        return Reason.NOT_ALL_HOME
    if mover[BAR] and target not in (landing(BAR, die) for die in partial.dice):
        return Reason.ENTER_FIRST
    game = turn.position.rules.game
    if target != OFF and partial.opponent[game.facing(target)] > game.hitting:
        return Reason.BLOCKED
    # The player most likely meant the shortest way. A point that is held on the way is not this point.
    for moves in sorted(ways, key=len):
        refusals = _Refusals(Reason.NO_CHECKER)
        _attempt(turn, partial, moves, refusals)
        if refusals.reason is not Reason.BLOCKED:
            return refusals.reason
    return None


class _Refusals:
    """Collects the reasons of failed attempts, and keeps that of the one that got furthest."""

    # Among attempts that get equally far, these reasons help the player least.
    _VAGUE = (Reason.NOTHING_TO_HIT, Reason.BLOCKED)

    def __init__(self, otherwise: Reason) -> None:
        self._rank = (-2, 0)
        self.reason = otherwise

    def note(self, steps_made: int, reason: Reason) -> None:
        # A missing checker is mostly just a sign of steps tried in the wrong order.
        rank = (
            -1 if reason is Reason.NO_CHECKER else steps_made,
            self._VAGUE.index(reason) if reason in self._VAGUE else len(self._VAGUE),
        )
        if rank > self._rank:
            self._rank, self.reason = rank, reason


def _attempt(
    turn: Turn, partial: PartialPlay, moves: Moves, refusals: _Refusals
) -> tuple[list[Step], PartialPlay] | None:
    steps: list[Step] = []
    for source, die in moves:
        outcome = turn.try_step(partial, source, die)
        if isinstance(outcome, Reason):
            refusals.note(len(steps), outcome)
            return None
        step, partial = outcome
        steps.append(step)
    return steps, partial


def _split(legs: tuple[Leg, ...], dice: Dice) -> Iterator[Moves]:
    """Yield every way to cover the legs with some of the dice, ignoring what stands in the way."""
    if not legs:
        yield ()
        return
    (source, target), others = legs[0], legs[1:]
    for die in dict.fromkeys(dice):
        stop = landing(source, die)
        if stop >= target:
            used = dice.index(die)
            left = others if stop == target else (Leg(stop, target), *others)
            for rest in _split(left, dice[:used] + dice[used + 1 :]):
                yield ((source, die), *rest)


def read_legs(text: str, position: Position) -> tuple[tuple[Leg, ...], set[int]]:
    """Return a play's legs as they are written, legal or not, and the points that are marked as hits."""
    if not isinstance(text, str):
        raise InvalidInput(f"a play is text or a Play, such as a hint's .play, not {quoted(text)}")
    if len(text) > LONGEST_PLAY:
        raise InvalidInput(f"a play has at most {LONGEST_PLAY} characters, not {len(text)}")
    clean = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if clean in _NO_PLAY:
        return (), set()
    clean = re.sub(r" ?(->|[-/\\–—−→]) ?", "/", clean)
    clean = re.sub(r" (?=[*()x×])|(?<=[(x×]) ", "", clean).replace("×", "x")
    legs: list[Leg] = []
    stars: set[int] = set()
    at = 0
    while at < len(clean):
        route = _ROUTE.match(clean, at)
        if route is None:
            raise InvalidInput(
                f"cannot read the play {quoted(text)}: write it like 24/18 13/11, bar/22* or 6/off(2)"
            )
        at = route.end()
        names = (route[1] + route[4]).split("/")
        places = [_read_place(name.rstrip("*")) for name in names]
        stars.update(place for place, name in zip(places, names, strict=True) if name.endswith("*"))
        legs += [Leg(*pair) for pair in pairwise(places)] * int(route[2] or route[3] or 1)
    return entering_from_start(legs, position), stars


def _read_place(name: str) -> int:
    place = _WORDS[name] if name in _WORDS else int(name)
    if name.isdigit() and place > BAR:
        raise InvalidInput(f"there is no point {place}")
    return place


def entering_from_start(legs: Sequence[Leg], position: Position) -> tuple[Leg, ...]:
    """Return the legs, with entries that the bar cannot supply taken from tabula's start.

    Tabula players write `bar` or 25 for both kinds of entry.
    """
    from_bar = [index for index, leg in enumerate(legs) if leg.source == BAR]
    from_start = from_bar[position.mover[BAR] :] if position.mover[START] else ()
    return tuple(Leg(START, leg.target) if index in from_start else leg for index, leg in enumerate(legs))
