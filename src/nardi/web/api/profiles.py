"""Players as others see them: profiles, histories, ratings, leaderboards; and my dice against chance.

Nothing that one player is told of another depends on a private match in which the first did not sit.
"""

from collections.abc import Mapping

from fastapi import APIRouter
from sqlalchemy import func, select

from nardi.arena import farewell, luck, players, ratings
from nardi.arena.errors import Refused, Trouble
from nardi.rules.presets import rule_set
from nardi.store import matches, schema
from nardi.web.api.lobby import page_of_games
from nardi.web.api.tournaments import headings
from nardi.web.guests import Player
from nardi.web.limits import A_PAGE, Offset
from nardi.web.messages import people
from nardi.web.messages.common import moment
from nardi.web.messages.lobby import MyGames
from nardi.web.services import Served

GRAPH_POINTS = 1000
_PUBLIC_WINNINGS = (
    select(schema.ledger.c.target.label("player"), func.sum(schema.ledger.c.amount).label("winnings"))
    .join(schema.matches, schema.matches.c.id == schema.ledger.c.match_id)
    .where(schema.ledger.c.reason == "won", schema.matches.c.listed)
    .group_by(schema.ledger.c.target)
    .subquery()
)

router = APIRouter()


@router.get("/players/{player_id}")
def profile(player_id: str, viewer: Player, services: Served) -> people.Profile:
    with services.database.reading() as connection:
        found = players.find(connection, player_id)
        if found.created_ms == farewell.FORGOTTEN:
            raise Refused(Trouble.NO_PLAYER)
        own, public = viewer == found.id, ratings.public_ratings(connection, found.id)
        won = select(_PUBLIC_WINNINGS.c.winnings).filter_by(player=found.id)
        return people.Profile(
            id=found.id,
            name=found.name,
            account=found.account,
            since=moment(found.created_ms),
            winnings=found.winnings if own else connection.scalar(won) or 0,
            ratings=_by_game(ratings.private_ratings(connection, found.id) if own else public),
            public_ratings=_by_game(public),
            trophies=headings(connection, schema.tournaments.c.champion == player_id, limit=GRAPH_POINTS),
        )


@router.get("/players/{player_id}/matches")
def matches_of(player_id: str, viewer: Player, services: Served, offset: Offset = 0) -> MyGames:
    """Those that I may see: the listed ones, and those that I sat in."""
    with services.database.reading() as connection:
        visible = schema.matches.c.listed | matches.played_by(viewer or "")
        return page_of_games(
            connection, matches.played_by(players.find(connection, player_id).id) & visible, viewer, offset
        )


@router.get("/players/{player_id}/ratings/{game}")
def rating_graph(player_id: str, game: str, viewer: Player, services: Served) -> list[people.RatingPoint]:
    """The last 1,000 rated matches, oldest first. Private ones count only in my own."""
    with services.database.reading() as connection:
        player = players.find(connection, player_id).id
        points = ratings.history(connection, player, rule_set(game).game.name, private=viewer == player)
    return [
        people.RatingPoint(at=moment(point.at_ms), rating=point.rating, change=point.change)
        for point in points[-GRAPH_POINTS:]
    ]


@router.get("/leaderboards/{game}")
def leaderboard(game: str, services: Served, offset: Offset = 0) -> people.Leaderboard:
    """The public ratings, highest first."""
    rated = schema.ratings.c
    best = (
        select(schema.ratings, schema.players.c.name)
        .join(schema.players)
        .where(rated.game == rule_set(game).game.name)
        .order_by(rated.rating.desc(), rated.experience.desc(), rated.player)
    )
    with services.database.reading() as connection:
        rows = connection.execute(best.offset(offset).limit(A_PAGE + 1)).all()
    ranked = [people.Ranked(rank=rank, **row._asdict()) for rank, row in enumerate(rows[:A_PAGE], offset + 1)]
    return people.Leaderboard(players=ranked, more=len(rows) > A_PAGE)


@router.get("/winners")
def winners(services: Served) -> list[people.Winner]:
    """The 50 accounts that have won the most coins at listed tables."""
    everyone, won = schema.players.c, _PUBLIC_WINNINGS.c
    richest = (
        select(won.player, everyone.name, won.winnings)
        .join(schema.players, everyone.id == won.player)
        .where(everyone.name_key.is_not(None))
        .order_by(won.winnings.desc(), won.player)
    )
    with services.database.reading() as connection:
        return [people.Winner.model_validate(row) for row in connection.execute(richest.limit(A_PAGE))]


@router.get("/me/dice")
def my_dice(player: Player, services: Served) -> people.DiceReport:
    """With a friend at one device, both sides' rolls count as mine."""
    with services.database.reading() as connection:
        mine, theirs = luck.mine_and_theirs(connection, player or "")
    return people.DiceReport(mine=mine, opponents=theirs)


def _by_game(found: Mapping[str, ratings.Rating]) -> list[people.Rating]:
    return [people.Rating(game=game, **found[game]._asdict()) for game in sorted(found)]
