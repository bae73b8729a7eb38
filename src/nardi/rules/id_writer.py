"""Writes a situation as an XGID or a GNU Backgammon ID."""

import base64
from collections.abc import Sequence

from nardi.rules.errors import InvalidInput
from nardi.rules.id_reader import USUAL_CUBE_POWER, check_layout
from nardi.rules.ruleset import BAR, POINTS
from nardi.rules.situation import Situation

_HIGHEST_CUBE_POWER = 15


def xgid(situation: Situation, dice: Sequence[int] = ()) -> str:
    """Return the XGID, with the mover at the bottom.

    Of the house rules, it holds only Jacoby, beavers and the cube's limit.
    """
    power, rules = _cube_power(situation), situation.rules
    mover, opponent = situation.position.mover, situation.position.opponent
    counts = [-opponent[BAR], *(mover[point] - opponent[BAR - point] for point in POINTS), mover[BAR]]
    board = "".join(
        chr(ord("A" if count > 0 else "a") + abs(count) - 1) if count else "-" for count in counts
    )
    fields = (
        power,
        {"centre": 0, "mover": 1, "opponent": -1}[situation.owner],
        1,
        "".join(map(str, sorted(dice, reverse=True))) or "00",
        *situation.score,
        int(situation.crawford) if situation.length else rules.jacoby + 2 * rules.beaver,
        situation.length or 0,
        rules.cube_limit.bit_length() - 1 if rules.cube_limit else max(power + 1, USUAL_CUBE_POWER),
    )
    return f"XGID={board}:{':'.join(map(str, fields))}"


def gnu_id(situation: Situation, dice: Sequence[int] = ()) -> str:
    """Return `PositionID:MatchID`, with the mover as player 1. Of the house rules, it holds only Jacoby."""
    power, position = _cube_power(situation), situation.position
    runs = "".join(
        "1" * count + "0" for side in (position.opponent, position.mover) for count in side[1 : BAR + 1]
    )
    high, low = sorted(dice, reverse=True) or (0, 0)
    mover_score, opponent_score = (min(points, 2**15 - 1) for points in situation.score)
    fields = {
        0: power,
        4: {"centre": 3, "mover": 1, "opponent": 0}[situation.owner],
        6: 1,  # on roll
        7: situation.crawford,
        8: 1,  # the game is being played
        11: 1,  # to decide
        15: high,
        18: low,
        21: situation.length or 0,
        36: opponent_score,
        51: mover_score,
        66: not situation.rules.jacoby,
    }
    match = sum(value << first for first, value in fields.items())
    return f"{_base64(int(runs[::-1], 2), 10)}:{_base64(match, 9)}"


def _cube_power(situation: Situation) -> int:
    check_layout(situation.rules)
    if situation.stake.bit_count() != 1 or situation.stake > 2**_HIGHEST_CUBE_POWER:
        raise InvalidInput(f"an XGID or GNU ID cannot hold a cube of {situation.stake}: use position text")
    return situation.stake.bit_length() - 1


def _base64(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")
