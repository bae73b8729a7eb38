"""What a run starts from, and whether it is a new one or an interrupted one."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nardi.engine.network import Weights, weights_named
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.ruleset import RuleSet
from nardi.training import puretd, teacher
from nardi.training.learner import random_network
from nardi.training.run import METHODS, Stage

SMALL_LAYERS = (128, 32)
LARGE_LAYERS = (512, 256, 64)
DEFAULT_MINUTES = 60.0
CREDITS = {"teacher": teacher.CREDIT, "mixture": puretd.CREDIT}


def plan_run(
    rules: RuleSet,
    path: Path,
    start: str | None,
    method: str | None,
    minutes: float | None,
    rate: float | None,
    seed: int,
) -> tuple[Weights, Stage]:
    """The weights to begin with, and the stage to spend. What is None takes its default.

    An existing file is gone on with, never replaced: its unfinished stage if it has one, else a new one.
    """
    if method is not None and method not in METHODS:
        raise InvalidInput(f"the method must be one of {', '.join(METHODS)}, not {quoted(method)}")
    stage = None
    if path.exists():
        weights = Weights.load(path)
        if weights.game != rules.game.name:
            raise InvalidInput(f"{path} holds weights for {weights.game}, not {rules.game.name}")
        stage = _unfinished_stage(weights)
    else:
        weights = _first_weights(rules, start or "scratch", seed)
    if stage and method in (None, stage.method):
        stage = replace(stage, minutes=minutes or stage.minutes, rate=rate or stage.rate)
        weights = replace(weights, recipe=weights.recipe[:-1])
    else:
        method = method or ("exact" if weights.recipe else "sampled")
        stage = Stage(rules.game.name, method, minutes or DEFAULT_MINUTES, rate or METHODS[method].rate, seed)
    if credit := CREDITS.get(stage.method):
        teacher.check_rules(rules)
        if credit not in weights.credit:
            weights = replace(weights, credit=f"{weights.credit} {credit}".strip())
    if stage.method == "teacher":
        teacher.check_installed()
    return weights, stage


def _unfinished_stage(weights: Weights) -> Stage | None:
    stage = Stage(**weights.recipe[-1]) if weights.recipe else None
    return stage if stage and stage.spent < stage.minutes else None


def _first_weights(rules: RuleSet, start: str, seed: int) -> Weights:
    if start != "scratch":
        return weights_named(start, rules)
    rng = np.random.default_rng(seed)
    return Weights(rules.game.name, random_network(SMALL_LAYERS, rng), random_network(LARGE_LAYERS, rng))
