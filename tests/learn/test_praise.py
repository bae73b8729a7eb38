"""An exercise has one text for all its right plays, so that text must be true of each of them."""

import pytest

from nardi.learn.lessons import MoveExercise
from nardi.rules.ruleset import BAR, OFF, START
from tests.learn.test_lessons import EXERCISES


def moves(play):
    return [(step.source, step.target) for step in play.steps]


def hits_on(point):
    return lambda play: any(step.hit and step.target == point for step in play.steps)


def hitter_stays(source, point):
    return lambda play: (source, point) in moves(play) and all(start != point for start, _ in moves(play))


# What the request and the praise of each exercise say was done.
CLAIMS = {
    "opening.first": lambda play: len(play.steps) == 2,
    "dice.double": lambda play: sum(source - target for source, target in moves(play)) == 12,
    "hitting.hit": hits_on(9),
    "hitting.enter": lambda play: (
        [step.die for step in play.steps] == [3, 6] and not play.position.mover[BAR]
    ),
    "bearing.home": lambda play: play.position.mover[OFF] == 1,
    "bearing.gap": lambda play: all(target != OFF for _, target in moves(play)),
    "hiding.ban": hitter_stays(6, 4),
    "hiding.anywhere": hitter_stays(13, 9),
    "head.later": lambda play: sorted(source for source, _ in moves(play)) == [14, 24],
    "lock.forbidden": lambda play: not all(play.position.mover[19:25]),
    "lock.allowed": lambda play: all(play.position.mover[19:25]),
    "roman.enter": lambda play: len(play.steps) == 3 and play.position.mover[START] < 15,
    "roman.halfway": lambda play: not play.position.mover[START],
    "roman.hit": hits_on(17),
    "openings.reply": hits_on(11),
}


def test_every_exercise_with_several_right_plays_states_its_claim():
    plays = {name: each for name, each in EXERCISES.items() if isinstance(each, MoveExercise)}
    assert {name for name, each in plays.items() if len(each.accepted()) > 1} == set(CLAIMS)


@pytest.mark.parametrize("name", CLAIMS)
def test_the_praise_is_true_of_every_right_play(name):
    assert [str(play) for play in EXERCISES[name].accepted() if not CLAIMS[name](play)] == []
