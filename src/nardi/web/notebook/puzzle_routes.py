"""Puzzles from a search, from some stars and from the opening drills, and positions whose pips to count."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query

from nardi.arena.notebook import drills, puzzle_sets
from nardi.arena.notebook.index import update_index
from nardi.arena.notebook.puzzle_sets import PuzzleSource
from nardi.arena.notebook.search import DecisionFilter
from nardi.arena.notebook.stars import StarFilter
from nardi.arena.puzzles.service import set_of
from nardi.arena.reviews.verdicts import describe_position
from nardi.rules.sides import Side
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.analysis import advice
from nardi.web.analysis.schemas import SituationResponse
from nardi.web.analysis.views import verdict_response
from nardi.web.board.schemas import RulesRequest
from nardi.web.notebook.search_routes import INDEXING_SECONDS
from nardi.web.notebook.views import situation_response
from nardi.web.puzzles.practice import KEY, record_solution, set_response, side_on_roll
from nardi.web.puzzles.schemas import AttemptRequest, PuzzleSetResponse, SolutionResponse
from nardi.web.services import ServicesDep

router = APIRouter(prefix="/notebook")


def _search(
    wanted: Annotated[DecisionFilter, Query()], player: PlayerDep, services: ServicesDep
) -> PuzzleSource:
    update_index(services.database, player or "", INDEXING_SECONDS)
    return puzzle_sets.SearchPuzzles(wanted)


def _stars(wanted: Annotated[StarFilter, Query()]) -> PuzzleSource:
    return puzzle_sets.StarPuzzles(wanted)


def _openings(table: str) -> PuzzleSource:
    return puzzle_sets.DrillPuzzles(drills.opening_rolls(RulesRequest(table=table).rule_set()))


async def _replies(table: str, services: ServicesDep) -> PuzzleSource:
    services.pool.refuse_while_compiling()
    replies = partial(drills.opening_replies, rules=RulesRequest(table=table).rule_set())
    return puzzle_sets.DrillPuzzles(await services.pool.for_analysis(replies))


def _add_routes(name: str, source_of: Callable[..., object]) -> None:
    """Add the two routes of one kind of set. The query string says which set of that kind."""

    @router.get(f"/puzzles/{name}", name=f"next_puzzle_of_{name}")
    def next_puzzle(
        source: Annotated[PuzzleSource, Depends(source_of)], player: PlayerDep, services: ServicesDep
    ) -> PuzzleSetResponse:
        with services.database.reading() as connection:
            state = set_of(connection, player or "", source.keys(connection, player or ""))
            return set_response(state, partial(source.find, connection, player or ""))

    @router.post(
        f"/puzzles/{name}/{{key}}",
        name=f"attempt_in_{name}",
        dependencies=[*RATE_LIMITED, *advice.USES_ENGINE],
    )
    async def attempt(
        key: Annotated[str, Path(pattern=KEY)],
        body: AttemptRequest,
        source: Annotated[PuzzleSource, Depends(source_of)],
        player: PlayerOrNewGuestDep,
        services: ServicesDep,
    ) -> SolutionResponse:
        """Judge my answer, by the deeper look or the rollout if the position is starred with one."""
        decision = await services.database.read(partial(source.find, player=player, key=key))
        made, turn = await advice.read_choice(decision, body.made), side_on_roll(decision)
        await advice.refuse_if_in_play(services, decision.situation)
        stored = await services.database.read(
            partial(puzzle_sets.verdict_by_star, player=player, key=key, made=made, turn=turn)
        )
        verdict = verdict_response(stored) if stored else await advice.judge(services, decision, made, turn)
        return await record_solution(services, player, key, verdict)


_add_routes("search", _search)
_add_routes("stars", _stars)
_add_routes("openings", _openings)
_add_routes("replies", _replies)


@router.get("/drills/pips", dependencies=[*RATE_LIMITED, *advice.USES_ENGINE])
async def position_to_count(table: str, services: ServicesDep) -> SituationResponse:
    """Return a position from a new game of the engine's against itself."""
    play = partial(drills.position_to_count, rules=RulesRequest(table=table).rule_set())
    return situation_response(describe_position(await services.pool.for_analysis(play), (), Side.WHITE, None))
