"""What is done in a `Backroom`. Nothing here touches the database."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from nardi.coach import puzzles
from nardi.coach.copies import Outline, outline_of
from nardi.coach.review import performances, recorded_decisions, review_decision
from nardi.coach.tally import Performance
from nardi.coach.verdicts import CubeAction, Decision
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.formats.files import read_record, write_record
from nardi.formats.record import UNNAMED, Record, RecordedGame
from nardi.rules import events
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import Option, RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import Situation
from nardi.web import schemas as common
from nardi.web.analysis import schemas as coach
from nardi.web.analysis.views import verdict_of
from nardi.web.matches import views

_MOST_NOTES = 50
_TELLING_PLAYS = 8


class Prepared(NamedTuple):
    """A record as it is stored."""

    packed: bytes
    fingerprint: str
    outline: Outline
    heading: coach.Heading
    beginnings: frozenset[object]
    last_position: Position


class Judged(NamedTuple):
    moves: bytes
    decisions_done: int
    performances: BySide[Performance]
    mistakes: list[dict[str, Any]]


def read(data: bytes, rules: RuleSet | None, options: Mapping[str, Option]) -> Prepared:
    return prepare(read_record(data, rules, options))


def prepare(record: Record) -> Prepared:
    illegal = [
        coach.Note(code="illegal", game=each.game, move=each.move, side=each.side)
        for each in record.illegal_plays
    ]
    heading = coach.Heading(
        names=record.names,
        rules=views.rules_of(record.rules),
        rules_named=record.rules_named,
        rules_assumed=record.rules_assumed,
        length=record.length,
        points=record.points,
        tags=dict(record.tags),
        notes=[*illegal[:_MOST_NOTES], *map(coach.Note.model_validate, record.notes[-_MOST_NOTES:])],
        games=len(record.games),
        decisions=sum(1 for game in record.games for _ in recorded_decisions(record, game)),
    )
    packed = zlib.compress(write_record(record))
    last_position = record.games[-1].end.position()
    return Prepared(
        packed, record.fingerprint, outline_of(record), heading, beginnings(record), last_position
    )


def stored_outline(packed: bytes) -> tuple[Outline, common.Rules]:
    """Return the outline and the rules of a stored record."""
    record = unpacked(packed)
    return outline_of(record), views.rules_of(record.rules)


def beginnings(record: Record) -> frozenset[object]:
    """For each game, enough of its first plays to know it again in any file."""
    firsts = (_first_plays(game) for game in record.games)
    return frozenset(first for first in firsts if len(first) == _TELLING_PLAYS)


def _first_plays(game: RecordedGame) -> tuple[object, ...]:
    states = (each.before for each in game.history if isinstance(each.event, events.Played))
    return tuple(
        (state.position().mover, tuple(sorted(state.dice))) for state in islice(states, _TELLING_PLAYS)
    )


def without_name(packed: bytes, side: Side) -> bytes:
    record = read_record(zlib.decompress(packed))
    return zlib.compress(write_record(replace(record, names=record.names.replacing(side, UNNAMED[side]))))


@lru_cache(2)
def unpacked(packed: bytes) -> Record:
    return read_record(zlib.decompress(packed))


@lru_cache(2)
def _decisions_by_game(packed: bytes) -> list[int]:
    """Count once for a record, since a long session would otherwise be gone through again for every game."""
    record = unpacked(packed)
    return [sum(1 for _ in recorded_decisions(record, game)) for game in record.games]


def written(packed: bytes, format: str) -> bytes:
    return write_record(unpacked(packed), format)


def review_game(packed: bytes, number: int, before: BySide[Performance]) -> Iterator[int | Judged]:
    """How many of the record's decisions are done, after each one; and at last the game."""
    record = unpacked(packed)
    done = sum(_decisions_by_game(packed)[: number - 1])
    moves, shown = [], []
    for occasion in recorded_decisions(record, record.games[number - 1]):
        moves.append(move := review_decision(occasion, DEFAULT_LEVEL))
        facts = {name: getattr(move, name) for name in ("move", "side", "luck", "whites_chance")}
        shown.append(coach.Move(**facts, verdict=verdict_of(move.verdict, move.on_roll, DEFAULT_LEVEL)))
        yield done + len(moves)
    mistakes = [
        {
            "side": move.side.value,
            "key": puzzles.key_of(move.verdict.decision),
            "puzzle": puzzles.to_plain(move.verdict.decision),
            "loss": move.verdict.loss,
        }
        for move in moves
        if puzzles.makes_a_puzzle(move.verdict)
    ]
    added = performances(moves)
    yield Judged(
        zlib.compress(coach.ReviewedGame(moves=shown).model_dump_json().encode()),
        done + len(moves),
        BySide(*(Performance.of_all((before[side], added[side])) for side in Side)),
        mistakes,
    )


def verdict(decision: Decision, made: Play | CubeAction | None, turn: Side, level: str) -> coach.Verdict:
    from nardi.coach.judge import judge

    return verdict_of(judge(decision, made, level), turn, level)


def rolls(situation: Situation) -> list[coach.Roll]:
    from nardi.engine.advice import roll_values

    return [
        coach.Roll(
            dice=list(roll.dice),
            chance=roll.chance,
            notation=str(roll.play),
            equity=roll.equity,
            probabilities=roll.probabilities,
        )
        for roll in roll_values(situation)
    ]


def roll_out(situation: Situation, play: Play | CubeAction | None, block: int) -> coach.Rollout:
    from nardi.engine import rollout

    plan = rollout.RolloutSettings(rollout.BLOCK, seed=block, threads=1)
    if isinstance(play, Play):
        *_, plays = rollout.roll_out_plays(situation, [play], plan)
        return coach.Rollout(trials=plays.trials, equities=[plays.plays[0].equity])
    *_, cube = rollout.roll_out_position(situation, plan)
    return coach.Rollout(
        trials=cube.trials, equities=[each for each in (cube.no_double, cube.double_take) if each]
    )
