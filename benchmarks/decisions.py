"""PR and time of a level on graded decisions: python benchmarks/decisions.py FILE.jsonl.gz --level instant

Each line holds a `query` and either `loss`, the equity given up by each position that the roll can reach,
or the three cube equities with `score_double` and `score_take`. PR is 500 times the mean loss.
"""

import argparse
import gzip
import json
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nardi.engine.levels import LEVELS
from nardi.engine.opponent import choose_play
from nardi.engine.warmup import warm_up
from nardi.query import answer, read_question
from nardi.rules.turn import Turn


def play_loss(case: dict[str, Any], level: str, rng: random.Random) -> float:
    if LEVELS[level].errs_on_purpose:
        question = read_question(case["query"])
        steps = choose_play(question.situation, question.dice, level, rng)
        reached = str(Turn(question.situation.position, question.dice).finish(steps).position)
    else:
        reached = answer(case["query"] | {"level": level, "top": 1})["plays"][0]["position"]
    return float(case["loss"][reached])


def cube_losses(case: dict[str, Any], level: str) -> Iterator[float]:
    reply = answer(case["query"] | {"level": level})
    doubled = min(case["double_take"], case["double_pass"])
    if case["score_double"]:
        yield max(case["no_double"], doubled) - (doubled if reply["double"] else case["no_double"])
    if case["score_take"]:
        yield case["double_take" if reply["take"] else "double_pass"] - doubled


def rating(losses: list[float]) -> str:
    interval = 1.96 * 500 * statistics.stdev(losses) / len(losses) ** 0.5
    return f"{500 * statistics.fmean(losses):.2f} ± {interval:.2f} ({len(losses)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--level", choices=LEVELS, default="instant")
    parser.add_argument("--every", type=int, default=1, help="take every Nth case")
    arguments = parser.parse_args()
    warm_up()
    for path in arguments.files:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            cases = [json.loads(line) for line in lines][:: arguments.every]
        rng, began = random.Random(0), time.process_time()
        plays = [play_loss(case, arguments.level, rng) for case in cases if "loss" in case]
        each = 1000 * (time.process_time() - began) / len(plays)
        report = f"{path.name} {arguments.level}: plays {rating(plays)} at {each:.2f} ms"
        if not LEVELS[arguments.level].errs_on_purpose:
            cubes = [
                loss for case in cases if "loss" not in case for loss in cube_losses(case, arguments.level)
            ]
            report += f", cube {rating(cubes)}, PR {rating(plays + cubes)}"
        print(report)


if __name__ == "__main__":
    main()
