"""Time the score grid, and compare the other tools with GNU Backgammon: python -m benchmarks.cube_tools

It needs `gnubg`.
"""

import statistics
import tempfile
import time
from pathlib import Path

from nardi import Position, Situation
from nardi.coach.tools.race_counts import race_counts
from nardi.coach.tools.score_grid import grid_row
from nardi.coach.tools.scores import away_scores
from nardi.engine.warmup import warm_up
from tests.coach import gnubg_figures

LENGTH = 7
RACES = 100
GRIDS = [
    ("short", "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5", (4, 3)),
    ("short", "24:1 21:1 13:4 11:1 8:2 6:4 5:2 / bar:1 24:1 13:4 8:3 7:2 6:4", (2, 2)),
    ("short", "24:2 13:3 8:2 6:4 5:2 4:2 / bar:1 24:1 13:5 8:3 6:5", ()),
    ("short", "8:2 7:2 6:4 5:4 4:3 / 10:2 9:2 6:4 5:4 4:3", ()),
    ("short", "8:2 7:2 6:4 5:4 4:3 / 10:2 9:2 6:4 5:4 4:3", (3, 1)),
    ("short", "6:4 5:4 4:3 3:2 2:2 / 6:4 5:4 4:4 3:2 2:1", ()),
    ("long", "24:7 22:1 21:1 20:2 19:1 17:1 16:1 6:1 / 24:7 22:1 21:1 20:1 15:1 13:1 11:2 6:1", (4, 1)),
    ("tabula", "start:6 22:2 20:3 19:2 16:2 / start:7 23:2 21:3 18:2 17:1", (5, 3, 2)),
]


def time_grids() -> None:
    warm_up()
    for rules, text, dice in GRIDS:
        situation, began = Situation(Position.parse(text, rules)), time.perf_counter()
        for mine in away_scores(situation.rules, LENGTH):
            grid_row(situation, dice, LENGTH, mine)
        print(f"{LENGTH}-point grid, {rules}, {dice or 'cube'}: {time.perf_counter() - began:.2f} s")


def report(name: str, differences: list[float]) -> None:
    sizes = list(map(abs, differences))
    print(f"  {name}: {len(sizes)} figures differ by {statistics.fmean(sizes):.5f}, at most {max(sizes):.5f}")


def compare_cube(folder: Path) -> None:
    gnubg_figures.write_table(folder / "ours.xml", 2 * LENGTH)
    for table, commands in (("this engine's", ["set matchequitytable ours.xml"]), ("its own", [])):
        print(f"GNU Backgammon with {table} match equity table")
        for name, differences in gnubg_figures.cube_differences(folder, LENGTH, *commands).items():
            report(name, differences)


def compare_races(folder: Path, highest: int) -> None:
    positions = gnubg_figures.random_races(RACES, highest)
    differences: dict[str, list[float]] = {"keith": [], "isight": [], "effective": []}
    other_actions = 0
    for position, theirs in zip(positions, gnubg_figures.race_figures(folder, positions), strict=True):
        ours = race_counts(position)
        assert ours is not None
        other_actions += list(map(gnubg_figures.action_words, (ours.keith, ours.isight))) != theirs["actions"]
        for name, found in differences.items():
            found += [
                getattr(side, name) - other for side, other in zip(ours.sides, theirs[name], strict=True)
            ]
    print(f"{RACES} races up to the {highest}-point, {other_actions} with another cube action")
    for name, found in differences.items():
        report(name, found)


if __name__ == "__main__":
    time_grids()
    with tempfile.TemporaryDirectory() as name:
        compare_cube(Path(name))
        compare_races(Path(name), 6)
        compare_races(Path(name), 12)
