"""Reading a match file of any format, told by its content, and writing one."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from nardi.formats import bgf_reader, limits, mat_reader, sgf_reader, xg_reader
from nardi.formats.losses import check_export
from nardi.formats.mat_writer import write_mat
from nardi.formats.native import read_native, write_native
from nardi.formats.record import Record
from nardi.formats.replay import replay_sheet
from nardi.formats.sgf_writer import write_sgf
from nardi.formats.sheet import Sheet
from nardi.formats.text import decoded
from nardi.rules.errors import Flaw, FlawedInput, InvalidInput, NardiError, of_type, quoted
from nardi.rules.match import Match
from nardi.rules.presets import DEFAULT_GAME, rule_set
from nardi.rules.ruleset import Option, RuleSet

WRITERS: dict[str, Callable[[Record], str]] = {"nardi": write_native, "mat": write_mat, "sgf": write_sgf}
EXTENSIONS = {".nardi": "nardi", ".json": "nardi", ".mat": "mat", ".txt": "mat", ".sgf": "sgf"}
"""The format that a file's name asks for."""
MATCH_FILES = (*EXTENSIONS, ".xg", ".bgf")
"""The files in a folder that are taken for matches."""

_JSON = re.compile(r'^[ \t]*+\{\s*+"', re.MULTILINE)


def read_record(
    source: bytes | str | os.PathLike[str],
    rules: str | RuleSet | None = None,
    options: Mapping[str, Option] | None = None,
) -> Record:
    """The match in a file, given by its path or as its bytes. Raises `InvalidInput`, saying what and where.

    `rules` and `options` are for a file that names no house rules of its own.
    """
    check_house_rules(rules, options)
    data = source if isinstance(source, bytes) else _contents(path_of(source))
    limits.check_size(len(data))
    read = _parsed(data)
    if isinstance(read, Record):
        return read
    record = replay_sheet(read, rules or DEFAULT_GAME, options or {})
    return record if rules or record.rules_named else replace(record, rules_origin="assumed")


def check_house_rules(rules: str | RuleSet | None, options: Mapping[str, Option] | None) -> None:
    """Before any file is read: a wrong setting is the caller's fault, not a file's."""
    of_type("options", options or {}, Mapping)
    rule_set(rules or DEFAULT_GAME, **options or {})


def path_of(place: object) -> Path:
    if not isinstance(place, str | os.PathLike):
        raise InvalidInput(f"a file is named by its path, not by {quoted(place)}")
    return Path(os.path.expanduser(place))  # noqa: PTH111 (Path's own fails on a name such as ~draft.mat)


def write_record(record: Record | Match, format: str = "nardi") -> bytes:
    """The record as `nardi`, `mat` or `sgf`. Raises `LossyExport` where that would change its result."""
    record = Record.of(record) if isinstance(record, Match) else record
    of_type("what is written", record, Record)
    if format not in WRITERS:
        raise InvalidInput(f"the formats that can be written are {', '.join(WRITERS)}, not {quoted(format)}")
    if format != "nardi":
        check_export(record, format)
    return WRITERS[format](record).encode(errors="replace")


def save_record(record: Record | Match, path: str | os.PathLike[str]) -> None:
    """Write the format that the path's extension names."""
    path = path_of(path)
    if path.suffix.lower() not in EXTENSIONS:
        raise InvalidInput(
            f"cannot tell which format {quoted(path.name)} is: end it in {', '.join(EXTENSIONS)}"
        )
    write_whole(path, write_record(record, EXTENSIONS[path.suffix.lower()]))


def write_whole(path: Path, data: bytes) -> None:
    """Write all or nothing, so that a full disk does not ruin the file that was there."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise NardiError(f"cannot write {path}: {error.strerror}") from None


def _contents(path: Path) -> bytes:
    if "\n" in str(path):
        raise InvalidInput("text is taken for a path: pass a file's contents as bytes")
    try:
        if path.is_dir():
            raise InvalidInput("this is a folder, not a file")
        with path.open("rb") as file:
            return file.read(limits.LARGEST_FILE + 1)
    except OSError as error:
        raise InvalidInput(f"the file cannot be opened: {error.strerror}") from None


def _parsed(data: bytes) -> Record | Sheet:
    if data.startswith(xg_reader.MAGIC):
        return xg_reader.read_xg(data)
    if bgf_reader.HEADER.match(data):
        return bgf_reader.read_bgf(data)
    text = decoded(data)
    if not text.strip():
        raise FlawedInput(Flaw.EMPTY_FILE, "the file is empty")
    # A name may look like any format, but only these three start a line so.
    tree = re.search(rf"(?m)^[ \t]*+{sgf_reader.START.pattern}", text)
    starts = {"json": _JSON.search(text), "sgf": tree, "mat": mat_reader.GAME.search(text)}
    found = {name: start.start() for name, start in starts.items() if start}
    first = min(found, key=found.__getitem__, default=None)
    if first == "json":
        return read_native("\n" * text.count("\n", 0, found[first]) + text[found[first] :])
    if first == "sgf":
        return sgf_reader.read_sgf(text)
    if first or mat_reader.LENGTH.search(text) or text.lstrip().startswith("; ["):
        return mat_reader.read_mat(text)
    raise FlawedInput(
        Flaw.NOT_A_MATCH,
        "this is not a match file: the formats read are Jellyfish text, SGF, .xg, .bgf and .nardi",
    )
