"""The club's library: who is offered what, and who may change it."""

import shutil

import pytest
from msgspec.structs import replace

from tests.lobby.people import join, take
from woth_tui.club import library as club
from woth_tui.errors import UserError
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.hexbattle.forces.councils import CouncilLibrary
from woth_tui.games.scenarios import all_scenarios, referee_of
from woth_tui.lobby.limits import Limits
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.storage import library as storage
from woth_tui.storage import published


@pytest.fixture
def people(home):
    server_home = ServerHome(home)
    return [join(server_home, name) for name in ("Ann", "bob", "cat")]


def own(library, name, number=0, **changes):
    ready = [item.value for item in library.items() if item.shipped and item.value]
    return library.add(replace(ready[number], name=name, **changes))


def publish(library, name, number=0, **changes):
    return club.publish(library, own(library, name, number, **changes))


def scenarios(home, game="woth"):
    return referee_of(game).library(home)


def choices(lobby, game, key):
    referee, home = find_game(game).referee, lobby.home
    return list(next(o for o in referee.options(referee.rules(home.content), home) if o.key == key).choices)


@pytest.mark.parametrize("game", GAMES)
def test_the_hosts_scenarios_are_offered_for_their_own_game_and_cannot_be_changed(home, people, game):
    ann, bob, _ = people
    hosts = own(scenarios(home, game), "Club night")
    before = hosts.path.read_bytes()
    assert [g for g in GAMES if "Club night (host's)" in choices(ann, g, "scenario")] == [game]
    match = take(bob, ann.challenge(game, {"scenario": "club night (host's)"}, "bob"))
    assert match.record.options["scenario"].lower() == "club night (host's)"

    library = scenarios(ann.home, game)
    item = library.find("Club night (host's)")
    assert item.value == hosts.value
    assert library.update(item, replace(item.value, notes="Mine now")).path.parent == library.folder
    assert library.rename(item, "Other").path.parent == library.folder
    ann.server_home.organisers.appoint("Ann")
    with pytest.raises(UserError, match="only the host"):
        club.withdraw(ann, item)
    with pytest.raises(UserError, match="cannot be deleted"):
        library.delete(item)
    assert hosts.path.read_bytes() == before


def test_a_scenario_that_the_host_wrote_in_toml_is_offered(home, people):
    library = scenarios(home)
    written = next(item for item in library.items() if item.value and item.path.suffix == ".toml")
    library.folder.mkdir()
    shutil.copy(written.path, library.folder / "mine.toml")
    assert scenarios(people[0].home).get(f"{written.name} (host's)") == written.value


def test_a_published_warband_and_council_are_fielded_by_others_and_outlast_their_withdrawal(people):
    ann, bob, cat = people
    band, council = publish(warbands.library(ann.home), "Night Shift"), publish(CouncilLibrary(ann.home), "Elders")
    assert "Night Shift (Ann)" in choices(bob, "deadwars", "p1-warband")
    assert "Elders (Ann)" in choices(bob, "hex", "p2-council")
    key = bob.challenge("deadwars", {}, "cat")
    match = take(cat, key, {"p2-warband": "Night Shift (Ann)"})
    solo = Match.new(find_game("hex"), bob.home, (Seat("human"), Seat("normal")), {"p1-council": "Elders (Ann)"}, 1)
    solo.keep_in(bob.home)
    figures = {figure.name for figure in warbands.library(ann.home).get("Night Shift").figures}

    club.withdraw(ann, band)
    club.withdraw(ann, council)
    assert "Night Shift (Ann)" not in choices(bob, "deadwars", "p1-warband")
    assert cat.open(key).play.pos == match.play.pos
    assert all(name in match.file.path.read_text() for name in figures)
    assert Match.open(solo.file.path).play.pos == solo.play.pos
    with pytest.raises(UserError, match="has been withdrawn"):
        warbands.library(bob.home).fresh(band)


def test_nothing_published_shadows_or_is_shadowed(people):
    ann, bob, _ = people
    anns, bobs = warbands.library(ann.home), warbands.library(bob.home)
    shipped = next(item for item in bobs.items() if item.shipped)
    mine, lookalike = own(bobs, "Raiders", 1), own(bobs, "Raiders (Ann)", 2)
    theirs = own(anns, "Raiders", 3)
    club.publish(anns, theirs)
    anns.publish(replace(theirs.value, name=shipped.name))
    assert [bobs.get(name) for name in ("Raiders", "Raiders (Ann)", "Raiders 2 (Ann)", shipped.name)] == [
        item.value for item in (mine, lookalike, theirs, shipped)
    ]
    assert own(bobs, f"{shipped.name} (Ann)").name == f"{shipped.name} (Ann) 2"
    bobs.delete(mine)
    with pytest.raises(UserError, match="unknown warband"):
        bobs.get("Raiders")


def test_long_and_odd_names_stay_apart(people):
    library = warbands.library(people[0].home)
    names = ["x" * 39 + "a", "x" * 39 + "b", "a/b", "a:b", "../up"]
    for name in names:
        publish(library, name)
    others = warbands.library(people[1].home)
    assert sorted(others.get(label).name for label in others.offered()) == sorted(names)
    assert max(map(len, others.offered())) == 40


def test_a_publication_is_a_copy_until_it_is_published_again(people):
    ann, bob, _ = people
    library, others = warbands.library(ann.home), warbands.library(bob.home)
    item = own(library, "Raiders", about="First")
    club.publish(library, item)
    item = library.update(item, replace(item.value, about="Second"))
    assert others.offered() == {"Raiders (Ann)": "Published by Ann. First"}
    club.publish(library, item)
    library.delete(item)
    assert others.offered() == {"Raiders (Ann)": "Published by Ann. Second"}
    with pytest.raises(UserError, match="Everyone has"):
        club.publish(others, others.find("Raiders (Ann)"))


def test_only_its_author_or_an_organiser_removes_it(people):
    ann, bob, cat = people
    item = publish(scenarios(ann.home), "Ambush")
    cat.server_home.organisers.appoint("cat")
    with pytest.raises(UserError, match="Only an organiser can take down what Ann"):
        club.withdraw(bob, item)
    assert "Ambush (Ann)" in scenarios(bob.home).names()
    club.withdraw(cat, item)
    assert not scenarios(bob.home).offered()
    assert "Ambush" in scenarios(ann.home).names()


def test_copies_count_against_storage_and_are_limited_in_number(home, people, monkeypatch):
    library = warbands.library(people[0].home)
    first, second = own(library, "One"), own(library, "Two")
    room = first.path.stat().st_size * 2.5 / 2**20
    cramped = warbands.library(ServerHome(home, Limits(storage_mib=room)).home("Ann"))
    copy = club.publish(cramped, first)
    with pytest.raises(UserError, match="storage is full"):
        club.publish(cramped, second)
    monkeypatch.setattr(storage, "MOST_PUBLISHED", 1)
    with pytest.raises(UserError, match="which is the limit"):
        club.publish(library, second)
    club.withdraw(people[0], copy)
    assert club.publish(cramped, second).name == "Two (Ann)"


def test_a_removed_players_things_go_with_them(people):
    ann, bob, _ = people
    library = warbands.library(ann.home)
    value = library.fresh(publish(library, "Raiders")).value
    ann.server_home.remove_player("ann")
    assert not warbands.library(bob.home).offered()
    with pytest.raises(UserError, match="Only a player"):  # from a program that has yet to be stopped
        library.publish(value)
    join(bob.server_home, "ann")
    assert not warbands.library(bob.home).offered()


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b"[" * 5000, b'{"name": 3}', b'{"format":"x","name":"Bad"}'])
def test_a_file_that_cannot_be_read_is_not_offered(people, damage):
    ann, bob, _ = people
    library = warbands.library(ann.home)
    publish(library, "Good")
    publish(library, "Bad").path.write_bytes(damage)
    assert list(warbands.library(bob.home).offered()) == ["Good (Ann)"]


def test_one_that_is_wrong_inside_fails_only_when_chosen_and_names_no_path(home, people):
    ann, bob, _ = people
    path = publish(CouncilLibrary(ann.home), "Elders").path
    path.write_text('{"format": "woth-council", "version": 1, "name": "El\\u001b[2Jders", "warlord": 7}')
    (name,) = CouncilLibrary(bob.home).offered()
    assert name == "El[2Jders (Ann)"
    league = next(iter(bob.leagues("hex")))
    assert name in bob.server_home.leagues.options(league, bob.home)[0].choices
    with pytest.raises(UserError, match="cannot be used") as error:
        CouncilLibrary(bob.home).get(name)
    assert str(home.root) not in str(error.value)


def test_a_scenario_that_needs_a_private_warband_is_refused_until_that_is_published(people):
    ann, bob, _ = people
    bands, library = warbands.library(ann.home), all_scenarios(ann.home)
    band = own(bands, "Secret")
    blank = referee_of("deadwars").director.blank("Duel")
    item = library.add(replace(blank, p1=replace(blank.p1, origin="Secret")))
    with pytest.raises(UserError, match="a warband that only you have"):
        club.publish(library, item)
    origin = club.publish(bands, band).name
    club.publish(library, library.update(item, replace(blank, p1=replace(blank.p1, origin=origin))))
    assert scenarios(bob.home, "deadwars").get("Duel (Ann)").p1.origin == "Secret (Ann)"


def test_listing_reads_a_file_once_and_choosing_opens_only_that_one(people, monkeypatch):
    ann, bob, _ = people
    for name in "abc":
        publish(warbands.library(ann.home), name)
    library, opened = warbands.library(bob.home), []
    library.names()
    monkeypatch.setattr(published, "read_raw", None)
    read = library.read
    library.read = lambda path: opened.append(path) or read(path)
    assert library.get("b (ann)").name == "b"
    assert [path.name for path in opened if "published" in path.parts] == ["b.json"]
