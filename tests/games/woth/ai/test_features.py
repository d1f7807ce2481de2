from itertools import product

import pytest

from tests.games.woth.table import RULES, b, table
from woth_tui.engine.values import Modifier, Perk
from woth_tui.games.woth.ai.features import features
from woth_tui.games.woth.rules.odds import lob_sixths
from woth_tui.games.woth.rules.turn import Enrage, Lobs

HIDES = (Perk(name="Mossy", stat="hide", value=1),)
FOG, WIND = Modifier(-1, "Fog"), Modifier(1, "Wind")


def lobbing(step, weather, thrower, perks=()):
    """The target stands in terrain."""
    given = {"events": True, "tiebreak": True, "weather": weather}
    return table(step, given=given, aa=thrower, bb=b("A3", 0, blinded=True), nn=b("D16", 0, perks=perks))


@pytest.mark.parametrize("faction", RULES.factions)
@pytest.mark.parametrize(("step", "feature", "sign"), [(Lobs(), "lobs", 1), (Enrage(), "reply-lobs", -1)])
def test_a_lob_is_forecast_to_gain_in_step_with_the_rules_chance_of_a_hit(faction, step, feature, sign):
    for tokens in (0, 1):
        thrower = b("A1", tokens, perks=RULES.factions[faction].perks)
        plays = [lobbing(step, weather, thrower, perks) for weather, perks in product((None, FOG, WIND), ((), HIDES))]
        sixths = [lob_sixths(play.pos, RULES, play.pos.figures[0], play.pos.figures[2]) for play in plays]
        gains = [sign * features(play).get(feature, 0) for play in plays]
        assert len(set(sixths)) > 1
        assert max(gains) > 0
        assert gains == pytest.approx([max(gains) * faces / max(sixths) for faces in sixths])


def test_weather_is_not_forecast_beyond_its_turn():
    clear, foggy = (features(lobbing(Lobs(), weather, b("A1", 1))) for weather in (None, FOG))
    assert foggy["lobs"] < clear["lobs"]
    assert foggy["reply-lobs"] == clear["reply-lobs"]
