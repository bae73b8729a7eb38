"""Plays two players against each other, with variance reduction.

Each sequence of dice is played from both seats, and each roll's luck, as the shipped net estimates it, is
subtracted from the result. Luck averages zero even if the net is wrong, so this narrows the interval without
bias.
"""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

from nardi.engine.advice import luck_of
from nardi.engine.answers import DuelResult, Estimate
from nardi.engine.levels import LEVELS, level_named
from nardi.engine.network import Weights, weights_named
from nardi.engine.opponent import choose_action
from nardi.engine.threads import parallel_map
from nardi.rules import events
from nardi.rules.errors import InvalidInput, quoted, whole_number
from nardi.rules.match import Match
from nardi.rules.presets import PRESETS
from nardi.rules.ruleset import RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import HIGHEST_STAKE
from nardi.rules.state import MatchState, Phase, apply

Bot: TypeAlias = Callable[[Match], object]
"""A function that takes the match's next action."""
_Player: TypeAlias = Callable[[Match, random.Random], object]

MAX_GAMES = 10_000_000
_PAIRS_BETWEEN_RESULTS = 5


def duel(
    first: str | Bot, second: str | Bot, rules: RuleSet, games: int, seed: int, threads: int
) -> Iterator[DuelResult]:
    """Yield improving estimates of the points that `first` wins per game. `games` is rounded up to even."""
    pairs = (whole_number("games", games, 4, MAX_GAMES) + 1) // 2
    whole_number("seed", seed, 0, 2**63)
    play = partial(_play_pair, _make_player(first, rules), _make_player(second, rules), rules)
    return _running_results(
        parallel_map(play, range(seed * MAX_GAMES, seed * MAX_GAMES + pairs), threads), pairs
    )


def _running_results(played: Iterator[list[tuple[int, float]]], pairs: int) -> Iterator[DuelResult]:
    pair_means: list[float] = []
    points = wins = 0
    for results in played:
        pair_means.append(statistics.fmean(won - luck for won, luck in results))
        points += sum(won for won, _ in results)
        wins += sum(won > 0 for won, _ in results)
        if len(pair_means) % _PAIRS_BETWEEN_RESULTS == 0 or len(pair_means) == pairs:
            yield DuelResult(2 * len(pair_means), wins, points, Estimate.of(pair_means))


def _make_player(player: str | Bot, rules: RuleSet) -> _Player:
    """Return a function that acts for a bot, or for a name: `LEVEL`, `WEIGHTS` or `LEVEL:WEIGHTS`."""
    if callable(player):
        return lambda match, _: player(match)
    if not isinstance(player, str):
        raise InvalidInput(f"a player is a level, a weights file or a function, not {quoted(player)}")
    level, _, name = player.partition(":")
    if level not in LEVELS:
        if player not in PRESETS and not (Path(player).suffix or Path(player).exists()):
            level_named(player)
        level, name = "instant", player
    return partial(_computer, level, weights_named(name, rules) if name else None)


def _computer(level: str, weights: Weights | None, match: Match, rng: random.Random) -> None:
    action = choose_action(match.state, level, rng, weights)
    # Playing out a certain loss gives the same result, and bots then need not answer resignations.
    if action is None or isinstance(action, events.ResignationOffered):
        match.roll()
    else:
        # Checking a play takes longer than choosing it, and the tests already show that the engine's are
        # legal.
        match.act(action, check_steps=False)


def _play_pair(first: _Player, second: _Player, rules: RuleSet, seed: int) -> list[tuple[int, float]]:
    """Play the same dice from both seats, and return the first player's points and luck in each game."""
    as_white = _play_game(BySide(first, second), rules, seed)
    points, luck = _play_game(BySide(second, first), rules, seed)
    return [as_white, (-points, -luck)]


def _play_game(players: BySide[_Player], rules: RuleSet, seed: int) -> tuple[int, float]:
    """Return White's points and luck. The opening roll's luck is left in, since changing seats cancels it."""
    match, rng, luck = Match(rules, seed=seed), random.Random(f"errors {seed}"), 0.0
    while match.result is None:
        before, first_new = match.state, len(match.history)
        if match.turn is None or (match.phase is Phase.ROLL and not _may_raise(match)):
            match.roll()
        else:
            players[match.turn](match, rng)
            _check_bot_action(before, match.history[first_new:])
        luck += _whites_luck(before, match, first_new)
    sign = 1 if match.result.winner is Side.WHITE else -1
    return sign * match.result.points, luck


def _may_raise(match: Match) -> bool:
    """Return whether a raise is offered, keeping the stake within what the engine can evaluate.

    Two bots that always raise would exceed that. The margin allows for a beaver, which adds two rungs.
    """
    return match.may_raise and match.state.stake <= HIGHEST_STAKE // 4


def _check_bot_action(before: MatchState, done: Sequence[events.Event]) -> None:
    if not done:
        raise InvalidInput(
            f"a player took no action in the phase {before.phase}: a bot acts on the match, "
            "as by match.play(...), and what it returns is ignored"
        )
    if any(isinstance(event, events.Action) and event.side is not before.to_act for event in done):
        raise InvalidInput("a player acted for its opponent: a bot returns once it is the other's turn")
    if before.refused.intersection(done):
        raise InvalidInput("a player offered again a resignation that had been refused")


def _whites_luck(state: MatchState, match: Match, first_new: int) -> float:
    luck = 0.0
    for event in match.history[first_new:]:
        if isinstance(event, events.Rolled):
            luck += (
                luck_of(state.situation(), event.dice) * state.stake * (1 if event.side is Side.WHITE else -1)
            )
        if event is not match.history[-1]:
            state = apply(state, event)
    return luck
