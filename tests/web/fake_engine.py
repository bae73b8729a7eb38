"""An engine that needs no compiling, and that a test steers by leaving files in a folder."""

import random
import time

from nardi.arena.engine import Engine
from nardi.engine.answers import Candidate, CubeAdvice, Probabilities
from nardi.rules import events
from nardi.rules.state import Phase
from nardi.rules.turn import Turn

CHANCES = Probabilities(0.5, 0.2, 0.01, 0.1, 0.02)


class FakeEngine(Engine):
    """Plays at random, takes every raise, and accepts a resignation unless it is of an oin.

    `compiling` and `thinking` hold it up for as long as they exist; `broken` and `cannot_start` make it fail;
    `raises` makes it raise whenever it may. `querying` holds up queries, which then find no plays.
    """

    def __init__(self, switches):
        self._switches = switches

    def _on(self, switch):
        return (self._switches / switch).exists()

    def _wait_while(self, switch):
        while self._on(switch):
            time.sleep(0.01)

    def is_compiled(self):
        return not self._on("compiling")

    def warm_up(self):
        self._wait_while("compiling")
        if self._on("cannot_start"):
            raise RuntimeError("the fake engine cannot start")

    def choose_action(self, state, level):
        self._wait_while("thinking")
        if self._on("broken"):
            raise RuntimeError("the fake engine is broken")
        side = state.to_act
        if state.phase is Phase.PLAY:
            plays = Turn(state.position(), state.dice).plays()
            return events.Played(side, random.choice(plays).steps if plays else ())
        if state.phase is Phase.RESIGNING:
            refuses = state.resignation.offer.win == "oin"
            return (events.ResignationRefused if refuses else events.ResignationAccepted)(side)
        if state.phase is Phase.ROLL:
            return events.Raised(side) if self._on("raises") and state.situation().raise_can_gain else None
        return self.answer_advice(state)

    def answer_query(self, question):
        if not self._on("querying"):
            return super().answer_query(question)
        self._wait_while("querying")
        return {"plays": []}

    def best_plays(self, situation, dice, top=5):
        plays = Turn(situation.position, dice).plays()[:top]
        return [Candidate(play, -rank / 10, CHANCES, depth=0) for rank, play in enumerate(plays)]

    def cube_advice(self, situation):
        return CubeAdvice(0.6, 0.7, 1.0, double=True, take=True, beaver=False, probabilities=CHANCES)

    def answer_advice(self, state):
        return events.Taken(state.to_act)
