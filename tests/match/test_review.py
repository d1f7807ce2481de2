"""Replaying a finished game, and putting its swings down to dice or decisions."""

import json

import pytest

from tests.cli.command import woth
from tests.conformance import HUMANS
from tests.ui.harness import new_match
from woth_tui.ai.evaluation import chance
from woth_tui.errors import UserError
from woth_tui.games.catalogue import GAMES
from woth_tui.match.match import Match
from woth_tui.match.record import Snapshot
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.match.review import Review, fairness


def played(home, game="woth", seats=("normal", "random")):
    match = new_match(home, game, seats)
    match.run_computer()
    match.keep(home.saves / "done.json")
    return match


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_arrives_where_the_game_did_and_any_entry_can_be_judged(home, game):
    match = played(home, game)
    review = Review(replay := Replay(match))
    assert replay.whole
    assert Snapshot.of(replay.plays[-1]) == Snapshot.of(match.play)
    assert replay.stops[-1] == replay.turn_stops[-1] == len(match.events)
    swings = review.further(60)
    assert [swing.entry for swing in swings] == list(range(60))
    assert all(0 <= swing.chance <= 1 and swing.cost >= 0 and not (swing.luck and swing.cost) for swing in swings)


def test_random_choices_cost_more_than_sound_ones(home):
    match = played(home)
    review = Review(Replay(match))
    review.swings += review.further(review.size)
    assert review.done
    assert review.swings[-1].chance == chance(match.game, match.play)
    assert review.choices(1) < review.choices(0) <= 0
    assert [swing.cost for swing in review.costliest()] == sorted(swing.cost for swing in review.swings)[:-4:-1]
    assert [abs(swing.luck) for swing in review.luckiest()] == sorted(abs(s.luck) for s in review.swings)[:-4:-1]
    for swing in review.costliest():
        assert swing.better in review.replay.plays[swing.entry - 1].choice.options
        assert swing.better != match.record.history[swing.entry].answer


def test_each_side_is_given_its_own_dice(home):
    match = new_match(home, seats=("human", "human"), manual_dice=True)
    for throw in ("6 6", "2 5"):
        match.answer(throw, match.number)
    assert Replay(match).faces == ([0, 1, 0, 0, 0, 1], [0, 0, 0, 0, 1, 1])


@pytest.mark.parametrize(
    ("counts", "tail"),
    [([10] * 6, 1), ([5, 8, 9, 8, 10, 20], 0.0199), ([60, 40], 0.0455), ([20, 10, 30], 0.0067), ([1] * 6, None)],
)
def test_a_fair_die_is_as_uneven(counts, tail):
    assert fairness(counts) == pytest.approx(tail, abs=1e-4)


def test_playing_on_is_a_new_game_with_new_dice(home):
    match = played(home)
    replay, saved = Replay(match), match.file.path.read_bytes()
    entry = next(n for n in range(40, 99) if match.record.history[n + 1].by == "p1")
    branch = replay.branch(entry, HUMANS)
    assert Snapshot.of(branch.play) == Snapshot.of(replay.plays[entry])
    assert branch.record.seed != match.record.seed
    branch.choose(branch.game.evaluator.best(branch.play), branch.number)
    assert match.file.path.read_bytes() == saved
    with pytest.raises(UserError, match="nothing to play"):
        replay.branch(len(replay.plays) - 1, HUMANS)


def test_replay_as_text(home):
    played(home)
    ran = woth("replay", "done", "--plain")
    assert ran.status == 0
    for words in ("Victory to", "estimates", "Luckiest rolls:", "Costliest choices:", "better:", "a fair die"):
        assert words in ran.out
    assert "add --plain" in woth("replay", "done").err


def test_a_game_that_no_longer_replays_still_reads(home):
    path = played(home).file.path
    raw = json.loads(path.read_bytes())
    raw["rules"]["numbers"]["raid_points"] += 1
    path.write_text(json.dumps(raw))
    assert not Replay(Match.open(path)).whole
    before, after = woth("replay", path, "--plain").out.split(CHANGED)
    assert "Roll-off" in before and "Victory to" in after and "only the part that replays" in after
