"""Reviews matches, files and folders."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TypeAlias

from nardi.coach import copies
from nardi.coach.progress import name_key
from nardi.coach.review import Review, review_record
from nardi.coach.tally import Performance
from nardi.engine.levels import ADVISING_LEVELS, DEFAULT_LEVEL, level_named
from nardi.engine.threads import thread_count
from nardi.formats.files import MATCH_FILES, check_read_arguments, path_of, read_record
from nardi.formats.record import Record
from nardi.rules.errors import InvalidInput, NardiError
from nardi.rules.match import Match
from nardi.rules.ruleset import Option, RuleSet
from nardi.rules.sides import Side

StrPath: TypeAlias = str | os.PathLike[str]
FileReview: TypeAlias = tuple[Path, Review | NardiError]


def analyse(
    source: Match | Record | bytes | StrPath,
    *,
    level: str = DEFAULT_LEVEL,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every decision of a match, a record or a file, on all cores unless `threads` is given.

    `progress` is called with the number of decisions done and their total.
    """
    if isinstance(source, Match):
        source = Record.of(source)
    return review_record(
        source if isinstance(source, Record) else read_record(source), level, threads, progress
    )


def analyse_files(
    places: StrPath | Iterable[StrPath],
    rules: str | RuleSet | None = None,
    options: Mapping[str, Option] | None = None,
    *,
    level: str = DEFAULT_LEVEL,
    threads: int | None = None,
    progress: Callable[[Path, int, int], object] | None = None,
    encoding: str | None = None,
) -> Iterator[FileReview]:
    """Yield each file with its review, or with the error that stopped it from being read.

    Folders are searched for match files. `rules`, `options` and `encoding` are passed to `read_record`.
    """
    check_read_arguments(rules, options, encoding)
    level_named(level, ADVISING_LEVELS)
    thread_count(threads)
    paths = match_files(places if isinstance(places, Iterable) and not isinstance(places, str) else [places])

    def outcome(path: Path) -> Review | NardiError:
        try:
            if path.is_dir():
                raise InvalidInput(f"the folder holds no file that ends in {', '.join(MATCH_FILES)}")
            record = read_record(path, rules, options, encoding=encoding)
        except NardiError as error:
            return error
        return review_record(record, level, threads, progress and partial(progress, path))

    return ((path, outcome(path)) for path in paths)


def match_files(places: Iterable[StrPath]) -> list[Path]:
    """List these files and the match files in these folders. A folder that has none is listed itself."""
    found = (each for path in map(path_of, places) for each in sorted(_files_under(path)) or [path])
    return list(dict.fromkeys(found))


def by_player(reviews: Iterable[Review]) -> dict[str, list[Performance]]:
    """Return each player's performances, the player with most matches first. Copies count once."""
    players: dict[str, tuple[str, list[Performance]]] = {}
    for review in _without_copies(list(reviews)):
        for side in Side:
            name = review.record.names[side]
            players.setdefault(name_key(name), (name, []))[1].append(review.players[side])
    return dict(sorted(players.values(), key=lambda player: -len(player[1])))


def _without_copies(reviews: list[Review]) -> list[Review]:
    """Keep the longest copy of each match; of equal ones, the last with the fewest illegal plays."""
    outlines = [copies.outline_of(review.record) for review in reviews]
    kept: list[int] = []
    for place in sorted(range(len(reviews)), key=lambda place: -len(reviews[place].record.illegal_plays)):
        outline = outlines[place]
        same_match = [other for other in kept if copies.differences(outline, outlines[other]) is not None]
        if not any(copies.is_part_of(outline, outlines[other]) for other in same_match):
            kept = [*(other for other in kept if other not in same_match), place]
    return [reviews[place] for place in sorted(kept)]


def _files_under(folder: Path) -> Iterator[Path]:
    for root, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(root, name) for name in names if not name.startswith("."))
        yield from (path for path in paths if path.suffix.lower() in MATCH_FILES and path.is_file())
