"""Its part in a campaign: the aftermath, reports of battles, and what traits do in the next."""

import pytest
from msgspec.structs import replace

from tests.aftermath.kit import changed, check_trait, earned, fielded, named, options, report, traits_of
from tests.campaign.kit import RULES, force, run_steps, traits, who
from tests.games.deadwars import table as deadwars
from tests.scripted import events, script
from woth_tui.aftermath.market import Market
from woth_tui.aftermath.phases import Begin
from woth_tui.aftermath.rolls import RollOn
from woth_tui.engine.values import Modifier, total
from woth_tui.errors import UserError
from woth_tui.games.deadwars.rules.events import ActionRolled, KnockedOut, SaveRolled, ShrineHeld
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS, unspent
from woth_tui.games.deadwars.rules.state import Fighter as Figure
from woth_tui.games.deadwars.rules.tables import ACTIONS

TRAITS = traits_of("deadwars")


def test_pay_hires_and_equips_and_old_equipment_trades_in():
    items, human = RULES["deadwars"].battle.items, RULES["deadwars"].battle.races["human"]
    ours = force("deadwars", "a", a1={"kit": ("rifle",)})
    play = run_steps(
        "deadwars", [Begin("experience"), Begin("market")], ours=ours, income=((Modifier(20, "shrines"),), ())
    )
    script(play, "hire", "human", "a1", "energy-gun", "done")
    band = play.pos.forces[0]
    assert (len(band.fighters), who(play, "a1").kit) == (5, ("energy-gun",))
    assert band.purse == 20 - human.points - items["energy-gun"].points + items["rifle"].points


def test_only_what_the_purse_can_pay_for_is_offered():
    play = run_steps("deadwars", [Market(0)], ours=replace(force("deadwars", "a"), purse=1))
    assert "hire" not in options(play)
    items = RULES["deadwars"].battle.items
    assert options(script(play, "a1")) == [key for key, item in items.items() if item.points <= 1]


def test_the_dead_leave_their_equipment_and_drifters_make_up_four():
    ours = force("deadwars", "a", a1={"kit": ("energy-gun",)})
    play = script(run_steps("deadwars", [RollOn(0, "a1", "slain"), Begin("ranks")], ours=ours), 1)
    band = play.pos.forces[0]
    assert (band.purse, len(band.fighters)) == (RULES["deadwars"].battle.items["energy-gun"].points, 4)


def test_the_builder_spends_the_same_purse_and_cannot_remake_a_veteran():
    rules = RULES["deadwars"]
    band = replace(force("deadwars", "a", a1=traits("deadwars", "limp")), purse=rules.battle.races["orc"].points + 2)
    figures = [Figure("Renamed", "elf", ("rifle",), "a1"), Figure("New", "orc")]
    after = rules.refit(band, figures, 1)
    assert [(f.name, f.kind, f.kit, len(f.traits)) for f in after.fighters] == [
        ("Renamed", "human", ("rifle",), 1),
        ("New", "orc", (), 0),
    ]
    assert (after.purse, len(after.ranked("leader"))) == (0, 1)
    with pytest.raises(UserError, match="the purse holds"):
        rules.refit(band, [*figures, Figure("More", "orc")], 1)


def test_a_warbands_knock_outs_and_shrines():
    happened = [KnockedOut(5, 1, 0, "danger"), KnockedOut(6, 1, 0, "danger"), *[ShrineHeld(0, 0, 0, (2,))] * 3]
    made, shown = report("deadwars", happened, lambda pos: replace(changed(pos, 6, lives=0), round=6, earned=(5, 2)))
    assert earned(shown["a1"]) == {"fighting": 1, "knock outs": 4, "standing": 1}
    assert earned(shown["a2"])["shrines"] == 2
    assert (shown["b1"].rolls, shown["b2"].rolls, shown["b3"].rolls) == (("injuries",), ("slain",), ())
    pay = RULES["deadwars"].growth.numbers
    assert [total(income) - pay["wages-pay"] for income in made.income] == [5 + pay["victory-pay"], 2]


def probe_deadwars(given, stat):
    hero = fielded("deadwars", given).figures[1]
    if stat == "lives":
        return hero.lives, None
    if stat in TRICKS:
        return int(stat in unspent(deadwars.RULES, hero)), None
    if stat == "save":
        target = deadwars.figure("yy", "A9", "light-armour", perks=hero.perks)
        play = deadwars.roll(deadwars.activate(deadwars.figure("AA", "A1"), target), "shoot", 1)
        if deadwars.options(play):
            script(play, next(option for option in options(play) if option.startswith("shoot yy")))
        saved = events(script(play, 1), SaveRolled)[0]
        return -saved.needs, named(saved.modifiers)[1]
    play = deadwars.activate(deadwars.figure("AA", "A1", perks=hero.perks), deadwars.figure("yy", "A5"))
    rolled = events(deadwars.roll(play, ACTIONS[stat].lower(), 2), ActionRolled)[0]
    return -rolled.needs, named(rolled.modifiers)[1]


@pytest.mark.parametrize("key", TRAITS)
def test_a_trait_does_what_it_says_in_the_next_battle(key):
    check_trait("deadwars", TRAITS[key], probe_deadwars)


def test_a_fighter_learns_two_tricks_and_each_only_once():
    rules, fighter = RULES["deadwars"], force("deadwars", "a").ranked("ranker")[0]
    assert not rules.suits(fighter.given(TRAITS["fog-lamp"]), TRAITS["overwatch"])
    veteran = fighter.given(TRAITS["grenade"], TRAITS["overwatch"])
    assert rules.suits(veteran, TRAITS["grenade"])
    assert not rules.suits(veteran, TRAITS["meat-hook"])
    assert rules.suits(replace(veteran, rank="leader"), TRAITS["meat-hook"])


def test_a_hook_is_worth_more_to_a_brawler_and_overwatch_to_a_gunner():
    rules, fighter = RULES["deadwars"], replace(force("deadwars", "a").fighters[1], kind="human")
    brawler, gunner = replace(fighter, kit=("dual-melee-weapon",)), replace(fighter, kit=("rifle",))
    hook, watch = TRAITS["meat-hook"], TRAITS["overwatch"]
    assert rules.worth_to(brawler, hook) > rules.worth_to(brawler, watch)
    assert rules.worth_to(gunner, hook) < rules.worth_to(gunner, watch)


@pytest.mark.parametrize("ground", ["open", "forest", "hill", "river"])
def test_each_kind_of_country_has_tables(ground):
    rules = RULES["deadwars"]
    assert {rules.table_for(ground, seed)[0]["table"] for seed in range(20)} <= set(rules.battle.places)


def test_only_a_company_larger_than_a_warband_hires_past_six():
    rules, band = RULES["deadwars"], force("deadwars", "a", 6)

    def hires(company):
        return any(each.section == "hire" for each in replace(rules, company=company).purchases(band, band.having(())))

    assert (len(band.fighters), hires(False), hires(True)) == (6, False, True)
