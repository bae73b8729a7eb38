import pytest
from hypothesis import Phase, find, settings

from nardi.rules.turn import Turn
from tests.strategies import VARIANTS, turns


@pytest.mark.slow
def test_a_failing_position_shrinks_to_the_checkers_that_matter():
    def can_hit(turn):
        return any(step.hit for play in Turn(*turn).plays() for step in play.steps)

    search = settings(settings.get_profile("seeded"), phases=[Phase.generate, Phase.shrink])
    position, _ = find(turns(VARIANTS["short"]), can_hit, settings=search)
    assert (sum(position.mover[1:]), sum(position.opponent[1:])) == (1, 1)
