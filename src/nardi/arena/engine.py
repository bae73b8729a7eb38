"""What the server asks of an engine. It is shown positions and scores, never a table or its seed."""

import random
from collections.abc import Sequence

from nardi.engine.answers import Candidate, CubeAdvice
from nardi.engine.cache import is_compiled
from nardi.rules import events
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation
from nardi.rules.state import MatchState


class Engine:
    """The package's engine; pass a subclass to play another. Calls block, and come from any thread.

    The imports are late so that Numba loads in the background, not before the first page.
    """

    def is_compiled(self) -> bool:
        return is_compiled()

    def warm_up(self) -> None:
        from nardi.engine.warmup import warm_up

        warm_up()

    def choose_action(self, state: MatchState, level: str) -> events.Action | None:
        """None means roll."""
        from nardi.engine.opponent import choose_action

        return choose_action(state, level, random.Random())

    def best_plays(self, situation: Situation, dice: Dice) -> Sequence[Candidate]:
        from nardi.engine.advice import hint

        return hint(situation, dice)

    def cube_advice(self, situation: Situation) -> CubeAdvice:
        from nardi.engine.advice import cube_advice

        return cube_advice(situation)

    def answer_advice(self, state: MatchState) -> events.Action:
        from nardi.engine.opponent import answer_advice

        return answer_advice(state)
