"""Random positions for property tests, crowded enough that blocks, bans and locks decide plays."""

from hypothesis import assume, settings
from hypothesis import strategies as st

from nardi import InvalidInput, Position, rule_set
from nardi.rules.ruleset import BAR, CHECKERS, START

VARIANTS = {
    "short": rule_set("short"),
    "caucasian": rule_set("caucasian"),
    "board ban": rule_set("caucasian", hide_ban="board"),
    "hide ban alone": rule_set("caucasian", hit_and_bear_off_ban=False),
    "bear-off ban alone": rule_set("caucasian", hide_ban="off"),
    "long": rule_set("long"),
    "tabula": rule_set("tabula"),
}
# Most positions have every checker on the board.
_CHECKERS_LEFT = [*range(1, CHECKERS), *[CHECKERS] * 24]


def examples(count):
    """Run a property test on this many examples, and on five times as many in the `random` profile."""
    return settings(max_examples=count * settings().max_examples // 100)


def random_position(rules, rng):
    """Return a position that may be impossible or finished, made by choices of a `random.Random`."""
    return _position(rules, rng.choice, lambda places, count: rng.choices(places, k=count))


def _position(rules, choose, scatter):
    """Build a position. Hypothesis shrinks towards the first option of each choice, so that is the simplest.

    `choose(options)` returns one option. `scatter(places, count)` returns a place for each checker.
    """
    game = rules.game
    sides = [[0] * (START + 1), [0] * (START + 1)]
    for side, other in (sides, sides[::-1]):
        rear = choose((24, 24, 24, 12, 8, 6, 6))
        front = max(1, rear - choose((24, 9, 6)))
        places = [point for point in range(front, rear + 1) if not other[game.facing(point)]]
        if side is sides[1] and choose((False, True)):
            near_mover = [game.facing(point) for point in range(1, 13) if not other[point]]
            places = near_mover or places
        places += [BAR] * (game.hitting and choose((False, False, True)))
        places += [START] * 4 * (bool(game.setup[START]) and rear == 24)
        for place in scatter(places, choose(_CHECKERS_LEFT)) if places else ():
            side[place] += 1
        side[0] = CHECKERS - sum(side)
    return Position(rules, *map(tuple, sides))


@st.composite
def turns(draw, rules):
    """Draw a position that a game could reach, and a roll that is a double one time in three.

    A failing example shrinks to few checkers, on low points, and to low dice.
    """

    def choose(options):
        return draw(st.sampled_from(options))

    def scatter(places, count):
        # All fifteen are drawn whatever the count, so that lowering it leaves the later choices as they were.
        return [choose(places) for _ in range(CHECKERS)][:count]

    position = _position(rules, choose, scatter)
    try:
        position.check()
    except InvalidInput:
        assume(False)
    assume(not position.is_finished)
    dice = [choose(range(1, 7)) for _ in range(rules.game.dice)]
    if choose((False, False, False, False, True)):
        dice[1] = dice[0]
    return position, tuple(dice)
