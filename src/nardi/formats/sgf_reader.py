"""GNU Backgammon's SGF: one tree for each game, of which the main line is read."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from nardi.formats import limits
from nardi.formats.sheet import Board, Cube, CubeWord, GameSheet, Roll, Setup, Sheet, read_rules_text
from nardi.rules.errors import Flaw, FlawedInput, InvalidInput, placed, quoted
from nardi.rules.notation import Leg
from nardi.rules.ruleset import BAR, OFF, side_of
from nardi.rules.sides import BySide, Side

START = re.compile(r"\(\s*+;\s*+[A-Za-z]{1,2}\s*+\[")
_TOKEN = re.compile(r"\s*+(?:([();])|([A-Za-z]++)|\[((?:[^\]\\]++|\\.)*+)\])", re.DOTALL)
_SIDES = {"W": Side.WHITE, "B": Side.BLACK}
_CUBE_WORDS: dict[str, CubeWord] = {"double": "double", "take": "take", "drop": "drop"}
_TAGS = {"PC": "site", "EV": "event", "RO": "round", "DT": "date"}
_MOST_TOKENS = 1_000_000

Node: TypeAlias = dict[str, list[str]]


def read_sgf(text: str) -> Sheet:
    sheet = Sheet()
    for number, nodes in enumerate(_main_lines(text, sheet), 1):
        try:
            _read_game(sheet, nodes)
        except InvalidInput as error:
            raise placed(error, f"game {number}", Flaw.BAD_GAME, game=number) from None
    return sheet


def _main_lines(text: str, sheet: Sheet) -> Iterator[list[Node]]:
    at, tokens = 0, 0
    while tree := START.search(text, at):
        at, depth, on_main_line = tree.start(), 0, True
        nodes: list[Node] = []
        values: list[str] = []
        while token := _TOKEN.match(text, at):
            at, (mark, name, value) = token.end(), token.groups()
            limits.check_count(tokens := tokens + 1, _MOST_TOKENS, "properties")
            if mark == "(":
                limits.check_depth(depth := depth + 1)
            elif mark == ")":
                depth, on_main_line = depth - 1, False
                if not depth:
                    break
            elif on_main_line and mark:
                nodes.append({})
            elif on_main_line and name:
                values = nodes[-1].setdefault(name.upper(), [])
            elif on_main_line:
                values.append(re.sub(r"\\(.)", r"\1", value, flags=re.DOTALL) if "\\" in value else value)
        if depth:
            rest = text[at:].strip()
            if rest and (not rest.startswith("[") or "]" in rest.replace("\\]", "")):
                line = text.count("\n", 0, text.index(rest[0], at)) + 1
                raise FlawedInput(
                    Flaw.BAD_LINE,
                    f"line {line}: {quoted(rest, 20)} is not SGF",
                    line=line,
                    text=quoted(rest, 20),
                )
            sheet.cut_at = text.rstrip().count("\n") + 1
            if len(nodes) > 1:
                # The result is written first, but the plays that led to it are missing.
                nodes[0].pop("RE", None)
                yield nodes
            return
        yield nodes
    if text[at:].lstrip().startswith("("):
        sheet.cut_at = text.rstrip().count("\n") + 1


def _first(node: Node, name: str) -> str:
    return next(iter(node.get(name, ())), "").strip()


def _number(text: str, what: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text.strip()):
        raise InvalidInput(f"{what} must be a number, not {quoted(text)}")
    return int(text)


def _read_game(sheet: Sheet, nodes: list[Node]) -> None:
    root = nodes[0]
    if _first(root, "GM").partition(":")[0] != "6":
        raise FlawedInput(Flaw.OTHER_GAME, "this SGF is not of backgammon: it lacks GM[6]")
    pairs = (value.lower().partition(":") for value in root.get("MI", ()))
    facts = {
        name.strip(): _number(value, name)
        for name, _, value in pairs
        if name.strip() in ("length", "ws", "bs")
    }
    rules = set(_first(root, "RU").lower().split(":"))
    if any(rule.startswith(("nack", "hyper")) for rule in rules):
        raise FlawedInput(Flaw.OTHER_GAME, f"{quoted(_first(root, 'RU'))} is not one of nardi's games")
    if not sheet.games:
        sheet.length = facts.get("length") or None
        sheet.name(_first(root, "PW"), _first(root, "PB"))
        for name, tag in _TAGS.items():
            sheet.tag(tag, _first(root, name))
        sheet.options = {"crawford": "crawford" in rules} if sheet.length else {"jacoby": "jacoby" in rules}
        if "nocube" in rules:
            sheet.options = {"cube": "off"}
        if "NR" in root:
            sheet.rules = read_rules_text(_first(root, "NR"))
    score = BySide(facts.get("ws", 0), facts.get("bs", 0)) if "ws" in facts else None
    game = sheet.add_game(GameSheet(score, crawford="crawfordgame" in rules))
    if result := re.match(r"([WB])\+([0-9]{1,9})?", _first(root, "RE").upper()):
        game.winner, game.points = _SIDES[result[1]], int(result[2] or 0)
    _read_moves(game, nodes)


def _read_moves(game: GameSheet, nodes: list[Node]) -> None:
    rolled: Roll | None = None
    board: Board | None = None
    turn = owner = None
    for node in nodes:
        turn = _SIDES.get(_first(node, "PL").upper(), turn)
        begun = bool(game.entries)
        if "AW" in node or "AB" in node:
            edited = BySide(*(_checkers(node.get(f"A{letter}", []), side) for letter, side in _SIDES.items()))
            if rolled:
                # A roll, and then a board set by hand, is how an illegal play is kept.
                game.entries.append(rolled._replace(boards=(edited,)))
                rolled = None
            elif begun:
                raise FlawedInput(Flaw.SET_UP, "the board was edited in mid-game")
            else:
                board = edited
        if "CV" in node and not begun:
            game.stake = _number(_first(node, "CV"), "the cube")
        if "CP" in node and not begun:
            owner = _SIDES.get(_first(node, "CP").upper())
        if "DI" in node and turn:
            rolled = Roll(turn, _dice(_first(node, "DI")))
        for letter, side in _SIDES.items():
            if node.get(letter):
                game.entries.append(_entry(_first(node, letter).lower(), side))
                rolled = None
    if rolled:
        game.entries.append(rolled)
    if board:
        game.setup = Setup(board, game.entries[0].side if game.entries else turn or Side.WHITE, owner)


def _dice(text: str) -> tuple[int, ...]:
    if not re.fullmatch("[1-6]{2}", text):
        raise InvalidInput(f"{quoted(text)} is not a roll")
    return tuple(map(int, text))


def _place(letter: str, side: Side) -> int:
    """Letters are absolute: a is White's 1 point and Black's 24."""
    number = ord(letter) - ord("a") + 1
    return {"y": BAR, "z": OFF}.get(letter, number if side is Side.WHITE else BAR - number)


def _entry(text: str, side: Side) -> Roll | Cube:
    if text in _CUBE_WORDS:
        return Cube(side, _CUBE_WORDS[text])
    if not re.fullmatch("[1-6]{2}([a-z]{2}){0,8}", text):
        raise InvalidInput(f"cannot read the play {quoted(text)}")
    places = [_place(letter, side) for letter in text[2:]]
    return Roll(side, _dice(text[:2]), tuple(map(Leg, places[::2], places[1::2])))


def _checkers(letters: list[str], side: Side) -> tuple[int, ...]:
    if not all(re.fullmatch("[a-z]?", letter.lower(), re.ASCII) for letter in letters):
        raise InvalidInput(f"cannot read the checkers {quoted(letters)}")
    places = [_place(letter.lower(), side) for letter in letters if letter]
    return side_of([places.count(place) for place in range(1, BAR + 1)])
