"""Searches the decisions of a player's reviews."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field
from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, Select, case, func, select, tuple_

from nardi.arena.notebook.stars import StarFilter, select_stars
from nardi.arena.notebook.texts import has_words
from nardi.arena.reviews.repository import ReviewEntry, load_reviews
from nardi.arena.reviews.stored import StoredMove
from nardi.coach.kinds import CUBE_KINDS, Kind
from nardi.coach.tally import Tally
from nardi.coach.verdicts import SIZES, Size
from nardi.rules.sides import Side
from nardi.rules.situation import LONGEST_MATCH
from nardi.store.database import DAY_MS
from nardi.store.schema import decisions, indexed_reviews, reviewed_games, reviews, stars

_OPPONENTS_OFFERED = 200
_OWN, _OTHER = decisions.c.own_away, decisions.c.other_away
_SCORES = {
    "money": _OWN == 0,
    "match": _OWN > 0,
    "leading": _OWN < _OTHER,
    "trailing": _OWN > _OTHER,
    "level": (_OWN == _OTHER) & (_OWN > 0),
    "crawford": decisions.c.crawford,
}
_NAMES = {side.value: reviews.c.heading["names"][side.value].as_string() for side in Side}
_OTHER_SIDE = case({side.value: side.other.value for side in Side}, value=reviews.c.mine)
_IN_REVIEW = decisions.c.review, decisions.c.game, decisions.c.number
_BY_DATE = reviews.c.played_ms.desc(), *_IN_REVIEW
_Away = Annotated[int | None, Field(ge=1, le=LONGEST_MATCH)]


class DecisionFilter(BaseModel):
    """Which of the decisions in a player's reviews. A field that is left out excludes none."""

    whose: Literal["mine", "theirs", "all"] = "mine"
    """Only `all` includes the files in which neither name is the player's."""
    game: str | None = Field(default=None, pattern="^[a-z]{1,16}$")
    kind: Kind | None = None
    size: Size | None = None
    """The least size of error."""
    ask: Literal["play", "cube"] | None = None
    score: Literal["money", "match", "leading", "trailing", "level", "crawford"] | None = None
    own_away: _Away = None
    other_away: _Away = None
    """The points that the side that decides, and the other side, still need."""
    opponent: str | None = Field(default=None, max_length=200)
    """Any part of the name."""
    since: date | None = None
    until: date | None = None
    utc_offset: int = Field(default=0, ge=-720, le=840)
    """The time zone of those two days, in minutes east of UTC."""
    unaided: bool = False
    """Only the reviews that count towards progress."""
    starred: bool = False
    words: str | None = Field(default=None, max_length=200)
    """Only starred positions with all these words in their note or tags."""
    key: str | None = Field(default=None, pattern="^[0-9a-f]{16}$")
    """Only this position."""
    order: Literal["loss", "date"] = "loss"


class DecisionPlace(NamedTuple):
    review: str
    game: int
    number: int
    """Its index among the game's moves."""
    key: str


class FoundDecision(NamedTuple):
    review: ReviewEntry
    game: int
    listed: int
    """Its place in the review page's list of that game, from 1."""
    key: str
    move: StoredMove


class DecisionSearch:
    """One filter, applied within one transaction."""

    def __init__(self, connection: Connection, player: str, wanted: DecisionFilter) -> None:
        self._connection, self._wanted = connection, wanted
        self._where = [
            *_review_conditions(connection, player, wanted),
            *_decision_conditions(connection, player, wanted),
        ]

    def tally(self) -> Tally:
        """Return how many decisions pass, and their total loss."""
        count, loss = self._connection.execute(self._select(func.count(), func.sum(decisions.c.loss))).one()
        return Tally(count, loss or 0.0)

    def places(self, offset: int = 0, limit: int | None = None) -> list[DecisionPlace]:
        """Return where the decisions are: the costliest or the latest first, as the filter says."""
        order = _BY_DATE if self._wanted.order == "date" else (decisions.c.loss.desc(), *_BY_DATE)
        rows = self._select(*_IN_REVIEW, decisions.c.key).order_by(*order).offset(offset).limit(limit)
        return [DecisionPlace(*row) for row in self._connection.execute(rows)]

    def _select(self, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
        joined = reviews.join(indexed_reviews).join(decisions, decisions.c.review == reviews.c.id)
        return select(*columns).select_from(joined).where(*self._where)


def load_decisions(connection: Connection, places: Sequence[DecisionPlace]) -> list[FoundDecision]:
    """Return the decisions at these places, in order, but for those of reviews that have been deleted."""
    wanted = defaultdict[tuple[str, int], list[DecisionPlace]](list)
    for place in places:
        wanted[place.review, place.game].append(place)
    ids = {review for review, _ in wanted}
    entries = {each.id: each for each in load_reviews(connection, reviews.c.id.in_(ids))}
    # The first condition is for SQLite, which would read the whole table for the second.
    game_key = tuple_(reviewed_games.c.review, reviewed_games.c.number)
    rows = select(reviewed_games).where(reviewed_games.c.review.in_(ids), game_key.in_(list(wanted)))
    found = {}
    for row in connection.execute(rows):
        # Not `StoredGame.unpack`: making models of the moves that are not wanted would be most of a search.
        moves = from_json(zlib.decompress(row.moves))["moves"]
        for place in wanted[row.review, row.number]:
            listed = sum(_is_listed(move["verdict"]) for move in moves[: place.number + 1])
            move = StoredMove.model_validate(moves[place.number])
            found[place] = FoundDecision(entries[row.review], row.number, listed, place.key, move)
    return [found[place] for place in places if place in found]


def opponents_of(connection: Connection, player: str) -> list[str]:
    """Return the names of the player's opponents, the most frequent first."""
    names = Counter(name for _, name in _opponents(connection, player))
    return [name for name, _ in names.most_common(_OPPONENTS_OFFERED)]


def _is_listed(verdict: Mapping[str, Any]) -> bool:
    """Return whether the review page lists a move. It leaves out not raising, where that was obvious."""
    return bool(verdict["counted"]) or verdict["choices"][verdict["made"] or 0]["action"] != "roll"


def _opponents(connection: Connection, player: str) -> list[tuple[str, str]]:
    """Return each review with its opponent's name, or with both names where neither is the player's."""
    both = _NAMES["white"] + " – " + _NAMES["black"]
    opponent = case(_NAMES, value=_OTHER_SIDE, else_=both)
    rows = connection.execute(select(reviews.c.id, opponent).filter_by(player=player))
    return [(review, name) for review, name in rows]


def _review_conditions(
    connection: Connection, player: str, wanted: DecisionFilter
) -> Iterator[ColumnElement[bool]]:
    def midnight(day: date) -> int:
        return (day - date(1970, 1, 1)).days * DAY_MS - wanted.utc_offset * 60_000

    yield reviews.c.player == player
    if wanted.game:
        yield indexed_reviews.c.rules == wanted.game
    if wanted.unaided:
        yield reviews.c.unaided
    if wanted.since:
        yield reviews.c.played_ms >= midnight(wanted.since)
    if wanted.until:
        yield reviews.c.played_ms < midnight(wanted.until) + DAY_MS
    if wanted.opponent:
        named = _opponents(connection, player)
        matching = {name for name in {name for _, name in named} if has_words(name, wanted.opponent)}
        yield reviews.c.id.in_([review for review, name in named if name in matching])


def _decision_conditions(
    connection: Connection, player: str, wanted: DecisionFilter
) -> Iterator[ColumnElement[bool]]:
    if wanted.whose != "all":
        yield decisions.c.side == (reviews.c.mine if wanted.whose == "mine" else _OTHER_SIDE)
    for name in ("kind", "own_away", "other_away", "key"):
        if value := getattr(wanted, name):
            yield decisions.c[name] == value
    if wanted.size:
        yield decisions.c.loss >= SIZES[wanted.size]
    if wanted.ask:
        is_cube = decisions.c.kind.in_(CUBE_KINDS)
        yield is_cube if wanted.ask == "cube" else ~is_cube
    if wanted.score:
        yield _SCORES[wanted.score]
    if wanted.words:
        yield decisions.c.key.in_(select_stars(connection, player, StarFilter(words=wanted.words)).values())
    elif wanted.starred:
        yield decisions.c.key.in_(select(stars.c.key).filter_by(player=player))
