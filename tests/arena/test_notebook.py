"""The notebook's search and its queue of rollouts, on both databases and without an engine."""

import gzip
from contextlib import closing
from datetime import UTC, date, datetime

import pytest
from sqlalchemy import insert, select

from nardi import Position, Situation
from nardi.arena.errors import Refused
from nardi.arena.notebook import rollouts, stars
from nardi.arena.notebook.grading import with_choice_made, with_rollout
from nardi.arena.notebook.index import delete_some_of_index, update_index
from nardi.arena.notebook.positions import starred_position
from nardi.arena.notebook.report import packed_review, write_report
from nardi.arena.notebook.search import DecisionFilter, DecisionSearch, load_decisions, opponents_of
from nardi.arena.notebook.stored import RolledLine, StoredRollout
from nardi.arena.personal_data.lifecycle import create_guest
from nardi.arena.reviews.repository import insert_review, reviews_of, update_review
from nardi.arena.reviews.stored import StoredGame, StoredHeading, StoredMove
from nardi.arena.reviews.verdicts import describe_verdict
from nardi.coach.verdicts import Choice, CubeEquities, Decision, Verdict
from nardi.engine.answers import Estimate
from nardi.rules.sides import BySide, Side
from nardi.rules.turn import Turn
from nardi.store.database import Database
from nardi.store.schema import reviewed_games, reviews
from nardi.store.sqlite import FILE_NAME
from tests.released.test_released import every_release
from tests.web.fake_engine import CHANCES

RACE = "6:2 5:1 4:1 / 6:3"


class NoEngine:
    def match_winning_chance(self, situation, equity):
        return None


def judged(loss=0.0, side=Side.WHITE, ask="play", rules="short", counted=True, **stakes):
    """A verdict in which the second choice was made, or the first if nothing was lost."""
    situation = Situation(Position.parse(RACE, rules), **stakes)
    dice = (2, 1) if ask == "play" else ()
    actions = Turn(situation.position, dice).plays()[:5] if dice else ("raise", "roll")
    choices = [Choice(action, 0.5 - rank * (loss or 0.01), CHANCES, 1) for rank, action in enumerate(actions)]
    cube = None if dice else CubeEquities(0.5 - loss, 0.5, 1)
    verdict = Verdict(Decision(ask, situation, dice), tuple(choices), choices[bool(loss)], counted, cube)
    stored = describe_verdict(NoEngine(), verdict, side, "strong")
    return StoredMove(move=1, side=side, luck=0, whites_chance=0.5, verdict=stored)


def add_review(connection, player, names, games, day, mine=None, unaided=True):
    rules = games[0][0].verdict.spot.rules
    facts = {
        "rules_named": True,
        "length": None,
        "points": BySide(0, 0),
        "tags": {},
        "notes": [],
        "decisions": 1,
    }
    heading = StoredHeading(names=BySide(*names), rules=rules, games=len(games), **facts)
    played = int(datetime(2025, 3, day, 22, tzinfo=UTC).timestamp() * 1000)
    row = {"player": player, "fingerprint": "", "record": b"", "asked_ms": 0, "by_name": True, "mine": mine}
    review = insert_review(
        connection,
        row | {"heading": heading.model_dump(mode="json"), "played_ms": played, "unaided": unaided},
    )
    for number, moves in enumerate(games, 1):
        add_game(connection, review, number, moves)
    return review


def add_game(connection, review, number, moves):
    packed = StoredGame(moves=moves).pack()
    connection.execute(insert(reviewed_games), {"review": review, "number": number, "moves": packed})
    update_review(connection, review, games_done=number)


def losses(database, player, **wanted):
    assert update_index(database, player, 60) == 0
    with database.reading() as connection:
        search = DecisionSearch(connection, player, DecisionFilter(**wanted))
        found = [each.move.verdict.loss for each in load_decisions(connection, search.places())]
        assert search.tally() == pytest.approx((len(found), sum(found)))
    return [round(100 * loss) for loss in found]


def test_each_filter_of_a_search(database):
    black, match = {"side": Side.BLACK}, {"length": 7}
    with database.writing() as connection:
        me, other = create_guest(connection), create_guest(connection)
        money = [
            judged(0.03),
            judged(0.05, ask="raise"),
            judged(0.5, counted=False),
            judged(0.2, **black),
            judged(),
        ]
        add_review(connection, me, ("Nino", "Лев_Т"), [money], 1, "white")
        scored = [
            [judged(0.09, **black, **match, score=(2, 4)), judged(0.07, **black, **match, score=(3, 3))],
            [judged(0.06, **black, **match, score=(6, 4), crawford=True)],
        ]
        add_review(connection, me, ("Gia", "Nino"), scored, 5, "black", unaided=False)
        add_review(connection, me, ("A", "B"), [[judged(0.3, rules="caucasian")]], 9)
        add_review(connection, other, ("Nino", "Gia"), [[judged(0.4)]], 1, "white")
    for wanted, expected in (
        ({}, [9, 7, 6, 5, 3, 0]),
        ({"order": "date"}, [9, 7, 6, 3, 5, 0]),
        ({"whose": "theirs"}, [20]),
        ({"whose": "all", "size": "blunder"}, [30, 20, 9]),
        ({"whose": "all", "game": "caucasian"}, [30]),
        ({"size": "mistake", "ask": "play"}, [9, 7, 6]),
        ({"ask": "cube"}, [5]),
        ({"kind": "bear_off", "score": "money"}, [3, 0]),
        ({"score": "match"}, [9, 7, 6]),
        ({"score": "trailing"}, [9]),
        ({"score": "level"}, [7]),
        ({"score": "leading"}, [6]),
        ({"score": "crawford"}, [6]),
        ({"own_away": 5, "other_away": 3}, [9]),
        ({"opponent": "лев т"}, [5, 3, 0]),
        ({"opponent": "Nino"}, []),
        ({"opponent": "%"}, []),
        ({"since": date(2025, 3, 5), "until": date(2025, 3, 5)}, [9, 7, 6]),
        ({"since": date(2025, 3, 2), "until": date(2025, 3, 5), "utc_offset": 240}, [5, 3, 0]),
        ({"unaided": True}, [5, 3, 0]),
    ):
        assert losses(database, me, **wanted) == expected, wanted
    with database.reading() as connection:
        assert sorted(opponents_of(connection, me)) == ["A – B", "Gia", "Лев_Т"]


def test_the_index_is_filled_a_part_at_a_time_and_takes_in_later_games(database):
    with database.writing() as connection:
        me = create_guest(connection)
        review = add_review(connection, me, ("Nino", "Lev"), [[judged(0.03)]] * 12, 1, "white")
    assert [update_index(database, me, -1) for _ in range(3)] == [2, 0, 0]
    with database.writing() as connection:
        add_game(connection, review, 13, [judged(0.1)])
    assert losses(database, me) == [10] + [3] * 12
    with database.writing() as connection:
        assert delete_some_of_index(connection, me)
    assert losses(database, me) == [10] + [3] * 12


@every_release
def test_a_review_from_any_release_is_searched_and_reported(release, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    with closing(Database(tmp_path)) as database:
        with database.reading() as connection:
            player = connection.scalar(select(reviews.c.player))
            [review] = reviews_of(connection, player)
            report = write_report(packed_review(connection, review), "ka").decode()
        found, performance = losses(database, player), review.performances[review.mine]
    assert len(found) == performance.overall.decisions > 0
    assert report.count("<article") == sum(sum(each.errors.values()) for each in review.performances) > 0


def starred(connection, player, length=None):
    verdict = judged(0.05, length=length).verdict
    situation = Situation(Position.parse(RACE), length=length)
    star = stars.add_star(
        connection, player, starred_position(situation, (2, 1), Side.WHITE, None, None), None
    )
    return stars.find_star(connection, player, star), verdict


def work(connection, blocks=10**6, mean=0.25):
    """Do the queue's blocks, and return the claims."""
    claims = []
    while len(claims) < blocks and (claim := rollouts.claim_next(connection)):
        rollouts.add_block(connection, claim, 216, [Estimate(mean, 0.06)])
        claims.append(claim)
    return claims


def test_a_rollout_is_stopped_resumed_and_doubled_and_no_block_counts_twice(database):
    with database.writing() as connection:
        star, verdict = starred(connection, create_guest(connection))
        for _ in range(2):
            rollouts.start_or_extend(connection, star, verdict)
        first = work(connection, 7)
        rollouts.add_block(connection, first[0], 216, [Estimate(9, 9)])
        rollouts.stop(connection, star.id)
        assert (work(connection), rollouts.rollout_of(connection, star.id).results.trials) == ([], 432)
        rollouts.start_or_extend(connection, star, verdict)
        first += work(connection)
        rollouts.start_or_extend(connection, star, verdict)
        done = [(claim.block, claim.line) for claim in first + work(connection, mean=0.75)]
        assert done == [(block, line) for block in range(12) for line in range(3)]
        status, results = rollouts.rollout_of(connection, star.id)
        [estimate] = results.lines[0].equities
        assert (status, results.trials) == ("stopped", 2592)
        assert (estimate.mean, estimate.interval) == pytest.approx((0.5, 0.06 / 12**0.5))


def test_players_take_turns_however_many_rollouts_each_has(database, monkeypatch):
    monkeypatch.setattr(rollouts, "now_ms", iter(range(1, 10**6)).__next__)
    monkeypatch.setattr(rollouts, "MOST_RUNNING", 3)
    with database.writing() as connection:
        keen, other = create_guest(connection), create_guest(connection)
        for player, length in ((keen, 3), (keen, 5), (keen, 7), (other, 3)):
            rollouts.start_or_extend(connection, *starred(connection, player, length))
        with pytest.raises(Refused, match="too many rollouts"):
            rollouts.start_or_extend(connection, *starred(connection, keen, 9))
        assert [claim.player for claim in work(connection, 4)] == [keen, other] * 2


def test_a_rollout_that_keeps_failing_is_given_up_and_one_of_a_deleted_star_is_dropped(database):
    with database.writing() as connection:
        star, verdict = starred(connection, create_guest(connection))
        rollouts.start_or_extend(connection, star, verdict)
        while claim := rollouts.claim_next(connection):
            rollouts.fail(connection, claim)
        assert rollouts.rollout_of(connection, star.id).status == "failed"
        rollouts.start_or_extend(connection, star, verdict)
        claim = rollouts.claim_next(connection)
        assert rollouts.claim_next(connection) is None
        stars.delete_star(connection, star.player, star.id)
        rollouts.add_block(connection, claim, 216, [Estimate(0, 0)])
        assert rollouts.rollout_of(connection, star.id) is None


def rolled(**means):
    lines = [RolledLine(notation=name.strip()) for name in means]
    for line, each in zip(lines, means.values(), strict=True):
        line.add_block(216, [Estimate(mean, 0.01) for mean in each])
    return StoredRollout(blocks_wanted=1, lines=lines)


def test_a_rollout_overrules_the_search_in_exports_and_puzzles():
    verdict = judged(0.1).verdict
    best, made, third = (choice.notation for choice in verdict.choices[:3])
    graded = with_rollout(verdict, rolled(**{best: [0.3], made: [0.4], third: [0.35]}))
    assert ([choice.notation for choice in graded.choices], graded.made, graded.size) == (
        [made, third, best],
        0,
        None,
    )
    searched_best, *_, unrolled = Turn(Position.parse(RACE), (2, 1)).plays()[:5]
    assert with_choice_made(graded, searched_best).size == "blunder"
    assert with_choice_made(graded, unrolled) is None

    cube = with_rollout(judged(0.1, ask="raise").verdict, rolled(**{" ": [0.6, 0.55]}))
    assert ([choice.action for choice in cube.choices], cube.loss) == (["roll", "raise"], 0)
    assert with_choice_made(cube, "raise").loss == pytest.approx(0.05)
