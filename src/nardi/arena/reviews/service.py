"""Adds reviews: which files are let in, and which earlier reviews they replace."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import UTC
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from nardi.arena.background import Subprocess
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import fair_play
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.records import finished_games, record_of
from nardi.arena.matches.repository import load_games
from nardi.arena.matches.summaries import summaries
from nardi.arena.reviews import jobs
from nardi.arena.reviews.own_names import names_of
from nardi.arena.reviews.queue import place_in_queue
from nardi.arena.reviews.repository import (
    ReviewEntry,
    count_reviews,
    delete_review,
    find_review,
    insert_review,
    load_reviews,
    outline_rolls,
    packed_record,
    update_review,
)
from nardi.arena.reviews.stored import StoredHeading
from nardi.coach import copies
from nardi.coach.progress import side_named
from nardi.formats.record import UNNAMED
from nardi.rules.errors import InvalidInput
from nardi.rules.sides import BySide, Side
from nardi.store.database import Database, now_ms
from nardi.store.schema import matches, reviews

MOST_REVIEWS = 5000
MOST_QUEUED = 200


class AddedReview(NamedTuple):
    id: str
    known: bool = False
    """The match had a review already, which stays."""
    replaced: bool = False
    """The match had a review of a shorter or different copy, or by other rules, which this one replaces."""


class CopySearch(NamedTuple):
    """A search for a match among a player's reviews, made before the write lock is taken."""

    seen: Collection[str] = ()
    alike: Sequence[str] = ()


def refuse_game_in_play(connection: Connection, player: str, file: jobs.PreparedRecord) -> None:
    """Refuse a file with a game of the player's match without help, or ending where any such one stands."""
    fair_play.refuse_position_in_play(connection, file.last_position)
    for match_id in fair_play.matches_without_help(connection, player):
        if file.openings & jobs.openings_of(record_of(load_games(connection, match_id, player))):
            raise Refused(ErrorCode.NO_HELP)


def add_file(
    connection: Connection, player: str, file: jobs.PreparedRecord, searched: CopySearch | None = None
) -> AddedReview:
    """Queue a file's review, in place of those of the same match, unless one of them makes it needless."""
    others = reviews_of_same_match(connection, player, file.heading, searched)
    for other in others:
        if makes_needless(other, file.heading) and _take_names_and_date(connection, player, other, file):
            return AddedReview(other.id, known=True)
    for other in others:
        delete_review(connection, other.id)
    # An undated file is ordered by its first upload.
    uploaded_ms = min([now_ms(), *(other.played_ms for other in others)])
    values = _columns(file, place_in_queue(connection, player, file.heading.decisions, is_file=True)) | {
        "played_ms": _file_date_ms(file.heading) or uploaded_ms,
        "mine": side_named(file.heading.names, names_of(connection, player)),
        "by_name": True,
        "unaided": True,
    }
    return AddedReview(_insert(connection, player, values), replaced=bool(others))


def prepare_match(games: Sequence[LiveMatch]) -> jobs.PreparedRecord:
    """Return the record to review of a match played here: its finished games, or all once it has ended."""
    match = games[-1]
    match.require_help_allowed()
    # A match that was left may end in the middle of a game.
    prepared = jobs.prepare(record_of(games if match.state.outcome else finished_games(games)))
    levels = BySide(*(match.seats[side].level for side in Side))
    return prepared._replace(heading=prepared.heading.model_copy(update={"levels": levels}))


def add_match(
    connection: Connection,
    player: str,
    match: LiveMatch,
    record: jobs.PreparedRecord,
    searched: CopySearch | None = None,
) -> AddedReview:
    """Queue the review of a match played here, keeping the games that an earlier review of it has done."""
    heading, sides = record.heading, match.sides_of(player)
    for other in reviews_of_same_match(connection, player, heading, searched):
        if not other.match_id:
            delete_review(connection, other.id)
    [summary] = summaries(connection, matches.c.id == match.id, limit=1)
    by_name = len(sides) > 1
    values = _columns(record, place_in_queue(connection, player, heading.decisions, is_file=False)) | {
        "match_id": match.id,
        "revision": match.revision,
        "played_ms": summary.updated_ms,
        "by_name": by_name,
        "mine": side_named(heading.names, names_of(connection, player))
        if by_name
        else next(iter(sides), None),
        # One who plays on from the analysis board has just seen the answer.
        "unaided": fair_play.played_unaided(connection, match.id, player) and summary.start.turn is None,
    }
    for known in load_reviews(connection, reviews.c.player == player, reviews.c.match_id == match.id):
        more_to_do = known.games_done < heading.games and known.heading.games <= heading.games
        update_review(connection, known.id, **(values if more_to_do else {"revision": match.revision}))
        return AddedReview(known.id, known=True)
    return AddedReview(_insert(connection, player, values))


def delete_file(connection: Connection, player: str | None, review: str) -> None:
    """Delete the review of a file, with its puzzles. That of a match played here stays, as the match does."""
    if find_review(connection, player, review).match_id:
        raise InvalidInput("only the review of a file can be deleted")
    delete_review(connection, review)


async def search_for_copies(
    database: Database, subprocess: Subprocess, player: str, heading: StoredHeading
) -> CopySearch:
    """Search the player's reviews for a match. Those from 0.1.0 are given the outlines that this needs."""
    stored = await database.read(partial(outline_rolls, player=player))
    for review, rolls in stored.items():
        # One that was deleted meanwhile, or cannot be read, must not hold up the others.
        with suppress(Refused, InvalidInput):
            if rolls is None:
                packed = await database.read(partial(packed_record, review=review))
                fresh = await subprocess.run(jobs.heading_of_stored, packed)
                await database.write(partial(_add_outline, review=review, fresh=fresh))
    seen = {review: rolls for review, rolls in stored.items() if rolls is not None}
    return CopySearch(seen, await asyncio.to_thread(_alike, heading, seen))


def reviews_of_same_match(
    connection: Connection, player: str, heading: StoredHeading, searched: CopySearch | None
) -> list[ReviewEntry]:
    """Return the player's reviews of this match, whether they hold as much of it, less or more."""
    seen, alike = searched or CopySearch()
    mine = connection.scalars(select(reviews.c.id).filter_by(player=player)).all()
    unseen = outline_rolls(connection, player, [review for review in mine if review not in seen])
    return copies_among(connection, {*alike, *_alike(heading, unseen)}.intersection(mine), heading)


def _alike(heading: StoredHeading, others: Mapping[str, str | None]) -> list[str]:
    outline = heading.known_outline()
    return possible_copies({"": outline and outline.rolls}, others).get("", [])


def possible_copies(some: Mapping[str, str | None], others: Mapping[str, str | None]) -> dict[str, list[str]]:
    """Return, for those of some reviews that have any, the others whose rolls are alike."""
    outlined = {other: rolls for other, rolls in others.items() if rolls is not None}
    by_sample = defaultdict(list)
    for other, rolls in outlined.items():
        for sample in copies.samples_of(rolls):
            by_sample[sample].append(other)
    lengths, joined = set(map(len, by_sample)), "\n".join(outlined.values())
    found = {}
    # The same as `may_be_copies` for every pair, which would take seconds with two long histories.
    for review, mine in some.items():
        if mine is not None:
            runs = (mine[start : start + length] for length in lengths for start in range(len(mine) + 1))
            alike = {other for run in runs for other in by_sample.get(run, ())}
            for sample in copies.samples_of(mine):
                if sample in joined:
                    alike.update(other for other, rolls in outlined.items() if sample in rolls)
            if alike:
                found[review] = sorted(alike)
    return found


def copies_among(connection: Connection, ids: Collection[str], heading: StoredHeading) -> list[ReviewEntry]:
    """Return those of these reviews that are of the same match as the heading."""
    outline = heading.known_outline()
    return [
        other
        for other in load_reviews(connection, reviews.c.id.in_(ids))
        if outline
        and (kept := other.heading.known_outline())
        and copies.differences(outline, kept) is not None
    ]


def makes_needless(other: ReviewEntry, heading: StoredHeading) -> bool:
    """Return whether another review is of the match as played here, of more of it, or of this very copy."""
    outline, kept = heading.known_outline(), other.heading.known_outline()
    if outline is None or kept is None:
        return False
    if other.match_id or copies.is_part_of(outline, kept):
        return True
    same = outline.decisions == kept.decisions and heading.rules.rule_set() == other.heading.rules.rule_set()
    return same and other.status != "failed"


def _take_names_and_date(
    connection: Connection, player: str, kept: ReviewEntry, file: jobs.PreparedRecord
) -> bool:
    """Give a file's review the names and date of a new copy. Return False if it must be made anew."""
    old, new = kept.heading, file.heading
    old_outline, new_outline = old.known_outline(), new.known_outline()
    if kept.match_id or new.names == UNNAMED or not (old_outline and new_outline):
        return True
    seated_alike = old.first_to_play is new.first_to_play
    names = new.names if seated_alike else BySide(new.names.black, new.names.white)
    if old_outline.decisions != new_outline.decisions or (
        names == old.names and new.file_date() in (None, old.file_date())
    ):
        return True
    if not seated_alike or old.games != new.games:
        return False
    heading = new.model_copy(update={"tags": old.tags | new.tags})
    update_review(
        connection,
        kept.id,
        record=file.packed,
        heading=heading.model_dump(mode="json"),
        played_ms=_file_date_ms(heading) or kept.played_ms,
        mine=side_named(names, names_of(connection, player)),
    )
    return True


def _file_date_ms(heading: StoredHeading) -> int | None:
    date = heading.file_date()
    return int(date.replace(tzinfo=UTC).timestamp() * 1000) if date else None


def _add_outline(connection: Connection, review: str, fresh: StoredHeading) -> None:
    for entry in load_reviews(connection, reviews.c.id == review):
        heading = entry.heading.model_dump(mode="json") | fresh.model_dump(
            mode="json", include={"outline", "first_to_play"}
        )
        update_review(connection, review, heading=heading)


def _columns(record: jobs.PreparedRecord, turn: int) -> dict[str, Any]:
    return {
        "record": record.packed,
        "fingerprint": record.fingerprint,
        "heading": record.heading.model_dump(mode="json"),
        "asked_ms": now_ms(),
        "turn": turn,
        "failures": 0,
    }


def _insert(connection: Connection, player: str, values: dict[str, Any]) -> str:
    if (
        count_reviews(connection, player) >= MOST_REVIEWS
        or count_reviews(connection, player, queued=True) >= MOST_QUEUED
    ):
        raise Refused(ErrorCode.TOO_MANY_REVIEWS)
    return insert_review(connection, values | {"player": player})
