"""A match on the site as a record, with the proofs of its dice."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import dice
from nardi.arena.matches.live_match import LiveMatch
from nardi.formats.record import UNNAMED, Record
from nardi.rules import events
from nardi.rules.sides import BySide, Side

OWN_DICE = "Own dice"
"""Marks the record of a match whose dice the player rolled. It is the event, which every format can hold."""


def finished_games(games: Sequence[LiveMatch]) -> list[LiveMatch]:
    """Return the games that are over, or refuse if there is none."""
    if not (over := [game for game in games if game.revealed_seed]):
        raise Refused(ErrorCode.NO_FINISHED_GAME)
    return over


def downloadable_games(games: Sequence[LiveMatch]) -> Sequence[LiveMatch]:
    """Leave out the game in play where help is not allowed: a file would carry it straight to an engine."""
    return games if games[-1].help_allowed else finished_games(games)


def proofs_of(games: Sequence[LiveMatch]) -> list[dice.Proof]:
    """Return a proof for each game that is over, unless the player rolled the dice."""
    return [
        dice.Proof(
            game.id,
            game.state.game_number,
            game.commitment,
            tuple(
                dice.RecordedRoll(each.dice_value, each.dice) for each in game.log.entries if each.dice_value
            ),
            game.revealed_seed,
            tuple(
                dice.ReplacedSeed(dice.commitment(seed), seed.hex(), last)
                for seed, last in game.replaced_seeds
            ),
        )
        for game in games
        if game.revealed_seed and not game.terms.own_dice
    ]


def record_of(games: Sequence[LiveMatch], number: int | None = None) -> Record:
    """Return the match's record; or that of one finished game, as a match that starts at its score."""
    seated = games[0].seats
    names = BySide(*(seated[side].name or _default_name(seated[side].level, side) for side in Side))
    if number is None:
        happened = [entry.event for game in games for entry in game.log.entries]
    else:
        games = finished_games([game for game in games if game.state.game_number == number])
        first, *rest = games[0].log.entries
        state = first.state
        set_up = state.stake, state.owner, state.turn, state.starter
        start = events.MatchStarted(
            state.rules, state.length, state.checkers, state.score, state.crawford, *set_up
        )
        happened = [first.event if number == 1 else start, *(entry.event for entry in rest)]
    tags = {"event": OWN_DICE} if games[0].terms.own_dice else {}
    return Record(tuple(happened), names, tuple(map(_plain_proof, proofs_of(games))), tags)


def _plain_proof(proof: dice.Proof) -> dict[str, Any]:
    return {name: value for name, value in asdict(proof).items() if name != "replaced" or value}


def _default_name(level: str | None, side: Side) -> str:
    return f"Computer ({level})" if level else UNNAMED[side]
