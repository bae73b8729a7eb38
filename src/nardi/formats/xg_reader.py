"""eXtreme Gammon's binary files, through the extra `xg`."""

import struct
from datetime import date, timedelta
from typing import Any

from nardi.formats import packed
from nardi.formats.sheet import Cube, GameSheet, Roll, Setup, Sheet, signed_board
from nardi.rules.errors import Flaw, FlawedInput, InvalidInput
from nardi.rules.presets import rule_set
from nardi.rules.sides import BySide, Side

MAGIC = b"RGMH"
_HEADER_SIZE = 8232
_THUMBNAIL_SIZE_AT = 20
_MONEY = 99999
_DAY_ZERO = date(1899, 12, 30)
_SIDES = {1: Side.WHITE, -1: Side.BLACK}
_DROPPED, _TAKEN, _BEAVERED = range(3)


def read_xg(data: bytes) -> Sheet:
    library = packed.reader("xg")
    if len(data) < _HEADER_SIZE:
        raise FlawedInput(Flaw.CUT_SHORT, f"the file is cut short at byte {len(data):,}, in its header")
    start = _HEADER_SIZE + struct.unpack_from("<I", data, _THUMBNAIL_SIZE_AT)[0]
    # XG can also store its records as they are, and those never begin as a zlib stream does.
    if len(data) < start + 2 or (
        data[start] & 0x0F == 8 and int.from_bytes(data[start : start + 2]) % 31 == 0
    ):
        packed.unpacked(data, start)
    sheet = Sheet()
    try:
        records = library.read_xg(data)
        if not records or records[0][0] != "header_match":
            raise FlawedInput(Flaw.DAMAGED, "the file is damaged: it does not begin with a match")
        for kind, record in records:
            _read_record(sheet, kind, record)
    except InvalidInput:
        raise
    except (LookupError, ValueError, OverflowError, struct.error):
        raise FlawedInput(Flaw.DAMAGED, f"the file is damaged in game {len(sheet.games) or 1}") from None
    return sheet


def _read_record(sheet: Sheet, kind: str, record: dict[str, Any]) -> None:
    if kind == "header_match":
        sheet.length = None if record["match_length"] in (0, _MONEY) else record["match_length"]
        sheet.name(record["player1"], record["player2"])
        sheet.options = {name: record[name] for name in ("crawford", "jacoby", "beaver")}
        sheet.tag("event", record["event"])
        sheet.tag("site", record["location"])
        if 1 <= record["date"] < 10**6:
            sheet.tag("date", (_DAY_ZERO + timedelta(record["date"])).isoformat())
    elif kind == "header_game":
        sheet.add_game(GameSheet(BySide(record["score1"], record["score2"]), crawford=record["is_crawford"]))
    elif kind == "cube" and record["doubled"] == 1:
        side, entries = _SIDES[record["actif"]], sheet.games[-1].entries
        entries.append(Cube(side, "double"))
        if record["take"] == _BEAVERED:
            entries += Cube(side.other, "double"), Cube(side, "take")
        elif record["take"] in (_DROPPED, _TAKEN):
            entries.append(Cube(side.other, "take" if record["take"] == _TAKEN else "drop"))
    elif kind == "move":
        _read_move(sheet.games[-1], record)
    elif kind == "footer_game" and record["winner"] in _SIDES and record["points"] > 0:
        sheet.games[-1].winner, sheet.games[-1].points = _SIDES[record["winner"]], record["points"]


def _read_move(game: GameSheet, record: dict[str, Any]) -> None:
    """The board before a play is from the first player's side, and the one after it from the mover's."""
    side, setup = _SIDES[record["actifp"]], rule_set().game.setup
    if not game.entries and (board := signed_board(record["pos_before"], Side.WHITE)) != BySide(setup, setup):
        game.setup = Setup(board, side)
    if any(record["dice"]):
        after = (signed_board(record["pos_after"], side),) if any(record["pos_after"]) else ()
        game.entries.append(Roll(side, tuple(record["dice"]), boards=after))
