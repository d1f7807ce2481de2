"""`--option rules=as-written`: the designers' own rules, laid over the tables."""

import re
from functools import reduce
from itertools import product

import pytest
from msgspec.structs import replace

from tests.campaign.test_missions import battle_of, begin, write
from tests.cli.command import woth
from tests.games.deadwars import table
from tests.games.hexbattle import field
from tests.games.hexbattle.field import PASSES, lay_out
from tests.lobby.people import join, take
from tests.scripted import events, script
from tests.ui.harness import new_match, press, running, screen_text, settle
from woth_tui.ai.simulate import new_play
from woth_tui.engine.asking import Asking
from woth_tui.engine.dice import Stream
from woth_tui.engine.play import Play
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.view.cards import item_effects, item_notes
from woth_tui.games.hexbattle.rules.abilities.base import Moment
from woth_tui.games.hexbattle.rules.attacks import attack
from woth_tui.games.hexbattle.rules.events import Tested as BreakTested
from woth_tui.games.hexbattle.rules.turns import StartPhase
from woth_tui.games.hexbattle.rules.windows import Window
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.match import Match
from woth_tui.storage import rulebook
from woth_tui.storage.files import write_atomic
from woth_tui.storage.home import Home

WRITTEN = {"rules": "as-written"}
OPTION = ("--option", "rules=as-written")
each_game = pytest.mark.parametrize("game_id", GAMES)
both_ways = pytest.mark.parametrize("written", [False, True], ids=["standard", "as-written"])


def rules_of(home, game_id, written=True):
    return find_game(game_id).rules_for(home.content, WRITTEN if written else {})


def housed(home, game_id, text):
    write_atomic(home.root / "content" / game_id / "mine.toml", text.encode())
    return Home(home.root)


# The overlay and the rulebooks


def leaves(table, place=()):
    for key, value in table.items():
        yield from leaves(value, (*place, key)) if isinstance(value, dict) else [((*place, key), value)]


def value_at(rules, place):
    return reduce(lambda table, key: table[key] if isinstance(table, dict) else getattr(table, key), place, rules)


def differences(content, game_id):
    """The rulebook's table: for each key that it names, what it says of the standard rules and of those as written."""
    lines = rulebook.sections(content, game_id)["As written"].splitlines()
    rows = [line.strip("|").split("|") for line in lines if line.startswith("|")][2:]
    assert all("`" in keys for *_, keys in rows), "a row names no key of the tables"
    return {key: (standard, written) for _, standard, written, keys in rows for key in re.findall("`(.+?)`", keys)}


@each_game
def test_the_rulebook_lists_every_difference_and_no_other(home, game_id):
    game, listed = find_game(game_id), differences(home.content, game_id)
    changes = dict(leaves(home.content.original(game_id).tables))
    assert sorted(listed) == sorted(".".join(place) for place in changes)
    for place in changes:
        values = [value_at(game.rules_for(home.content, options), place) for options in ({}, WRITTEN)]
        assert values[0] != values[1], place
        for value, words in zip(values, listed[".".join(place)], strict=True):
            if type(value) is int and value:
                assert str(abs(value)) in re.findall(r"\d+", words), place


@each_game
def test_each_passage_to_be_replaced_is_in_the_rulebook_once(home, game_id):
    standard, written = (rulebook.book(home.content, game_id, way) for way in (False, True))
    for each in home.content.original(game_id).rulebook:
        assert len(rulebook.passage(each.standard).findall(standard)) == 1, each.standard
        assert each.written in written
    assert list(rulebook.split(written)) == list(rulebook.split(standard))


def test_the_rulebooks_as_written_have_nothing_that_was_turned_off(home):
    hexes, deadwars = (rulebook.sections(home.content, game_id, True) for game_id in ("hex", "deadwars"))
    assert not [heading for heading, text in hexes.items() if "Surprise" in text and heading != "As written"]
    lists = rules_of(home, "hex").council.lists.values()
    assert not [heading for heading in lists if "Our design" in hexes[heading]]
    assert "Our design" not in deadwars["Items"] + deadwars["Traits"]
    for item in rules_of(home, "deadwars").items.values():
        assert f"| {item.name} | {item.kind} | {item_effects(item)} | {item.points} |" in deadwars["Items"]


# Dead Wars

DESIGNERS_ITEMS = {
    "upgraded-pistol": ("+1 AS", 1),
    "smg": ("+2 AS", 2),
    "rifle": ("+2 SH", 2),
    "assault-rifle": ("+1 AS, +1 SH", 2),
    "auto-shotgun": ("+3 AS", 3),
    "mg": ("+3 SH", 3),
    "sniper-rifle": ("+2 SH, Sharpshot", 4),
    "flamethrower": ('+4 SH, range 6"', 3),
    "missile-launcher": ("+2 SH, Blast", 4),
    "energy-gun": ("+3 SH, Deadly", 6),
    "melee-weapon": ("+2 CH", 2),
    "dual-melee-weapon": ("+3 CH", 3),
    "two-handed-melee-weapon": ("+2 CH, Reap", 3),
    "power-melee-weapon": ("+3 CH, Deadly", 5),
    "shield": ("+1 CH, +1 AS, +1 DO", 3),
    "bloodpak": ("Heals", 1),
    "light-armour": ("save 6+", 3),
    "medium-armour": ("save 5+", 6),
    "heavy-armour": ("save 4+", 9),
}


def test_every_item_and_action_has_its_designers_numbers(home):
    rules = rules_of(home, "deadwars")
    assert {key: (item_effects(item), item.points) for key, item in rules.items.items()} == DESIGNERS_ITEMS
    numbers = {"dice": 6, "deployment": 3, "shrine_gap": 8, "shrine_reach": 3, "sprint": 3, "charge": 2, "assault": 2}
    numbers |= {"dodge": 2, "blast": 2, "hard_cover": 4, "soft_cover": 6}
    assert {key: getattr(rules.battle, key) for key in numbers} == numbers


@both_ways
@pytest.mark.parametrize(
    ("weapon", "action", "verb", "armour", "cover"),
    [
        ("energy-gun", "shoot", "shoot", ["heavy-armour"], ""),
        ("energy-gun", "shoot", "shoot", [], "A2"),
        ("power-melee-weapon", "charge", "attack", ["light-armour"], ""),
    ],
)
def test_nothing_saves_against_deadly_as_written(home, written, weapon, action, verb, armour, cover):
    rules = rules_of(home, "deadwars", written)
    figures = table.figure("AA", "A1", weapon), table.figure("yy", "A2", *armour)
    play = table.roll(table.activate(*figures, rules=rules, hard=cover), action, 3, sixes=1)
    words = table.shown(play, f"{verb} yy"), " ".join(item_notes(rules, rules.items[weapon]))
    assert ["unless saved" in each for each in words] == [not written] * 2
    script(play, f"{verb} yy", *([] if written else [6]))
    assert table.lives(play)[1] == figures[1].lives - written


def ironclads(home):
    """Legal, but not at the designer's prices."""
    figures = tuple(Fighter(f"Tin {n}", "dwarf", ("heavy-armour",)) for n in range(4))
    return warbands.library(home).add(warbands.Warband("Ironclads", figures))


@pytest.mark.parametrize("command", ["play deadwars --plain", "simulate deadwars --games 1 --jobs 1"])
def test_a_warband_that_needs_the_lower_prices_is_refused_and_told_why(home, command):
    ironclads(home)
    ran = woth(*command.split(), "--option", "p2-warband=Ironclads", *OPTION)
    assert ran.status == 1
    assert "Ironclads costs 76 points at the designer's prices, and the limit is 74" in ran.err
    assert "rules=standard" in ran.err
    assert new_match(home, "deadwars", options={"p2-warband": "Ironclads"}).names[1] == "Ironclads"


def test_chance_picks_only_warbands_that_are_legal_under_the_rules_in_force(home):
    rules = rules_of(home, "deadwars")
    limit = max(warbands.points(rules, item.value.figures) for item in warbands.library(home).items()) - 1
    rules = replace(rules, limits=replace(rules.limits, points=limit))
    for seed, wanted in product(range(20), ("any", "random")):
        assert warbands.points(rules, warbands.choose(rules, home, wanted, Stream(seed)).figures) <= limit


def test_the_ready_made_warbands_are_legal_at_the_designers_prices(home):
    rules = find_game("deadwars").rules_for(home.content, WRITTEN)
    for item in warbands.library(home).items():
        assert warbands.points(rules, item.value.figures) <= rules.limits.points, item.name


# Hex battles

EVERY_USE = (Asking(asked="legal"), Asking())
NORTH = "G3 foot, H3 horse, G2 archers"


def test_every_ability_has_its_designers_numbers(home):
    rules = rules_of(home, "hex")
    by_list = {None: 2, "deployment": 3, "reserve": 0, "lead-from-the-front": 0}
    own = {"lateral-deployment-move": 2, "scouting-deployment-move": 2, "deployment-trickery": 5}
    for key, ability in rules.council.abilities.items():
        assert ability.reach == own.get(key, by_list.get(ability.list, 3)), key
        assert ability.roll == (key not in ("bolster-morale", "ambush-reserve", "retinue")), key
    assert (rules.battle.retinue_attacks, rules.battle.commander_bolster, rules.battle.warlord_bolster) == (3, 1, 2)


def extra_dice(play, first_hex):
    """What the unit that began in this hex would add to a strike at the last unit."""
    pos = play.pos
    blow = attack(pos, play.rules, pos.stand(field.number(pos, first_hex)), pos.stand(len(pos.units) - 1))
    return {each.reason: each.value for each in blow.modifiers if each.reason != "flanked"}


def surprise(rules, written):
    return {} if written else {"Surprise": rules.battle.surprise_dice}


@both_ways
@pytest.mark.parametrize(
    ("key", "answers", "ends"),
    [
        ("lateral-deployment-move", ["G3", *PASSES, "F3", "s"], "F3 s"),
        ("scouting-deployment-move", ["G3", *PASSES, "G4", "s"], "G4 s"),
        ("rear-deployment-swap", ["G2", "G3", *PASSES], "G2 s"),
        ("lateral-deployment-swap", ["G3", *PASSES], "H3 s"),
        ("deployment-trickery", ["G3", "H3", *PASSES, "s", "s"], "H3 s"),
    ],
)
def test_a_deployment_ability_only_moves_units_as_written(home, written, key, answers, ends):
    rules, pos = rules_of(home, "hex", written), replace(lay_out(NORTH, "G8 foot", [f"n F2 {key}"]), round=0)
    play = script(Play(rules, pos, [Window(Moment("deployment"), 0)], asking=EVERY_USE), f"{key} warlord", *answers)
    assert (field.place(play, "G3"), extra_dice(play, "G3")) == (ends, surprise(rules, written))


@both_ways
@pytest.mark.parametrize(
    ("key", "answers"),
    [("ambush-reserve", ["L4", "s"]), ("flank-reserve", ["flank-reserve warlord", *PASSES, "L4", "s"])],
)
def test_a_reserve_only_arrives_as_written(home, written, key, answers):
    rules, pos = rules_of(home, "hex", written), lay_out("G3 foot, A1 foot", "G7 foot", [f"n - {key}"])
    play = script(find_game("hex").start(rules, replace(pos, round=0)), f"{key} warlord", "G3", "A2", *answers)
    assert (field.place(play, "G3"), extra_dice(play, "G3")) == ("L4 s", surprise(rules, written))


@both_ways
@pytest.mark.parametrize(
    ("key", "strength", "helper"),
    [("bolster-the-line", 1, "I5"), ("shorten-the-line", 1, "G3"), ("rest-and-refit", 5, "G3")],
)
def test_a_relieving_unit_only_takes_the_place_as_written(home, written, key, strength, helper):
    rules = rules_of(home, "hex", written)
    pos = lay_out(f"G5 foot {strength}, {helper} foot", "G6 foot", [f"n H4 {key}"], active=1)
    play = script(field.phase(pos, "melee", rules), 6, 1, 1, 1, f"{key} warlord", *PASSES)
    assert (field.place(play, helper), extra_dice(play, helper)) == ("G5 s", surprise(rules, written))


@both_ways
def test_rally_only_passes_break_tests_as_written(home, written):
    rules, pos = rules_of(home, "hex", written), lay_out("G5 foot 5", "G6 foot", ["n G5 rally"], active=1)
    play = Play(rules, pos, [StartPhase("melee"), StartPhase("break")], asking=EVERY_USE)
    preview = find_game("hex").presenter.preview(play, play.answer_called("rally warlord"))
    assert ("regains" in " ".join(map(plain, preview.lines))) != written
    script(play, "rally warlord", *PASSES)
    assert (field.unit(play, "G5").strength > 5) != written
    script(play, 6, 6, 6, 1, 1, 1, 3, 3)
    assert [test.passed for test in events(play, BreakTested)] == [True]


@both_ways
def test_a_push_does_not_shake_the_enemy_as_written(home, written):
    rules, pos = rules_of(home, "hex", written), lay_out("G5 foot", "G6 foot", ["n G4 push"])
    play = Play(rules, pos, [StartPhase("melee"), StartPhase("break")], asking=EVERY_USE)
    script(play, "push warlord", *PASSES, 6, 6, 1, 1, 1, 3, 4)  # two losses, and a Break Test of 7 against 7
    assert field.place(play, "G6") == ("H8 n" if written else "destroyed")
    told = (find_game("hex").tell(event, play.pos, rules).line for event in events(play, BreakTested))
    assert ("pushed" in " ".join(map(plain, told))) != written


def test_no_ability_is_described_with_what_was_turned_off(home):
    standard, written = (rules_of(home, "hex", way) for way in (False, True))
    changed = [key for key in standard.council.abilities if standard.ability_text(key) != written.ability_text(key)]
    assert len(changed) >= 12
    assert not [key for key in changed if re.search("Surprise|regains|takes -", written.ability_text(key))]


# House rules


def test_house_rules_lie_on_top(home):
    battle = rules_of(housed(home, "hex", "[Battle]\nrounds = 4\nSurprise_Dice = 9"), "hex").battle
    assert (battle.rounds, battle.surprise_dice, battle.push_penalty) == (4, 9, 0)


@pytest.mark.parametrize("game_id", ["deadwars", "hex"])
def test_an_unedited_copy_of_the_tables_does_not_undo_the_option(home, game_id):
    woth("content", "copy", game_id)
    rules = rules_of(Home(home.root), game_id)
    for place, value in leaves(home.content.original(game_id).tables):
        assert value_at(rules, place) == value


def test_a_broken_house_rule_is_skipped_whole(home):
    home = housed(home, "hex", "[battle]\nsurprise_dice = 9\nrounds = -1")
    assert (rules_of(home, "hex").battle.surprise_dice, len(home.content.problems)) == (0, 1)


# Every way to start a game


@each_game
@pytest.mark.parametrize("more", [{}, {"mission": "hold"}], ids=["classic", "mission"])
def test_a_save_and_a_rematch_keep_the_rules(home, game_id, more):
    match = new_match(home, game_id, options=WRITTEN | more)
    match.keep_in(home)
    opened = Match.open(match.file.path)
    simulated = new_play(match.game, home, match.record.options, 1)
    for rules in (opened.play.rules, opened.rematch(home).play.rules, simulated.rules):
        assert rules.as_written
        assert all(value_at(rules, place) == value for place, value in leaves(home.content.original(game_id).tables))


@both_ways
def test_line_play_says_so_and_shows_the_rules_in_force(written):
    start = ("play", "hex", "--scenario", "Twin Ridges", "--seed", 1, *(OPTION if written else ()))
    said = woth(*start, "--plain", lines=["rules offensive"]).out
    assert ("rules as written" in said.splitlines()[0], "on this turn's Break Test" in said) == (written, not written)
    assert woth(*start, "--json").objects[0]["position"].get("rules") == ("as-written" if written else None)


def test_the_commands_follow_the_option():
    assert "| Heavy Armour | armour | save 4+ | 9 |" in woth("rules", "deadwars", *OPTION).out
    assert "| Heavy Armour | armour | save 4+ | 9 |" not in woth("rules", "deadwars").out
    assert woth("simulate", "woth", "--games", 1, "--jobs", 1, *OPTION).out.startswith("W.O.T.H, as written, seed")
    assert "Choose from: standard, as-written" in woth("rules", "hex", "--option", "rules=mine").err


@pytest.mark.parametrize("game_id", ["deadwars", "hex"])
def test_a_campaigns_battle_may_ask_for_it(home, tmp_path, game_id):
    campaign = begin(home, write(tmp_path, game_id, options=WRITTEN))
    assert battle_of(campaign).rules is rules_of(home, game_id)


def test_a_challenge_has_it_and_a_warband_that_is_too_dear_leaves_it_open(home):
    ann, bob = (join(ServerHome(home), name) for name in ("Ann", "Bob"))
    key = ann.challenge("deadwars", WRITTEN)
    ironclads(bob.home)
    with pytest.raises(UserError, match="designer's prices"):
        bob.accept(key, {"p2-warband": "Ironclads"})
    assert take(bob, key).play.rules.as_written


@both_ways
async def test_it_is_chosen_on_the_new_game_screen_and_shown_in_the_battle_and_its_help(home, written):
    async with running(home) as pilot:
        pilot.app.open("new-game", "hex")
        await settle(pilot, lambda: "Custom game" in screen_text(pilot.app))
        await press(pilot, "end up up" + " right" * written + " s")
        assert pilot.app.screen.match.play.rules.as_written == written
        assert ("Rules as written" in screen_text(pilot.app)) == written
        await press(pilot, "?")
        (offensive,) = (each.text for each in pilot.app.screen.sections if each.heading == "Offensive")
        assert ("Break Test" in offensive) != written
