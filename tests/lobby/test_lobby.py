from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from tests.lobby.people import age, begin, id_of, join, take
from woth_tui.errors import FileError, StaleAnswer, UserError
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.deadwars.forces import warbands
from woth_tui.lobby.limits import DAY, Limits
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome


def own_warband(lobby, name, like):
    shelf = warbands.library(lobby.home)
    return shelf.add(replace(shelf.get(like), name=name))


def move(match):
    match.choose(match.game.evaluator.best(match.play), match.number)


@pytest.mark.parametrize("game", GAMES)
def test_a_challenge_becomes_a_game_that_waits_for_one_of_its_players(ann, bob, cat, game):
    key = ann.challenge(game, {})
    assert [*bob.challenges()] == [*cat.challenges()] == [key]
    match = take(bob, key)
    assert (match.game, match.names) == (find_game(game), ("Ann", "bob"))
    assert [lobby.sides(match.record.seats) for lobby in (ann, bob, cat)] == [[0], [1], []]
    (listed,) = ann.my_games()
    assert listed.id == key and listed.waits_for(match.names[match.player]) and not listed.waits_for("cat")
    assert not cat.challenges() and not cat.my_games()
    assert ann.has_business() and not cat.has_business()


def test_each_player_brings_their_own_warband(ann, bob):
    theirs = [own_warband(ann, "Mine", "Iron Watch").value, own_warband(bob, "Mine", "Scrap Rats").value]
    match = take(bob, ann.challenge("deadwars", {"p1-warband": "Mine", "table": "ruins"}), {"p2-warband": "Mine"})
    fielded = [figure.name for figure in match.play.pos.figures]
    assert fielded == [fighter.name for warband in theirs for fighter in warband.figures]
    assert match.record.options["table"] == "ruins"


def test_nobody_names_or_learns_of_anothers_files(ann, bob):
    secret = own_warband(ann, "Secret", "Iron Watch")
    gone = own_warband(ann, "Gone", "Iron Watch")
    key = ann.challenge("deadwars", {"p1-warband": "Gone"})
    for typed in ("Secret", str(secret.path), "nonsense"):
        with pytest.raises(UserError, match="unknown warband") as refusal:
            bob.accept(key, {"p2-warband": typed})
        assert "Secret" not in str(refusal.value).partition("Choose from")[2]
    with pytest.raises(UserError, match="only your own side"):
        bob.accept(key, {"P1_warband": "Secret"})
    with pytest.raises(UserError, match="their own side"):
        bob.challenge("deadwars", {"P2 warband": "Secret"}, "ann")
    gone.path.unlink()
    with pytest.raises(UserError, match=r"^Ann has changed or deleted something that this challenge needs\.$"):
        bob.accept(key, {})


def test_a_bad_challenge_is_refused_to_its_maker(ann):
    for game, options, to in (("chess", {}, None), ("woth", {"seed": "1"}, None), ("woth", {}, "ann")):
        with pytest.raises(UserError, match="unknown"):
            ann.challenge(game, options, to)
    assert not ann.challenges()


def test_a_challenge_to_one_player_is_theirs_to_take_or_decline(ann, bob, cat):
    private, public = ann.challenge("woth", {}, "BOB"), ann.challenge("woth", {})
    assert bob.has_business() and not cat.has_business()
    for refused in (lambda: cat.accept(private, {}), lambda: cat.withdraw(public), lambda: ann.accept(public, {})):
        with pytest.raises(UserError):
            refused()
    bob.withdraw(private)
    ann.withdraw(public)
    assert not ann.challenges()


def test_of_many_who_accept_at_once_one_plays(server_home, ann):
    key, rivals = ann.challenge("woth", {}), [join(server_home, f"rival{n}") for n in range(5)]

    def attempt(rival):
        try:
            return take(Lobby(ServerHome(server_home.host), rival.name), key).names[1]
        except UserError:
            return None

    with ThreadPoolExecutor(5) as pool:
        assert [name for name in pool.map(attempt, rivals) if name] == [ann.open(key).names[1]]


def test_a_challenge_left_by_a_crash_cannot_replace_its_game(server_home, ann, bob, cat):
    key = ann.challenge("woth", {})
    stale = server_home.challenge_path(key).read_bytes()
    bob.accept(key, {})
    server_home.challenge_path(key).write_bytes(stale)
    with pytest.raises(UserError, match="taken or withdrawn"):
        cat.accept(key, {})


def test_a_full_disk_leaves_the_challenge_standing(ann, bob, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    key = ann.challenge("woth", {})
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match="could not save"):
        bob.accept(key, {})
    assert key in bob.challenges()


def test_the_seed_is_fresh_and_cannot_be_copied_out(ann, bob):
    first, second = begin(ann, bob), begin(ann, bob)
    assert first.record.seed != second.record.seed
    with pytest.raises(UserError):
        first.copy_to(bob.home, "peek")


def test_a_doubled_answer_from_a_second_login_is_refused(ann, bob):
    here = begin(ann, bob)
    there = ann.open(id_of(here))
    move(here)
    with pytest.raises(StaleAnswer):
        move(there)
    assert there.record.history == here.record.history


def test_only_the_player_kept_waiting_long_enough_can_claim(ann, bob, cat):
    match = begin(ann, bob)
    absent, waiting = (ann, bob)[match.player], (bob, ann)[match.player]
    age(match, 7 * DAY - 600)
    with pytest.raises(UserError, match="for 7 days"):
        waiting.claim(id_of(match))
    age(match, 601)
    match.say(absent.name, "talk is not a move")
    for other in (absent, cat):
        with pytest.raises(UserError):
            other.claim(id_of(match))
    waiting.claim(id_of(match))
    (game,) = waiting.my_games()
    assert game.outcome == f"{waiting.name} won"
    assert waiting.open(game.id).play.result.reason == f"{absent.name} abandoned the game"


def test_challenges_games_and_finished_games_have_limits(home):
    server_home = ServerHome(home, Limits(challenges=2, games=1, finished=1))
    ann, bob, cat = (join(server_home, name) for name in ("ann", "bob", "cat"))
    first, second = ann.challenge("woth", {}), ann.challenge("woth", {})
    with pytest.raises(UserError, match="2 challenges open"):
        ann.challenge("woth", {})
    match = take(cat, first)
    with pytest.raises(UserError, match="ann has 1 game going"):
        bob.accept(second, {})
    with pytest.raises(UserError, match="You have 1 game going"):
        cat.challenge("woth", {})
    for days in (3, 2, 1):
        match.resign(0)
        age(match, days * DAY)
        match = begin(ann, bob)
    assert [game.players[1] for game in server_home.shared()] == ["bob", "bob", "cat"]  # cat's latest is kept


def test_a_damaged_game_goes_back_to_its_previous_copy(ann, bob):
    match = begin(ann, bob)
    number = match.number
    move(match)
    match.file.path.write_text("{")
    (game,) = ann.my_games()
    assert ann.open(game.id).number == number
    assert len(list(match.file.path.parent.glob("*.damaged"))) == 1
