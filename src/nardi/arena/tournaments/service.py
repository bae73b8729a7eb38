"""What a director and the entrants may ask of a tournament."""

import secrets

from sqlalchemy import Connection, delete, func, insert, select, update

from nardi.arena.accounts import players
from nardi.arena.accounts.names import account_key, clean_name
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import new_id
from nardi.arena.matches.repository import load_match
from nardi.arena.matches.service import commit_and_settle
from nardi.arena.ratings.repository import rating_of
from nardi.arena.tournaments import progression
from nardi.arena.tournaments.listing import UNFINISHED
from nardi.arena.tournaments.pairings import Result, StoredPairing
from nardi.arena.tournaments.standings import matches_played
from nardi.arena.tournaments.systems import SYSTEMS
from nardi.arena.tournaments.tournament import ATTENDED, Tournament, TournamentPlan, load_tournament
from nardi.rules import referee
from nardi.rules.errors import InvalidInput, quoted
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import entrants, tournaments

LONGEST_TITLE = 80
MOST_DIRECTED = 10
"""Unfinished tournaments, for each director."""


def create(connection: Connection, director: str | None, title: str, plan: TournamentPlan) -> str:
    players.require_account(connection, director)
    if plan.system not in SYSTEMS:
        raise InvalidInput(f"the systems are {', '.join(SYSTEMS)}, not {quoted(plan.system)}")
    for length in (*plan.lengths, plan.final_length, plan.consolation_length):
        if length is not None:
            referee.start_match(plan.rules, length)
    if plan.consolation_length and plan.system != "knockout":
        raise InvalidInput("only a knockout has a consolation")
    if plan.rated and plan.clock is None:
        raise InvalidInput("results entered by a director cannot be rated")
    directed = select(func.count()).where(tournaments.c.director == director, UNFINISHED)
    if connection.execute(directed).scalar_one() >= MOST_DIRECTED:
        raise Refused(ErrorCode.TOO_MANY, f"a director may have {MOST_DIRECTED} unfinished tournaments")
    row = {"id": new_id(), "title": clean_name(title, LONGEST_TITLE), "director": director}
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
        _add(connection, tournament, player, found.name)


def add_by_name(connection: Connection, tournament: Tournament, name: str) -> None:
    if tournament.plan.clock:
        raise InvalidInput("players are added by name only at a club night; here they enter themselves")
    _add(connection, tournament, None, clean_name(name))


def withdraw(connection: Connection, tournament: Tournament, number: int, by: str | None) -> None:
    """Withdraw an entrant. Before the draw the entry is deleted; after it, every match to come is lost.

    Walkovers can end a tournament before the director has withdrawn everyone who is absent. So even after
    the end, the director may withdraw one who played no match.
    """
    entrant = tournament.entrants.get(number)
    if entrant is None:
        raise Refused(ErrorCode.NO_PLAYER)
    if by is None or by not in (tournament.director, entrant.player):
        raise Refused(ErrorCode.NOT_DIRECTOR)
    if tournament.status == "registering":
        connection.execute(delete(entrants).filter_by(tournament=tournament.id, number=number))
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


def start(connection: Connection, tournament: Tournament) -> None:
    """Make the draw and start the first matches."""
    if tournament.status != "registering":
        raise Refused(ErrorCode.REGISTRATION_CLOSED)
    if len(tournament.entrants) < 2:
        raise Refused(ErrorCode.TOO_FEW_PLAYERS)
    for seed, number in enumerate(_draw(connection, tournament), 1):
        connection.execute(
            update(entrants).filter_by(tournament=tournament.id, number=number), {"seed": seed}
        )
    progression.advance(connection, tournament.id)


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
    if tournament.status not in ("running", "finished"):
        raise Refused(ErrorCode.NOT_RUNNING)
    pairing = next((pairing for pairing in tournament.pairings if pairing.key == key), None)
    if pairing is None or pairing.entrants is None or winner not in pairing.entrants:
        raise Refused(ErrorCode.NO_PAIRING)
    if score:
        won, lost = score if winner == pairing.first else score[::-1]
        length = pairing.length
        if lost >= min(won, length):
            raise InvalidInput(f"the loser must have fewer points than the winner, and fewer than {length}")
        score = min(score[0], length), min(score[1], length)
    stored = (pairing.stored or StoredPairing(*pairing.entrants))._replace(
        result=Result(winner, score, "entered")
    )
    corrected = {**tournament.stored_pairings, key: stored}
    # A no-show is back in if they are given the match, or if the match that they missed is discarded.
    no_shows = {each.no_show for each in tournament.obsolete_pairings(corrected).values()}
    if pairing.stored and pairing.stored.no_show == winner:
        no_shows.add(winner)
    # One who has deleted their data has no name, and cannot come back.
    back_in = {number for number in no_shows if number and tournament.entrants[number].name is not None}
    obsolete = tournament.obsolete_pairings(
        {
            other: each
            for other, each in corrected.items()
            if not each.is_withdrawal or back_in.isdisjoint(each[:2])
        }
    )
    if not discard_later and any(each.result and not each.is_withdrawal for each in obsolete.values()):
        raise Refused(ErrorCode.LATER_RESULTS)
    progression.discard(connection, tournament.id, obsolete)
    for number in back_in:
        progression.set_withdrawn(connection, tournament.id, number, withdrawn=False)
    progression.cancel_match(connection, pairing.stored)
    progression.store_pairing(connection, tournament.id, key, stored)
    progression.advance(connection, tournament.id)


def cancel(connection: Connection, tournament: Tournament) -> None:
    if tournament.status not in ("registering", "running"):
        raise Refused(ErrorCode.NOT_RUNNING)
    for stored in tournament.stored_pairings.values():
        progression.cancel_match(connection, stored)
    progression.set_status(connection, tournament, "cancelled")


def _add(connection: Connection, tournament: Tournament, player: str | None, name: str) -> None:
    if tournament.status != "registering":
        raise Refused(ErrorCode.REGISTRATION_CLOSED)
    if len(tournament.entrants) >= tournament.system.MOST_ENTRANTS:
        raise Refused(ErrorCode.TOURNAMENT_FULL)
    if account_key(name) in (account_key(each.name or "") for each in tournament.entrants.values()):
        raise Refused(ErrorCode.NAME_ENTERED)
    number = max(tournament.entrants, default=0) + 1
    entrant = {"tournament": tournament.id, "number": number, "player": player, "name": name}
    connection.execute(insert(entrants), entrant | {"withdrawn": False})
    progression.set_status(connection, tournament, "registering")


def _draw(connection: Connection, tournament: Tournament) -> list[int]:
    """Return the entrants in the order of their seeds. Equal ratings are ordered by lot."""
    order, plan = list(tournament.entrants), tournament.plan
    if plan.seeding != "entry":
        secrets.SystemRandom().shuffle(order)
    if plan.seeding == "rating":
        people = {number: entrant.player or "" for number, entrant in tournament.entrants.items()}
        order.sort(key=lambda number: -rating_of(connection, people[number], plan.rules.game.name).rating)
    return order
