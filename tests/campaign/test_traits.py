"""Every advance, injury and treasure changes the next battle by what it says, and is named there."""

import pytest
from msgspec.structs import replace

from tests.campaign.kit import CONTENT, RULES, STORIES, definition, force
from tests.games.deadwars import table as deadwars
from tests.games.woth import table as woth
from tests.scripted import events, script
from woth_tui.campaign.founding import rules_for
from woth_tui.engine.play import Play
from woth_tui.engine.values import total
from woth_tui.game.view import plain
from woth_tui.games.catalogue import find_game
from woth_tui.games.deadwars.rules.events import ActionRolled, SaveRolled
from woth_tui.games.deadwars.rules.tables import ACTIONS
from woth_tui.games.hexbattle.rules import attacks
from woth_tui.games.hexbattle.rules.moves import standard_move
from woth_tui.games.woth.rules import blood, hits, turn
from woth_tui.games.woth.rules.events import Gained, Lobbed, Saved, Scrapped
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD, XY

TRAITS = {game: rules_for(CONTENT, definition(story)).growth.traits for game, story in STORIES.items()}


def fielded(game, given, **fields):
    """The next battle's position, in which the fighter `a1` has these traits."""
    rules, forces = RULES[game], (force(game, "a", 2, a1={"traits": given, **fields}), force(game, "b", 2))
    return rules.field(forces, rules.settle({}), 1, {})


def named(modifiers, sign=1):
    """A probe gives a number, where more is better for the fighter, and the reasons shown for it."""
    return sign * total(modifiers), [modifier.reason for modifier in modifiers]


def probe_woth(given, stat):
    hero = fielded("woth", given).figures[1]
    fields = {field: getattr(hero, field) for field in ("perks", "blood", "crippled", "blinded")}

    def play(step, here="A1", there="X1", **more):
        return woth.table(step, aa=(here, fields | more), nn=there)

    def reach(game, start):
        return max(ord(cell[0]) - ord(start) for cell in game.choice.options if cell != "stay"), None

    match stat:
        case "lob":
            return named(events(script(play(turn.Lob(0, 1), blood=0), 1), Lobbed)[0].modifiers)
        case "hide":
            return named(events(script(play(turn.Lob(1, 0), "C15"), 1), Lobbed)[0].modifiers, -1)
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


def probe_deadwars(given, stat):
    hero = fielded("deadwars", given).figures[1]
    if stat == "lives":
        return hero.lives, None
    if stat == "save":
        target = deadwars.figure("yy", "A9", "light-armour", perks=hero.perks)
        play = deadwars.roll(deadwars.activate(deadwars.figure("AA", "A1"), target), "shoot", 1)
        if deadwars.options(play):
            script(play, next(option for option in play.choice.options if option.startswith("shoot yy")))
        saved = events(script(play, 1), SaveRolled)[0]
        return -saved.needs, named(saved.modifiers)[1]
    play = deadwars.activate(deadwars.figure("AA", "A1", perks=hero.perks), deadwars.figure("yy", "A5"))
    rolled = events(deadwars.roll(play, ACTIONS[stat].lower(), 2), ActionRolled)[0]
    return -rolled.needs, named(rolled.modifiers)[1]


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


PROBES = {"woth": probe_woth, "deadwars": probe_deadwars, "hex": probe_hex}


@pytest.mark.parametrize(("game", "key"), [(game, key) for game in TRAITS for key in TRAITS[game]])
def test_a_trait_does_what_it_says_in_the_next_battle(game, key):
    trait = TRAITS[game][key]
    for stat, value in trait.effects.items():
        (without, _), (with_it, reasons) = PROBES[game]((), stat), PROBES[game]((trait,), stat)
        assert with_it - without == value, stat
        assert reasons is None or trait.name in reasons, stat
    battle = find_game(game)
    cards = " ".join(
        plain(row) for panel in battle.panels(fielded(game, (trait,)), RULES[game].battle) for row in panel.lines
    )
    assert trait.name in " ".join(cards.split()) or set(trait.effects) <= {"crippled", "blinded"}


@pytest.mark.parametrize("key", [key for key, trait in TRAITS["hex"].items() if set(trait.effects) == {"leadership"}])
def test_a_leaders_trait_shows_in_his_leadership_roll(key):
    rules, trait = RULES["hex"], TRAITS["hex"][key]
    pos = rules.field((force("hex", "a", a0={"traits": (trait,)}), force("hex", "b")), rules.settle({}), 1, {})
    assert named(attacks.leadership_roll(pos, rules.battle, 0).modifiers) == (trait.effects["leadership"], [trait.name])


def test_a_unit_that_is_short_starts_short_and_a_leader_brings_what_he_learned():
    assert fielded("hex", (), losses=3).units[0].strength == fielded("hex", ()).units[0].strength - 3
    rules = RULES["hex"]
    pos = rules.field((force("hex", "a", a0={"kit": ("push",)}), force("hex", "b")), rules.settle({}), 1, {})
    assert pos.leaders[0].abilities == ("push",)


@pytest.mark.parametrize("game", STORIES)
def test_forces_far_beyond_the_usual_limits_can_take_the_field(game):
    rules, battle = RULES[game], find_game(game)
    pos = rules.field((force(game, "a", 28), force(game, "b", 28)), rules.settle({}), 1, {})
    battle.check(pos, rules.battle)
    assert Play(rules.battle, pos, battle.opening(pos)).question
