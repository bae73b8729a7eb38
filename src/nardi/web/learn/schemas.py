"""Progress in the lessons."""

from nardi.web.schemas import RequestModel


class SolvedExercisesRequest(RequestModel):
    solved: dict[str, list[str]]
    """The names of exercises, by lesson. Names that no lesson has are ignored."""
