"""Recount every reason in real and self-played matches: python -m benchmarks.reasons FOLDER

The recount is that of `tests/coach/recount.py`, which uses no code from `nardi.coach`. The other games are
played by the level `casual`. It prints each false statement, and exits with status 1 if there is one.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import nardi
from tests.coach.recount import false_statements

SELF_PLAYED = {"caucasian": 7, "long": 5, "tabula": 1}
"""The length of each game's matches."""


def self_played(rules: str, length: int, seed: int) -> nardi.Review:
    match, rng = nardi.Match(rules, length, seed=seed), random.Random(seed)
    while not match.is_over:
        nardi.computer_action(match, "casual", rng)
    return nardi.analyse(match, threads=1)


def recount(name: str, reviews: Iterable[nardi.Review]) -> int:
    """Print the figures of some reviews, and return how many statements were false or missing."""
    counts = Counter[str]()
    for review in reviews:
        counts["matches"] += 1
        for move in review.errors:
            findings = move.verdict.findings
            counts.update(errors=1, statements=len(findings), without_a_reason=not findings)
            counts.update(with_rolls=any(finding.rolls for finding in findings))
            for line in false_statements(move.verdict):
                counts["false"] += 1
                print(f"{move.verdict.decision} {move.verdict.made}: {line}")
    print(
        f"{name}: {', '.join(f'{key} {count}' for key, count in {'false': 0, **counts}.items())}", flush=True
    )
    return counts["false"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", type=Path, help="match files, or folders of them")
    parser.add_argument("--matches", type=int, default=2, help="self-played matches of each other game")
    arguments = parser.parse_args()
    results = nardi.analyse_files(arguments.places, threads=1)
    false = recount("files", (each for _, each in results if isinstance(each, nardi.Review)))
    for rules, length in SELF_PLAYED.items():
        false += recount(rules, (self_played(rules, length, seed) for seed in range(arguments.matches)))
    sys.exit(bool(false))


if __name__ == "__main__":
    main()
