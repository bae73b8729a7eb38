"""Replays a transcription's entries, and finds its misfits: those that the earlier ones no longer allow.

A misfit is carried out as far as it can be, so that the entries after it can still fit.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from typing import NamedTuple, get_args

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.transcriptions.stored import (
    EntryKind,
    Games,
    StoredEntry,
    TranscriptionHeading,
    TranscriptionProgress,
)
from nardi.formats import limits, plays
from nardi.formats.native import annotated
from nardi.formats.record import UNNAMED, Record
from nardi.rules import events, referee
from nardi.rules.errors import IllegalAction, Reason
from nardi.rules.notation import Leg, entering_from_start
from nardi.rules.ruleset import Dice
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import counted
from nardi.rules.state import MatchState, Phase, apply, begin
from nardi.rules.steps import Step, can_ever_move

_OVER = {Phase.GAME_OVER: Reason.GAME_OVER, Phase.MATCH_OVER: Reason.MATCH_OVER}
_CUBE_ACTIONS = {
    "raise": events.Raised,
    "take": events.Taken,
    "pass": events.Passed,
    "beaver": events.Beavered,
}
# Every edit replays the whole match, and finding a play's steps is the slow part of that.
_resolved_play = lru_cache(16384)(plays.from_legs)


class ReplayedEntry(NamedTuple):
    entry: StoredEntry
    before: MatchState
    after: MatchState
    happened: Sequence[events.Event] = ()
    steps: tuple[Step, ...] | None = None
    """A roll's play, if all of it could be made on the board."""
    fault: Reason | None = None
    """Why the rules forbid it."""
    recordable: bool = False
    """Whether a record can hold it in spite of its fault."""

    @property
    def is_misfit(self) -> bool:
        return self.fault is not None and not (self.recordable and self.entry.illegal)


class ReplayedGame(NamedTuple):
    started: events.MatchStarted | events.GameStarted | None
    """None for a game with no entries, unless it is the first."""
    entries: list[ReplayedEntry]
    end: MatchState
    lacks_end: bool
    """Whether it stops short although a later game has begun."""

    @property
    def misfits(self) -> int:
        return sum(each.is_misfit for each in self.entries) + self.lacks_end

    def state_before(self, index: int) -> MatchState:
        """Return the state before an entry, or after the last one."""
        return self.entries[index].before if index < len(self.entries) else self.end


def replay_games(heading: TranscriptionHeading, games: Games) -> list[ReplayedGame]:
    """Replay each game. An empty one is added where the match waits for its next game."""
    first = referee.start_match(heading.rules.rule_set(), heading.length)
    previous: MatchState | None = None
    replayed: list[ReplayedGame] = []
    for number, entries in enumerate([*games, []], 1):
        started: events.MatchStarted | events.GameStarted = first
        state = begin(first)
        if previous:
            if number > len(games) and previous.phase is not Phase.GAME_OVER:
                break
            started = referee.next_game(previous)
            state = previous if previous.outcome else apply(previous, started)
        done = []
        for entry in entries:
            done.append(replay_entry(state, entry))
            state = done[-1].after
            limits.check_stake(state.stake)
        lacks_end = bool(entries) and number < len(games) and state.phase not in _OVER
        replayed.append(ReplayedGame(started if entries or not games else None, done, state, lacks_end))
        previous = state if entries else previous
    return replayed


def replay_entry(state: MatchState, entry: StoredEntry) -> ReplayedEntry:
    """Return what an entry does in this state."""
    try:
        if state.phase in _OVER:
            raise IllegalAction(_OVER[state.phase])
        return _roll(state, entry) if entry.kind == "roll" else _other_action(state, entry)
    except IllegalAction as error:
        return ReplayedEntry(entry, state, state, fault=error.reason)


def open_kinds(state: MatchState) -> tuple[list[EntryKind], list[EntryKind]]:
    """Return the kinds of entry that may come next: the legal ones, and those that can only be illegal."""
    side = state.to_act or Side.WHITE
    tried = [
        replay_entry(state, StoredEntry(kind=kind, side=side))
        for kind in get_args(EntryKind)
        if kind != "roll"
    ]
    rolls: list[EntryKind] = ["roll"] if state.phase in (Phase.OPENING, Phase.ROLL) else []
    legal = rolls + [each.entry.kind for each in tried if not each.fault]
    return legal, [each.entry.kind for each in tried if each.fault and each.recordable]


def after_roll(state: MatchState, side: Side, dice: Dice) -> MatchState:
    """Return the state in which a side has these dice to play, whether or not it is that side's turn."""
    dice = tuple(sorted(state.rules.check_dice(dice), reverse=True))
    return replace(state, phase=Phase.PLAY, turn=side, starter=state.starter or side, dice=dice)


def progress_of_games(games: Sequence[ReplayedGame]) -> TranscriptionProgress:
    return TranscriptionProgress(
        score=games[-1].end.score,
        entries=sum(len(game.entries) for game in games),
        misfits=sum(game.misfits for game in games),
        finished=games[-1].end.outcome is not None,
    )


def record_of_games(heading: TranscriptionHeading, games: Sequence[ReplayedGame]) -> Record:
    """Return the match's record. Refuse while there is a misfit."""
    if any(game.misfits for game in games):
        raise Refused(ErrorCode.MOVES_DO_NOT_FIT)
    happened: list[events.Event] = []
    reasons = {}
    for game in games:
        happened += [game.started] if game.started else []
        for each in game.entries:
            for event in each.happened:
                if each.fault and isinstance(event, events.Played | events.Raised | events.Beavered):
                    reasons[len(happened)] = each.fault
                happened.append(event)
    names = BySide(*(heading.names[side] or UNNAMED[side] for side in Side))
    return annotated(Record(tuple(happened), names, tags=heading.tags), reasons)


def _roll(state: MatchState, entry: StoredEntry) -> ReplayedEntry:
    rolled = after_roll(state, entry.side, entry.dice)
    rolls, out_of_turn = _roll_events(state, entry.side, rolled.dice)
    position = rolled.position()
    legs = entering_from_start(entry.legs, position)
    steps, illegal = _resolved_play(position, rolled.dice, legs)
    is_whole = not illegal or sorted(Leg(step.source, step.target) for step in steps) == sorted(legs)
    played = referee.judge(rolled, events.Played(entry.side, steps), check_steps=False)
    return ReplayedEntry(
        entry,
        state,
        reduce(apply, played, rolled),
        [*rolls, *played],
        steps if is_whole else None,
        out_of_turn or illegal,
        recordable=is_whole and not out_of_turn,
    )


def _roll_events(state: MatchState, side: Side, dice: Dice) -> tuple[list[events.Event], Reason | None]:
    """Return the events that give a side these dice, and why it may not roll them now."""
    roll = events.Rolled(side, dice)
    if state.phase is not Phase.OPENING:
        return [roll], referee.refusal(state, roll)
    is_played = state.rules.opening == "played"
    # Where the starter rolls afresh, sheets say only who started.
    high, low = dice if is_played else (2, 1)
    opening = events.OpeningRolled(*((high, low) if side is Side.WHITE else (low, high)))
    return [opening] if is_played else [opening, roll], Reason.NOT_STARTED if high == low else None


def _other_action(state: MatchState, entry: StoredEntry) -> ReplayedEntry:
    side, fault = entry.side, None
    happened: list[events.Event]
    if entry.kind == "tie":
        happened = referee.judge(state, events.OpeningRolled(1, 1))
        if apply(state, happened[0]).stake == state.stake:
            raise IllegalAction(Reason.AT_LIMIT)
    elif entry.kind == "closed_out":
        if reason := referee.refusal(state, events.Rolled(side, ())):
            raise IllegalAction(reason)
        if can_ever_move(state.rules, state.checkers[side], state.checkers[side.other]):
            raise IllegalAction(Reason.ROLL_FIRST)
        happened = [events.Played(side, ())]
    elif entry.kind == "resign":
        [offer] = referee.judge(state, events.ResignationOffered(side, counted(state.rules, entry.win)))
        happened = [offer, *referee.judge(apply(state, offer), events.ResignationAccepted(side.other))]
    else:
        action = _CUBE_ACTIONS[entry.kind](side)
        is_offer = entry.kind in ("raise", "beaver")
        if is_offer and side is state.to_act and state.phase in referee.phases_of(action):
            happened, fault = [action], referee.recorded_refusal(state, action)
        else:
            happened = referee.judge(state, action)
    return ReplayedEntry(entry, state, reduce(apply, happened, state), happened, fault=fault, recordable=True)
