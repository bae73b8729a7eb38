from xml.etree import ElementTree

import pytest

from nardi import Position, legal_plays
from nardi.formats.svg import diagram


def shapes(svg, name):
    return ElementTree.fromstring(svg).findall(f"{{http://www.w3.org/2000/svg}}{name}")


def test_every_checker_and_step_is_drawn():
    position = Position.opening()
    svg = diagram(position, (6, 6), legal_plays(position, (6, 6))[0].steps)
    colours = [circle.get("class") for circle in shapes(svg, "circle")]
    assert (colours.count("white"), colours.count("black"), len(shapes(svg, "polygon"))) == (15, 15, 4)


@pytest.mark.parametrize("rules", ["long", "tabula"])
def test_a_tall_stack_shows_its_count(rules):
    assert [text.text for text in shapes(diagram(Position.opening(rules)), "text")].count("15") == 1 + 2
