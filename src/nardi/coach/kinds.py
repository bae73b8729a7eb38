"""Classifies a decision by its kind of position, from the board alone."""

from typing import Literal, TypeAlias

from nardi.coach import features
from nardi.coach.verdicts import Decision
from nardi.rules.position import Position, pips
from nardi.rules.ruleset import BAR, HALFWAY, HOME
from nardi.rules.steps import rearmost

Kind: TypeAlias = Literal[
    "opening",
    "middle",
    "attack",
    "entering",
    "priming",
    "holding",
    "back_game",
    "coming_home",
    "race",
    "bear_off",
    "raise",
    "answer",
]
CUBE_KINDS: tuple[Kind, ...] = ("raise", "answer")

_OPENING_SHARE = 0.85
_PRIME = 4
_BACK_GAME_DEFICIT = 40


def kind_of(decision: Decision) -> Kind:
    if decision.ask != "play":
        return "raise" if decision.ask == "raise" else "answer"
    return _position_kind(decision.situation.position)


def _position_kind(position: Position) -> Kind:
    mover, opponent, theirs = position.mover, position.opponent, position.swapped()
    if position.is_race:
        return "bear_off" if rearmost(mover) <= HOME else "race"
    if _plays_back_game(position) or _plays_back_game(theirs):
        return "back_game"
    if mover[BAR]:
        return "entering"
    if opponent[BAR]:
        return "attack"
    if min(position.pips) > _OPENING_SHARE * pips(position.rules.game.setup):
        return "opening"
    if rearmost(mover) <= HALFWAY + 1:
        return "coming_home"
    if rearmost(opponent) <= HALFWAY + 1:
        return "holding"
    return (
        "priming"
        if max(features.longest_prime(position), features.longest_prime(theirs)) >= _PRIME
        else "middle"
    )


def _plays_back_game(position: Position) -> bool:
    mine, theirs = position.pips
    return len(features.anchors(position)) > 1 and mine - theirs >= _BACK_GAME_DEFICIT
