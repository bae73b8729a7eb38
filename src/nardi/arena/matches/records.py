"""A match as a file, and the check of a file's dice."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.live.commits import proofs
from nardi.arena.matches import dice
from nardi.arena.matches.game_log import GameLog, games
from nardi.arena.matches.live_match import Table
from nardi.arena.matches.repository import Stored
from nardi.formats.record import UNNAMED, Record
from nardi.rules import events
from nardi.rules.sides import BySide, Side
from nardi.rules.state import Phase

_ROLLS = (events.OpeningRolled, events.Rolled)


class Verdict(NamedTuple):
    game: int
    rolls: int
    commitment: str | None
    """None for a game in play, whose seed is still secret."""
    fault: str | None
    replaced: tuple[dice.ReplacedSeed, ...] = ()


def finished(each: Sequence[Table]) -> list[Table]:
    """Without the game in play, which a file would carry straight to an engine."""
    if not (over := [table for table in each if table.revealed_seed]):
        raise Refused(ErrorCode.NO_FINISHED_GAME)
    return over


def record_of(each: Sequence[Table], game: int | None = None) -> Record:
    """The match with its dice proofs; or one finished game, as a match that starts at its score."""
    seats = each[0].seats
    names = BySide(*(seats[side].name or _unnamed(seats[side].level, side) for side in Side))
    if game is None:
        happened = [moment.event for table in each for moment in table.log.moments]
    else:
        each = finished([table for table in each if table.state.game_number == game])
        first, *rest = each[0].log.moments
        state = first.state
        start = events.MatchStarted(state.rules, state.length, state.checkers, state.score, state.crawford)
        happened = [first.event if game == 1 else start, *(moment.event for moment in rest)]
    return Record(tuple(happened), names, tuple(map(_plain, proofs(each))))


def check_dice(record: Record) -> Iterator[Verdict]:
    """Whether each game's rolls, as its events have them, are those that its proof's seed gives."""
    logs = list(games(Stored(sequence, event) for sequence, event in enumerate(record.events, 1)))
    first: dice.Proof | None = None
    for place, log in enumerate(logs):
        rolls = sum(isinstance(moment.event, _ROLLS) for moment in log.moments)
        if place >= len(record.proofs):
            over = log.latest.state.phase in (Phase.GAME_OVER, Phase.MATCH_OVER)
            yield Verdict(place + 1, rolls, None, "it has no proof" if over else None)
            continue
        try:
            plain = record.proofs[place]
            listed = tuple(dice.Roll(roll["value"], tuple(roll["dice"])) for roll in plain["rolls"])
            replaced = tuple(dice.ReplacedSeed(**each) for each in plain.get("replaced", ()))
            proof = dice.Proof(
                plain["match"], plain["game"], plain["commitment"], listed, plain["seed"], replaced
            )
            first = first or proof
            dice.verify(proof, replace(_notes(log, proof), match=first.match, game=first.game + place))
        except dice.DiceMismatch as mismatch:
            yield Verdict(place + 1, rolls, None, str(mismatch))
        except (AttributeError, KeyError, TypeError, ValueError):
            yield Verdict(place + 1, rolls, None, "its proof cannot be read")
        else:
            yield Verdict(proof.game, rolls, proof.commitment, None, replaced)


def _plain(proof: dice.Proof) -> dict[str, Any]:
    return {name: value for name, value in asdict(proof).items() if name != "replaced" or value}


def _notes(log: GameLog, proof: dice.Proof) -> dice.Notes:
    played = [moment.dice for moment in log.moments if isinstance(moment.event, _ROLLS)]
    values = [roll.value for roll in proof.rolls] + [""] * len(played)
    return dice.Notes(proof.match, proof.game, proof.commitment, tuple(map(dice.Roll, values, played)))


def _unnamed(level: str | None, side: Side) -> str:
    return f"Computer ({level})" if level else UNNAMED[side]
