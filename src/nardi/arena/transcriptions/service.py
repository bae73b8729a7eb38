"""Begins, edits and reviews a transcription. Replaying is slow, so it is never done in a transaction."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.reviews import service as reviews
from nardi.arena.reviews.jobs import PreparedRecord
from nardi.arena.reviews.repository import delete_review, find_review, update_review
from nardi.arena.transcriptions import repository
from nardi.arena.transcriptions.replay import ReplayedGame, after_roll, progress_of_games, replay_games
from nardi.arena.transcriptions.repository import Transcription
from nardi.arena.transcriptions.stored import StoredEntry, TranscriptionHeading
from nardi.rules.errors import IllegalAction, InvalidInput
from nardi.rules.notation import Leg, read_legs, read_play
from nardi.rules.state import MatchState
from nardi.rules.turn import Turn
from nardi.store.database import Database

MOST_ENTRIES = 3000
MOST_ENTRIES_A_GAME = 500
MOST_LEGS = 8


class ReplayedTranscription(NamedTuple):
    stored: Transcription
    games: list[ReplayedGame]

    @classmethod
    def of(cls, stored: Transcription) -> "ReplayedTranscription":
        return cls(stored, replay_games(stored.heading, stored.games))

    def require_revision(self, revision: int) -> None:
        """Raise `stale` unless this is the revision that the page shows."""
        if revision != self.stored.revision:
            raise Refused(ErrorCode.STALE)

    def state_at(self, game: int, index: int) -> MatchState:
        """Return the state before an entry of a game. Games count from 1, and entries from 0."""
        _check_place([len(each.entries) for each in self.games], game, index)
        return self.games[game - 1].state_before(index)


def begin(database: Database, player: str, new_id: str, heading: TranscriptionHeading) -> None:
    new = ReplayedTranscription.of(Transcription(new_id, 1, heading, []))
    with database.writing() as connection:
        repository.insert_transcription(connection, player, new.stored, progress_of_games(new.games))


def load(database: Database, player: str | None, wanted: str) -> ReplayedTranscription:
    with database.reading() as connection:
        stored = repository.find_transcription(connection, player, wanted)
    return ReplayedTranscription.of(stored)


def change_heading(
    database: Database, known: ReplayedTranscription, heading: TranscriptionHeading
) -> ReplayedTranscription:
    heading = heading.model_copy(update={"review": known.stored.heading.review})
    return _save(database, known.stored._replace(heading=heading))


def replace_entries(
    database: Database, known: ReplayedTranscription, game: int, span: range, entries: Sequence[StoredEntry]
) -> ReplayedTranscription:
    """Put entries in place of some of a game's, and keep all the others, whether or not they still fit."""
    # With one more game, so that the deletion of a whole last game can be undone.
    games = [*([each.entry for each in replayed.entries] for replayed in known.games), []]
    _check_place([len(each) for each in games], game, span.stop)
    games[game - 1][span.start : span.stop] = entries
    if len(games[game - 1]) > MOST_ENTRIES_A_GAME or sum(map(len, games)) > MOST_ENTRIES:
        raise Refused(ErrorCode.TRANSCRIPTION_FULL)
    while games and not games[-1]:
        games.pop()
    return _save(database, known.stored._replace(games=games))


def with_typed_play(state: MatchState, roll: StoredEntry, text: str) -> StoredEntry:
    """Return a roll with the play that a text means. One that is illegal is kept as it is written."""
    rolled = after_roll(state, roll.side, roll.dice)
    legs, _ = read_legs(text, rolled.position())
    if len(legs) > MOST_LEGS:
        raise InvalidInput(f"a play moves at most {MOST_LEGS} checkers")
    try:
        steps = read_play(Turn(rolled.position(), rolled.dice), text).steps
    except IllegalAction:
        return roll.model_copy(update={"legs": legs})
    return roll.model_copy(update={"legs": tuple(Leg(step.source, step.target) for step in steps)})


def add_review(
    connection: Connection, player: str, wanted: str, record: PreparedRecord, searched: reviews.CopySearch
) -> reviews.AddedReview:
    """Queue a review, as of a file, in place of that of an earlier revision."""
    known = repository.find_transcription(connection, player, wanted)
    heading = known.heading
    # With other dice it would not be recognised as the same match, and progress would count both.
    with suppress(Refused):
        earlier = find_review(connection, player, heading.review or "")
        if earlier.heading.known_outline() != record.heading.known_outline():
            delete_review(connection, earlier.id)
    added = reviews.add_file(connection, player, record, searched)
    if not added.known:
        repository.note_review(connection, known, added.id)
    review = find_review(connection, player, added.id)
    # A review that was there already may seat the players the other way round.
    if heading.mine and not review.match_id and review.heading.names == record.heading.names:
        update_review(connection, review.id, mine=heading.mine, by_name=False)
    return added


def _check_place(lengths: Sequence[int], game: int, index: int) -> None:
    if game > len(lengths) or index > lengths[game - 1]:
        raise InvalidInput(f"the transcription has no entry {index} in game {game}")


def _save(database: Database, stored: Transcription) -> ReplayedTranscription:
    changed = ReplayedTranscription.of(stored._replace(revision=stored.revision + 1))
    with database.writing() as connection:
        repository.save_transcription(connection, changed.stored, progress_of_games(changed.games))
    return changed
