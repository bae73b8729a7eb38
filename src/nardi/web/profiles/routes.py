"""Players as others see them: profiles, histories, ratings, leaderboards; and my dice against chance."""

from fastapi import APIRouter
from sqlalchemy import select

from nardi.arena.accounts import players
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import dice_statistics as luck
from nardi.arena.matches import repository as matches
from nardi.arena.personal_data import erasure as farewell
from nardi.rules.presets import rule_set
from nardi.store import schema
from nardi.store.schema import rating_changes, ratings
from nardi.web.accounts.cookies import Player
from nardi.web.limits import PAGE_SIZE, Offset
from nardi.web.matches.routes import page_of_games
from nardi.web.matches.schemas import MyGames
from nardi.web.personal_data import schemas as people
from nardi.web.schemas import moment
from nardi.web.services import ServicesDep
from nardi.web.tournaments.routes import headings

GRAPH_POINTS = 1000

router = APIRouter()


@router.get("/players/{player_id}")
def profile(player_id: str, services: ServicesDep) -> people.Profile:
    with services.database.reading() as connection:
        found = players.find(connection, player_id)
        if found.created_ms == farewell.FORGOTTEN:
            raise Refused(ErrorCode.NO_PLAYER)
        rated = connection.execute(select(ratings).filter_by(player=player_id).order_by(ratings.c.game))
        return people.Profile(
            id=found.id,
            name=found.name,
            account=found.account,
            since=moment(found.created_ms),
            winnings=found.winnings,
            ratings=[people.Rating.model_validate(row) for row in rated],
            trophies=headings(connection, schema.tournaments.c.champion == player_id, limit=GRAPH_POINTS),
        )


@router.get("/players/{player_id}/matches")
def matches_of(player_id: str, viewer: Player, services: ServicesDep, offset: Offset = 0) -> MyGames:
    """Those that I may see: the listed ones, and those that I sat in."""
    with services.database.reading() as connection:
        visible = schema.matches.c.listed | matches.played_by(viewer or "")
        return page_of_games(
            connection, matches.played_by(players.find(connection, player_id).id) & visible, viewer, offset
        )


@router.get("/players/{player_id}/ratings/{game}")
def rating_graph(
    player_id: str, game: str, viewer: Player, services: ServicesDep
) -> list[people.RatingPoint]:
    """The last 1,000 rated matches that I may see, oldest first."""
    with services.database.reading() as connection:
        whose = {"player": players.find(connection, player_id).id, "game": rule_set(game).game.name}
        latest = select(rating_changes).filter_by(**whose).order_by(rating_changes.c.id.desc())
        # The time and size of a private match's change would pair it with the opponent's.
        visible = latest.join(schema.matches).where(schema.matches.c.listed | matches.played_by(viewer or ""))
        rows = connection.execute(visible.limit(GRAPH_POINTS)).all()
    return [
        people.RatingPoint(at=moment(row.at_ms), rating=row.rating, change=row.change) for row in rows[::-1]
    ]


@router.get("/leaderboards/{game}")
def leaderboard(game: str, services: ServicesDep, offset: Offset = 0) -> people.Leaderboard:
    best = (
        select(ratings, schema.players.c.name)
        .join(schema.players)
        .where(ratings.c.game == rule_set(game).game.name)
        .order_by(ratings.c.rating.desc(), ratings.c.experience.desc(), ratings.c.player)
    )
    with services.database.reading() as connection:
        rows = connection.execute(best.offset(offset).limit(PAGE_SIZE + 1)).all()
    ranked = [
        people.Ranked(rank=rank, **row._asdict()) for rank, row in enumerate(rows[:PAGE_SIZE], offset + 1)
    ]
    return people.Leaderboard(players=ranked, more=len(rows) > PAGE_SIZE)


@router.get("/winners")
def winners(services: ServicesDep) -> list[people.Winner]:
    """The 50 accounts that have won the most coins."""
    everyone = schema.players.c
    richest = (
        select(everyone.id.label("player"), everyone.name, everyone.winnings)
        .where(everyone.name_key.is_not(None), everyone.winnings > 0)
        .order_by(everyone.winnings.desc(), everyone.id)
    )
    with services.database.reading() as connection:
        return [people.Winner.model_validate(row) for row in connection.execute(richest.limit(PAGE_SIZE))]


@router.get("/me/dice")
def my_dice(player: Player, services: ServicesDep) -> people.DiceReport:
    """With a friend at one device, both sides' rolls count as mine."""
    with services.database.reading() as connection:
        mine, theirs = luck.mine_and_theirs(connection, player or "")
    return people.DiceReport(mine=mine, opponents=theirs)
