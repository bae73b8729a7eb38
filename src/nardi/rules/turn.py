"""Finds one roll's legal plays, as a graph of partial plays that can say why a step is refused."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple, TypeAlias

from nardi.rules.errors import IllegalAction, Reason
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, CHECKERS, HEAD, HOME, OFF, START, Counts, Dice
from nardi.rules.steps import Step, apply_step, board_refusal, step_from

# On the first turn these doubles let two checkers leave the head, because one could not play them out.
HEAD_DOUBLES = (3, 4, 6)


class Hitter(NamedTuple):
    """A checker that has hit this turn, and so may be banned from hiding or from being borne off."""

    point: int
    may_hide: bool


Hitters: TypeAlias = tuple[Hitter, ...]
_NO_HITTERS: frozenset[Hitters] = frozenset({()})


class PartialPlay(NamedTuple):
    """The board and the unused dice after some of a turn's steps."""

    mover: Counts
    opponent: Counts
    dice: Dice
    head_allowance: int
    # Checkers on a point are interchangeable, so this holds every way that the hitters could stand.
    hitters: frozenset[Hitters]


class _TurnRules:
    """Checks single steps of one roll, without looking ahead at the other dice."""

    def __init__(self, position: Position, dice: Sequence[int]) -> None:
        self.position = position
        self._rules = position.rules
        self._has_bans = position.rules.hide_ban != "off" or position.rules.hit_and_bear_off_ban
        game = position.rules.game
        roll = tuple(sorted(position.rules.check_dice(dice), reverse=True))
        double = game.doubles_twice and roll[0] == roll[1]
        opens_head = double and roll[0] in HEAD_DOUBLES and position.mover[HEAD] == CHECKERS
        self.start = PartialPlay(
            position.mover,
            position.opponent,
            roll * 2 if double else roll,
            (2 if opens_head else 1) if game.one_from_head else 0,
            _NO_HITTERS,
        )

    def plays_every_die(self, steps: Sequence[Step]) -> bool:
        """Return whether the steps are each legal and use all the dice, which makes the play legal."""
        partial = self.start
        for step in steps:
            if step.die not in partial.dice or not OFF < step.source <= START:
                return False
            true_step = step_from(self._rules.game, partial.opponent, step.source, step.die)
            if step != true_step or isinstance(after := self._after(partial, true_step), Reason):
                return False
            partial = after
        return not partial.dice

    def _after(self, partial: PartialPlay, step: Step) -> PartialPlay | Reason:
        game = self._rules.game
        mover, opponent, dice, head_allowance, hitters = partial
        leaves_head = game.one_from_head and step.source == HEAD
        if leaves_head and mover[HEAD] and not head_allowance:
            return Reason.HEAD
        if reason := board_refusal(self._rules, mover, opponent, step):
            return reason
        if self._has_bans and (step.hit or hitters != _NO_HITTERS):
            hitters = frozenset(moved for each in hitters for moved in self._move_hitters(mover, each, step))
            if not hitters:
                return Reason.HIT_AND_BEAR_OFF if step.target == OFF else Reason.HIT_AND_HIDE
        used = dice.index(step.die)
        mover, opponent = apply_step(game, mover, opponent, step)
        return PartialPlay(
            mover, opponent, dice[:used] + dice[used + 1 :], head_allowance - leaves_head, hitters
        )

    def _move_hitters(self, mover: Counts, hitters: Hitters, step: Step) -> Iterator[Hitters]:
        """Yield where the hitters stand after the step, for each checker that is allowed to make it."""
        rules = self._rules
        counts_for_hiding = rules.hide_ban == "board" or (rules.hide_ban == "home" and step.target <= HOME)
        may_hide = not (step.hit and counts_for_hiding)
        on_source = [index for index, hitter in enumerate(hitters) if hitter.point == step.source]
        if mover[step.source] > len(on_source):
            banned = step.hit and (rules.hit_and_bear_off_ban or not may_hide)
            yield tuple(sorted((*hitters, Hitter(step.target, may_hide)))) if banned else hitters
        for index in on_source:
            hitter, others = hitters[index], hitters[:index] + hitters[index + 1 :]
            if step.target == OFF:
                if not rules.hit_and_bear_off_ban:
                    yield others
            elif hitter.may_hide or not mover[step.target]:
                yield tuple(sorted((*others, Hitter(step.target, hitter.may_hide and may_hide))))


class Turn(_TurnRules):
    """The plays of one roll. Walk from `start` by `edges`; a partial play with no edges is finished."""

    def __init__(self, position: Position, dice: Sequence[int]) -> None:
        super().__init__(position, dice)
        # Most partial plays have no dice left, and those are not stored, to save time and memory.
        self._possible: dict[PartialPlay, dict[Step, PartialPlay]] = {}
        self._farthest: dict[PartialPlay, dict[Step, PartialPlay]] = {}
        self._reach: dict[PartialPlay, tuple[int, int]] = {}
        self._explore(self.start)

    def plays(self) -> list[Play]:
        """Return one play for each position that the roll can reach, or [] if it cannot be played."""
        return [Play(steps, Position(self._rules, *end)) for end, steps in self._ends.items() if steps]

    def edges(self, partial: PartialPlay) -> dict[Step, PartialPlay]:
        """Return the next steps that are part of some legal play, each with the partial play after it."""
        if not partial.dice:
            return {}
        farthest = self._farthest[partial]
        return {
            step: after
            for step, after in self._possible[partial].items()
            if step in farthest or self._wins_legally(after)
        }

    def walk(self, steps: Iterable[Step]) -> PartialPlay:
        """Follow steps, in their order, by their sources and dice. Raises `IllegalAction`."""
        partial = self.start
        for given in steps:
            outcome = self.try_step(partial, given.source, given.die)
            if isinstance(outcome, Reason):
                raise IllegalAction(outcome)
            step, partial = outcome
            if step != given:
                raise IllegalAction(Reason.NOTHING_TO_HIT if given.hit > step.hit else Reason.WRONG_DISTANCE)
        return partial

    def finish(self, steps: Sequence[Step]) -> Play:
        """Return the play that these steps make. Raises `IllegalAction` unless it is complete and legal."""
        end = self.walk(steps)
        if self.edges(end):
            raise IllegalAction(Reason.MORE_DICE)
        return Play(tuple(steps), Position(self._rules, end.mover, end.opponent))

    def try_step(self, partial: PartialPlay, source: int, die: int) -> tuple[Step, PartialPlay] | Reason:
        """Return the step and the partial play after it, or why it is part of no legal play."""
        if die not in partial.dice:
            return Reason.WRONG_DISTANCE if partial.dice else Reason.NO_DICE_LEFT
        if not OFF < source <= START:
            return Reason.NO_CHECKER
        step = step_from(self._rules.game, partial.opponent, source, die)
        after = self._after(partial, step)
        if isinstance(after, Reason):
            return after
        if step in self.edges(partial):
            return step, after
        return (
            Reason.MORE_DICE
            if self._reach_by(step, after)[0] < self._reach[partial][0]
            else Reason.LARGER_DIE
        )

    def _explore(self, partial: PartialPlay) -> tuple[int, int]:
        possible = self._possible[partial] = dict(self._steps(partial))
        farthest: dict[Step, PartialPlay] = {}
        most = (0, 0)
        for step, after in possible.items():
            dice, pips = (self._reach.get(after) or self._explore(after)) if after.dice else (0, 0)
            reach = dice + 1, pips + step.die
            if reach > most:
                most, farthest = reach, {}
            if reach == most:
                farthest[step] = after
        self._reach[partial], self._farthest[partial] = most, farthest
        return most

    def _reach_by(self, step: Step, after: PartialPlay) -> tuple[int, int]:
        """Return the most dice, then the most pips, that can be played starting with this step."""
        dice, pips = self._reach.get(after, (0, 0))
        return dice + 1, pips + step.die

    @cached_property
    def _ends(self) -> dict[tuple[Counts, Counts], tuple[Step, ...]]:
        ends: dict[tuple[Counts, Counts], tuple[Step, ...]] = {}
        seen: set[PartialPlay] = set()
        # A recursive closure would form a cycle, and keep the graph alive until the next garbage collection.
        waiting: list[tuple[PartialPlay, tuple[Step, ...]]] = [(self.start, ())]
        while waiting:
            partial, steps = waiting.pop()
            if partial not in seen:
                seen.add(partial)
                if not (farthest := self._farthest.get(partial, {})):
                    ends.setdefault((partial.mover, partial.opponent), steps)
                waiting += [(after, (*steps, step)) for step, after in reversed(farthest.items())]
        return ends

    def _wins_legally(self, after: PartialPlay) -> bool:
        """Return whether the game is won in a position that a play of all the dice also reaches.

        In that case the last checker may be borne off with fewer dice.
        """
        return after.mover[OFF] == CHECKERS and (after.mover, after.opponent) in self._ends

    def _steps(self, partial: PartialPlay) -> Iterator[tuple[Step, PartialPlay]]:
        game, (mover, opponent, dice, _, _) = self._rules.game, partial
        sources = [BAR] if mover[BAR] else list(compress(range(START, OFF, -1), reversed(mover)))
        for die in dict.fromkeys(dice):
            for source in sources:
                step = step_from(game, opponent, source, die)
                if isinstance(after := self._after(partial, step), PartialPlay):
                    yield step, after


def check_play(position: Position, dice: Sequence[int], steps: Sequence[Step]) -> None:
    """Raise as `Turn.finish` does, but accept most plays without finding all the others."""
    if not _TurnRules(position, dice).plays_every_die(steps):
        Turn(position, dice).finish(steps)
