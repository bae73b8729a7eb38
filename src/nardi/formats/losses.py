"""What .mat and .sgf cannot hold. Other programs read them as standard backgammon, whatever was agreed."""

from functools import partial

from nardi.formats.record import Game, Record
from nardi.rules import events
from nardi.rules.errors import IllegalAction, NardiError
from nardi.rules.position import Position
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import RuleSet, spell
from nardi.rules.stakes import payout, win_against
from nardi.rules.turn import Turn


class LossyExport(NardiError):
    """The format would lose something that changes the result."""


def check_export(record: Record, format: str) -> None:
    if loss := _loss(record, format):
        raise LossyExport(f"cannot write .{format}: {loss}. A .nardi record holds everything")


def _loss(record: Record, format: str) -> str | None:
    rules, standard = record.rules, rule_set(jacoby=record.rules.jacoby)
    if (rules.game.layout, rules.game.setup) != (standard.game.layout, standard.game.setup):
        return f"it holds only games on backgammon's board, not {rules.game.name}"
    outcome = record.games[-1].end.outcome
    if record.length and outcome and outcome.ending == "left":
        return "it cannot say that the match was lost by leaving or on time"
    if format == "mat" and record.games[0].start.turn:
        return "it cannot hold a game that starts from a set-up position"
    illegal = {each.index for each in record.illegal_plays}
    for game in record.games:
        if (
            loss := _stake_loss(game, format)
            or _play_loss(game, standard, illegal)
            or _pay_loss(game, standard)
        ):
            return f"in game {game.number} {loss}"
    return None


def _stake_loss(game: Game, format: str) -> str | None:
    if game.end.stake != game.start.stake << len(game.end.rungs) or game.start.stake.bit_count() != 1:
        return f"the stake went to {game.end.stake} by cube=arithmetic, and its cube only doubles"
    if format == "mat" and any(rung.how == "automatic" for rung in game.end.rungs):
        return "an automatic double raised the stake"
    return None


def _play_loss(game: Game, standard: RuleSet, illegal: set[int]) -> str | None:
    rules = game.start.rules
    for moment in game.moments:
        state, event = moment.before, moment.event
        if not isinstance(event, events.Played) or not state.dice or moment.index in illegal:
            continue
        if rules.last_roll_draw and state.situation().is_last_turn:
            return "last_roll_draw gave a turn after the last checker was borne off"
        whole = len(event.steps) == (4 if state.dice[0] == state.dice[1] else 2)
        if not whole and rules != standard:
            position = state.position()
            try:
                Turn(Position(standard, position.mover, position.opponent), state.dice).finish(event.steps)
            except IllegalAction:
                return f"a ban cost a die at move {moment.move}, which would read as an illegal play"
    return None


def _pay_loss(game: Game, standard: RuleSet) -> str | None:
    result, rules, end = game.end.result, game.start.rules, game.end
    if result is None or result.winner is None or result.win is None:
        return None
    win = (
        win_against(standard, end.checkers[result.winner.other])
        if result.ending == "borne_off"
        else result.win
    )
    paid = partial(payout, stake=result.stake, win=win, raised=end.owner is not None)
    ours, theirs = paid(rules), paid(standard)
    if ours == theirs:
        return None
    causes = [
        spell(name, value)
        for name, value in rules.options().items()
        if paid(rule_set(standard, **{name: value})) != theirs
    ]
    return f"{' and '.join(causes)} made it pay {ours}, and it would be read as {theirs}"
