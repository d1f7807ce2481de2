"""The hall of fame, what it unlocks, and land codes."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.campaign.finished import finished
from tests.campaign.kit import start
from tests.cli.command import woth
from woth_tui.campaign import store
from woth_tui.campaign.expedition import codes, hall, land
from woth_tui.campaign.roster import ROSTER
from woth_tui.errors import FileError, UserError
from woth_tui.match.record import Seat
from woth_tui.storage import files


def names(home):
    return [entry.name for entry in store.hall_of_fame(home).entries]


def only_file(home):
    [path] = hall.folder(home).glob("*.json")
    return path


def test_a_campaign_is_entered_as_it_ends_and_outlives_its_folder(home):
    campaign = start(home, "woth-league")
    assert names(home) == []
    campaign.retire()
    campaign.rename(campaign.roster.force.key, None, "Renamed")
    shutil.rmtree(campaign.folder)
    assert names(home) == [campaign.roster.name]


def test_one_that_was_killed_at_the_end_is_entered_once_even_if_it_is_deleted_first(home):
    first, _ = finished(home), finished(home, won=False)
    assert woth("campaign", "delete", first.folder.name, "-y").status == 0
    assert names(home) == names(home) == [first.roster.name, f"{first.roster.name} 2"]


def test_the_same_name_and_seed_played_again_is_another_entry(home):
    for _ in range(2):
        store.delete(home, finished(home).folder)
    assert len(names(home)) == 2


def test_programs_that_finish_at_once_lose_and_double_nothing(home):
    entry = finished(home).entry()
    entries = [replace(entry, id=f"id{n % 4}") for n in range(12)]
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda each: hall.keep(home, each), entries)) == {""}
    assert sorted(each.id for each in hall.read(home, []).entries) == ["id0", "id1", "id2", "id3"]


def test_a_campaign_finished_under_the_first_release_is_taken_in(home):
    shutil.copytree(Path(__file__).parents[1] / "frozen/v1/campaigns/woth-over", home.root / "rosters" / "old")
    [entry] = woth("campaign", "hall", "--json").objects[0]["campaigns"]
    assert (entry["kind"], entry["code"]) == ("league", "")
    roster = store.list_campaigns(home)[0].campaign.roster
    assert (entry["name"], entry["battles"]) == (roster.name, len(roster.log))
    assert all(fighter.name in str(entry["fates"]) for fighter in roster.force.fighters)
    assert f"Score: {entry['score']}" in woth("campaign", "show", "old").out
    assert "valid hall of fame entry" in woth("check", only_file(home)).out


@pytest.mark.parametrize("source", ["copy", "roster"])
def test_a_damaged_entry_is_mended_and_kept_and_that_is_said(home, source):
    campaign = finished(home)
    entries, path = store.hall_of_fame(home).entries, only_file(home)
    if source == "copy":
        store.delete(home, campaign.folder)
    else:
        files.previous_copy(path).write_text("")
    path.write_text("{half")
    assert store.games_won(home) == {"woth"}
    ran = woth("campaign", "hall")
    assert campaign.roster.name in ran.out and path.name in ran.err and "nothing is lost" in ran.err
    assert [each.read_text() for each in path.parent.glob("*.damaged")] == ["{half"]
    assert store.hall_of_fame(home) == (entries, [])


def test_what_cannot_be_read_is_named_and_left_alone(home):
    campaign = finished(home)
    names(home)
    newer = json.dumps(json.loads((path := only_file(home)).read_text()) | {"version": 9})
    path.write_text(newer)
    (stray := path.with_name("stray.json")).write_text("[]")
    store.delete(home, campaign.folder)
    entries, notices = store.hall_of_fame(home)
    assert (len(entries), len(notices), path.read_text(), stray.read_text()) == (1, 2, newer, "[]")


def test_nothing_is_deleted_while_the_hall_cannot_be_written(home):
    campaign = finished(home)
    hall.folder(home).write_text("in the way")
    with pytest.raises(FileError, match="so it is not deleted"):
        store.delete(home, campaign.folder)
    entries, notices = store.hall_of_fame(home)
    assert (len(entries), len(notices)) == (1, 1)


def test_a_servers_league_is_in_nobodys_hall(home):
    campaign = start(home, "woth-league")
    campaign.path.write_bytes(ROSTER.dumps(replace(campaign.roster, seats=(Seat("human", "a"), Seat("human", "b")))))
    campaign.retire()
    assert not hall.folder(home).exists()


def test_only_winning_an_expedition_unlocks_and_only_its_own_games_origins(home):
    def locked_origin(game):
        return next(key for key, origin in land.content_of(home, game).origins.items() if origin.locked)

    def new(game, *more):
        return woth("campaign", "new", f"{game}-expedition", *more)

    finished(home, won=False)
    finished(home, "fire")
    assert new("woth", "--difficulty", "Doomed").err == "woth: Doomed is locked. Win any expedition to open it.\n"
    assert "locked. Win an expedition of W.O.T.H to" in new("woth", "--p1-origin", locked_origin("woth")).err
    assert "Win any expedition to open the difficulty 'Doomed'." in woth("campaign", "hall").out
    store.delete(home, finished(home).folder)
    name = land.content_of(home, "woth").origins[locked_origin("woth")].name
    assert new("woth", "--difficulty", "doomed", "--p1-origin", name).status == 0
    assert "is locked" in new("deadwars", "--p1-origin", locked_origin("deadwars")).err


@pytest.mark.parametrize("number", [0, 123_456_789, land.LANDS - 1])
def test_a_code_forgives_its_form_and_catches_every_slip(number):
    code = codes.write("woth", number)
    digits = code[5:].replace("-", "")
    for typed in (code, f" {code.lower()} ", digits, code.replace("0", "O").replace("1", "l").replace("-", " ")):
        assert codes.read("woth", typed) == number
    slips = {digits[:n] + other + digits[n + 1 :] for n in range(8) for other in (*codes.DIGITS, "", "é")}
    for a, b in combinations(range(8), 2):
        slips.add(digits[:a] + digits[b] + digits[a + 1 : b] + digits[a] + digits[b + 1 :])
    for slip in slips - {digits}:
        with pytest.raises(UserError, match="has a mistake"):
            codes.read("woth", f"WOTH-{slip}")
    with pytest.raises(UserError, match="for an expedition of W"):
        codes.read("hex", code)


def test_the_land_of_the_day_follows_the_date(monkeypatch):
    def on(day):
        monkeypatch.setattr(codes, "today", lambda: date(2030, 1, day))
        return codes.land_of_the_day("woth")

    assert on(1) == on(1) != on(2)
