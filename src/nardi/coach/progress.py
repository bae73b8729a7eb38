"""How one player does over many matches."""

import unicodedata
from collections.abc import Iterable, Sequence

from nardi.coach.kinds import Kind
from nardi.coach.tally import Performance, Tally
from nardi.rules.sides import BySide, Side

RECENT_DECISIONS = 500


def name_key(name: str) -> str:
    """Programs change a name's case, and write its spaces as underscores."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def side_named(names: BySide[str], mine: Iterable[str]) -> Side | None:
    """The side that has one of my names, unless both have."""
    keys = set(map(name_key, mine))
    sides = [side for side in Side if name_key(names[side]) in keys]
    return sides[0] if len(sides) == 1 else None


def trend(matches: Sequence[Tally]) -> list[float]:
    """After each match, the PR of the latest matches that hold `RECENT_DECISIONS` between them."""
    ratings, first, decisions = [], 0, 0
    for last, match in enumerate(matches):
        decisions += match.decisions
        while decisions - matches[first].decisions >= RECENT_DECISIONS:
            decisions -= matches[first].decisions
            first += 1
        ratings.append(Tally.of_all(matches[first : last + 1]).pr)
    return ratings


def costliest(performance: Performance) -> list[tuple[Kind, Tally]]:
    """The kinds of decision, by the equity lost in them in all."""
    return sorted(performance.kinds.items(), key=lambda each: -each[1].loss)
