"""Positions as other programs write them: the XGID and the GNU Backgammon ID."""

import base64
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import BAR, NEEDS, POINTS, Counts, Dice, Option, RuleSet, is_on, side_of

if TYPE_CHECKING:
    from nardi.rules.situation import Owner, Situation
from nardi.rules.errors import Flaw, FlawedInput

_XGID = re.compile(r"(?:xgid\s*=\s*)?([-A-Za-z]{26})((?::-?\w{1,4}){8,9})(?![:\w])", re.IGNORECASE | re.ASCII)
_GNU_ID = re.compile(
    r"(?:(?:gnubg|gnu|position) ?id\s*[:=]?\s*)?([A-Za-z0-9+/]{14})"
    r"(?:(?:\s*(?::|match id\s*:)\s*|\s+)([A-Za-z0-9+/]{12}))?",
    re.IGNORECASE | re.ASCII,
)
# An ID as it is copied from a program, in the midst of a diagram.
_LABELLED = re.compile(
    r"xgid\s*=\s*\S+|(?:position id\s*:\s*\S{14}\s+match id\s*:\s*\S{12}|gnubg ?id\s*[:=]?\s*\S{14}:\S{12})",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_TEXT = 10_000
_HIGHEST_CUBE_POWER = 15
_USUAL_CUBE_POWER = 10


@dataclass(frozen=True)
class Setup:
    """A position and whatever came with it, from the mover's side. The position is not yet checked."""

    mover: Counts
    opponent: Counts
    dice: Dice | None = None
    stake: int = 1
    owner: "Owner" = "centre"
    length: int | None = None
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    options: dict[str, Option] = field(default_factory=dict)

    def added_to(self, rules: RuleSet, stated: Container[str] = ()) -> RuleSet:
        """The rules with the options that came along, but for those that are stated or ruled out."""
        brought = {
            name: value
            for name, value in self.options.items()
            if name not in stated and all(is_on(getattr(rules, need)) for need in NEEDS[name])
        }
        return rule_set(rules, **brought)


def read_id(text: str, rules: RuleSet) -> Setup | None:
    """None for text that is no ID."""
    labelled = _LABELLED.search(text[:_LONGEST_TEXT])
    text = labelled[0] if labelled else text.strip()
    as_xgid, as_gnu_id = _XGID.match(text), _GNU_ID.fullmatch(text)
    if as_xgid or as_gnu_id:
        _check_layout(rules)
    if as_xgid:
        return _read_xgid(as_xgid[1], as_xgid[2].split(":")[1:])
    if as_gnu_id:
        return _read_gnu_id(as_gnu_id[1], as_gnu_id[2])
    if text.lower().startswith("xgid"):
        raise FlawedInput(
            Flaw.BAD_ID, "an XGID is a board of 26 characters, then nine fields, each after a colon"
        )
    return None


def xgid(situation: "Situation", dice: Sequence[int] = ()) -> str:
    """With the mover at the bottom. It names no house rule but Jacoby and beavers."""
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
        max(power + 1, _USUAL_CUBE_POWER),
    )
    return f"XGID={board}:{':'.join(map(str, fields))}"


def gnu_id(situation: "Situation", dice: Sequence[int] = ()) -> str:
    """`PositionID:MatchID`, with the mover as player 1. It names no house rule but Jacoby."""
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


def _check_layout(rules: RuleSet) -> None:
    if rules.game.layout != "opposed":
        raise FlawedInput(
            Flaw.ID_OF_OTHER_GAME,
            f"an XGID or GNU ID cannot hold a position of {rules.game.name}: use position text",
        )


def _cube_power(situation: "Situation") -> int:
    _check_layout(situation.rules)
    if situation.stake.bit_count() != 1 or situation.stake > 2**_HIGHEST_CUBE_POWER:
        raise InvalidInput(f"an XGID or GNU ID cannot hold a cube of {situation.stake}: use position text")
    return situation.stake.bit_length() - 1


def _base64(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _read_xgid(board: str, fields: list[str]) -> Setup:
    rolled = fields.pop(3).upper()
    try:
        cube, owner, turn, bottom_score, top_score, flags, length = map(int, fields[:7])
    except ValueError:
        raise FlawedInput(
            Flaw.BAD_ID, "an XGID's fields after the board must be numbers, but for the dice"
        ) from None
    if not 0 <= cube <= 30 or owner not in (-1, 0, 1) or turn not in (-1, 1):
        raise FlawedInput(Flaw.BAD_ID, "the XGID's cube, owner or turn is out of range")
    if not re.fullmatch("[1-6]{2}|00|[DBR]", rolled):
        raise FlawedInput(
            Flaw.BAD_ID, f"the XGID's dice must be two digits from 1 to 6, 00 or D, not {quoted(rolled)}"
        )
    if board[0].isupper() or board[BAR].islower():
        raise FlawedInput(Flaw.BAD_ID, "the XGID has checkers on the other side's bar")
    bottom = side_of([ord(mark) - ord("A") + 1 if mark.isupper() else 0 for mark in board[1:]])
    top = side_of([ord(mark) - ord("a") + 1 if mark.islower() else 0 for mark in board[BAR - 1 :: -1]])
    mover, opponent = (bottom, top)[::turn]
    mover_score, opponent_score = (bottom_score, top_score)[::turn]
    return Setup(
        mover,
        opponent,
        tuple(map(int, rolled)) if rolled.isdigit() and rolled != "00" else None,
        2**cube,
        "centre" if not owner else "mover" if owner == turn else "opponent",
        length or None,
        (mover_score, opponent_score),
        crawford=bool(length and flags & 1),
        options={} if length else {"jacoby": bool(flags & 1), "beaver": bool(flags & 2)},
    )


def _bits(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=="), "little")


def _read_gnu_id(position_id: str, match_id: str | None) -> Setup:
    runs = [len(run) for run in f"{_bits(position_id):080b}"[::-1].split("0")]
    if len(runs) <= 2 * BAR or any(runs[2 * BAR :]):
        raise FlawedInput(
            Flaw.BAD_ID, f"{quoted(position_id)} is not a GNU position ID: it holds too many checkers"
        )
    opponent, mover = side_of(runs[:BAR]), side_of(runs[BAR : 2 * BAR])
    if match_id is None:
        return Setup(mover, opponent)
    packed = _bits(match_id)

    def bits(first: int, count: int = 1) -> int:
        return packed >> first & (1 << count) - 1

    on_roll, owner, length, scores = bits(6), bits(4, 2), bits(21, 15), (bits(36, 15), bits(51, 15))
    return Setup(
        mover,
        opponent,
        (bits(15, 3), bits(18, 3)) if bits(15, 6) else None,
        2 ** bits(0, 4),
        "centre" if owner > 1 else "mover" if owner == on_roll else "opponent",
        length or None,
        (scores[on_roll], scores[1 - on_roll]),
        crawford=bool(length and bits(7)),
        options={} if length else {"jacoby": not bits(66)},
    )
