"""Shows a progress bar while a computation yields improving results."""

import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

T = TypeVar("T")


def run_with_progress(
    results: Iterable[T], total: int, progress: Callable[[T], tuple[int, str]], report: Callable[[T], None]
) -> None:
    """Consume `results` behind a progress bar, and `report` the last one, even after Ctrl-C.

    `progress` returns a result's amount done and its caption.
    """
    console, latest = Console(stderr=True), None
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"), TimeRemainingColumn()
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("", total=total)
            for latest in results:
                done, caption = progress(latest)
                bar.update(task, completed=done, description=caption)
    except KeyboardInterrupt:
        print("Stopped before the first result." if latest is None else "Stopped early.", file=sys.stderr)
        raise
    finally:
        if latest is not None:
            report(latest)
