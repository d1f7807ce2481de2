"""Figures that are worked out rather than rolled, against every way the real steps can go."""

import pytest

from tests.games.hexbattle.field import RULES, lay_out
from woth_tui.engine.odds import mean, outcomes
from woth_tui.engine.play import Play
from woth_tui.games.hexbattle.rules.abilities.effects import HOOKS
from woth_tui.games.hexbattle.rules.combat import Blow, BreakTests, ToHit
from woth_tui.games.hexbattle.rules.odds import forecast
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.state import Effect


@pytest.mark.parametrize("shooting", [False, True])
@pytest.mark.parametrize("keys", [[], ["testudo", "push"], ["berserkergang"], list(HOOKS)])
def test_a_forecast_is_what_the_dice_do_under_any_effects(keys, shooting):
    pos = lay_out("G5 archers", "G7 foot 3" if shooting else "G6 foot 3", ["n A1"], {"G7": "forest"})
    for key in keys:
        for unit in (0, 1):
            pos = pos.with_effect(unit, Effect(key, 0, "turn"))
    blow = Blow(0, 1, shooting)
    odds = forecast(pos, RULES, blow.attack(pos, RULES), 1)

    def chance(test, *steps):
        return mean(outcomes(Play(RULES, pos, steps), lambda play: Word.PASS), lambda end: test(end.pos.units[1]))

    assert odds.losses == pytest.approx(chance(lambda unit: unit.lost, ToHit(blow)))
    gone = chance(lambda unit: unit.state == "destroyed", ToHit(blow), BreakTests())
    assert odds.destroyed + odds.breaks == pytest.approx(gone)
