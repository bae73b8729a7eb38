"""Recognises two records as copies of one match, though one may stop sooner or have a mistyped play."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_letters
from typing import NamedTuple

from nardi.coach.progress import name_key
from nardi.coach.review import recorded_decisions
from nardi.formats.record import CUBE_ACTIONS, Record, RecordedGame
from nardi.rules import events
from nardi.rules.play import Play
from nardi.rules.sides import Side

# This many rolls with their plays are enough to identify a match: they do not recur by chance.
_TURNS_TO_IDENTIFY = 8
_TURNS_FOR_A_DIFFERENCE = 10
_TURNS_KEPT = 2000
_UNKNOWN_PLAY = "?"
# How many turns each copy may skip at a difference: a mistyped turn, or a turn or a row that is left out.
_SKIPS = ((1, 1), (1, 0), (0, 1), (2, 0), (0, 2), (2, 2))
_TURNS_TO_REALIGN = 3


class Outline(NamedTuple):
    """A summary that identifies a match in any format, under any rules and with the players in either seat.

    Stored reviews keep this, so the name and meaning of a field must not change.
    """

    rolls: str
    """A character for each turn's dice or cube action, with a space between games."""
    plays: str
    """A character for each of those turns, made from the checkers that it moved."""
    turns: int
    games: int
    finished: bool
    """Whether the last game has a result."""
    circumstances: str
    """A hash of the players' names, the date and the first position."""
    decisions: str
    """A hash of every decision that a review judges, and of the result."""


def outline_of(record: Record) -> Outline:
    illegal = {each.index for each in record.illegal_plays}
    games = [turns for game in record.games if (turns := list(_turns(game, illegal)))]
    rolls, plays = (
        " ".join("".join(turn[part] for turn in game) for game in games)[:_TURNS_KEPT] for part in (0, 1)
    )
    judged = [each for game in record.games for each in recorded_decisions(record, game)]
    first = judged[0].side if judged else Side.WHITE
    decisions = (
        (
            (each.side is first, each.decision.ask, sorted(each.decision.dice)),
            (str(situation.position), situation.stake, situation.owner, situation.length, situation.score),
            str(each.made.position) if isinstance(each.made, Play) else each.made,
        )
        for each in judged
        for situation in [each.decision.situation]
    )
    names = sorted(name_key(record.names[side]) for side in Side)
    return Outline(
        rolls,
        plays,
        turns=sum(map(len, games)),
        games=len(games),
        finished=any(isinstance(each.event, events.GameEnded) for each in record.games[-1].history),
        circumstances=_hash(
            names, record.tags.get("date"), [str(each.decision.situation.position) for each in judged[:1]]
        ),
        decisions=_hash(*decisions, record.points[first], record.points[first.other]),
    )


def may_be_copies(rolls: str, other_rolls: str) -> bool:
    """Return whether two outlines' rolls have enough in common to be worth comparing. This is quick."""
    pairs = (rolls, other_rolls), (other_rolls, rolls)
    return any(sample in other for one, other in pairs for sample in samples_of(one))


def samples_of(rolls: str) -> list[str]:
    """Return short runs of an outline's rolls, one of which another copy of the match is likely to have."""
    return [rolls[start : start + 5] for start in (0, 7) if len(rolls) > start + 4 or not start]


def differences(one: Outline, other: Outline) -> int | None:
    """Return at how many places two copies of a match disagree, or None if they are different matches.

    Turns and games that one of them lacks at its end, or games that it skips, are no disagreement.
    """
    if one.decisions == other.decisions and one.turns:
        return 0
    if not may_be_copies(one.rolls, other.rolls):
        return None
    shorter, longer = sorted((one, other), key=lambda outline: (outline.games, outline.turns))
    remaining, agreeing, differing = iter(_games(longer)), 0, 0
    for game in _games(shorter):
        counts = next(filter(None, (_compare(game, candidate) for candidate in remaining)), None)
        if counts is None:
            return None
        agreeing, differing = agreeing + counts[0], differing + counts[1]
    if agreeing >= _TURNS_TO_IDENTIFY:
        return differing
    # So few turns could agree by chance, so all else must agree too.
    if one.circumstances != other.circumstances or not longer.rolls.startswith(shorter.rolls):
        return None
    rest = longer.rolls.removeprefix(shorter.rolls).partition(" ")[0]
    if differing:
        # A mistyped play can put off the end of a game by a turn for each side.
        return differing if len(rest) <= len(Side) else None
    return None if rest and shorter.finished else 0


def is_part_of(one: Outline, other: Outline) -> bool:
    """Return whether a copy holds less of the match than another, and is not just a correction of it."""
    if differences(one, other):
        # A correction may take out a row that was typed twice.
        return one.games < other.games or one.turns < other.turns - max(map(max, _SKIPS))
    return (one.turns, one.finished) < (other.turns, other.finished)


def _turns(game: RecordedGame, illegal: set[int]) -> Iterator[tuple[str, str]]:
    unplayable: list[tuple[str, str]] = []
    for moment in game.history:
        event = moment.event
        if isinstance(event, events.Played):
            turn = (
                _roll_letter(moment.before.dice),
                _UNKNOWN_PLAY if moment.index in illegal else _play_letter(event),
            )
        elif isinstance(event, CUBE_ACTIONS):
            turn = str(CUBE_ACTIONS.index(type(event))), _UNKNOWN_PLAY
        else:
            continue
        # At a game's end, some formats cannot tell a roll that had no play from one that was never played.
        unplayable.append(turn)
        if not isinstance(event, events.Played) or event.steps:
            yield from unplayable
            unplayable.clear()


def _roll_letter(dice: Sequence[int]) -> str:
    """Return a letter that differs for each roll of two dice."""
    return ascii_letters[sum(die * 6**place for place, die in enumerate(sorted(dice))) % len(ascii_letters)]


def _play_letter(play: events.Played) -> str:
    """Return a letter for where checkers left and arrived, whatever the order of the steps."""
    sources, targets = (
        Counter(step.source for step in play.steps),
        Counter(step.target for step in play.steps),
    )
    moved = sorted((sources - targets).elements()), sorted((targets - sources).elements())
    return ascii_letters[zlib.crc32(repr(moved).encode()) % len(ascii_letters)]


def _hash(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def _games(outline: Outline) -> Iterator[tuple[str, str]]:
    return zip(outline.rolls.split(), outline.plays.split(), strict=True)


def _compare(game: tuple[str, str], other: tuple[str, str]) -> tuple[int, int] | None:
    """Return how many turns of two games agree and how many do not, or None if they are different games."""
    (rolls, plays), (other_rolls, other_plays) = game, other
    allowed = 1 + min(len(rolls), len(other_rolls)) // _TURNS_FOR_A_DIFFERENCE
    here = there = agreeing = differing = 0
    while here < len(rolls) and there < len(other_rolls):
        skip: tuple[int, int] | None = 1, 1
        letters = {plays[here], other_plays[there]}
        if rolls[here] != other_rolls[there]:
            differing += 1
            skip = next(
                (each for each in _SKIPS if _realigned(rolls, here + each[0], other_rolls, there + each[1])),
                None,
            )
        elif len(letters) == 1 or _UNKNOWN_PLAY in letters:
            agreeing += 1
        else:
            differing += 1
        if skip is None or differing > allowed:
            return None
        here, there = here + skip[0], there + skip[1]
    return agreeing, differing


def _realigned(rolls: str, here: int, other_rolls: str, there: int) -> bool:
    pairs = zip(rolls[here:], other_rolls[there:], strict=False)
    return all(mine == theirs for mine, theirs in islice(pairs, _TURNS_TO_REALIGN))
