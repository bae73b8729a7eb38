"""Make graded decisions for a game that has no outside benchmark, by rolling out self-play positions.

The file is in the form that `decisions.py` reads. An interrupted run resumes where it stopped.
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any

import nardi
from nardi.engine.rollout import RolloutSettings, roll_out_plays

# Only this share of a game's decisions is taken, so that the positions come from many games.
SHARE_TAKEN = 0.15
# The best two plays are always rolled out. Others that `strong` puts more than MARGIN behind keep `strong`'s
# equity.
CONTENDERS, MARGIN = 5, 0.06
# After FIRST_TRIALS, only the plays within SECOND_MARGIN get more trials, with new dice.
FIRST_TRIALS, SECOND_MARGIN = 36, 0.025
# As in the usual PR, a decision counts only if some play loses this much.
TRIVIAL = 0.001
SAVE_EVERY = 20


def decisions(rules: nardi.RuleSet) -> Iterator[tuple[nardi.Situation, tuple[int, ...]]]:
    for seed in count(1):
        match, rng = nardi.Match(rules, seed=seed), random.Random(seed)
        while match.result is None:
            if match.dice and rng.random() < SHARE_TAKEN:
                hints = nardi.hint(match, level="instant", top=10**6)
                if hints and hints[0].equity - hints[-1].equity > TRIVIAL:
                    yield match.situation, match.dice
            nardi.computer_action(match, "instant")


def losses(situation: nardi.Situation, dice: tuple[int, ...], settings: RolloutSettings) -> dict[str, float]:
    hints = nardi.hint(situation, dice, level="strong", top=10**6)
    loss = {each.play: hints[0].equity - each.equity for each in hints}
    close = [play for rank, play in enumerate(islice(loss, CONTENDERS)) if rank < 2 or loss[play] < MARGIN]
    for each_round in (replace(settings, trials=FIRST_TRIALS, seed=settings.seed + 1), settings):
        if len(close) > 1:
            *_, result = roll_out_plays(situation, close, each_round)
            rolled = {each.play: each.loss.mean for each in result.plays}
            # The plays not rolled out keep their distance behind the previous leader.
            loss = {play: behind + rolled[close[0]] for play, behind in loss.items()} | rolled
            close = [play for play, behind in rolled.items() if behind < SECOND_MARGIN]
    return {str(play.position): round(behind, 4) for play, behind in loss.items()}


def save(cases: list[dict[str, Any]], path: Path) -> None:
    text = "".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("out", type=Path)
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--trials", type=int, default=288)
    parser.add_argument("--truncate", type=int, default=10)
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    settings = RolloutSettings(arguments.trials, arguments.truncate, threads=arguments.threads)
    cases: list[dict[str, Any]] = []
    if arguments.out.exists():
        cases = [json.loads(line) for line in gzip.decompress(arguments.out.read_bytes()).splitlines()]
    source = decisions(nardi.rule_set(arguments.game, cube="off"))
    try:
        for situation, dice in islice(source, len(cases), arguments.positions):
            query = {"ask": "hint", "rules": arguments.game, "options": {"cube": "off"}}
            query |= {"position": str(situation.position), "dice": dice}
            # Each case has its own seed. None is `best`'s, since shared noise would count in its favour.
            loss = losses(situation, dice, replace(settings, seed=2 * len(cases) + 1))
            cases.append({"query": query, "loss": loss})
            if len(cases) % SAVE_EVERY == 0:
                save(cases, arguments.out)
    finally:
        save(cases, arguments.out)


if __name__ == "__main__":
    main()
