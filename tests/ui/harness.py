"""Driving the app by key presses, and taking its snapshots."""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import count

import pytest
from textual import events
from textual.keys import _character_to_key

from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.ui.launch import new_app
from woth_tui.ui.settings import Settings, save_settings

_leisure = count(10, 10)  # seconds that `press` pretends to have spent reading the screen
HUMANS = ("human", "human")
SMALL, LARGE = (80, 24), (140, 45)
both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])


def make_app(home, route="", *arguments, pace="instant", **options):
    if not home.settings.exists():
        save_settings(home, Settings(pace=pace))
    return new_app(home, route, *arguments, **options)


def new_match(home, game="woth", seats=("human", "normal"), seed=1, options=None, **more):
    return Match.new(find_game(game), home, tuple(map(Seat, seats)), options, seed, **more)


def at_step(home, tag, seats=HUMANS, turn=1, **more):
    """A game that `normal` has played up to p1's first question of this kind."""
    match = new_match(home, seats=seats, **more)
    while not (match.play.step.tag == tag and match.player == 0 and match.play.pos.turn >= turn):
        match.choose(match.game.evaluator.best(match.play), match.number)
    return match


def finished(home):
    match = new_match(home, seats=("normal", "normal"))
    match.run_computer()
    return match


async def settle(pilot, until=lambda: True, patience=60):
    """Wait until nothing is being played out or worked on: a screen says so with a `busy` attribute."""
    deadline = time.monotonic() + patience
    while True:
        await pilot.pause(0)
        if not pilot.app.is_running or not pilot.app.screen_stack:
            return
        if not pilot.app.holding_input and not getattr(pilot.app.screen, "busy", False) and until():
            await pilot.pause(0)
            return
        assert time.monotonic() < deadline, screen_text(pilot.app)
        await asyncio.sleep(0.005)


async def until(pilot, wanted, patience=60):
    """Wait for something that happens while the screen is busy."""
    deadline = time.monotonic() + patience
    while not wanted():
        assert time.monotonic() < deadline, screen_text(pilot.app)
        await asyncio.sleep(0.005)


def key_event(key):
    character = key if len(key) == 1 else " " if key == "space" else None
    return events.Key(_character_to_key(key) if len(key) == 1 else key, character)


async def press(pilot, keys):
    """Press keys named in one string; `=word` types the word, with `_` for a space."""
    for word in keys.split():
        for key in word[1:].replace("_", " ") if word.startswith("=") and len(word) > 1 else [word]:
            # As `pilot.press` does, without its wait for the whole machine to fall idle.
            event = key_event(key)
            event.time += next(_leisure)
            pilot.app.post_message(event)
            await settle(pilot)
    await settle(pilot)


@asynccontextmanager
async def running(home, route="", *arguments, size=SMALL, **options):
    app = make_app(home, route, *arguments, **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        yield pilot


def screen_text(app):
    """What is on the screen, with what a dialog leaves in view."""
    with app._context():
        return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


def beside_board(pilot):
    """The words in a battle's sidebar, however they are wrapped."""
    left = pilot.app.screen.field.side.region.x
    return " ".join(word for row in screen_text(pilot.app).splitlines() for word in row[left:].split())


def snapshot(snap_compare, app, size, keys=""):
    async def run(pilot):
        await settle(pilot)
        await press(pilot, keys)

    return snap_compare(app, terminal_size=size, run_before=run)
