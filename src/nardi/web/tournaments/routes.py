"""Tournaments and club nights. Every change answers with the whole tournament."""

import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Response, WebSocket
from sqlalchemy import ColumnElement, Connection, func, select, true

from nardi.arena.accounts import players
from nardi.arena.errors import ErrorCode
from nardi.arena.identifiers import checked
from nardi.arena.tournaments import service as directing
from nardi.arena.tournaments.tournament import Tournament, TournamentPlan, load
from nardi.arena.tournaments.upgrade import upgrade_tournaments
from nardi.store.schema import entrants, matches, tournaments
from nardi.web import sockets
from nardi.web.accounts.cookies import RATE_LIMITED, Player, PlayerOrNewGuestDep
from nardi.web.limits import PAGE_SIZE, Offset
from nardi.web.matches import views
from nardi.web.matches.routes import ordered_rules
from nardi.web.schemas import Control, moment
from nardi.web.services import Services, ServicesDep
from nardi.web.tournaments import schemas as messages


@asynccontextmanager
async def _upgrading(app: FastAPI) -> AsyncIterator[None]:
    """Upgrade the stored tournaments before the server answers any request."""
    with app.state.services.database.writing() as connection:
        upgrade_tournaments(connection)
    yield


router = APIRouter(prefix="/tournaments", lifespan=_upgrading)


@router.get("")
def all_tournaments(services: ServicesDep, offset: Offset = 0) -> messages.Headings:
    """The most recently changed first."""
    with services.database.reading() as connection:
        found = headings(connection, true(), offset=offset, limit=PAGE_SIZE + 1)
    return messages.Headings(tournaments=found[:PAGE_SIZE], more=len(found) > PAGE_SIZE)


@router.post("", status_code=201, dependencies=RATE_LIMITED)
def create_tournament(
    order: messages.NewTournament, player: Player, services: ServicesDep
) -> messages.Tournament:
    """Any account may. It becomes the director, and plays only if it enters."""
    plan = TournamentPlan(
        ordered_rules(order),
        order.system,
        order.lengths,
        order.final_length,
        order.consolation_length,
        order.seeding,
        order.rated,
        None if order.club_night else order.clock.control(order.no_show_minutes * 60),
    )
    with services.database.writing() as connection:
        return _whole(connection, directing.create(connection, player, order.title, plan))


@router.get("/{tournament_id}")
def tournament(tournament_id: str, services: ServicesDep) -> messages.Tournament:
    with services.database.reading() as connection:
        return _whole(connection, tournament_id)


@router.websocket("/{tournament_id}/socket")
async def tournament_socket(socket: WebSocket, tournament_id: str, services: ServicesDep) -> None:
    async with sockets.opened(socket):
        subject = f"tournament:{checked(tournament_id, ErrorCode.NO_TOURNAMENT)}"
        await services.feeds.serve(socket, subject, lambda connection: _whole(connection, tournament_id))


@router.post("/{tournament_id}/entry", dependencies=RATE_LIMITED)
def enter(tournament_id: str, player: PlayerOrNewGuestDep, services: ServicesDep) -> messages.Tournament:
    """Enter myself. It takes a name, and for a rated tournament an account."""
    with services.database.writing() as connection:
        directing.enter(connection, load(connection, tournament_id), player)
        return _whole(connection, tournament_id)


@router.post("/{tournament_id}/entrants", dependencies=RATE_LIMITED)
def add_names(
    tournament_id: str, order: messages.Names, player: Player, services: ServicesDep
) -> messages.Tournament:
    """The director of a club night adds players: all of them, or none."""

    def add(connection: Connection, _: Tournament) -> None:
        for name in order.names:
            directing.add_by_name(connection, load(connection, tournament_id), name)

    return _direct(services, tournament_id, player, add)


@router.delete("/{tournament_id}/entrants/{number}", dependencies=RATE_LIMITED)
def withdraw_entrant(
    tournament_id: str, number: int, player: Player, services: ServicesDep
) -> messages.Tournament:
    """Withdraw myself or, as the director, anyone."""
    with services.database.writing() as connection:
        directing.withdraw(connection, load(connection, tournament_id), number, player)
        return _whole(connection, tournament_id)


@router.post("/{tournament_id}/start", dependencies=RATE_LIMITED)
def start(tournament_id: str, player: Player, services: ServicesDep) -> messages.Tournament:
    """Make the draw and open the first tables."""
    return _direct(services, tournament_id, player, directing.start)


@router.put("/{tournament_id}/results/{key}", dependencies=RATE_LIMITED)
def set_result(
    tournament_id: str, key: str, order: messages.NewResult, player: Player, services: ServicesDep
) -> messages.Tournament:
    """The director enters or corrects a pairing's result."""
    score = (order.score[0], order.score[1]) if order.score else None

    def record(connection: Connection, found: Tournament) -> None:
        directing.set_result(connection, found, key, order.winner, score, discard_later=order.discard_later)

    return _direct(services, tournament_id, player, record)


@router.post("/{tournament_id}/cancel", dependencies=RATE_LIMITED)
def cancel(tournament_id: str, player: Player, services: ServicesDep) -> messages.Tournament:
    return _direct(services, tournament_id, player, directing.cancel)


@router.get(
    "/{tournament_id}/standings.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
def standings(tournament_id: str, services: ServicesDep) -> Response:
    with services.database.reading() as connection:
        found = load(connection, tournament_id)
    sheet = io.StringIO()
    rows = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(("rank", "name", "seed", "wins", "losses", "points_for", "points_against", "withdrawn"))
    for each in found.standings:
        entrant = found.entrants[each.entrant]
        tally = each.wins, each.losses, each.points_for, each.points_against
        place = each.rank if each.placed else ""
        rows.writerow((place, _as_text(entrant.name or ""), entrant.seed, *tally, int(entrant.withdrawn)))
    headers = {"Content-Disposition": f'attachment; filename="standings-{found.id}.csv"'}
    # Without the mark, Excel misreads every script but the Latin.
    return Response(sheet.getvalue().encode("utf-8-sig"), media_type="text/csv", headers=headers)


def headings(
    connection: Connection, which: ColumnElement[bool], *, offset: int = 0, limit: int
) -> list[messages.Heading]:
    entered = select(func.count()).where(entrants.c.tournament == tournaments.c.id).scalar_subquery()
    query = select(tournaments, entered.label("entered")).where(which)
    return [
        messages.Heading(
            id=row.id,
            title=row.title,
            status=row.status,
            system=row.plan["system"],
            game=row.plan["rules"]["game"],
            club_night=row.plan["clock"] is None,
            entered=row.entered,
            updated=moment(row.updated_ms),
        )
        for row in connection.execute(
            query.order_by(tournaments.c.updated_ms.desc(), tournaments.c.id).offset(offset).limit(limit)
        )
    ]


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that begins like a formula; some first split the line at semicolons."""
    parts = cell.split(";")
    runs = (
        unicodedata.normalize("NFKC", part).lstrip(' "').startswith(("=", "+", "-", "@")) for part in parts
    )
    return ";".join(f"'{part}" if run else part for part, run in zip(parts, runs, strict=True))


def _direct(
    services: Services, tournament_id: str, player: str | None, do: Callable[[Connection, Tournament], None]
) -> messages.Tournament:
    with services.database.writing() as connection:
        do(connection, directing.directed_by(connection, tournament_id, player))
        return _whole(connection, tournament_id)


def _whole(connection: Connection, tournament_id: str) -> messages.Tournament:
    found = load(connection, tournament_id)
    plan = found.plan
    [heading] = headings(connection, tournaments.c.id == tournament_id, limit=1)
    playing = [stored.match_id for stored in found.stored_pairings.values() if not stored.result]
    in_play = select(matches.c.id, matches.c.progress).where(matches.c.id.in_(playing), ~matches.c.finished)
    scores = {row.id: row.progress["score"] for row in connection.execute(in_play)}
    return messages.Tournament(
        **dict(heading),
        director=found.director,
        director_name=players.find(connection, found.director).name,
        rules=views.rules_of(plan.rules),
        lengths=list(plan.lengths),
        final_length=plan.final_length,
        consolation_length=plan.consolation_length,
        seeding=plan.seeding,
        rated=plan.rated,
        clock=Control.model_validate(plan.clock) if plan.clock else None,
        entrants=[messages.Entrant(**entrant._asdict()) for entrant in found.entrants.values()],
        pairings=[
            messages.Pairing(
                key=pairing.key,
                bracket=pairing.bracket,
                round=pairing.round,
                place=pairing.place,
                length=pairing.length,
                first=pairing.first,
                second=pairing.second,
                winner=pairing.winner,
                match=pairing.stored.match_id if pairing.stored else None,
                live_score=scores.get(pairing.stored.match_id) if pairing.stored else None,
                result=messages.Result(**pairing.result._asdict()) if pairing.result else None,
            )
            for pairing in found.pairings
        ],
        standings=[messages.Standing.model_validate(standing) for standing in found.standings],
        champion=found.champion,
        consolation_winner=found.winner_of("consolation"),
    )
