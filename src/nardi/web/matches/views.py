"""Puts a table into the messages that the browser draws from."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

from nardi.arena.matches.game_log import Moment
from nardi.arena.matches.live_match import sides_of
from nardi.arena.matches.repository import Seat, Summary
from nardi.arena.matches.seat_actions import SeatActions
from nardi.arena.matches.terms import Terms
from nardi.rules import events
from nardi.rules.play import write_steps
from nardi.rules.position import pips
from nardi.rules.presets import TABLES
from nardi.rules.ruleset import Dice, RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win, at_limit, counted, next_stake, payout, worst_loss
from nardi.rules.state import MatchState
from nardi.rules.steps import Step
from nardi.rules.turn import Turn
from nardi.web import schemas as common
from nardi.web.matches import schemas as lobby
from nardi.web.matches import view_schemas as table

_RECENT = 256
"""Both players and every spectator are sent the same moment, one after another."""


@lru_cache(256)
def rules_of(rules: RuleSet) -> common.Rules:
    unlimited = replace(rules, limit=None)
    return common.Rules(
        game=rules.game.name,
        table=next((name for name, preset in TABLES.items() if preset.rules == unlimited), None),
        layout=rules.game.layout,
        dice=rules.game.dice,
        hitting=rules.game.hitting,
        options=rules.options(),
    )


@lru_cache(256)
def terms_of(terms: Terms) -> common.Terms:
    return common.Terms.model_validate(terms)


def summary_of(match: Summary, viewer: str | None = None) -> lobby.Summary:
    return lobby.Summary(
        id=match.id,
        rules=rules_of(match.start.rules),
        length=match.start.length,
        terms=terms_of(Terms.read(match.terms)),
        seats=seats_of(match.seats),
        mine=sides_of(match.seats, viewer),
        score=match.score,
        game=match.game,
        to_act=match.to_act,
        outcome=outcome_of(match.outcome),
        started=common.moment(match.started_ms),
        updated=common.moment(match.updated_ms),
    )


@lru_cache(4096)
def seats_of(seats: BySide[Seat]) -> BySide[common.Seat]:
    return BySide(*(common.Seat.model_validate(seats[side]) for side in Side))


def outcome_of(outcome: events.MatchEnded | None) -> common.Outcome | None:
    return common.Outcome.model_validate(outcome) if outcome else None


def steps_of(steps: Iterable[Step]) -> list[common.Step]:
    return [common.Step(**step._asdict()) for step in steps]


@lru_cache(_RECENT)
def entry_of(moment: Moment) -> table.Entry:
    event = moment.event
    return table.Entry(
        **_standing(moment),
        **dict(_last_play(event, moment.dice)),
        kind=events.kind_of(event),
        side=event.side if isinstance(event, events.Action) else None,
        value=moment.dice_value,
        returns_to=moment.returns_to,
    )


async def view_without_delay(chair: SeatActions) -> table.View:
    """The graph of a double, or of three dice, can take long enough to hold up other tables."""
    state = chair.table.state
    if (
        state.to_act in chair.sides
        and len(state.dice) > 1
        and (len(state.dice) > 2 or len(set(state.dice)) == 1)
    ):
        return await asyncio.to_thread(view_of, chair)
    return view_of(chair)


def view_of(chair: SeatActions) -> table.View:
    seen, state = chair.table, chair.table.state
    actions = chair.open_actions()
    last_plays = (seen.log.last_play(side) for side in Side)
    length = state.length
    offers = []
    if "resign" in actions:
        offers = _resignations(*_price(state), chair.side, worst_loss(state.position(chair.side)))
    return table.View(
        **_standing(seen.log.latest),
        id=seen.id,
        rules=rules_of(state.rules),
        length=length,
        seats=seats_of(seen.seats),
        mine=chair.sides,
        terms=terms_of(seen.terms),
        ready=seen.live.ready,
        left=seen.left,
        timed_out=seen.live.timed_out,
        rating_changes=seen.live.rating_changes,
        rematch_offered_by=seen.live.rematch_offered_by,
        rematch=seen.live.rematch,
        away=BySide(*(max(length - state.score[side], 0) for side in Side)) if length else None,
        to_act=state.to_act,
        dice=state.dice,
        actions=actions,
        thinking=chair.thinking,
        roll_wanted=chair.roll_wanted and bool(chair.sides),
        resignations=[offer for offer in offers if chair.may_offer(offer.side, offer.win)],
        race=state.position().is_race,
        last_play=BySide(*(_last_play(it.event, it.dice) if it else None for it in last_plays)),
        graph=graph_of(Turn(state.position(), state.dice)) if "play" in actions else None,
        commitment=seen.commitment,
        seed=seen.revealed_seed,
    )


@lru_cache(_RECENT)
def _standing(moment: Moment) -> dict[str, Any]:
    state = moment.state
    offer = state.resignation.offer if state.resignation else None
    return {
        "sequence": moment.sequence,
        "game": state.game_number,
        "phase": state.phase,
        "turn": state.turn,
        "checkers": state.checkers,
        "pips": BySide(pips(state.checkers.white), pips(state.checkers.black)),
        "cube": table.Cube(
            stake=state.stake,
            owner=state.owner,
            offered=state.offered_stake,
            next=next_stake(state.rules, state.offered_stake or state.stake),
        ),
        "score": state.score,
        "crawford": state.crawford and state.rules.cube != "off" and not at_limit(state.rules, 1),
        "resignation": _resignation(*_price(state), offer.side, offer.win) if offer else None,
        "result": _result(state),
        "outcome": outcome_of(state.outcome),
    }


@lru_cache(4096)
def _last_play(event: events.Event, dice: Dice) -> table.LastPlay:
    steps = event.steps if isinstance(event, events.Played) else ()
    return table.LastPlay(dice=dice, steps=steps_of(steps), notation=write_steps(steps))


def _result(state: MatchState) -> table.Result | None:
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
    return table.Result(
        winner=result.winner,
        win=result.win,
        ending=result.ending,
        stake=result.stake,
        points=result.points,
        rungs=[table.Rung(**rung._asdict()) for rung in state.stake_increases],
        reduced_by=reduced_by,
    )


def _price(state: MatchState) -> tuple[RuleSet, int, bool]:
    return state.rules, state.stake, state.owner is not None


def _resignation(rules: RuleSet, stake: int, raised: bool, side: Side, win: Win) -> table.Resignation:
    return table.Resignation(
        side=side, win=counted(rules, win), points=payout(rules, stake, win, raised=raised)
    )


@lru_cache(256)
def _resignations(
    rules: RuleSet, stake: int, raised: bool, side: Side, worst: Win
) -> list[table.Resignation]:
    """Up to the worst that the side can still lose, and only one for each price."""
    by_points: dict[int, table.Resignation] = {}
    for win in list(Win)[: worst.stakes]:
        offer = _resignation(rules, stake, raised, side, win)
        by_points.setdefault(offer.points, offer)
    return list(by_points.values())


def graph_of(turn: Turn) -> table.Graph:
    numbers = {turn.start: 0}
    partials = [turn.start]
    nodes: list[table.Node] = []
    ends = set()
    for partial in partials:
        edges: list[table.Edge] = []
        for (source, target, die, hit), after in turn.edges(partial).items():
            if (node := numbers.setdefault(after, len(partials))) == len(partials):
                partials.append(after)
            edges.append({"source": source, "target": target, "die": die, "hit": hit, "node": node})
        if nodes and not edges:
            ends.add((partial.mover, partial.opponent))
        nodes.append({"edges": edges})
    return table.Graph(nodes=nodes, plays=len(ends))
