"""Its part in a campaign: the aftermath, reports of battles, and what traits do in the next."""

import json

import pytest
from msgspec.structs import replace

from tests.aftermath.kit import check_trait, earned, fielded, named, options, report, traits_of
from tests.campaign.kit import RULES, definition, force, has, run_steps, who
from tests.scripted import script
from woth_tui.aftermath.forces import Performance
from woth_tui.aftermath.market import Market
from woth_tui.aftermath.phases import Begin
from woth_tui.aftermath.rolls import Advance, RollOn
from woth_tui.campaign.course import Terms
from woth_tui.campaign.store import Campaign
from woth_tui.engine.play import Play
from woth_tui.errors import Damaged
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules import attacks
from woth_tui.games.hexbattle.rules.events import Attempted, Destroyed
from woth_tui.games.hexbattle.rules.habits.catalogue import HABITS, habits
from woth_tui.games.hexbattle.rules.moves import standard_move
from woth_tui.games.hexbattle.rules.state import stats
from woth_tui.games.hexbattle.rules.turns import Turn
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD, XY

TRAITS = traits_of("hex")


@pytest.mark.parametrize(("before", "lost", "after"), [(0, 1, 0), (0, 3, 1), (2, 2, 2)])
def test_a_surviving_unit_gets_back_half(before, lost, after):
    play = run_steps(
        "hex", [Begin("fallen")], Performance("a1", losses=lost), ours=force("hex", "a", a1={"losses": before})
    )
    assert who(play, "a1").losses == after


def test_levies_refill_units_and_raise_new_ones():
    ours = replace(force("hex", "a", a1={"losses": 2}), purse=6)
    play = run_steps("hex", [Market(0)], ours=ours)
    assert play.choice.options[0].label == "Refill a unit: A1 (1 levy)"
    army = script(play, "refill", "raise", "heavy-horse").pos.forces[0]
    assert (who(play, "a1").losses, army.fighters[-1].kind, army.purse) == (0, "heavy-horse", 0)


def test_a_commander_succeeds_a_dead_warlord_and_another_is_raised():
    play = script(
        run_steps("hex", [RollOn(0, "a0", "struck-down"), Begin("ranks")], ours=force("hex", "a", 9)), 1, "a-2"
    )
    army = play.pos.forces[0]
    assert ([f.id for f in army.ranked("leader")], len(army.ranked("officer"))) == (["a-2"], 2)


@pytest.mark.parametrize("die", range(1, 7))
def test_a_leaders_level_opens_one_list_of_abilities(die):
    council = RULES["hex"].battle.council
    listed = [key for key, ability in council.abilities.items() if ability.list == list(council.lists)[die - 1]]
    play = script(run_steps("hex", [Advance(0, "a0")]), die)
    assert options(play) == [*listed, "leadership"]
    assert who(script(play, listed[0]), "a0").kit == (listed[0],)


def test_a_leader_gains_leadership_twice_at_most():
    play = script(run_steps("hex", [Advance(0, "a0")] * 3), 1, "leadership", 1, "leadership", 1)
    assert (has(play, "a0"), "leadership" in options(play)) == (["Respected", "Beloved"], False)


def test_an_armys_losses_and_its_leaders_deeds():
    def end(pos):
        pos = pos.with_unit(1, strength=pos.units[1].strength - 2).with_unit(3, strength=0, state="destroyed")
        return replace(pos.with_leader(3, dead=True), round=4)

    tried = [Attempted(0, "push", 0, None, None, (), passed) for passed in (True, False, True, True)]
    _, shown = report("hex", [Destroyed(3, 0, 0, "break"), *tried], end)
    assert (earned(shown["a1"]), shown["a2"].losses) == ({"fighting": 1, "units broken": 2}, 2)
    assert (shown["b1"].fell, shown["b1"].rolls, shown["b0"].rolls) == (
        "was broken by A1",
        ("routed",),
        ("struck-down",),
    )
    assert earned(shown["a0"]) == {"command": 1, "abilities used": 2, "victory": 1}


def probe_hex(given, stat):
    rules, pos = RULES["hex"].battle, fielded("hex", given, kind="crossbows")
    pos = replace(pos, field=replace(pos.field, patches=()), round=1)
    pos = pos.with_unit(0, hex=BOARD.index["A5"]).with_unit(1, hex=BOARD.index["A9"])
    facing_it = pos.with_unit(1, hex=BOARD.index["A6"])

    def saves(shot):
        return -shot.save, named(shot.save_modifiers)[1]

    match stat:
        case "attacks" | "shots":
            strike = attacks.attack(pos, rules, pos.stand(0), pos.stand(1), stat == "shots")
            return strike.dice, named(strike.modifiers)[1]
        case "save":
            return saves(attacks.attack(pos, rules, pos.stand(1), pos.stand(0)))
        case "leadership":
            return named(attacks.break_test(pos, rules, 0).modifiers)
        case "terror":
            return named(attacks.break_test(facing_it, rules, 1).modifiers, -1)
        case "strength":
            return pos.units[0].strength, None
        case "move":
            return max(XY[cell][0] for cell in cells_of(standard_move(pos, rules, 0))) // 2, None
        case "range":
            return stats(rules, pos.units[0]).base.range, None
        case "regrowth":
            return Play(rules, pos.with_unit(0, strength=1), [Turn(1, 0)]).pos.units[0].strength, None
    return dict(habits(pos.units[0])).get(HABITS[stat], 0), None  # what each does is in test_habits


@pytest.mark.parametrize("ground", ["forest", "hill", "river"])
def test_a_places_ground_shapes_its_table(home, ground):
    def amount(wanted, seed):
        options, seed = RULES["hex"].table_for(wanted, seed)
        request = GAME.referee.plain_request(home, seed, options)
        terrain = GAME.referee.director.generate(RULES["hex"].battle, request).terrain
        return sum(each.kind == ground for each in terrain)

    assert all(amount(ground, seed) >= amount("open", seed) + 3 for seed in (1, 2))


def test_a_unit_that_broke_was_not_killed():
    fates = ("was broken by A1", "was cut down by A1", "was struck down", "")
    assert [RULES["hex"].killed(Performance("a", (), fell=fate)) for fate in fates] == [False, True, True, False]


@pytest.mark.parametrize("key", TRAITS)
def test_a_trait_does_what_it_says_in_the_next_battle(key):
    check_trait("hex", TRAITS[key], probe_hex)


@pytest.mark.parametrize("key", [key for key, trait in TRAITS.items() if set(trait.effects) == {"leadership"}])
def test_a_leaders_trait_shows_in_his_leadership_roll(key):
    rules, trait = RULES["hex"], TRAITS[key]
    pos = rules.field((force("hex", "a", a0={"traits": (trait,)}), force("hex", "b")), rules.settle({}), 1)
    assert named(attacks.leadership_roll(pos, rules.battle, 0).modifiers) == (trait.effects["leadership"], [trait.name])


def test_a_unit_that_is_short_starts_short_and_a_leader_brings_what_he_learned():
    assert fielded("hex", (), losses=3).units[0].strength == fielded("hex", ()).units[0].strength - 3
    rules = RULES["hex"]
    pos = rules.field((force("hex", "a", a0={"kit": ("push",)}), force("hex", "b")), rules.settle({}), 1)
    assert pos.leaders[0].abilities == ("push",)


@pytest.mark.parametrize("damage", [{"terrain": "lots"}, {"armies": []}, {"colour": 1}])
def test_a_damaged_map_in_a_roster_is_refused(home, damage):
    league = definition("hex-league")
    battle = replace(league.battles["harvest"], options={"scenario": "Twin Ridges"})
    campaign = Campaign.create(home, replace(league, battles={"harvest": battle}), Terms(), 1)
    raw = json.loads(campaign.path.read_bytes())
    assert raw["maps"] == campaign.roster.maps
    raw["maps"]["twin-ridges"] |= damage
    campaign.path.write_text(json.dumps(raw))
    with pytest.raises(Damaged, match=rf"roster.json: in the map 'twin-ridges'.*{next(iter(damage))}"):
        Campaign(home, campaign.folder)
