"""nardi and its peers behind one interface. Each counts the processor time of its checker plays."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Protocol

from nardi import Position, Situation, Step
from nardi.engine.levels import ADVISING_LEVELS
from nardi.engine.opponent import choose_play
from nardi.query import read_question
from nardi.rules.ruleset import BAR, CHECKERS, POINTS, Dice
from nardi.rules.steps import apply_step
from nardi.rules.turn import Turn

NARDI = [sys.executable, "-c", "from nardi.cli import main; main()"]
Query = dict[str, Any]


class Player(Protocol):
    name: str

    def play(self, query: Query) -> str | None:
        """The position that it moves to; None if it is only timed."""

    def cube(self, query: Query) -> tuple[bool, bool] | None:
        """Whether it raises, and whether it takes; None if its cube is not graded."""

    def seconds(self) -> float:
        """A clock that runs while it chooses plays."""


def talk_to(command: list[str]) -> "subprocess.Popen[str]":
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Nardi:
    """Through `nardi query` with its default five plays, so reading and writing the JSON is timed too."""

    def __init__(self, level: str) -> None:
        self.name, self._level, self._process = f"nardi {level}", level, talk_to([*NARDI, "query"])

    def _ask(self, query: Query) -> Any:
        print(json.dumps(query | {"level": self._level}), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def play(self, query: Query) -> str:
        return self._ask(query)["plays"][0]["position"]

    def cube(self, query: Query) -> tuple[bool, bool]:
        reply = self._ask(query)
        return reply["double"], reply["take"]

    def seconds(self) -> float:
        user, system = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class WeakNardi:
    """The levels that err on purpose give no hints, so they play in this process."""

    def __init__(self, level: str) -> None:
        self.name, self._level, self._random = f"nardi {level}", level, random.Random(0)

    def play(self, query: Query) -> str:
        asked = read_question(query)
        steps = choose_play(asked.situation, asked.dice, self._level, self._random)
        return str(Turn(asked.situation.position, asked.dice).finish(steps).position)

    def cube(self, query: Query) -> None:
        return None

    def seconds(self) -> float:
        return time.process_time()


class Sage:
    """Open Sage. Only its own call is timed."""

    def __init__(self, level: str) -> None:
        from bgsage import BgBotAnalyzer

        self.name, self._seconds = f"Open Sage {level}", 0.0
        self._analyser = BgBotAnalyzer(eval_level=level, parallel_threads=1)

    def play(self, query: Query) -> str:
        asked = read_question(query)
        board, stakes = sage_board(asked.situation.position), self._stakes(asked.situation)
        began = time.process_time()
        after = self._analyser.checker_play(board, *asked.dice, **stakes).moves[0].board
        self._seconds += time.process_time() - began
        mover = [max(after[point], 0) for point in POINTS] + [after[BAR], 0]
        opponent = [max(-after[BAR - point], 0) for point in POINTS] + [after[0], 0]
        return str(
            Position(asked.situation.rules, *((CHECKERS - sum(side), *side) for side in (mover, opponent)))
        )

    def cube(self, query: Query) -> tuple[bool, bool]:
        situation = read_question(query).situation
        reply = self._analyser.cube_action(sage_board(situation.position), **self._stakes(situation))
        return reply.should_double, reply.should_take

    def seconds(self) -> float:
        return self._seconds

    @staticmethod
    def _stakes(situation: Situation) -> dict[str, Any]:
        away = [situation.length - points if situation.length else 0 for points in situation.score]
        return {
            "cube_value": situation.stake,
            "cube_owner": {"centre": "centered", "mover": "player", "opponent": "opponent"}[situation.owner],
            "away1": away[0],
            "away2": away[1],
            "is_crawford": situation.crawford,
            "jacoby": situation.rules.jacoby,
            "beaver": situation.rules.beaver,
        }


def sage_board(position: Position) -> list[int]:
    mover, opponent = position.mover, position.opponent
    return [opponent[BAR], *(mover[point] - opponent[BAR - point] for point in POINTS), mover[BAR]]


class Gnubg:
    """GNU Backgammon with its default move filter and pruning nets. Only its own call is timed."""

    def __init__(self, plies: int) -> None:
        self.name, self._plies, self._seconds = f"GNU Backgammon {plies}-ply", plies, 0.0
        self._process = talk_to([*self._interpreter(), str(Path(__file__).with_name("gnubg_bridge.py"))])

    def _interpreter(self) -> list[str]:
        program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
        if program is None:
            sys.exit("GNU Backgammon is not installed: on Debian, apt install gnubg gnubg-data")
        return [program, "-t", "-q", "-r", "-p"]

    def _ask(self, situation: Situation, dice: Dice) -> Any:
        position, rules = situation.position, situation.rules
        ask = {
            "board": [position.opponent[1 : BAR + 1], position.mover[1 : BAR + 1]],
            "dice": dice,
            "plies": self._plies,
            "cubeful": int(rules.cube != "off"),
            "stake": situation.stake,
            "owner": {"centre": -1, "opponent": 0, "mover": 1}[situation.owner],
            "length": situation.length or 0,
            "score": situation.score[::-1],
            "crawford": int(situation.crawford),
            "jacoby": int(rules.jacoby),
            "beaver": int(rules.beaver),
        }
        print(json.dumps(ask), file=self._process.stdin, flush=True)
        line = next(line for line in self._process.stdout if line.startswith("answer"))
        answer, seconds = json.loads(line.removeprefix("answer"))
        self._seconds += seconds
        return answer

    def reached(self, situation: Situation, dice: Dice) -> Position:
        places, position = self._ask(situation, dice), situation.position
        sides = position.mover, position.opponent
        for source, target in zip(places[::2], places[1::2], strict=True):
            if source > 0:
                hit = target > 0 and sides[1][BAR - target] == 1
                sides = apply_step(position.rules.game, *sides, Step(source, max(target, 0), 0, hit))
        return Position(position.rules, *sides)

    def play(self, query: Query) -> str | None:
        asked = read_question(query)
        return str(self.reached(asked.situation, asked.dice))

    def cube(self, query: Query) -> tuple[bool, bool] | None:
        no_double, take, drop = self._ask(read_question(query).situation, ())
        return min(take, drop) > no_double, take <= drop

    def seconds(self) -> float:
        return self._seconds


class GnubgWheel(Gnubg):
    """PyPI's build of GNU Backgammon, which has vector code. It is GPL, so it has an environment of its own.

    It is only timed: it has no call for cube decisions, and it cuts a play short at a checker borne off.
    """

    def __init__(self, plies: int) -> None:
        super().__init__(plies)
        self.name += ", the wheel"

    def _interpreter(self) -> list[str]:
        isolated = ["--quiet", "--isolated", "--no-project", "--python", sys.executable]
        return ["uv", "run", *isolated, "--with", "gnubg==1.1.0a16", "python"]

    def play(self, query: Query) -> None:
        asked = read_question(query)
        self._ask(asked.situation, asked.dice)

    def cube(self, query: Query) -> None:
        return None


def player_named(name: str) -> Player:
    """`instant` and the other levels, `sage:3ply`, `gnubg:2` or `wheel:2`."""
    program, _, setting = name.partition(":")
    if program == "sage":
        return Sage(setting)
    if program == "gnubg":
        return Gnubg(int(setting))
    if program == "wheel":
        return GnubgWheel(int(setting))
    return Nardi(name) if name in ADVISING_LEVELS else WeakNardi(name)
