"""Builds the responses about transcriptions."""

from functools import lru_cache

from nardi.arena.transcriptions.replay import ReplayedEntry, ReplayedGame, open_kinds, progress_of_games
from nardi.arena.transcriptions.repository import TranscriptionSummary
from nardi.arena.transcriptions.service import ReplayedTranscription
from nardi.arena.transcriptions.stored import TranscriptionHeading
from nardi.rules.play import write_steps
from nardi.rules.position import place_name
from nardi.rules.stakes import next_stake
from nardi.rules.state import MatchState, Phase
from nardi.store.database import to_datetime
from nardi.web.board.views import rules_response
from nardi.web.transcriptions.schemas import (
    SheetEntryResponse,
    SheetGameResponse,
    SheetHeadingResponse,
    SheetStateResponse,
    TranscriptionResponse,
    TranscriptionSummaryResponse,
)


def transcription_response(replayed: ReplayedTranscription, game: int | None) -> TranscriptionResponse:
    """Return a transcription with the entries of one game, or of the last if there is no such game."""
    stored, games = replayed
    game = min(game or len(games), len(games))
    return TranscriptionResponse(
        id=stored.id,
        revision=stored.revision,
        heading=_heading(stored.heading),
        progress=progress_of_games(games),
        games=[_game(each) for each in games],
        game=game,
        entries=[_entry(each) for each in games[game - 1].entries],
        end=_state(games[game - 1].end),
    )


def transcription_summary_response(summary: TranscriptionSummary) -> TranscriptionSummaryResponse:
    return TranscriptionSummaryResponse(
        id=summary.id,
        updated=to_datetime(summary.updated_ms),
        heading=_heading(summary.heading),
        progress=summary.progress,
    )


def _heading(heading: TranscriptionHeading) -> SheetHeadingResponse:
    return SheetHeadingResponse(
        rules=rules_response(heading.rules.rule_set()),
        length=heading.length,
        names=heading.names,
        mine=heading.mine,
        event=heading.tags.get("event", ""),
        played=heading.tags.get("date", ""),
    )


def _game(game: ReplayedGame) -> SheetGameResponse:
    result = game.end.result
    misfits = [index for index, each in enumerate(game.entries) if each.is_misfit]
    return SheetGameResponse(
        entries=len(game.entries),
        misfits=misfits + [len(game.entries)] * game.lacks_end,
        over=result is not None,
        winner=result.winner if result else None,
        points=result.points if result else 0,
    )


def _entry(replayed: ReplayedEntry) -> SheetEntryResponse:
    entry, steps = replayed.entry, replayed.steps
    as_typed = " ".join("/".join(map(place_name, leg)) for leg in entry.legs)
    return SheetEntryResponse(
        **entry.model_dump(mode="json"),
        notation=as_typed if steps is None else write_steps(steps),
        before=_state(replayed.before),
        fault=replayed.fault,
        recordable=replayed.recordable,
        misfit=replayed.is_misfit,
    )


# Each edit sends the whole game again.
@lru_cache(4096)
def _state(state: MatchState) -> SheetStateResponse:
    legal, illegal = open_kinds(state)
    return SheetStateResponse(
        checkers=state.checkers,
        turn=state.turn,
        to_act=state.to_act,
        ask="answer" if state.phase is Phase.RAISED else "answer_beaver" if state.offered_stake else None,
        stake=state.stake,
        next_stake=next_stake(state.rules, state.stake),
        owner=state.owner,
        score=state.score,
        crawford=state.crawford,
        legal=legal,
        illegal=illegal,
    )
