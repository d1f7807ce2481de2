"""Its part in a campaign: the aftermath, reports of battles, and what traits do in the next."""

import pytest
from msgspec.structs import replace

from tests.aftermath.kit import changed, check_trait, earned, fielded, named, options, report, traits_of
from tests.campaign.kit import RULES, force, has, notes, run_steps, traits
from tests.games.woth import table as woth
from tests.scripted import events, script
from woth_tui.aftermath.forces import Performance
from woth_tui.aftermath.phases import Begin
from woth_tui.aftermath.rolls import RollOn
from woth_tui.engine.values import total
from woth_tui.games.woth.rules import blood, hits, turn
from woth_tui.games.woth.rules.events import Gained, Killed, Lobbed, Raided, Saved, Scrapped
from woth_tui.games.woth.rules.lobs import Lob
from woth_tui.games.woth.rules.tricks.kinds import unspent

TRAITS = traits_of("woth")


def test_a_confused_survivor_stays_with_the_other_tribe_and_can_come_home():
    play = run_steps(
        "woth", [Begin("fallen")], Performance("a0", turned=True), ours=force("woth", "a", a0=traits("woth", "tusks"))
    )
    ours, theirs = play.pos.forces
    assert (ours.find("a0"), theirs.find("a0").rank, has(play, "a0")) == (None, "ranker", ["Tusks"])
    again = run_steps("woth", [Begin("fallen")], Performance("a0", turned=True), ours=ours, theirs=theirs)
    assert again.pos.forces[0].find("a0")
    assert "comes home to Team A" in notes(again)[0]


@pytest.mark.parametrize(
    ("dice", "chief", "loser"), [((3, 3), "a1", "a2"), ((1, 3), "a2", "a1"), ((2, 3, 6, 1), "a1", "a2")]
)
def test_a_dead_chiefs_place_is_fought_over(dice, chief, loser):
    ours = force("woth", "a", a2={"kills": 4}).without("a0")
    play = script(run_steps("woth", [Begin("ranks")], ours=ours), 3, "a1", *dice, 4)
    assert [fighter.id for fighter in play.pos.forces[0].ranked("leader")] == [chief]
    assert (has(play, loser), len(play.pos.forces[0].fighters)) == (["No teeth"], 4)


def test_recruits_fill_the_gaps_with_names_of_their_own():
    play = script(run_steps("woth", [Begin("ranks")], ours=force("woth", "a").without("a1").without("a2")), 1, 3)
    fighters = [fighter for side in play.pos.forces for fighter in side.fighters]
    assert len({fighter.name for fighter in fighters}) == len({fighter.id for fighter in fighters}) == 8
    assert [len(fighter.traits) for fighter in fighters[:4]] == [0, 0, 1, 0]


def test_a_recruit_does_not_take_the_name_of_the_newly_buried():
    due = next(iter(RULES["woth"].names(force("woth", "a"), "hominid")))
    steps = [RollOn(0, "a1", "fallen"), Begin("ranks")]
    play = script(run_steps("woth", steps, ours=force("woth", "a", a1={"name": due})), 1, 1, 3)
    assert play.pos.forces[0].fighters[-1].name not in (due, "A3")


def test_a_tribe_that_is_too_large_loses_its_greenest():
    ours = force("woth", "a", 10, **{f"a{n}": {"experience": 1} for n in range(2, 10)})
    assert notes(run_steps("woth", [Begin("ranks")], ours=ours)) == ["A1 is one mouth too many, and wanders off."]


def test_a_tribes_kills_wounds_and_turncoats():
    def end(pos):
        pos = changed(changed(changed(pos, 1, crippled=True, blinded=True), 2, side=1), 5, gone=True)
        return replace(pos, turn=3)

    ours = force("woth", "a", a3=traits("woth", "crippled"))
    _, shown = report(
        "woth", [Killed(5, 0, "butchered", 0, 1), Killed(6, None, "burn-out", 0, 1), Raided(3, 0, 0, 1)], end, ours
    )
    assert (earned(shown["a0"]), shown["a0"].victims) == ({"fighting": 1, "kills": 2, "surviving": 1}, ("B1",))
    assert (shown["a1"].rolls, shown["a2"].turned, shown["a3"].rolls) == (("crippled", "blinded"), True, ())
    assert (shown["b1"].fell, shown["b1"].rolls, total(shown["b1"].luck)) == ("was Butchered by A0", ("fallen",), -1)
    assert earned(shown["a3"])["raids"] == 1
    assert (shown["b2"].fell, shown["b2"].luck, earned(shown["b2"])) == ("Burned Out", (), {"fighting": 1})


def probe_woth(given, stat):
    hero = fielded("woth", given).figures[1]
    fields = {field: getattr(hero, field) for field in ("perks", "blood", "crippled", "blinded")}

    def play(step, here="A1", there="X1", **more):
        return woth.table(step, aa=(here, fields | more), nn=there)

    def reach(game, start):
        return max(ord(cell[0]) - ord(start) for cell in options(game) if cell[-1].isdigit()), None

    match stat:
        case "lob":
            return named(events(script(play(Lob(0, 1), blood=0), 1), Lobbed)[0].modifiers)
        case "hide":
            return named(events(script(play(Lob(1, 0), "C15"), 1), Lobbed)[0].modifiers, -1)
        case "scrap":
            scrap = script(play(turn.Scrap(0, 1, (0, 0)), there="B1", blood=0), 1, 6)
            return named(events(scrap, Scrapped)[0].modifiers[0])
        case "save":
            return named(events(script(play(hits.Hit(0, 1), blood=0), 1), Saved)[0].modifiers)
        case "rush":
            return reach(play(turn.Rush(0), blood=0), "A")
        case "dodge":
            return reach(play(hits.Dodge(0)), "A")
        case "throw":
            return reach(play(hits.Thrown(1, 0), "X1", "A1"), "A")
        case "limit":
            return next(n for n in range(10) if play(blood.Gain(0, "enrage"), blood=n).question), None
        case "blood":
            return hero.blood, None
        case "frenzy":
            return len(events(script(play(hits.SuperCounter(1, 0), blood=0), 1), Gained)), None
        case "crippled":
            return int(reach(play(turn.Rush(0)), "A")[0] < woth.RULES.numbers.rush), None
        case "blinded":
            return int(play(turn.Lobs()).question is None), None
    return int(stat in unspent(hero)), None


@pytest.mark.parametrize("key", TRAITS)
def test_a_trait_does_what_it_says_in_the_next_battle(key):
    check_trait("woth", TRAITS[key], probe_woth)


def test_a_fighter_learns_two_tricks_that_it_can_use():
    rules, grunt = RULES["woth"], force("woth", "a").fighters[1]
    roar, curl, gravel = TRAITS["roar"], TRAITS["curl"], TRAITS["gravel"]
    both = grunt.given(roar, curl)
    assert [rules.suits(both, trait) for trait in (roar, gravel, TRAITS["great-tusk"])] == [True, False, True]
    assert not rules.suits(grunt.given(TRAITS["blinded"]), gravel)
    assert not rules.suits(grunt.given(TRAITS["conch"]), roar)
    assert rules.worth_to(grunt.given(TRAITS["good-arm"]), gravel) > rules.worth_to(grunt, gravel)


def test_only_a_company_with_room_hires():
    rules, tribe, other = RULES["woth"], force("woth", "a"), force("woth", "b")
    assert not list(rules.purchases(tribe, other))
    rules, company = replace(rules, company=True), tribe
    while hires := list(rules.purchases(company, other)):
        company = hires[0].force
    assert len(company.ranked("ranker")) == rules.growth.most


@pytest.mark.parametrize("seed", range(3))
def test_the_country_shapes_the_table(home, seed):
    def cells(ground, kind):
        options, own_seed = RULES["woth"].table_for(ground, seed)
        request = woth.GAME.referee.plain_request(home, own_seed, options)
        return woth.GAME.referee.director.generate(woth.RULES, request).ground.get(kind, 0).bit_count()

    assert sum(cells("open", kind) for kind in woth.RULES.terrain) <= 64
    assert min(cells("forest", "trees"), cells("hill", "rocks"), cells("river", "swamp")) >= 80
