from nardi import Position, Situation, rule_set
from nardi.engine.arrays import board_of, play_of, roll_of
from nardi.engine.evaluator import Pruning, evaluator_for
from nardi.engine.ladder import cubeless_stakes

OPENING = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
_SITUATION_FIELDS = ("stake", "owner", "length", "score", "crawford", "started")


def at(text, game="short", **settings):
    """A situation; `settings` mixes its fields with the rules' options."""
    fields = {name: settings.pop(name) for name in _SITUATION_FIELDS if name in settings}
    return Situation(Position.parse(text, rule_set(game, **settings)), **fields)


def compiled_plays(position, dice, most=4096):
    rules = position.rules
    ranked = evaluator_for(rules).best_plays(
        board_of(position)[None], roll_of(dice)[None, None], cubeless_stakes(rules), Pruning(0), most
    )
    found = zip(ranked.boards[0, : ranked.found[0]], ranked.steps[0].tolist(), strict=False)
    return [play_of(rules, board, steps) for board, steps in found if steps]
