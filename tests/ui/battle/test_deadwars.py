"""Dead Wars on the battle screen."""

import re

import pytest

from tests.games.deadwars.table import RULES, figure, position
from tests.ui.harness import both_sizes, make_app, new_match, press, running, screen_text, snapshot
from woth_tui.engine.play import Play
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.actions import Declare
from woth_tui.games.deadwars.rules.events import Attacked, Blocked, Moved
from woth_tui.games.deadwars.rules.rounds import Draw, EndActivation, EndRound
from woth_tui.games.deadwars.rules.state import Activation
from woth_tui.geometry.square import TABLE
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.ui.battle.result import ResultScreen


def skirmish():
    """Brokk, in 2 danger, is about to act, and the seed gives him no 1s, and four 4+ in his first six dice."""
    figures = (
        figure("BR", "J8", "missile-launcher", name="Brokk", race="dwarf", lives=3, danger=(3, 3)),
        figure("HI", "L15", "shield", name="Hilda", race="dwarf"),
        figure("OR", "C2", "bloodpak", name="Orla", race="dwarf"),
        figure("gr", "M16", "medium-armour", name="Gruk", race="orc", danger=(1,)),
        figure("ma", "O16", "smg", name="Mawg", race="orc", lives=2),
        figure("sk", "T9", name="Skab", race="orc", lives=0),
    )
    terrain = {"wall": "F10 G10 H10 F11 F12 S15 R15 Q15 S14 S13", "hard": "M15 N15 K10 L10", "soft": "P7 Q7 H18 I18"}
    shrines = (TABLE.index["B1"], TABLE.index["W24"])
    state = {"round": 3, "bag": (2, 3, 5), "act": Activation(0), "gods": (2, 1), "earned": (3, 2), "shrines": shrines}
    play = Play(RULES, position(*figures, **terrain, **state), [Declare(), EndActivation(), Draw(), EndRound()])
    return Match.begin(GAME, play, (Seat("human"), Seat("human")), seed=19)


def happened(match, kind):
    return [event for event in match.events if isinstance(event, kind)]


async def test_enter_alone_plays_a_whole_game(home):
    match = new_match(home, "deadwars", seed=4)
    async with running(home, "battle", match) as pilot:
        for _ in range(600):
            if isinstance(pilot.app.screen, ResultScreen):
                break
            await press(pilot, "enter")
        assert match.play.result is not None
        assert "Gods' dice earned" in screen_text(pilot.app)


async def test_set_up_for_me_stops_at_the_first_activation(home):
    match = new_match(home, "deadwars", seed=4)
    async with running(home, "battle", match) as pilot:
        await press(pilot, "a")
        assert (match.play.pos.round, type(match.play.step), match.player) == (1, Declare, 0)


async def test_one_key_each_for_the_action_the_gods_dice_block_it_all_and_all_ap_at_a_target(home):
    match = skirmish()
    async with running(home, "battle", match) as pilot:
        await press(pilot, "f e b f")
    assert [(event.danger, event.left) for event in happened(match, Blocked)] == [(2, 0)]
    assert [event.count for event in happened(match, Attacked)] == [6]
    assert match.play.pos.gods[0] == 0


async def test_ending_with_danger_and_ap_left_asks_first(home):
    match = skirmish()
    async with running(home, "battle", match) as pilot:
        await press(pilot, "f 0 e")
        assert "danger unblocked" in screen_text(pilot.app)
        await press(pilot, "n")
        assert match.play.pos.act.ap == 6
        await press(pilot, "e y")
    assert match.play.pos.figures[0].lives == 1


async def test_a_move_is_typed_and_undone(home):
    match = skirmish()
    async with running(home, "battle", match) as pilot:
        await press(pilot, "s 0 : =j12 enter")
        assert [(TABLE.names[event.end], event.ap) for event in happened(match, Moved)] == [("J12", 2)]
        await press(pilot, "u")
    assert (happened(match, Moved), match.play.pos.act.ap) == ([], 4)


async def test_hold_is_one_key_that_blocks_and_keeps_the_gods_dice(home):
    match = skirmish()
    async with running(home, "battle", match) as pilot:
        await press(pilot, "w")
    brokk = match.play.pos.figures[0]
    assert (brokk.lives, brokk.danger, TABLE.names[brokk.cell], match.play.pos.gods[0]) == (3, (), "J8", 2)
    assert type(match.play.step) is Declare  # the next figure is left to its player
    assert match.play.pos.act.figure != 0


async def test_all_five_actions_are_shown_or_counted_on_the_smallest_screen(home):
    async with running(home, "battle", skirmish()) as pilot:
        text = screen_text(pilot.app)
    listed = re.findall(r"(?:Sprint|Charge|Assault|Shoot|Dodge) \(", text)
    assert len(listed) + sum(map(int, re.findall(r"and (\d) more", text))) == 5


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 52)], ids=["80x24", "120x36", "200x52"])
def test_snapshot_of_a_crowded_fight(snap_compare, home, size):
    match = new_match(home, "deadwars", seed=2)
    while (match.play.pos.round, match.player, type(match.play.step)) != (3, 0, Declare):
        match.choose(GAME.evaluator.best(match.play), match.number)
    assert snapshot(snap_compare, make_app(home, "battle", match), size)


@both_sizes
def test_snapshot_of_choosing_an_action(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", skirmish()), size)


@both_sizes
def test_snapshot_of_moving(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", skirmish()), size, "s 0 b")


@both_sizes
def test_snapshot_of_a_blast(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", skirmish()), size, "f 0 b")
