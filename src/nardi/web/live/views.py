"""Builds what a table shows."""

import asyncio
from functools import lru_cache
from typing import Any, Literal

from nardi.arena.matches.game_log import LogEntry
from nardi.arena.matches.seat_actions import SeatActions
from nardi.rules import events
from nardi.rules.play import write_steps
from nardi.rules.position import pips
from nardi.rules.ruleset import Dice, RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win, at_limit, counted, next_stake, payout, worst_loss
from nardi.rules.state import MatchState
from nardi.rules.turn import Turn
from nardi.web.board.views import play_graph, rules_response, step_models
from nardi.web.live.schemas import (
    CubeResponse,
    GameResultResponse,
    LastPlayResponse,
    LogEntryResponse,
    ResignationResponse,
    RungResponse,
    TableViewResponse,
)
from nardi.web.matches.views import outcome_response, seats_response, terms_response

_RECENT = 256
"""Both players and every spectator are sent the same entry, one after another."""


@lru_cache(_RECENT)
def log_entry_response(entry: LogEntry) -> LogEntryResponse:
    event = entry.event
    return LogEntryResponse(
        **_match_state(entry),
        **dict(_last_play(event, entry.dice)),
        kind=events.kind_of(event),
        side=event.side if isinstance(event, events.Action) else None,
        value=entry.dice_value,
        returns_to=entry.returns_to,
    )


async def table_view_off_the_loop(seat: SeatActions) -> TableViewResponse:
    """Build the view, on a thread if the graph of a double or of three dice would hold up other tables."""
    state = seat.match.state
    if (
        state.to_act in seat.sides
        and len(state.dice) > 1
        and (len(state.dice) > 2 or len(set(state.dice)) == 1)
    ):
        return await asyncio.to_thread(table_view, seat)
    return table_view(seat)


def table_view(seat: SeatActions) -> TableViewResponse:
    match, state = seat.match, seat.match.state
    actions = seat.open_actions()
    last_plays = (match.log.last_play(side) for side in Side)
    length = state.length
    offers = []
    if "resign" in actions:
        offers = _resignations(*_price(state), seat.side, worst_loss(state.position(seat.side)))
    return TableViewResponse(
        **_match_state(match.log.latest),
        id=match.id,
        rules=rules_response(state.rules),
        length=length,
        seats=seats_response(match.seats),
        mine=seat.sides,
        terms=terms_response(match.terms),
        ready=match.live.ready,
        left=match.left,
        timed_out=match.live.timed_out,
        rating_changes=match.live.rating_changes,
        rematch_offered_by=match.live.rematch_offered_by,
        rematch=match.live.rematch,
        away=BySide(*(max(length - state.score[side], 0) for side in Side)) if length else None,
        to_act=state.to_act,
        dice=state.dice,
        actions=actions,
        thinking=seat.thinking,
        roll_wanted=seat.roll_wanted and bool(seat.sides),
        resignations=[offer for offer in offers if seat.may_offer(offer.side, offer.win)],
        race=state.position().is_race,
        last_play=BySide(*(_last_play(it.event, it.dice) if it else None for it in last_plays)),
        graph=play_graph(Turn(state.position(), state.dice)) if "play" in actions else None,
        commitment=match.commitment,
        seed=match.revealed_seed,
    )


@lru_cache(_RECENT)
def _match_state(entry: LogEntry) -> dict[str, Any]:
    state = entry.state
    offer = state.resignation.offer if state.resignation else None
    return {
        "sequence": entry.sequence,
        "game": state.game_number,
        "phase": state.phase,
        "turn": state.turn,
        "checkers": state.checkers,
        "pips": BySide(pips(state.checkers.white), pips(state.checkers.black)),
        "cube": CubeResponse(
            stake=state.stake,
            owner=state.owner,
            offered=state.offered_stake,
            next=next_stake(state.rules, state.offered_stake or state.stake),
        ),
        "score": state.score,
        "crawford": state.crawford and state.rules.cube != "off" and not at_limit(state.rules, 1),
        "resignation": _resignation(*_price(state), offer.side, offer.win) if offer else None,
        "result": _game_result(state),
        "outcome": outcome_response(state.outcome),
    }


@lru_cache(4096)
def _last_play(event: events.Event, dice: Dice) -> LastPlayResponse:
    steps = event.steps if isinstance(event, events.Played) else ()
    return LastPlayResponse(dice=dice, steps=step_models(steps), notation=write_steps(steps))


def _game_result(state: MatchState) -> GameResultResponse | None:
    """Return the game's result, unless the match ended afterwards for another cause."""
    result, outcome = state.result, state.outcome
    # Beside such an outcome, the last game's points would read as paid to the match's winner.
    if result is None or (outcome and outcome.ending != "won" and result.ending != "left"):
        return None
    reduced_by: Literal["jacoby", "limit"] | None = None
    if result.win and result.points < result.stake * result.win.stakes:
        reduced_by = (
            "limit" if result.points < result.stake or state.owner or not state.rules.jacoby else "jacoby"
        )
    return GameResultResponse(
        winner=result.winner,
        win=result.win,
        ending=result.ending,
        stake=result.stake,
        points=result.points,
        rungs=[RungResponse(**rung._asdict()) for rung in state.stake_increases],
        reduced_by=reduced_by,
    )


def _price(state: MatchState) -> tuple[RuleSet, int, bool]:
    """Return all that a resignation's points depend on: the rules, the stake, and whether it was raised."""
    return state.rules, state.stake, state.owner is not None


def _resignation(rules: RuleSet, stake: int, raised: bool, side: Side, win: Win) -> ResignationResponse:
    return ResignationResponse(
        side=side, win=counted(rules, win), points=payout(rules, stake, win, raised=raised)
    )


@lru_cache(256)
def _resignations(
    rules: RuleSet, stake: int, raised: bool, side: Side, worst: Win
) -> list[ResignationResponse]:
    """Return the resignations up to the worst that the side can still lose, one for each price."""
    by_points: dict[int, ResignationResponse] = {}
    for win in list(Win)[: worst.stakes]:
        offer = _resignation(rules, stake, raised, side, win)
        by_points.setdefault(offer.points, offer)
    return list(by_points.values())
