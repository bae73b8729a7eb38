"""Counts shots. It uses the compiled play generator, because the Python rules are slow with three dice."""

from nardi.rules.position import Position

_PLAYS_LISTED_FIRST = 64
_PAST_FIRST_QUARTER = slice(1, 19)


def shots(position: Position) -> int:
    """Return how many of the opponent's 36 rolls (216 with three dice) have a legal play that hits.

    Players do not count hits in the mover's first quarter, which cost it few pips, so those are left out.
    """
    from nardi.engine.arrays import all_rolls, board_of
    from nardi.engine.evaluator import Pruning, evaluator_for
    from nardi.engine.ladder import cubeless_stakes
    from nardi.engine.layout import ENEMY

    rules = position.rules
    if not rules.game.hitting or position.is_race:
        return 0
    evaluator, board = evaluator_for(rules, None), board_of(position.swapped())[None]
    rolls, odds = all_rolls(rules.game.dice)
    exposed = sum(position.mover[_PAST_FIRST_QUARTER])
    share, listed = 0.0, _PLAYS_LISTED_FIRST
    while len(rolls):
        plays = evaluator.best_plays(board, rolls[None], cubeless_stakes(rules), Pruning(0), listed)
        hits = (plays.boards[..., ENEMY:][..., _PAST_FIRST_QUARTER].sum(2) < exposed).any(1)
        unsure = ~hits & (plays.found == listed)
        share += odds[hits].sum()
        rolls, odds, listed = rolls[unsure], odds[unsure], 8 * listed
    return round(float(share * 6**rules.game.dice))
