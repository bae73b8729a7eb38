"""Reads and writes the `transcriptions` table."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id
from nardi.arena.transcriptions.stored import GAMES, Games, TranscriptionHeading, TranscriptionProgress
from nardi.store.batches import delete_some
from nardi.store.database import now_ms
from nardi.store.schema import transcriptions

MOST_TRANSCRIPTIONS = 200


class Transcription(NamedTuple):
    id: str
    revision: int
    heading: TranscriptionHeading
    games: Games


class TranscriptionSummary(NamedTuple):
    id: str
    updated_ms: int
    heading: TranscriptionHeading
    progress: TranscriptionProgress


def find_transcription(connection: Connection, player: str | None, wanted: str) -> Transcription:
    """Return one of the player's transcriptions. Anyone else's is refused as if it did not exist."""
    own = {"id": checked_id(wanted, ErrorCode.NO_TRANSCRIPTION), "player": player or ""}
    if (row := connection.execute(select(transcriptions).filter_by(**own)).first()) is None:
        raise Refused(ErrorCode.NO_TRANSCRIPTION)
    heading = TranscriptionHeading.model_validate(row.heading)
    return Transcription(row.id, row.revision, heading, GAMES.validate_python(row.games))


def transcriptions_of(
    connection: Connection, player: str, offset: int, limit: int
) -> list[TranscriptionSummary]:
    """Return a page of the player's transcriptions, the most recently changed first."""
    columns = transcriptions.c
    mine = select(columns.id, columns.updated_ms, columns.heading, columns.progress).filter_by(player=player)
    return [
        TranscriptionSummary(
            row.id,
            row.updated_ms,
            TranscriptionHeading.model_validate(row.heading),
            TranscriptionProgress.model_validate(row.progress),
        )
        for row in connection.execute(
            mine.order_by(columns.updated_ms.desc(), columns.id).offset(offset).limit(limit)
        )
    ]


def insert_transcription(
    connection: Connection, player: str, new: Transcription, progress: TranscriptionProgress
) -> None:
    """Store a new transcription, unless a repeat of the same request has done so."""
    if connection.scalar(select(exists().where(transcriptions.c.id == new.id))):
        return
    mine = select(func.count()).where(transcriptions.c.player == player)
    if connection.execute(mine).scalar_one() >= MOST_TRANSCRIPTIONS:
        raise Refused(ErrorCode.TOO_MANY_TRANSCRIPTIONS)
    connection.execute(insert(transcriptions), {"id": new.id, "player": player, **_columns(new, progress)})


def save_transcription(
    connection: Connection, changed: Transcription, progress: TranscriptionProgress
) -> None:
    """Store the next revision. Raises `stale` if another tab has stored one first."""
    unchanged = update(transcriptions).filter_by(id=changed.id, revision=changed.revision - 1)
    if not connection.execute(unchanged.values(_columns(changed, progress))).rowcount:
        raise Refused(ErrorCode.STALE)


def note_review(connection: Connection, known: Transcription, review: str) -> None:
    """Remember a transcription's review. This is no new revision, so other tabs can go on."""
    heading = known.heading.model_copy(update={"review": review}).model_dump(mode="json")
    connection.execute(update(transcriptions).filter_by(id=known.id).values(heading=heading))


def delete_transcription(connection: Connection, player: str | None, wanted: str) -> None:
    found = find_transcription(connection, player, wanted)
    connection.execute(delete(transcriptions).filter_by(id=found.id))


def merge_transcriptions(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's transcriptions, which are too few to need batches."""
    connection.execute(update(transcriptions).filter_by(player=guest).values(player=account))


def delete_some_transcriptions(connection: Connection, player: str) -> bool:
    """Delete a batch of the player's transcriptions, and return whether there were any."""
    return delete_some(connection, transcriptions, transcriptions.c.player == player)


def _columns(transcription: Transcription, progress: TranscriptionProgress) -> dict[str, Any]:
    return {
        "revision": transcription.revision,
        "updated_ms": now_ms(),
        "heading": transcription.heading.model_dump(mode="json"),
        "progress": progress.model_dump(mode="json"),
        "games": GAMES.dump_python(transcription.games, mode="json", exclude_defaults=True),
    }
