"""A fixed run of decisions, whose signature changes only when the engine's choices do."""

import hashlib
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

from nardi.engine.levels import ADVISING_LEVELS
from nardi.engine.opponent import choose_action
from nardi.rules import events
from nardi.rules.match import Match
from nardi.rules.presets import PRESETS
from nardi.rules.ruleset import RuleSet
from nardi.rules.state import MatchState, Phase, apply

GAMES = 4
MATCH_LENGTH = 5
# Each deeper level answers one in so many of the decisions that the level before it did.
THINNING = 5


class Timing(NamedTuple):
    game: str
    level: str
    choices: list[str]
    seconds: float
    """Of processor time."""


def run_bench() -> Iterator[Timing]:
    for game, rules in PRESETS.items():
        states = [state for seed in range(GAMES) for state in _decisions(rules, seed)]
        for depth, level in enumerate(ADVISING_LEVELS):
            began = time.process_time()
            choices = [_choice(state, level) for state in states[:: THINNING**depth]]
            yield Timing(game, level, choices, time.process_time() - began)


def signature(timings: list[Timing]) -> str:
    return hashlib.sha256(repr([timing.choices for timing in timings]).encode()).hexdigest()[:12]


def _decisions(rules: RuleSet, seed: int) -> Iterator[MatchState]:
    """Those of one game of `instant` against itself: for money with an even seed, else in a match."""
    match, rng = Match(rules, MATCH_LENGTH if seed % 2 else None, seed=seed), random.Random(0)
    while match.result is None:
        if match.turn is None or (match.phase is Phase.ROLL and not match.may_raise):
            match.roll()
            continue
        yield match.state
        if action := choose_action(match.state, "instant", rng):
            match.act(action)
        else:
            match.roll()


def _choice(state: MatchState, level: str) -> str:
    """A play is named by the board that it leaves, since the order of its steps is no part of the choice."""
    action = choose_action(state, level, random.Random(0))
    return repr(apply(state, action).checkers if isinstance(action, events.Played) else action)
