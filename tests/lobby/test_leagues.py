import os

import pytest

from tests.lobby.people import age, take
from tests.lobby.test_lobby import own_warband
from woth_tui.errors import UserError
from woth_tui.games.catalogue import GAMES
from woth_tui.lobby.limits import DAY


def league(ann, bob, game="woth", options=None, own=None):
    (name,) = ann.leagues(game)
    return take(bob, ann.challenge(game, options or {}, "bob", name), own)


def waiting(lobby):
    (listed,) = lobby.my_games()
    return listed.waiting


@pytest.mark.parametrize("game", GAMES)
def test_a_league_waits_for_whoever_must_act(ann, bob, cat, game):
    campaign = league(ann, bob, game, {"battles": "3"})
    assert (campaign.roster.definition.game, campaign.roster.length) == (game, 3)
    assert [lobby.sides(campaign.roster.seats) for lobby in (ann, bob, cat)] == [[0], [1], []]
    assert waiting(ann) == (0, 1) and not cat.challenges()
    campaign.fight([1])
    assert waiting(ann) == (0,)
    ann.open(campaign.folder.name).fight([0])
    match = campaign.match()
    assert match.remote and waiting(ann) == (match.player,)
    match.resign(0)
    assert waiting(ann) == (0, 1)


def test_each_player_founds_their_force_from_their_own_files(ann, bob):
    theirs = [own_warband(ann, "Mine", "Iron Watch").value, own_warband(bob, "Mine", "Scrap Rats").value]
    own_warband(ann, "Secret", "Iron Watch")
    with pytest.raises(UserError, match="unknown warband 'Secret'"):
        league(ann, bob, "deadwars", {}, {"p2-warband": "Secret"})
    roster = league(ann, bob, "deadwars", {"p1-warband": "Mine"}, {"p2-warband": "Mine"}).roster
    for force, warband in zip(roster.sides, theirs, strict=True):
        assert [fighter.kind for fighter in force.fighters] == [figure.race for figure in warband.figures]


def test_a_league_is_named_and_never_a_path(ann, tmp_path):
    with pytest.raises(UserError, match="unknown league"):
        ann.challenge("woth", {}, league="campaigns/woth-league.toml")


def test_claiming_wins_the_battle_at_hand_and_ends_the_league(ann, bob):
    campaign = league(ann, bob)
    campaign.fight()
    match = campaign.match()
    patient = (bob, ann)[match.player]
    with pytest.raises(UserError, match="7 days"):
        patient.claim(campaign.folder.name)
    age(match, 8 * DAY)
    patient.claim(campaign.folder.name)
    (listed,) = ann.my_games()
    assert listed.over and listed.outcome == f"{patient.name} won"


def test_a_league_abandoned_between_battles_ends_as_it_stands(ann, bob):
    campaign = league(ann, bob)
    campaign.fight([0])
    os.utime(campaign.path, (0, 0))
    with pytest.raises(UserError):
        bob.claim(campaign.folder.name)
    ann.claim(campaign.folder.name)
    assert [(game.over, game.outcome) for game in bob.my_games()] == [(True, "a draw")]


def test_removing_a_player_ends_their_league(server_home, ann, bob):
    league(ann, bob).fight()
    server_home.remove_player("bob")
    assert [(game.over, game.outcome) for game in ann.my_games()] == [(True, "Ann won")]


def test_a_damaged_roster_goes_back_to_its_previous_copy(ann, bob):
    campaign = league(ann, bob)
    campaign.fight([0])
    campaign.path.write_text("[]")
    assert waiting(bob) == (0, 1)
    assert bob.open(campaign.folder.name).roster.ready == (False, False)
