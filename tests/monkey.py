"""A seeded monkey. It sends bursts of keys, clicks, pastes and resizes, and fails on a crash or an unseen answer.

The seed fixes what is sent. How far the program has got by each burst depends on the machine, so a failure lists
the last bursts and the screens that they met.
"""

import asyncio
import random
import time
from collections import Counter, deque
from contextlib import chdir
from functools import partial
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from tests.campaign.kit import play_to, start
from tests.campaign.trek import trek
from tests.club.seasons import Cup
from tests.lobby.people import begin, join, take
from tests.match.test_review import blundered
from tests.ui.harness import key_event, make_app, new_match, press, settle
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.timing import Timing
from woth_tui.storage.home import Home
from woth_tui.ui.battle.match_view import MatchView
from woth_tui.ui.campaign.aftermath import AftermathScreen
from woth_tui.ui.dialogs import Confirm

KEYS = [
    *["enter"] * 10, *["space", "up", "down", "down", "left", "right", "tab"] * 3,
    *"abcdefghijklmnoprstuvwxyz0123456789LCGQ?/:.,+-[石д",
    "q", "escape", "backspace", "delete", "home", "end", "pageup", "pagedown", "shift+tab", "f1",
    "ctrl+s", "ctrl+l", "left_alt",
]  # fmt: skip
PASTES = ["", "[/]", "[@click=app.quit]x", "\x1b[2J\x00", "e4\nq\n", "石" * 300, '{"format": "woth-warband"', "-1"]
SIZES = [(80, 24), (80, 24), (80, 24), (120, 36), (200, 52), (50, 16), (63, 19), (20, 5), (1, 1)]
CAMPAIGN = "campaign"


def _battle(home, game, pace="instant", turn=1, **more):
    match = new_match(home, game, **more)
    while match.game.referee.status(match.play.pos, match.play.rules).turn < turn:
        match.choose(match.game.evaluator.best(match.play), match.number)
    return make_app(home, "battle", match, pace=pace)


def _finished(home, route):
    match = new_match(home, seats=("normal", "normal"))
    match.keep_in(home)
    match.run_computer()
    return make_app(home, route, *([] if route == "saves" else [match]))


def _campaign(home, name, stage):
    return make_app(home, CAMPAIGN, play_to(start(home, name), stage), pace="fast")


def _trek(home, roads=()):
    return make_app(home, CAMPAIGN, trek(home, *roads), pace="fast")


def _lobby(home):
    ann, bob, cat = (join(ServerHome(home), name) for name in ("ann", "bob", "cat"))
    begin(ann, bob)
    cat.challenge("deadwars", {}, "ann")
    return make_app(ann.home, "lobby", lobby=ann)


def _club(home):
    """Ann is the organiser. Her game by turns heads the list, and then come her fixture and a challenge."""
    cup = Cup(ServerHome(home))
    cup.play_round()
    ann, bob = (Lobby(cup.server_home, name) for name in ("ann", "bob"))
    take(bob, ann.challenge("hex", {}, "bob", timing=Timing(days=3, by_turns=True)))
    bob.challenge("woth", {"mission": "carry"}, "ann")
    return make_app(ann.home, "lobby", lobby=ann)


def _route(name):
    return lambda home: make_app(home, name)


# Where the monkey is let loose: how to make the app, the keys that lead there, and the screen that they reach.
STARTS = {
    "menu": (make_app, "", "MenuScreen"),
    "choose-game": (make_app, "down enter", "ChooseGameScreen"),
    "workshop": (make_app, "end up up up enter", "Pick"),
    "new-game": (_route("new-game"), "", "NewGameScreen"),
    "help": (_route("help"), "", "HelpScreen"),
    "settings": (_route("settings"), "", "SettingsScreen"),
    "lesson": (make_app, "enter enter enter enter", "LessonScreen"),
    "lesson-verdict": (make_app, "enter enter enter enter e e", "LessonScreen"),
    "woth": (partial(_battle, game="woth"), "", "BattleScreen"),
    "woth-real-dice": (partial(_battle, game="woth", turn=0, manual_dice=True), "", "BattleScreen"),
    "deadwars": (partial(_battle, game="deadwars", pace="fast"), "", "BattleScreen"),
    "hex": (partial(_battle, game="hex"), "", "BattleScreen"),
    "log": (partial(_battle, game="woth"), "L", "Reader"),
    "game-menu": (partial(_battle, game="woth"), "m", "Pick"),
    "resign": (partial(_battle, game="woth"), "m end up enter", "Confirm"),
    "saves": (partial(_finished, route="saves"), "", "SavesScreen"),
    "result": (partial(_finished, route="battle"), "", "ResultScreen"),
    "replay": (partial(_finished, route="replay"), "", "ReplayScreen"),
    "review": (partial(_finished, route="replay"), "r", "ReviewScreen"),
    "costly-choice": (lambda home: make_app(home, "replay", blundered(home, "hex")), "c", "ReplayScreen"),
    "fair-dice": (lambda home: make_app(home, "replay", blundered(home, "hex")), "d", "Reader"),
    "warbands": (_route("warbands"), "", "WarbandsScreen"),
    "rename": (_route("warbands"), "r", "AskText"),
    "paste": (_route("warbands"), "p", "PasteBox"),
    "refusal": (_route("warbands"), "d", "Notice"),
    "warband-editor": (_route("warbands"), "e", "WarbandEditor"),
    "councils": (_route("councils"), "", "CouncilsScreen"),
    "council-editor": (_route("councils"), "e", "CouncilEditor"),
    "scenarios": (_route("scenarios"), "", "ScenariosScreen"),
    "generator": (_route("scenarios"), "n", "GeneratorScreen"),
    "by-steps": (_route("scenarios"), "n s", "BattleScreen"),
    "scenario-editor": (_route("scenarios"), "g", "HexEditor"),
    "table-editor": (_route("scenarios"), "n down down right g", "ScenarioEditor"),
    "put-here": (_route("scenarios"), "n down down left b enter", "Pick"),
    "mission-form": (_route("scenarios"), "n down down right down right g m", "PartScreen"),
    "try-it": (_route("scenarios"), "n down down right b T", "TrialDialog"),
    "campaigns": (_route("campaigns"), "", "CampaignsScreen"),
    "new-campaign": (_route("campaigns"), "enter", "NewCampaignScreen"),
    "campaign": (partial(_campaign, name="fire", stage="briefing"), "", "CampaignScreen"),
    "fork": (_trek, "enter", "CampaignScreen"),
    "muster": (partial(_trek, roads=["ford"]), "s", "MusterScreen"),
    "refit": (partial(_campaign, name="crate", stage="briefing"), "b", "RefitScreen"),
    "aftermath": (partial(_campaign, name="fire", stage="aftermath"), "enter", "AftermathScreen"),
    "lobby": (_lobby, "", "LobbyScreen"),
    "challenge": (_lobby, "n", "ChallengeScreen"),
    "fixture": (_club, "down enter", "FixtureScreen"),
    "accept": (_club, "down down enter", "AcceptScreen"),
    "table": (_club, "enter", "BattleScreen"),
    "season": (_club, "s enter", "SeasonScreen"),
    "new-season": (_club, "s n", "NewSeasonScreen"),
    "player": (_club, "r enter", "PlayerScreen"),
}


class Monkey:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.sent, self.answers, self.met = 0, 0, Counter()
        self.story = deque(maxlen=8)
        self.top, self.in_view, self.unseen = None, set(), []

    def inputs(self, size):
        """One thing that a hand can do, as the events that a terminal makes of it."""
        kind = self.random.random()
        if kind < 0.78:
            return [key_event(self.random.choice(KEYS))]
        if kind < 0.93:
            x, y = self.random.randrange(size.width), self.random.randrange(size.height)
            click = (events.MouseDown, events.MouseUp)
            kinds = self.random.choice([click, click, click * 2, (events.MouseScrollUp,), (events.MouseScrollDown,)])
            button = self.random.choice([1, 1, 1, 2, 3])
            return [each(None, x, y, 0, 0, button, False, False, False, x, y) for each in kinds]
        if kind < 0.97:
            return [events.Paste(self.random.choice(PASTES))]
        size = Size(*self.random.choice(SIZES))
        return [events.Resize(size, size)]

    def burst(self, app):
        """Some inputs in one read, so that all of them were made with the same screen in view."""
        self.in_view = self.questions_in_view(app)
        count = self.random.choice([1, 1, 2, 3, 3, 6])
        inputs = [event for _ in range(count) for event in self.inputs(app.size)]
        if self.random.random() < 0.2:
            inputs += [key_event(self.random.choice(["enter", "space"])) for _ in range(3)]
            count += 3
        self.sent += count
        self.met[type(app.screen).__name__] += count
        self.story.append((type(app.screen).__name__, [getattr(event, "key", event) for event in inputs]))
        for event in inputs:
            app.post_message(event)

    def questions_in_view(self, app):
        top = self.top = app.screen
        if top.covered:
            return set()
        number = top.match.number if getattr(top, "asked", False) else None
        return {top, number}

    def watching(self, send):
        """Whatever a screen sends must be for the question that was in view when the burst was made."""

        def watched(screen, *arguments, **more):
            number, entries = screen.match.number, len(screen.match.record.history)
            same_roll = range(number - len(screen.match.record.entered), number + 1)  # its dice may come at once
            send(screen, *arguments, **more)
            if len(screen.match.record.history) > entries and self.in_view is not None:
                self.answers += 1
                if self.in_view.isdisjoint(same_roll) and not isinstance(self.top, Confirm):
                    self.unseen.append(f"question {number}: {arguments}")

        return watched

    def agreeing(self, agree):
        def watched(dialog):
            if dialog not in self.in_view:
                self.unseen.append(dialog.lines)
            agree(dialog)

        return watched

    async def visit(self, folder, name, count):
        """Send about `count` inputs, or fewer if they end the program."""
        make, keys, screen = STARTS[name]
        folder.mkdir(parents=True)
        app, until, self.in_view = make(Home(folder)), self.sent + count, None
        with (
            chdir(folder),
            patch.object(MatchView, "send", self.watching(MatchView.send)),
            patch.object(AftermathScreen, "send", self.watching(AftermathScreen.send)),
            patch.object(Confirm, "action_agree", self.agreeing(Confirm.action_agree)),
        ):
            async with app.run_test(size=(80, 24), notifications=True) as pilot:
                await settle(pilot)
                await press(pilot, keys)
                assert screen in [type(each).__name__ for each in app.screen_stack[-2:]]
                while self.sent < until and self.alive(app):
                    self.burst(app)
                    await self.taken(app)
                    assert not self.unseen, f"answered unseen: {self.unseen} after {list(self.story)}"
                assert not app.return_code, f"crashed after {list(self.story)}"

    def alive(self, app):
        return app.is_running and app.return_code is None and bool(app.screen_stack)

    async def taken(self, app):
        """Wait only until the burst has been dealt with, so that the next may meet playback or a half-drawn screen."""
        deadline = time.monotonic() + 60
        while self.alive(app):
            await asyncio.sleep(0.001)
            if not app.message_queue_size and not app.holding_input:
                return
            assert time.monotonic() < deadline, f"hung after {list(self.story)}"
