"""`nardi verify`"""

from pathlib import Path
from typing import Annotated

import typer

from nardi.rules.errors import InvalidInput


def verify(file: Annotated[Path, typer.Argument(metavar="FILE", help="A downloaded .nardi record.")]) -> None:
    """Check a match's dice against their seeds. Exits with 1 where they do not follow."""
    from nardi.arena.matches.dice_check import check_dice
    from nardi.formats.files import read_record

    record = read_record(file)
    if not record.proofs:
        raise InvalidInput(
            f"{file} has no dice proofs; a site's .nardi record has one for each finished game"
        )
    verdicts = list(check_dice(record))
    for game, rolls, commitment, fault, replaced in verdicts:
        if fault:
            print(f"Game {game}: FAILED: {fault}.")
        elif replaced:
            print(f"Game {game}: every roll ({rolls}) follows from its seed, but the seed was replaced.")
            for each in replaced:
                print(f"  Up to roll {each.last_roll} its hash was {each.commitment}")
            print(f"  After that its hash was {commitment}")
            print("  That is innocent only if the site was restored from a backup at that time.")
        elif commitment:
            print(f"Game {game}: every roll ({rolls}) follows from the seed whose hash is {commitment}")
        else:
            print(f"Game {game}: still in play, so its seed is secret.")
    if any(verdict.fault for verdict in verdicts):
        raise typer.Exit(1)
    print("The dice hold, if those are the hashes that your table showed before each game.")
