"""Reading a position however it is written: as position text, an XGID or a GNU Backgammon ID."""

import base64
import re
from dataclasses import dataclass, field

from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, CHECKERS, Counts, Dice, Option, RuleSet
from nardi.rules.situation import Owner

_XGID = re.compile(r"(?:xgid\s*=\s*)?([-A-Za-z]{26})((?::-?\w{1,4}){8,9})(?![:\w])", re.IGNORECASE | re.ASCII)
_GNU_ID = re.compile(
    r"(?:(?:gnubg|gnu|position) ?id\s*[:=]?\s*)?([A-Za-z0-9+/]{14})"
    r"(?:\s*(?::|match id\s*:)\s*([A-Za-z0-9+/]{12}))?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Setup:
    """A position and whatever came with it, from the mover's side. The position is not yet checked."""

    mover: Counts
    opponent: Counts
    dice: Dice | None = None
    stake: int = 1
    owner: Owner = "centre"
    length: int | None = None
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    options: dict[str, Option] = field(default_factory=dict)


def read_setup(text: object, rules: RuleSet) -> Setup:
    if not isinstance(text, str):
        raise InvalidInput(f"position must be text, not {quoted(text)}")
    text = text.strip()
    xgid, gnu_id = _XGID.match(text), _GNU_ID.fullmatch(text)
    if (xgid or gnu_id) and rules.game.layout != "opposed":
        raise InvalidInput(
            f"an XGID or GNU ID cannot hold a position of {rules.game.name}: use position text"
        )
    if xgid:
        return _read_xgid(xgid[1], xgid[2].split(":")[1:])
    if gnu_id:
        return _read_gnu_id(gnu_id[1], gnu_id[2])
    if text.lower().startswith("xgid"):
        raise InvalidInput("an XGID is a board of 26 characters, then nine fields, each after a colon")
    position = Position.parse(text, rules)
    return Setup(position.mover, position.opponent)


def _side(points_and_bar: list[int]) -> Counts:
    return (max(CHECKERS - sum(points_and_bar), 0), *points_and_bar, 0)


def _read_xgid(board: str, fields: list[str]) -> Setup:
    rolled = fields.pop(3).upper()
    try:
        cube, owner, turn, bottom_score, top_score, flags, length = map(int, fields[:7])
    except ValueError:
        raise InvalidInput("an XGID's fields after the board must be numbers, but for the dice") from None
    if not 0 <= cube <= 30 or owner not in (-1, 0, 1) or turn not in (-1, 1):
        raise InvalidInput("the XGID's cube, owner or turn is out of range")
    if not re.fullmatch("[1-6]{2}|00|[DBR]", rolled):
        raise InvalidInput(f"the XGID's dice must be two digits from 1 to 6, 00 or D, not {quoted(rolled)}")
    if board[0].isupper() or board[BAR].islower():
        raise InvalidInput("the XGID has checkers on the other side's bar")
    bottom = _side([ord(mark) - ord("A") + 1 if mark.isupper() else 0 for mark in board[1:]])
    top = _side([ord(mark) - ord("a") + 1 if mark.islower() else 0 for mark in board[BAR - 1 :: -1]])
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
        raise InvalidInput(f"{quoted(position_id)} is not a GNU position ID: it holds too many checkers")
    opponent, mover = _side(runs[:BAR]), _side(runs[BAR : 2 * BAR])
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
