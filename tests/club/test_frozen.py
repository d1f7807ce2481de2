"""A club's folder, as 1.1.0 wrote it, opens whole and goes on, whatever the date."""

import json
import shutil
import time

import pytest

from tests.frozen.freeze_club import CODE, THEN
from tests.frozen.samples import FROZEN
from tests.lobby.people import key_of, take
from tests.lobby.tables import LIVE, SLOW, move
from woth_tui.cli.check import CHECKS
from woth_tui.cli.main import run
from woth_tui.club.chat import Chat
from woth_tui.club.keeper import club_rounds
from woth_tui.club.notice import NoticeBoard
from woth_tui.club.notify import SENT, calls
from woth_tui.club.seasons import advance, due_fixtures
from woth_tui.club.seasons.season import running
from woth_tui.club.seasons.state import State
from woth_tui.errors import UserError
from woth_tui.games.deadwars.forces import warbands
from woth_tui.lobby.invitations import Invitations
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.orders import usual_orders
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table import acts
from woth_tui.match.table.clock import GRACE

SERVER = FROZEN / "v2" / "server"
FILES = sorted(path for path in SERVER.rglob("*") if path.is_file())


@pytest.fixture(params=[-400, 1, 4000], ids="{} days on".format)
def club(request, home, monkeypatch, caplog):
    """As a server starts it."""
    monkeypatch.setattr(time, "time", lambda: float(THEN + request.param * DAY))
    shutil.copytree(SERVER, (club := ServerHome(home)).root)
    club.uptime.beat(starting=True)
    club_rounds(club).make()
    assert not caplog.text
    return club


def test_its_people_and_their_words(club):
    invited = {player.name: player.invited for player in club.players.readable()}
    assert invited == {"ann": False, "bob": False, "cat": False, "dan": True}
    assert club.organisers.names() == ("ann",)
    assert NoticeBoard(club).read().text == "Club night is Thursday."
    Chat(club).say("cat", "Me.")
    assert [(said.number, said.text) for said in Chat(club).lines()] == [(1, "Who is for a game? [b]"), (2, "Me.")]
    assert warbands.library(club.home("dan")).get("Night Shift (cat)").name == "Night Shift"
    assert set(SENT.load(club.root / "notified.json").calls) == dict(calls(club)).keys()


def test_its_invitation_lasts_a_week_by_the_calendar(club):
    if time.time() < THEN + 7 * DAY:
        assert Invitations(club).accept("fay", CODE, key_of("Fay")).name == "Fay"
    else:
        with pytest.raises(UserError, match="has expired"):
            Invitations(club).accept("fay", CODE, key_of("Fay"))


def test_its_record(club):
    fixture, friendly = club.results.all().values()
    assert (fixture.winner, fixture.was, fixture.corrected_by) == (None, 1, "ann")
    assert (friendly.players, friendly.ending) == (("ann", "bob"), "the players agreed to a draw")
    assert [league.players for league in club.results.leagues().values()] == [("ann", "eve (left)")]


def test_its_season_has_lost_no_time_and_goes_on(club):
    offered, extended = due_fixtures(club)
    assert (offered.left, offered.offered.by, extended.left) == (5 * DAY, "ann", 7 * DAY)
    match = take(Lobby(club, "bob"), offered.key)
    assert (match.record.fixture, match.record.timing) == ("Winter Cup, round 2", SLOW)
    match.resign(0)
    club.settle()
    advance(club)
    [(key, season)] = running(club).items()
    outcomes = [fixture.outcome for fixture in State(key, season, club.results).fixtures.values() if fixture.outcome]
    assert sorted(outcome.verdict for outcome in outcomes) == ["draw", "p2", "p2"]


def test_its_rematch_is_taken_up(club):
    [finished] = (game for game in club.shared("bob") if game.over)
    bob = Lobby(club, "bob")
    match = bob.open(bob.rematch(finished.id))
    assert (match.names, match.record.timing, match.record.options["p2-faction"]) == (("bob", "ann"), LIVE, "yeti")


def test_its_live_game_has_lost_no_time_and_goes_on(club):
    record = (match := club.games.open("live")).record
    assert record.clock.due - club.uptime.now() == GRACE + 330
    assert (record.chat[0].text, record.gallery[0].text) == ("good luck [b]", "cat is doomed")
    acts.accept_draw(match, 0)
    club.settle()
    assert club.results.all()["live"].winner is None


def test_its_game_by_turns_keeps_its_orders_and_goes_on(club):
    record = (match := club.games.open("slow")).record
    assert record.clock.due - club.uptime.now() == 3 * DAY
    assert record.orders[1] == usual_orders(club.home("bob"), "woth") == {"block": "take"}
    assert any(entry.ordered for entry in record.history)
    move(match)
    assert club.games.open("slow").number > record.number


def test_check_reads_every_file(capsys):
    assert run(["check", *map(str, FILES)]) == 0
    assert capsys.readouterr().out.count(": valid ") == len(FILES)


def test_check_says_what_an_address_lacks(tmp_path, capsys):
    (path := tmp_path / "address.json").write_text('{"host": "club.example.org"}')
    assert run(["check", str(path)]) == 1
    assert "a 'host' and a 'port'" in capsys.readouterr().err


def test_every_format_and_every_kind_of_line_has_a_sample():
    lines = (SERVER / "results.jsonl").read_text().splitlines()[1:]
    assert {json.loads(line)["type"] for line in lines} == {"game", "league", "correction", "removal"}
    here = {json.loads(path.read_bytes()).get("format") for path in FILES if path.suffix == ".json"}
    elsewhere = {f"woth-{kind}" for kind in ("settings", "council", "scenario", "campaign", "roster", "hall")}
    assert CHECKS.keys() - here == elsewhere
