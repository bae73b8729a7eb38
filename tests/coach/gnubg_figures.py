"""Asks GNU Backgammon's `show` commands for take points, gammon values and race counts."""

import random
import re
from itertools import islice, repeat

from nardi import Position, Situation, gnu_id
from nardi.coach.tools.take_points import match_tables
from tests.formats.test_gnubg import gnubg

NUMBER = r"(-?\d+(?:\.\d+)?)"


def shown(folder, situations, command, *first):
    """Return what a command prints in each situation. The side on roll is called Mover."""
    commands = ["set player 0 human", "set automatic roll off", *first]
    for situation in situations:
        commands += [f"set gnubgid {gnu_id(situation)}", "set player 0 name Other", "set player 1 name Mover"]
        commands += ["show seed", *command]
    return re.split(r"(?m)^.*\bseed\b.*$", gnubg(folder, *commands))[-len(situations) :]


def figures(pattern, text):
    return [float(each) for each in re.search(pattern.replace("#", NUMBER), text, re.DOTALL).groups()]


def write_table(path, length):
    """Write this engine's match equity table for backgammon, in GNU Backgammon's XML."""
    crawford, after, *rows = (
        [cell.match_chance for cell in row if cell]
        for row in match_tables(Situation(Position.opening()), length).by_score
    )
    before = [[0.5, *crawford], *([row[0], *row[2:]] for row in rows)]

    def xml(row):
        return f"<row>{''.join(f'<me>{chance:.7f}</me>' for chance in row)}</row>"

    path.write_text(
        f'<?xml version="1.0"?><met><info><name>n</name><description>n</description><length>{length}</length>'
        f'</info><pre-crawford-table type="explicit">{"".join(map(xml, before))}</pre-crawford-table>'
        f'<post-crawford-table player="both" type="explicit">{xml(1 - chance for chance in after)}'
        "</post-crawford-table></met>"
    )


def cube_differences(folder, length, *first):
    """Return our figure minus GNU Backgammon's, by name, at each score before the Crawford game and cube."""
    situations = [
        Situation(Position.opening(), stake, owner, length, (mine, theirs))
        for stake, owner in ((1, "centre"), (2, "opponent"))
        for mine in range(length - 1)
        for theirs in range(length - 1)
    ]
    texts = shown(folder, situations, ["show marketwindow 0 0 0 0", "show gammonvalues"], *first)
    differences = {"dead": [], "live": [], "mars": [], "koks": []}
    for situation, text in zip(situations, texts, strict=True):
        ours = match_tables(situation, 1).plain[0]
        mars, koks = figures(r"Backgammon value.*?Mover +# +#", text)
        differences["mars"].append(ours.gammon_value.mars - mars)
        differences["koks"].append(ours.gammon_value.koks - koks)
        if ours.take_point:
            # A side's take point is what is left above its opponent's market window.
            window = re.search(r"Other market window:\s*(.*?)\n\n", text + "\n\n", re.DOTALL)[1]
            tops = [float(top) for top in re.findall(rf"- +{NUMBER}%", window)]
            differences["dead"].append(ours.take_point.dead - (1 - tops[0] / 100))
            differences["live"].append(ours.take_point.live - (1 - tops[-1] / 100))
    return differences


def random_races(count, highest):
    """Return races that are close enough to be cube decisions."""
    rng = random.Random(highest)

    def side():
        points = [
            min(rng.randint(1, highest), rng.randint(2, highest + 2)) for _ in range(rng.randint(4, 15))
        ]
        return " ".join(f"{point}:{points.count(point)}" for point in set(points))

    positions = (Position.parse(f"{side()} / {side()}") for _ in repeat(None))
    return list(islice((each for each in positions if 0 <= each.pips[1] - each.pips[0] < 9), count))


def action_words(answer):
    """Return a method's actions as GNU Backgammon words them. It names a redouble only if it is taken."""
    raised = "Redouble" if answer.redouble and answer.take else "Double" if answer.double else "No Double"
    return raised, "Take" if answer.take else "Drop"


def race_figures(folder, positions):
    """Yield each position's counts, the mover's first, and the actions that the two methods give."""
    commands = ["show keith", "show isight", "show onesidedrollout"]
    for text in shown(folder, list(map(Situation, positions)), commands):
        yield {
            "keith": figures(r"Keith Count Leader +: #.*?Trailer +T: #", text),
            "isight": figures(r"Isight Count Leader +L: #.*?Trailer +T: #", text),
            "effective": figures(r"Wastage\nOther +# .*?Mover +#", text)[::-1],
            "actions": re.findall(r"(?m)^(No Double|Double|Redouble), (Take|Drop|Pass)", text),
        }
