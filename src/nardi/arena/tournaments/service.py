"""What a director and the entrants may ask of a tournament. Asking twice does what asking once does."""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from nardi.arena.accounts import players
from nardi.arena.accounts.names import account_key, clean_name, is_visible
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import new_id
from nardi.arena.matches.repository import load_match
from nardi.arena.matches.service import commit_and_settle
from nardi.arena.ratings.formula import Rating
from nardi.arena.tournaments import listing, progression
from nardi.arena.tournaments.corrections import apply_correction
from nardi.arena.tournaments.pairings import Result, StoredPairing
from nardi.arena.tournaments.standings import matches_played
from nardi.arena.tournaments.systems import SYSTEMS
from nardi.arena.tournaments.tournament import (
    ATTENDED,
    LAST_NUMBER,
    Tournament,
    TournamentPlan,
    load_tournament,
)
from nardi.rules import referee
from nardi.rules.errors import InvalidInput, quoted, whole_number
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import entrants, ratings, tournaments

LONGEST_TITLE = 80
MOST_DIRECTED = 10
"""Unfinished tournaments, for each director."""


def create(connection: Connection, director: str | None, title: str, plan: TournamentPlan) -> str:
    """Create a tournament, unless the director has the same one with no entrant yet. Return its id."""
    director = players.require_account(connection, director).id
    if plan.system not in SYSTEMS:
        raise InvalidInput(f"the systems are {', '.join(SYSTEMS)}, not {quoted(plan.system)}")
    for length in (*plan.lengths, plan.final_length, plan.consolation_length):
        if length is not None:
            referee.start_match(plan.rules, length)
    if plan.consolation_length and plan.system != "knockout":
        raise InvalidInput("only a knockout has a consolation")
    if plan.rated and plan.clock is None:
        raise InvalidInput("results entered by a director cannot be rated")
    title = clean_name(title, LONGEST_TITLE)
    directed = listing.unfinished_directed_by(connection, director, MOST_DIRECTED)
    for twin in (each.id for each in directed if each.title == title and not each.entered):
        if load_tournament(connection, twin).plan.record() == plan.record():
            return twin
    if len(directed) >= MOST_DIRECTED:
        raise Refused(ErrorCode.TOO_MANY, f"a director may have {MOST_DIRECTED} unfinished tournaments")
    row = {"id": new_id(), "title": title, "director": director}
    state = {"status": "registering", "plan": plan.record() | {ATTENDED: []}, "updated_ms": now_ms()}
    connection.execute(insert(tournaments), row | state)
    notify(connection, "lobby")
    return str(row["id"])


def directed_by(connection: Connection, tournament_id: str, player: str | None) -> Tournament:
    tournament = load_tournament(connection, tournament_id)
    if player != tournament.director:
        raise Refused(ErrorCode.NOT_DIRECTOR)
    return tournament


def enter(connection: Connection, tournament: Tournament, player: str) -> None:
    """Enter a player. Entering again changes nothing."""
    if all(entrant.player != player for entrant in tournament.entrants.values()):
        found = (players.require_account if tournament.plan.rated else players.find)(connection, player)
        if found.name is None:
            raise Refused(ErrorCode.BAD_NAME, "choose a name before entering a tournament")
        _add(connection, tournament, [found.name], player)


def add_by_name(connection: Connection, tournament: Tournament, names: Sequence[str]) -> None:
    """Add all of these players to a club night, or none. A blank name is skipped."""
    if tournament.plan.clock:
        raise Refused(ErrorCode.NOT_A_CLUB_NIGHT)
    _add(connection, tournament, [name for name in names if is_visible(name)])


def withdraw(connection: Connection, tournament: Tournament, number: int, by: str | None) -> None:
    """Withdraw an entrant. Before the draw the entry is deleted; after it, every match to come is lost.

    Walkovers can end a tournament before the director has withdrawn everyone who is absent. So even after
    the end, the director may withdraw one who played no match.
    """
    entrant = tournament.entrants.get(number)
    if entrant is None:
        if 0 < number <= tournament.last_number:
            return
        raise Refused(ErrorCode.NO_PLAYER)
    if by is None or by not in (tournament.director, entrant.player):
        raise Refused(ErrorCode.NOT_DIRECTOR)
    if entrant.withdrawn:
        return
    if tournament.status == "registering":
        connection.execute(delete(entrants).filter_by(tournament=tournament.id, number=number))
        plan = tournament.plan.record() | {ATTENDED: [], LAST_NUMBER: tournament.last_number}
        connection.execute(update(tournaments).filter_by(id=tournament.id), {"plan": plan})
        progression.set_status(connection, tournament, "registering")
        return
    allowed_late = by == tournament.director and not matches_played(tournament.pairings)[number]
    if not (tournament.status == "running" or (tournament.status == "finished" and allowed_late)):
        raise Refused(ErrorCode.NOT_RUNNING)
    progression.set_withdrawn(connection, tournament.id, number, withdrawn=True)
    for stored in tournament.stored_pairings.values():
        # One's own withdrawal is leaving the table, so it is no way round a rated loss.
        if by == entrant.player and number in stored[:2] and stored.match_id and not stored.result:
            match = load_match(connection, stored.match_id)
            match = commit_and_settle(connection, match.with_action(match.leaving(match.sides_of(by)[0])))
            progression.match_ended(connection, tournament.id, match)
    progression.advance(connection, tournament.id)


def reinstate(
    connection: Connection, tournament: Tournament, number: int, *, discard_later: bool = False
) -> None:
    """Undo a withdrawal, and the walkovers that it gave. A match that was left or missed stays lost."""
    _require_draw(tournament)
    entrant = tournament.entrants.get(number)
    if entrant is None or entrant.name is None:
        raise Refused(ErrorCode.NO_PLAYER)
    if entrant.withdrawn:
        apply_correction(connection, tournament, {}, {number}, discard_later=discard_later)


def start(connection: Connection, tournament: Tournament, most_tables: int | None = None) -> bool:
    """Make the draw and start the first matches. Return whether more than `most_tables` could have."""
    if tournament.status == "cancelled":
        raise Refused(ErrorCode.REGISTRATION_CLOSED)
    if tournament.status == "finished":
        return False
    if tournament.status == "registering":
        if len(tournament.entrants) < 2:
            raise Refused(ErrorCode.TOO_FEW_PLAYERS)
        drawn = [{"drawn": each, "seed": seed} for seed, each in enumerate(_draw(connection, tournament), 1)]
        connection.execute(
            update(entrants).filter_by(tournament=tournament.id, number=bindparam("drawn")), drawn
        )
    return progression.advance(connection, tournament.id, most_tables)


def set_result(
    connection: Connection,
    tournament: Tournament,
    key: str,
    winner: int,
    score: tuple[int, int] | None,
    *,
    discard_later: bool = False,
) -> None:
    """Enter or correct a result. Matches that depended on the old one are cancelled; ratings stay."""
    _require_draw(tournament)
    pairing = next((pairing for pairing in tournament.pairings if pairing.key == key), None)
    if pairing is None or pairing.entrants is None or winner not in pairing.entrants:
        raise Refused(ErrorCode.NO_PAIRING)
    if score:
        won, lost = score if winner == pairing.first else score[::-1]
        length = pairing.length
        whole_number("the loser's points", lost, 0, max(min(won, length) - 1, 0))
        whole_number("the winner's points", won, 1, max(won, length))
        score = min(score[0], length), min(score[1], length)
    stored = (pairing.stored or StoredPairing(*pairing.entrants))._replace(
        result=Result(winner, score, "entered")
    )
    # A no-show is back in if they are given the match.
    back_in = {winner} if pairing.stored and pairing.stored.no_show == winner else set()
    apply_correction(connection, tournament, {key: stored}, back_in, discard_later=discard_later)


def clear_result(
    connection: Connection, tournament: Tournament, key: str, *, discard_later: bool = False
) -> None:
    """Take away a result, so that its pair plays again. A no-show is let back in; ratings stay."""
    _require_draw(tournament)
    pairing = next((pairing for pairing in tournament.pairings if pairing.key == key), None)
    if pairing is None:
        raise Refused(ErrorCode.NO_PAIRING)
    if not (pairing.stored and pairing.result):
        return
    for entrant in (tournament.entrants[number] for number in pairing.stored[:2]):
        if entrant.name is None:
            raise Refused(ErrorCode.NO_PLAYER)
        if entrant.withdrawn and entrant.number != pairing.stored.no_show:
            raise Refused(ErrorCode.STILL_WITHDRAWN)
    apply_correction(connection, tournament, {key: None}, set(), discard_later=discard_later)


def cancel(connection: Connection, tournament: Tournament, most_tables: int | None = None) -> bool:
    """Cancel a tournament and close its tables. Return whether more than `most_tables` were open."""
    if tournament.status == "finished":
        raise Refused(ErrorCode.NOT_RUNNING)
    in_play = listing.live_scores(connection, tournament)
    tables = [stored for stored in tournament.stored_pairings.values() if stored.match_id in in_play]
    for stored in tables[:most_tables]:
        progression.cancel_match(connection, stored)
    progression.set_status(connection, tournament, "cancelled")
    return most_tables is not None and len(tables) > most_tables


def _require_draw(tournament: Tournament) -> None:
    if tournament.status not in ("running", "finished"):
        raise Refused(ErrorCode.NOT_RUNNING)


def _add(
    connection: Connection, tournament: Tournament, names: Sequence[str], player: str | None = None
) -> None:
    if tournament.status != "registering":
        raise Refused(ErrorCode.REGISTRATION_CLOSED)
    most = tournament.system.MOST_ENTRANTS
    if len(tournament.entrants) + len(names) > most:
        raise Refused(ErrorCode.TOURNAMENT_FULL, f"the tournament takes {most} players", most=most)
    taken = {account_key(each.name or "") for each in tournament.entrants.values()}
    rows = []
    for number, name in enumerate(map(clean_name, names), tournament.last_number + 1):
        if (key := account_key(name)) in taken:
            raise Refused(ErrorCode.NAME_ENTERED, f"{name!r} is entered already, or listed twice", name=name)
        taken.add(key)
        rows.append({"number": number, "name": name})
    if rows:
        connection.execute(
            insert(entrants).values(tournament=tournament.id, player=player, withdrawn=False), rows
        )
        progression.set_status(connection, tournament, "registering")


def _draw(connection: Connection, tournament: Tournament) -> list[int]:
    """Return the entrants in the order of their seeds. Equal ratings are ordered by lot."""
    order, plan = list(tournament.entrants), tournament.plan
    if plan.seeding != "entry":
        secrets.SystemRandom().shuffle(order)
    if plan.seeding == "rating":
        rows = connection.execute(
            select(entrants.c.number, ratings.c.rating)
            .join(ratings, ratings.c.player == entrants.c.player)
            .where(entrants.c.tournament == tournament.id, ratings.c.game == plan.rules.game.name)
        )
        rated = {row.number: row.rating for row in rows}
        order.sort(key=lambda number: -rated.get(number, Rating().rating))
    return order
