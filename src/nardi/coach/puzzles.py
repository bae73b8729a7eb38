"""Stores decisions as puzzles, and schedules them with FSRS spaced repetition.

A puzzle holds no answer: the engine judges each attempt.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, cast

from fsrs import Card, Rating, Scheduler
from fsrs.card import CardDict

from nardi.coach.verdicts import SIZES, Decision, Verdict
from nardi.rules.errors import InvalidInput
from nardi.rules.position import Position
from nardi.rules.presets import rule_set
from nardi.rules.situation import Situation

VERSION = 1
STARTERS = Path(__file__).parent / "starters"
RETRY = timedelta(minutes=1)

CardState: TypeAlias = Mapping[str, Any]
"""How well a player knows a puzzle: an FSRS card, as JSON values."""

# With a single learning step, a failed puzzle returns in the same sitting and a solved one days later.
_SCHEDULER = Scheduler(learning_steps=(RETRY,), relearning_steps=(RETRY,), enable_fuzzing=False)


def makes_a_puzzle(verdict: Verdict) -> bool:
    return verdict.loss >= SIZES["mistake"] and verdict.decision.ask != "answer_beaver"


def practice_order(keys: Sequence[str], due_ms: Mapping[str, int], now_ms: int) -> list[str]:
    """Return the puzzles to offer now, in order.

    Due ones come first, the most overdue first. New ones follow. Last come those just failed, so that the
    player need not wait for them.
    """
    known = sorted((key for key in keys if key in due_ms), key=due_ms.__getitem__)
    soon = now_ms + RETRY / timedelta(milliseconds=1)
    return [
        *(key for key in known if due_ms[key] <= now_ms),
        *(key for key in keys if key not in due_ms),
        *(key for key in known if now_ms < due_ms[key] <= soon),
    ]


def reschedule(card_state: CardState | None, solved: bool, now: datetime) -> tuple[CardState, datetime]:
    """Return a puzzle's card after an attempt, and when it is next due. `now` is in UTC."""
    card = Card.from_dict(cast(CardDict, card_state)) if card_state else Card(card_id=0, due=now)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if solved else Rating.Again, now)
    return card.to_dict(), card.due


def to_plain(decision: Decision) -> dict[str, Any]:
    """Return a decision as JSON values. Irrelevant details are dropped, so equal decisions get one key."""
    situation, rules = decision.situation, decision.situation.rules
    usual = rule_set(rules.game.name).options().items()
    return {
        "version": VERSION,
        "ask": decision.ask,
        "rules": rules.game.name,
        "options": dict(each for each in rules.options().items() if each not in usual),
        "position": str(situation.position),
        "dice": sorted(decision.dice, reverse=True),
        "stake": situation.stake,
        "owner": situation.owner,
        "length": situation.length,
        "score": list(situation.score) if situation.length else [0, 0],
        "crawford": situation.crawford,
        "started": situation.started if rules.last_roll_draw else None,
    }


def from_plain(plain: Mapping[str, Any]) -> Decision:
    if plain["version"] > VERSION:
        raise InvalidInput(f"this puzzle is in format {plain['version']}, from a newer release of nardi")
    position = Position.parse(plain["position"], rule_set(plain["rules"], **plain["options"]))
    stakes = {name: plain[name] for name in ("stake", "owner", "length", "crawford", "started")}
    situation = Situation(position, score=tuple(plain["score"]), **stakes)
    return Decision(plain["ask"], situation, tuple(plain["dice"]))


def key_of(decision: Decision) -> str:
    return hashlib.sha256(json.dumps(to_plain(decision), sort_keys=True).encode()).hexdigest()[:16]


@cache
def starters(game: str) -> Mapping[str, Decision]:
    """Return a game's starter puzzles by key, the clearest first."""
    lines = (STARTERS / f"{rule_set(game).game.name}.jsonl").read_bytes().splitlines()
    return {key_of(decision): decision for decision in map(from_plain, map(json.loads, lines))}
