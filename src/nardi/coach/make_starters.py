"""Regenerates the starter puzzles from self-play: python -m nardi.coach.make_starters

A puzzle is a decision that the `casual` level got wrong, and in which the `best` level finds one choice
clearly better than every other.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator

from nardi.coach import puzzles
from nardi.coach.judge import judge
from nardi.coach.kinds import kind_of
from nardi.coach.review import RecordedDecision, recorded_decisions
from nardi.coach.verdicts import SIZES, Decision, Verdict
from nardi.engine.opponent import choose_action
from nardi.formats.record import Record
from nardi.rules.match import Match
from nardi.rules.presets import PRESETS

PUZZLES = 40
_MAX_GAMES = 2000
_MAX_FROM_ONE_GAME = 2
_SHARE_OF_ONE_KIND = 0.2


def choose(game: str, wanted: int = PUZZLES, seed: int = 0) -> list[Decision]:
    """Return `wanted` puzzles, the clearest first.

    Each kind of position is limited to a share of them. The limit grows slowly, for games that have few
    kinds.
    """
    found: dict[str, Verdict] = {}
    kinds = Counter[str]()
    for number in range(_MAX_GAMES):
        if len(found) >= wanted:
            break
        kind_limit, goal = (
            wanted * _SHARE_OF_ONE_KIND + number / wanted,
            min(len(found) + _MAX_FROM_ONE_GAME, wanted),
        )
        for recorded in _self_play(game, random.Random(f"{seed}:{number}")):
            kind = kind_of(recorded.decision)
            if len(found) < goal and kinds[kind] < kind_limit and (verdict := _clear_mistake(recorded)):
                found[puzzles.key_of(recorded.decision)] = verdict
                kinds[kind] += 1
    return [verdict.decision for verdict in sorted(found.values(), key=_lead, reverse=True)]


def _self_play(game: str, rng: random.Random) -> Iterator[RecordedDecision]:
    match = Match(game, seed=rng.getrandbits(64))
    while match.result is None:
        if match.turn and (action := choose_action(match.state, "casual", rng)):
            match.act(action)
        else:
            match.roll()
    record = Record.of(match)
    decisions = list(recorded_decisions(record, record.games[0]))
    yield from rng.sample(decisions, len(decisions))


def _clear_mistake(recorded: RecordedDecision) -> Verdict | None:
    for level in ("instant", "strong", "best"):
        verdict = judge(recorded.decision, recorded.made, level)
        if not puzzles.makes_a_puzzle(verdict) or _lead(verdict) < SIZES["mistake"]:
            return None
    return verdict


def _lead(verdict: Verdict) -> float:
    """Return how far the best choice is ahead of the second best."""
    return verdict.best.equity - verdict.choices[1].equity


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(PRESETS)}; all by default")
    for game in parser.parse_args().games or PRESETS:
        chosen = choose(game)
        lines = "".join(json.dumps(puzzles.to_plain(decision)) + "\n" for decision in chosen)
        (puzzles.STARTERS / f"{game}.jsonl").write_bytes(lines.encode())
        print(game, dict(Counter(map(kind_of, chosen))))


if __name__ == "__main__":
    main()
