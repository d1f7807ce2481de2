"""The lobby as a club's hall: chat, the notice, fixtures, and news on other screens."""

import time
from contextlib import ExitStack
from itertools import count

import pytest

from tests.club.seasons import Cup
from tests.club.test_news import start_cup, waiting_for
from tests.lobby.people import age, begin, id_of, join, take
from tests.ui.harness import LARGE, SMALL, make_app, press, screen_text, settle, snapshot
from tests.ui.lobby.test_lobby import in_the_lobby, people, sees, words  # noqa: F401
from tests.ui.test_input import click, send
from woth_tui.club.chat import BURST, Chat
from woth_tui.club.hall import Hall, arrives_in_lobby
from woth_tui.club.news import Item
from woth_tui.club.notice import NoticeBoard
from woth_tui.lobby.limits import DAY, HOUR
from woth_tui.lobby.lobby import Lobby
from woth_tui.match.table.timing import Timing
from woth_tui.ui.lobby.rows import time_left


@pytest.fixture
def club(people):  # noqa: F811
    return [*people, join(people[0].server_home, "dan")]


@pytest.fixture
def knockout(club):
    return Cup(club[0].server_home, 3, kind="knockout", twice=True)


async def test_chat_is_heard_typed_refused_and_read_back(club):
    chat = Chat(club[0].server_home)
    async with in_the_lobby(club[0]) as pilot:
        chat.say("bob", "[@click=app.quit]hi[/]")
        await sees(pilot, "bob: [@click=app.quit]hi[/]")
        await press(pilot, "t =nq enter")
        assert "ann: nq" in words(pilot) and "[lobby" not in words(pilot)
        for _ in range(BURST - 1):
            chat.say("ann", "more")
        await press(pilot, "=no enter")
        assert "Wait" in words(pilot) and pilot.app.screen.talk.box.value == "no"
        assert "bob:" not in words(pilot)
        await press(pilot, "pageup")
        assert "Chat, 4 more below" in words(pilot) and "bob:" in words(pilot)
        await press(pilot, "backspace backspace enter")
        assert "t talk" in words(pilot)
        await press(pilot, "t escape")
        assert "t talk" in words(pilot) and len(chat.lines()) == BURST + 1


async def test_a_board_does_not_open_under_someone_who_is_talking(club):
    ann, bob, *_ = club
    key = ann.challenge("woth", {}, "bob")
    async with in_the_lobby(ann) as pilot:
        await press(pilot, "t")
        take(bob, key)
        await sees(pilot, "v bob")
        await press(pilot, "=aa")
        assert pilot.app.screen.talk.box.value == "aa"
        await press(pilot, "escape")
        await sees(pilot, "C chat")
        assert [person.name for person in Hall(bob).people() if person.playing] == []  # ann holds no connection
        with ann.server_home.present("ann"):
            assert [person.name for person in Hall(bob).people() if person.playing] == ["ann"]
            await press(pilot, "q")
            assert not any(person.playing for person in Hall(bob).people())


async def test_only_an_organiser_has_a_key_for_the_notice(club):
    server_home, board = club[0].server_home, NoticeBoard(club[0].server_home)
    async with in_the_lobby(club[0]) as pilot:
        await press(pilot, "o")
        assert "notice" not in words(pilot)
        server_home.organisers.appoint("ann")
        await sees(pilot, "o notice")
        assert screen_text(pilot.app).splitlines()[-2].split()[:2] == ["t", "talk"]  # the keys take one row
        await press(pilot, "o =[b] enter")
        assert "Notice: [b] (ann)" in words(pilot)
        await press(pilot, "o")
        pilot.app.screen.focused.value = "x" * 150
        await press(pilot, "enter")
        assert "the limit is 140" in words(pilot) and len(pilot.app.screen.focused.value) == 150
        await press(pilot, "ctrl+u enter")
        assert board.read() is None and "Notice:" not in words(pilot)


async def test_news_in_a_battle_covers_only_the_score_and_takes_no_key(club, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.lobby.banner.SECONDS", 600)
    ann, bob, cat, _ = club
    match, other = waiting_for(0, begin(ann, bob)), waiting_for(1, begin(ann, cat))
    async with in_the_lobby(ann) as pilot:
        await press(pilot, "enter")
        before, edge = screen_text(pilot.app).splitlines(), pilot.app.screen.field.side.region.x
        Chat(bob.server_home).say("bob", "[b]hello")
        await sees(pilot, "[lobby] bob: [b]hello")
        assert not pilot.rung
        waiting_for(0, other)
        await sees(pilot, "Your move in W.O.T.H")
        after = screen_text(pilot.app).splitlines()
        assert pilot.rung and after[2:] == before[2:]
        assert [row[:edge] for row in after[:2]] == [row[:edge] for row in before[:2]]
        match.refresh()
        number = match.number
        await press(pilot, "enter")
        assert match.refresh() and match.number > number
        await press(pilot, "L")
        await sees(pilot, "The whole log Your move in W.O.T.H against cat.")


async def test_a_crowd_is_announced_once_and_not_at_all_when_muted(club, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.lobby.banner.SECONDS", 600)
    ann, bob, *_ = club
    chat = Chat(ann.server_home)
    async with in_the_lobby(ann) as pilot:
        banner = pilot.app.notifier.banner
        await press(pilot, "q")
        for number in range(30):
            chat.say(f"p{number}", "hello")
        await sees(pilot, "[lobby +29] p29: hello")
        chat.say("bob", "and again")
        bob.challenge("woth", {}, "ann")
        await sees(pilot, "bob challenges you")
        assert len(banner.items) == 1

        await press(pilot, "enter m")
        assert "m unmute" in words(pilot) and chat.muted("ann")
        await press(pilot, "q")
        assert "for you: 1 challenge" in words(pilot)
        chat.say("bob", "unheard")
        pilot.app.notifier.listen()
        assert all(item.about for item in banner.items)

        banner.add(*(Item(f"news {number}", str(number)) for number in range(9)))
        assert [item.text for item in banner.items[2:]] == ["news 0", "There is more for you in the lobby."]


async def test_long_news_is_shown_in_parts_and_then_goes(club, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.lobby.banner.SECONDS", 600)
    club[0].server_home.organisers.appoint("dan")
    async with in_the_lobby(club[0]) as pilot:
        await press(pilot, "q")
        NoticeBoard(club[0].server_home).post("dan", "word " * 20 + "last")
        await sees(pilot, "Notice from dan: word")
        for shown in (True, False):
            pilot.app.notifier.banner._next()
            await settle(pilot, lambda shown=shown: ("word last" in words(pilot)) == shown)


async def test_a_fixture_is_one_row_from_its_opening_to_its_game(club):
    ann = club[0]
    async with in_the_lobby(ann) as pilot:
        due, rival = start_cup(club)
        await sees(pilot, f"v {rival.name} to play 7 days left; Cup, round 1")
        rival.offer(due.challenge(rival.name), due.key)
        await sees(pilot, f"v {rival.name} for you")
        await press(pilot, "up d")
        assert f"from {rival.name}" not in words(pilot) and "ecline" not in words(pilot)
        await press(pilot, "enter enter")
        await sees(pilot, "C chat")
        assert ann.visiting == due.key


async def test_an_offered_fixture_comes_first_and_its_news_does_not_hide_its_button(knockout, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.lobby.banner.SECONDS", 600)
    _, second = knockout.due()
    async with in_the_lobby(Lobby(knockout.server_home, second.players[1])) as pilot:
        knockout.offer(second)
        await sees(pilot, "is ready to play you")
        await press(pilot, "home enter")
        assert "> Accept" in words(pilot) and "is ready" not in words(pilot)


async def test_a_correction_reaches_an_open_lobby_and_says_who_made_it(knockout, monkeypatch):
    monkeypatch.setattr("woth_tui.storage.reading.TICK_NS", 0)  # or a folder that has just changed is read again anyway
    due = knockout.due()[0]
    knockout.begin(due).resign(0)
    knockout.server_home.settle()
    async with in_the_lobby(Lobby(knockout.server_home, due.players[0])) as pilot:
        await sees(pilot, "you lost")
        knockout.organise("correct", due.key, "p1")
        await sees(pilot, "you won corrected by ann")


async def test_news_covers_all_of_a_title_or_none_of_it(club, monkeypatch):
    monkeypatch.setattr("woth_tui.ui.lobby.banner.SECONDS", 600)
    async with in_the_lobby(club[0]) as pilot:
        for text, title in (("x" * 50, "Lobby: you are ann"), ("y" * 65, "")):
            pilot.app.notifier.banner.add(Item(text, "one"))
            await sees(pilot, text)
            assert screen_text(pilot.app).splitlines()[0].replace(text, "").strip() == title


async def test_the_rest_of_the_club_is_a_key_away(club):
    async with in_the_lobby(club[0]) as pilot:
        for keys, screen in (("s", "Seasons"), ("r", "Standings"), ("l", "ClubLibrary"), ("p enter", "Player")):
            await press(pilot, keys)
            assert type(pilot.app.screen).__name__ == f"{screen}Screen"
            await press(pilot, "q")
            assert "Lobby: you are ann" in words(pilot)


@pytest.mark.parametrize("asked_first", [False, True], ids=["waits", "begins"])
async def test_a_rematch_waits_on_its_row_or_begins(club, asked_first):
    ann, bob, *_ = club
    (match := begin(ann, bob)).resign(0)
    if asked_first:
        bob.rematch(id_of(match))
    async with in_the_lobby(ann) as pilot:
        await press(pilot, "end enter")
        await sees(pilot, "rematch")
        await press(pilot, "r")
        if not asked_first:
            await sees(pilot, "to bob yours rematch")
            bob.rematch(id_of(match))
        await settle(pilot, lambda: ann.visiting not in ("", id_of(match)))
        assert ann.open(ann.visiting).names == ("bob", "ann")


async def test_others_games_are_followed_only_while_the_lobby_shows(club):
    ann, bob, cat, _ = club
    match = begin(bob, cat)
    listeners = ann.server_home.games.folder / ".bells" / ".all"
    async with in_the_lobby(ann) as pilot:
        match.resign(0)
        await sees(pilot, "bob v cat cat won")
        assert listeners.exists()
        await press(pilot, "n")
        assert not listeners.exists()


async def test_a_long_list_keeps_its_place_and_a_crowd_is_counted(club):
    ann, bob, *_ = club
    challenge = bob.standing(bob.challenge("woth", {}))
    path = ann.server_home.challenge_path
    for number in range(30):
        path(f"k{number}").write_bytes(path(next(iter(bob.challenges()))).read_bytes())
    with ExitStack() as crowd:
        for number in range(30):
            crowd.enter_context(ann.server_home.present(f"p{number}"))
        async with in_the_lobby(ann) as pilot:
            assert "On now (31)" in words(pilot) and "and 26 more" in words(pilot)
            await press(pilot, "end up up up")
            menu = pilot.app.screen.menu
            before = menu.highlighted, menu.scroll_y
            ann.challenge(challenge.game, {})
            await settle(pilot, lambda: len(menu.rows) == 34)
            assert (menu.highlighted, menu.scroll_y) == before and menu.scroll_y


async def test_the_clubs_own_files_being_unreadable_keeps_nobody_from_a_game(club):
    ann, bob, *_ = club
    begin(ann, bob)
    for name in ("chat", "notice", "organisers"):
        (ann.server_home.root / f"{name}.json").write_text(f'{{"format": "woth-{name}", "version": 99}}')
    assert arrives_in_lobby(ann)
    async with in_the_lobby(ann) as pilot:
        await press(pilot, "t =x enter")
        assert "newer woth-tui" in words(pilot) and str(ann.server_home.root) not in "".join(words(pilot).split())
        await press(pilot, "escape enter")
        await sees(pilot, "C chat")


def test_time_left_is_never_much_overstated():
    times = (3 * DAY - 5, 2.6 * DAY, 46 * HOUR, 1.5 * HOUR, 59, -3)
    said = ("3 days", "2 days", "46 hours", "90 min", "under 1 min", "under 1 min")
    assert [time_left(seconds) for seconds in times] == [f"{words} left" for words in said]


@pytest.fixture
def club_night(club, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)
    keys = (f"{number:012}" for number in count())
    monkeypatch.setattr("woth_tui.lobby.lobby.fresh_seed", lambda: 1)
    monkeypatch.setattr("woth_tui.lobby.lobby.new_key", lambda: next(keys))
    ann, bob, cat, _ = club
    server_home = ann.server_home
    age(waiting_for(0, take(bob, ann.challenge("woth", {}, "bob", timing=Timing(days=3, by_turns=True)))), 2 * HOUR)
    age(waiting_for(1, begin(ann, cat, "deadwars")), 8 * DAY)
    begin(bob, cat, "hex")
    begin(cat, ann).resign(0)
    cat.challenge("deadwars", {}, "ann", side=1, timing=Timing(5, 5))
    start_cup(club)
    NoticeBoard(server_home).post("dan", "Club night is Thursday at eight.")
    for name, text in (("bob", "evening all"), ("cat", "ann, have you ten minutes for Dead Wars?"), ("ann", "soon")):
        Chat(server_home).say(name, text)
    with server_home.present("bob"), server_home.present("dan"), Hall(Lobby(server_home, "bob")).playing():
        yield ann


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])
def test_snapshot(snap_compare, club_night, size):
    assert snapshot(snap_compare, make_app(club_night.home, "lobby", lobby=club_night), size)


async def test_a_click_opens_a_row_or_a_player(club):
    club[1].challenge("woth", {})
    async with in_the_lobby(club[0]) as pilot:
        for text, screen in (("from bob", "AcceptScreen"), ("ann (you)", "PlayerScreen")):
            y, row = next((y, row) for y, row in enumerate(screen_text(pilot.app).splitlines()) if text in row)
            await send(pilot, click(row.index(text), y), at=time.monotonic() + 10**6)
            assert type(pilot.app.screen).__name__ == screen
            await press(pilot, "q")
