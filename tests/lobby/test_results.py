"""The record: each finished game is in it once, whatever happens to the files."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import pytest

from tests.lobby.people import age, begin, id_of, join, take
from tests.lobby.test_frozen import FROZEN
from tests.lobby.test_leagues import league
from woth_tui.errors import Damaged, TooNew, UserError
from woth_tui.lobby.clocks import call_time
from woth_tui.lobby.limits import DAY, Limits
from woth_tui.lobby.results import Result
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table.acts import offer_draw
from woth_tui.match.table.timing import Timing
from woth_tui.storage import files


def result(key, winner=0, players=("Ann", "bob")):
    return Result(key, "woth", players, winner, 1_790_000_000)


def afresh(server_home):
    """As another program sees it."""
    return ServerHome(server_home.host, server_home.limits)


def winners(server_home):
    server_home.settle()
    found = server_home.results.all()
    assert found == afresh(server_home).results.all()
    assert server_home.results.path.read_text().count('"type":"game"') == len(found)
    return [None if r.winner is None else r.players[r.winner] for r in found.values()]


def play_battle(campaign, loser):
    """The aftermath is given up by the other side, which must count for nothing."""
    campaign.fight()
    for side in (loser, 1 - loser):
        match = campaign.match()
        if match.play.result is None:  # an aftermath may ask nothing
            match.resign(side)
        campaign.finish(match)


def as_version_1(path, **summary):
    raw = json.loads(path.read_text()) | {"version": 1}
    if summary:
        raw["summary"] |= summary
    path.write_text(json.dumps(raw))


# What is counted


def test_a_resignation_a_claim_and_a_removal_count_and_a_game_in_play_does_not(server_home, ann, bob, cat):
    begin(ann, bob).resign(0)
    assert winners(server_home) == ["bob"]
    slow = begin(ann, bob, "hex")
    age(slow, 8 * DAY)
    patient = (bob, ann)[slow.player]
    patient.claim(id_of(slow))
    begin(ann, bob)
    begin(cat, ann)
    assert winners(server_home) == ["bob", patient.name]
    server_home.remove_player("cat")
    assert winners(server_home) == ["bob", patient.name, "Ann"]


def test_an_agreed_draw_and_a_time_out_count_with_how_they_ended(server_home, ann, bob, monkeypatch):
    drawn = begin(ann, bob)
    for side in (0, 1):
        offer_draw(drawn, side)
    assert winners(server_home) == [None]
    slow = take(bob, ann.challenge("woth", {}, "bob", timing=Timing(days=1, by_turns=True)))
    late, patient = (slow.record.seats[side].player for side in (slow.player, 1 - slow.player))
    monkeypatch.setattr(server_home.uptime, "now", lambda: time.time() + 2 * DAY)
    call_time(server_home)
    assert winners(server_home) == [None, patient]
    assert f"{late} ran out of time" in [game.ending for game in afresh(server_home).shared("bob")]


def test_results_outlive_their_saves(home):
    server_home = ServerHome(home, Limits(finished=1))
    ann, bob = join(server_home, "Ann"), join(server_home, "bob")
    for loser in (0, 1, 1):
        (last := begin(ann, bob)).resign(loser)
    server_home.prune()
    assert server_home.games.keys() == {id_of(last)} == {game.id for game in ann.my_games()}
    assert winners(server_home) == ["bob", "Ann", "Ann"]


def test_a_leagues_battle_counts_from_its_end_and_its_aftermath_never(server_home, ann, bob):
    campaign = league(ann, bob)
    campaign.fight()
    battle = campaign.match()
    server_home.settle()
    assert not server_home.results.all()
    battle.resign(0)
    assert winners(server_home) == ["bob"]
    campaign.finish(battle)
    if (aftermath := campaign.match()).play.result is None:
        aftermath.resign(1)
    assert winners(server_home) == ["bob"]
    server_home.results.path.unlink()  # so that it is found from the aftermath too
    assert winners(server_home) == ["bob"]
    campaign.finish(aftermath)
    assert winners(server_home) == ["bob"]
    assert server_home.save_of(*server_home.results.all().values()) == battle.file.path


def test_a_league_that_moves_on_unseen_and_is_pruned_loses_no_battle(home, monkeypatch):
    monkeypatch.setattr("woth_tui.campaign.store.BATTLES_KEPT", 1)
    server_home = ServerHome(home, Limits(finished=0))
    campaign = league(join(server_home, "Ann"), join(server_home, "bob"), options={"battles": "3"})
    for loser in (0, 1, 1):
        play_battle(campaign, loser)
    assert not campaign.save_of("battle", 1).exists()
    server_home.prune()
    assert not campaign.folder.exists() and server_home.knows(campaign.folder.name)
    assert winners(server_home) == ["bob", "Ann", "Ann"]


def test_leagues_battles_do_not_crowd_out_the_saves_of_games(home):
    server_home = ServerHome(home, Limits(finished=1))
    ann, bob = join(server_home, "Ann"), join(server_home, "bob")
    (match := begin(ann, bob)).resign(0)
    play_battle(league(ann, bob), 0)
    server_home.prune()
    assert id_of(match) in {game.id for game in ann.my_games()}


def test_what_finished_under_version_1_counts_but_not_for_a_names_later_holder(server_home):
    shutil.copytree(FROZEN, server_home.root)
    game = server_home.games.path("000000000001")
    for key, seats, saved in [
        ("0a", ["Ann", "Zoe"], 1_790_000_300),
        ("0b", ["bob", "Zoe"], 1_780_000_000),  # before either joined
        ("0c", ["Zoe", "gone"], 1_790_000_200),
    ]:
        as_version_1(
            shutil.copy(game, game.with_stem(key)), over=True, waiting=None, winner=0, seats=seats, saved=saved
        )
    roster = server_home.leagues.path("000000000002") / "roster.json"
    log = [{"battle": "omen", "opponent": "rival", "winner": winner, "score": [0, 0]} for winner in (1, None)]
    roster.write_text(json.dumps(json.loads(roster.read_text()) | {"log": log}))
    assert winners(server_home) == ["bob (left)", "Zoe", "Ann", "Zoe", None]
    assert server_home.results.all()["0c"].players == ("Zoe", "gone (left)")
    assert not server_home.shared("bob")


def test_programs_that_settle_at_once_count_a_game_once(server_home, ann, bob):
    for match in [begin(ann, bob) for _ in range(3)]:
        match.resign(1)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ServerHome.settle, [afresh(server_home) for _ in range(6)]))
    assert winners(server_home) == ["Ann"] * 3


# The file


def test_a_file_cut_at_any_byte_is_read_and_mended(server_home):
    results, path = [result("a"), result("b", None, ("Zoë", "bob"))], server_home.results.path
    server_home.results.add(*results)
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        record = afresh(server_home).results
        assert list(record.all().values()) == results[: max(whole[: size + 1].count(b"\n") - 1, 0)]
        record.add(*results)
        record.add(result("c"))
        assert path.read_bytes().startswith(whole) and path.read_bytes().count(b"\n") == 4
        assert list(record.all()) == list(server_home.results.all()) == ["a", "b", "c"] and not record.damaged()


def test_a_line_is_taken_up_once_it_has_been_written_whole(server_home):
    server_home.results.add(result("a"), result("b"))
    path, reader = server_home.results.path, afresh(server_home).results
    whole = path.read_bytes()
    path.write_bytes(whole[:-9])
    assert list(reader.all()) == ["a"]
    with path.open("ab") as file:
        file.write(whole[-9:])
    assert list(reader.all()) == ["a", "b"] and not reader.damaged()


@pytest.mark.parametrize("keys", ["x", "xy", "xyz"])
def test_a_file_that_is_replaced_is_read_again(server_home, keys):
    record = server_home.results
    record.add(*map(result, keys))
    backup = record.path.read_bytes()
    record.path.unlink()
    record.add(result("a", 1), result("b", None))
    assert list(record.all()) == ["a", "b"]
    record.path.write_bytes(backup)
    assert list(record.all()) == list(keys)


def test_an_older_record_catches_up_with_the_saves(server_home, ann, bob):
    begin(ann, bob).resign(0)
    server_home.settle()
    backup = server_home.results.path.read_bytes()
    begin(ann, bob).resign(1)
    assert winners(server_home) == ["bob", "Ann"]
    server_home.results.path.write_bytes(backup)
    assert winners(server_home) == ["bob", "Ann"]


@pytest.mark.parametrize(
    ("heading", "error", "words"),
    [
        (b'{"format":"woth-results","version":2}', TooNew, "newer woth-tui"),
        (b'{"format":"woth-save","version":1}', Damaged, "first line should be"),
        (b"\xff\0", Damaged, "first line should be"),
    ],
)
def test_a_file_of_another_format_is_refused_and_nothing_is_deleted(home, heading, error, words):
    server_home = ServerHome(home, Limits(finished=0))
    (match := begin(join(server_home, "Ann"), join(server_home, "bob"))).resign(0)
    server_home.results.path.write_bytes(heading + b"\n")
    for act in (server_home.results.all, server_home.prune, lambda: server_home.results.add(result("a"))):
        with pytest.raises(error, match=words):
            act()
    assert server_home.results.path.read_bytes() == heading + b"\n" and match.file.path.exists()


def test_a_damaged_line_costs_only_itself_and_names_stay_text(server_home):
    record = server_home.results
    record.add(result("a"), result("b"), result("c", 0, ("E\x1b[2Jve", "bob")), result("d", 0, ("", "bob")))
    record.path.write_bytes(record.path.read_bytes().replace(b'"b"', b'"\xff"'))
    assert (list(record.all()), record.damaged()) == (["a", "c"], [3])
    assert record.all()["c"].players[0] == "E[2Jve"
    assert record.all()["a"].players[1] is record.all()["c"].players[1]


# Corrections


def test_only_an_organiser_corrects_and_the_game_as_played_is_kept(server_home):
    record = server_home.results
    record.add(result("a"), result("b"))
    before = record.path.read_bytes()
    with pytest.raises(UserError, match="Only an organiser"):
        record.correct("a", 1, "bob")
    server_home.organisers.appoint("cat")
    for key, winner, words in [("c", 1, "has not finished"), ("a", 2, "one of its two players")]:
        with pytest.raises(UserError, match=words):
            record.correct(key, winner, "cat")
    for winner in (1, None, None):
        record.correct("a", winner, "cat")
    record.add(result("a"))
    first, second = afresh(server_home).results.all().values()
    assert (first.id, first.winner, first.was, first.corrected_by) == ("a", None, 0, "cat") and first.corrected_at
    assert second == result("b") and record.amendments() == 2 and record.path.read_bytes().startswith(before)


# Removals


def test_a_names_next_holder_inherits_nothing_and_opponents_keep_all(server_home, ann, bob):
    begin(ann, bob).resign(1)
    play_battle(league(ann, bob), 1)
    for loser in (0, 1):
        server_home.remove_player("ann")
        heir = join(server_home, "Ann")
        assert not heir.my_games() and not any("Ann" in r.players for r in server_home.results.all().values())
        begin(heir, bob).resign(loser)
    assert winners(server_home) == ["Ann (left)", "Ann (left)", "bob", "Ann"]
    assert sorted(game.opponent("bob") for game in bob.my_games()) == ["Ann", "Ann (left 2)", *["Ann (left)"] * 2]
    assert {r.names for r in server_home.results.all().values()} == {("Ann", "bob")}
    assert server_home.results.removals("ANN") == 2
    assert sorted(server_home.vacated(game.id) for game in bob.my_games()) == [[], [0], [0], [0]]


def test_a_removal_that_is_killed_at_any_write_can_be_done_again(server_home, ann, bob, monkeypatch, tmp_path):
    begin(ann, bob).resign(1)
    begin(ann, bob)
    start, ring = shutil.copytree(server_home.root, tmp_path / "start"), files.bells.ring
    for last in count(1):
        shutil.rmtree(server_home.root)
        shutil.copytree(start, server_home.root)
        writes = []

        def killed(path, writes=writes, last=last):
            writes.append(path)
            if len(writes) == last:
                raise SystemExit

        monkeypatch.setattr(files.bells, "ring", killed)  # which follows every write
        with suppress(SystemExit):
            afresh(server_home).remove_player("ann")
        monkeypatch.setattr(files.bells, "ring", ring)
        again = afresh(server_home)
        if again.players.get("ann"):
            again.remove_player("ann")
        assert sorted(winners(again)) == ["Ann (left)", "bob"] and not again.shared("Ann")
        if len(writes) < last:
            break
    assert last > 4
