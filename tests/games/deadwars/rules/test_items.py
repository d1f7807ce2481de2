"""Races, the 19 items, their traits, and saves."""

from fractions import Fraction

import pytest

from tests.games.deadwars.table import NO_LIMIT, RULES, activate, dangers, figure, lives, options, roll
from tests.scripted import events, script
from woth_tui.engine.odds import mean, outcomes
from woth_tui.engine.questions import Choice
from woth_tui.engine.values import Perk
from woth_tui.games.deadwars.rules.events import ActionRolled, Endangered, KnockedOut, SaveRolled
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.view.cards import item_effects, stat_cells
from woth_tui.storage.content import Content

FAR = figure("zz", "X24")
# A Human's SP, CH, AS, SH and DO with the item; its save; its price.
ITEMS = {
    "upgraded-pistol": ((4, 4, 3, 4, 3), None, 1),
    "smg": ((4, 4, 2, 4, 3), None, 2),
    "rifle": ((4, 4, 4, 2, 3), None, 2),
    "assault-rifle": ((4, 4, 3, 3, 3), None, 2),
    "auto-shotgun": ((4, 4, 1, 4, 3), None, 3),
    "mg": ((4, 4, 4, 1, 3), None, 3),
    "sniper-rifle": ((4, 4, 4, 2, 3), None, 4),
    "flamethrower": ((4, 4, 4, 0, 3), None, 3),
    "missile-launcher": ((4, 4, 4, 2, 3), None, 4),
    "energy-gun": ((4, 4, 4, 1, 3), None, 6),
    "melee-weapon": ((4, 2, 4, 4, 3), None, 2),
    "dual-melee-weapon": ((4, 1, 4, 4, 3), None, 3),
    "two-handed-melee-weapon": ((4, 2, 4, 4, 3), None, 3),
    "power-melee-weapon": ((4, 1, 4, 4, 3), None, 5),
    "shield": ((4, 3, 3, 4, 2), None, 3),
    "bloodpak": ((4, 4, 4, 4, 3), None, 1),
    "light-armour": ((4, 4, 4, 4, 3), 6, 1),
    "medium-armour": ((4, 4, 4, 4, 3), 5, 2),
    "heavy-armour": ((4, 4, 4, 4, 3), 4, 4),
}


def test_there_are_19_items():
    assert list(RULES.items) == list(ITEMS)


@pytest.mark.parametrize("item", ITEMS)
def test_an_items_bonus_save_and_price(item):
    stats, save, price = ITEMS[item]
    for action, needs in zip(("sprint", "charge", "assault", "shoot", "dodge"), stats, strict=True):
        play = script(activate(figure("AA", "A1", item), FAR), action, 1, 2, 3, 4, 5, 6)
        event = events(play, ActionRolled)[0]
        assert (event.needs, event.ap) == (needs, min(7 - needs, 5))
    play = script(roll(activate(figure("AA", "A1"), figure("yy", "A9", item)), "shoot", 6), "shoot yy all")
    if save:
        script(play, 1, 2, 3, 4, 5, 6)
    assert dangers(play)[1] == (save - 1 if save else 6)
    assert profile(RULES, figure("AA", "A1", item)).points == 9 + price


def test_the_rulebook_prints_the_tables_that_are_in_force():
    book = Content().text("deadwars/rulebook.md")
    for item in RULES.items.values():
        assert f"| {item.name} | {item.kind} | {item_effects(item)} | {item.points} |" in book
    for key, race in RULES.races.items():
        cells = stat_cells(profile(RULES, Fighter("x", key)))[:-1]
        assert f"| {race.name} | {' | '.join(cells)} | {race.points} |" in book
    assert f"{RULES.limits.fewest} to {RULES.limits.most} figures and at most {RULES.limits.points} points" in book


def shot_at(target, *items, **terrain):
    return script(roll(activate(figure("AA", "A1", *items), target, **terrain), "shoot", 1), "shoot yy")


@pytest.mark.parametrize(
    ("terrain", "needs"),
    [
        ({"hard": "A9"}, 4),
        ({"soft": "A9"}, 6),
        ({"hard": "A8"}, 4),
        ({"soft": "A9", "hard": "A8"}, 4),
        ({"hard": "A7 A2 A1 A10 B8 B9"}, None),
    ],
)
def test_cover_is_what_the_target_stands_on_or_just_behind_and_the_best_counts(terrain, needs):
    play = shot_at(figure("yy", "A9"), **terrain)
    assert (play.question and play.question.cuts) == (needs and (needs,))


def test_cover_is_rolled_first_and_armour_against_what_is_left():
    play = roll(activate(figure("AA", "A1"), figure("yy", "A9", "medium-armour"), hard="A9"), "shoot", 3)
    script(play, "shoot yy all", 4, 3, 1, 5, 4)
    assert [(e.kind, len(e.dice), e.saved) for e in events(play, SaveRolled)] == [
        ("hard cover", 3, 1),
        ("armour", 2, 1),
    ]
    assert dangers(play) == [0, 1]


@pytest.mark.parametrize(
    ("cover", "armour", "chance"),
    [("hard", "medium-armour", Fraction(1, 3)), ("soft", "light-armour", Fraction(25, 36))],
)
def test_the_exact_chance_that_a_danger_gets_past(cover, armour, chance):
    ends = list(outcomes(shot_at(figure("yy", "A9", armour), **{cover: "A9"})))
    assert mean(ends, lambda end: dangers(end)[1]) == chance


def test_armour_saves_in_melee():
    play = roll(activate(figure("AA", "A1"), figure("yy", "B2", "heavy-armour")), "charge", 2)
    assert dangers(script(play, "attack yy all", 4, 3)) == [0, 1]


def test_a_save_perk_improves_armour_or_gives_some():
    hide = (Perk("Thick Hide", "save", 1),)
    assert shot_at(figure("yy", "A9", perks=hide)).question.cuts == (6,)
    play = script(shot_at(figure("yy", "A9", "heavy-armour", perks=hide)), 3)
    assert (dangers(play)[1], events(play, SaveRolled)[0].modifiers[0].reason) == (0, "Thick Hide")


def test_sharpshot_denies_cover_but_not_armour():
    play = script(shot_at(figure("yy", "A9", "light-armour"), "sniper-rifle", hard="A9"), 5)
    assert [event.kind for event in events(play, SaveRolled)] == ["armour"]


def test_blast_catches_all_within_2_inches_through_walls_and_only_enemies_save():
    others = figure("xx", "E5"), figure("BB", "C7", "heavy-armour"), figure("ww", "E6"), figure("vv", "B5", lives=0)
    play = activate(figure("AA", "C3", "missile-launcher"), figure("yy", "C5"), *others, wall="D5", hard="E5 C7")
    script(roll(play, "shoot", 2), "shoot yy all", 4, 3)
    assert dangers(play)[1:] == [2, 1, 2, 0, 0]
    assert lives(play)[0] == 1  # its own two danger, with no AP left to block them
    assert {(e.figure, e.source) for e in events(play, Endangered)} == {
        (1, "shot"),
        (0, "blast"),
        (2, "blast"),
        (3, "blast"),
    }


def test_reap_catches_the_other_enemies_in_contact_with_the_attacker():
    others = figure("xx", "B2"), figure("ww", "E3"), figure("BB", "C4")
    play = activate(figure("AA", "C3", "two-handed-melee-weapon"), figure("yy", "D3"), *others, hard="B2")
    assert dangers(script(roll(play, "charge", 2), "attack yy all")) == [0, 2, 2, 0, 0]


def test_a_weapons_trait_belongs_to_that_weapon():
    me = figure("AA", "C3", "two-handed-melee-weapon", "energy-gun")
    play = script(roll(activate(me, figure("yy", "D3"), figure("xx", "B2")), "shoot", 1), "shoot yy")
    assert dangers(play) == [0, 1, 0]
    play = script(roll(activate(me, figure("yy", "D3")), "charge", 2, sixes=2), "attack yy all")
    assert (lives(play)[1], dangers(play)[1]) == (3, 2)


@pytest.mark.parametrize(
    ("item", "action", "verb"), [("energy-gun", "shoot", "shoot"), ("power-melee-weapon", "charge", "attack")]
)
def test_a_deadly_6_takes_a_life_at_once(item, action, verb):
    play = roll(activate(figure("AA", "A1", item), figure("yy", "A2")), action, 3, sixes=1)
    script(play, f"{verb} yy")
    assert (lives(play)[1], dangers(play)[1], play.pos.act.deadly) == (2, 0, 0)
    assert isinstance(play.question, Choice)


def test_a_rerolled_6_is_deadly():
    assert script(activate(figure("AA", "A1", "energy-gun"), FAR), "shoot", 1, 2, 2, 2, 2, 2, 6).pos.act.deadly == 1


def test_deadly_ap_are_spent_last_on_other_things_and_can_be_held_back():
    play = roll(activate(figure("AA", "A1", "energy-gun", danger=(1, 1)), FAR, rules=NO_LIMIT), "shoot", 4, sixes=2)
    script(play, "shoot zz plain", "block 1")
    assert (play.pos.act.deadly, "shoot zz plain" in options(play)) == (2, False)
    assert script(play, "block all").pos.act.deadly == 1


def test_all_ap_at_a_target_stop_when_it_is_knocked_out():
    play = activate(figure("AA", "A1", "energy-gun"), figure("yy", "A9", lives=2, danger=(0,)), FAR, rules=NO_LIMIT)
    script(roll(play, "shoot", 6, sixes=3), "shoot yy all")
    assert (play.pos.act.ap, play.pos.act.deadly, dangers(play)[1]) == (4, 1, 0)
    assert (events(play, KnockedOut)[0].by, events(play, KnockedOut)[0].cause) == (0, "deadly")
    assert "shoot yy" not in options(play)


@pytest.mark.parametrize("answers", [("shoot zz all",), ("B1", "shoot zz", "C1", "shoot zz")])
@pytest.mark.parametrize(("sixes", "lost"), [(1, 1), (2, 2), (4, 2)])
def test_an_assault_shot_is_deadly_if_one_of_its_two_ap_is(answers, sixes, lost):
    play = script(roll(activate(figure("AA", "A1", "energy-gun"), FAR, rules=NO_LIMIT), "assault", 4, sixes), *answers)
    assert (lives(play)[1], dangers(play)[1]) == (3 - lost, 2 - lost)


def test_a_bloodpak_heals_its_carrier_or_a_standing_ally_in_contact_up_to_starting_lives():
    others = figure("BB", "B1", lives=1), figure("CC", "A2", lives=0), figure("DD", "C1", lives=1), figure("EE", "B2")
    play = roll(activate(figure("AA", "A1", "bloodpak", lives=2), *others, FAR), "sprint", 5)
    assert {option for option in options(play) if "heal" in option} == {"heal aa", "heal bb"}
    script(play, "heal aa", "heal bb", "heal bb")
    assert (lives(play)[:2], play.pos.act.ap) == ([3, 3], 2)
    assert not any("heal" in option for option in options(play))


def test_healing_needs_a_bloodpak_and_a_sprint():
    assert "heal aa" not in options(roll(activate(figure("AA", "A1", "bloodpak", lives=2), FAR), "charge", 5))
    assert "heal aa" not in options(roll(activate(figure("AA", "A1", lives=2), FAR), "sprint", 5))


def test_a_flamethrower_reaches_6_inches_and_the_basic_gun_any_distance():
    def fresh():
        return activate(figure("AA", "A1", "flamethrower"), figure("xx", "G1"), figure("yy", "G2"))

    assert options(roll(fresh(), "shoot", 1)) == {"shoot xx", "end"}
    play = roll(fresh(), "shoot basic", 1)
    assert (events(play, ActionRolled)[0].needs, "shoot yy" in options(play)) == (4, True)
    assert "shoot yy" in options(roll(fresh(), "assault", 2))
