"""Chooses a player's next puzzle, and schedules the one that they have tried."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.puzzles.repository import card_of, due_times, own_keys, own_puzzle, save_card
from nardi.coach import puzzles
from nardi.coach.verdicts import Decision
from nardi.rules.presets import PRESETS
from nardi.store.database import now_ms

OWN_MISTAKES = "mine"
"""The name of the set made of a player's own mistakes. Each starter set is named for its game."""


class PuzzleSet(NamedTuple):
    due: list[str]
    """The keys of the puzzles that are due, in the order in which to try them."""
    total: int
    next_due_ms: int | None
    """When the first of the others is due."""


def puzzle_set(connection: Connection, player: str, name: str, review: str | None) -> PuzzleSet:
    """Return the state of a set. `review` limits the player's own mistakes to those of one review."""
    keys = own_keys(connection, player, review) if name == OWN_MISTAKES else _starters(name)
    return set_of(connection, player, keys)


def set_of(connection: Connection, player: str, puzzle_keys: Iterable[str]) -> PuzzleSet:
    """Return the state of the set that these puzzles make."""
    keys = list(dict.fromkeys(puzzle_keys))
    times = due_times(connection, player)
    due = puzzles.practice_order(keys, times, now_ms())
    return PuzzleSet(due, len(keys), min((times[key] for key in set(keys).difference(due)), default=None))


def find_puzzle(connection: Connection, player: str, name: str, key: str) -> Decision:
    if name == OWN_MISTAKES:
        plain = own_puzzle(connection, player, key)
        decision = puzzles.from_plain(plain) if plain else None
    else:
        decision = _starters(name).get(key)
    if decision is None:
        raise Refused(ErrorCode.NO_PUZZLE)
    return decision


def record_attempt(connection: Connection, player: str, key: str, *, solved: bool) -> datetime:
    """Reschedule a puzzle after an attempt, and return when it is next due."""
    card, due = puzzles.reschedule(card_of(connection, player, key), solved, datetime.now(UTC))
    save_card(connection, player, key, card, int(due.timestamp() * 1000))
    return due


def _starters(game: str) -> Mapping[str, Decision]:
    if game not in PRESETS:
        raise Refused(ErrorCode.NO_PUZZLE)
    return puzzles.starters(game)
