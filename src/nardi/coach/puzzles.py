"""Puzzles: decisions to make again, scheduled by FSRS. They hold no answers: the engine judges."""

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
"""How well a puzzle is known: an FSRS card, as plain values."""

# One step: a puzzle that was failed returns in the same sitting, and one that was solved leaves for days.
_SCHEDULER = Scheduler(learning_steps=(RETRY,), relearning_steps=(RETRY,), enable_fuzzing=False)


def makes_a_puzzle(verdict: Verdict) -> bool:
    return verdict.loss >= SIZES["mistake"] and verdict.decision.ask != "answer_beaver"


def practice_order(keys: Sequence[str], due_ms: Mapping[str, int], now_ms: int) -> list[str]:
    """The due ones, the most overdue first; then new ones; then, rather than wait, those just failed."""
    known = sorted((key for key in keys if key in due_ms), key=due_ms.__getitem__)
    soon = now_ms + RETRY / timedelta(milliseconds=1)
    return [
        *(key for key in known if due_ms[key] <= now_ms),
        *(key for key in keys if key not in due_ms),
        *(key for key in known if now_ms < due_ms[key] <= soon),
    ]


def reschedule(card_state: CardState | None, solved: bool, now: datetime) -> tuple[CardState, datetime]:
    """The memory after an attempt, and when the puzzle is next due. `now` is in UTC."""
    card = Card.from_dict(cast(CardDict, card_state)) if card_state else Card(card_id=0, due=now)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if solved else Rating.Again, now)
    return card.to_dict(), card.due


def to_plain(decision: Decision) -> dict[str, Any]:
    """What makes no difference to the decision is left out, so that one met twice is one puzzle."""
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
    """A game's starter set by key, the plainest first."""
    lines = (STARTERS / f"{rule_set(game).game.name}.jsonl").read_bytes().splitlines()
    return {key_of(decision): decision for decision in map(from_plain, map(json.loads, lines))}
