"""What the shared battle screen shows of any game, and the keys that save clerking."""

import pytest

from tests.ui.harness import at_step, beside_board, new_match, press, running, screen_text, settle, until
from woth_tui.game.view import plain
from woth_tui.geometry.square import gap2
from woth_tui.ui.battle.result import ResultScreen
from woth_tui.ui.settings import Settings, save_settings

every_game = pytest.mark.parametrize("game", ["woth", "deadwars", "hex"])


def after_enemy_turn(home, game):
    """p1 is asked in its own third turn, and has not moved since p2 did."""
    match = new_match(home, game, seed=3)
    theirs = False
    while True:
        status = match.game.referee.status(match.play.pos, match.play.rules)
        if theirs and status.active == 0 and match.player == 0:
            return match
        theirs = theirs or (status.turn >= 2 and status.active == 1)
        match.choose(match.game.evaluator.best(match.play), match.number)


def area(screen):
    size = screen.field.board.size
    return size.width * size.height


@every_game
async def test_the_board_grows_with_the_window_and_zooms(home, game):
    async with running(home, "battle", new_match(home, game)) as pilot:
        screen, areas = pilot.app.screen, []
        for size in ((80, 24), (120, 36), (200, 52)):
            await pilot.resize_terminal(*size)
            await settle(pilot, lambda size=size: screen.field.size == size)
            await pilot.pause()
            areas.append(area(screen))
        assert areas[0] < areas[1] < areas[2]
        assert areas[2] > 0.4 * 200 * 52
        scales = set()
        for _ in screen.game.grid.scales:
            await press(pilot, "z")
            scales.add(screen.field.board.scale)
        assert scales == set(screen.game.grid.scales)
        assert "fits the window" in beside_board(pilot)


@every_game
async def test_threats_are_shaded_for_all_or_for_the_one_under_the_cursor(home, game):
    async with running(home, "battle", after_enemy_turn(home, game)) as pilot:
        screen, everything = pilot.app.screen, 0
        for threat in screen.threats:
            everything |= threat.reach
        screen.point(next(cell for cell in range(99) if all(threat.cell != cell for threat in screen.threats)))
        assert screen.shading() == 0
        await press(pilot, "x")
        assert screen.shading() == everything != 0
        await press(pilot, "x")
        screen.point(screen.threats[0].cell)
        assert screen.shading() == screen.threats[0].reach


@every_game
async def test_the_recap_and_its_marks_stay_and_the_turn_can_be_seen_again(home, game):
    async with running(home, "battle", match := after_enemy_turn(home, game)) as pilot:
        screen, number = pilot.app.screen, match.number
        assert 1 <= len(screen.recap.lines) <= 5
        assert plain(screen.recap.lines[0]).split()[-1] in screen_text(pilot.app)
        assert screen.recap.marks.keys() <= screen.marks().keys()
        logged = len(screen.field.log_lines)
        screen.action_again()
        assert screen.busy
        assert screen.pos is not match.play.pos
        await press(pilot, "space")
        assert (screen.asked, match.number, len(screen.field.log_lines)) == (True, number, logged)


async def test_a_move_is_drawn_on_its_way(home):
    match = at_step(home, "rush")
    async with running(home, "battle", match, pace="slow") as pilot:
        screen, start = pilot.app.screen, match.play.pos.figures[match.play.step.who].cell
        screen.point(goal := max(screen.picker.by_cell, key=lambda cell: gap2(start, cell)))
        screen.action_choose()
        steps = [frame.walker for frame in screen.frames]
        assert steps[0] == (goal, start)
        assert len(set(steps)) > 1
        await until(pilot, lambda: not screen.frames)


async def test_the_best_figure_leads_and_another_may_be_picked_without_answering(home):
    async with running(home, "battle", match := at_step(home, "rushes")) as pilot:
        screen, answered = pilot.app.screen, len(match.record.history)
        first = screen.picker.lead
        await press(pilot, "n")
        second = screen.picker.lead
        assert (second is not first, len(match.record.history)) == (True, answered)
        await press(pilot, "enter")
        assert len(match.record.history) == answered + 2
        await press(pilot, "u")
        assert (len(match.record.history), screen.picker.lead.offer) == (answered, second.offer)


@every_game
async def test_the_computer_finishes_the_battle_when_told(home, game):
    async with running(home, "battle", match := after_enemy_turn(home, game)) as pilot:
        await press(pilot, "m end up up enter y")
        await settle(pilot, lambda: isinstance(pilot.app.screen, ResultScreen))
        assert match.play.result is not None


async def test_settings_that_took_a_newer_action_s_key_keep_it(home):
    save_settings(home, Settings(pace="instant", keys={"log": "x"}))
    async with running(home, "battle", after_enemy_turn(home, "woth")) as pilot:
        screen = pilot.app.screen
        await press(pilot, "f6")
        assert screen.show_threats
        await press(pilot, "x")
        assert "The whole log" in screen_text(pilot.app)
