"""The lobby's screens, and games and leagues between people as one of them sees them."""

import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from tests.lobby.people import age, begin, join, take
from tests.lobby.test_lobby import move
from tests.ui.harness import press, running, screen_text, settle
from woth_tui.engine.dice import seal
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.server_home import ServerHome


@pytest.fixture
def people(home, monkeypatch):
    for gap in ("notifier.NEWS_GAP", "screen.MINE_GAP", "screen.ROOM_GAP", "screen.OTHERS_GAP"):
        monkeypatch.setattr(f"woth_tui.ui.lobby.{gap}", 0)
    server_home = ServerHome(home)
    return [join(server_home, name) for name in ("ann", "bob", "cat")]


@asynccontextmanager
async def in_the_lobby(lobby):
    async with running(lobby.home, "lobby", lobby=lobby) as pilot:
        pilot.rung = []
        pilot.app.bell = lambda: pilot.rung.append(True)
        yield pilot


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def sees(pilot, text):
    await settle(pilot, lambda: text in words(pilot))


def waiting_for(side, match):
    while match.player != side:
        move(match)
    return match


async def test_a_challenge_is_offered_and_the_board_opens_when_it_is_taken(people):
    ann, bob, _ = people
    async with in_the_lobby(ann) as pilot:
        await press(pilot, "n enter")
        (key,) = bob.challenges()
        await sees(pilot, "> W.O.T.H to anyone yours")
        take(bob, key)
        await sees(pilot, "C chat")
        assert pilot.rung


async def test_challenges_are_accepted_declined_and_withdrawn(people):
    ann, bob, cat = people
    async with in_the_lobby(ann) as pilot:
        bob.challenge("hex", {}, "ann")
        await sees(pilot, "bob challenges you to Hex battles.")
        assert pilot.rung
        await sees(pilot, "from bob")
        await press(pilot, "up d y n enter enter q d y")
        assert not ann.server_home.challenges()
        assert "yours" not in words(pilot)

        key = cat.challenge("woth", {})
        await sees(pilot, "from cat")
        await press(pilot, "up enter")
        assert "cat offers" in words(pilot)
        await press(pilot, "enter")
        await sees(pilot, "C chat")
        assert cat.open(key).names == ("cat", "ann")


async def test_a_game_shows_what_was_missed_and_rings_for_my_move(people):
    ann, bob, _ = people
    match = waiting_for(1, begin(ann, bob))
    async with in_the_lobby(ann) as pilot:
        await press(pilot, "enter")
        with bob.server_home.present("bob"):
            await sees(pilot, "Waiting for bob.")
            assert not pilot.rung
            waiting_for(0, match)
            await settle(pilot, lambda: pilot.app.screen.asked)
            assert pilot.rung == [True]

    match.refresh()  # the screen answers routine questions by itself
    waiting_for(1, match)
    answered = len(match.events)
    waiting_for(0, match)
    async with running(ann.home, "lobby", lobby=ann) as pilot:
        pilot.app.open("battle", match, None, [0], "ann")
        assert len(pilot.app.screen.follower.seen) == answered < len(match.events)


async def test_a_reaction_is_asked_of_its_own_player_in_the_others_turn(people):
    match = begin(*people[:2], "hex")
    while (
        (status := match.game.referee.status(match.play.pos, match.play.rules)).active != 1 - match.player
        or not status.turn
        or match.game.presenter.routine(match.play) is not None
    ):
        move(match)
    number = match.number
    for side in (status.active, match.player):
        async with in_the_lobby(people[side]) as pilot:
            await press(pilot, "enter")
            assert ("Waiting for" in words(pilot)) == (side == status.active)
            await press(pilot, "enter")
            match.refresh()
            assert (match.number == number) == (side == status.active)


async def test_an_abandoned_game_is_claimed(people):
    ann, bob, _ = people
    match = waiting_for(1, begin(ann, bob))
    async with in_the_lobby(ann) as pilot:
        await press(pilot, "c y")
        assert not ann.my_games()[0].over
        age(match, 8 * DAY)
        await sees(pilot, "abandoned?")
        await press(pilot, "c y")
        await sees(pilot, "v bob you won")


@pytest.mark.parametrize("who", [0, 2], ids=["player", "spectator"])
async def test_no_hint_copy_or_seed_before_the_end(people, who):
    match, lobby = waiting_for(0, begin(*people[:2])), people[who]
    async with in_the_lobby(lobby) as pilot:
        await press(pilot, "down enter" if who else "enter")
        assert "hint" not in words(pilot)
        for keys, said in (
            (": =hint enter", "There are no hints"),
            (": =save enter =peek enter", "cannot be copied until it is over"),
            ("enter L", seal(int(match.record.seed))),
            ("q i", "W.O.T.H: ann v bob"),
            ("q m", "Leave for the menu"),
        ):
            await press(pilot, keys)
            assert said in words(pilot) and match.record.seed[:12] not in words(pilot)
        assert "Save a copy" not in words(pilot) and ("Resign" in words(pilot)) == (not who)
        await press(pilot, "q")
        assert not pilot.app.screen.hints and not lobby.home.saves.exists()
        pilot.app.open("replay", match)
        await sees(pilot, "cannot be replayed until it is over")


async def test_afterwards_anyone_can_check_the_dice_and_play_on_alone(people):
    ann, bob, cat = people
    match = begin(ann, bob, "deadwars")
    while match.record.rolls < 8:
        move(match)
    match.resign(0)
    async with in_the_lobby(cat) as pilot:
        await press(pilot, "down enter")
        await sees(pilot, "check the dice")
        await press(pilot, "d")
        await sees(pilot, match.record.seed)
        await press(pilot, "c")
        program = pilot.app.clipboard
        await press(pilot, "q v p enter")
        branch = pilot.app.screen.match
        assert branch.file.path.parent == cat.home.saves
        assert not branch.remote and branch.record.seed != match.record.seed

    def run(text):
        return subprocess.run([sys.executable, "-I", "-c", text], capture_output=True, text=True).stdout

    assert seal(int(match.record.seed)) in program
    assert run(program) == f"{match.record.rolls} rolls follow from the seed.\n"
    assert not run(program.replace("(6, [", "(6, [1", 1))


async def test_a_league_goes_from_briefing_to_battle_to_aftermath_for_two(people):
    ann, bob, cat = people
    theirs = take(bob, ann.challenge("woth", {}, "bob", *ann.leagues("woth")))
    async with in_the_lobby(cat) as pilot:
        await press(pilot, "down enter enter 3 r b m")
        assert "Retire" not in words(pilot) and "Field your" not in words(pilot)
        assert not theirs.refresh()

    async with in_the_lobby(ann) as pilot:
        await press(pilot, "enter enter")
        assert f"You lead {theirs.roster.sides[0].name}. bob leads" in words(pilot)
        assert "ann is ready. The battle starts when bob is." in words(pilot)
        await press(pilot, "e c q")
        assert theirs.roster.name in pilot.app.clipboard and theirs.roster.seed not in pilot.app.clipboard
        assert not (ann.home.root / "exports").exists()

        theirs.fight([1])
        await sees(pilot, "C chat")
        await press(pilot, ": =hint enter")
        assert "There are no hints" in words(pilot)
        theirs.match().resign(1)
        await sees(pilot, "the result")
        assert theirs.roster.seed not in words(pilot)  # from which the next battle's dice follow
        await press(pilot, "enter")
        assert pilot.app.screen.mine == [0] and theirs.match().record.seed == pilot.app.screen.match.record.seed
