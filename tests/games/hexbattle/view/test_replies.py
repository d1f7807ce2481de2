"""Previews allow for the opponent's leaders. Each figure is checked against every way the real steps can go."""

import re

import pytest

from tests.games.hexbattle.field import AT, EVERY_USE, RULES, lay_out, phase, window
from tests.games.hexbattle.view.test_view import said
from tests.scripted import script
from woth_tui.engine.odds import mean, outcomes
from woth_tui.engine.play import Play
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.combat import Blow, BreakTests
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.turns import StartPhase
from woth_tui.games.hexbattle.view.replies import expected


def eager(play):
    """Whoever can use an ability does."""
    return next(option for option in play.choice.options if option is not Word.PASS)


@pytest.mark.parametrize(
    ("leader", "allowed"),
    [("s A9", ()), ("s G7", ("bolster-morale",)), ("s G6 heroic-resistance", ("heroic-resistance",))],
)
def test_the_odds_are_those_of_playing_it_out(leader, allowed):
    pos = lay_out("G5 archers", "G6 foot 2" if "heroic" in leader else "G6 foot", [leader])
    odds = expected(pos, RULES, Blow(0, 1), 1)
    ends = list(outcomes(Play(RULES, pos, [StartPhase("melee"), BreakTests()]), eager))
    assert odds.abilities == allowed
    assert odds.destroyed + odds.breaks == pytest.approx(mean(ends, lambda end: end.pos.units[1].state == "destroyed"))


def test_a_leader_who_has_had_his_attempt_or_his_moment_is_not_allowed_for():
    pos = lay_out("G5 foot", "G6 foot 2", ["s G6 heroic-resistance"])
    for late in (pos.with_leader(0, attempted=True), pos.changed(phase="melee")):
        assert expected(late, RULES, Blow(0, 1), 1).abilities == ()


def test_a_charge_allows_for_the_defence_and_for_the_best_strike_back():
    pos = lay_out("I5 horse", "G6 foot", ["s G7 immovable-mountain", "s G6 retinue"])
    text = said(script(phase(pos, "movement"), "I5"), "H6")
    assert "(after Immovable Mountain" in text
    assert "(after Retinue" in text.partition("G6 replies")[2]


def test_a_flank_reserve_counts_as_a_threat():
    pos = lay_out("B3 foot", "M9 foot, L9 horse", ["s K9 flank-reserve"])
    safe, exposed = (
        plain(GAME.presenter.preview(script(phase(each, "movement"), "B3"), AT["B3"]).threats[0])
        for each in (pos, pos.with_unit(2, state="flank"))
    )
    assert safe == "No enemy can attack it."
    assert re.match(r"Horse in reserve can charge your (flank|rear)", exposed)


@pytest.mark.parametrize("key", ["retinue", "berserkergang", "strengthen"])
@pytest.mark.parametrize("active", [0, 1])
def test_a_strikers_ability_is_said_to_be_no_good_in_the_enemys_turn(key, active):
    pos = lay_out("G5 foot, G3 foot", "G6 foot", [f"n G5 {key}"], active=active)
    assert ("No good in the enemy's turn" in said(window(pos, "melee", asking=EVERY_USE), f"{key} warlord")) == bool(
        active
    )


def test_asking_for_abilities_is_never_silent():
    play = script(phase(lay_out("G3 foot", "G8 foot", ["n G2 retinue"]), "movement"), "abilities")
    assert play.step.prompt(play) == "Abilities will be offered. Who moves?"
