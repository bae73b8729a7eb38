"""`nardi train`"""

import math
from pathlib import Path
from typing import Annotated

import typer

from nardi.cli.shared import Rules, start_engine
from nardi.rules.errors import InvalidInput, whole_number
from nardi.rules.presets import DEFAULT_GAME, rule_set


def train(
    rules: Rules = DEFAULT_GAME,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The weights file to write, or to resume from.", show_default="RULES.npz"
        ),
    ] = None,
    minutes: Annotated[
        float | None,
        typer.Option(metavar="N", help="Minutes of processor time.", show_default="60, or what is left"),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            metavar="M",
            help="sampled, spread, exact, teacher, mixture or blind-spots.",
            show_default="sampled from scratch, else exact",
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="FROM",
            help="For a new file: scratch, a game's name for its shipped weights, or a file.",
            show_default="scratch",
        ),
    ] = None,
    teacher: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PureTD network, for the mixture method.")
    ] = None,
    labels: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Keep the targets here, and start from those already here."),
    ] = None,
    rate: Annotated[
        float | None, typer.Option(metavar="X", help="The learning rate.", show_default="the method's")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For the dice and the first weights.")] = 0,
) -> None:
    """Train a game's networks. Stop it at any time; the same command resumes."""
    game = rule_set(rules)
    path = out or Path(f"{game.game.name}.npz")
    whole_number("--seed", seed, 0, 2**63)
    for name, value, most in (("--minutes", minutes, math.inf), ("--rate", rate, 0.1)):
        if value is not None and not 0 < value < most:
            raise InvalidInput(
                f"{name} must be above 0{f' and below {most}' * (most < math.inf)}, not {value}"
            )

    if teacher and method not in (None, "mixture"):
        raise InvalidInput(f"--teacher is only for the mixture method, not {method}")

    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    from nardi.training.plan import plan_run
    from nardi.training.run import train as run_training

    weights, run = plan_run(game, path, start, "mixture" if teacher else method, minutes, rate, seed)
    if path.exists():
        print(f"Resuming from the weights in {path}." + " --start is only for a new file." * bool(start))
    start_engine()
    verb = f"Resuming at {run.spent:.1f} of" if run.spent else "Training for"
    print(f"{verb} {run.minutes:g} minutes: {game.game.name}, {run.method} targets, into {path}", flush=True)
    try:
        with Progress(
            BarColumn(), TimeRemainingColumn(), TextColumn("{task.description}"), refresh_per_second=1
        ) as bar:
            task = bar.add_task("starting", total=run.minutes)
            for now in run_training(game, weights, run, path, teacher, labels):
                bar.update(
                    task, completed=now.spent, description=f"{now.games:,} games, error {now.error:.4f}"
                )
    except KeyboardInterrupt:
        print(f"Stopped, and saved {path}. The same command resumes.")
        raise
    print(f"Saved {path}.")
