"""Jellyfish text (.mat, .txt). It has no specification, so cells are found by how they start."""

import re
from itertools import pairwise
from typing import NamedTuple

from nardi.formats import limits
from nardi.formats.mat_writer import column_name
from nardi.formats.sheet import Board, Cube, CubeWord, GameSheet, Roll, Sheet, read_rules_text, signed_board
from nardi.rules.errors import Flaw, FlawedInput, InvalidInput, placed, quoted
from nardi.rules.notation import Leg
from nardi.rules.ruleset import BAR, OFF, SWITCHES
from nardi.rules.sides import BySide, Side


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


GAME = _pattern(r"(?m)^([ \t]*+)game[ \t]*+[0-9]{1,5}[ \t]*+$")
LENGTH = _pattern(r"(?m)^[ \t]*+([0-9]{1,6})[ \t-]*+points?[ \t]++match[ \t]*+")
_TAG = _pattern(r'\s*;\s*\[\s*([\w ]+?)\s*"(.*)"\s*\]\s*')
# GNU Backgammon runs the first score into the second name where the first name is long.
_SCORES = [_pattern(rf"(.*?):\s*+([0-9]{{1,9}}+){gap}(.*):\s*+([0-9]{{1,9}})\s*") for gap in (r"\s++", "")]
_SET_POSITION = _pattern(r"\s*;\s*set pos=")
_RATING = _pattern(r",\s*[0-9]{3,4}([.,][0-9]+)?(/[0-9]+)?$")
_ROW = _pattern(r"\s*+[0-9]{1,4}\)")
_CELL = _pattern(
    r"(?<![^\s)])(?:(?P<dice>[0-9]{2,3}):(?:\s*+illegal\s+play\s*+\((?P<board>.*?(?:;\s*-?[0-9]{1,2}){28});?\s*\))?"
    r"|(?P<word>(?:re)?doubles|beavers|raccoons|takes|accepts|drops|passes|rejects|resigns|wins|losses|loses)\b)"
)
_POINTS = _pattern(r"\s*([0-9]{1,9})\s*points?\b")
_VALUE = _pattern(r"\s*(?:=>|to)\s*([0-9]{1,10})\s*")
_NO_PLAY = _pattern(r"\?*|can(?:not|'t|\s+not)\s+move\.?|no\s+(?:move|play)s?|0/0")
_PLACE = r"(?:[0-9]{1,2}|bar|off)"
_ROUTE = _pattern(rf"({_PLACE}(?:[/-]{_PLACE}\*?)++)(?:\(([1-4])\))?\*?,?")
_CUBE_WORDS: dict[str, CubeWord] = {
    **dict.fromkeys(("doubles", "redoubles", "beavers", "raccoons"), "double"),
    **dict.fromkeys(("takes", "accepts"), "take"),
    **dict.fromkeys(("drops", "passes", "rejects"), "drop"),
}
_TAG_NAMES = {"site": "site", "event": "event", "round": "round", "eventdate": "date", "date": "date"}
# A lone cell this far in is in the right column: no writer indents the left one so far.
_RIGHT_COLUMN = 16
_TAB = 8
# FIBS and eXtreme Gammon write money play as a match to 9999 or 99999.
_ENDLESS = 999
_MOST_LEGS = 15


class _Cell(NamedTuple):
    start: re.Match[str]
    rest: str


def read_mat(text: str) -> Sheet:
    return _Reader().read(text)


class _Reader:
    def __init__(self) -> None:
        self._sheet = Sheet()
        self._tagged_names: list[str] = []
        self._names: tuple[str, str] | None = None
        self._game: GameSheet | None = None
        self._columns = (Side.WHITE, Side.BLACK)
        self._indent = self._rows = self._cells = 0

    def read(self, text: str) -> Sheet:
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            cells = self._cells
            try:
                self._line(line)
            except InvalidInput as error:
                if number < len(lines) or len(line) > limits.LONGEST_LINE:
                    shown = quoted(" ".join(line.split()))
                    raise placed(error, f"line {number}", Flaw.BAD_LINE, line=number, text=shown) from None
                self._sheet.cut_at = number
            if number == len(lines) and self._game:
                if self._cells > cells and self._game.points is None:
                    self._sheet.open_line = number
                elif re.fullmatch(r"\s*([0-9]+|g|ga|gam|game|w|wi|win)\s*", line, re.IGNORECASE):
                    self._sheet.cut_at = number
        if self._game is None or self._game.score is None:
            self._sheet.cut_at = text.rstrip().count("\n") + 1
            del self._sheet.games[-1:]
        return self._sheet

    def _line(self, line: str) -> None:
        if len(line) > limits.LONGEST_LINE:
            raise InvalidInput(f"it is longer than {limits.LONGEST_LINE:,} characters")
        line = line.expandtabs(_TAB)
        if header := GAME.fullmatch(line):
            self._game = self._sheet.add_game(GameSheet())
            self._indent, self._rows = len(header[1]), 0
        elif self._game and self._game.score is None and (scores := _scores(line)):
            self._score(self._game, scores)
        elif line.lstrip().startswith((";", "#")):
            if _SET_POSITION.match(line):
                raise FlawedInput(
                    Flaw.SET_UP, "a position set up in a text file is not read: paste its XGID instead"
                )
            if not self._game and (tag := _TAG.fullmatch(line)):
                self._tag(tag[1].lower().replace(" ", ""), tag[2])
        elif (length := LENGTH.match(line)) and not self._game:
            self._sheet.length = int(length[1]) if 0 < int(length[1]) < _ENDLESS else None
        elif length and length.end() == len(line):
            raise FlawedInput(Flaw.TWO_MATCHES, "a second match begins here, and a file may hold only one")
        elif self._game and self._game.score is None:
            raise InvalidInput(f"expected the players' names and scores, not {quoted(line.strip())}")
        elif self._game:
            self._row(self._game, line)

    def _tag(self, name: str, value: str) -> None:
        word = value.strip().lower()
        if name in _TAG_NAMES:
            self._sheet.tag(_TAG_NAMES[name], value)
        elif name in ("player1", "player2"):
            self._tagged_names.append(value)
        elif name in ("crawford", "jacoby", "beaver") and word in SWITCHES:
            self._sheet.options[name] = SWITCHES[word]
        elif name == "nardirules":
            self._sheet.rules = read_rules_text(value)
        elif name == "variation" and word.startswith(("nack", "hyper")):
            raise FlawedInput(Flaw.OTHER_GAME, f"{quoted(value)} is not one of nardi's games")

    def _score(self, game: GameSheet, line: re.Match[str]) -> None:
        """The score line says who has which column: a writer's Player 1 may be on the right."""
        left, right = (_RATING.sub("", line[group].strip()) for group in (1, 3))
        if self._names is None:
            self._names = left, right
            unused = list(self._tagged_names)
            self._sheet.name(*(_in_full(name, unused) for name in self._names))
        swapped = left != right and (right, left) == self._names
        self._columns = (Side.BLACK, Side.WHITE) if swapped else (Side.WHITE, Side.BLACK)
        game.score = BySide(*(int(line[group]) for group in ((4, 2) if swapped else (2, 4))))

    def _row(self, game: GameSheet, line: str) -> None:
        label = _ROW.match(line)
        begins = label.end() if label else 0
        starts = list(_CELL.finditer(line, begins))
        if line[begins : starts[0].start() if starts else None].strip():
            if label or any(start["dice"] and "/" in line[start.end() :] for start in starts):
                raise InvalidInput(f"cannot read the row {quoted(' '.join(line.split()), 60)}")
            return  # a remark
        ends = [start.start() for start in starts[1:]] + [len(line)]
        cells = [_Cell(start, line[start.end() : end]) for start, end in zip(starts, ends, strict=False)]
        if cells and self._rows == len(game.entries) == 1 and _is_action(cells[0]):
            # More follows a first row of one cell, so that cell was the right one, however it was spaced.
            game.entries[0] = game.entries[0]._replace(side=self._columns[1])
        self._rows += bool(cells)
        # A tab that aligns a row's number pushes its cells along too.
        margin = max(self._indent, (len(line) - len(line.lstrip())) // _TAB * _TAB if label else 0)
        for at, cell in enumerate(cells):
            right = at > 0 if len(cells) > 1 else cell.start.start() - margin >= _RIGHT_COLUMN - 1
            self._cell(game, cell, self._columns[right])

    def _cell(self, game: GameSheet, cell: _Cell, side: Side) -> None:
        limits.check_count(self._cells + 1, limits.MOST_ACTIONS, "moves")
        word = (cell.start["word"] or "").lower()
        if dice := cell.start["dice"]:
            if not set(dice) <= set("123456"):
                raise InvalidInput(f"{dice} is not a roll")
            boards = _boards(cell.start["board"]) if cell.start["board"] else ()
            game.entries.append(Roll(side, tuple(map(int, dice)), _legs(cell.rest), boards))
        elif word in _CUBE_WORDS:
            value = _VALUE.fullmatch(cell.rest)
            if not value and cell.rest.strip(" ."):
                raise InvalidInput(f"cannot read {quoted(' '.join((cell.start[0] + cell.rest).split()))}")
            game.entries.append(Cube(side, _CUBE_WORDS[word], int(value[1]) if value else None))
        elif word == "resigns":
            game.winner = side.other
        elif not (points := _POINTS.match(cell.rest)):
            raise InvalidInput(f"cannot read the result {quoted(cell.start[0] + cell.rest.rstrip())}")
        else:
            # A loser's cell is the surer sign: the winner's may be on a line of its own.
            game.winner = (game.winner or side) if word == "wins" else side.other
            game.points = int(points[1])
        self._cells += 1


def _scores(line: str) -> re.Match[str] | None:
    return _SCORES[0].fullmatch(line) or _SCORES[1].fullmatch(line)


def _is_action(cell: _Cell) -> bool:
    return bool(cell.start["dice"]) or cell.start["word"].lower() in _CUBE_WORDS


def _in_full(name: str, tagged: list[str]) -> str:
    """A tag may hold the whole of a name that the score line could not."""
    full = next((each for each in tagged if column_name(each) == name), name)
    if full in tagged:
        tagged.remove(full)
    return full


def _legs(text: str) -> tuple[Leg, ...]:
    if _NO_PLAY.fullmatch(text.strip()):
        return ()
    legs: list[Leg] = []
    for word in re.sub(r"\s+(?=[(*])", "", text).lower().split():
        route = _ROUTE.fullmatch(word)
        names = re.findall(_PLACE, route[1]) if route else []
        places = [BAR if name == "bar" else OFF if name == "off" else int(name) for name in names]
        if not route or max(places) > BAR or len(legs) + len(places) > _MOST_LEGS:
            raise InvalidInput(f"cannot read the play {quoted(text.strip())}")
        legs += [Leg(*pair) for pair in pairwise(places)] * int(route[2] or 1)
    return tuple(legs)


def _boards(snowie: str) -> tuple[Board, ...]:
    """Snowie's position ends with 26 counts and two dice. Writers differ on whose view it is."""
    counts = [int(count) for count in snowie.split(";")[-28:-2]]
    return tuple(signed_board(counts, viewer) for viewer in Side)
