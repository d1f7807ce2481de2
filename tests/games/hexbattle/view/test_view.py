import re

import pytest
from msgspec.structs import replace

from tests.games.hexbattle.field import AT, RULES, SHIPPED, lay_out, phase
from tests.scripted import script
from woth_tui.ai.hints import hints
from woth_tui.engine.play import Play
from woth_tui.engine.values import total
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.games.hexbattle.rules.tables import stats_of
from woth_tui.games.hexbattle.rules.turns import StartPhase


def said(play, answer):
    return " | ".join(map(plain, GAME.presenter.preview(play, play.answer_called(answer)).lines))


def test_a_charge_shows_arcs_advantage_losses_on_both_sides_and_breaks():
    play = script(phase(lay_out("I5 horse", "G6 foot"), "movement"), "I5")
    text = said(play, "H6")
    assert text.startswith("Hits Foot G6, flank | they lose 1.3, break 17% | Advantage: flank | 3 dice on 3+, save 5+")
    assert "G6 replies: you lose 0.4, break 2%" in text
    marks = GAME.presenter.preview(play, AT["H6"]).marks
    assert {cell: marks[AT[cell]].tone for cell in ("H6", "G6")} == {"H6": "actor", "G6": "danger"}


def test_a_shot_shows_each_modifier():
    play = phase(lay_out("G3 archers", "G7 foot 2", ground={"G3": "hill", "G7": "forest"}), "shooting")
    assert (
        said(play, "G3 at G7")
        == "Shoots Foot G7, front | they lose 1.2, kill 41% | Advantage: hill | 4 dice on 3+, save 4+ | save +1 forest"
    )


def test_an_ability_shows_what_it_changes():
    play = phase(lay_out("G5 foot", "G6 foot", ["n G4 berserkergang"]), "melee")
    assert said(play, "berserkergang warlord").startswith("G5 deals 1.1, not 0.7; takes 0.9, not 0.7")


@pytest.mark.parametrize(
    ("answers", "cell", "reason"),
    [
        ((), "G5", "is engaged"),
        ((), "G6", "is the enemy's"),
        (("A1", "A2", "s"), "A2", "has moved"),
        (("A1", "A2", "s"), "C1", "no orders left"),
        (("A1",), "B1", "river"),
        (("A1",), "A9", "out of reach"),
    ],
)
def test_a_refusal_says_why(answers, cell, reason):
    play = phase(lay_out("G5 foot, A1 foot, C1 foot, M1 foot", "G6 foot", ground={"B1": "river"}), "movement")
    assert reason in GAME.presenter.refusal(script(play, *answers), cell)


def test_the_computer_takes_an_open_flank_and_says_why():
    play = phase(lay_out("G5 foot, J5 horse", "G6 foot"), "movement")
    assert GAME.evaluator.best(play) == play.answer_called("J5")
    assert re.match(r"to \w\d, facing .*: hits Foot G6's (flank|rear)", hints(GAME, play)[0].told)


def test_features_change_sign_with_the_sides():
    pos = lay_out("G5 foot 3, H5 archers", "G6 horse", ["n G5 push"]).with_unit(1, state="destroyed", strength=0)
    swapped = replace(
        pos,
        units=tuple(replace(unit, side=1 - unit.side) for unit in pos.units),
        leaders=tuple(replace(leader, side=1 - leader.side) for leader in pos.leaders),
        first=1,
        active=1,
    )
    ours, theirs = (
        GAME.evaluator.features(Play(RULES, each, [Orders(True), StartPhase("melee")])) for each in (pos, swapped)
    )
    assert ours == {name: -value for name, value in theirs.items()}
    assert ours["points"] < 0 < ours["now-kills"]


def test_the_rulebook_has_the_shipped_numbers(home):
    book = home.content.text("hex/rulebook.md")
    for kind, row in SHIPPED.troops.items():
        name = kind.replace("-", " ").capitalize()
        assert (
            f"| {name} | {row.banner} | {row.move} | {row.attacks} | {row.save}+ | {row.strength} | {row.leadership} |"
            in book
        )
    for kind, creature in SHIPPED.council.creatures.items():
        own = stats_of(SHIPPED, kind, None, ())
        attacks, save = own.base.attacks + total(own.attacks), own.base.save - total(own.save)
        assert f"| {creature.name} | {creature.cost} | {own.move} | {attacks} | {save}+ | {own.strength} |" in book
    numbers = SHIPPED.battle
    for text in (
        f"{numbers.surprise_dice} more dice",
        f"takes -{numbers.push_penalty} on this turn",
        f"regains {numbers.rally_recovery} lost",
    ):
        assert text in book
    assert all(ability.name in book for ability in SHIPPED.council.abilities.values())
