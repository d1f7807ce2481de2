import threading

import pytest

from tests.ui.harness import (
    LARGE,
    at_step,
    beside_board,
    both_sizes,
    finished,
    make_app,
    new_match,
    press,
    running,
    screen_text,
    settle,
    snapshot,
    until,
)
from woth_tui.ai.players import PLAYERS
from woth_tui.geometry.square import TABLE
from woth_tui.match.match import Match
from woth_tui.ui.battle.result import ResultScreen

NASTY = ("[@click=app.quit]石[/]\x1b[2J", "[/] ﷽ 😀😀😀😀😀😀😀😀😀😀😀😀")


async def test_enter_alone_plays_a_whole_game_from_the_menu_and_r_is_a_rematch(home):
    async with running(home) as pilot:
        await press(pilot, "enter down enter")
        match = pilot.app.screen.match
        for _ in range(600):
            if isinstance(pilot.app.screen, ResultScreen):
                break
            await press(pilot, "enter")
        assert match.play.result is not None
        assert "Enemies dead" in screen_text(pilot.app)
        await press(pilot, "r")
        assert pilot.app.screen.match.names == match.names
        assert pilot.app.screen.match.play.result is None


async def test_quitting_half_way_and_continuing_comes_back_to_the_same_question(home):
    async with running(home, "battle", match := new_match(home)) as pilot:
        await press(pilot, "a enter enter")
        before = screen_text(pilot.app)
        await press(pilot, "q")
        assert "woth resume" in pilot.app.exit_message
    async with running(home) as pilot:
        await press(pilot, "enter")
        assert (pilot.app.screen.match.number, screen_text(pilot.app)) == (match.number, before)


@pytest.mark.parametrize("game", ["woth", "deadwars", "hex"])
async def test_set_up_for_me_plays_on_to_the_first_turn(home, game):
    async with running(home, "battle", match := new_match(home, game)) as pilot:
        await press(pilot, "a")
        assert match.game.referee.status(match.play.pos, match.play.rules).turn == 1
        assert pilot.app.screen.asked


async def test_arrows_letters_and_digits_move_the_cursor_and_enter_takes_the_cell(home):
    async with running(home, "battle", match := at_step(home, "rush")) as pilot:
        screen, who = pilot.app.screen, match.play.step.who
        start = match.play.pos.figures[who].cell
        screen.point(start)
        await press(pilot, "left right up down h l k j 7 3 9 1")
        assert screen.cursor == start
        goal = next(cell for cell in (start + 1, start - 1) if TABLE.names[cell] in match.options)
        await press(pilot, "right enter" if goal > start else "left enter")
        assert match.play.pos.figures[who].cell == goal
        await press(pilot, "u")
        assert match.play.pos.figures[who].cell == start


async def test_an_illegal_cell_cannot_be_chosen(home):
    async with running(home, "battle", match := at_step(home, "aim")) as pilot:
        number = match.number
        pilot.app.screen.point(0)
        await press(pilot, "enter")
        assert match.number == number
        assert "Nothing can be chosen" in screen_text(pilot.app)


async def test_a_click_selects_and_a_second_chooses(home):
    async with running(home, "battle", match := at_step(home, "rushes"), size=LARGE) as pilot:
        picker = pilot.app.screen.picker
        entry = next(e for e in picker.listed if e.offer.cell is not None and e is not picker.selected)
        place, number = pilot.app.screen.field.board.offset_of(entry.offer.cell), len(match.record.history)
        await pilot.click("BoardView", place)
        assert picker.selected is entry
        await pilot.click("BoardView", place)
        assert match.record.history[number + 1].answer == picker.play.text(entry.offer.answer)
        rows = screen_text(pilot.app).splitlines()
        y = next(y for y, row in enumerate(rows) if "u undo" in row)
        await pilot.click(offset=(rows[y].index("u undo"), y))
        await settle(pilot)
        assert len(match.record.history) == number


async def test_typed_answers_and_shortcut_keys(home):
    async with running(home, "battle", match := at_step(home, "lobs")) as pilot:
        await press(pilot, ": =zz9 enter")
        assert "'zz9' is not an option" in screen_text(pilot.app)
        await press(pilot, ": =END enter")
        assert match.play.pos.phase == "rush"
        await press(pilot, ": =undo enter e")
        assert [entry.answer for entry in match.record.history[-2:]].count("end") == 1


async def test_real_dice_are_typed_with_the_number_keys(home):
    async with running(home, "battle", match := new_match(home, manual_dice=True)) as pilot:
        assert "die 1 of 2" in beside_board(pilot)
        await press(pilot, "9 3 1")
        assert match.events[0].dice == (3, 1)


async def test_the_opponent_is_played_out_a_beat_at_a_time_until_a_key_skips_it(home):
    match = at_step(home, "rushes", ("human", "normal"))
    async with running(home, "battle", match, pace="slow") as pilot:
        screen = pilot.app.screen
        screen.send(lambda number: match.answer("end", number))
        await until(pilot, lambda: screen.pause is not None)
        assert not screen.asked
        await press(pilot, "x")
        assert (screen.asked, len(screen.field.log_lines)) == (True, len(match.events))


async def test_a_new_theme_repaints_the_board(home):
    async with running(home, "battle", new_match(home)) as pilot:
        board = pilot.app.screen.field.board
        papers = [next(iter(board.render_line(0))).style.bgcolor.name]
        await press(pilot, "m down down enter right q")
        assert [*papers, next(iter(board.render_line(0))).style.bgcolor.name] == ["#121212", "#ffffff"]


async def test_quitting_works_while_the_computer_thinks(home, monkeypatch):
    release = threading.Event()
    monkeypatch.setitem(PLAYERS, "normal", lambda *_: release.wait(30))
    app = make_app(home, "battle", new_match(home, seats=("normal", "normal")))
    async with app.run_test() as pilot:
        await pilot.press("space")
        assert "is thinking" in screen_text(app)
        await pilot.press("q")
        assert app._exit
    release.set()


async def test_the_game_menu_saves_a_copy_and_resigns(home):
    async with running(home, "battle", match := at_step(home, "lobs", ("human", "normal"))) as pilot:
        await press(pilot, "m down enter =my_copy enter")
        assert Match.open(home.saves / "my copy.json").number == match.number
        await press(pilot, "m end up enter n")
        assert match.play.result is None
        await press(pilot, "m end up enter y")
        assert f"Victory to {match.names[1]}" in screen_text(pilot.app)
        await press(pilot, "b L home")
        await settle(pilot, lambda: "Roll-off for placing first" in screen_text(pilot.app))


async def test_a_failing_disk_is_shown_and_leaving_asks_first(home, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    async with running(home, "battle", match := at_step(home, "lobs")) as pilot:
        monkeypatch.setattr("os.fsync", full)
        await press(pilot, "e")
        assert (match.play.pos.phase, "Not saved" in screen_text(pilot.app)) == ("rush", True)
        await press(pilot, "q")
        assert "lose what was not saved" in screen_text(pilot.app)


async def test_question_mark_explains_the_question_and_the_cell_and_t_hints(home):
    async with running(home, "battle", match := at_step(home, "aim")) as pilot:
        target = pilot.app.screen.picker.selected.offer.label.split()[0].lstrip("@")
        await press(pilot, "?")
        for part in (match.prompt, f"{target} (", "may throw at one enemy"):
            assert part in screen_text(pilot.app)
        await press(pilot, "q t")
        await settle(pilot, lambda: pilot.app.screen.hints)
        assert "1. " in screen_text(pilot.app)


@pytest.mark.parametrize("game", ["woth", "deadwars", "hex"])
async def test_the_smallest_screen_shows_every_hints_reason(home, game):
    match = new_match(home, game)
    match.set_up()
    async with running(home, "battle", match) as pilot:
        await settle(pilot, lambda: pilot.app.screen.picker)
        await press(pilot, "t")
        await settle(pilot, lambda: pilot.app.screen.hints)
        found, rows = pilot.app.screen.hints, screen_text(pilot.app).splitlines()
        column = next(row.index(">1. ") for row in rows if ">1. " in row)
        said = " ".join(" ".join(row[column:] for row in rows).split())
        assert all(hint.reason and hint.reason in said for hint in found)
        assert said.count("wins ") == sum(not hint.level for hint in found)


@pytest.mark.parametrize("game", ["woth", "deadwars", "hex"])
async def test_names_stay_text_and_keep_the_layout(home, game):
    async with running(home, "battle", new_match(home, game, names=NASTY)) as pilot:
        await press(pilot, "a i q L q m end up enter y")
        assert "[@click=app.quit]石" in screen_text(pilot.app)
        assert "\x1b" not in screen_text(pilot.app)


async def test_a_short_window_scrolls_with_the_cursor_and_a_tiny_one_says_what_it_needs(home):
    async with running(home, "battle", at_step(home, "lobs"), size=(60, 18)) as pilot:
        board = pilot.app.screen.field.board
        for cell, far in (("A1", "X24"), ("X24", "A1")):
            pilot.app.screen.point(TABLE.index[cell])
            await pilot.pause()
            assert board.size.region.contains(*board.offset_of(TABLE.index[cell]))
            assert not board.size.region.contains(*board.offset_of(TABLE.index[far]))
        await pilot.resize_terminal(30, 8)
        assert "needs 50x16" in " ".join(screen_text(pilot.app).split())


@both_sizes
@pytest.mark.parametrize("tag", ["aim", "rush"])
def test_snapshot_of_the_battle(snap_compare, home, size, tag):
    assert snapshot(snap_compare, make_app(home, "battle", at_step(home, tag, turn=3)), size)


@both_sizes
@pytest.mark.parametrize("keys", ["", "b L", "b i", "b m"], ids=["result", "log", "cards", "game-menu"])
def test_snapshot_after_the_battle(snap_compare, home, size, keys):
    assert snapshot(snap_compare, make_app(home, "battle", finished(home)), size, keys)
