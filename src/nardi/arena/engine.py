"""All that the server asks of an engine. It is shown positions and scores, never a match's seed."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from nardi import query
from nardi.coach.review import RecordedDecision, ReviewedMove, review_decision
from nardi.coach.tools.scores import Away
from nardi.coach.verdicts import CubeAction, Decision, Verdict
from nardi.engine.answers import Candidate, CubeAdvice, Estimate, RollValue
from nardi.engine.cache import is_compiled
from nardi.rules import events
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation
from nardi.rules.state import MatchState

if TYPE_CHECKING:
    from nardi.coach.tools.race_counts import RaceCounts
    from nardi.coach.tools.score_grid import BestAtScore
    from nardi.coach.tools.take_points import MatchTables
    from nardi.coach.tools.two_plays import PlayByRoll


class Engine:
    """The package's engine. Pass a subclass to `create_app` to use another.

    Calls block, and come from any thread or from a subprocess, so an engine must be picklable.
    The imports are late so that Numba loads in the background, not before the first page.
    """

    def is_compiled(self) -> bool:
        return is_compiled()

    def warm_up(self) -> None:
        from nardi.engine.warmup import warm_up

        warm_up()

    def choose_action(self, state: MatchState, level: str) -> events.Action | None:
        """Return the computer's action, or None if it rolls."""
        from nardi.engine.opponent import choose_action

        return choose_action(state, level, random.Random())

    def best_plays(self, situation: Situation, dice: Dice, top: int = 5) -> Sequence[Candidate]:
        from nardi.engine.advice import hint

        return hint(situation, dice, top=top)

    def cube_advice(self, situation: Situation) -> CubeAdvice:
        from nardi.engine.advice import cube_advice

        return cube_advice(situation)

    def answer_advice(self, state: MatchState) -> events.Action:
        """Return the best answer to the raise or beaver that is on offer."""
        from nardi.engine.opponent import answer_advice

        return answer_advice(state)

    def answer_query(self, question: query.Question) -> dict[str, Any]:
        return query.answer_question(question)

    def judge(self, decision: Decision, made: Play | CubeAction | None, level: str) -> Verdict:
        from nardi.coach.judge import judge

        return judge(decision, made, level)

    def review_decision(self, recorded: RecordedDecision, level: str) -> ReviewedMove:
        return review_decision(recorded, level)

    def match_winning_chance(self, situation: Situation, equity: float) -> float | None:
        from nardi.engine.advice import match_winning_chance

        return match_winning_chance(situation, equity)

    def roll_values(self, situation: Situation) -> list[RollValue]:
        from nardi.engine.advice import roll_values

        return roll_values(situation)

    def score_row(
        self, situation: Situation, dice: Dice, length: int, mine: Away
    ) -> "list[BestAtScore | None]":
        from nardi.coach.tools.score_grid import grid_row

        return grid_row(situation, dice, length, mine)

    def match_tables(self, situation: Situation, length: int) -> "MatchTables":
        from nardi.coach.tools.take_points import match_tables

        return match_tables(situation, length)

    def race_counts(self, position: Position) -> "RaceCounts | None":
        from nardi.coach.tools.race_counts import race_counts

        return race_counts(position)

    def play_by_roll(self, situation: Situation, play: Play) -> "PlayByRoll":
        from nardi.coach.tools.two_plays import play_by_roll

        return play_by_roll(situation, play)

    def roll_out(self, situation: Situation, play: Play | None, block: int) -> tuple[int, list[Estimate]]:
        """Roll out one block. Return its trials, and the equity of the play, or of no raise and of a take."""
        from nardi.engine import rollout

        settings = rollout.RolloutSettings(rollout.BLOCK, seed=block, threads=1)
        if play is not None:
            *_, plays = rollout.roll_out_plays(situation, [play], settings)
            return plays.trials, [plays.plays[0].equity]
        *_, cube = rollout.roll_out_position(situation, settings)
        return cube.trials, [each for each in (cube.no_double, cube.double_take) if each]
