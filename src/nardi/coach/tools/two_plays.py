"""Compares two plays after each reply, and after each of the player's own next rolls."""

from typing import NamedTuple

from nardi.coach.roll_tree import RollTree
from nardi.coach.verdicts import ShownRoll
from nardi.engine import advice
from nardi.engine.arrays import all_rolls, board_of
from nardi.rules.play import Play
from nardi.rules.situation import Situation


class RollOutcome(NamedTuple):
    """A roll with its best play, and the equity that it leaves the player whose play is judged."""

    roll: ShownRoll
    chance: float
    equity: float


class PlayByRoll(NamedTuple):
    """What can follow one play. A list is empty if the game cannot last that long."""

    replies: list[RollOutcome]
    next_rolls: list[RollOutcome]


def play_by_roll(situation: Situation, play: Play) -> PlayByRoll:
    """Look two turns ahead from a legal play."""
    if play.position.is_finished:
        return PlayByRoll([], [])
    search, odds = advice.search(situation, "instant"), all_rolls(situation.rules.game.dice)[1].tolist()
    tree = RollTree(search.evaluator, board_of(play.position), search.stakes, 2)
    replies = zip(map(tree.shown_reply, range(len(odds))), odds, tree.after_reply.tolist(), strict=True)
    if tree.after_next_roll is None:
        return PlayByRoll(list(map(RollOutcome._make, replies)), [])
    later = zip(map(tree.shown_next_play, range(len(odds))), odds, tree.after_next_roll.tolist(), strict=True)
    return PlayByRoll(list(map(RollOutcome._make, replies)), list(map(RollOutcome._make, later)))
