"""Checks the dice of a downloaded record against its proofs, for `nardi verify`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from nardi.arena.matches import dice
from nardi.arena.matches.game_log import GameLog, StoredEvent, game_logs
from nardi.formats.record import Record
from nardi.rules import events
from nardi.rules.state import Phase

_ROLLS = (events.OpeningRolled, events.Rolled)


class GameCheck(NamedTuple):
    game: int
    rolls: int
    commitment: str | None
    """None for a game in play, whose seed is still secret."""
    fault: str | None
    replaced: tuple[dice.ReplacedSeed, ...] = ()


def check_dice(record: Record) -> Iterator[GameCheck]:
    """Yield, for each game, whether its rolls are those that its proof's seed gives."""
    logs = game_logs(StoredEvent(sequence, event) for sequence, event in enumerate(record.events, 1))
    first: dice.Proof | None = None
    for index, log in enumerate(logs):
        rolls = sum(isinstance(entry.event, _ROLLS) for entry in log.entries)
        if index >= len(record.proofs):
            over = log.latest.state.phase in (Phase.GAME_OVER, Phase.MATCH_OVER)
            yield GameCheck(index + 1, rolls, None, "it has no proof" if over else None)
            continue
        try:
            proof = _read_proof(record.proofs[index])
            first = first or proof
            dice.verify(proof, replace(_notes(log, proof), match=first.match, game=first.game + index))
        except dice.DiceMismatch as mismatch:
            yield GameCheck(index + 1, rolls, None, str(mismatch))
        except (AttributeError, KeyError, TypeError, ValueError):
            yield GameCheck(index + 1, rolls, None, "its proof cannot be read")
        else:
            yield GameCheck(proof.game, rolls, proof.commitment, None, proof.replaced)


def _read_proof(plain: Mapping[str, Any]) -> dice.Proof:
    rolls = tuple(dice.RecordedRoll(roll["value"], tuple(roll["dice"])) for roll in plain["rolls"])
    replaced = tuple(dice.ReplacedSeed(**each) for each in plain.get("replaced", ()))
    return dice.Proof(plain["match"], plain["game"], plain["commitment"], rolls, plain["seed"], replaced)


def _notes(log: GameLog, proof: dice.Proof) -> dice.PlayerNotes:
    """Return the notes that a player would have made: the record's dice, with the proof's values."""
    played = [entry.dice for entry in log.entries if isinstance(entry.event, _ROLLS)]
    values = [roll.value for roll in proof.rolls] + [""] * len(played)
    rolls = tuple(map(dice.RecordedRoll, values, played))
    return dice.PlayerNotes(proof.match, proof.game, proof.commitment, rolls)
