"""Defines the flags and notices that several commands share."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import Annotated

import typer

from nardi.engine.levels import ADVISING_LEVELS, LEVELS
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.presets import PRESETS
from nardi.rules.ruleset import CHOICES, OPTIONS, RANGES, SWITCHES, Option

Rules = Annotated[str, typer.Option("--rules", metavar="R", help=f"The game: {', '.join(PRESETS)}.")]
FileRules = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="R", help=f"The game: {', '.join(PRESETS)}.", show_default="from the file"
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The text encoding to read, such as cp1251.",
        show_default="guessed",
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="NAME=VALUE", help=f"Change a rule; may be repeated: {', '.join(OPTIONS)}."
    ),
]
AnyLevel = Annotated[str, typer.Option("--level", metavar="L", help=f"One of {', '.join(LEVELS)}.")]
AdvisingLevel = Annotated[
    str, typer.Option("--level", metavar="L", help=f"One of {', '.join(ADVISING_LEVELS)}.")
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same dice.")]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="How many to use.", show_default="all cores")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read_options(words: Iterable[str] | None) -> dict[str, Option]:
    """Read `mars=false`, `cube=arithmetic` or `limit=8`; a bare `jacoby` switches it on."""
    options: dict[str, Option] = {}
    for word in words or ():
        name, equals, text = (part.strip() for part in word.lower().partition("="))
        name = name.replace("-", "_")
        value = _read_value(name, text) if equals else True
        if options.setdefault(name, value) != value:
            raise InvalidInput(f"the option {quoted(name)} is given twice, with different values")
    return options


def _read_value(name: str, text: str) -> Option:
    if name in CHOICES:
        return text
    if name in RANGES:
        return None if text == "none" else int(text) if text.isdecimal() and len(text) < 20 else text
    return SWITCHES.get(text, text)


@cache
def start_engine() -> None:
    """Compile the engine if this is its first use, and say so: it takes a while."""
    from nardi.engine.cache import is_compiled

    if not is_compiled():
        print("Compiling the engine for this computer. This happens once.", file=sys.stderr, flush=True)
        from nardi.engine.warmup import warm_up

        warm_up()
