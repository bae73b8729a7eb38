"""`nardi convert`: write a match file in another format."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nardi.cli.files.reading import opened, remarks
from nardi.cli.shared import Options, Rules, read_options
from nardi.rules.errors import NardiError
from nardi.rules.presets import DEFAULT_GAME


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A match file of any format that is read.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="Ends in .mat, .txt, .sgf, .nardi or .json.")],
    rules: Rules = DEFAULT_GAME,
    option: Options = None,
) -> None:
    """Write a match file in another format. OUT's extension names it."""
    from nardi.formats.files import save_record

    record = opened(source, rules, read_options(option))
    if target.exists() and target.samefile(source):
        raise NardiError(f"{target} is the file being read: its comments and analysis would be lost")
    save_record(record, target)
    for remark in remarks(record):
        print(f"nardi: {source}: {remark}", file=sys.stderr)
