"""What can be played, making a match, and my games."""

from fastapi import APIRouter, Depends, Request
from sqlalchemy import ColumnElement, Connection

from nardi.arena.matches import repository as matches
from nardi.arena.matches import service as keeping
from nardi.arena.matches.repository import Seat
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking import offers
from nardi.engine.levels import LEVELS, level_named
from nardi.rules import referee
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.presets import TABLES, rule_set
from nardi.rules.ruleset import CHOICES, MONEY_ONLY, NEEDS, OPTIONS, RANGES, RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import LONGEST_MATCH
from nardi.web.accounts.cookies import Player, PlayerOrNewGuestDep
from nardi.web.limits import PAGE_SIZE, Offset, address_of
from nardi.web.matches import schemas as lobby
from nardi.web.matches import views
from nardi.web.services import ServicesDep

router = APIRouter()


async def _limit_new_matches(request: Request, services: ServicesDep) -> None:
    services.limits.new_matches.spend(address_of(request))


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
async def engine_status(services: ServicesDep) -> lobby.EngineStatus:
    return lobby.EngineStatus(status=services.pool.status)


@router.post("/matches", status_code=201, dependencies=[Depends(_limit_new_matches)])
def create(order: lobby.NewMatch, player: PlayerOrNewGuestDep, services: ServicesDep) -> lobby.Created:
    start = referee.start_match(ordered_rules(order), order.length)
    seats = BySide(*(Seat(player, name=name or None) for name in (order.names.white, order.names.black)))
    if order.level is not None:
        level_named(order.level)
        seats = seats.replacing(Side(order.side).other, Seat(level=order.level))
    with services.database.writing() as connection:
        return lobby.Created(id=keeping.open_table(connection, start, seats, Terms()).id)


@router.post("/matches/{match_id}/rematch", status_code=201, dependencies=[Depends(_limit_new_matches)])
def rematch(match_id: str, player: PlayerOrNewGuestDep, services: ServicesDep) -> lobby.Rematch:
    """At an online table this offers a rematch, or agrees to the opponent's offer."""
    with services.database.writing() as connection:
        return lobby.Rematch(id=offers.rematch(connection, match_id, player))


@router.delete("/matches/{match_id}/rematch", status_code=204, dependencies=[Depends(_limit_new_matches)])
def decline_rematch(match_id: str, player: Player, services: ServicesDep) -> None:
    """Decline the opponent's offer, or take back my own."""
    with services.database.writing() as connection:
        offers.decline_rematch(connection, match_id, player)


@router.get("/matches")
def my_games(player: Player, services: ServicesDep, offset: Offset = 0) -> lobby.MyGames:
    with services.database.reading() as connection:
        return page_of_games(connection, matches.played_by(player or ""), player, offset)


def page_of_games(
    connection: Connection, which: ColumnElement[bool], viewer: str | None, offset: int
) -> lobby.MyGames:
    found = matches.summaries(connection, which, offset=offset, limit=PAGE_SIZE + 1)
    return lobby.MyGames(
        matches=[views.summary_of(match, viewer) for match in found[:PAGE_SIZE]], more=len(found) > PAGE_SIZE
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


def ordered_rules(order: lobby.RulesOrder) -> RuleSet:
    if order.game is not None and order.table is None:
        return rule_set(order.game, **order.options)
    if order.table is None or order.game is not None:
        raise InvalidInput("name either a table or a game")
    if order.table not in TABLES:
        raise InvalidInput(f"unknown table {quoted(order.table)}; the tables are {', '.join(TABLES)}")
    return rule_set(TABLES[order.table].rules, **order.options)
