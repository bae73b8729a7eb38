"""The coin statement, and the biggest winners."""

from fastapi import APIRouter

from nardi.arena.coins import ledger
from nardi.arena.coins.purses import biggest_winners
from nardi.store.database import to_datetime
from nardi.web.accounts.cookies import PlayerDep
from nardi.web.coins.schemas import StatementResponse, TransferResponse, WinnerResponse
from nardi.web.limits import PAGE_SIZE, Offset
from nardi.web.services import ServicesDep

router = APIRouter()


@router.get("/me/coins")
def statement(player: PlayerDep, services: ServicesDep, offset: Offset = 0) -> StatementResponse:
    """List what I have gained and lost."""
    with services.database.reading() as connection:
        lines = ledger.statement(connection, player, offset, PAGE_SIZE + 1) if player else []
    transfers = [
        TransferResponse(
            at=to_datetime(line.at_ms), amount=line.amount, reason=line.reason, match=line.match_id
        )
        for line in lines[:PAGE_SIZE]
    ]
    return StatementResponse(transfers=transfers, more=len(lines) > PAGE_SIZE)


@router.get("/winners")
def winners(services: ServicesDep) -> list[WinnerResponse]:
    """List the 50 accounts that have won the most coins."""
    with services.database.reading() as connection:
        return [WinnerResponse.model_validate(row) for row in biggest_winners(connection, PAGE_SIZE)]
