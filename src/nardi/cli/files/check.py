"""`nardi check`: replay a match file."""

import json
from pathlib import Path
from typing import Annotated

import typer

from nardi.cli.files.reading import headline, open_record, record_fields, warnings_of
from nardi.cli.safe_text import one_line
from nardi.cli.shared import AsJson, Encoding, FileRules, Options, read_options
from nardi.rules.errors import NardiError


def check(
    file: Annotated[Path, typer.Argument(help="Jellyfish text, SGF, .xg, .bgf, .match or a nardi record.")],
    rules: FileRules = None,
    option: Options = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Replay a match file. Exit 0 if it is clean, 1 if it holds illegal plays, 2 if it cannot be read."""
    try:
        record = open_record(file, rules, read_options(option), encoding)
    except NardiError as error:
        if as_json:
            print(json.dumps({"error": str(error)}))
        raise
    cut = next((f"{file}: {note.text()}" for note in record.notes if note.code == "cut_short"), None)
    if as_json:
        print(json.dumps(record_fields(record) | ({"error": cut} if cut else {})))
    else:
        print(*map(one_line, (headline(record), *warnings_of(record))), sep="\n")
    if cut:
        raise NardiError(cut)
    raise typer.Exit(1 if record.illegal_plays else 0)
