"""Sets the limits on what a match file may hold, which bound the time and memory of reading it."""

import json
from typing import Any

from nardi.rules.errors import Flaw, FlawedInput, InvalidInput

LARGEST_FILE = 16 * 2**20
LARGEST_UNPACKED = 32 * 2**20
DEEPEST_NESTING = 32
MOST_GAMES = 20_000
MOST_ACTIONS = 100_000
MOST_EVENTS = 300_000
MOST_ILLEGAL_PLAYS = 1_000
MOST_LINES = 250_000
MOST_TAGS = 10_000
MOST_ROW_CHARACTERS = 8_000_000
MOST_BINARY_VALUES = 1_500_000
LARGEST_STAKE = 2**1000
LONGEST_LINE = 2_000
LONGEST_NAME = 100

# Parsed JSON takes up to 70 times its size. These are the most bytes that each mark can stand for.
_JSON_BYTES = {"{": 180, "[": 90, '"': 25, ",": 40}
_MOST_JSON_BYTES = 280 * 2**20


def check_size(size: int, largest: int = LARGEST_FILE, what: str = "the file") -> None:
    """Refuse a size in bytes that is over the limit."""
    if size > largest:
        raise FlawedInput(
            Flaw.TOO_BIG, f"{what} is larger than {largest // 2**20} MiB, the most that is read"
        )


def check_count(count: int, most: int, what: str) -> None:
    """Refuse a file that holds more than `most` of something."""
    if count > most:
        raise FlawedInput(Flaw.TOO_BIG, f"the file holds more than {most:,} {what}, the most that is read")


def check_stake(stake: int) -> None:
    """Refuse a stake too large to be stored and printed."""
    if stake > LARGEST_STAKE:
        raise InvalidInput("the cube is turned too often")


def check_line(line: str) -> None:
    """Refuse a line that is too long."""
    if len(line) > LONGEST_LINE:
        raise InvalidInput(f"it is longer than {LONGEST_LINE:,} characters")


def lines_of(text: str) -> list[str]:
    """Return the lines, having counted them first: millions of short ones would fill the memory."""
    check_count(text.count("\n"), MOST_LINES, "lines")
    return text.split("\n")


def check_json(text: str) -> None:
    """Refuse JSON that would take too much memory once parsed."""
    if sum(text.count(mark) * size for mark, size in _JSON_BYTES.items()) > _MOST_JSON_BYTES:
        raise FlawedInput(Flaw.TOO_BIG, "the file holds more JSON values than are read")


def check_depth(depth: int) -> None:
    """Refuse values that are nested too deeply."""
    if depth > DEEPEST_NESTING:
        raise InvalidInput(f"the file is nested more than {DEEPEST_NESTING} deep")


def read_json(text: str) -> object:
    """Return the parsed JSON. Refuse it, naming the line, if it is damaged, cut short or over a limit."""
    check_json(text)
    try:
        value = json.loads(text)
    except RecursionError:
        check_depth(DEEPEST_NESTING + 1)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text.startswith("{", error.pos):
            raise FlawedInput(
                Flaw.TWO_MATCHES,
                f"line {error.lineno}: a second match begins here, and a file may hold only one",
            ) from None
        lines = text.rstrip().count("\n") + 1
        flaw, fault = (Flaw.CUT_SHORT, "cut short") if error.lineno >= lines else (Flaw.DAMAGED, "damaged")
        text = f"the file is {fault} at line {min(error.lineno, lines)}: {error.msg}"
        raise FlawedInput(flaw, text) from None
    except ValueError:
        raise InvalidInput("the file holds a number that is too long") from None
    level: list[Any] = [[value]]
    depth = 0
    while level := [
        item
        for holder in level
        for item in (holder.values() if isinstance(holder, dict) else holder)
        if isinstance(item, (list, dict))
    ]:
        check_depth(depth := depth + 1)
    return value
