"""The slow parts of a review, which run in a subprocess. Nothing here touches the database."""

import time
import zlib
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from nardi.arena.engine import Engine
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.reviews.stored import StoredHeading, StoredMove, StoredNote, StoredRules
from nardi.arena.reviews.verdicts import describe_verdict
from nardi.coach import puzzles
from nardi.coach.copies import outline_of
from nardi.coach.review import RecordedDecision, recorded_decisions
from nardi.coach.tally import Performance
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.formats.files import read_record, write_record
from nardi.formats.losses import LossyExport
from nardi.formats.record import Record
from nardi.rules import events
from nardi.rules.position import Position
from nardi.rules.ruleset import Option, RuleSet

_MOST_NOTES = 50
_IDENTIFYING_PLAYS = 8


class PreparedRecord(NamedTuple):
    """A record, ready to be stored for review."""

    packed: bytes
    fingerprint: str
    heading: StoredHeading
    openings: frozenset[object]
    last_position: Position


class JudgedMove(NamedTuple):
    stored: StoredMove
    performance: Performance
    mistake: dict[str, Any] | None
    """Its row in `mistakes`, if it makes a puzzle."""


class JudgedBatch(NamedTuple):
    moves: list[JudgedMove]
    decisions_done: int
    """Counted from the start of the record."""
    game_done: bool


def read_file(data: bytes, rules: RuleSet | None, options: Mapping[str, Option]) -> PreparedRecord:
    return prepare(read_record(data, rules, options))


def prepare(record: Record) -> PreparedRecord:
    illegal = [
        StoredNote(code="illegal", game=each.game, move=each.move, side=each.side)
        for each in record.illegal_plays[:_MOST_NOTES]
    ]
    notes = [StoredNote.model_validate(note, from_attributes=True) for note in record.notes[-_MOST_NOTES:]]
    heading = StoredHeading(
        names=record.names,
        rules=StoredRules.of(record.rules),
        rules_named=record.rules_named,
        rules_assumed=record.rules_assumed,
        length=record.length,
        points=record.points,
        tags=dict(record.tags),
        notes=illegal + notes,
        games=len(record.games),
        decisions=sum(_decisions_by_game(record)),
        first_to_play=next((each.side for each in record.events if isinstance(each, events.Played)), None),
        outline=outline_of(record)._asdict(),
    )
    packed = zlib.compress(write_record(record))
    return PreparedRecord(
        packed, record.fingerprint, heading, openings_of(record), record.games[-1].end.position()
    )


def openings_of(record: Record) -> frozenset[object]:
    """Return, for each game, enough of its first plays to recognise it in any file."""
    openings = set[object]()
    for game in record.games:
        states = (each.before for each in game.history if isinstance(each.event, events.Played))
        first = tuple(
            (each.position().mover, tuple(sorted(each.dice))) for each in islice(states, _IDENTIFYING_PLAYS)
        )
        if len(first) == _IDENTIFYING_PLAYS:
            openings.add(first)
    return frozenset(openings)


def heading_of_stored(packed: bytes) -> StoredHeading:
    return prepare(_unpack(packed)).heading


def convert_stored(packed: bytes, format: str) -> bytes:
    try:
        return write_record(_unpack(packed), format)
    except LossyExport as lossy:
        raise Refused(ErrorCode.WRONG_FORMAT, str(lossy)) from None


def judge_batch(engine: Engine, packed: bytes, game: int, start: int, seconds: float) -> JudgedBatch:
    """Judge a game's decisions from the one at index `start`, until they end or the time is up."""
    decisions, deadline = _decisions_of(packed, game), time.monotonic() + seconds
    judged: list[JudgedMove] = []
    for decision in decisions[start:]:
        judged.append(_judge(engine, decision))
        if time.monotonic() > deadline:
            break
    end = start + len(judged)
    return JudgedBatch(
        judged, sum(_stored_decisions_by_game(packed)[: game - 1]) + end, end == len(decisions)
    )


def _judge(engine: Engine, decision: RecordedDecision) -> JudgedMove:
    move = engine.review_decision(decision, DEFAULT_LEVEL)
    verdict = describe_verdict(engine, move.verdict, move.on_roll, DEFAULT_LEVEL)
    mistake = None
    if puzzles.makes_a_puzzle(move.verdict):
        mistake = {
            "side": move.side.value,
            "key": puzzles.key_of(move.verdict.decision),
            "puzzle": puzzles.to_plain(move.verdict.decision),
            "loss": move.verdict.loss,
        }
    stored = StoredMove(
        move=move.move, side=move.side, luck=move.luck, whites_chance=move.whites_chance, verdict=verdict
    )
    return JudgedMove(stored, Performance.of(move.verdict, move.luck), mistake)


def _decisions_by_game(record: Record) -> list[int]:
    return [sum(1 for _ in recorded_decisions(record, game)) for game in record.games]


# A review comes in many batches, which would each read the whole record again without these caches.
@lru_cache(2)
def _unpack(packed: bytes) -> Record:
    return read_record(zlib.decompress(packed))


@lru_cache(2)
def _stored_decisions_by_game(packed: bytes) -> list[int]:
    return _decisions_by_game(_unpack(packed))


@lru_cache(2)
def _decisions_of(packed: bytes, game: int) -> list[RecordedDecision]:
    record = _unpack(packed)
    return list(recorded_decisions(record, record.games[game - 1]))
