"""`nardi play`"""

from typing import Annotated

import typer

from nardi.cli.shared import AnyLevel, Options, read_options, start_engine
from nardi.engine.levels import level_named
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.match import Match
from nardi.rules.presets import DEFAULT_GAME, PRESETS, TABLES, rule_set
from nardi.rules.sides import Side


def play(
    rules: Annotated[
        str | None,
        typer.Option(metavar="R", help=f"The game: {', '.join(PRESETS)}.", show_default=DEFAULT_GAME),
    ] = None,
    table: Annotated[str | None, typer.Option(metavar="T", help=f"Or a table: {', '.join(TABLES)}.")] = None,
    option: Options = None,
    match: Annotated[
        int | None, typer.Option(metavar="N", help="A match to N points; else money play.")
    ] = None,
    level: AnyLevel = "casual",
    colour: Annotated[Side, typer.Option("--colour", "--color", help="Your side.")] = Side.WHITE,
    friend: Annotated[bool, typer.Option("--friend", help="Play a friend at this keyboard.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes the dice repeatable.")] = None,
    own_dice: Annotated[
        bool, typer.Option("--own-dice", help="Roll real dice for both sides, and type them.")
    ] = False,
) -> None:
    """Play in the terminal."""
    from nardi.cli.terminal_match import TerminalMatch

    if table is not None and rules is not None:
        raise InvalidInput("--table contradicts --rules: a table names its own game")
    if table is not None and table not in TABLES:
        raise InvalidInput(f"unknown table {quoted(table)}; the tables are {', '.join(TABLES)}")
    level_named(level)
    base = TABLES[table].rules if table else rules or DEFAULT_GAME
    game = Match(rule_set(base, **read_options(option)), match, seed=seed)
    if not friend:
        start_engine()
    TerminalMatch(game, None if friend else colour.other, level, seed, own_dice=own_dice).run()
