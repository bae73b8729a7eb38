"""Tournaments and club nights. Every change answers with the whole tournament, and is safe to repeat."""

from functools import partial

from fastapi import APIRouter, Response, WebSocket

from nardi.arena.errors import ErrorCode
from nardi.arena.identifiers import checked_id
from nardi.arena.tournaments import listing, service
from nardi.arena.tournaments.batches import in_batches
from nardi.arena.tournaments.tournament import TournamentPlan, load_tournament
from nardi.web import sockets
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.limits import PAGE_SIZE, Offset
from nardi.web.matches.views import file_response
from nardi.web.services import ServicesDep
from nardi.web.tournaments.schemas import (
    EntrantNamesRequest,
    NewTournamentRequest,
    ResultRequest,
    TournamentListResponse,
    TournamentResponse,
)
from nardi.web.tournaments.views import load_tournament_response, standings_csv, tournament_summary_response

router = APIRouter(prefix="/tournaments")


@router.get("")
def list_tournaments(services: ServicesDep, offset: Offset = 0) -> TournamentListResponse:
    """List the tournaments, the most recently changed first."""
    with services.database.reading() as connection:
        found = listing.all_tournaments(connection, offset, PAGE_SIZE + 1)
    shown = [tournament_summary_response(each) for each in found[:PAGE_SIZE]]
    return TournamentListResponse(tournaments=shown, more=len(found) > PAGE_SIZE)


@router.get("/directed")
def directed_tournaments(player: PlayerDep, services: ServicesDep) -> TournamentListResponse:
    """List the unfinished tournaments that I direct. Deleting my account would cancel them."""
    with services.database.reading() as connection:
        found = listing.unfinished_directed_by(connection, player, service.MOST_DIRECTED) if player else []
    return TournamentListResponse(tournaments=list(map(tournament_summary_response, found)), more=False)


@router.post("", status_code=201, dependencies=RATE_LIMITED)
def create_tournament(
    body: NewTournamentRequest, player: PlayerDep, services: ServicesDep
) -> TournamentResponse:
    """Create a tournament that I direct. It takes an account. I play in it only if I enter."""
    plan = TournamentPlan(
        body.rule_set(),
        body.system,
        body.lengths,
        body.final_length,
        body.consolation_length,
        body.seeding,
        body.rated,
        None if body.club_night else body.clock.time_control(body.no_show_minutes * 60),
    )
    with services.database.writing() as connection:
        tournament_id = service.create(connection, player, body.title, plan)
    return get_tournament(tournament_id, services)


@router.get("/{tournament_id}")
def get_tournament(tournament_id: str, services: ServicesDep) -> TournamentResponse:
    return load_tournament_response(services.database, tournament_id)


@router.websocket("/{tournament_id}/socket")
async def tournament_socket(socket: WebSocket, tournament_id: str, services: ServicesDep) -> None:
    async with sockets.accepted(socket):
        subject = f"tournament:{checked_id(tournament_id, ErrorCode.NO_TOURNAMENT)}"
        await services.feeds.serve(socket, subject, partial(get_tournament, tournament_id, services))


@router.post("/{tournament_id}/entry", dependencies=RATE_LIMITED)
def enter(tournament_id: str, player: PlayerOrNewGuestDep, services: ServicesDep) -> TournamentResponse:
    """Enter myself. It takes a name, and for a rated tournament an account."""
    with services.database.writing() as connection:
        service.enter(connection, load_tournament(connection, tournament_id), player)
    return get_tournament(tournament_id, services)


@router.post("/{tournament_id}/entrants", dependencies=RATE_LIMITED)
def add_entrants(
    tournament_id: str, body: EntrantNamesRequest, player: PlayerDep, services: ServicesDep
) -> TournamentResponse:
    """Add players to a club night that I direct: all of them, or none."""
    with services.database.writing() as connection:
        service.add_by_name(connection, service.directed_by(connection, tournament_id, player), body.names)
    return get_tournament(tournament_id, services)


@router.delete("/{tournament_id}/entrants/{number}", dependencies=RATE_LIMITED)
def withdraw_entrant(
    tournament_id: str, number: int, player: PlayerDep, services: ServicesDep
) -> TournamentResponse:
    """Withdraw myself or, as the director, anyone."""
    with services.database.writing() as connection:
        service.withdraw(connection, load_tournament(connection, tournament_id), number, player)
    return get_tournament(tournament_id, services)


@router.delete("/{tournament_id}/entrants/{number}/withdrawal", dependencies=RATE_LIMITED)
def reinstate_entrant(
    tournament_id: str, number: int, player: PlayerDep, services: ServicesDep, discard_later: bool = False
) -> TournamentResponse:
    """Undo a withdrawal, as the director. `discard_later` is as for a result."""
    with services.database.writing() as connection:
        tournament = service.directed_by(connection, tournament_id, player)
        service.reinstate(connection, tournament, number, discard_later=discard_later)
    return get_tournament(tournament_id, services)


@router.post("/{tournament_id}/start", dependencies=RATE_LIMITED)
def start(tournament_id: str, player: PlayerDep, services: ServicesDep) -> TournamentResponse:
    """Make the draw and start the first matches."""
    in_batches(services.database, service.start, tournament_id, player)
    return get_tournament(tournament_id, services)


@router.put("/{tournament_id}/results/{key}", dependencies=RATE_LIMITED)
def set_result(
    tournament_id: str, key: str, body: ResultRequest, player: PlayerDep, services: ServicesDep
) -> TournamentResponse:
    """Enter or correct a pairing's result, as the director."""
    score = (body.score[0], body.score[1]) if body.score else None
    with services.database.writing() as connection:
        tournament = service.directed_by(connection, tournament_id, player)
        service.set_result(connection, tournament, key, body.winner, score, discard_later=body.discard_later)
    return get_tournament(tournament_id, services)


@router.delete("/{tournament_id}/results/{key}", dependencies=RATE_LIMITED)
def clear_result(
    tournament_id: str, key: str, player: PlayerDep, services: ServicesDep, discard_later: bool = False
) -> TournamentResponse:
    """Take away a pairing's result, as the director, so that it is played again."""
    with services.database.writing() as connection:
        tournament = service.directed_by(connection, tournament_id, player)
        service.clear_result(connection, tournament, key, discard_later=discard_later)
    return get_tournament(tournament_id, services)


@router.post("/{tournament_id}/cancel", dependencies=RATE_LIMITED)
def cancel(tournament_id: str, player: PlayerDep, services: ServicesDep) -> TournamentResponse:
    in_batches(services.database, service.cancel, tournament_id, player)
    return get_tournament(tournament_id, services)


@router.get(
    "/{tournament_id}/standings.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
def download_standings(tournament_id: str, services: ServicesDep) -> Response:
    with services.database.reading() as connection:
        tournament = load_tournament(connection, tournament_id)
    return file_response(standings_csv(tournament), f"standings-{tournament.id}.csv", "text/csv")
