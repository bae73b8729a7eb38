"""Explains an error by comparing the position after the choice made with that after the best choice.

Each finding is a measured way in which the choice made is worse. An error with no finding gets no
explanation.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from nardi.coach import features
from nardi.coach.shots import shots
from nardi.coach.verdicts import Choice, CubeEquities, Verdict
from nardi.language import translate
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, HEAD, OFF, START
from nardi.rules.situation import Situation

MAX_REASONS = 3
# A share of all rolls. A smaller difference in shots seldom decides a play.
_MORE_SHOTS = 1 / 18
_KEY_POINTS = (5, 4, 7, 6, 3)
_SHORTEST_PRIME = 3
_MORE_MARS = 0.02
_MANY_MARS = 0.15


class Finding(NamedTuple):
    """A key of the `reasons` catalogue, and the numbers that go into its text."""

    code: str
    values: Mapping[str, int]

    def text(self, language: str = "en") -> str:
        return translate(language, f"reason.{self.code}", **self.values)


def explain(verdict: Verdict) -> tuple[Finding, ...]:
    """Return the findings, the most important first. A choice that is not an error has none."""
    made, best, situation = verdict.made, verdict.best, verdict.decision.situation
    if made is None or verdict.size is None:
        return ()
    if not (isinstance(made.action, Play) and isinstance(best.action, Play)):
        return tuple(islice(_cube_findings(situation, made, best, verdict.cube), MAX_REASONS))
    about_mars = tuple(_mars_findings(situation, made, best))
    about_board = _board_findings(situation.position, made.action.position, best.action.position)
    return (*islice(about_board, MAX_REASONS - len(about_mars)), *about_mars)


def _board_findings(before: Position, made: Position, best: Position) -> Iterator[Finding]:
    def fewer(code: str, count: Callable[[Position], int], least: int = 0) -> Iterator[Finding]:
        if count(made) < count(best) >= least:
            yield Finding(code, {"count": count(made), "best": count(best)})

    def more(code: str, count: Callable[[Position], int], by: float = 1) -> Iterator[Finding]:
        if (mine := count(made)) and mine - (other := count(best)) >= by:
            yield Finding(code, {"count": mine, "best": other})

    game = before.rules.game
    if made.is_race and best.is_race:
        yield from fewer("fewer_off", lambda position: position.mover[OFF])
        yield from more("fewer_home", features.checkers_outside)
        return
    if made.is_race and made.pips[0] > made.pips[1]:
        yield Finding("races_behind", {"mine": made.pips[0], "theirs": made.pips[1]})
    if made.opponent[BAR] < best.opponent[BAR]:
        yield Finding("misses_hit" if made.opponent[BAR] == before.opponent[BAR] else "hits_fewer", {})
    if not best.is_race:
        yield from _point_findings(before, made, best)
    yield from more("shots" if game.dice == 2 else "shots_of_216", shots, _MORE_SHOTS * 6**game.dice)
    if not best.is_race:
        yield from fewer("shorter_prime", features.longest_prime, _SHORTEST_PRIME)
    if best.opponent[BAR] or best.opponent[START]:
        yield from fewer("fewer_closed", features.closed_entry_points, 2)
    if game.one_from_head:
        yield from more("on_head", lambda position: position.mover[HEAD])
        yield from fewer("fewer_numbers", features.playable_numbers)
        yield from more("frees_numbers", lambda position: features.playable_numbers(position.swapped()))
        yield from fewer("fewer_points", lambda position: len(features.held_points(position)))
    yield from more("at_start", lambda position: position.mover[START])
    if features.anchors(made) <= features.anchors(best):
        yield from more("stays_back", features.back_checkers)
    if features.checkers_outside(best) and features.buried_checkers(made) > features.buried_checkers(before):
        yield from more("buries", features.buried_checkers)
    yield from fewer("fewer_off", lambda position: position.mover[OFF])


def _point_findings(before: Position, made: Position, best: Position) -> Iterator[Finding]:
    if len(features.anchors(made)) < len(features.anchors(best)):
        point = min(features.anchors(best) - features.anchors(made))
        yield Finding(
            "gives_up_anchor" if point in features.held_points(before) else "no_anchor", {"point": point}
        )
    if before.rules.game.layout == "opposed" and features.checkers_outside(best):
        lacking = features.held_points(best) - features.held_points(made)
        if point := next((point for point in _KEY_POINTS if point in lacking), 0):
            yield Finding(
                "breaks_point" if point in features.held_points(before) else "no_point", {"point": point}
            )


def _mars_findings(situation: Situation, made: Choice, best: Choice) -> Iterator[Finding]:
    """Yield differences in the chance of a mars, if a mars pays more and they outweigh that in wins."""
    mine, other = made.probabilities, best.probabilities
    least = max(_MORE_MARS, other.win - mine.win)
    if _mars_pays(situation, 0) and other.win_mars - mine.win_mars >= least:
        yield Finding("fewer_mars", {"made": _percent(mine.win_mars), "best": _percent(other.win_mars)})
    if _mars_pays(situation, 1) and mine.lose_mars - other.lose_mars >= least:
        yield Finding("more_mars_lost", {"made": _percent(mine.lose_mars), "best": _percent(other.lose_mars)})


def _mars_pays(situation: Situation, winner: int) -> bool:
    """Return whether a mars is worth more than an oin to the mover (0) or the opponent (1)."""
    needs_more = situation.length is None or situation.score[winner] + situation.stake < situation.length
    return situation.rules.mars and needs_more


def _cube_findings(
    situation: Situation, made: Choice, best: Choice, cube: CubeEquities | None
) -> Iterator[Finding]:
    if cube is None:
        return
    chances, position = made.probabilities, situation.position
    wins, mars = {"percent": _percent(chances.win)}, {"percent": _percent(chances.win_mars)}
    passes = cube.double_take > cube.double_pass
    if made.action == "roll":
        yield Finding("could_cash" if passes else "could_raise", wins)
    elif made.action == "raise":
        yield Finding("too_good", mars) if cube.no_double > cube.double_pass else Finding("too_soon", wins)
    else:
        too_bold = made.action == "beaver" or best.action == "pass"
        code = "hopeless" if too_bold else "could_beaver" if best.action == "beaver" else "could_take"
        yield Finding(code, {"percent": 100 - wins["percent"]})
        if too_bold and chances.win_mars >= _MANY_MARS and _mars_pays(situation, 0):
            yield Finding("mars_risk", mars)
    if position.is_race:
        mine, theirs = position.pips if made.action in ("roll", "raise") else position.pips[::-1]
        yield Finding("race", {"mine": mine, "theirs": theirs})


def _percent(chance: float) -> int:
    return round(100 * chance)
