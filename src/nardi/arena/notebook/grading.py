"""Grades a choice by the best analysis that a star has: its rollout, or else its stored verdict."""

from nardi.arena.notebook.stored import StoredRollout
from nardi.arena.reviews.restore import decision_at, play_of
from nardi.arena.reviews.stored import StoredChoice, StoredVerdict
from nardi.coach.verdicts import SIZES, CubeAction
from nardi.rules.play import Play


def with_rollout(verdict: StoredVerdict, rollout: StoredRollout | None) -> StoredVerdict:
    """Return the verdict with the rollout's equities, ranked by them. Choices not rolled out are left out."""
    rolled = {line.notation: line.equities for line in rollout.lines if line.blocks} if rollout else {}
    made, cube = name_made(verdict), verdict.cube
    if verdict.spot.ask == "play":
        equities = {name: lines[0].mean for name, lines in rolled.items()}
    elif rolled:
        no_raise, taken = (each.mean for each in rolled[""])
        passed, gained = cube[2].equity, taken - cube[1].equity
        # Only the better of a take and a beaver is rolled out, so the other keeps its distance from it.
        equities = {name_of(choice): choice.equity - gained for choice in verdict.choices}
        equities |= {"roll": no_raise, "raise": min(taken, passed), "pass": -passed}
        cube = [
            line.model_copy(update={"equity": equity, "match_chance": None})
            for line, equity in zip(cube, (no_raise, taken, passed), strict=True)
        ]
    else:
        return verdict
    choices = [
        choice.model_copy(update={"equity": equities[name_of(choice)], "match_chance": None, "depth": None})
        for choice in verdict.choices
        if name_of(choice) in equities
    ]
    names = [name_of(choice) for choice in choices]
    if len(choices) < 2 or made not in (None, *names):
        return verdict
    choices.sort(key=lambda choice: -choice.equity)
    # The reasons are those of the search, so they go when a rollout decides otherwise.
    reasons = verdict.reasons if name_of(choices[0]) == name_of(verdict.choices[0]) else []
    ranked = verdict.model_copy(update={"choices": choices, "cube": cube, "reasons": reasons})
    return _graded(ranked, made)


def with_choice_made(verdict: StoredVerdict, made: Play | CubeAction) -> StoredVerdict | None:
    """Return the verdict as if this choice had been made, or None unless it was searched as the best was."""
    position = decision_at(verdict.spot).situation.position
    for choice in verdict.choices:
        if made == (choice.action or play_of(position, choice.steps)):
            if (choice.depth or 0) < (verdict.choices[0].depth or 0):
                return None
            reasons = verdict.reasons if choice is choice_made(verdict) else []
            return _graded(verdict.model_copy(update={"reasons": reasons}), name_of(choice))
    return None


def name_of(choice: StoredChoice) -> str:
    """Return a cube action, or a play's notation."""
    return choice.action or choice.notation


def choice_made(verdict: StoredVerdict) -> StoredChoice | None:
    return None if verdict.made is None else verdict.choices[verdict.made]


def name_made(verdict: StoredVerdict) -> str | None:
    made = choice_made(verdict)
    return name_of(made) if made else None


def _graded(verdict: StoredVerdict, made: str | None) -> StoredVerdict:
    if made is None:
        return verdict
    index = [name_of(choice) for choice in verdict.choices].index(made)
    loss = verdict.choices[0].equity - verdict.choices[index].equity
    size = next((size for size in reversed(SIZES) if loss >= SIZES[size]), None)
    reasons = verdict.reasons if size else []
    return verdict.model_copy(update={"made": index, "loss": loss, "size": size, "reasons": reasons})
