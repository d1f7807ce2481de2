"""Whose fault it is, what cannot be stored, and what is deleted under a program's feet."""

import json
import os
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from tests.campaign.kit import definition, play_to, start
from tests.cli.command import woth
from woth_tui.campaign import checks, export, folders, library, pages
from woth_tui.campaign.course import Terms
from woth_tui.campaign.roster import Fought
from woth_tui.campaign.store import Campaign
from woth_tui.engine.play import Play
from woth_tui.errors import Damaged, FileError, OurFault, UserError
from woth_tui.games.catalogue import find_game
from woth_tui.lobby.games import Games
from woth_tui.lobby.leagues import Leagues
from woth_tui.lobby.uptime import Uptime
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.summary import delete_save, rename_save
from woth_tui.storage import files

PEOPLE = Seat("human", "ann"), Seat("human", "bob")


def move(match, times=1):
    for _ in range(times):
        match.choose(match.game.evaluator.best(match.play), match.number)
    return match


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def failing(error):
    def fail(*arguments):
        raise error

    return fail


def saved(home, seed=1):
    match = Match.new(find_game("woth"), home, PEOPLE, seed=seed)
    match.keep(home.saves / "game.json")
    return move(match, 2)


@pytest.mark.parametrize("stage", ["battle", "aftermath"])
def test_a_bug_of_ours_is_owned_and_touches_nothing(home, monkeypatch, stage):
    campaign = play_to(start(home), stage)
    game, before = move(campaign.match()).game, contents(campaign.folder)
    bugs = [
        (type(game.presenter), "panels", KeyError(1)),
        (type(game), "tell", ValueError()),
        (type(game.referee), "check", UserError("No.")),
    ]
    for owner, name, error in [*bugs, (Play, "choose", IndexError())]:
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, failing(error))
            ran = woth("campaign", "play", "--plain", "--restart")
        assert (ran.status, "a fault in woth-tui" in ran.err, "damaged" in ran.err) == (1, True, False)
        assert contents(campaign.folder) == before
    assert "IndexError" in (home.root / "crash.log").read_text()


def test_a_save_out_of_reach_is_not_damaged(home, monkeypatch):
    campaign = play_to(start(home), "battle")
    save, opener = move(campaign.match()).file.path, Path.open
    before = contents(campaign.folder)
    with monkeypatch.context() as patch:
        denied = failing(PermissionError(13, "Permission denied"))
        patch.setattr(Path, "open", lambda path, *more: (denied if path == save else opener)(path, *more))
        with pytest.raises(FileError, match="permission denied"):
            campaign.match(restart=True)
    assert contents(campaign.folder) == before


def test_no_copy_is_put_back_for_a_bug_that_only_the_latest_move_meets(home, monkeypatch):
    latest = saved(home).play.pos
    before = contents(home.saves)
    monkeypatch.setattr(find_game("woth").presenter, "panels", lambda pos, rules: {}[0] if pos == latest else [])
    with pytest.raises(OurFault):
        Games(home.saves, Uptime(home.root / "uptime.json")).open("game")
    for command in (("saves", "restore", "game"), ("resume", "game", "--plain")):
        assert "a fault in woth-tui" in woth(*command).err
    assert contents(home.saves) == before


def test_nor_for_a_bug_in_checking_a_leagues_roster(home, monkeypatch):
    campaign = play_to(start(home, "woth-league", players=PEOPLE), "battle")
    before = contents(campaign.folder)
    monkeypatch.setattr(checks, "_check", lambda rules, roster: int(roster.stage) if roster.stage == "battle" else 0)
    with pytest.raises(OurFault):
        Leagues(folders.rosters(home), home).open(campaign.folder.name, home)
    assert contents(campaign.folder) == before


def test_a_position_that_does_not_follow_from_its_history_is_damaged(home):
    raw = json.loads((path := saved(home).file.path).read_text())
    raw["now"]["stack"].pop()
    path.write_text(json.dumps(raw))
    with pytest.raises(Damaged):
        Match.open(path)


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_line_play_restarts_a_battle_only_when_told_to(home, mode):
    (save := play_to(start(home), "battle").save_of("battle", 1)).write_text("{")
    ran = woth("campaign", "play", mode, lines=["y"])
    assert (ran.status, ran.out, "--restart" in ran.err, save.read_text()) == (1, "", True, "{")
    assert woth("campaign", "play", mode, "--restart").status == 0
    assert (Match.open(save).play.result, save.with_suffix(".json.damaged").read_text()) == (None, "{")


def test_a_lone_game_that_cannot_be_stored_ends_with_a_warning(home, monkeypatch):
    saved(home)
    monkeypatch.setattr(os, "fsync", failing(OSError(27, "File too large")))
    left = woth("resume", "--plain", lines=["auto", "quit"])
    assert (left.status, "Saved." in left.out, "file too large" in left.out) == (0, False, True)
    ran = woth("resume", "--json", lines=["resign"])
    assert (ran.status, "result" in ran.objects[-1], "file too large" in ran.objects[-1]["warning"]) == (0, True, True)


def test_an_outcome_that_cannot_be_stored_is_no_result(home, monkeypatch):
    command = "campaign", "play"
    play_to(start(home), "battle")
    monkeypatch.setattr(os, "fsync", failing(OSError(27, "File too large")))
    ran = woth(*command, "--json", lines=["resign"])
    assert not any("result" in each for each in ran.objects)
    assert (ran.status, "file too large" in ran.err, "file too large" in ran.objects[-1]["error"]) == (1, True, True)
    assert woth(*command, "--json", lines=["auto", "quit"]).status == 1


def test_a_deleted_campaign_tells_whoever_has_it_open_and_frees_its_name(home):
    campaign = play_to(start(home), "battle")
    match = campaign.match()
    folders.delete(campaign.folder)
    assert "deleted" in move(match).trouble
    match.resign(0)
    with pytest.raises(FileError, match="deleted"):
        campaign.finish(match)
    assert files.entries(folders.rosters(home)) == []
    heir = play_to(start(home, seed=2), "battle")
    heir.match()
    before = contents(heir.folder)
    match.retry_save()
    with pytest.raises(FileError, match="deleted"):
        campaign.finish(match)
    assert (heir.folder, contents(heir.folder)) == (campaign.folder, before)


def test_a_folder_with_no_roster_holds_no_name(home):
    files.write_atomic(folders.rosters(home) / "Mine" / "battle-1.json", b"{")
    assert play_to(Campaign.create(home, definition("fire"), Terms("Mine"), 1), "battle").match().unplayed


def test_an_open_game_follows_a_rename_and_is_told_of_a_deletion(home):
    match = saved(home)
    renamed = rename_save(match.file.path, "other")
    assert (move(match).trouble, files.listing(home.saves, ".json")) == ("", [renamed])
    assert Match.open(renamed).number == match.number
    delete_save(renamed)
    assert ("deleted" in move(match).trouble, contents(home.saves)) == (True, {})


def test_a_drawn_battle_is_counted(home):
    roster = start(home, "woth-league", names=("Ann", "Bob")).roster
    log = tuple(Fought(roster.at, roster.sides[1].key, winner, (0, 0)) for winner in (0, None, None))
    roster = replace(roster, log=log)
    assert roster.progress == "before battle 4 (1 won, 0 lost, 2 drawn)"
    assert pages.story(replace(roster, stage="over")) == "Ann had the better of it, by 1 victory to 0, 2 drawn."
    Leagues(home.root, home).keep("1", roster)
    assert Leagues(home.root, home).read("1").progress == "battle 4, 1:0, 2 drawn"


def crowded(tmp_path, fighters=30, reinforcements=6, recruits=6):
    (path := tmp_path / "crowd.toml").write_text(f"""
        format = "woth-campaign"
        version = 1
        name = "Crowd"
        game = "woth"
        forces.player.fighters = [{{ rank = "leader" }}, {"{}, " * (fighters - 1)}]
        forces.bog.fighters = [{{ rank = "leader" }}, {{ count = 29 }}]
        endings.home = {{ name = "Home", text = "Home.", won = true }}
        [battles.tree]
        name = "Tree"
        briefing = "Go."
        opponent = "bog"
        reinforcements = [{"{}, " * reinforcements}]
        victory = {{ next = "home", recruits = [{"{}, " * recruits}] }}
        defeat.next = "home"
    """)
    return path


def test_as_many_fighters_as_the_manual_allows_take_the_field(home, tmp_path):
    campaign = play_to(Campaign.create(home, library.read(home, crowded(tmp_path)), Terms(), 1), "battle")
    assert [len(force.fighters) for force in campaign.roster.sides] == [30, 36]
    assert len(campaign.match().play.pos.figures) == 66


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"fighters": 31}, "at forces.player.fighters: there are 31, and the most allowed is 30"),
        ({"reinforcements": 7}, "at battles.tree.reinforcements: there are 7, and the most allowed is 6"),
        ({"recruits": 7}, "at battles.tree.victory.recruits: there are 7, and the most allowed is 6"),
    ],
)
def test_one_more_is_refused_with_its_force_or_battle(home, tmp_path, more, message):
    with pytest.raises(FileError, match=message):
        library.read(home, crowded(tmp_path, **more))


@pytest.mark.parametrize("name", ["www.x.com", "see https://x.com/a_b", "ug@x.com", "x.org, `@ug` :smile: $1$"])
def test_an_address_in_a_name_stays_text(name):
    (_, inline, _) = MarkdownIt("gfm-like").parse(export.escaped(name))
    assert {token.type for token in inline.children} <= {"text", "code_inline"}
    assert "".join(token.content for token in inline.children) == name
