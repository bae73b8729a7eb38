"""Seeded matches of random legal actions, for the formats to write and read."""

import random

from nardi import Match, Phase, Side
from nardi.rules import events


def random_match(rules="short", length=3, seed=0, games=3, take_backs=False):
    """Doubles, passes, beavers and resignations all occur; money play stops after `games`."""
    rng = random.Random(seed)
    match = Match(rules, length, seed=seed)
    while not match.is_over:
        if match.phase is Phase.GAME_OVER:
            if length is None and match.state.game_number == games:
                break
            match.next_game()
        elif match.phase is Phase.PLAY:
            side = match.turn
            plays = match.legal_plays()
            # Racing home keeps the games short.
            match.play(
                min(plays, key=lambda play: play.position.pips[::-1][0] + rng.random()) if plays else ""
            )
            if take_backs and match.phase is Phase.ROLL and rng.random() < 0.2:
                match.act(events.TakenBack(side))
        elif match.phase in (Phase.RAISED, Phase.BEAVERED):
            _answer(match, rng)
        elif match.phase is Phase.ROLL and match.may_raise and rng.random() < 0.04:
            match.double()
        elif match.phase is Phase.ROLL and match.state.have_moved == set(Side) and rng.random() < 0.01:
            match.resign(rng.choice(("oin", "mars")))
            match.accept_resignation()
        else:
            match.roll()
    return match


def _answer(match, rng):
    if match.phase is Phase.RAISED and match.rules.beaver and rng.random() < 0.4:
        match.beaver()
    elif match.phase is Phase.RAISED and rng.random() < 0.4:
        match.drop()
    else:
        match.take()


def boards(record):
    """What every format must keep: each game's plays, as the dice, the board and the cube that they met."""
    return [
        [
            (
                each.event.side,
                sorted(each.before.dice),
                each.before.checkers,
                each.before.stake,
                each.before.owner,
            )
            for each in game.history
            if isinstance(each.event, events.Played)
        ]
        + [game.end.checkers, game.end.score]
        for game in record.games
    ]
