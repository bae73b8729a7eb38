"""Defines courses, lessons and exercises. Their texts are in the `lessons` catalogue."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from nardi.learn.data import FOLDER, TomlModel
from nardi.learn.scenario import Scenario
from nardi.rules.notation import read_play
from nardi.rules.play import Play
from nardi.rules.ruleset import BAR, OFF, Option
from nardi.rules.turn import Turn


class _Exercise(Scenario):
    name: str
    lit: tuple[int, ...] = ()
    """The places to highlight."""
    arrows: tuple[tuple[int, int], ...] = ()
    check: str | None = None
    """The function in tests/learn/oracles.py with which the tests verify the answer."""


class TapExercise(_Exercise):
    """Asks the learner to tap a place on the board."""

    kind: Literal["tap"]
    answers: tuple[int, ...]
    die: int | None = None
    becomes: str | None = None
    """The position to show after a right answer."""


class MoveExercise(_Exercise):
    """Asks the learner to play the last roll of the script."""

    kind: Literal["move"]
    answers: Literal["any", "hit", "enter", "off"] | tuple[str, ...]
    """The right plays; or every play that is legal, hits on a `lit` point, enters a checker, or bears off."""
    mistakes: dict[str, str] = Field(default_factory=dict)
    """Tempting wrong plays, each under the name of the text that explains it."""
    refused: dict[str, str] = Field(default_factory=dict)
    """Illegal plays that the texts mention, each with the reason that the rules must give."""

    def roll(self) -> Turn:
        match = self.match()
        return Turn(match.position, match.dice)

    def accepted(self) -> list[Play]:
        """Return the right plays, or the empty play if there is no legal one. "Show me" draws the first."""
        turn = self.roll()
        plays = turn.plays() or [turn.finish(())]
        match self.answers:
            case "any":
                return plays
            case "hit":
                return [play for play in plays if any(s.hit and s.target in self.lit for s in play.steps)]
            case "enter":
                return [play for play in plays if any(step.source >= BAR for step in play.steps)]
            case "off":
                return [play for play in plays if any(step.target == OFF for step in play.steps)]
        return [read_play(turn, text) for text in self.answers]


class ChoiceExercise(_Exercise):
    """Asks the learner to pick one of a few answers, which are numbers or the keys of texts."""

    kind: Literal["choice"]
    choices: tuple[int, ...] | tuple[str, ...]
    answer: int | str
    then: tuple[str, ...] = ()
    """The script to play after a right answer."""


Exercise = Annotated[TapExercise | MoveExercise | ChoiceExercise, Field(discriminator="kind")]


class Lesson(TomlModel):
    name: str
    exercises: tuple[Exercise, ...]


class Finale(TomlModel):
    """The game against the computer that ends a course."""

    game: str
    options: dict[str, Option] = Field(default_factory=dict)
    length: int = 1
    level: str = "beginner"


class Course(TomlModel):
    name: str
    finale: Finale
    lessons: tuple[Lesson, ...]

    @model_validator(mode="before")
    @classmethod
    def _share_rules(cls, course: dict[str, Any]) -> dict[str, Any]:
        """Give each exercise the rules of its course's final game, except for options that it sets itself."""
        finale = course["finale"]
        for lesson in course["lessons"]:
            for exercise in lesson["exercises"]:
                exercise.setdefault("game", finale["game"])
                exercise["options"] = finale.get("options", {}) | exercise.get("options", {})
        return course


@cache
def courses() -> tuple[Course, ...]:
    """Return the courses in the order of their files' names."""
    return tuple(Course.read(path) for path in sorted((FOLDER / "courses").glob("*.toml")))


def find_lesson(name: str) -> tuple[Course, Lesson] | None:
    pairs = ((course, lesson) for course in courses() for lesson in course.lessons)
    return next((pair for pair in pairs if pair[1].name == name), None)
