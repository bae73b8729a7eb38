"""Turns a record back into a score sheet, so that it can be replayed under other rules."""

from collections.abc import Iterator

from nardi.formats.record import Game, Record
from nardi.formats.rule_tags import StatedRules, known_options
from nardi.formats.sheet import Cube, GameSheet, Roll, Setup, Sheet
from nardi.rules import events
from nardi.rules.notation import Leg
from nardi.rules.presets import rule_set, standard_rules
from nardi.rules.sides import Side
from nardi.rules.stakes import next_rung
from nardi.rules.state import apply


def sheet_of(record: Record) -> Sheet:
    """Return what the record's source file said, leaving out what was only assumed about its rules."""
    rules = record.rules
    options = known_options(rules)
    if record.rules_assumed and rules.game != standard_rules(rules).game:
        # The ban was inferred from the plays, along with the game.
        options.pop("hide_ban", None)
    game = standard_rules(rules) if record.rules_assumed else rule_set(rules.game.name)
    stated = StatedRules(game, options, assumed=record.rules_assumed, by_nardi=True)
    return Sheet(record.length, record.names, dict(record.tags), stated, [*map(_game_sheet, record.games)])


def _game_sheet(game: Game) -> GameSheet:
    start, result = game.start, game.end.result
    sheet = GameSheet(start.score, list(_entries(game)), crawford=start.crawford, stake=start.stake)
    for rung in game.end.rungs:
        if rung.how == "automatic":
            sheet.stake = next_rung(start.rules, sheet.stake)
    if start.turn:
        sheet.setup = Setup(start.checkers, start.turn, start.owner)
    if result and result.winner:
        sheet.winners, sheet.points = [result.winner], result.points
    return sheet


def _entries(game: Game) -> Iterator[Roll | Cube]:
    for moment in game.moments:
        match moment.event:
            case events.Played(side, steps) if moment.before.dice:
                yield Roll(side, moment.before.dice, tuple(Leg(step.source, step.target) for step in steps))
            case events.Rolled() | events.OpeningRolled() if game.is_unplayed(moment):
                after = apply(moment.before, moment.event)
                yield Roll(after.turn or Side.WHITE, after.dice, written="unknown")
            case events.Raised(side) | events.Beavered(side):
                yield Cube(side, "double")
            case events.Taken(side):
                yield Cube(side, "take")
            case events.Passed(side):
                yield Cube(side, "drop")
