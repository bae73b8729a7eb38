"""What can be played, making a match, and my games."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from nardi.engine.levels import LEVELS, level_named
from nardi.rules import referee
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.presets import TABLES, rule_set
from nardi.rules.ruleset import CHOICES, MONEY_ONLY, NEEDS, OPTIONS, RANGES, RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import LONGEST_MATCH
from nardi.store.matches import Seat
from nardi.web import views
from nardi.web.guests import Player, WelcomedPlayer
from nardi.web.limits import MATCHES_A_PAGE
from nardi.web.messages import lobby
from nardi.web.services import Served

router = APIRouter()


async def _limit_new_matches(request: Request, services: Served) -> None:
    services.new_matches.spend(request.client.host if request.client else "")


@router.get("/tables")
async def catalogue() -> lobby.Catalogue:
    return lobby.Catalogue(
        tables=[
            lobby.Table(
                name=name,
                title=table.title,
                rules=views.rules_of(table.rules),
                checkers=BySide(table.rules.game.setup, table.rules.game.setup),
                fixed=list(table.rules.game.fixed_options()),
            )
            for name, table in TABLES.items()
        ],
        options=[_option(name) for name in OPTIONS],
        levels=list(LEVELS),
        longest_match=LONGEST_MATCH,
    )


@router.get("/engine")
async def engine_status(services: Served) -> lobby.EngineStatus:
    return lobby.EngineStatus(status=services.pool.status)


@router.post("/matches", status_code=201, dependencies=[Depends(_limit_new_matches)])
async def create(order: lobby.NewMatch, player: WelcomedPlayer, services: Served) -> lobby.Created:
    start = referee.start_match(_rules(order), order.length)
    seats = BySide(*(Seat(player, name=name or None) for name in (order.names.white, order.names.black)))
    if order.level is not None:
        level_named(order.level)
        seats = seats.replacing(Side(order.side).other, Seat(level=order.level))
    return lobby.Created(id=await asyncio.to_thread(services.tables.create, start, seats))


@router.post("/matches/{match_id}/rematch", status_code=201, dependencies=[Depends(_limit_new_matches)])
async def rematch(match_id: str, player: WelcomedPlayer, services: Served) -> lobby.Created:
    table = (await services.rooms.enter(match_id, player)).chair(player).table
    start = referee.start_match(table.state.rules, table.state.length)
    return lobby.Created(id=await asyncio.to_thread(services.tables.create, start, table.seats))


@router.get("/matches")
def my_games(
    player: Player, services: Served, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> lobby.MyGames:
    found = services.store.played_by(player, offset, MATCHES_A_PAGE + 1) if player else []
    return lobby.MyGames(
        matches=[
            lobby.Summary(
                id=match.id,
                rules=views.rules_of(match.start.rules),
                length=match.start.length,
                seats=views.seats_of(match.seats),
                score=match.score,
                game=match.game,
                to_act=match.to_act,
                outcome=views.outcome_of(match.outcome),
                started=match.started,
                updated=match.updated,
            )
            for match in found[:MATCHES_A_PAGE]
        ],
        more=len(found) > MATCHES_A_PAGE,
    )


def _option(name: str) -> lobby.OptionInfo:
    # The rules let Crawford stand where there is no match or no cube, but it then does nothing.
    crawford = name == "crawford"
    return lobby.OptionInfo(
        name=name,
        kind="choice" if name in CHOICES else "number" if name in RANGES else "switch",
        choices=list(CHOICES[name]) if name in CHOICES else None,
        range=RANGES.get(name),
        needs=["cube"] if crawford else list(NEEDS.get(name, ())),
        only="match" if crawford else "money" if name in MONEY_ONLY else None,
    )


def _rules(order: lobby.NewMatch) -> RuleSet:
    if order.game is not None and order.table is None:
        return rule_set(order.game, **order.options)
    if order.table is None or order.game is not None:
        raise InvalidInput("name either a table or a game")
    if order.table not in TABLES:
        raise InvalidInput(f"unknown table {quoted(order.table)}; the tables are {', '.join(TABLES)}")
    return rule_set(TABLES[order.table].rules, **order.options)
