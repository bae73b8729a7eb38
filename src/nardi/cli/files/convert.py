"""`nardi convert`: write a match file in another format."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from nardi.cli.files.reading import open_record, warnings_of
from nardi.cli.files.writing import Force, check_target
from nardi.cli.safe_text import one_line
from nardi.cli.shared import Encoding, FileRules, Options, read_options
from nardi.rules.errors import NardiError


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A match file of any format that is read.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="Ends in .mat, .txt, .sgf, .nardi or .json.")],
    rules: FileRules = None,
    option: Options = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Write a match file in another format. OUT's extension chooses it."""
    from nardi.formats.files import path_of, save_record

    source, target = path_of(source), path_of(target)
    with suppress(OSError):
        if target.samefile(source):
            raise NardiError(f"{target} is the file being read: its comments and analysis would be lost")
    check_target(target, force=force)
    record = open_record(source, rules, read_options(option), encoding)
    save_record(record, target)
    for remark in warnings_of(record):
        print(one_line(f"nardi: {source}: {remark}"), file=sys.stderr)
