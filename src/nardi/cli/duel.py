"""`nardi duel`"""

import json
from typing import Annotated

import typer

from nardi.cli.shared import AsJson, Options, Rules, Seed, ThreadsOption, read_options, start_engine
from nardi.engine.answers import DuelResult
from nardi.engine.threads import thread_count
from nardi.rules.presets import DEFAULT_GAME, rule_set

Player = Annotated[
    str,
    typer.Argument(
        help="A level, weights (a file or a game's name; played at instant), or LEVEL:WEIGHTS.",
        show_default=False,
    ),
]


def duel(
    first: Player,
    second: Player,
    rules: Rules = DEFAULT_GAME,
    option: Options = None,
    games: Annotated[int, typer.Option(metavar="N", help="Money games, rounded up to even.")] = 1000,
    seed: Seed = 0,
    threads: ThreadsOption = None,
    as_json: AsJson = False,
) -> None:
    """Play two levels or weights files against each other. Ctrl-C prints the result so far."""
    game, threads = rule_set(rules, **read_options(option)), thread_count(threads)

    from nardi.cli.progress import run_with_progress
    from nardi.training.duel import duel as run

    results = run(first, second, game, games, seed, threads)
    start_engine()

    def report(result: DuelResult) -> None:
        edge = result.edge
        if as_json:
            counts = {"games": result.games, "wins": result.wins, "points": result.points}
            print(json.dumps(counts | {"edge": edge.mean, "interval": edge.interval}))
        else:
            print(f"{first} against {second}: {edge} points a game, luck taken out (95% interval).")
            print(f"With luck left in: {result.wins:,} of {result.games:,} won, {result.points:+,} points.")

    run_with_progress(results, games, lambda now: (now.games, f"games: {now.edge}"), report)
