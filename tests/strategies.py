"""Random positions for property tests, crowded enough that blocks, bans and locks decide plays."""

from hypothesis import HealthCheck, assume, settings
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


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )


def random_position(rules, rng):
    game = rules.game
    sides = [[0] * (START + 1), [0] * (START + 1)]
    for side, other in (sides, sides[::-1]):
        rear = rng.choice((6, 6, 8, 12, 24, 24, 24))
        front = max(1, rear - rng.choice((6, 9, 24)))
        left = CHECKERS if rng.random() < 0.6 else rng.randint(1, CHECKERS)
        places = [point for point in range(front, rear + 1) if not other[game.facing(point)]]
        if side is sides[1] and rng.random() < 0.5:
            near_mover = [game.facing(point) for point in range(1, 13) if not other[point]]
            places = near_mover or places
        places += [BAR] * (game.hitting and rng.random() < 0.3)
        places += [START] * 4 * (bool(game.setup[START]) and rear == 24)
        for _ in range(left if places else 0):
            side[rng.choice(places)] += 1
        side[0] = CHECKERS - sum(side)
    return Position(rules, *map(tuple, sides))


@st.composite
def turns(draw, rules):
    """A position that a game could reach, and a roll: a double one time in three."""
    rng = draw(st.randoms(use_true_random=True))
    position = random_position(rules, rng)
    try:
        position.check()
    except InvalidInput:
        assume(False)
    assume(not position.is_finished)
    dice = [rng.randint(1, 6) for _ in range(rules.game.dice)]
    if rng.random() < 0.2:
        dice[1] = dice[0]
    return position, tuple(dice)
