"""Measures the time and the peak memory of reading the costliest files that the limits let through.

Run as `python -m benchmarks.worst_files [WORD]`. Each file is read by a process of its own.
"""

import gzip
import itertools
import json
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

from nardi import LossyExport, Record, write_record
from nardi.formats import limits
from nardi.rules import events
from tests.formats.matches import random_match

READ = """
import sys, time
from nardi import NardiError, read_record
try:
    said = f"read {len(read_record(sys.argv[1]).games):,} games"
except NardiError as error:
    said = str(error)[:90]
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(f"{time.process_time():5.1f} s {int(peak.split()[1]) // 1024:4} MB  {said}")
"""
BGF = b'{"format":"BGF","version":"1.0"}\n'
GAME = "0 point match\n Game 1\n a : 0   b : 0\n"
# One character outside the basic plane makes Python keep four bytes for every other.
WIDE = "\N{GAME DIE}"
RECORD = '{"format": "nardi-record", "version": 1, "names": ["' + WIDE + '", "b"], "events": ['


def filled(start: str, piece: str, end: str = "", count: int | None = None) -> bytes:
    most = (limits.LARGEST_FILE - 200) // len(piece.encode())
    return (start + piece * min(count or most, most) + end).encode()


def bgf(piece: bytes) -> bytes:
    count = (limits.LARGEST_UNPACKED - 100) // len(piece)
    return BGF + gzip.compress(b":)\n\1\xfa\x84games\xf8" + piece * count + b"\xf9\xfb", 1)


def xg(kind: int) -> bytes:
    record = bytearray(b"\x9c" * 2560)
    record[8] = kind
    struct.pack_into("<i", record, 64, 1)
    struct.pack_into("<i", record, 120, 32)
    game = bytes(8) + b"\1" + bytes(2551)
    count = limits.LARGEST_UNPACKED // 2560 - 2
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(bytes(2560) + game + bytes(record) * count, 1)


def longest_session(format: str) -> bytes:
    """Return nearly the longest run of whole money games that the format is written with."""
    first, *block = random_match(length=None, games=50).history
    for copies in itertools.count(80, -2):
        history = (first, *([*block, events.GameStarted(False)] * copies)[:-1])
        if sum(isinstance(event, events.Played) for event in history) < limits.MOST_ACTIONS:
            try:
                return write_record(Record(history), format)
            except LossyExport:
                continue
    raise AssertionError


FILES: dict[str, Callable[[], bytes]] = {
    "bgf of empty objects": lambda: bgf(b"\xfa\xfb"),
    "bgf of nested objects": lambda: bgf(b"\xfa\x80a" * 20 + b"\xc0" + b"\xfb" * 20),
    "bgf of numbers": lambda: bgf(b"\x29" + bytes(10)),
    "bgf of one text": lambda: (
        BGF + gzip.compress(b":)\n\1\xe4" + WIDE.encode() + b"a" * 31 * 2**20 + b"\xfc")
    ),
    "xg of analysed moves": lambda: xg(3),
    "xg of cube records": lambda: xg(2),
    "xg of headers": lambda: xg(0),
    "json of empty objects": lambda: filled(RECORD, "{},", "{}]}"),
    "json of small objects": lambda: filled(RECORD, '{"a":{}},', "{}]}", 640_000),
    "json of nested lists": lambda: filled(RECORD, "[[[[[[[[]]]]]]]],", "{}]}", 380_000),
    "json of short texts": lambda: filled(RECORD, '"ab",', "{}]}", 3_200_000),
    "json of numbers": lambda: filled(RECORD, "1e1,", "{}]}"),
    "json of many keys": lambda: (
        RECORD + json.dumps({f"{key:x}": 0.5 for key in range(1_300_000)}, separators=(",", ":")) + "]}"
    ).encode(),
    "text of short lines": lambda: filled(WIDE + GAME, "ab\r\n"),
    "text of line ends": lambda: filled(WIDE, "\n"),
    "text of remarks": lambda: filled(
        GAME, "a remark that goes on and on and on, and on and on, line by line\n", count=240_000
    ),
    "text of spaces in tags": lambda: filled("; [a]\n", "; [" + " " * 1990 + "x\n"),
    "text of quotes in tags": lambda: filled("; [a]\n", '; [a "' + '" ' * 990 + "x\n"),
    "text of tags": lambda: filled(
        "", '; [NardiRules "short cube=off mars=true koks=true opening=played"]\n', count=240_000
    ),
    "text of colons": lambda: filled(" Game 1\n", ";" + ":1 " * 660 + "x\n"),
    "text of scores": lambda: filled(" Game 1\n", ";" + ":1 " * 8 + "x" * 40 + "\n", count=240_000),
    "text of set-ups": lambda: filled(GAME, "; Set Pos=" + "/" * 1900 + " x\n"),
    "text of tabs": lambda: filled(GAME, "x" + "\t" * 1990 + "x\n"),
    "text of positions": lambda: filled(GAME, "x" + (" 11: Illegal play (" + ";1" * 27) * 27 + "\n"),
    "text of plays": lambda: filled(
        GAME, "1) 11: 24/23 23/22 22/21 21/20   11: 24/23 23/22 22/21 21/20\n", count=240_000
    ),
    "text of illegal plays": lambda: filled(GAME, "1) 11: 6/8 8/6   11: 6/8 8/6\n", count=49_000),
    "text of colour codes": lambda: filled(WIDE + GAME, "Жж\x1b[m"),
    "text of short accented lines": lambda: filled(GAME, "é\na\n"),
    "text in a code page": lambda: bytes(range(128, 256)) * (limits.LARGEST_FILE // 128),
    "sgf of nodes": lambda: filled("(;GM[6]", ";", ")", 999_000),
    "sgf of properties": lambda: filled("(;GM[6]", ";A[]B", ")", 249_000),
    "sgf of escapes": lambda: filled("(;GM[6]C[" + WIDE, "\\]", "])"),
    "sgf of escaped moves": lambda: filled("(;GM[6]", ";PL[" + "\\a" * 990 + "]", ")"),
    "sgf of trees": lambda: filled("", "(;GM[6])"),
    "match of actions": lambda: filled(
        "bgammon-replay 1\ni 1 a b 1 0 0 1 1 0\n", "1 r 1-1 6/5 6/5 6/5 6/5\n", count=240_000
    ),
    "longest session as nardi": lambda: longest_session("nardi"),
    "longest session as mat": lambda: longest_session("mat"),
    "longest session as sgf": lambda: longest_session("sgf"),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for name, make in FILES.items():
            if all(word in name for word in sys.argv[1:]):
                path.write_bytes(make())
                print(f"{name:26}", end="", flush=True)
                subprocess.run([sys.executable, "-c", READ, str(path)], check=True)


if __name__ == "__main__":
    main()
