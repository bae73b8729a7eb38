"""Opens a match file and describes it, for `analyse`, `check` and `convert`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nardi.language import translate
from nardi.rules.errors import NardiError
from nardi.rules.ruleset import Option

if TYPE_CHECKING:
    from nardi.formats.record import Record


def open_record(
    path: Path, rules: str | None, options: Mapping[str, Option], encoding: str | None
) -> "Record":
    from nardi.formats.files import check_read_arguments, read_record

    check_read_arguments(rules, options, encoding)
    try:
        return read_record(path, rules, options, encoding=encoding)
    except NardiError as error:
        raise NardiError(f"{path}: {error}") from None


def warnings_of(record: "Record") -> Iterator[str]:
    """Yield a line for each illegal play and each note in the record."""
    for each in record.illegal_plays:
        text = translate("en", "file.illegal", game=each.game, move=each.move, name=record.names[each.side])
        yield f"{text.rstrip('.')}: {each.reason.text}."
    yield from (note.text() for note in record.notes)


def record_fields(record: "Record") -> dict[str, Any]:
    """Return the JSON fields that `check` and `analyse` both print."""
    return {
        "length": record.length or 0,
        "games": len(record.games),
        "points": [record.points.white, record.points.black],
        "illegal_plays": [{"game": each.game, "move": each.move} for each in record.illegal_plays],
        "names": [record.names.white, record.names.black],
        "rules": record.rules.game.name,
        "rules_assumed": record.rules_assumed,
        "options": record.rules.options(),
        "notes": list(warnings_of(record)),
    }


def headline(record: "Record") -> str:
    from nardi.formats.sheet import house_rules

    names, points, count = record.names, record.points, len(record.games)
    kind = f"match to {record.length}" if record.length else "money play"
    return (
        f"{names.white} {points.white}-{points.black} {names.black}: "
        f"{kind}, {count} game{'s' * (count != 1)}, {house_rules(record.rules)}"
        + " (rules assumed: the file names none; --rules states them)"
        * record.rules_assumed
    )
