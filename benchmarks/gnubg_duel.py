"""Play cubeless money games against GNU Backgammon, with neither side looking ahead."""

import argparse

from players import Gnubg

import nardi


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--player", default="instant", help="a level or a weights file")
    arguments = parser.parse_args()
    gnubg = Gnubg(plies=0)

    def peer(match: nardi.Match) -> None:
        plays = match.legal_plays()
        if len(plays) > 1:
            reached = gnubg.reached(match.situation, match.dice)
            plays = [next(play for play in plays if play.position == reached)]
        match.play(*plays)

    rules = nardi.rule_set("short", cube="off")
    result = nardi.duel(arguments.player, peer, rules, games=arguments.games, seed=arguments.seed)
    print(f"{arguments.player} against {gnubg.name}: {result.edge} points a game, luck taken out.")
    print(f"With luck left in: {result.wins:,} of {result.games:,} won, {result.points:+,} points.")


if __name__ == "__main__":
    main()
