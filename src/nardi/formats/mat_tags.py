"""Reads the tags of Jellyfish text, such as `; [Variation "Backgammon"]`."""

import re

from nardi.formats.sheet import ScoreSheet
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.ruleset import SWITCHES

TAG = re.compile(r'[\s"]*+[;#]?\s*+\[([\w\s]++)"(.*)"\s*+\]\s*+')
_FACTS = {"site": "site", "event": "event", "round": "round", "eventdate": "date", "date": "date"}
_OPTIONS = {"crawford": "crawford", "jacoby": "jacoby", "beaver": "beaver", "beavers": "beaver"}
_SWITCHES = SWITCHES | {"1": True, "0": False}
_NO_LIMIT = ("", "-", "-1", "0", "no", "none", "off", "nolimit", "unlimited")


def read_tag(sheet: ScoreSheet, name: str, value: str) -> None:
    """Take what a tag states about the match or its rules. `name` is in lower case, without spaces."""
    word, stated = "".join(value.lower().split()), sheet.stated
    if name in _FACTS:
        sheet.tag(_FACTS[name], value)
    elif name in _OPTIONS and word in _SWITCHES:
        stated.set_option(_OPTIONS[name], _SWITCHES[word])
    elif name in ("variation", "variant"):
        stated.name_game(value)
    elif name in ("cube", "usecube") and _SWITCHES.get(word) is False:
        stated.cube_limit = 1
    elif name in ("cubelimit", "maxcube") and word not in _NO_LIMIT:
        if not re.fullmatch("[0-9]{1,10}", word):
            raise InvalidInput(f"a cube limit is a number, not {quoted(value)}")
        stated.cube_limit = int(word) or None
    elif name == "nardirules":
        stated.read_rules(value)
    elif name == "nardioptions":
        stated.read_options(value)
