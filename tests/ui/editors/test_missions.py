"""The one library and editor, for every game's scenarios and their missions."""

import pytest
from msgspec.structs import replace

from tests.ui.harness import SMALL, make_app, press, running, screen_text, settle, snapshot, until
from woth_tui.ai.simulate import Outcome
from woth_tui.game.view import plain
from woth_tui.games.scenarios import all_scenarios, referee_of
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.rules.mission import Arrival, Goals, Hazard, Mission, Prop, Recruit, Trigger
from woth_tui.scenarios.rules.objectives import Carry, Hold, Slay
from woth_tui.scenarios.table import Force
from woth_tui.ui.editors import scenario_trial
from woth_tui.ui.widgets.menu import Menu

EDITOR = "scenario-editor"
TOML = """format = "woth-scenario"
version = 2
game = "woth"
name = "By hand"  # and proud of it
"""


def duel(game="woth"):
    mission = Mission(
        briefing="Get the egg home.",
        turns=4,
        places={"Home": ("K5-M5",)},
        props=(Prop("Egg", "L8", carried=True),),
        p1=Goals((Carry("Egg", "Home"),), bonus=Slay("Bo")),
        triggers=(Trigger(taken="Egg", bring=(Arrival(side="p2", at="Home"),)), Trigger(falls="Bo", say="Oh.")),
    )
    forces = {
        side: Force(figures=(Recruit(name=n, at=at),)) for side, n, at in (("p1", "Al", "L7"), ("p2", "Bo", "L14"))
    }
    return referee_of(game).director.scenario_type(name="Duel", mission=mission, **forces)


def own(home):
    return {item.name: item.value for item in all_scenarios(home).items() if not item.shipped}


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def pick(pilot, *rows):
    """Go to each row by the keys, and press Enter on it."""
    for start in rows:
        menu = pilot.app.screen.query_one(Menu)
        found = [n for n, row in enumerate(menu.rows) if plain(row).startswith(start)]
        assert found, screen_text(pilot.app)
        steps = found[0] - menu.highlighted
        await press(pilot, "down " * steps + "up " * -steps + "enter")


async def test_a_whole_mission_is_built_by_keys_and_played(home):
    async with running(home, "scenarios") as pilot:
        await press(pilot, "n down down right b")
        editor = pilot.app.screen
        await press(pilot, "enter enter enter down down down c enter enter down down down down down down down enter")
        assert [figure.at for figure in editor.value.p1.figures] == ["L7", "L17"]
        await press(pilot, "x enter down enter enter e enter =Bo enter q up up space right up enter")
        await pick(pilot, "A place")
        await press(pilot, "=Hill enter m enter =Go! enter")
        await pick(pilot, "P1's objectives", "+ Add objective", "hold", "For turns", "1")
        await press(pilot, "q q")
        await pick(pilot, "+ Add trigger", "A figure falls", "+ Add reinforcements", "Where", "Hill")
        await press(pilot, "q q q P")
        trigger = Trigger(falls="Bo", bring=(Arrival(side="p1", at="Hill"),))
        wanted = Mission(briefing="Go!", turns=8, places={"Hill": ("M14-L15",)}, p1=Goals((Hold("Hill", 1),)))
        assert own(home)["New scenario"].mission == replace(wanted, triggers=(trigger,))
        await press(pilot, "s")
        pos = pilot.app.screen.match.play.pos
        assert pos.mission.plan == own(home)["New scenario"].mission
        assert [(figure.name, TABLE.names[figure.cell]) for figure in pos.figures if figure.side] == [("Bo", "L17")]


@pytest.mark.parametrize(("game", "kind"), [("woth", "trees"), ("deadwars", "wall")])
async def test_a_square_table_is_painted_by_the_cell_and_by_the_block(home, game, kind):
    async with running(home, EDITOR, duel(game)) as pilot:
        editor = pilot.app.screen
        await press(pilot, "left left space left down enter")
        await pick(pilot, f"Terrain: {kind}")
        assert editor.value.ground == {kind: TABLE.area(("I7-J8",))}
        await press(pilot, "f left f")
        assert editor.value.ground == {kind: TABLE.area(("I7-J7", "J8", "H8"))}
        await press(pilot, "space right right up x")
        assert editor.value.ground == {}


async def test_renaming_a_thing_renames_its_uses(home):
    async with running(home, EDITOR, duel()) as pilot:
        await press(pilot, "tab e enter =Orb enter q tab e enter =Cy enter q m")
        await pick(pilot, "Place", "Name")
        await press(pilot, "=Nest enter q q")
        mission = pilot.app.screen.value.mission
        assert mission.p1 == Goals((Carry("Orb", "Nest"),), bonus=Slay("Cy"))
        assert (mission.triggers[0].taken, mission.triggers[0].bring[0].at) == ("Orb", "Nest")
        assert mission.triggers[1].falls == "Cy"
        await press(pilot, "e enter =al enter")
        assert "already one called" in words(pilot)


async def test_an_edge_is_a_place_only_while_it_is_used(home):
    async with running(home, EDITOR, duel()) as pilot:
        editor = pilot.app.screen
        await press(pilot, "m down down down enter enter down right right")
        assert editor.value.mission.p1.objectives == (Carry("Egg", "the south edge"),)
        assert editor.value.mission.places == {"Home": ("K5-M5",), "the south edge": ("south",)}


async def test_a_usual_force_is_not_changed_figure_by_figure(home):
    scenario = replace(duel(), p1=Force(at=("L7",)))
    async with running(home, EDITOR, scenario) as pilot:
        await press(pilot, "x c enter")
        assert pilot.app.screen.value == scenario
        assert "usual" in words(pilot)


async def test_a_figure_is_given_the_games_own_kit_and_traits(home):
    async with running(home, EDITOR, duel("deadwars")) as pilot:
        editor = pilot.app.screen
        offered = editor.director.choices(home, editor.staging.rules)
        await press(pilot, "e")
        await pick(pilot, "+ Add kit", offered["kit"][0], "More lives", "2", "+ Add trait")
        await press(pilot, "q q")
        kit, traits = (offered["kit"][0],), {offered["trait"][0]: 1}
        assert editor.value.p1.figures == (Recruit(name="Al", at="L7", kit=kit, lives=2, traits=traits),)


async def test_a_hex_unit_is_named_and_hunted(home):
    async with running(home, EDITOR, referee_of("hex").director.blank("Hunt")) as pilot:
        await press(pilot, "tab e enter =Regent enter q up up enter")
        await pick(pilot, "A hazard")
        await press(pilot, "=Fire enter q m")
        await pick(pilot, "P1's objectives", "+ Add objective", "slay")
        await press(pilot, "q q q s")
        made = own(home)["Hunt"]
        assert made.armies.south.units[0].name == "Regent"
        assert made.mission == Mission(turns=8, hazards=(Hazard("Fire", ("G7",)),), p1=Goals((Slay("Regent"),)))


async def test_an_unfinished_mission_is_drawn_with_its_mistake_and_kept_only_as_a_draft(home):
    all_scenarios(home).add(duel())
    async with running(home, "scenarios") as pilot:
        await press(pilot, "e tab x up up up space left x space right right x")
        unfinished = pilot.app.screen.value
        assert (unfinished.mission.props, unfinished.mission.places) == ((), {})
        assert "Unfinished" in words(pilot)
        assert pilot.app.screen.staging.mistake.startswith("In trigger 1, reinforcements 1, at: ")
        await press(pilot, "i q T s down enter")
    assert own(home) == {"Duel": duel()}
    async with running(home, "scenarios") as pilot:
        await press(pilot, "enter")
        assert pilot.app.screen.value == unfinished
        assert "Unfinished" in words(pilot)


async def test_a_toml_file_is_only_copied(home):
    (home.root / "scenarios").mkdir(parents=True)
    (path := home.root / "scenarios" / "mine.toml").write_text(TOML)
    async with running(home, "scenarios") as pilot:
        await press(pilot, "e f s")
        assert "TOML file" in pilot.app.screen.note
        assert path.read_text() == TOML
        assert own(home)["By hand 2"].ground == {"trees": TABLE.area(("L7",))}


@pytest.mark.parametrize(("game", "keys"), [("woth", "right"), ("deadwars", "left"), ("hex", "")])
async def test_a_mission_is_generated_for_any_game(home, game, keys):
    async with running(home, "scenarios") as pilot:
        await press(pilot, f"n down down {keys} down right right g s q")
        [made] = own(home).values()
        assert (made.game_id, type(made.mission.p1.objectives[0])) == (game, Slay)
        assert f"{game[:4]} slay" in screen_text(pilot.app).splitlines()[1]


async def test_a_new_game_browses_only_its_own_games_scenarios(home):
    all_scenarios(home).add(duel("deadwars"))
    async with running(home, "new-game", "deadwars") as pilot:
        await pick(pilot, "Scenario")
        await press(pilot, "end enter")
        assert {item.value.game_id for item in pilot.app.screen.items} == {"deadwars"}
        await press(pilot, "enter")
        assert pilot.app.screen.form.values["scenario"] == "Duel"


async def test_trying_it_plays_forty_games(home):
    async with running(home, EDITOR, duel()) as pilot:
        await press(pilot, "T")
        await settle(pilot, lambda: "40 of 40" in words(pilot))
        won = sum(outcome.winner == 0 for outcome in pilot.app.screen.outcomes)
        assert f"(P1) won {won}," in words(pilot)


async def test_trying_it_can_be_stopped(home):
    async with running(home, EDITOR, referee_of("woth").director.blank("Long")) as pilot:
        await press(pilot, "T")
        trial = pilot.app.screen
        await until(pilot, lambda: trial.outcomes)
        await press(pilot, "q")
        played = len(trial.outcomes)
        trial.played(trial.outcomes[0])  # as the game that was under way will
        assert len(trial.outcomes) == played < scenario_trial.GAMES


def test_the_findings():
    outcomes = [Outcome(1, 0, 6, 0)] * 30 + [Outcome(0, 0, 3, 0)] * 8 + [Outcome(None, 0, 9, 0)] * 2
    assert list(map(plain, scenario_trial.findings(outcomes, ("Ash", "Bog")))) == [
        "Ash (P1) won 8, Bog (P2) 30, and 2 drawn.",
        "P1 scores 22% (95% interval 12% to 38%).",
        "It usually lasts 6 turns (from 3 to 9).",
        "It favours Bog (P2).",
    ]


@pytest.mark.parametrize("keys", ["left left space left down", "m"], ids=["table", "mission"])
def test_snapshot(snap_compare, home, keys):
    assert snapshot(snap_compare, make_app(home, EDITOR, duel()), SMALL, keys)
