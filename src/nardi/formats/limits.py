"""How much a match file may hold. Past any of these it is refused before it is replayed."""

import json

from nardi.rules.errors import Flaw, FlawedInput, InvalidInput

LARGEST_FILE = 16 * 2**20
LARGEST_UNPACKED = 32 * 2**20
DEEPEST_NESTING = 32
MOST_GAMES = 500
MOST_ACTIONS = 30_000
LONGEST_LINE = 2_000
LONGEST_NAME = 100


def check_size(size: int, largest: int = LARGEST_FILE, what: str = "the file") -> None:
    if size > largest:
        raise FlawedInput(
            Flaw.TOO_BIG, f"{what} is larger than {largest // 2**20} MiB, the most that is read"
        )


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise FlawedInput(Flaw.TOO_BIG, f"the file holds more than {most:,} {what}, the most that is read")


def check_depth(depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise InvalidInput(f"the file is nested more than {DEEPEST_NESTING} deep")


def read_json(text: str) -> object:
    """JSON no deeper than the limit. A text that stops early says where."""
    try:
        value = json.loads(text)
    except RecursionError:
        check_depth(DEEPEST_NESTING + 1)
    except json.JSONDecodeError as error:
        lines = text.rstrip().count("\n") + 1
        flaw, fault = (Flaw.CUT_SHORT, "cut short") if error.lineno >= lines else (Flaw.DAMAGED, "damaged")
        text = f"the file is {fault} at line {min(error.lineno, lines)}: {error.msg}"
        raise FlawedInput(flaw, text) from None
    except ValueError:
        raise InvalidInput("the file holds a number that is too long") from None
    level, depth = [value], 0
    while level := [
        item
        for holder in level
        if isinstance(holder, list | dict)
        for item in (holder.values() if isinstance(holder, dict) else holder)
    ]:
        check_depth(depth := depth + 1)
    return value
