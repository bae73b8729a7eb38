import pytest

import nardi
from nardi.language import catalogue
from nardi.learn.tour import Tour, moments
from nardi.rules.ruleset import OFF


def test_the_game_is_whole_and_ends_as_its_last_caption_says():
    state = moments()[-1].state
    assert state.result == nardi.GameEnded(nardi.Side.WHITE, nardi.Win.MARS, "borne_off", stake=2, points=4)
    assert (state.checkers.white[OFF], state.checkers.black[OFF]) == (15, 0)


def test_every_moment_has_a_caption_and_no_caption_is_left_over():
    captions = [key for key in catalogue("en", "tour") if key.startswith("tour.say.")]
    assert captions == [f"tour.say.{moment.caption}" for moment in moments()]


def test_captions_tell_of_what_happens():
    told = {moment.caption: moment for moment in moments()}
    hits = [caption for caption, moment in told.items() if any(step.hit for step in moment.steps)]
    assert hits == ["hit", "hit_again", "sixes"]
    assert (told["dance"].dice, told["dance"].steps) == ((6, 4), ())
    assert told["raise"].state.position().pips == (108, 108 + 38)
    assert (told["take"].side, told["take"].state.owner) == (nardi.Side.BLACK, nardi.Side.BLACK)


def test_an_illegal_play_cannot_be_shown():
    with pytest.raises(nardi.IllegalAction, match="holds that point"):
        list(Tour(game="short", actions={"first": "5-2 24/19 13/11"}).moments())
