"""Nothing is lost, and nothing happens twice."""

import json
import os
import shutil
from itertools import islice
from pathlib import Path

import pytest

from tests.campaign.kit import COMPUTER, SHIPPED, definition, play_off, play_stage, play_to, start
from woth_tui.campaign import course, folders, library, simulate, store
from woth_tui.campaign.journey import nemesis
from woth_tui.campaign.lineplay import Chain
from woth_tui.campaign.store import Campaign
from woth_tui.errors import FileError, TooNew, UserError
from woth_tui.match.record import Seat
from woth_tui.storage import files
from woth_tui.storage.content import shipped


@pytest.mark.parametrize("name", SHIPPED)
def test_the_computer_plays_a_shipped_campaign_to_its_end_reloaded_between_all_steps(home, name):
    """In a league, each answer of an aftermath is a step too. A twin that is never saved ends the same."""
    league = definition(name).league
    first = start(home, name, players=COMPUTER, length=2 * league)
    while (campaign := Campaign(home, first.folder)).roster.stage != "over":
        if campaign.roster.stage == "road":
            _, ahead = islice(simulate.stages(home, campaign.roster), 2)
            campaign.go(nemesis.FLEE if ahead.stage == "road" else ahead.at)
        elif (match := campaign.match()) is None:
            campaign.fight()
        elif match.play.result:
            campaign.finish(match)
        elif league and campaign.roster.stage == "aftermath":
            match.choose(match.thinker()(), match.number)
        else:
            play_off(match)
    roster = campaign.roster
    assert roster.at in roster.definition.endings or len(roster.log) == 2
    assert roster == simulate.play_through(home, first.roster)
    assert all(any(fighter.experience for fighter in force.fighters) for force in roster.sides)


class Killed(BaseException):
    pass


def to_the_next_briefing(home, folder):
    """As `woth campaign play` does, with a player who takes the computer's advice."""
    campaign = Campaign(home, folder)
    while campaign.roster.number == 1:
        match = campaign.match()
        while match.play.question:
            match.choose(match.game.evaluator.best(match.play), match.number)
        campaign.finish(match)
    return (play_stage(campaign) if campaign.roster.stage == "road" else campaign).roster


def before_the_last_blow(home):
    def last(match):
        trial = type(match)(match.game, match.record)
        trial.choose(match.game.evaluator.best(match.play), match.number)
        return trial.play.result

    campaign = play_to(start(home), "battle")
    play_off(campaign.match(), until=last)
    return campaign.folder


def test_a_failure_at_any_write_from_the_last_blow_to_the_next_briefing_leaves_the_same_roster(
    home, tmp_path, monkeypatch
):
    """The program is killed just before or just after a file is replaced, or else the disk is full."""
    origin, replace_file, writes, plan = before_the_last_blow(home), Path.replace, [], {}

    def faulty(path, target):
        writes.append(target.name)
        fault = plan.pop(len(writes), "")
        if fault == "full":
            raise OSError(28, "No space left on device")
        if fault != "before":
            replace_file(path, target)
        if fault:
            raise Killed

    def attempt(label):
        writes.clear()
        folder = shutil.copytree(origin, tmp_path / label)
        try:
            return to_the_next_briefing(home, folder)
        except (Killed, FileError):
            return to_the_next_briefing(home, folder)

    monkeypatch.setattr(Path, "replace", faulty)
    monkeypatch.setattr(os, "fsync", lambda handle: None)
    expected, written = attempt("clean"), list(writes)
    assert written[:3] == ["battle-1.json", "roster.json", "aftermath-1.json"]
    assert (written[-1], len(expected.log), expected.stage) == ("roster.json", 1, "briefing")
    for number in range(1, len(written) + 1):
        # Between the two writes of the roster come only the aftermath's answers, so there the faults take turns.
        faults = ["before", "after", "full"]
        for fault in faults if number <= 3 or number == len(written) else [faults[number % 3]]:
            plan[number] = fault
            assert attempt(f"{number}-{fault}") == expected, (number, fault)
            assert not plan


def test_a_result_is_applied_once_however_many_programs_report_it(home):
    one = play_to(start(home), "battle")
    two, battle = Campaign(home, one.folder), play_off(one.match())
    one.finish(battle)
    night = play_off(one.match())
    two.finish(battle)
    assert two.roster == one.roster
    two.finish(night)
    after = play_to(two, "briefing", 2).roster
    one.fight()
    for match in (battle, night):
        one.finish(match)
    assert (one.roster.log, one.roster.forces, one.roster.stage) == (after.log, after.forces, "battle")
    assert {fighter.battles for fighter in after.sides[0].fighters} <= {0, 1}


def test_an_unfinished_match_changes_nothing(home):
    campaign = play_to(start(home), "battle")
    before = campaign.roster
    campaign.finish(campaign.match())
    assert Campaign(home, campaign.folder).roster == before


def test_deleting_the_aftermath_rerolls_nothing(home):
    campaign = play_to(start(home), "aftermath")
    rolled = play_off(campaign.match()).events
    files.remove(campaign.save_of("aftermath", 1))
    assert play_off(Campaign(home, campaign.folder).match()).events == rolled


def test_resigning_an_aftermath_dodges_nothing(home):
    honest, quitter = (play_to(start(home), "aftermath") for _ in range(2))
    match = quitter.match()
    match.choose(match.game.evaluator.best(match.play), match.number)
    match.resign(0)
    quitter.finish(match)
    assert quitter.roster.forces == play_stage(honest).roster.forces


@pytest.mark.parametrize("stage", ["battle", "aftermath"])
@pytest.mark.parametrize("damage", [b"", b'{"format":"woth-save","version":1,\xff', "other"])
def test_a_damaged_save_costs_only_its_own_progress(home, stage, damage):
    campaign = play_to(start(home), stage)
    match, before = campaign.match(), campaign.path.read_bytes()
    fresh, path = match.record.now, match.file.path
    if damage == "other":
        damage = play_to(start(home, seed=2), stage).match().file.path.read_bytes()
    files.remove(path)
    path.write_bytes(damage)
    again = Campaign(home, campaign.folder)
    with pytest.raises(store.MustRestart):
        again.match()
    assert path.read_bytes() == damage
    assert (again.match(restart=True).record.now, campaign.path.read_bytes()) == (fresh, before)
    assert [kept.read_bytes() for kept in campaign.folder.glob("*.damaged")] == [damage]


def test_a_damaged_save_goes_back_one_move_if_it_can(home):
    campaign = play_to(start(home), "battle")
    match = campaign.match()
    for _ in range(3):
        before = match.record.now
        match.choose(match.game.evaluator.best(match.play), match.number)
    match.file.path.write_text("{")
    assert campaign.match().record.now == before
    assert "the move before" in campaign.notice


def test_files_from_a_newer_release_are_left_alone(home):
    campaign = play_stage(play_to(start(home), "battle"))
    for path in (campaign.match().file.path, campaign.path):
        newer = json.dumps(json.loads(path.read_text()) | {"version": 99})
        path.write_text(newer)
        with pytest.raises(TooNew):
            Campaign(home, campaign.folder).match()
        assert path.read_text() == newer
    assert not folders.can_restore(home, campaign.folder)


@pytest.mark.parametrize("stage", ["battle", "aftermath", "briefing"])
def test_a_damaged_roster_is_restored_and_catches_up_from_the_saves(home, stage):
    campaign = play_to(start(home), stage, 1 + (stage == "briefing"))
    campaign.path.write_text("{")
    assert "roster.json" in store.list_campaigns(home)[0].problem
    folders.restore(home, campaign.folder)
    assert play_stage(Campaign(home, campaign.folder)).roster == campaign.roster


def test_removing_a_definition_does_not_break_a_campaign_under_way(home):
    library.folder(home).mkdir(parents=True)
    mine = Path(shutil.copy(shipped("campaigns") / "fire.toml", library.folder(home) / "mine.toml"))
    campaign = play_to(Campaign.create(home, library.find(home, "mine"), course.Terms(), 1), "aftermath")
    mine.write_text("nonsense")
    assert play_to(Campaign(home, campaign.folder), "battle", 2).roster.number == 2
    mine.unlink()
    assert play_to(Campaign(home, campaign.folder), "battle", 3).roster.number == 3


def test_a_name_given_during_a_battle_or_an_aftermath_is_kept(home):
    campaign = play_to(start(home), "battle")
    campaign.match()
    campaign.rename("ash", None, "[b]Soot")
    play_stage(campaign).match()
    survivor = next(performance.id for performance in campaign.roster.report.showings if not performance.fell)
    key = survivor.split("-")[0]
    old = campaign.roster.forces[key].find(survivor).name
    campaign.rename(key, survivor, " Big \x1b Ug ")
    roster = play_stage(campaign).roster
    (fighter,) = (f for force in roster.forces.values() for f in force.fighters if f.id == survivor)
    assert (roster.sides[0].name, fighter.name) == ("[b]Soot", "Big Ug")
    assert f"Was once called {old}." in [deed.text for deed in fighter.history]


def test_a_name_must_be_free_and_not_empty(home):
    campaign = start(home)
    first, second, *_ = campaign.roster.sides[0].fighters
    for name, problem in ((second.name.upper(), "already"), (" \x07", "needs a name")):
        with pytest.raises(UserError, match=problem):
            campaign.rename("ash", first.id, name)


def test_campaigns_get_folders_of_their_own(home):
    assert [start(home).roster.name for _ in range(2)] == ["Who Took the Fire?", "Who Took the Fire? 2"]
    odd = Campaign.create(home, definition("fire"), course.Terms("../../up"))
    assert odd.folder.parent == folders.rosters(home)
    with pytest.raises(UserError, match="already a campaign"):
        Campaign.create(home, definition("fire"), course.Terms("../../UP"))


def test_a_league_for_two_waits_for_both_and_can_be_retired(home):
    campaign = start(home, "woth-league", players=(Seat("human"), Seat("human")), names=("Ann", "Bob"))
    campaign.fight([1])
    assert campaign.match() is None
    Campaign(home, campaign.folder).fight([0])
    campaign.match().resign(0)
    with pytest.raises(UserError, match="between battles"):
        campaign.retire()
    play_to(campaign, "briefing", 2).retire()
    assert (campaign.roster.winner, campaign.roster.progress) == (1, "over (Ann 0, Bob 1)")
    assert Chain(campaign).first().play.result.winner == 1


def test_a_long_league_keeps_only_its_latest_saves(home):
    campaign = start(home, "woth-league")
    for number in range(1, store.BATTLES_KEPT + 3):
        play_to(campaign, "battle", number).match().resign(0)
    play_to(campaign, "briefing", number + 1)
    kept = {path.stem for path in files.listing(campaign.folder, ".json")}
    assert kept == {"roster", f"aftermath-{number}", *(f"battle-{n}" for n in range(3, number + 1))}
