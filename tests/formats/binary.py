"""The least of an .xg or a .bgf file that holds a record, for the readers' tests."""

import gzip
import struct
import zlib

from nardi import Side
from nardi.rules import events
from nardi.rules.state import apply

SIGNS = {Side.WHITE: 1, Side.BLACK: -1}


def _xg_record(kind, *fields):
    data = bytearray(2560)
    data[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, data, offset, *values)
    return bytes(data)


def _signed(state, side):
    own, other = state.checkers[side], state.checkers[side.other]
    return [-other[25], *(own[point] - other[25 - point] for point in range(1, 25)), own[25]]


def as_xg(record, *header):
    """`header` has further fields of the match header, each as an offset, a layout and a value."""
    names = [
        (at, "256s", record.names[side].encode("utf-16-le"))
        for at, side in zip((880, 1138), Side, strict=True)
    ]
    records = [
        _xg_record(0, (92, "i", record.length), (100, "?", True), (128, "d", 45725.5), *names, *header)
    ]
    for game in record.games:
        records.append(
            _xg_record(1, (12, "2i?", game.start.score.white, game.start.score.black, game.start.crawford))
        )
        for moment in game.history:
            event, before = moment.event, moment.before
            if isinstance(event, events.Played):
                both = *_signed(before, Side.WHITE), *_signed(apply(before, event), event.side)
                records.append(
                    _xg_record(3, (9, "52b", *both), (64, "i", SIGNS[event.side]), (100, "2i", *before.dice))
                )
            elif isinstance(event, events.Taken | events.Passed):
                records.append(
                    _xg_record(2, (12, "3i", -SIGNS[event.side], 1, isinstance(event, events.Taken)))
                )
        records.append(_xg_record(4, (24, "2i", SIGNS[game.end.result.winner], game.end.result.points)))
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(b"".join(records))


def _smile(value):
    match value:
        case dict():
            pairs = (bytes([0x7F + len(key)]) + key.encode() + _smile(item) for key, item in value.items())
            return b"\xfa" + b"".join(pairs) + b"\xfb"
        case list():
            return b"\xf8" + b"".join(map(_smile, value)) + b"\xf9"
        case str():
            return bytes([len(value.encode()) + (0x3F if value.isascii() else 0x7E)]) + value.encode()
    zigzag = value * 2 if value >= 0 else -value * 2 - 1
    return bytes([0xC0 + zigzag]) if zigzag < 32 else bytes([0x24, 0x80 + zigzag])


def _bgf_move(moment):
    event, dice = moment.event, moment.before.dice
    if isinstance(event, events.Played) and event.steps:
        red, green, legs = *dice, event.steps
    elif isinstance(event, events.Played):
        red, green, legs = 5, 7, [dice]
    else:
        red, green, legs = (events.Raised, events.Taken, events.Passed).index(type(event)) + 1, 7, [(-1, -1)]
    places = {"from": [leg[0] for leg in legs], "to": [leg[1] for leg in legs]}
    return {"player": -SIGNS[event.side], "red": red, "green": green} | places


def as_bgf(record, **fields):
    """As BGBlitz may, it gives no game its points: only the scores have them."""
    written = events.Played | events.Raised | events.Taken | events.Passed
    games = [
        {
            "scoreGreen": game.start.score.white,
            "scoreRed": game.start.score.black,
            "moves": [_bgf_move(moment) for moment in game.history if isinstance(moment.event, written)],
        }
        for game in record.games
    ]
    match = {
        "matchlen": record.length,
        "nameGreen": record.names.white,
        "nameRed": record.names.black,
        "event": "An event whose name is longer than 32 letters",
        "date": "2025.03.09",
        "finalGreen": record.points.white,
        "finalRed": record.points.black,
        "games": games,
    }
    return b'{"format":"BGF","version":"1.0"}\n' + gzip.compress(b":)\n\1" + _smile(match | fields), mtime=0)
