"""Reads the position IDs of other programs: the XGID, the GNU Backgammon ID and OpenGammon's OGID.

A position that GNU Backgammon has saved as SGF says the same, and is read like an ID.
"""

import base64
import re
from dataclasses import replace

from nardi.rules.errors import Flaw, FlawedInput, InvalidInput, quoted
from nardi.rules.id_search import find_ids, two_positions
from nardi.rules.parsed_position import ParsedPosition
from nardi.rules.ruleset import (
    BAR,
    CHECKERS,
    OFF,
    POINTS,
    Option,
    RuleSet,
    side_of,
)

USUAL_CUBE_POWER = 10
_OGID_FIELDS = re.compile(
    r"(?P<white>[0-9a-o]*):(?P<black>[1-9a-p]*)"
    r":(?P<owner>[NWBD?])(?P<power>[12]?[0-9])(?P<action>[NOTP]):(?P<dice>[1-6]{2}|00|):(?P<acted>[WB])"
    r"(?::(?P<state>[A-Z]*)(?::(?P<white_score>[0-9]{0,9})(?::(?P<black_score>[0-9]{0,9})"
    r"(?::(?P<length>[0-9]{0,9})(?P<kind>C|L|G[0-9]*|)(?::[0-9]*(?::(?P<checkers>[0-9]{0,9}):?)?)?)?)?)?)?"
)
_SGF = re.compile(r"\(\s*;[^()]{0,200}?GM\s*\[6[]:]")
_SGF_VALUE = re.compile(r"\[((?:[^]\\]|\\.)*+)(?:]|\\?$)", re.DOTALL)
_SGF_PROPERTY = re.compile(rf"([A-Z]{{1,2}})((?:\s*+{_SGF_VALUE.pattern})++)", re.DOTALL)


def read_id(text: str, rules: RuleSet) -> ParsedPosition | None:
    """Return what the ID in a text holds, or None if there is no ID. Refuse IDs of different positions."""
    if _SGF.search(text):
        check_layout(rules)
        return _read_saved_position(text)
    found = find_ids(text, _is_position_id)
    if not any(found):
        return None
    check_layout(rules)
    xgids, ogids = list(map(_read_xgid, found.xgids)), list(map(_read_ogid, found.ogids))
    gnu_ids = [_read_gnu_id(*each) for each in found.gnu_ids]
    # Some programs print one position in several notations, of which the XGID says most about the rules.
    first, *others = *xgids, *ogids, *gnu_ids
    if gnu_ids and found.gnu_ids[0][1] is None:
        # Without a match ID, it can disagree only about the board.
        others[-1:] = [replace(first, mover=gnu_ids[0].mover, opponent=gnu_ids[0].opponent)]
    if any(_decision(each) != _decision(first) for each in others) or any(
        each.options != same_notation[0].options
        for same_notation in (xgids, ogids, gnu_ids)
        for each in same_notation
    ):
        raise two_positions()
    return first


def _decision(parsed: ParsedPosition) -> ParsedPosition:
    """Return the part of a parsed position that every notation can hold."""
    return replace(
        parsed,
        dice=tuple(sorted(parsed.dice or ())),
        score=parsed.score if parsed.length else (0, 0),
        options={},
    )


def check_layout(rules: RuleSet) -> None:
    """Refuse a game that is not played on backgammon's board, since no ID can hold its positions."""
    if rules.game.layout != "opposed":
        raise FlawedInput(
            Flaw.ID_OF_OTHER_GAME,
            f"an XGID, GNU ID or OGID cannot hold a position of {rules.game.name}: use position text",
        )


def _read_xgid(text: str) -> ParsedPosition:
    board, *fields = text.split(":")
    rolled = fields.pop(3).upper()
    try:
        cube, owner, turn, bottom_score, top_score, flags, length = map(int, fields[:7])
        highest = int(fields[7]) if fields[7:] else None
    except ValueError:
        raise FlawedInput(
            Flaw.BAD_ID, "an XGID's fields after the board must be numbers, but for the dice"
        ) from None
    if not (0 <= cube <= 30 and 0 <= (highest or 0) <= 99) or owner not in (-1, 0, 1) or turn not in (-1, 1):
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
    options: dict[str, Option] = {} if length else {"jacoby": bool(flags & 1), "beaver": bool(flags & 2)}
    # Programs write the usual maximum where none was agreed, so it counts only once it is reached.
    if highest is not None and (highest < USUAL_CUBE_POWER or highest <= cube):
        options["cube_limit"] = 2**highest
    return ParsedPosition(
        mover,
        opponent,
        tuple(map(int, rolled)) if rolled.isdigit() and rolled != "00" else None,
        2**cube,
        "centre" if not owner else "mover" if owner == turn else "opponent",
        length or None,
        (mover_score, opponent_score),
        crawford=bool(length and flags & 1),
        options=options,
    )


def _read_ogid(text: str) -> ParsedPosition:
    fields = _OGID_FIELDS.fullmatch(text)
    if fields is None:
        raise FlawedInput(
            Flaw.BAD_ID, f"the OGID {quoted(text)} has a checker, a cube, dice or a score out of range"
        )
    if int(fields["checkers"] or CHECKERS) != CHECKERS:
        raise InvalidInput(f"the OGID is of a game with {fields['checkers']} checkers a side, not {CHECKERS}")
    # A checker is its point in Black's numbering, as a digit of base 26. White's bar is 0 and Black's 25.
    white = [BAR - int(mark, BAR + 1) for mark in fields["white"]]
    black = [int(mark, BAR + 1) for mark in fields["black"]]
    # The colour is that of the side that acted last. After a double, the decision is still the doubler's.
    offered = fields["action"] == "O" or fields["state"] == "D"
    white_moves = (fields["acted"] == "W") == offered
    order = 1 if white_moves else -1
    mover, opponent = (side_of([*map(side.count, range(1, BAR + 1))]) for side in (white, black)[::order])
    mover_score, opponent_score = (int(fields[name] or 0) for name in ("white_score", "black_score")[::order])
    length, owner, stake = int(fields["length"] or 0), fields["owner"], 2 ** int(fields["power"])
    return ParsedPosition(
        mover,
        opponent,
        None if offered or fields["dice"] in ("", "00") else tuple(map(int, fields["dice"])),
        stake,
        "centre" if owner not in "WB" else "mover" if (owner == "W") == white_moves else "opponent",
        length or None,
        (mover_score, opponent_score),
        crawford=bool(length and fields["kind"] == "C"),
        # A dead cube may be turned by neither side.
        options={"cube_limit": stake} if owner == "D" and fields["kind"] != "C" else {},
    )


def _read_saved_position(text: str) -> ParsedPosition:
    """Read the SGF of one position. It may end with the action that was taken there."""
    properties = [(each[1], _SGF_VALUE.findall(each[2])) for each in _SGF_PROPERTY.finditer(text)]
    names, values = [name for name, _ in properties], dict(properties)
    actions = [(name, action[0]) for name, action in properties if name in ("W", "B")]
    if len(actions) > 1 or names.count("GM") != 1 or names.count("AW") != 1 or "AB" not in names:
        raise FlawedInput(
            Flaw.NOT_A_POSITION, "the SGF holds a game, not one saved position: review it instead"
        )
    if not text.rstrip().endswith(")"):
        raise FlawedInput(Flaw.BAD_ID, "the saved position is cut short, or other text follows it")
    turn, rolled = actions[0] if actions else (values.get("PL", [""])[0], values.get("DI", [""])[0])
    cube, owner = values.get("CV", ["1"])[0], values.get("CP", ["c"])[0].upper()
    facts = dict(value.partition(":")[::2] for value in values.get("MI", []))
    numbers = [cube, *(facts.get(name, "0") for name in ("length", "ws", "bs"))]
    letters = {side: "".join(values[f"A{side}"]) for side in "WB"}
    if not (
        turn in letters
        and all(re.fullmatch("[0-9]{1,10}", number) for number in numbers)
        and re.fullmatch("([1-6]{2}[a-z]*|double|)", rolled)
        and re.fullmatch("[a-z]*", letters["W"] + letters["B"])
    ):
        raise FlawedInput(
            Flaw.BAD_ID, "the saved position's checkers, turn, dice, cube or score cannot be read"
        )
    stake, length, *scores = map(int, numbers)
    # `a` is White's 1-point and Black's 24-point, and `y` is the bar of both.
    points = "abcdefghijklmnopqrstuvwx"
    white = side_of([*map(letters["W"].count, points + "y")])
    black = side_of([*map(letters["B"].count, points[::-1] + "y")])
    order = 1 if turn == "W" else -1
    (mover, opponent), (mover_score, opponent_score) = (white, black)[::order], scores[::order]
    words = re.split("[:,]", values.get("RU", [""])[0].lower())
    options: dict[str, Option] = {} if length else {"jacoby": "jacoby" in words}
    return ParsedPosition(
        mover,
        opponent,
        tuple(map(int, rolled[:2])) if rolled[:2].isdigit() else None,
        stake,
        "centre" if owner not in letters else "mover" if owner == turn else "opponent",
        length or None,
        (mover_score, opponent_score),
        crawford=bool(length and "crawfordgame" in words),
        options=options | ({"cube_limit": 1} if "nocube" in words else {}),
    )


def _is_position_id(text: str) -> bool:
    """Return whether 14 characters of base 64 decode to a board of a game in progress."""
    try:
        parsed = _read_gnu_id(text, None)
    except InvalidInput:
        return False
    sides = parsed.mover, parsed.opponent
    return all(sum(side) == CHECKERS > side[OFF] for side in sides) and not any(
        parsed.mover[point] and parsed.opponent[BAR - point] for point in POINTS
    )


def _bits(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=="), "little")


def _read_gnu_id(position_id: str, match_id: str | None) -> ParsedPosition:
    runs = [len(run) for run in f"{_bits(position_id):080b}"[::-1].split("0")]
    if len(runs) <= 2 * BAR or any(runs[2 * BAR :]):
        raise FlawedInput(
            Flaw.BAD_ID, f"{quoted(position_id)} is not a GNU position ID: it holds too many checkers"
        )
    opponent, mover = side_of(runs[:BAR]), side_of(runs[BAR : 2 * BAR])
    if match_id is None:
        return ParsedPosition(mover, opponent)
    packed = _bits(match_id)

    def bits(first: int, count: int = 1) -> int:
        return packed >> first & (1 << count) - 1

    on_roll, owner, length, scores = bits(6), bits(4, 2), bits(21, 15), (bits(36, 15), bits(51, 15))
    return ParsedPosition(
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
