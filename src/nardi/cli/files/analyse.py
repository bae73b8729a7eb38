"""`nardi analyse`: review match files."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nardi.cli.files.writing import Force, check_target
from nardi.cli.safe_text import one_line
from nardi.cli.shared import (
    AdvisingLevel,
    AsJson,
    Encoding,
    FileRules,
    Options,
    ThreadsOption,
    read_options,
    start_engine,
)
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.language import LANGUAGES, check_language
from nardi.rules.errors import InvalidInput, NardiError

if TYPE_CHECKING:
    from nardi.coach.batch import FileReview


def analyse(
    places: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Match files, or folders of them.")],
    level: AdvisingLevel = DEFAULT_LEVEL,
    rules: FileRules = None,
    option: Options = None,
    encoding: Encoding = None,
    html: Annotated[Path | None, typer.Option(metavar="OUT", help="Also write a report in one file.")] = None,
    language: Annotated[
        str, typer.Option(metavar="L", help=f"Of the report: {', '.join(LANGUAGES)}.")
    ] = "en",
    threads: ThreadsOption = None,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Rate the players and explain their errors. An unreadable file is skipped, and the exit status is 2."""
    from nardi.cli.files import ratings
    from nardi.coach.batch import analyse_files, match_files
    from nardi.formats.files import path_of, write_atomically

    paths = match_files(places)
    if html:
        html = path_of(html)
        _check_report(html, language, paths)
        check_target(html, force=force)
    done: list[FileReview] = []
    bar = _ProgressBar(paths)
    results = analyse_files(
        paths,
        rules,
        read_options(option),
        level=level,
        threads=threads,
        progress=bar.advance,
        encoding=encoding,
    )
    start_engine()
    try:
        for path, result in results:
            bar.hide()
            done.append((path, result))
            if as_json:
                print(json.dumps({"file": str(path)} | ratings.as_plain(result)), flush=True)
            if isinstance(result, NardiError):
                print(one_line(f"nardi: {path}: {result}"), file=sys.stderr)
            elif not as_json:
                ratings.show(path, result, with_errors=len(paths) == 1)
    finally:
        bar.hide()
    reviews = [result for _, result in done if not isinstance(result, NardiError)]
    if len(reviews) > 1 and not as_json:
        ratings.show_totals(reviews)
    if html and reviews:
        from nardi.coach.report import html_report

        report = html_report(done, language).encode(errors="replace")
        # Check again, because a file may have appeared under that name during the analysis.
        check_target(html, force=force)
        write_atomically(html, report)
    raise typer.Exit(2 if len(reviews) < len(done) else 0)


def _check_report(html: Path, language: str, paths: list[Path]) -> None:
    """Refuse a wrong language or name for the report, before the work is done."""
    check_language(language)
    if html.suffix.lower() not in (".html", ".htm") or html.resolve() in map(Path.resolve, paths):
        raise InvalidInput(f"the report needs a name of its own that ends in .html, not {html}")


class _ProgressBar:
    """One progress bar for all the files. Call `hide` before printing anything."""

    def __init__(self, paths: list[Path]) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

        console, self._places = Console(stderr=True), {path: place for place, path in enumerate(paths)}
        caption = TextColumn("{task.description}", markup=False)
        columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), caption
        self._bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._task = self._bar.add_task("", total=len(paths))

    def advance(self, path: Path, done: int, total: int) -> None:
        completed = self._places[path] + done / total
        self._bar.update(self._task, completed=completed, description=one_line(path.name))
        self._bar.start()

    def hide(self) -> None:
        self._bar.stop()
