"""Run by review.py inside GNU Backgammon: analyses each .sgf here at 2-ply, and writes every decision out."""

import json
from pathlib import Path

import gnubg

OTHER = {"X": "O", "O": "X"}


def decisions(match):
    length = match["match-info"]["match-length"]
    for game in match["games"]:
        info, stake, offer = game["info"], game["info"].get("initial-cube", 1), None
        for turn in game["game"]:
            player, action, analysis = turn.get("player"), turn["action"], turn.get("analysis", {})
            name = match["match-info"][player]["name"] if player else None
            if "nd-cubeful-eq" in analysis and not (action == "double" and offer):
                cube = [analysis["nd-cubeful-eq"], analysis["dt-cubeful-eq"]]
                if length:
                    score = info[f"score-{player}"], info[f"score-{OTHER[player]}"]
                    stakes = gnubg.cubeinfo(stake, -1, 0, length, score, int(bool(info.get("crawford"))), 0)
                    cube = [gnubg.mwc2eq(chance, stakes) for chance in cube]
                offer = [*cube, 1.0] if action == "double" else None
                yield {"name": name, "made": "raise" if offer else "roll", "cube": [*cube, 1.0]}
            elif action in ("take", "drop", "double"):
                if offer and action != "double":
                    yield {"name": name, "made": "take" if action == "take" else "pass", "cube": offer}
                stake, offer = 2 * stake, None
            if "moves" in analysis:
                equities = [play["score"] for play in analysis["moves"]]
                yield {"name": name, "made": analysis["imove"], "equities": equities}


for setting in ("display off", "automatic game off", "confirm new off", "analysis limit -1"):
    gnubg.command(f"set {setting}")
for part in ("chequerplay", "cubedecision"):
    gnubg.command(f"set analysis {part} evaluation plies 2")
# Its "world class" filter. The default for analysis is wider, and slower.
gnubg.command("set analysis movefilter 2 0 0 8 0.16")
for path in sorted(Path().glob("*.sgf")):
    gnubg.command(f"load match {path}")
    gnubg.command("analyse match")
    found = list(decisions(gnubg.match(analysis=1, boards=0, statistics=0, verbose=1)))
    path.with_suffix(".out").write_text(json.dumps(found))
