"""Writes Jellyfish text, laid out as GNU Backgammon and eXtreme Gammon expect it."""

import re
from collections.abc import Iterator

from nardi.formats.native import printable
from nardi.formats.record import Record, RecordedEvent, RecordedGame
from nardi.formats.rule_tags import options_text, rules_text, states_every_rule
from nardi.rules import events
from nardi.rules.presets import VARIATIONS, standard_rules
from nardi.rules.ruleset import BAR, POINTS
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import next_stake
from nardi.rules.state import apply

_COLUMN = 33
# GNU Backgammon keeps 31 bytes of a name.
_NAME_BYTES = 31
_TAGS = {"site": "Site", "event": "Event", "round": "Round", "date": "EventDate"}


def column_name(name: str) -> str:
    """Return a name for a score line: shortened, without marks that start a score, comment or rating."""
    plain = re.sub(r"[:;,#()\[\]]", "_", " ".join(printable(name).split()))
    return plain.encode()[:_NAME_BYTES].decode(errors="ignore").strip() or "_"


def write_mat(record: Record) -> str:
    """Return the record as Jellyfish text."""
    rules = record.rules
    tags = {_TAGS[name]: value for name, value in record.tags.items() if name in _TAGS}
    if "EventDate" in tags:
        tags["EventDate"] = tags["EventDate"].replace("-", ".")
    tags |= {"Player 1": record.names.white, "Player 2": record.names.black}
    tags["Variation"] = VARIATIONS[standard_rules(rules).game.name][0]
    switches = (
        {"Crawford": rules.crawford} if record.length else {"Jacoby": rules.jacoby, "Beaver": rules.beaver}
    )
    tags |= {name: "On" if value else "Off" for name, value in switches.items()}
    if limit := 1 if rules.cube == "off" else rules.cube_limit:
        tags["CubeLimit"] = str(limit)
    if record.length and _has_gaps(record):
        # The scores alone do not show whether the Crawford game was among the games that are missing.
        tags["CrawfordGame"] = str(next((game.number for game in record.games if game.start.crawford), 0))
    lines = [f'; [{name} "{printable(value)}"]' for name, value in tags.items()]
    if not states_every_rule(record):
        lines.append(f'; [NardiOptions "{options_text(record)}"]')
    else:
        lines.append(f'; [NardiRules "{rules_text(rules)}"]')
    lines += ["", f" {record.length or 0} point match"]
    for game in record.games:
        left, right = (f"{column_name(record.names[side])} : {game.start.score[side]}" for side in Side)
        lines += ["", f" Game {game.number}", f" {left:<{_COLUMN + 2}}  {right}", *_rows(record, game)]
    return "\n".join(lines) + "\n"


def _has_gaps(record: Record) -> bool:
    scores = [BySide(0, 0), *(game.end.score for game in record.games)]
    return any(game.start.score != score for game, score in zip(record.games, scores, strict=False))


def _rows(record: Record, game: RecordedGame) -> Iterator[str]:
    illegal = {each.index for each in record.illegal_plays}
    rows: dict[int, dict[Side, str]] = {}
    for recorded in game.history:
        if cell := _cell(record, game, recorded, recorded.index in illegal):
            side, text = cell
            rows.setdefault(recorded.move, {})[side] = text
    for number, row in rows.items():
        # The left cell is padded even where it stands alone: GNU Backgammon reads on past a short line.
        yield f"{number:3}) {row.get(Side.WHITE, ''):<{_COLUMN - 1}} {row.get(Side.BLACK, '')}"
    if (result := game.end.result) and result.winner:
        text = f"Wins {result.points} point{'s' * (result.points != 1)}"
        match = " and the match" if game.end.outcome and game.end.outcome.ending == "won" else ""
        yield " " * (6 + _COLUMN * (result.winner is Side.BLACK)) + text + match


def _cell(
    record: Record, game: RecordedGame, recorded: RecordedEvent, illegal: bool
) -> tuple[Side, str] | None:
    before, event = recorded.before, recorded.event
    roll = "".join(map(str, before.dice)) + ":"
    match event:
        case events.Played(side, steps) if before.dice:
            if illegal:
                return side, f"{roll} Illegal play ({_snowie_position(record, recorded)})"
            return side, " ".join([roll, *(f"{step.source}/{step.target}{'*' * step.hit}" for step in steps)])
        case events.Raised(side):
            return side, f" Doubles => {next_stake(before.rules, before.stake)}"
        case events.Beavered(side):
            return side, f" Beavers => {next_stake(before.rules, next_stake(before.rules, before.stake))}"
        # GNU Backgammon expects no take after a beaver: whatever comes next implies it.
        case events.Taken(side) if not before.answers_a_beaver or recorded is game.history[-1]:
            return side, " Takes"
        case events.Passed(side):
            return side, " Drops"
        case events.Rolled() | events.OpeningRolled() if game.is_unplayed(recorded):
            after = apply(before, event)
            return after.turn or Side.WHITE, "".join(map(str, after.dice)) + ":"
    return None


def _snowie_position(record: Record, recorded: RecordedEvent) -> str:
    """Return the position after an illegal play in Snowie's notation, the only one that others follow."""
    after = apply(recorded.before, recorded.event)
    viewer = Side.WHITE
    own, other = after.checkers[viewer], after.checkers[viewer.other]
    fields = [
        *(record.length or 0, int(after.rules.jacoby), 0, 0, 1),
        *(viewer, viewer.other),
        *(int(after.crawford), after.score[viewer], after.score[viewer.other], after.stake),
        0 if after.owner is None else 1 if after.owner is viewer else -1,
        *(-other[BAR], *(own[point] - other[BAR - point] for point in POINTS), own[BAR], 0, 0),
    ]
    return "".join(f"{field};" for field in fields)
