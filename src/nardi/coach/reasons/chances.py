"""Says how a play trades wins against mars and koks, at the prices that the stakes and the score set."""

from nardi.coach.verdicts import Choice, Finding, Verdict
from nardi.engine import advice
from nardi.engine.layout import DRAW, LOSE_KOKS, LOSE_MARS, LOSE_OIN, WIN_KOKS, WIN_MARS, WIN_OIN
from nardi.rules.situation import Situation

# If the chances explain less of a loss than this, the rest comes from the cube.
_SHARE_OF_LOSS = 1 / 3
# A gain that is smaller than this share of the main loss is not worth calling a trade.
_SHARE_TRADED = 1 / 5
_LOSSES = {
    "win": "fewer_wins",
    "win_mars": "fewer_mars",
    "lose_mars": "more_mars_lost",
    "win_koks": "fewer_koks",
    "lose_koks": "more_koks_lost",
    "draw": "fewer_draws",
}
_TRADES = {
    ("win", "win_mars"): "wins_for_mars",
    ("win", "lose_mars"): "wins_for_safety",
    ("win_mars", "win"): "mars_for_wins",
    ("lose_mars", "win"): "safety_for_wins",
}


def percent(chance: float) -> float:
    return round(100 * chance, 1)


def chance_finding(verdict: Verdict, made: Choice) -> Finding:
    """Return the chance that costs the play most, with the one that it gains in exchange, if any."""
    mine, other = _chances(made), _chances(verdict.best)
    costs = {
        name: price * (other[name] - mine[name])
        for name, price in _prices(verdict.decision.situation).items()
    }
    if sum(costs.values()) < _SHARE_OF_LOSS * verdict.loss:
        return Finding("cube_use", {})
    lost, gained = max(costs, key=costs.__getitem__), min(costs, key=costs.__getitem__)
    values = {"made": percent(mine[lost]), "best": percent(other[lost])}
    gain = {"gained": percent(mine[gained]), "instead": percent(other[gained])}
    is_trade = -costs[gained] > _SHARE_TRADED * costs[lost] and gain["gained"] != gain["instead"]
    if is_trade and (lost, gained) in _TRADES:
        return Finding(_TRADES[lost, gained], values | gain)
    return Finding(_LOSSES[lost], values)


def _prices(situation: Situation) -> dict[str, float]:
    """Return what each cumulative chance adds to the mover's equity, if the cube is not turned again."""
    # Under the Jacoby rule a mars will count, as nearly every game that could end in one is raised first.
    unraised = situation.rules.jacoby and situation.owner == "centre"
    pays = advice.search(situation, "instant").stakes.ladder[int(unraised)]
    scale = 2 / (pays[WIN_OIN] - pays[LOSE_OIN])
    steps = {
        "win": (WIN_OIN, LOSE_OIN),
        "win_mars": (WIN_MARS, WIN_OIN),
        "lose_mars": (LOSE_MARS, LOSE_OIN),
        "win_koks": (WIN_KOKS, WIN_MARS),
        "lose_koks": (LOSE_KOKS, LOSE_MARS),
        "draw": (DRAW, LOSE_OIN),
    }
    return {name: float(scale * (pays[this] - pays[lesser])) for name, (this, lesser) in steps.items()}


def _chances(choice: Choice) -> dict[str, float]:
    return {name: choice.draw if name == "draw" else getattr(choice.probabilities, name) for name in _LOSSES}
