"""Reads bgammon.org's replays (.match), which have a line that starts each game and one for each action."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from nardi.formats import limits
from nardi.formats.replay import Replay
from nardi.formats.rule_tags import other_game
from nardi.formats.sheet import CubeEntry, GameSheet, RollEntry, ScoreSheet, second_match
from nardi.formats.text import unreadable_line
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.notation import Leg
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import BAR, OFF, POINTS
from nardi.rules.sides import BySide, Side

# The earliest replays have no timestamp. The last three numbers are the winner, the points and the variant.
_HEADING = (
    r"i (?:(?P<time>[0-9]{1,11}) )?(?P<white>\S{1,100}+) (?P<black>\S{1,100}+) (?P<length>[0-9]{1,3})"
    r" (?P<white_score>[0-9]{1,3}) (?P<black_score>[0-9]{1,3})"
    r" (?P<winner>[012]) [0-9]{1,5} (?P<variant>[0-9])"
)
START = re.compile(rf"(?mi)^[ \t]*+(?:bgammon-replay [0-9]++|{_HEADING})[ \t]*+$")
_GAME = re.compile(_HEADING, re.IGNORECASE)
_ACTION = re.compile(
    r"(?P<side>[12]) (?:r (?P<dice>[1-6]-[1-6])(?P<steps>(?: \S+){0,4})"
    r"|d (?P<value>[0-9]{1,5}) (?P<taken>[01])|t)"
)
_SIDES = {"1": Side.WHITE, "2": Side.BLACK}
# The file numbers both sides' steps from the first player's seat.
_PLACES = {
    side: {"bar": BAR, "off": OFF} | {str(at): at if side is Side.WHITE else BAR - at for at in POINTS}
    for side in Side
}
_VARIANTS = {"1": "Acey-deucey", "2": "bgammon.org's tabula"}


def read_bgammon(text: str) -> ScoreSheet:
    """Return the score sheet of a bgammon.org replay."""
    sheet = ScoreSheet()
    sheet.stated.game = rule_set()
    lines = limits.lines_of(text)
    listed = actions = 0
    for number, line in enumerate(lines, 1):
        try:
            limits.check_line(line)
            line = " ".join(line.split())
            if line.lower().startswith("bgammon-replay") and sheet.games:
                raise second_match("a second replay begins here")
            if line.lower().startswith("bgammon-replay"):
                listed += 1
            elif heading := _GAME.fullmatch(line):
                _start_game(sheet, heading)
            elif line and sheet.games:
                limits.check_count(actions := actions + 1, limits.MOST_ACTIONS, "moves")
                _read_action(sheet.games[-1], line.lower())
                sheet.open_line = number if number == len(lines) else None
        except InvalidInput as error:
            if number < len(lines) or not sheet.games:
                raise unreadable_line(error, number, line) from None
            sheet.cut_at = number
    if listed > len(sheet.games):
        sheet.cut_at = text.rstrip().count("\n") + 1
    if sheet.games:
        _settle_results(sheet)
    return sheet


def _start_game(sheet: ScoreSheet, heading: re.Match[str]) -> None:
    if (variant := heading["variant"]) != "0":
        raise other_game(_VARIANTS.get(variant, f"variant {variant}"))
    length = int(heading["length"]) or None
    if not sheet.games:
        sheet.length = length
        sheet.name(heading["white"], heading["black"])
        if int(heading["time"] or 0):
            sheet.tag("date", datetime.fromtimestamp(int(heading["time"]), UTC).date().isoformat())
    elif length != sheet.length:
        raise second_match("the match length changes")
    score = BySide(int(heading["white_score"]), int(heading["black_score"]))
    game = sheet.add_game(GameSheet(score, names=BySide(heading["white"], heading["black"])))
    # The heading's points are left out: server versions differ on whether they count the cube or a gammon.
    game.winners = [_SIDES[heading["winner"]]] if heading["winner"] in _SIDES else []


def _read_action(game: GameSheet, line: str) -> None:
    if not (action := _ACTION.fullmatch(line)):
        raise InvalidInput(f"cannot read the action {quoted(line)}")
    side = _SIDES[action["side"]]
    if action["dice"]:
        legs = tuple(_leg(step, side) for step in action["steps"].split())
        game.entries.append(RollEntry(side, tuple(map(int, action["dice"].split("-"))), legs))
    elif action["value"]:
        answer = CubeEntry(side.other, "take" if action["taken"] == "1" else "drop")
        game.entries += CubeEntry(side, "double", int(action["value"])), answer
    else:
        game.winners.append(side.other)


def _leg(step: str, side: Side) -> Leg:
    source, _, target = step.partition("/")
    if source not in _PLACES[side] or target not in _PLACES[side]:
        raise InvalidInput(f"cannot read the step {quoted(step)}")
    return Leg(_PLACES[side][source], _PLACES[side][target])


def _settle_results(sheet: ScoreSheet) -> None:
    """Give each game the score that it began at: later servers head a game with the score after it."""
    first, last = sheet.games[0], sheet.games[-1]
    if sheet.cut_at:
        # The heading names the winner, but the plays that led there are missing.
        last.winners = []
    scores = [game.score or BySide(0, 0) for game in sheet.games]
    if not first.winners or not scores[0][winner := first.winners[0]]:
        return
    is_won = sheet.length and any(max(score) >= sheet.length for score in scores)
    if is_won or (len(scores) > 1 and not scores[0][winner.other]):
        alone = ScoreSheet(games=[replace(first, score=None)])
        won = Replay(alone, rule_set(), "standard").record.points[winner]
        start = scores[0].replacing(winner, max(scores[0][winner] - won, 0))
        for game, score in zip(sheet.games, [start, *scores], strict=False):
            game.score = score
