"""Recounts what a reason states, without any code from `nardi.coach`.

Facts about the board are counted here, with the pure Python rules for legal plays. Figures from the search
are rebuilt from the engine's public advice, one position at a time.
"""

from collections import Counter
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement, product

from nardi import legal_plays
from nardi.engine import advice
from nardi.rules.stakes import Win, next_stake, payout
from nardi.rules.turn import Turn

BAR, START = 25, 26
# Texts round an equity to 0.01 and a chance to 0.1%. Equal plays may also be chosen differently.
EQUITY_TOLERANCE = 0.015
MARKET_TOLERANCE = 1


def false_statements(verdict):
    """Return a line for each of a verdict's findings that is untrue, and one if an error has none."""
    if verdict.size and not verdict.findings:
        return ["no reason"]
    facts = PlayFacts(verdict) if verdict.decision.ask == "play" else CubeFacts(verdict)
    return [
        f"{finding.code} {dict(finding.values)}"
        for finding in verdict.findings
        if not (getattr(facts, finding.code)(**finding.values) and facts.shows_truly(finding))
    ]


@cache
def ways(dice):
    """Return how many of the 36 or 216 rolls give each distinct one."""
    return Counter(tuple(sorted(roll, reverse=True)) for roll in product(range(1, 7), repeat=dice))


def read_rolls(text):
    return [tuple(map(int, roll.split("-"))) for roll in text.split(", ")]


def other_number(position, point):
    layout = position.rules.game.layout
    return {"opposed": 25 - point, "shifted": (point + 11) % 24 + 1, "shared": point}[layout]


def holds(position, point):
    return position.mover[point] > position.rules.game.hitting


def last_checker(side):
    return max(place for place in range(START + 1) if side[place])


def pips(side):
    return sum(min(place, BAR) * count for place, count in enumerate(side))


def blocks(position):
    """Return every row of held points that lies ahead of an enemy checker, in the enemy's direction."""
    ahead = range(1, min(last_checker(position.opponent), BAR))
    rows = (
        [other_number(position, point) for point in range(high, low - 1, -1)]
        for low, high in combinations_with_replacement(ahead, 2)
    )
    return [row for row in rows if all(holds(position, point) for point in row)]


def longest_block(position):
    return max(map(len, blocks(position)), default=0)


def can_move(position, die):
    """Return whether some checker of long nardi can move by a die."""
    return bool(legal_plays(position, (die, die)))


@lru_cache(maxsize=2)
def points_hit(position):
    """Return, for each of the opponent's rolls, the points on which some legal play hits."""
    blots = [point for point in range(1, BAR) if position.mover[point] == 1]
    return {
        roll: {
            point
            for play in legal_plays(position.swapped(), roll)
            for point in blots
            if not play.position.opponent[point]
        }
        for roll in ways(position.rules.game.dice)
    }


def hitting_rolls(position, point=None):
    """Return the opponent's rolls that can hit, anywhere or on one point."""
    return [roll for roll, points in points_hit(position).items() if (point in points if point else points)]


def played(position, roll):
    """Return the position after a play, for the other side. Raise if the play is illegal."""
    return Turn(position, roll.dice).finish(roll.steps).position.swapped()


def for_opponent(situation, position):
    """Return the opponent's situation after the mover has reached a position."""
    other = {"mover": "opponent", "opponent": "mover"}
    return replace(
        situation,
        position=position.swapped(),
        owner=other.get(situation.owner, "centre"),
        score=situation.score[::-1],
        started=other.get(situation.started),
    )


def raised(situation):
    return replace(situation, stake=next_stake(situation.rules, situation.stake), owner="opponent")


def rescaled(equity, source, target):
    """Convert an equity at the stake of one situation to the stake of another."""
    if source.length is None:
        first, second = (payout(each.rules, each.stake, Win.OIN, raised=True) for each in (source, target))
        return equity * first / second
    lost, won = (advice.match_winning_chance(target, end) for end in (-1, 1))
    return (2 * advice.match_winning_chance(source, equity) - won - lost) / (won - lost)


def mean_equity(situation):
    return sum(roll.chance * roll.equity for roll in advice.roll_values(situation))


def equity_if_taken(situation):
    return rescaled(mean_equity(raised(situation)), raised(situation), situation)


def equity_on_roll(situation):
    """Return the equity of the side on roll from one turn ahead, if it raises when it should."""
    kept = mean_equity(situation)
    return max(kept, min(equity_if_taken(situation), 1)) if situation.raise_can_gain else kept


def mars_pays(situation, winner, stake):
    needs_more = situation.length is None or situation.score[winner] + stake < situation.length
    return situation.rules.mars and needs_more


def is_percent(stated, chance):
    return abs(stated - 100 * chance) < 0.051


def counted(count_in, direction):
    """Return the check of a sentence that compares a count after both plays."""

    def check(self, count, best):
        stated = (count_in(self.made), count_in(self.best)) == (count, best)
        return stated and (count - best) * direction > 0

    return check


def compared(chance, direction):
    """Return the check of a sentence that compares a chance after both plays."""

    def check(self, made, best):
        return self.chances_are(chance, made, best) and (made - best) * direction > 0 and self.counts(chance)

    return check


def traded(lost, gained):
    """Return the check of a sentence that says what a play gains, and what it pays for that."""

    def check(self, made, best, **gain):
        better = (gain["gained"] > gain["instead"]) == (gained != "lose_mars")
        worse = (made < best) == (lost != "lose_mars")
        stated = self.chances_are(lost, made, best) and self.chances_are(gained, *gain.values())
        return stated and better and worse and self.counts(lost) and self.counts(gained)

    return check


class PlayFacts:
    """Has a method for each reason for a play, which takes the reason's values and says if they are true."""

    def __init__(self, verdict):
        self.verdict, self.situation = verdict, verdict.decision.situation
        self.before = self.situation.position
        self.made, self.best = verdict.made.action.position, verdict.best.action.position
        self.ways = ways(self.before.rules.game.dice)

    def shows_truly(self, finding):
        """Return whether the rolls to show are legal plays, and are among those that the sentence names."""
        values = finding.values
        for roll in finding.rolls:
            after = played(
                played(self.made.swapped(), roll.reply) if roll.reply else self.made.swapped(), roll
            )
            if "number" in values and values["number"] not in roll.dice:
                return False
            if finding.code == "more_shots" and after.mover[BAR] == self.made.mover[BAR]:
                return False
            if finding.code.startswith("blot") and after.mover[values["point"]]:
                return False
            if finding.code == "allows_lock" and longest_block(after.swapped()) < 6:
                return False
        return "rolls" not in values or read_rolls(values["rolls"]) == [each.dice for each in finding.rolls]

    # The board

    fewer_off = counted(lambda position: position.mover[0], -1)
    fewer_home = counted(lambda position: sum(position.mover[7:]), +1)
    stays_back = counted(lambda position: sum(position.mover[19:]), +1)
    buries = counted(lambda position: sum(position.mover[1:3]), +1)
    on_head = counted(lambda position: position.mover[24], +1)
    at_start = counted(lambda position: position.mover[START], +1)
    shorter_prime = counted(longest_block, -1)
    fewer_closed = counted(
        lambda position: sum(holds(position, other_number(position, 25 - die)) for die in range(1, 7)), -1
    )

    def misses_hit(self):
        return self.before.opponent[BAR] == self.made.opponent[BAR] < self.best.opponent[BAR]

    def hits_fewer(self):
        return self.before.opponent[BAR] < self.made.opponent[BAR] < self.best.opponent[BAR]

    def races_behind(self, mine, theirs):
        stated = (pips(self.made.mover), pips(self.made.opponent)) == (mine, theirs)
        return stated and mine > theirs and self.made.is_race and not self.best.is_race

    def _holders(self, point):
        return [holds(position, point) for position in (self.before, self.made, self.best)]

    def no_point(self, point):
        return self._holders(point) == [False, False, True]

    def breaks_point(self, point):
        return self._holders(point) == [True, False, True]

    def no_anchor(self, point):
        return point > 18 and self.no_point(point)

    def gives_up_anchor(self, point):
        return point > 18 and self.breaks_point(point)

    def _is_their_exit(self, point, number):
        return self.best.opponent[24] > 0 and other_number(self.best, point) == 24 - number

    def leaves_their_exit(self, point, number):
        return self._is_their_exit(point, number) and self.no_point(point)

    def opens_their_exit(self, point, number):
        return self._is_their_exit(point, number) and self.breaks_point(point)

    def no_exit(self, point, number):
        return self.best.mover[24] > 0 and point == 24 - number and self.no_point(point)

    def gives_up_exit(self, point, number):
        return self.best.mover[24] > 0 and point == 24 - number and self.breaks_point(point)

    def _blocks_number(self, point, number):
        source = other_number(self.best, point) + number
        return source < BAR and self.best.opponent[source] > 0 and self._loses_to(self._with(number))

    def leaves_open(self, point, number):
        return self._blocks_number(point, number) and self.no_point(point)

    def opens_point(self, point, number):
        return self._blocks_number(point, number) and self.breaks_point(point)

    def frees_number(self, number):
        return can_move(self.made.swapped(), number) and not can_move(self.best.swapped(), number)

    def loses_number(self, number):
        return can_move(self.best, number) and not can_move(self.made, number)

    def _lacks_lock(self, first, last):
        locks = [(row[0], row[-1]) for row in blocks(self.best) if len(row) >= 6]
        return (first, last) in locks and longest_block(self.made) < 6

    def no_lock(self, first, last):
        return self._lacks_lock(first, last) and longest_block(self.before) < 6

    def gives_up_lock(self, first, last):
        return self._lacks_lock(first, last) and longest_block(self.before) >= 6

    def allows_lock(self, rolls):
        return longest_block(self.made.swapped()) < 6 and self._loses_to(read_rolls(rolls))

    # Shots

    def _are_shots(self, point, count, total, best=None):
        hitting = hitting_rolls(self.made, point)
        fewer = best is None or self._count(hitting_rolls(self.best, point)) == best < count
        return self._is_count(hitting, count, total) and fewer and self._loses_to(hitting)

    def more_shots(self, count, total, best):
        return self._are_shots(None, count, total, best)

    def blot(self, point, count, total):
        return self.made.mover[point] == 1 != self.best.mover[point] and self._are_shots(point, count, total)

    def blot_exposed(self, point, count, total, best):
        in_both = self.made.mover[point] == 1 == self.best.mover[point]
        return in_both and self._are_shots(point, count, total, best)

    # The search

    def _with(self, number):
        return [roll for roll in self.ways if number in roll]

    def _count(self, rolls):
        return sum(self.ways[roll] for roll in rolls)

    def _is_count(self, rolls, count, total):
        return (self._count(rolls), self._count(self.ways)) == (count, total)

    def _mean(self, losses, rolls):
        return sum(self.ways[roll] * losses[roll] for roll in rolls) / self._count(rolls)

    def _loses_to(self, rolls):
        """Return whether the replies hold much of the loss, and the other replies cost clearly less."""
        part, whole = self._mean(self._reply_losses, rolls), self._mean(self._reply_losses, self.ways)
        others = [roll for roll in self.ways if roll not in rolls]
        rest = self._mean(self._reply_losses, others) if others else 0
        return self._count(rolls) * part > 0.4 * self._count(self.ways) * whole and rest < 0.7 * whole

    def _replies(self, position):
        """Return each reply, with the player's situation after it, or None if it ends the game."""
        theirs = for_opponent(self.situation, position)
        replies = [(each, for_opponent(theirs, each.play.position)) for each in advice.roll_values(theirs)]
        return [(each, None if mine.position.is_finished else mine) for each, mine in replies]

    @cached_property
    def _reply_losses(self):
        losses, looks_ahead = Counter(), self.verdict.best.depth > 1
        for sign, position in ((-1, self.made), (1, self.best)):
            for reply, mine in self._replies(position):
                losses[reply.dice] += sign * (equity_on_roll(mine) if mine and looks_ahead else -reply.equity)
        return losses

    @cached_property
    def _next_losses(self):
        losses = Counter()
        for sign, position in ((-1, self.made), (1, self.best)):
            for reply, mine in self._replies(position):
                later = {each.dice: each.equity for each in advice.roll_values(mine)} if mine else {}
                for roll in self.ways:
                    losses[roll] += sign * reply.chance * later.get(roll, -reply.equity)
        return losses

    def _cost(self, losses, rolls, count, total, loss):
        mean = self._mean(losses, rolls)
        worse = mean > self._mean(losses, self.ways)
        return self._is_count(rolls, count, total) and abs(mean - loss) < EQUITY_TOLERANCE and worse

    def reply_number(self, number, **values):
        return self._cost(self._reply_losses, self._with(number), **values)

    def reply_rolls(self, rolls, **values):
        return self._cost(self._reply_losses, read_rolls(rolls), **values)

    def next_number(self, number, **values):
        return self._cost(self._next_losses, self._with(number), **values)

    def next_rolls(self, rolls, **values):
        return self._cost(self._next_losses, read_rolls(rolls), **values)

    # The chances

    def chances_are(self, name, *stated):
        choices = self.verdict.made, self.verdict.best
        chances = [each.draw if name == "draw" else getattr(each.probabilities, name) for each in choices]
        return all(map(is_percent, stated, chances))

    def counts(self, name):
        """Return whether an outcome pays more than a lesser one, at this score."""
        return "_" not in name or mars_pays(self.situation, name.startswith("lose"), self.situation.stake)

    fewer_wins = compared("win", -1)
    fewer_mars = compared("win_mars", -1)
    fewer_koks = compared("win_koks", -1)
    fewer_draws = compared("draw", -1)
    more_mars_lost = compared("lose_mars", +1)
    more_koks_lost = compared("lose_koks", +1)
    wins_for_mars = traded("win", "win_mars")
    wins_for_safety = traded("win", "lose_mars")
    mars_for_wins = traded("win_mars", "win")
    safety_for_wins = traded("lose_mars", "win")

    def cube_use(self):
        theirs = for_opponent(self.situation, self.made)
        in_wins = 2 * (self.verdict.best.probabilities.win - self.verdict.made.probabilities.win)
        return (self.situation.raise_can_gain or theirs.raise_can_gain) and in_wins < self.verdict.loss


class CubeFacts:
    """Has a method for each reason for a cube action, as `PlayFacts` has for a play."""

    def __init__(self, verdict):
        self.verdict, self.situation, self.cube = verdict, verdict.decision.situation, verdict.cube
        self.chances, self.actions = verdict.made.probabilities, (verdict.made.action, verdict.best.action)
        self.taker_wins = 1 - self.chances.win - verdict.made.draw
        self.answers = verdict.decision.ask == "answer"

    def shows_truly(self, finding):
        for roll in finding.rolls:
            played(self.situation.position, roll)
        named = read_rolls(finding.values["rolls"]) if "rolls" in finding.values else []
        return named == [each.dice for each in finding.rolls]

    def _wins(self, percent):
        return is_percent(percent, self.taker_wins if self.answers else self.chances.win)

    def _decides_match(self, side):
        return self.situation.score[side] + self.situation.stake >= self.situation.length

    def dead_cube(self):
        return self.actions[0] == "raise" and self._decides_match(0)

    def nothing_to_lose(self):
        return self.actions[0] == "roll" and self._decides_match(1)

    def pass_loses_match(self):
        return self.actions[0] == "pass" and self._decides_match(0)

    def could_raise(self, percent):
        return self._wins(percent) and self.cube.no_double < self.cube.double_take <= self.cube.double_pass

    def could_cash(self, percent):
        return self._wins(percent) and self.cube.no_double < self.cube.double_pass < self.cube.double_take

    def too_soon(self, percent):
        live = self.situation.raise_can_gain
        return self._wins(percent) and live and self.cube.double_take < self.cube.no_double <= 1 + 1e-6

    def too_good(self, percent):
        pays = mars_pays(self.situation, 0, self.situation.stake)
        return is_percent(percent, self.chances.win_mars) and self.cube.no_double > 1 and pays

    def could_take(self, percent):
        return self._wins(percent) and self.actions == ("pass", "take")

    def could_beaver(self, percent):
        return self._wins(percent) and self.actions[1] == "beaver"

    def hopeless(self, percent):
        return self._wins(percent) and (self.actions[0] == "beaver" or self.actions[1] == "pass")

    def mars_risk(self, percent):
        pays = mars_pays(self.situation, 0, raised(self.situation).stake)
        return is_percent(percent, self.chances.win_mars) and pays

    def jacoby(self, percent):
        unraised = self.situation.rules.jacoby and self.situation.owner == "centre"
        return is_percent(percent, self.chances.win_mars) and unraised

    def race(self, mine, theirs):
        position = self.situation.position.swapped() if self.answers else self.situation.position
        return position.is_race and (pips(position.mover), pips(position.opponent)) == (mine, theirs)

    def _pays(self, win):
        """Return what a win at the raised stake is worth to the raiser, in units of the present stake."""
        situation = self.situation
        points = payout(situation.rules, raised(situation).stake, win, raised=True)
        if situation.length is None:
            return points / payout(situation.rules, situation.stake, Win.OIN, raised=True)
        # Winning one point, from one short of it, leads to the same score.
        mine, theirs = situation.score
        one_short = replace(situation, stake=1, score=(min(mine + points, situation.length) - 1, theirs))
        lost, won = (advice.match_winning_chance(situation, end) for end in (-1, 1))
        return (2 * advice.match_winning_chance(one_short, 1) - won - lost) / (won - lost)

    def take_point(self, needed):
        """Check that the taker's equity, in a straight line from a certain loss, equals a pass there."""
        win, mars, koks = self.chances.win, self.chances.win_mars, self.chances.win_koks
        sizes = win - mars, mars - koks, koks
        certain = sum(size * self._pays(kind) for size, kind in zip(sizes, Win, strict=True)) / win
        per_percent = (self.cube.double_take - certain) / (100 * self.taker_wins)
        return abs((1 - certain) / per_percent - needed) < 0.2

    def take_point_at_score(self, needed):
        return self.situation.length is not None and self.take_point(needed)

    def their_take_point(self, percent, needed):
        return is_percent(percent, self.taker_wins) and self.take_point(needed)

    def their_take_point_at_score(self, percent, needed):
        return self.situation.length is not None and self.their_take_point(percent, needed)

    @cached_property
    def _market_lost(self):
        """Return, for each roll, the chance of a reply after which a raise should be passed."""
        situation, lost = self.situation, {}
        for roll in advice.roll_values(situation):
            lost[roll.dice] = float(roll.play.position.is_finished)
            if not roll.play.position.is_finished:
                theirs = for_opponent(situation, roll.play.position)
                for reply in advice.roll_values(theirs):
                    mine = for_opponent(theirs, reply.play.position)
                    if not mine.position.is_finished:
                        lost[roll.dice] += reply.chance * (not advice.cube_advice(mine, "instant").take)
        return lost

    def market(self, percent):
        counts = ways(self.situation.rules.game.dice)
        share = sum(counts[roll] * lost for roll, lost in self._market_lost.items()) / counts.total()
        return abs(100 * share - percent) < MARKET_TOLERANCE

    def market_rolls(self, percent, rolls):
        return self.market(percent) and all(self._market_lost[roll] > 0.45 for roll in read_rolls(rolls))
