from tests.games.hexbattle.field import AT, RULES, lay_out, onward, place
from tests.ui.harness import LARGE, both_sizes, make_app, press, running, screen_text, snapshot
from woth_tui.engine.play import Play
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator import library
from woth_tui.games.hexbattle.rules.turns import Turn
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.ui.battle.result import ResultScreen
from woth_tui.ui.menus.new_game import NewGameScreen

GROUND = {"C5": "forest", "D5": "forest", "I6": "hill", "J6": "hill", "L4": "river", "L5": "ford", "K6": "river"}


def set_piece():
    """Laid out by hand, so that neither the generator nor the computer's taste changes the pictures much."""
    pos = lay_out(
        "B3 foot, C3 foot, D3 dwarf:heavy-foot, F5 foot 5, F3 light-foot, H3 archers, J4 horse, K3 wolf-pack",
        "B7 goblin:light-foot, C7 foot, D7 crossbows, F6 heavy-foot, G6 foot nw, I7 archers, J7 heavy-horse 4",
        ["n F5 retinue genius-for-murder", "n G4 berserkergang push", "n C3", "s G7 testudo", "s F6 change-facing"],
        GROUND,
    )
    return pos.with_army(1, marker=AT["J6"])


def match_of(play):
    return Match.begin(GAME, play, (Seat("human"), Seat("human")), 1)


def in_a_turn():
    return match_of(Play(RULES, set_piece(), [Turn(2, 0)]))


@both_sizes
def test_a_whole_battle_from_generating_the_scenario_to_the_result(snap_compare, home, size, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 4)

    async def play(pilot):
        await press(pilot, "g P")
        assert isinstance(pilot.app.screen, NewGameScreen)
        await press(pilot, "s")
        match = pilot.app.screen.match
        assert match.play.pos.title == library.ScenarioLibrary(home).items()[0].name
        for _ in range(600):
            if isinstance(pilot.app.screen, ResultScreen):
                break
            await press(pilot, "enter")
        assert match.play.result is not None
        assert "Enemies broken" in screen_text(pilot.app)

    assert snap_compare(make_app(home, "scenarios"), terminal_size=size, run_before=play)


async def test_moving_suggests_a_facing_and_a_line_is_one_order(home):
    match = in_a_turn()
    async with running(home, "battle", match) as pilot:
        await press(pilot, ": =J4 enter : =H6 enter")
        assert "> Face " in screen_text(pilot.app)
        await press(pilot, "enter v : =b3-d3_se enter")
        assert place(match.play, "J4").startswith("H6 ")
        assert [place(match.play, cell) for cell in ("B3", "C3", "D3")] == ["B4 s", "C4 s", "D4 s"]
        assert "Orders left W:1 C:3 E:0" in screen_text(pilot.app)


async def test_up_and_down_go_through_a_list_of_facings(home):
    match = in_a_turn()
    async with running(home, "battle", match) as pilot:
        await press(pilot, ": =B3 enter : =B2 enter")
        assert "> Face south-west" in screen_text(pilot.app)
        await press(pilot, "up up down enter")
        assert place(match.play, "B3") == "B2 s"


async def test_no_row_of_the_board_is_left_scrolled_from_before_it_had_its_size(home):
    async with running(home, "battle", in_a_turn()) as pilot:
        rows = screen_text(pilot.app).splitlines()
        assert rows[0].startswith("   A   B")
        assert [row[0] for row in rows[1:18:2]] == list("123456789")


async def test_a_large_screen_has_a_log(home):
    async with running(home, "battle", in_a_turn(), size=LARGE) as pilot:
        await press(pilot, ": =J4 enter : =H6 enter")
        assert "N.Horse moves, J4 to H6." in screen_text(pilot.app)


async def test_a_hex_that_is_no_answer_says_why(home):
    async with running(home, "battle", in_a_turn()) as pilot:
        await press(pilot, ": =G6 enter")
        assert "enemy's" in screen_text(pilot.app)


async def test_one_key_silences_the_leaders(home):
    match = match_of(onward(set_piece(), "melee"))
    async with running(home, "battle", match) as pilot:
        assert "Retinue 100%" in screen_text(pilot.app)
        assert "o only when I ask" in screen_text(pilot.app)
        await press(pilot, "o")
        assert match.play.asking[0].on_request


@both_sizes
def test_a_charge(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", in_a_turn()), size, ": =J4 enter")


@both_sizes
def test_a_shot(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", in_a_turn()), size, "e e")


@both_sizes
def test_abilities(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", in_a_turn()), size, "e e e")
