"""A player's reviews: what is let in, which side is theirs, and what goes with them. Every call blocks."""

import json
import zlib
from collections import Counter
from collections.abc import Sequence
from datetime import UTC
from typing import Any

from sqlalchemy import Connection, Row, select

from nardi.arena.accounts import players
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked, new_id
from nardi.arena.live.commits import each_game
from nardi.arena.matches import fair_play as aid
from nardi.arena.matches import repository as matches
from nardi.arena.matches.live_match import Table
from nardi.arena.matches.records import record_of
from nardi.arena.puzzles import repository as puzzles
from nardi.arena.reviews import jobs
from nardi.arena.reviews import repository as reviews
from nardi.coach import copies
from nardi.coach.copies import Outline
from nardi.coach.progress import name_key, side_named
from nardi.coach.tally import Performance
from nardi.formats.record import UNNAMED
from nardi.rules.sides import BySide, Side
from nardi.store import schema
from nardi.store.database import now_ms
from nardi.web import schemas as common
from nardi.web.analysis import schemas as coach
from nardi.web.analysis.views import PERFORMANCES, date_in

MOST_REVIEWS = 5000
MOST_WAITING = 200
_NAMES_OFFERED = 30
# About what a decision takes, so that a short review is not stuck behind another player's long one.
_DECISION_MS = 10
# Release 0.1.0 stored other digits at the start of a record's fingerprint, and these last ones as they are.
_SAME_DIGITS = 40

_columns = schema.reviews.c


def find(connection: Connection, player: str | None, review: str) -> Row[Any]:
    mine = _columns.id == checked(review, ErrorCode.NO_REVIEW), _columns.player == (player or "")
    if not (rows := reviews.listed(connection, *mine)):
        raise Refused(ErrorCode.NO_REVIEW)
    return rows[0]


def of_match(connection: Connection, player: str, match_id: str) -> Row[Any] | None:
    return next(
        iter(reviews.listed(connection, _columns.player == player, _columns.match_id == match_id)), None
    )


def refuse_match_in_play(connection: Connection, player: str, file: jobs.Prepared) -> None:
    """No file may hold a game of the player's match without help, nor end where any such match stands."""
    aid.refuse_position_in_play(connection, file.last_position)
    playing = matches.played_by(player), schema.matches.c.online, ~schema.matches.c.finished
    for match_id, terms in connection.execute(
        select(schema.matches.c.id, schema.matches.c.terms).where(*playing)
    ).all():
        if not terms["friendly"] and file.beginnings & jobs.beginnings(
            record_of(each_game(connection, match_id, player))
        ):
            raise Refused(ErrorCode.NO_HELP)


def add_file(connection: Connection, player: str, file: jobs.Prepared) -> coach.Admitted:
    """Queue a file's review, in place of those of the same match, unless one of them makes it needless."""
    twins = _twins(connection, player, file.outline)
    for twin in twins:
        if _covers(twin, file.outline, file.heading):
            return coach.Admitted(id=twin.id, known=True)
    for twin in twins:
        reviews.remove(connection, twin.id)
    # An undated file is ordered by its first upload.
    uploaded_ms = min([now_ms(), *(twin.played_ms for twin in twins)])
    date = date_in(file.heading.tags)
    values = _values(file, max(now_ms(), reviews.last_turn(connection, player))) | {
        "played_ms": int(date.replace(tzinfo=UTC).timestamp() * 1000) if date else uploaded_ms,
        "mine": side_named(file.heading.names, reviews.names_of(connection, player)),
        "by_name": True,
        "unaided": True,
    }
    return coach.Admitted(id=_add(connection, player, values), known=False, replaced=bool(twins))


def without_outline(connection: Connection, player: str) -> list[str]:
    """Return the player's reviews that were stored by release 0.1.0, which kept no outlines."""
    return [review for review, rolls in reviews.outline_rolls(connection, player).items() if rolls is None]


def add_outline(connection: Connection, review: str, outline: Outline, rules: common.Rules) -> None:
    """Complete such a review. Its rules are written again, to list the options that have been added since."""
    for row in reviews.listed(connection, _columns.id == review):
        added = {"outline": outline._asdict(), "rules": rules.model_dump(mode="json")}
        reviews.change(connection, review, heading=row.heading | added)


def add_match(connection: Connection, player: str, table: Table, record: jobs.Prepared) -> coach.Admitted:
    """The games that an earlier review of this match has done are kept."""
    sides, known = table.sides_of(player), of_match(connection, player, table.id)
    for twin in _twins(connection, player, record.outline):
        if not twin.match_id:
            reviews.remove(connection, twin.id)
    heading = record.heading.model_copy(
        update={"levels": BySide(*(table.seats[side].level for side in Side))}
    )
    (summary,) = matches.summaries(connection, schema.matches.c.id == table.id, limit=1)
    values = _values(record._replace(heading=heading), now_ms()) | {
        "match_id": table.id,
        "revision": table.revision,
        "played_ms": summary.updated_ms,
        "by_name": len(sides) > 1,
        "mine": side_named(heading.names, reviews.names_of(connection, player))
        if len(sides) > 1
        else next(iter(sides), None),
        # One who plays on from the analysis board has just seen the answer.
        "unaided": aid.allowance(connection, table.id, player).unaided and summary.start.turn is None,
    }
    if known is None:
        return coach.Admitted(id=_add(connection, player, values), known=False)
    if known.games_done < heading.games and known.heading["games"] <= heading.games:
        reviews.change(connection, known.id, **values)
    else:
        reviews.change(connection, known.id, revision=table.revision)
    return coach.Admitted(id=known.id, known=True)


def names(connection: Connection, player: str) -> coach.Names:
    mine = reviews.names_of(connection, player)
    seen = [name for row in _named(connection, player) for name in row.heading["names"].values()]
    spelled, taken = {name_key(name): name for name in seen}, set(map(name_key, mine))
    others = Counter(key for key in map(name_key, seen) if key not in taken).most_common(_NAMES_OFFERED)
    return coach.Names(mine=mine, others=[spelled[key] for key, _ in others])


def set_names(connection: Connection, player: str, mine: Sequence[str]) -> None:
    reviews.set_names(connection, player, list({name_key(name): name for name in mine}.values()))
    for row in _named(connection, player):
        if (side := side_named(BySide(**row.heading["names"]), mine)) != row.mine:
            reviews.change(connection, row.id, mine=side)


def bring_along(connection: Connection, guest: str, account: str) -> None:
    """A guest who signs in keeps their reviews, puzzles and names."""
    if players.find(connection, guest).account:
        return
    known = {
        row.fingerprint[-_SAME_DIGITS:] for row in reviews.listed(connection, _columns.player == account)
    }
    for row in reviews.listed(connection, _columns.player == guest):
        outline = Outline(**row.heading["outline"]) if "outline" in row.heading else None
        if outline and (twins := _twins(connection, account, outline)):
            if any(_covers(twin, outline, coach.Heading.model_validate(row.heading)) for twin in twins):
                continue
            for twin in twins:
                reviews.remove(connection, twin.id)
        elif row.fingerprint[-_SAME_DIGITS:] in known:
            continue
        reviews.change(connection, row.id, player=account)
    puzzles.hand_over(connection, guest, account)
    set_names(
        connection, account, [*reviews.names_of(connection, guest), *reviews.names_of(connection, account)]
    )


def export(connection: Connection, player: str) -> object:
    """Each record with its figures. The verdicts on single moves are left out: they can be made again."""
    return [
        {name: row._mapping[name] for name in ("id", "match_id", "asked_ms", "mine", "performances")}
        | {"record": json.loads(zlib.decompress(reviews.record_of(connection, row.id)))}
        for row in reviews.listed(connection, _columns.player == player)
    ]


def forget_name(connection: Connection, player: str) -> None:
    """Take it out of the reviews that others have of the player's matches."""
    seats = schema.seats.c
    seated = select(_columns.id, seats.side).join(schema.seats, seats.match_id == _columns.match_id)
    for review, side in connection.execute(
        seated.where(seats.player == player, _columns.player != player)
    ).all():
        record = jobs.without_name(reviews.record_of(connection, review), Side(side))
        heading = reviews.listed(connection, _columns.id == review)[0].heading
        names = heading["names"] | {side: UNNAMED[Side(side)]}
        reviews.change(connection, review, record=record, heading=heading | {"names": names})


def _named(connection: Connection, player: str) -> Sequence[Row[Any]]:
    return reviews.listed(connection, _columns.player == player, _columns.by_name)


def _twins(connection: Connection, player: str, outline: Outline) -> list[Row[Any]]:
    """Return the reviews of the same match, whether they hold as much of it, less or more."""
    return [
        row
        for review, rolls in reviews.outline_rolls(connection, player).items()
        if rolls is not None and copies.may_be_copies(outline.rolls, rolls)
        for row in reviews.listed(connection, _columns.id == review)
        if copies.differences(outline, Outline(**row.heading["outline"])) is not None
    ]


def _covers(twin: Row[Any], outline: Outline, heading: coach.Heading) -> bool:
    """Return whether a review is of the match as it was played here, of more of it, or of just this copy."""
    kept, kept_outline = coach.Heading.model_validate(twin.heading), Outline(**twin.heading["outline"])
    if twin.match_id or copies.is_part_of(outline, kept_outline):
        return True
    failed = twin.turn is None and twin.games_done < kept.games
    return not failed and (outline.decisions, heading.rules) == (kept_outline.decisions, kept.rules)


def _values(record: jobs.Prepared, queued_after: int) -> dict[str, Any]:
    return {
        "record": record.packed,
        "fingerprint": record.fingerprint,
        "heading": record.heading.model_dump(mode="json") | {"outline": record.outline._asdict()},
        "asked_ms": now_ms(),
        "turn": queued_after + _DECISION_MS * record.heading.decisions,
    }


def _add(connection: Connection, player: str, values: dict[str, Any]) -> str:
    mine = _columns.player == player
    if reviews.count(connection, mine) >= MOST_REVIEWS:
        raise Refused(ErrorCode.TOO_MANY_REVIEWS)
    if reviews.count(connection, mine, _columns.turn.is_not(None)) >= MOST_WAITING:
        raise Refused(ErrorCode.TOO_MANY_REVIEWS)
    nothing = PERFORMANCES.dump_python(BySide(Performance(), Performance()), mode="json")
    reviews.add(connection, values | {"id": (review := new_id()), "player": player, "performances": nothing})
    return review
