"""Writes a stored review as the HTML report of `nardi analyse`, without judging anything again."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from sqlalchemy import Connection, select

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.reviews.repository import ReviewEntry, packed_record
from nardi.arena.reviews.restore import restore_verdict
from nardi.arena.reviews.stored import StoredGame, StoredHeading
from nardi.coach.report import html_report
from nardi.coach.review import Review, ReviewedMove
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.formats.files import read_record
from nardi.formats.record import Note, NoteCode, RulesOrigin
from nardi.store.schema import reviewed_games


class PackedReview(NamedTuple):
    heading: StoredHeading
    record: bytes
    games: Sequence[bytes]


def packed_review(connection: Connection, review: ReviewEntry) -> PackedReview:
    if review.status != "done":
        raise Refused(ErrorCode.NO_FINISHED_GAME, "the review has not been finished")
    games = select(reviewed_games.c.moves).filter_by(review=review.id).order_by(reviewed_games.c.number)
    packed = [bytes(each) for each in connection.scalars(games)]
    return PackedReview(review.heading, packed_record(connection, review.id), packed)


def write_report(review: PackedReview, language: str) -> bytes:
    """Return the report. It is slow for a long match, so call it in a subprocess."""
    heading = review.heading
    # The stored record names every rule, and has none of the faults of the file that it was read from.
    origin: RulesOrigin = "assumed" if heading.rules_assumed else "named" if heading.rules_named else "chosen"
    notes = tuple(
        Note(cast(NoteCode, each.code), each.game, each.move, each.line)
        for each in heading.notes
        if each.code != "illegal"
    )
    record = replace(read_record(zlib.decompress(review.record)), rules_origin=origin, notes=notes)
    moves = tuple(
        ReviewedMove(number, move.move, move.side, restore_verdict(move.verdict), move.luck)
        for number, packed in enumerate(review.games, 1)
        for move in StoredGame.unpack(packed).moves
    )
    return html_report(Review(record, DEFAULT_LEVEL, moves), language).encode()
