"""Puzzles, my names in files, and my progress."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Path, Query
from sqlalchemy import Connection, exists

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import repository as matches
from nardi.arena.puzzles import repository as store
from nardi.arena.reviews import jobs
from nardi.arena.reviews import repository as reviews
from nardi.arena.reviews import service as shelf
from nardi.coach import progress, puzzles
from nardi.coach.tally import Performance
from nardi.coach.verdicts import Decision
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.rules.presets import PRESETS
from nardi.rules.sides import Side
from nardi.store import schema
from nardi.store.database import now_ms
from nardi.web import schemas as common
from nardi.web.accounts.cookies import RATE_LIMITED, Player, PlayerOrNewGuestDep
from nardi.web.analysis import schemas as coach
from nardi.web.analysis import views
from nardi.web.analysis.routes import USES_ENGINE, open_to_advice
from nardi.web.services import ServicesDep

router = APIRouter(prefix="/coach")

MINE = "mine"
_KEY = r"^[0-9a-f]{16}$"
_UNREVIEWED_AT_ONCE = 20
_LOOKED_THROUGH = 200


@router.get("/puzzles/{which}")
def next_puzzle(
    which: str,
    player: Player,
    services: ServicesDep,
    review: Annotated[str | None, Query(pattern=_KEY)] = None,
) -> coach.Puzzles:
    """`which` is `mine`, or a game for its starter set. `review` keeps to the mistakes of one review."""
    with services.database.reading() as connection:
        listed = store.own_keys(connection, player or "", review) if which == MINE else _starters(which)
        keys, times = list(dict.fromkeys(listed)), store.due_times(connection, player or "")
        due = puzzles.practice_order(keys, times, now_ms())
        decision = _puzzle(connection, player or "", which, due[0]) if due else None
    later = min((times[key] for key in set(keys).difference(due)), default=None)
    puzzle = None
    if decision:
        position = views.position_of(decision.situation, decision.dice, _on_roll(decision), decision.ask)
        puzzle = coach.Puzzle(key=due[0], position=position)
    return coach.Puzzles(
        puzzle=puzzle,
        due=len(due),
        total=len(keys),
        next_due=common.moment(later) if later else None,
    )


@router.post("/puzzles/{which}/{key}", dependencies=[*RATE_LIMITED, *USES_ENGINE])
async def attempt(
    which: str,
    key: Annotated[str, Path(pattern=_KEY)],
    order: coach.Attempt,
    player: PlayerOrNewGuestDep,
    services: ServicesDep,
) -> coach.Solution:
    decision = await services.database.read(lambda connection: _puzzle(connection, player, which, key))
    made = await asyncio.to_thread(views.choice_in, decision, order.made)
    await open_to_advice(services, decision.situation)
    turn = _on_roll(decision)
    verdict = await services.pool.for_analysis(lambda _: jobs.verdict(decision, made, turn, DEFAULT_LEVEL))
    solved = verdict.size is None

    def remember(connection: Connection) -> datetime:
        memory, due = puzzles.reschedule(store.memory_of(connection, player, key), solved, datetime.now(UTC))
        store.set_memory(connection, player, key, memory, int(due.timestamp() * 1000))
        return due

    return coach.Solution(solved=solved, verdict=verdict, due=await services.database.write(remember))


@router.get("/names")
def my_names(player: Player, services: ServicesDep) -> coach.Names:
    with services.database.reading() as connection:
        return shelf.names(connection, player or "")


@router.put("/names", dependencies=RATE_LIMITED)
def say_my_names(order: coach.MyNames, player: PlayerOrNewGuestDep, services: ServicesDep) -> coach.Names:
    """They decide which side is mine in every file, past and to come."""
    with services.database.writing() as connection:
        shelf.set_names(connection, player, order.names)
        return shelf.names(connection, player)


@router.get("/progress")
def my_progress(player: Player, services: ServicesDep, game: str | None = None) -> coach.Progress:
    """From my files, and from my matches here without help."""
    columns = schema.reviews.c
    mine = columns.player == (player or "")
    with services.database.reading() as connection:
        rows = reviews.listed(connection, mine, columns.unaided, columns.mine.is_not(None))
        waiting = reviews.count(connection, mine, columns.turn.is_not(None))
        unreviewed = _unreviewed(connection, player or "")
    played = [
        (row, performance)
        for row in sorted(rows, key=lambda row: (row.played_ms, row.asked_ms))
        if (performance := views.PERFORMANCES.validate_python(row.performances)[row.mine]).overall.decisions
    ]
    games = [name for name, _ in Counter(row.heading["rules"]["game"] for row, _ in played).most_common()]
    game = game if game in games else next(iter(games), None)
    played = [(row, performance) for row, performance in played if row.heading["rules"]["game"] == game]
    overall = Performance.of_all(performance for _, performance in played)
    trend = progress.trend([performance.overall for _, performance in played])
    return coach.Progress(
        games=games,
        game=game,
        figures=coach.Figures.model_validate(overall),
        matches=[
            coach.Rated(
                id=row.id,
                played=views.played_at(row),
                opponent=row.heading["names"][Side(row.mine).other],
                tally=coach.Tally.model_validate(performance.overall),
                trend=recent,
            )
            for (row, performance), recent in zip(played, trend, strict=True)
        ],
        kinds=[
            coach.Weakness(kind=kind, tally=coach.Tally.model_validate(tally))
            for kind, tally in progress.costliest(overall)
        ],
        waiting=waiting,
        unreviewed=unreviewed,
    )


def _starters(game: str) -> Mapping[str, Decision]:
    if game not in PRESETS:
        raise Refused(ErrorCode.NO_PUZZLE)
    return puzzles.starters(game)


def _on_roll(decision: Decision) -> Side:
    """Whoever solves a puzzle sits as White."""
    return Side.BLACK if decision.ask == "answer" else Side.WHITE


def _puzzle(connection: Connection, player: str, which: str, key: str) -> Decision:
    if which == MINE:
        plain = store.own_puzzle(connection, player, key)
        decision = puzzles.from_plain(plain) if plain else None
    else:
        decision = _starters(which).get(key)
    if decision is None:
        raise Refused(ErrorCode.NO_PUZZLE)
    return decision


def _unreviewed(connection: Connection, player: str) -> list[str]:
    table, seats, columns = schema.matches.c, schema.seats.c, schema.reviews.c
    aided = exists().where(seats.match_id == table.id, seats.player == player, seats.aided)
    reviewed = exists().where(
        columns.player == player, columns.match_id == table.id, columns.revision == table.revision
    )
    found = matches.summaries(connection, matches.played_by(player), ~aided, ~reviewed, limit=_LOOKED_THROUGH)
    return [
        match.id
        for match in found
        if match.start.turn is None
        and (
            match.outcome.ending != "void"
            if match.outcome
            else match.terms["friendly"] and match.score != match.start.score
        )
    ][:_UNREVIEWED_AT_ONCE]
