"""Builds what a table shows."""

from functools import lru_cache
from typing import Literal

from nardi.arena.matches.game_log import LogEntry
from nardi.arena.matches.live_match import LiveMatch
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
    EventPart,
    GameResultResponse,
    LastPlayResponse,
    LogEntryResponse,
    ResignationResponse,
    RungResponse,
    SeatPart,
    SetupPart,
    SharedPart,
    StatePart,
    TableViewResponse,
)
from nardi.web.matches.views import outcome_response, seats_response, terms_response


def log_entry_response(entry: LogEntry) -> LogEntryResponse:
    return {**state_part(entry), **event_part(entry)}


def table_view(seat: SeatActions) -> TableViewResponse:
    match = seat.match
    return {**state_part(match.log.latest), **setup_part(match), **shared_part(seat), **seat_part(seat)}


def event_part(entry: LogEntry) -> EventPart:
    event = entry.event
    play = _last_play(event, entry.dice)
    return EventPart(
        kind=events.kind_of(event),
        side=event.side if isinstance(event, events.Action) else None,
        dice=entry.dice,
        value=entry.dice_value,
        steps=play["steps"],
        notation=play["notation"],
        returns_to=entry.returns_to,
    )


def setup_part(match: LiveMatch) -> SetupPart:
    return SetupPart(
        id=match.id,
        rules=rules_response(match.state.rules),
        length=match.state.length,
        seats=seats_response(match.seats),
        terms=terms_response(match.terms),
    )


def shared_part(seat: SeatActions) -> SharedPart:
    match, state, live = seat.match, seat.match.state, seat.match.live
    last_plays = match.log.last_play(Side.WHITE), match.log.last_play(Side.BLACK)
    length = state.length
    return SharedPart(
        ready=live.ready,
        left=match.left,
        timed_out=live.timed_out,
        rating_changes=live.rating_changes,
        rematch_offered_by=live.rematch_offered_by,
        rematch_declined_by=live.rematch_declined_by,
        rematch=live.rematch,
        away=BySide(*(max(length - points, 0) for points in state.score)) if length else None,
        to_act=state.to_act,
        dice=state.dice,
        thinking=seat.thinking,
        race=state.position().is_race,
        last_play=BySide(*[_last_play(it.event, it.dice) if it else None for it in last_plays]),
        commitment=match.commitment,
        seed=match.revealed_seed,
    )


def seat_part(seat: SeatActions) -> SeatPart:
    state, actions = seat.match.state, seat.open_actions()
    offers = []
    if "resign" in actions:
        offers = _resignations(*_price(state), seat.side, worst_loss(state.position(seat.side)))
    if state.refused:
        offers = [offer for offer in offers if seat.may_offer(offer["side"], offer["win"])]
    return SeatPart(
        mine=seat.sides,
        actions=actions,
        roll_wanted=seat.roll_wanted and bool(seat.sides),
        resignations=offers,
        graph=play_graph(Turn(state.position(), state.dice)) if "play" in actions else None,
    )


def state_part(entry: LogEntry) -> StatePart:
    state = entry.state
    offer = state.resignation.offer if state.resignation else None
    return StatePart(
        sequence=entry.sequence,
        game=state.game_number,
        phase=state.phase,
        turn=state.turn,
        checkers=state.checkers,
        pips=BySide(pips(state.checkers.white), pips(state.checkers.black)),
        cube=CubeResponse(
            stake=state.stake,
            owner=state.owner,
            offered=state.offered_stake,
            next=next_stake(state.rules, state.offered_stake or state.stake),
        ),
        score=state.score,
        crawford=state.crawford and state.rules.cube != "off" and not at_limit(state.rules, 1),
        resignation=_resignation(*_price(state), offer.side, offer.win) if offer else None,
        result=_game_result(state),
        outcome=outcome_response(state.outcome),
    )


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
        by_points.setdefault(offer["points"], offer)
    return list(by_points.values())
