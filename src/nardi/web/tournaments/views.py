"""Builds the responses about tournaments, and the standings as CSV."""

import csv
import io

from nardi.arena.accounts import players
from nardi.arena.tournaments import listing
from nardi.arena.tournaments.tournament import Tournament, load_tournament
from nardi.formats.spreadsheet import escape_formula
from nardi.store.database import Database, to_datetime
from nardi.web.board.views import rules_response
from nardi.web.matches.schemas import TimeControlResponse
from nardi.web.tournaments.schemas import (
    EntrantResponse,
    PairingResponse,
    PairingResultResponse,
    StandingResponse,
    TournamentResponse,
    TournamentSummaryResponse,
)


def tournament_summary_response(summary: listing.TournamentSummary) -> TournamentSummaryResponse:
    return TournamentSummaryResponse(**summary._asdict(), updated=to_datetime(summary.updated_ms))


def load_tournament_response(database: Database, tournament_id: str) -> TournamentResponse:
    with database.reading() as connection:
        tournament = load_tournament(connection, tournament_id)
        summary, scores = (
            listing.summary_of(connection, tournament),
            listing.live_scores(connection, tournament),
        )
        director = players.find(connection, tournament.director)
    plan = tournament.plan
    return TournamentResponse(
        **dict(tournament_summary_response(summary)),
        director=director.id,
        director_name=director.name,
        rules=rules_response(plan.rules),
        lengths=list(plan.lengths),
        final_length=plan.final_length,
        consolation_length=plan.consolation_length,
        seeding=plan.seeding,
        rated=plan.rated,
        clock=TimeControlResponse.model_validate(plan.clock) if plan.clock else None,
        entrants=[EntrantResponse(**entrant._asdict()) for entrant in tournament.entrants.values()],
        pairings=[
            PairingResponse(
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
                result=PairingResultResponse(**pairing.result._asdict()) if pairing.result else None,
            )
            for pairing in tournament.pairings
        ],
        standings=[StandingResponse.model_validate(standing) for standing in tournament.standings],
        champion=tournament.champion,
        consolation_winner=tournament.winner_of("consolation"),
    )


def standings_csv(tournament: Tournament) -> bytes:
    sheet = io.StringIO()
    rows = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(("rank", "name", "seed", "wins", "losses", "points_for", "points_against", "withdrawn"))
    for each in tournament.standings:
        entrant = tournament.entrants[each.entrant]
        totals = each.wins, each.losses, each.points_for, each.points_against
        place = each.rank if each.placed else ""
        rows.writerow(
            (place, escape_formula(entrant.name or ""), entrant.seed, *totals, int(entrant.withdrawn))
        )
    # Without a byte order mark, Excel misreads every script but the Latin.
    return sheet.getvalue().encode("utf-8-sig")
