"""A search, some stars or a drill as a set of puzzles. They are scheduled as all other puzzles are."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import Connection

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.notebook import no_help
from nardi.arena.notebook.grading import with_choice_made, with_rollout
from nardi.arena.notebook.rollouts import rollout_of
from nardi.arena.notebook.search import DecisionFilter, DecisionSearch, load_decisions
from nardi.arena.notebook.stars import StarFilter, select_stars, stars_by_key, stored_verdict
from nardi.arena.reviews.restore import decision_at
from nardi.arena.reviews.stored import StoredVerdict
from nardi.arena.reviews.verdicts import describe_position
from nardi.coach.review import ASKS
from nardi.coach.verdicts import CubeAction, Decision
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.rules.play import Play
from nardi.rules.sides import Side

MOST_FROM_A_SEARCH = 2000
"""A set of puzzles or a deck takes the first so many results."""
DECISION_ASKS = tuple(ASKS.values())


class PuzzleSource(Protocol):
    def keys(self, connection: Connection, player: str) -> Iterable[str]:
        """Return the puzzles' keys, in the order in which to meet them first."""

    def find(self, connection: Connection, player: str, key: str) -> Decision:
        """Return one of the puzzles. Raises `no_puzzle`."""


@dataclass(frozen=True)
class SearchPuzzles:
    wanted: DecisionFilter

    def keys(self, connection: Connection, player: str) -> Iterable[str]:
        return [
            each.key
            for each in DecisionSearch(connection, player, self.wanted).places(limit=MOST_FROM_A_SEARCH)
        ]

    def find(self, connection: Connection, player: str, key: str) -> Decision:
        places = DecisionSearch(connection, player, self.wanted.model_copy(update={"key": key})).places(
            limit=1
        )
        for found in load_decisions(connection, places):
            return decision_at(found.move.verdict.spot)
        raise Refused(ErrorCode.NO_PUZZLE)


@dataclass(frozen=True)
class StarPuzzles:
    wanted: StarFilter

    def keys(self, connection: Connection, player: str) -> Iterable[str]:
        withheld = no_help.keys_from_matches_in_play(connection, player)
        found = select_stars(connection, player, self.wanted, DECISION_ASKS).values()
        return [key for key in found if key not in withheld]

    def find(self, connection: Connection, player: str, key: str) -> Decision:
        star = stars_by_key(connection, player, [key]).get(key)
        if star is None or star.position.spot.ask is None:
            raise Refused(ErrorCode.NO_PUZZLE)
        if key in no_help.keys_from_matches_in_play(connection, player):
            raise Refused(ErrorCode.NO_HELP)
        return decision_at(star.position.spot)


@dataclass(frozen=True)
class DrillPuzzles:
    decisions: Mapping[str, Decision]

    def keys(self, connection: Connection, player: str) -> Iterable[str]:
        return self.decisions

    def find(self, connection: Connection, player: str, key: str) -> Decision:
        if key not in self.decisions:
            raise Refused(ErrorCode.NO_PUZZLE)
        return self.decisions[key]


def verdict_by_star(
    connection: Connection, player: str, key: str, made: Play | CubeAction, turn: Side
) -> StoredVerdict | None:
    """Judge an answer by the deeper look or the rollout of the position's star, if that covers the answer."""
    star = stars_by_key(connection, player, [key]).get(key)
    if star is None or (stored := stored_verdict(connection, star.id)) is None:
        return None
    rollout = rollout_of(connection, star.id)
    best = with_rollout(stored, rollout.results if rollout else None)
    if best is stored and stored.level == DEFAULT_LEVEL:
        return None
    decision = decision_at(stored.spot)
    spot = describe_position(decision.situation, decision.dice, turn, decision.ask)
    return with_choice_made(best.model_copy(update={"spot": spot}), made)
