"""Sides, previews, fixtures and rematches."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from tests.lobby.people import age, begin, id_of, join, take
from tests.lobby.test_frozen import FROZEN
from tests.lobby.test_lobby import move, own_warband
from woth_tui.errors import UserError
from woth_tui.games.catalogue import GAMES
from woth_tui.games.deadwars.scenario import DeadWarsScenario
from woth_tui.games.scenarios import all_scenarios
from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.limits import DAY, Limits
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.lobby.uptime import UPTIME, Mark
from woth_tui.match.table.timing import Timing
from woth_tui.scenarios.table import Force

CUP = "Winter Cup, round 1"


def fielded(play, side):
    return [figure.name for figure in play.pos.figures if figure.side == side]


def ground(pos):
    return pos.terrain if hasattr(pos, "terrain") else (pos.field, pos.units)


def members(item):
    return [fighter.name for fighter in item.value.figures]


def own_scenario(lobby, name="Mine", **more):
    return all_scenarios(lobby.home).add(DeadWarsScenario(name=name, **more))


def resigned(match):
    match.resign(0)
    return id_of(match)


@pytest.mark.parametrize("mission", ["classic", "random"])
@pytest.mark.parametrize("game", GAMES)
def test_the_game_that_begins_is_the_one_shown_and_so_is_its_rematch(ann, bob, game, mission):
    timing = Timing(15, 10)
    key = ann.challenge(game, {"mission": mission}, side=1, timing=timing)
    shown = bob.preview(key)
    bob.accept(key, {}, shown)
    match = bob.open(key)
    assert match.record.start.position == shown.play.pos
    assert (match.names, match.record.timing) == (("bob", "Ann"), timing)
    assert match.record.seed != match.record.table

    resigned(match)
    assert ann.rematch(key) == bob.rematch(key)
    (again,) = (ann.open(game.id) for game in ann.server_home.going())
    assert (again.names, again.record.timing) == (("Ann", "bob"), timing)
    assert ground(again.record.start.position) == ground(shown.play.pos)
    assert again.record.options == match.record.options and again.record.seed != match.record.seed


@pytest.mark.parametrize("game", GAMES)
def test_the_challenger_sees_the_same_map(ann, bob, game):
    key = ann.challenge(game, {})
    assert ground(ann.preview(key).play.pos) == ground(bob.preview(key).play.pos)


def test_files_come_from_the_right_home_when_the_challenger_is_second(ann, bob):
    hers, his = own_warband(ann, "Mine", "Iron Watch"), own_warband(bob, "Mine", "Scrap Rats")
    own_scenario(ann, terrain={"wall": ("A1",)})
    own_scenario(bob)
    with pytest.raises(UserError, match="their own side"):
        ann.challenge("deadwars", {"p1-warband": "Mine"}, side=1)
    key = ann.challenge("deadwars", {"scenario": "Mine", "p2-warband": "Mine"}, side=1)
    with pytest.raises(UserError, match="only your own side"):
        bob.preview(key, {"p2-warband": "Mine"})
    match = take(bob, key, {"p1-warband": "Mine"})
    assert (fielded(match.play, 0), fielded(match.play, 1)) == (members(his), members(hers))
    assert match.play.pos.terrain[0][0] == "#"

    again = bob.rematch(resigned(match))  # with her scenario still, though it is he who offers
    assert ann.standing(again).rematch == {"p1-warband": "Mine"}
    ann.rematch(key)
    play = ann.open(again).play
    assert (fielded(play, 0), fielded(play, 1), play.pos.terrain[0][0]) == (members(hers), members(his), "#")


def test_a_force_that_a_scenario_names_is_its_owners(ann, bob):
    hers = own_warband(ann, "Raiders", "Iron Watch")
    own_warband(bob, "Raiders", "Scrap Rats")
    own_scenario(ann, p2=Force(origin="Raiders"))
    assert fielded(take(bob, ann.challenge("deadwars", {"scenario": "Mine"})).play, 1) == members(hers)


def test_a_league_takes_sides_but_no_clock(ann, bob):
    league = next(iter(ann.leagues("deadwars")))
    with pytest.raises(UserError, match="no clock"):
        ann.challenge("deadwars", {}, league=league, timing=Timing(5))
    roster = take(bob, ann.challenge("deadwars", {}, league=league, side=1)).roster
    assert [seat.player for seat in roster.seats] == ["bob", "Ann"]


def test_a_force_changed_since_it_was_shown_begins_no_game(ann, bob):
    first = own_warband(ann, "Mine", "Iron Watch")
    key = ann.challenge("deadwars", {"p1-warband": "Mine"})
    shown = bob.preview(key)
    first.path.unlink()
    second = own_warband(ann, "Mine", "Scrap Rats")
    with pytest.raises(UserError, match="changed while you were looking"):
        bob.accept(key, {}, shown)
    assert not bob.my_games()
    bob.accept(key, {}, bob.preview(key))
    assert fielded(bob.open(key).play, 0) == members(second)


def test_terms_offered_afresh_under_the_same_id_must_be_seen_afresh(ann, bob):
    key = ann.challenge("woth", {}, "bob", fixture=CUP, key="cup-1")
    shown = bob.preview(key)
    ann.withdraw(key)
    ann.challenge("woth", {}, "bob", fixture=CUP, key=key, timing=Timing(5))
    assert bob.preview(key).play.pos == shown.play.pos  # nobody can fish for a map
    with pytest.raises(UserError, match="changed while you were looking"):
        bob.accept(key, {}, shown)


def test_a_challenge_of_version_1_is_shown_truly(server_home):
    shutil.copytree(FROZEN, server_home.root)
    bob = Lobby(server_home, "bob")
    key = next(iter(bob.challenges()))
    shown = bob.preview(key)
    assert take(bob, key).record.start.position == shown.play.pos


def test_a_game_of_version_1_has_a_rematch(server_home):
    shutil.copytree(FROZEN, server_home.root)
    match = server_home.games.open(next(iter(server_home.games.keys())))
    first, second = (Lobby(server_home, seat.player) for seat in match.record.seats)
    key = first.rematch(resigned(match))
    assert second.rematch(id_of(match)) == key
    assert first.open(key).record.seats == match.record.seats[::-1]


def test_fixtures_are_outside_the_limits(home):
    server_home = ServerHome(home, Limits(challenges=1, games=1))
    ann, bob = join(server_home, "ann"), join(server_home, "bob")
    take(bob, ann.challenge("woth", {}, "bob", fixture=CUP, key="cup-1"))
    ann.challenge("woth", {}, "bob", fixture=CUP, key="cup-2")
    friendly = ann.challenge("woth", {})
    ann.challenge("woth", {}, "bob", fixture=CUP, key="cup-3")
    take(bob, friendly)
    take(bob, "cup-2")
    assert len(server_home.going()) == 3
    with pytest.raises(UserError, match="1 game going"):
        ann.challenge("woth", {})


def test_a_fixture_is_offered_once_and_cannot_be_declined(ann, bob):
    key = ann.challenge("woth", {}, "bob", fixture=CUP, key="cup-1")
    with pytest.raises(UserError, match="already been offered"):
        bob.challenge("woth", {}, "ann", side=1, fixture=CUP, key=key)
    with pytest.raises(UserError, match="cannot be declined"):
        bob.withdraw(key)
    match = take(bob, key)
    assert match.record.fixture == CUP
    assert not bob.standing(ann.rematch(resigned(match))).fixture


def test_a_fixture_can_be_accepted_whatever_has_been_deleted(ann, bob, cat):
    band, scenario = own_warband(ann, "Mine", "Iron Watch"), own_scenario(cat, "Cup")
    options = {"scenario": "Cup", "p1-warband": "Mine"}
    key = ann.offer(Challenge("Ann", "deadwars", 0, options, "bob", fixture=CUP, owner="cat"), "cup-1")
    assert bob.preview(key).challenge.options == options
    band.path.unlink()
    assert bob.preview(key).challenge.options == {"scenario": "Cup"}
    scenario.path.unlink()
    bob.accept(key, {}, bob.preview(key))
    assert bob.open(key).record.options["scenario"] == "generated"


def test_two_who_ask_for_a_rematch_at_once_get_one_game(server_home, ann, bob):
    key = resigned(begin(ann, bob))
    with ThreadPoolExecutor(4) as pool:
        (again,) = set(pool.map(lambda n: Lobby(ServerHome(server_home.host), n).rematch(key), ["Ann", "bob"] * 2))
    assert [game.id for game in server_home.going()] == [again] and not server_home.challenges()


def test_a_rematch_waits_for_the_other_and_can_be_asked_for_again(ann, bob):
    key = resigned(begin(ann, bob))
    again = ann.rematch(key)
    assert ann.rematch(key) == again and not ann.server_home.going()
    bob.withdraw(again)
    assert ann.rematch(key) == again
    resigned(take(bob, again))
    assert ann.rematch(key) not in (key, again)


def test_a_rematch_is_refused_with_the_reason(server_home, ann, bob, cat):
    band = own_warband(bob, "Secret", "Iron Watch")
    match = take(bob, ann.challenge("deadwars", {}), {"p2-warband": "Secret"})
    with pytest.raises(UserError, match="once a game is over"):
        ann.rematch(id_of(match))
    key = resigned(match)
    with pytest.raises(UserError, match="Only its players"):
        cat.rematch(key)
    bob.rematch(key)
    band.path.unlink()
    own_warband(bob, "Secret", "Scrap Rats")
    with pytest.raises(UserError, match="changed or deleted since that game"):
        ann.rematch(key)
    server_home.remove_player("bob")
    with pytest.raises(UserError, match="Only its players"):
        join(server_home, "bob").rematch(key)
    with pytest.raises(UserError, match="bob has left"):
        ann.rematch(key)
    with pytest.raises(UserError, match="no longer kept"):
        ann.rematch("gone")
    assert not server_home.going()


@pytest.mark.parametrize("timing", [Timing(5), Timing(days=30, by_turns=True)])
def test_a_timed_game_is_not_claimed(ann, bob, timing):
    match = take(bob, ann.challenge("woth", {}, timing=timing))
    age(match, 8 * DAY)
    waiting = (bob, ann)[match.player]
    assert waiting.claim_in(waiting.my_games()[0]) is None
    with pytest.raises(UserError, match="timed game"):
        waiting.claim(id_of(match))


def test_time_that_the_server_was_down_does_not_count_toward_a_claim(server_home, ann, bob, monkeypatch):
    match = begin(ann, bob)
    move(match)
    waiting = (bob, ann)[match.player]
    (game,) = waiting.my_games()
    monkeypatch.setattr("time.time", lambda: game.moved + 8 * DAY)
    server_home.uptime.path.write_bytes(UPTIME.dumps(Mark(None, 5 * DAY)))
    assert waiting.claim_in(game) == pytest.approx(4 * DAY, abs=5)


def test_each_side_begins_with_its_players_usual_orders(ann, bob, monkeypatch):
    monkeypatch.setattr("woth_tui.lobby.lobby.usual_orders", lambda home, game: {"whose": home.root.name})
    match = take(bob, ann.challenge("woth", {}, side=1))
    assert match.record.orders == ({"whose": "bob"}, {"whose": "ann"})


def test_a_changed_challenge_file_is_read_again(server_home, ann, bob):
    key = ann.challenge("woth", {})
    assert bob.standing(key) is bob.standing(key)
    ann.withdraw(key)
    ann.offer(replace(Challenge("Ann", "hex", 0), side=1), key)
    assert bob.standing(key).game == "hex"
    path = server_home.challenge_path(key)
    path.write_text(path.read_text().replace('"side": 1', '"table": "x"'))
    assert not bob.challenges()
