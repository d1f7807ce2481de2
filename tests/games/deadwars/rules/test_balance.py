"""Our changes for balance: the limit on Deadly AP, saves, and what must outlast any change of the tables."""

import shutil
from fractions import Fraction

import pytest

from tests.frozen.samples import FROZEN
from tests.games.deadwars.table import (
    CELL,
    NO_LIMIT,
    RULES,
    activate,
    best,
    dangers,
    figure,
    lives,
    position,
    previewed,
    roll,
    shown,
)
from tests.scripted import events, script
from woth_tui.engine.questions import Choice
from woth_tui.engine.values import Perk
from woth_tui.game.view import plain
from woth_tui.games.deadwars.ai.estimates import harm, health
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.events import KnockedOut, SaveRolled
from woth_tui.games.deadwars.rules.odds import falls_despite_dodge, mean_deadly
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.view.cards import item_notes
from woth_tui.match.match import Match
from woth_tui.storage.content import Content

WRITTEN = GAME.rules_for(Content(), {"rules": "as-written"})
GUNNER = figure("AA", "A1", "energy-gun")


def aiming(ap, sixes, *others, rules=RULES, **state):
    """An Energy Gun, at a figure in Medium Armour and hard cover: one attack in three gets past both."""
    target = figure("yy", "A9", "medium-armour", **state)
    return roll(activate(GUNNER, target, *others, hard="A9", rules=rules), "shoot", ap, sixes)


def released(tmp_path):
    """The tables of a game that was saved by 1.0.0."""
    return Match.open(tmp_path / shutil.copy(FROZEN / "v1" / "saves" / "deadwars.json", tmp_path)).play.rules


@pytest.mark.parametrize(
    ("weapon", "action", "verb"), [("energy-gun", "shoot", "shoot"), ("power-melee-weapon", "charge", "attack")]
)
def test_a_weapon_gives_one_deadly_ap_in_an_action_and_further_6s_are_plain(weapon, action, verb):
    play = roll(activate(figure("AA", "A1", weapon), figure("yy", "A2")), action, 4, sixes=3)
    assert (play.pos.act.ap, play.pos.act.deadly) == (4, 1)
    script(play, f"{verb} yy all")
    assert (lives(play)[1], dangers(play)[1]) == (2, 3)
    assert "at most 1 in an action" in item_notes(RULES, RULES.items[weapon])[0]


def test_a_rerolled_6_keeps_to_the_limit():
    act = script(activate(GUNNER, figure("yy", "A9")), "shoot", 1, 6, 2, 2, 2, 2, 6).pos.act
    assert (act.ap, act.deadly) == (6, 1)


@pytest.mark.parametrize(("trick", "extra", "deadly"), [("silver-bullet", 0, 6), ("both-ends", 6, 1)])
def test_only_a_silver_bullet_lifts_the_limit(trick, extra, deadly):
    play = activate(figure("AA", "A1", "energy-gun", perks=(Perk("Trick", trick, 1),)), figure("yy", "A9"))
    script(play, trick.replace("-", " "), "shoot", *[6] * (6 + extra))
    assert play.pos.act.deadly == deadly


@pytest.mark.parametrize(("limit", "mean"), [(0, 1), (1, 1 - (5 / 6) ** 6), (6, 1)])
def test_the_deadly_ap_to_expect_keep_to_the_limit(limit, mean):
    assert mean_deadly(6, 1 / 6, limit) == pytest.approx(mean)


def test_cover_and_then_armour_save_against_deadly_attacks():
    play = script(aiming(4, 3, race="orc", rules=NO_LIMIT), "shoot yy all", 1, 1)  # the plain shot is not saved
    assert play.step.prompt(play) == "yy rolls hard cover saves against Deadly, on 4+."
    script(play, 4, 3, 3, 5, 4)
    assert (lives(play)[1], dangers(play)[1]) == (3, 1)
    rolls = events(play, SaveRolled)
    assert [(each.kind, each.saved) for each in rolls if each.deadly] == [("hard cover", 1), ("armour", 1)]
    told = [plain(GAME.presenter.words(each, play.pos, RULES).line) for each in rolls]
    assert ["against Deadly" in words for words in told] == [False, False, True, True]


@pytest.mark.parametrize(("die", "left"), [(4, 3), (3, 2)])
def test_only_armour_saves_against_a_deadly_blow(die, left):
    play = activate(figure("AA", "A1", "power-melee-weapon"), figure("yy", "A2", "heavy-armour"), hard="A2")
    script(roll(play, "charge", 2, sixes=1), "attack yy", die)
    assert (lives(play)[1], dangers(play)[1], type(play.question)) == (left, 0, Choice)


def test_an_all_out_attack_keeps_the_ap_that_a_knock_out_would_spare():
    play = script(aiming(5, 2, lives=1, rules=NO_LIMIT), "shoot yy all", 6)
    assert (lives(play)[1], play.pos.act.ap, play.pos.act.deadly) == (1, 4, 1)
    script(play, "shoot yy all", 1, 1)
    assert (events(play, KnockedOut)[0].cause, play.pos.figures[1].felled_by) == ("deadly", 0)


@pytest.mark.parametrize(("dice", "cell"), [((1, 1), "X24"), ((6,), "A9")])
def test_one_who_vanishes_rolls_every_save_first_and_stays_if_unhurt(dice, cell):
    play = aiming(2, 1, figure("zz", "X24"), perks=(Perk("Vanishes", "vanishes", 1),))
    script(play, "shoot yy all", 6, *dice)
    assert (play.pos.figures[1].cell, dangers(play)) == (CELL[cell], [0, 0, 0])


@pytest.mark.parametrize("older", [released, lambda _: WRITTEN], ids=["a save of 1.0.0", "as written"])
def test_nothing_saves_against_deadly_by_the_older_rules(tmp_path, older):
    rules = older(tmp_path)
    play = aiming(3, 1, rules=rules)
    assert (previewed(play, "shoot yy").brief, previewed(play, "shoot yy").chance) == ("-1 life", 1)
    assert (lives(script(play, "shoot yy"))[1], type(play.question)) == (2, Choice)
    assert [rules.items[f"{weight}-armour"].points for weight in ("light", "medium", "heavy")] == [3, 6, 9]
    assert "unless saved" not in item_notes(rules, rules.items["energy-gun"])[0]


@pytest.mark.parametrize("older", [released, lambda _: WRITTEN], ids=["a save of 1.0.0", "as written"])
def test_every_6_is_deadly_by_the_older_rules(tmp_path, older):
    rules = older(tmp_path)
    assert aiming(4, 3, rules=rules).pos.act.deadly == 3
    assert "at most" not in item_notes(rules, rules.items["energy-gun"])[0]


def test_every_warband_that_was_legal_is_legal_still(tmp_path):
    """Nothing costs more, nothing is gone, no two items newly clash, and no limit is tighter."""
    old = released(tmp_path)
    for new in (RULES, WRITTEN):
        assert new.limits.points >= old.limits.points
        assert new.limits.fewest <= old.limits.fewest <= old.limits.most <= new.limits.most
        assert [key for key, race in old.races.items() if new.races[key].points > race.points] == []
        for key, item in old.items.items():
            assert new.items[key].points <= item.points, key
            assert (new.items[key].kind, new.items[key].excludes) == (item.kind, item.excludes)


def test_the_preview_gives_the_odds_of_a_deadly_attack():
    play = aiming(2, 2, lives=2, rules=NO_LIMIT)
    assert "2 Deadly: 2 lives, unless saved | Falls despite a Dodge: 11%" in shown(play, "shoot yy all")
    assert "33% of 2 attacks get past" in shown(play, "shoot yy all")
    preview = previewed(play, "shoot yy all")
    assert (preview.brief, preview.chance) == ("-0.7 lives", pytest.approx(1 / 3))
    assert "unless saved" in item_notes(RULES, RULES.items["energy-gun"])[0]


def test_the_chance_of_a_fall_counts_deadly_attacks_and_danger():
    pos, third = position(GUNNER, figure("yy", "A9", lives=2)), Fraction(1, 3)
    no_blocks = third**6
    assert falls_despite_dodge(pos, RULES, 1, 1, third, 1, third) == third * third * no_blocks


@pytest.mark.parametrize(("rules", "words"), [(RULES, "2.8 danger"), (WRITTEN, "3.3 danger")])
def test_a_threat_counts_saves_against_deadly(rules, words):
    pos = position(GUNNER, figure("yy", "A9"), hard="A9")
    assert plain(GAME.presenter.threats(pos, rules, 1)[0].line).endswith(words)


@pytest.mark.parametrize(("rules", "target"), [(RULES, "zz"), (WRITTEN, "yy")])
def test_the_computer_spends_a_deadly_shot_where_it_is_likely_to_tell(rules, target):
    foes = figure("yy", "A9", "heavy-armour", "mg", lives=1), figure("zz", "H1", lives=1)
    assert best(roll(activate(GUNNER, *foes, hard="A9", rules=rules), "shoot", 1, sixes=1)) == f"shoot {target}"


def test_the_computers_odds_of_deadly_attacks_are_exact():
    kit = profile(RULES, figure("yy", "A9"))
    kept = (4 * health(kit, 2) + 4 * health(kit, 1)) / 9
    assert harm(RULES, kit, 2, 0, 1 / 3, (0, 1, 2), 1 / 3)[2] == pytest.approx(health(kit, 2) - kept)
