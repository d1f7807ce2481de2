import pytest

from tests.games.hexbattle.field import SHIPPED
from tests.scripted import events
from woth_tui.ai.simulate import new_play, play_out
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.rules.events import Attacked, Attempted
from woth_tui.games.hexbattle.rules.state import stats
from woth_tui.games.scenarios import all_scenarios
from woth_tui.storage.home import Home

WELSH = """
council.doctrines.welsh = { name = "Welsh", warlord = ["berserkergang"], creatures = ["drake"] }
[council.creatures.drake]
name = "Drake"
banner = "red"
cost = 4
trait = { name = "Wings", stat = "move", value = 3 }
"""
PIKEMEN = 'troops.pikemen = { banner = "blue", move = 2, attacks = 9, save = 4, strength = 7, leadership = 7 }\n'


def house_rules(home, text):
    (folder := home.root / "content/hex").mkdir(parents=True)
    (folder / "mine.toml").write_text(text)
    return GAME.referee.rules(home.content)


def battle(home, seed=1, **options):
    return new_play(GAME, home, GAME.settle(GAME.referee.rules(home.content), (home, home), options), seed)


def fought(play):
    play_out(GAME, play, ("normal", "normal"), 1)
    return play


def test_an_added_doctrine_and_its_creature_are_offered_and_fight(home):
    rules = house_rules(home, WELSH)
    assert "welsh" in next(option for option in GAME.referee.options(rules, home) if option.key == "p1-council").choices
    play = fought(battle(home, **{"p1-council": "welsh", "p2-council": "none"}))
    drake = next(n for n, unit in enumerate(play.pos.units) if unit.name == "Drake")
    assert stats(rules, play.pos.units[drake]).move == 5
    assert drake in {event.unit for event in events(play, Attacked)}
    assert "berserkergang" in {event.ability for event in events(play, Attempted)}


def test_shipped_rows_can_be_changed_one_number_at_a_time(home):
    house_rules(home, 'troops.foot.strength = 12\ncouncil.doctrines.roman.warlord = ["testudo"]')
    pos = battle(home, mercenaries="none", **{"p1-council": "roman"}).pos
    assert {unit.strength for unit in pos.units if unit.kind == "foot"} == {12}
    assert pos.leaders[0].abilities == ("testudo",)


def test_an_added_unit_joins_generated_armies_and_fights_with_its_own_numbers(home):
    house_rules(home, PIKEMEN)
    play = fought(battle(home))
    pikes = {n for n, unit in enumerate(play.pos.units) if unit.kind == "pikemen"}
    assert all("Pikemen" in play.pos.units[n].name for n in pikes)
    assert {event.base for event in events(play, Attacked) if event.unit in pikes and not event.reroll} == {9}
    assert "foot" in {unit.kind for unit in play.pos.units}


def test_an_added_unit_counts_as_the_nearest_standard_one(home):
    row = 'banner = "blue", arm = "cavalry", move = 4, attacks = 2, save = 5, strength = 5, shots = 3, range = 3'
    house_rules(home, f"troops.horse-archers = {{ {row} }}")
    rules = scenario_rules(home.content)
    made = [generate(rules, seed, {"mercenaries": "none"}) for seed in range(3)]
    troops = {unit.troop for each in made for army in each.armies for unit in army.units if unit.troop.house}
    assert [(troop.title, troop.key) for troop in troops] == [("horse archers", "horse")]
    assert not any(broken_rules(each, rules) for each in made)


def test_a_scenario_keeps_an_added_unit_and_says_so_when_its_house_rule_is_gone(home):
    house_rules(home, PIKEMEN)
    item = all_scenarios(home).add(generate(scenario_rules(home.content), 1))
    assert "pikemen" in {unit.kind for unit in battle(home, scenario=str(item.path)).pos.units}
    (home.root / "content/hex/mine.toml").unlink()
    with pytest.raises(UserError, match="'pikemen', which none of your house rules adds"):
        battle(Home(home.root), scenario=str(item.path))


def test_nothing_from_a_skipped_file_reaches_a_battle(home):
    house_rules(home, f"battle.rounds = 0\n{PIKEMEN}{WELSH}")
    assert "welsh" not in scenario_rules(home.content).council.doctrines
    assert len(home.content.problems) == 1
    assert "pikemen" not in {unit.kind for unit in battle(home).pos.units}
    with pytest.raises(UserError, match="welsh"):
        battle(home, **{"p1-council": "welsh"})


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            'council.abilities.fireball = { name = "Fireball", text = "", list = "offensive" }',
            "no rule for an ability called 'fireball'",
        ),
        ('council.creatures.troll.trait.stat = "luck"', "units have no 'luck'"),
        ('council.doctrines.roman.creatures = ["war-mammoth"]', "doctrine 'roman': It costs 9 levels"),
        ("troops.foot.move = 0", "troops.foot.move: 0 is out of range"),
    ],
)
def test_bad_house_rules_are_skipped_with_the_reason(home, text, problem):
    assert house_rules(home, text).troops == SHIPPED.troops
    assert problem in home.content.problems[0]
