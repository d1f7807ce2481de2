"""Input that the player did not mean is not taken, and input that they meant is."""

import os
import signal
import time

import pytest
from textual import events

from tests.lobby.people import begin, join
from tests.terminal import WOTH, Terminal
from tests.ui.harness import LARGE, at_step, key_event, new_match, press, running, screen_text, settle
from woth_tui.errors import UserError
from woth_tui.geometry.square import TABLE
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ui.dialogs import Notice
from woth_tui.ui.keymap import actions_for, read_keys
from woth_tui.ui.settings import Settings, save_settings


def stack(pilot):
    return [type(screen).__name__ for screen in pilot.app.screen_stack[1:]]


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


def click(x, y, button=1):
    kinds = events.MouseDown, events.MouseUp
    return [kind(None, x, y, 0, 0, button, False, False, False, x, y) for kind in kinds]


async def send(pilot, inputs, at=None):
    """Inputs in one read; `at` says when they were made, if not now."""
    for event in [key_event(each) if isinstance(each, str) else each for each in inputs]:
        event.time = at or event.time
        pilot.app.post_message(event)
    await settle(pilot)


async def test_three_enters_at_once_close_one_dialog(home):
    async with running(home, "warbands") as pilot:
        await press(pilot, "r")
        await send(pilot, ["enter"] * 3)
        assert stack(pilot) == ["WarbandsScreen"]


async def test_text_typed_ahead_into_a_box_is_kept(home):
    async with running(home, "warbands") as pilot:
        await send(pilot, ["r", *"Mob", "enter", "enter"])
        assert (stack(pilot), [path.name for path in home.root.glob("warbands/*.json")]) == (
            ["WarbandsScreen"],
            ["Mob.json"],
        )


async def test_two_enters_in_chat_stay_in_the_battle(home):
    ann, bob = (join(ServerHome(home), name) for name in ("ann", "bob"))
    match = begin(ann, bob)
    number = match.number
    async with running(ann.home, "battle", match, None, [match.player], "ann", lobby=ann) as pilot:
        await press(pilot, "C =hi")
        await send(pilot, ["enter", "enter"])
        assert (stack(pilot), match.record.chat[0].text, match.number) == (["BattleScreen"], "hi", number)


async def test_a_click_on_a_list_that_a_search_has_just_emptied_is_ignored(home):
    async with running(home) as pilot:
        await press(pilot, "? /")
        await send(pilot, [*"zzz", *click(5, 8)])
        assert "Nothing in the rulebooks" in words(pilot)


async def test_a_list_can_be_paged_before_it_is_drawn(home):
    async with running(home, "help") as pilot:
        menu = pilot.app.screen.menu
        menu.fill([str(row) for row in range(100)], 5)
        menu.action_page_down()
        assert menu.highlighted == 5 + menu.size.height


async def test_a_screen_told_to_close_under_a_dialog_waits_for_it(home):
    async with running(home) as pilot:
        await press(pilot, "?")
        under = pilot.app.screen
        await pilot.app.push_screen(Notice("Read me."))
        under.dismiss()
        under.dismiss()
        await settle(pilot)
        assert stack(pilot) == ["HelpScreen", "Notice"]
        await press(pilot, "enter")
        await settle(pilot, lambda: not stack(pilot))


@pytest.mark.parametrize("rest", [["enter", "enter"], ["space", "e"], ["a"], [":", *"end", "enter"]])
async def test_one_read_answers_only_the_question_in_view(home, rest):
    async with running(home, "battle", match := at_step(home, "rush")) as pilot:
        number = match.number
        await send(pilot, ["tab", "shift+tab", "enter", *rest])
        assert match.number == number + 1


async def test_a_confirmation_is_not_given_before_it_is_seen(home):
    async with running(home, "battle", match := at_step(home, "lobs")) as pilot:
        await press(pilot, "m end up")
        await send(pilot, ["enter", "y"])
        assert (stack(pilot)[-1], match.play.result) == ("Confirm", None)


@pytest.mark.parametrize(("gap", "presses"), [(0.3, 2), (0.2, 5), (0.03, 100)], ids=["twice", "drummed", "held"])
async def test_the_key_that_skips_playback_does_not_go_on_to_answer(home, gap, presses):
    match = at_step(home, "rushes", ("human", "normal"))
    async with running(home, "battle", match, pace="slow") as pilot:
        pilot.app.screen.send(lambda number: match.answer("end", number))
        await send(pilot, ["space"], at=(began := time.monotonic()))
        number = match.number
        for press_number in range(1, presses):
            await send(pilot, ["space"], at=began + gap * press_number)
        assert (pilot.app.screen.asked, match.number) == (True, number)
        await press(pilot, "space")
        assert match.number > number


async def test_the_key_that_closes_a_notice_does_not_go_on_to_answer(home):
    async with running(home, "battle", match := at_step(home, "lobs")) as pilot:
        number, later = match.number, time.monotonic() + 1000
        await pilot.app.push_screen(Notice("Read me."))
        await send(pilot, ["enter"], at=later)
        await send(pilot, ["enter"], at=later + 0.1)
        assert (stack(pilot), match.number) == (["BattleScreen"], number)


async def test_nothing_is_answered_behind_the_notice_that_the_window_is_too_small(home):
    async with running(home, "battle", match := at_step(home, "lobs"), size=(30, 8)) as pilot:
        number = match.number
        await press(pilot, "enter a e")
        assert match.number == number
        pressed = time.monotonic()
        await pilot.resize_terminal(80, 24)
        await settle(pilot, lambda: not pilot.app.screen.covered)
        await send(pilot, ["e"], at=pressed)  # before the notice had gone
        assert match.number == number


@pytest.mark.parametrize("button", [1, 2, 3])
async def test_only_the_left_button_chooses(home, button):
    async with running(home, "battle", match := at_step(home, "aim"), size=LARGE) as pilot:
        number, screen = match.number, pilot.app.screen
        await send(pilot, click(*screen.field.board.offset_of(screen.cursor), button), at=time.monotonic() + 10)
        assert (match.number > number) == (button == 1)


@pytest.mark.parametrize("key", ["left_alt", "right_shift", "caps_lock", "iso_level3_shift"])
async def test_a_lone_modifier_skips_nothing(home, key):
    match = at_step(home, "rushes", ("human", "normal"))
    async with running(home, "battle", match, pace="slow") as pilot:
        screen = pilot.app.screen
        screen.send(lambda number: match.answer("end", number))
        pilot.app.post_message(key_event(key))
        await pilot.pause()
        assert not screen.hurry


async def test_closing_never_undoes_and_an_undo_says_so(home):
    async with running(home, "battle", match := at_step(home, "lobs")) as pilot:
        await press(pilot, "e ? escape escape")
        assert match.play.pos.phase == "rush"
        assert "u goes back" in words(pilot)
        await press(pilot, "u")
        assert match.play.pos.phase == "lob"
        assert "Taken back: " in words(pilot)


async def test_a_shared_key_with_the_cursor_elsewhere_shows_what_it_would_take(home):
    match = new_match(home, "hex", ("human", "human"))
    while sum(offer.key == "c" for offer in match.game.presenter.offers(match.play)) < 2:
        match.choose(match.game.evaluator.best(match.play), match.number)
    async with running(home, "battle", match) as pilot:
        screen, number = pilot.app.screen, match.number
        screen.point(next(cell for cell in range(99) if cell not in screen.picker.by_cell))
        await press(pilot, "c")
        assert (screen.picker.selected.offer.key, match.number) == ("c", number)
        assert "again" in screen.note
        selected = screen.picker.selected
        await press(pilot, "c")
        assert screen.picker.lead is selected


async def test_a_key_given_to_an_action_is_not_shown_for_an_answer(home):
    save_settings(home, Settings(pace="instant", keys={"hint": "e"}))
    async with running(home, "battle", at_step(home, "lobs"), size=(200, 52)) as pilot:
        assert "e hint" in words(pilot)
        assert "e" not in pilot.app.screen.picker.by_key


@pytest.mark.parametrize("keys", ["4 8 6 6 2", "H K L L J", "р л д д о", "Р Л Д Д О", "η κ λ λ ξ", "ｈ ｋ ｌ ｌ ｊ"])
async def test_the_number_pad_caps_lock_and_other_layouts_move_the_cursor(home, keys):
    async with running(home, "battle", at_step(home, "rush")) as pilot:
        screen = pilot.app.screen
        screen.point(TABLE.index["E5"])
        await press(pilot, keys)
        assert (TABLE.names[screen.cursor], stack(pilot)) == ("F5", ["BattleScreen"])


async def test_they_work_in_menus_but_leave_typed_text_alone(home):
    async with running(home, "warbands") as pilot:
        await press(pilot, "2 2 8")
        assert pilot.app.screen.menu.highlighted == 1
        await press(pilot, "К =Дом_R2 enter")
        assert pilot.app.screen.item.name == "Дом R2"


async def test_a_layout_that_cannot_be_read_gets_a_hint(home):
    async with running(home) as pilot:
        await press(pilot, "ق")
        await settle(pilot, lambda: "Latin" in words(pilot))


def test_an_action_may_have_several_keys_however_they_are_spelt():
    keys = {"undo": ["F5", "Ctrl+E", "z"], "hint": "Page Down", "menu": "4"}
    assert read_keys(keys) == {"undo": ("f5", "ctrl+e", "z"), "hint": ("pagedown",), "menu": ("4",)}
    assert [actions_for(keys).get(key) for key in ("f5", "z", "4", "u")] == ["undo", "undo", "menu", None]
    with pytest.raises(UserError, match="both undo and auto"):
        read_keys({"undo": ["z", "a"]})


def test_ctrl_l_redraws_and_ctrl_z_suspends():
    with Terminal("bash", "--norc", "-i", PS1="shell> ", HISTFILE=os.devnull) as terminal:
        terminal.wait("shell>")
        terminal.send(" ".join(WOTH) + "\n")
        terminal.wait("New game")
        group = os.tcgetpgrp(terminal.master)
        try:
            terminal.screen.reset()
            terminal.send("\x0c")
            terminal.wait("New game")
            terminal.send("\x1a")
            terminal.wait("Stopped")
            terminal.screen.reset()
            terminal.send("fg\n")
            terminal.wait("New game")
        finally:
            os.killpg(group, signal.SIGKILL)


async def test_keys_changed_during_a_battle_are_bound_when_it_is_returned_to(home):
    async with running(home, "battle", new_match(home, seats=("human", "human"))) as pilot:
        battle = pilot.app.screen
        for keys, bound in (({"log": ",", "previous": "L"}, ","), ({"log": "q", "quit": "é"}, "q"), ({}, "L")):
            await press(pilot, "m")
            pilot.app.change_settings(Settings(pace="instant", keys=keys))
            await press(pilot, f"escape {bound}")
            assert "The whole log" in screen_text(pilot.app)
            await press(pilot, "q")
            assert pilot.app.screen is battle
