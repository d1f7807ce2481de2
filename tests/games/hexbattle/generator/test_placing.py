from msgspec.structs import replace

from tests.games.hexbattle.generator.helpers import RULES, faults_of, play_on, start, texts
from tests.scripted import script
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Roll
from woth_tui.games.hexbattle.generator.game import GAME
from woth_tui.games.hexbattle.generator.model import Terrain, Unit
from woth_tui.games.hexbattle.generator.steps.muster import muster_steps
from woth_tui.games.hexbattle.generator.steps.placing import PlacingTurn, StartFirstTurn, placing_steps
from woth_tui.games.hexbattle.generator.steps.terrain import terrain_steps
from woth_tui.games.hexbattle.rules.council import Council


def placing(north, south, steps=None, terrain=(), placed=("", ""), creatures=()):
    """Armies of plain foot, so that only hexes are asked for."""
    draft = replace(start([]).pos, terrain=terrain, allowance=11)
    for side, count in enumerate((north, south)):
        units = tuple(Unit(name, "blue", "foot") for name in placed[side].split())
        draft = draft.changing(side, waiting=("foot",) * count, units=units)
    draft = draft.changing(0, council=Council("Beasts", creatures=creatures))
    return Play(RULES, draft, steps or placing_steps())


def test_the_larger_army_starts_and_sides_place_two_at_a_time():
    play, order = placing(10, 11), ""
    while any(force.waiting for force in play.pos.forces):
        order += "NS"[play.choice.player]
        play.choose(GAME.evaluator.best(play))
    assert order == "SSNN" * 5 + "S"
    assert (play.choice.player, texts(play)) == (0, ["north", "south"])
    assert script(play, "south").pos.scenario().first_turn == "south"


def test_equal_armies_roll_to_start_and_to_choose():
    assert script(placing(11, 11), 3, 3, 2, 5).choice.player == 1
    assert script(placing(11, 11, [StartFirstTurn()]), 6, 1).choice.player == 0


def test_each_refusal_says_why():
    water = (Terrain("A9", "river"), Terrain("B9", "ford"))
    play = script(placing(11, 10, terrain=water), "G4", "A1", "M9")
    reasons = {
        "A5": "it is outside your back four rows",
        "A9": "it is in the river",
        "B9": "it is in the river",
        "M9": "it is taken",
        "G7": "it is less than 4 hexes from the enemy at G4",
    }
    for name, reason in reasons.items():
        assert name not in texts(play)
        assert GAME.presenter.refusal(play, name) == f"Not {name}: {reason}."
    assert {"G8", "A6"} <= set(texts(play))


def test_a_unit_on_a_shared_hex_counts_in_both_sections():
    play = placing(2, 0, [PlacingTurn(0)], placed=("A1 B1 C1 A2 B2 C2 A3 G1 M1", ""))
    assert texts(play) == ["I2", "I4"]
    assert GAME.presenter.refusal(play, "G2") == (
        "Not G2: each section needs 3 units, which would leave 1 unit to put 1 in the centre and 2 in the east."
    )


def test_a_hex_that_the_enemy_cannot_do_without_is_kept_open():
    play = placing(2, 6, [PlacingTurn(1)], placed=("A1 B1 C1 A2 B2 C2 A3 G1 M1", "A9 B9 C9 E9 F9"))
    assert {"I6", "I7", "J7"}.isdisjoint(texts(play))
    assert {"I8", "A7", "M7"} <= set(texts(play))
    assert "the enemy would have no room" in GAME.presenter.refusal(play, "J7")


def test_creatures_come_last_and_count_for_no_section():
    play, kinds = placing(11, 10, creatures=("troll", "wolf-pack", "troll")), []
    while play.step.__struct_config__.tag != "choose-first-turn":
        kinds.append(play.step.__struct_config__.tag)
        play.choose(play.choice.options[-1])
    assert kinds[-4:] == ["place-unit", *["place-creature"] * 3]
    assert len(play.pos.forces[0].creatures) == 3


def test_crowding_forward_and_to_one_side_never_leads_to_a_dead_end():
    for seed in range(12):
        play = start([*terrain_steps(), *muster_steps()], seed, vp="6", mercenary_costs="true")
        play_on(play, seed, rolls=(1, 1, 1, 1, 2, 1)[seed % 6 :] + (2,) * 6)
        play = Play(RULES, play.pos, placing_steps())
        while play.question:
            if isinstance(play.question, Roll):
                play.roll((1, 2))
                continue
            options = texts(play)
            nearest = min(options, key=lambda name: (abs(int(name[-1]) - 5), name) if name[-1].isdigit() else (0, name))
            script(play, nearest)
        assert faults_of(play.pos.scenario()) == []
