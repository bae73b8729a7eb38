"""Finds what can be counted on the board against a play, and keeps what the search bears out.

A fault is borne out if every other play that shares it also loses a good part of what the play made loses.
It is borne out strictly if the second-best play without it, where there is one, also does clearly better.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from nardi.coach import features
from nardi.coach.reasons.rolls import RollComparison
from nardi.coach.verdicts import Finding, Verdict
from nardi.engine import advice
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, HEAD, OFF, START
from nardi.rules.steps import rearmost

_SHARE_OF_LOSS = 1 / 3
_MOST_FAULTS = 2
_OTHER_PLAYS = 40
_KEY_POINTS = (5, 4, 7, 6, 3)
_SHORTEST_PRIME = 3
_FACES = range(1, 7)


def board_findings(verdict: Verdict, made: Play, best: Play, rolls: RollComparison | None) -> list[Finding]:
    """Return up to two faults of the play made, the most important kinds first."""
    facts = _Facts(verdict, made.position, best.position, rolls)
    if found := list(islice(facts.faults(), _MOST_FAULTS)):
        return found
    facts.strict = False
    return list(islice(facts.faults(), 1))


class _Facts:
    def __init__(
        self, verdict: Verdict, made: Position, best: Position, rolls: RollComparison | None
    ) -> None:
        self._verdict, self._rolls = verdict, rolls
        self._before, self._made, self._best = verdict.decision.situation.position, made, best
        self.strict = True

    def faults(self) -> Iterator[Finding]:
        if self._made.is_race and self._best.is_race:
            return self._in_race()
        return self._with_hitting() if self._made.rules.game.hitting else self._with_blocking()

    def _in_race(self) -> Iterator[Finding]:
        yield from self._fewer("fewer_off", lambda position: position.mover[OFF])
        yield from self._more("fewer_home", features.checkers_outside)

    def _with_hitting(self) -> Iterator[Finding]:
        before, made, best = self._before, self._made, self._best
        yield from self._broken_contact()
        hits = made.opponent[BAR]
        if self._is_fault(lambda position: position.opponent[BAR] <= hits):
            yield Finding("misses_hit" if hits == before.opponent[BAR] else "hits_fewer", {})
        if self._rolls and (shot := self._rolls.shot_finding()):
            yield shot
        if not best.is_race:
            if len(features.anchors(made)) < len(features.anchors(best)):
                yield from self._point("gives_up_anchor", "no_anchor", sorted(features.anchors(best)))
            if features.checkers_outside(best):
                others = sorted(features.blocking_points(best) - features.anchors(best))
                key = _KEY_POINTS if before.rules.game.layout == "opposed" else ()
                points = [*(point for point in key if point in others), *others]
                yield from self._point("breaks_point", "no_point", points)
            yield from self._fewer("shorter_prime", features.longest_prime, _SHORTEST_PRIME)
        if best.opponent[BAR] or best.opponent[START]:
            yield from self._fewer("fewer_closed", features.closed_entry_points, 2)
        yield from self._more("at_start", lambda position: position.mover[START])
        if features.anchors(made) <= features.anchors(best):
            yield from self._more("stays_back", features.back_checkers)
        buries = features.buried_checkers(made) > features.buried_checkers(before)
        if buries and features.checkers_outside(best):
            yield from self._more("buries", features.buried_checkers)
        yield from self._fewer("fewer_off", lambda position: position.mover[OFF])

    def _with_blocking(self) -> Iterator[Finding]:
        made, best, facing = self._made, self._best, self._made.rules.game.facing
        yield from self._broken_contact()
        if (lock := features.lock(best)) and self._is_fault(lambda position: not features.lock(position)):
            code = "gives_up_lock" if features.lock(self._before) else "no_lock"
            yield Finding(code, {"first": lock[0], "last": lock[-1]}, lock)
        if self._rolls and (allowed := self._rolls.lock_finding()):
            yield allowed
        their_exits = {facing(HEAD - die): die for die in _FACES if best.opponent[HEAD]}
        my_exits = {
            HEAD - die: die
            for die in _FACES
            if made.mover[HEAD] and best.mover[HEAD] and facing(HEAD - die) < rearmost(made.opponent)
        }
        yield from self._exit("opens_their_exit", "leaves_their_exit", their_exits)
        yield from self._numbers()
        yield from self._exit("gives_up_exit", "no_exit", my_exits)
        yield from self._more("on_head", lambda position: position.mover[HEAD])
        if not lock:
            yield from self._fewer("shorter_prime", features.longest_prime, _SHORTEST_PRIME)
        others = features.blocking_points(best).difference(their_exits, my_exits, [HEAD])
        yield from map(
            self._with_blocked_number, self._point("breaks_point", "no_point", sorted(others)[::-1])
        )
        yield from self._fewer("fewer_off", lambda position: position.mover[OFF])

    def _with_blocked_number(self, finding: Finding) -> Finding:
        """Add the opponent's number that a point would have blocked, if that is where the play loses."""
        target = self._best.rules.game.facing(finding.points[0])
        blocked = [die for die in _FACES if target + die <= HEAD and self._best.opponent[target + die]]
        if not (number := self._rolls and self._rolls.costliest_number(blocked)):
            return finding
        code = "leaves_open" if finding.code == "no_point" else "opens_point"
        return finding._replace(code=code, values={**finding.values, "number": number})

    def _broken_contact(self) -> Iterator[Finding]:
        mine, theirs = self._made.pips
        if mine > theirs and self._is_fault(lambda position: position.is_race):
            yield Finding("races_behind", {"mine": mine, "theirs": theirs})

    def _numbers(self) -> Iterator[Finding]:
        """Yield a number that the play frees for the opponent, and one that it leaves its player without."""
        if self._rolls is None:
            return
        for number in reversed(_FACES):

            def frees(position: Position, number: int = number) -> bool:
                return features.can_play(position.swapped(), number)

            def loses(position: Position, number: int = number) -> bool:
                return not features.can_play(position, number)

            if self._is_fault(frees) and self._rolls.loses_to(self._rolls.reply_losses, number):
                yield Finding("frees_number", {"number": number})
            if self._is_fault(loses) and self._rolls.loses_to(self._rolls.next_losses, number):
                yield Finding("loses_number", {"number": number})

    def _exit(self, given_up: str, not_made: str, exits: dict[int, int]) -> Iterator[Finding]:
        for finding in self._point(given_up, not_made, list(exits)):
            yield finding._replace(values={**finding.values, "number": exits[finding.points[0]]})

    def _point(self, given_up: str, not_made: str, points: list[int]) -> Iterator[Finding]:
        """Yield the first of these points that it is a fault not to hold."""
        for point in points:

            def lacks(position: Position, point: int = point) -> bool:
                return point not in features.held_points(position)

            if self._is_fault(lacks):
                yield Finding(not_made if lacks(self._before) else given_up, {"point": point}, (point,))
                return

    def _fewer(self, code: str, count: Callable[[Position], int], least: int = 0) -> Iterator[Finding]:
        mine, other = count(self._made), count(self._best)
        if other >= least and self._is_fault(lambda position: count(position) <= mine):
            yield Finding(code, {"count": mine, "best": other})

    def _more(self, code: str, count: Callable[[Position], int]) -> Iterator[Finding]:
        mine, other = count(self._made), count(self._best)
        if self._is_fault(lambda position: count(position) >= mine):
            yield Finding(code, {"count": mine, "best": other})

    def _is_fault(self, holds: Callable[[Position], bool]) -> bool:
        """Return whether something is true after the play made, and the other plays show that it costs."""
        if not holds(self._made) or holds(self._best):
            return False
        losses, loss = self._other_plays, self._verdict.loss
        if any(holds(position) for position in losses if losses[position] < _SHARE_OF_LOSS * loss):
            return False
        without = [losses[position] for position in losses if not holds(position)]
        return not self.strict or min(without, default=0) < (1 - _SHARE_OF_LOSS) * loss

    @cached_property
    def _other_plays(self) -> dict[Position, float]:
        """Return what the other plays lose: as the verdict found, or else without look-ahead."""
        verdict, decision = self._verdict, self._verdict.decision
        ranked = advice.hint(decision.situation, decision.dice, "instant", _OTHER_PLAYS)
        losses = {each.play.position: ranked[0].equity - each.equity for each in ranked}
        for choice in verdict.choices:
            if isinstance(choice.action, Play):
                losses[choice.action.position] = verdict.best.equity - choice.equity
        return {
            position: loss for position, loss in losses.items() if position not in (self._made, self._best)
        }
