"""Times a fixed set of decisions. Their signature changes only when the engine's choices do."""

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
# Each deeper level is slower, so it gets only one in this many of the previous level's decisions.
THINNING = 5


class Timing(NamedTuple):
    game: str
    level: str
    choices: list[str]
    seconds: float
    """Processor time."""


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
    """Yield the decisions of one self-play game at `instant`: for money if the seed is even."""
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
    """Return the level's choice as text. A play is named by its resulting board, ignoring step order."""
    action = choose_action(state, level, random.Random(0))
    return repr(apply(state, action).checkers if isinstance(action, events.Played) else action)
