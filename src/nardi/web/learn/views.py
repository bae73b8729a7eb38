"""Builds the data of lessons and of the captioned game. Its types are in `static/js/learn/page-data.js`."""

from collections.abc import Iterable
from functools import cache
from typing import Any, assert_never

from nardi.language import catalogue, translate
from nardi.learn import tour
from nardi.learn.lessons import ChoiceExercise, Exercise, Lesson, MoveExercise, TapExercise
from nardi.rules import events
from nardi.rules.match import Match
from nardi.rules.notation import read_play
from nardi.rules.play import Play, write_steps
from nardi.rules.ruleset import Counts
from nardi.rules.sides import BySide, Side
from nardi.rules.state import MatchState, Phase
from nardi.rules.steps import Step
from nardi.web.board.views import play_graph

Json = dict[str, Any]


def lesson_view(lesson: Lesson, language: str) -> Json:
    exercises = [_exercise(each, f"lesson.{lesson.name}.{each.name}", language) for each in lesson.exercises]
    return {"name": lesson.name, "exercises": exercises}


@cache
def tour_view(language: str) -> Json:
    moments = [
        {
            "caption": translate(language, f"tour.say.{moment.caption}"),
            "side": moment.side,
            "dice": moment.dice,
            "steps": _steps(moment.steps),
            **_standing(moment.state),
        }
        for moment in tour.moments()
    ]
    return {"layout": tour.moments()[0].state.rules.game.layout, "moments": moments}


def picture_view() -> Json:
    """The tour's first play, about to be made."""
    start, first, *_ = tour.moments()
    return {
        "layout": start.state.rules.game.layout,
        "dice": first.dice,
        "steps": _steps(first.steps),
        **_standing(start.state),
    }


def _exercise(exercise: Exercise, key: str, language: str) -> Json:
    match = exercise.match()
    texts = {part: catalogue(language).get(f"{key}.{part}", "") for part in ("ask", "right", "wrong")}
    shared = {
        **texts,
        "name": exercise.name,
        "kind": exercise.kind,
        "game": exercise.game,
        "layout": exercise.rules.game.layout,
        "lit": exercise.lit,
        "arrows": [{"source": source, "target": target} for source, target in exercise.arrows],
        "before": _standing(match.state),
    }
    match exercise:
        case TapExercise():
            return shared | _tap(exercise, match)
        case MoveExercise():
            return shared | _move(exercise, key, language)
        case ChoiceExercise():
            return shared | _choice(exercise, match, language)
    assert_never(exercise)


def _tap(exercise: TapExercise, match: Match) -> Json:
    after = exercise.checkers(exercise.becomes) if exercise.becomes else match.state.checkers
    return {"answers": exercise.answers, "die": exercise.die, "becomes": _checkers(after)}


def _move(exercise: MoveExercise, key: str, language: str) -> Json:
    turn, accepted = exercise.roll(), exercise.accepted()
    return {
        "dice": exercise.match().dice,
        "graph": play_graph(turn).model_dump(),
        "answers": [_reached(play) for play in accepted],
        "mistakes": [
            {"checkers": _reached(read_play(turn, play)), "text": translate(language, f"{key}.{name}")}
            for name, play in exercise.mistakes.items()
        ],
        "steps": _steps(accepted[0].steps),
        "notation": write_steps(accepted[0].steps),
    }


def _choice(exercise: ChoiceExercise, match: Match, language: str) -> Json:
    last = match.history[-1]
    return {
        "choices": [
            {"value": value, "label": translate(language, value) if isinstance(value, str) else str(value)}
            for value in exercise.choices
        ],
        "answer": exercise.answer,
        "opening": [last.white, last.black] if isinstance(last, events.OpeningRolled) else None,
        "after": _standing(exercise.match(*exercise.then).state),
    }


def _standing(state: MatchState) -> Json:
    offered_by = state.turn if state.phase is Phase.RAISED else None
    cube = {"value": state.offered_stake or state.stake, "owner": state.owner, "offeredBy": offered_by}
    has_cube = state.rules.cube != "off" and not state.crawford
    return {"checkers": _checkers(state.checkers), "cube": cube if has_cube else None}


def _steps(steps: Iterable[Step]) -> list[Json]:
    return [step._asdict() for step in steps]


def _reached(play: Play) -> Json:
    return _checkers(BySide(play.position.mover, play.position.opponent))


def _checkers(checkers: BySide[Counts]) -> Json:
    return {side: checkers[side] for side in Side}
