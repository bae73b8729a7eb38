"""Compare the PR and time of `nardi analyse` with GNU Backgammon's: python benchmarks/review.py FOLDER

Both get the same matches as .sgf, each match once, on the same cores, and each is timed from start to exit.
GNU Backgammon analyses at 2-ply, and its equities are counted by the rule in docs/coach.md. It needs `gnubg`
built with Python. Its run is the slow one, so `--keep FILE` stores it for later runs on the same matches and
threads.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from nardi.coach.batch import match_files
from nardi.coach.tally import Tally
from nardi.coach.verdicts import NO_DIFFERENCE, CubeEquities
from nardi.engine.threads import cores
from nardi.engine.warmup import warm_up
from nardi.formats.files import read_record, save_record
from nardi.rules.errors import NardiError
from nardi.rules.sides import BySide

NAMES = BySide("White", "Black")
# A handful of decisions gives a PR that says nothing of either program.
FEWEST_DECISIONS = 10


def export(places: list[Path], folder: Path) -> None:
    for path in match_files(places):
        try:
            record = read_record(path)
            save_record(replace(record, names=NAMES), folder / f"{record.fingerprint}.sgf")
        except NardiError as error:
            print(f"left out {path}: {error}")


def timed(command: list[str], folder: Path, **environment: str) -> tuple[str, float, float]:
    """Run a command, and return its output, its wall-clock seconds and its processor seconds."""
    began, before = time.perf_counter(), os.times()
    run = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )
    after = os.times()
    return (
        run.stdout.decode(errors="replace"),
        time.perf_counter() - began,
        sum(after[2:4]) - sum(before[2:4]),
    )


def counted_losses(decisions: list[dict[str, Any]]) -> Iterator[float]:
    for decision in decisions:
        made = decision["made"]
        if equities := decision.get("equities"):
            if made < len(equities) and max(equities) - min(equities) >= NO_DIFFERENCE:
                yield max(equities[0] - equities[made], 0)
            continue
        cube = CubeEquities(*decision["cube"])
        raised = min(cube.double_take, cube.double_pass)
        if made in ("take", "pass"):
            yield (cube.double_take if made == "take" else cube.double_pass) - raised
        elif made == "raise" or not cube.is_obvious:
            yield max(cube.no_double, raised) - (raised if made == "raise" else cube.no_double)


def their_run(folder: Path, threads: int, kept: Path | None) -> dict[str, Any]:
    """Analyse the files with GNU Backgammon, and return its `seconds` and each file's `decisions`."""
    files = sorted(path.name for path in folder.glob("*.sgf"))
    if kept and kept.exists():
        run: dict[str, Any] = json.loads(kept.read_text())
        if (sorted(run["decisions"]), run["threads"]) != (files, threads):
            sys.exit(f"{kept} holds a run on other matches or another number of threads")
        print(f"GNU Backgammon's figures are those kept in {kept}")
        return run
    gnubg = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games") or sys.exit("gnubg is missing")
    script = Path(__file__).with_name("review_gnubg.py").read_text()
    (folder / "script.py").write_text(f"import gnubg; gnubg.command('set threads {threads}')\n{script}")
    _, *seconds = timed([gnubg, "-t", "-q", "-r", "-p", "script.py"], folder, HOME=str(folder))
    decisions = {name: json.loads((folder / name).with_suffix(".out").read_text()) for name in files}
    run = {"threads": threads, "seconds": seconds, "decisions": decisions}
    if kept:
        kept.write_text(json.dumps(run))
    return run


def their_tally(decisions: list[dict[str, Any]], name: str) -> Tally:
    losses = list(counted_losses([each for each in decisions if each["name"] == name]))
    return Tally(len(losses), sum(losses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", type=Path, nargs="+", metavar="FOLDER")
    parser.add_argument("--level", default="strong")
    parser.add_argument("--threads", type=int, default=cores())
    parser.add_argument("--keep", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        export(arguments.places, folder)
        theirs = their_run(folder, arguments.threads, arguments.keep)
        warm_up()
        flags = ["--json", "--level", arguments.level, "--threads", str(arguments.threads)]
        printed, *ours = timed(
            [sys.executable, "-c", "import nardi.cli as c; c.main()", "analyse", ".", *flags], folder
        )
    pairs = [
        (player, their_tally(theirs["decisions"][review["file"]], player["name"]))
        for review in map(json.loads, printed.splitlines())
        for player in review["players"]
    ]
    rated = [(player["pr"], tally.pr) for player, tally in pairs if tally.decisions >= FEWEST_DECISIONS]
    mine, other = zip(*rated, strict=True)
    print(f"{len(pairs) // 2} matches, {len(rated)} players with {FEWEST_DECISIONS} decisions or more")
    print(f"decisions   {sum(p['decisions'] for p, _ in pairs)} against {sum(t.decisions for _, t in pairs)}")
    print(f"mean PR     {statistics.fmean(mine):.2f} against {statistics.fmean(other):.2f}")
    print(f"correlation {statistics.correlation(mine, other):.3f}")
    print(f"mean gap    {statistics.fmean(abs(a - b) for a, b in rated):.2f}")
    for clock, we, they in zip(("wall time", "CPU time"), ours, theirs["seconds"], strict=True):
        print(f"{clock:11} {we:.1f} s against {they:.1f} s: {we / they:.2f}")


if __name__ == "__main__":
    main()
