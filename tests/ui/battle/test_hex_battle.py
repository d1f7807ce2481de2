import re

import pytest

from tests.benchmarks.keys import keys_and_questions
from tests.games.hexbattle.field import AT, RULES, lay_out, onward, place
from tests.ui.harness import LARGE, SMALL, both_sizes, make_app, press, running, screen_text, snapshot
from woth_tui.engine.play import Play
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.turns import Turn
from woth_tui.games.scenarios import referee_of
from woth_tui.geometry.hexes import BOARD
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


def test_a_whole_battle_from_generating_the_scenario_to_the_result(snap_compare, home, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 4)

    async def play(pilot):
        await press(pilot, "g P")
        assert isinstance(pilot.app.screen, NewGameScreen)
        await press(pilot, "s")
        match = pilot.app.screen.match
        assert match.play.pos.title == referee_of("hex").library(home).items()[0].name
        for _ in range(600):
            if isinstance(pilot.app.screen, ResultScreen):
                break
            await press(pilot, "enter")
        assert match.play.result is not None
        assert "Enemies broken" in screen_text(pilot.app)

    assert snap_compare(make_app(home, "scenarios"), terminal_size=(80, 24), run_before=play)


async def test_a_round_takes_half_as_many_keys_as_the_rules_ask_questions(home):
    keys, questions, _ = await keys_and_questions(home, "hex", 1, turns=2)
    assert 0 < 2 * keys <= questions


async def test_a_move_takes_the_facing_in_its_label_and_one_undo_takes_all_back(home):
    match = in_a_turn()
    async with running(home, "battle", match) as pilot:
        label = pilot.app.screen.picker.selected.offer.label
        assert f"> {label}" in screen_text(pilot.app)
        await press(pilot, "enter")
        cell, facing = place(match.play, "J4").split()
        assert cell != "J4"
        assert label == f"{cell}, face " + {"n": "north", "s": "south"}.get(facing, facing.upper())
        await press(pilot, "u")
        assert (place(match.play, "J4"), match.play.step.tag) == ("J4 s", "orders")


async def test_one_key_moves_and_leaves_the_facing_to_the_player(home):
    match = match_of(onward(lay_out("B3 foot", "L9 foot"), "movement"))
    async with running(home, "battle", match) as pilot:
        cell = BOARD.names[pilot.app.screen.cursor]
        await press(pilot, "f")
        assert "> Face south" in screen_text(pilot.app)
        await press(pilot, "up up down enter")
        assert place(match.play, "B3") == f"{cell} se"


async def test_a_line_is_offered_first_whole_each_way_and_a_part_is_picked_by_its_ends(home):
    match = match_of(onward(lay_out("B3 heavy-foot, C3 heavy-foot, D3 heavy-foot", "C9 foot"), "movement"))
    async with running(home, "battle", match) as pilot:
        text = screen_text(pilot.app)
        assert ("B3-D3 to SE" in text, "B3-D3 to SW" in text, "B3-C3" in text) == (True, True, False)
        pilot.app.screen.point(AT["B3"])
        await press(pilot, "enter")
        pilot.app.screen.point(AT["C3"])
        await press(pilot, "enter")
        assert [place(match.play, cell) for cell in ("B3", "C3", "D3")] == ["B4 s", "C4 s", "D3 s"]


def shots(match):
    return [entry.answer for entry in match.record.history if " at " in entry.answer]


async def test_a_unit_with_one_target_shoots_unasked(home):
    match = match_of(onward(lay_out("G3 archers, A1 foot", "G7 heavy-foot"), "shooting"))
    async with running(home, "battle", match):
        assert shots(match) == ["G3 at G7"]


async def test_one_key_has_all_shoot_at_one_target(home):
    match = match_of(onward(lay_out("F3 archers, G3 archers", "F6 heavy-foot, G6 heavy-foot"), "shooting"))
    async with running(home, "battle", match) as pilot:
        assert shots(match) == []
        target = BOARD.names[pilot.app.screen.cursor]
        await press(pilot, "v")
        assert shots(match) == [f"F3 at {target}", f"G3 at {target}"]


@pytest.mark.parametrize(("keys", "used_on"), [("enter", "suggested"), ("f tab enter", "other")])
async def test_an_ability_goes_to_the_unit_in_its_label_unless_the_player_picks(home, keys, used_on):
    pos = lay_out("F5 heavy-foot, H5 heavy-foot", "F6 foot, H6 foot 3", ["n G4 berserkergang"])
    match = match_of(onward(pos, "melee"))
    async with running(home, "battle", match) as pilot:
        suggested = pilot.app.screen.picker.selected.offer.label.removeprefix("Berserkergang on ")
        [other] = {"F5", "H5"} - {suggested}
        await press(pilot, keys)
        answers = [entry.answer for entry in match.record.history[1:3]]
        assert answers == ["berserkergang warlord", suggested if used_on == "suggested" else other]


async def test_abilities_are_counted_and_one_key_brings_even_a_useless_one(home):
    match = match_of(onward(lay_out("G3 foot", "G9 foot", ["n G2 change-facing"]), "movement"))
    async with running(home, "battle", match) as pilot:
        assert "s abilities (1)" in screen_text(pilot.app)
        await press(pilot, "s")
        assert "Change Facing" in screen_text(pilot.app)
        assert match.play.step.tag == "window"


async def test_no_row_of_the_board_is_left_scrolled_from_before_it_had_its_size(home):
    async with running(home, "battle", in_a_turn()) as pilot:
        rows = screen_text(pilot.app).splitlines()
        assert rows[0].startswith("   A   B")
        assert [row[0] for row in rows[1:18:2]] == list("123456789")


async def test_a_large_screen_has_a_log(home):
    async with running(home, "battle", in_a_turn(), size=LARGE) as pilot:
        await press(pilot, ": =H6 enter")
        assert "J4 to H6" in screen_text(pilot.app)


async def test_a_hex_that_is_no_answer_says_why(home):
    async with running(home, "battle", in_a_turn()) as pilot:
        await press(pilot, ": =G6 enter")
        assert "enemy's" in screen_text(pilot.app)


async def test_one_key_silences_the_leaders(home):
    match = match_of(onward(set_piece(), "melee"))
    async with running(home, "battle", match) as pilot:
        assert re.search(r"Retinue +100%", screen_text(pilot.app))
        assert "o only when I ask" in screen_text(pilot.app)
        await press(pilot, "o")
        assert match.play.asking[0].on_request


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 52)], ids=["80x24", "120x36", "200x52"])
def test_a_charge(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", in_a_turn()), size)


def test_a_line_under_threat(snap_compare, home):
    assert snapshot(snap_compare, make_app(home, "battle", in_a_turn()), SMALL, "v v x")


@both_sizes
def test_a_shot(snap_compare, home, size):
    pos = lay_out("F3 archers, H3 archers, J4 horse", "F6 heavy-foot, G6 foot 3, I6 foot nw", ["n G2", "s G8"], GROUND)
    assert snapshot(snap_compare, make_app(home, "battle", match_of(onward(pos, "shooting"))), size)


@both_sizes
def test_abilities(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", match_of(onward(set_piece(), "melee"))), size)
