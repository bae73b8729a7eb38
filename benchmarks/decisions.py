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
RIVALS = (("instant", "sage:1ply"), ("strong", "gnubg:2"), ("strong", "wheel:2"), ("best", "sage:3ply"))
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
    losses = [case["loss"][reached] for case in plays if (reached := player.play(case["query"]))]
    seconds = player.seconds() - began
    cubes = (cube_losses(case, player.cube(case["query"])) for case in cases if "loss" not in case)
    return Score(losses + [loss for each in cubes for loss in each], len(plays), seconds)


def rating(losses: list[float]) -> Estimate:
    return Estimate.of([500 * loss for loss in losses])


def cell(losses: list[float], sign: str = "") -> str:
    """Return a table's cell for a PR. It is empty for a player that is only timed."""
    return f"{(pr := rating(losses)).mean:{sign}.2f} ± {pr.interval:.2f} |" if losses else "|"


def milliseconds(scores: list[Score]) -> float:
    return 1000 * sum(each.seconds for each in scores) / sum(each.plays for each in scores)


def print_gap(label: str, ours: list[Score], theirs: list[Score]) -> None:
    """Print the difference in PR. Both had the same cases, so pairing them narrows the interval."""
    gaps = (list(map(sub, one.losses, other.losses)) for one, other in zip(ours, theirs, strict=True))
    cells = (cell(gap, "+") for gap in gaps)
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
        scores = results[name, every] = [score(player, cases[:: int(every or 1)]) for cases in sets.values()]
        each_play = milliseconds(scores)
        label = f"{player.name}, 1 case in {every}" if every else player.name
        print(f"| {label} |", *(cell(each.losses) for each in scores), f"{each_play:.3g} |", flush=True)
        if scores[0].losses:
            marks.append(Mark(player.name, each_play, rating(scores[0].losses)))
    for (ours, every), scores in results.items():
        for peer in (peer for level, peer in RIVALS if level == ours and (peer, every) in results):
            print_gap(f"{ours} less {peer}", scores, results[peer, every])
    if arguments.plot:
        arguments.plot.write_text(scatter(marks, f"PR on {next(iter(sets))} decisions"), encoding="utf-8")


if __name__ == "__main__":
    main()
