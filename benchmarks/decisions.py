"""Measure the PR and speed of nardi and other engines on graded decisions, on one core of Linux.

Each line of a gzipped file holds a `query` and either `loss`, the equity lost by each position that the roll
can reach, or the three cube equities with `score_double` and `score_take`. PR is 500 times the mean loss.
"""

import argparse
import gzip
import json
import os
from collections.abc import Iterator
from operator import sub
from pathlib import Path
from typing import Any, NamedTuple

from players import Player, player_named
from plot import Mark, scatter

from nardi import Estimate

# `PLAYER/N` takes every Nth case, because the slow players would take too long on all of them.
COMPARISON = ("gnubg:2", "sage:3ply/5", "best/5", "strong", "instant", "sage:1ply", "gnubg:0")
RIVALS = {"instant": "sage:1ply", "strong": "gnubg:2", "best/5": "sage:3ply/5"}
Case = dict[str, Any]


class Score(NamedTuple):
    losses: list[float]
    plays: int
    seconds: float


def cube_losses(case: Case, action: tuple[bool, bool] | None) -> Iterator[float]:
    doubled = min(case["double_take"], case["double_pass"])
    if action and case["score_double"]:
        yield max(case["no_double"], doubled) - (doubled if action[0] else case["no_double"])
    if action and case["score_take"]:
        yield case["double_take" if action[1] else "double_pass"] - doubled


def score(player: Player, cases: list[Case]) -> Score:
    plays = [case for case in cases if "loss" in case]
    # Loading the networks is not part of a play.
    player.play(plays[0]["query"])
    began = player.seconds()
    losses = [case["loss"][player.play(case["query"])] for case in plays]
    seconds = player.seconds() - began
    cubes = (cube_losses(case, player.cube(case["query"])) for case in cases if "loss" not in case)
    return Score(losses + [loss for each in cubes for loss in each], len(plays), seconds)


def rating(losses: list[float]) -> Estimate:
    return Estimate.of([500 * loss for loss in losses])


def milliseconds(scores: list[Score]) -> float:
    return 1000 * sum(each.seconds for each in scores) / sum(each.plays for each in scores)


def print_gap(label: str, ours: list[Score], theirs: list[Score]) -> None:
    """Print the difference in PR. Both had the same cases, so pairing them narrows the interval."""
    gaps = (rating(list(map(sub, one.losses, other.losses))) for one, other in zip(ours, theirs, strict=True))
    cells = (f"{gap.mean:+.2f} ± {gap.interval:.2f} |" for gap in gaps)
    print(f"| {label} |", *cells, f"{milliseconds(ours) / milliseconds(theirs):.2f} of the time |")


def read_cases(path: Path) -> list[Case]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--players", nargs="+", default=COMPARISON, help=f"default: {' '.join(COMPARISON)}")
    parser.add_argument("--plot", type=Path, help="an SVG to write, of the first file's PR against time")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    sets = {path.name.partition(".")[0]: read_cases(path) for path in arguments.files}
    print("| Player |", *(f"PR: {name} |" for name in sets), "ms a play |")
    print("|---" * (len(sets) + 2) + "|")
    marks, results = [], {}
    for entry in arguments.players:
        name, _, every = entry.partition("/")
        player = player_named(name)
        scores = results[entry] = [score(player, cases[:: int(every or 1)]) for cases in sets.values()]
        ratings = [rating(each.losses) for each in scores]
        each_play = milliseconds(scores)
        label = f"{player.name}, 1 case in {every}" if every else player.name
        cells = (f"{pr.mean:.2f} ± {pr.interval:.2f} |" for pr in ratings)
        print(f"| {label} |", *cells, f"{each_play:.3g} |", flush=True)
        marks.append(Mark(player.name, each_play, ratings[0]))
    for ours, peer in RIVALS.items():
        if ours in results and peer in results:
            print_gap(f"{ours} less {peer}", results[ours], results[peer])
    if arguments.plot:
        arguments.plot.write_text(scatter(marks, f"PR on {next(iter(sets))} decisions"), encoding="utf-8")


if __name__ == "__main__":
    main()
