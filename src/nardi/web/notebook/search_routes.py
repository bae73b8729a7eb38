"""The search of my decisions."""

from typing import Annotated

from fastapi import APIRouter, Query

from nardi.arena.notebook import no_help
from nardi.arena.notebook.index import update_index
from nardi.arena.notebook.search import DecisionSearch, load_decisions, opponents_of
from nardi.arena.notebook.stars import stars_by_key
from nardi.web.accounts.cookies import PlayerDep
from nardi.web.notebook.schemas import SearchPageQuery, SearchResponse
from nardi.web.notebook.views import BOARDS_A_PAGE, found_response
from nardi.web.reviews.schemas import TallyResponse
from nardi.web.services import ServicesDep

INDEXING_SECONDS = 0.5
"""How long one search may spend on reviews that none has seen yet."""

router = APIRouter(prefix="/notebook")


@router.get("/search")
def search(
    wanted: Annotated[SearchPageQuery, Query()], player: PlayerDep, services: ServicesDep
) -> SearchResponse:
    """Search the decisions that count towards PR in my reviews."""
    player = player or ""
    unindexed = update_index(services.database, player, INDEXING_SECONDS)
    with services.database.reading() as connection:
        found = DecisionSearch(connection, player, wanted)
        page = load_decisions(connection, found.places(wanted.offset, BOARDS_A_PAGE))
        starred = stars_by_key(connection, player, [each.key for each in page])
        return SearchResponse(
            decisions=[
                found_response(
                    each,
                    starred.get(each.key),
                    in_play=no_help.is_in_play(connection, each.move.verdict.spot),
                )
                for each in page
            ],
            tally=TallyResponse.model_validate(found.tally()),
            unindexed=unindexed,
        )


@router.get("/opponents")
def my_opponents(player: PlayerDep, services: ServicesDep) -> list[str]:
    """List the opponents in my reviews, the most frequent first."""
    with services.database.reading() as connection:
        return opponents_of(connection, player or "")
