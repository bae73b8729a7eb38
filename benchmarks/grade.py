"""Make graded decisions for a game that has no outside benchmark, by rolling out self-play positions.

The file is in the form that `decisions.py` reads. An interrupted run resumes where it stopped.
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any

import nardi
from nardi.engine.rollout import RolloutSettings, roll_out_plays, roll_out_position

# Only this share of a game's decisions is taken, so that the positions come from many games.
SHARE_TAKEN = 0.15
# The best two plays are always rolled out. Others that `strong` puts more than MARGIN behind keep `strong`'s
# equity.
CONTENDERS, MARGIN = 5, 0.06
# After FIRST_TRIALS, only the plays within SECOND_MARGIN get more trials, with new dice.
FIRST_TRIALS, SECOND_MARGIN = 36, 0.025
# As in the usual PR, a decision counts only if some play loses this much.
TRIVIAL = 0.001
# A raise, or the answer to one, is graded only if its two choices are closer than this.
CLOSE_CUBE = 0.2
# After FIRST_TRIALS, a cube decision gets more only if this change of equity would reverse an action.
SECOND_CUBE_MARGIN = 0.08
SAVE_EVERY = 20
Case = dict[str, Any]


def play_decisions(rules: nardi.RuleSet) -> Iterator[tuple[nardi.Situation, tuple[int, ...]]]:
    for seed in count(1):
        match, rng = nardi.Match(rules, seed=seed), random.Random(seed)
        while match.result is None:
            if match.dice and rng.random() < SHARE_TAKEN:
                hints = nardi.hint(match, level="instant", top=10**6)
                if hints and hints[0].equity - hints[-1].equity > TRIVIAL:
                    yield match.situation, match.dice
            nardi.computer_action(match, "instant")


def cube_decisions(rules: nardi.RuleSet) -> Iterator[nardi.Situation]:
    for seed in count(1):
        match, rng = nardi.Match(rules, seed=seed), random.Random(seed)
        while match.result is None:
            if match.may_raise and rng.random() < SHARE_TAKEN:
                advice = nardi.cube_hint(match, level="instant")
                if TRIVIAL < abs(gain_of_raise(advice)) < CLOSE_CUBE or is_close_answer(advice):
                    yield match.situation
            nardi.computer_action(match, "instant")


def gain_of_raise(advice: nardi.CubeAdvice) -> float:
    return min(advice.double_take, advice.double_pass) - advice.no_double


def is_close_answer(advice: nardi.CubeAdvice) -> bool:
    return abs(advice.double_take - advice.double_pass) < CLOSE_CUBE


def losses(situation: nardi.Situation, dice: tuple[int, ...], settings: RolloutSettings) -> dict[str, float]:
    hints = nardi.hint(situation, dice, level="strong", top=10**6)
    loss = {each.play: hints[0].equity - each.equity for each in hints}
    close = [play for rank, play in enumerate(islice(loss, CONTENDERS)) if rank < 2 or loss[play] < MARGIN]
    for each_round in (replace(settings, trials=FIRST_TRIALS, seed=settings.seed + 1), settings):
        if len(close) > 1:
            *_, result = roll_out_plays(situation, close, each_round)
            rolled = {each.play: each.loss.mean for each in result.plays}
            # The plays not rolled out keep their distance behind the previous leader.
            loss = {play: behind + rolled[close[0]] for play, behind in loss.items()} | rolled
            close = [play for play, behind in rolled.items() if behind < SECOND_MARGIN]
    return {str(play.position): round(behind, 4) for play, behind in loss.items()}


def play_case(situation: nardi.Situation, dice: tuple[int, ...], settings: RolloutSettings) -> Case:
    query = {"ask": "hint", "rules": situation.rules.game.name, "options": {"cube": "off"}}
    query |= {"position": str(situation.position), "dice": dice}
    return {"query": query, "loss": losses(situation, dice, settings)}


def cube_case(situation: nardi.Situation, settings: RolloutSettings) -> Case:
    for each_round in (replace(settings, trials=FIRST_TRIALS, seed=settings.seed + 1), settings):
        *_, result = roll_out_position(situation, each_round)
        advice = result.advice
        if min(abs(gain_of_raise(advice)), abs(advice.double_take - advice.double_pass)) > SECOND_CUBE_MARGIN:
            break
    query = {"ask": "cube", "rules": situation.rules.game.name, "position": str(situation.position)}
    query["cube"] = {"value": situation.stake, "owner": situation.owner}
    equities = {name: round(getattr(advice, name), 4) for name in ("no_double", "double_take", "double_pass")}
    scored = {"score_double": abs(gain_of_raise(advice)) < CLOSE_CUBE, "score_take": is_close_answer(advice)}
    return {"query": query} | equities | scored


def missing_cases(
    game: str, cases: list[Case], plays: int, cubes: int, settings: RolloutSettings
) -> Iterator[Case]:
    """Yield the cases that are still needed to have this many checker plays and cube decisions."""
    plays_done = sum("loss" in case for case in cases)
    cubes_done = len(cases) - plays_done
    # Each case has its own seed. None is `best`'s, since shared noise would count in its favour.
    seeded = (replace(settings, seed=2 * number + 1) for number in count(len(cases)))
    if plays_done < plays:
        for situation, dice in islice(play_decisions(nardi.rule_set(game, cube="off")), plays_done, plays):
            yield play_case(situation, dice, next(seeded))
    if cubes_done < cubes and nardi.rule_set(game).cube != "off":
        for situation in islice(cube_decisions(nardi.rule_set(game)), cubes_done, cubes):
            yield cube_case(situation, next(seeded))


def save(cases: list[Case], path: Path) -> None:
    text = "".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("out", type=Path)
    parser.add_argument("--positions", type=int, default=1000, help="how many checker plays")
    parser.add_argument("--cubes", type=int, default=200, help="how many cube decisions, if there is a cube")
    parser.add_argument("--trials", type=int, default=288)
    parser.add_argument("--truncate", type=int, default=10)
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    settings = RolloutSettings(arguments.trials, arguments.truncate, threads=arguments.threads)
    cases: list[Case] = []
    if arguments.out.exists():
        cases = [json.loads(line) for line in gzip.decompress(arguments.out.read_bytes()).splitlines()]
    try:
        for case in missing_cases(arguments.game, cases, arguments.positions, arguments.cubes, settings):
            cases.append(case)
            if len(cases) % SAVE_EVERY == 0:
                save(cases, arguments.out)
    finally:
        save(cases, arguments.out)


if __name__ == "__main__":
    main()
