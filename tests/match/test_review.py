"""Replaying a finished game, and putting its swings down to dice or decisions."""

import json
from dataclasses import replace

import pytest

from tests.cli.command import woth
from tests.conformance import HUMANS
from tests.ui.harness import new_match
from woth_tui.ai.evaluation import chance
from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.game.view import Offer, plain
from woth_tui.games.catalogue import GAMES
from woth_tui.match import report
from woth_tui.match.alternative import Deed, deeds, reason
from woth_tui.match.match import Match
from woth_tui.match.record import Snapshot
from woth_tui.match.replay import CHANGED, Replay
from woth_tui.match.review import Review, fairness


def played(home, game="woth", seats=("normal", "random")):
    match = new_match(home, game, seats)
    match.run_computer()
    match.keep(home.saves / "done.json")
    return match


def blundered(home, game="woth", turns=1, options=None):
    """A person who sets up soundly, plays at random against `normal`, and soon resigns."""
    match, whim = new_match(home, game, options=options), Stream(1, "whim")
    match.set_up()
    match.run_computer()
    while match.play.question and match.game.referee.status(match.play.pos, match.play.rules).turn <= turns:
        match.choose(whim.pick(match.play.choice.options), match.number)
        match.run_computer()
    if match.play.question:
        match.resign(0)
    match.keep(home.saves / "done.json")
    return match


def worked_out(match, until="done"):
    review = Review(Replay(match))
    while not getattr(review, until):
        review.take(review.further(20))
    return review


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_arrives_where_the_game_did(home, game):
    match = played(home, game)
    replay = Replay(match)
    assert replay.whole
    assert Snapshot.of(replay.plays[-1]) == Snapshot.of(match.play)
    assert replay.stops[-1] == replay.turn_stops[-1] == len(match.events)


@pytest.mark.parametrize("options", [None, {"mission": "slay"}], ids=["classic", "mission"])
@pytest.mark.parametrize("game", GAMES)
def test_each_costly_choice_has_a_better_one_and_a_reason(home, game, options):
    review = worked_out(blundered(home, game, 2 if options else 1, options), "ready")
    replay = review.replay
    assert [swing.entry for swing in review.swings] == list(range(len(replay.history)))
    assert all(
        0 <= swing.chance <= 1 and swing.cost >= 0 and not (swing.luck and swing.cost) for swing in review.swings
    )
    assert review.costly()
    for swing in review.costly():
        given, better = deeds(replay, swing)
        assert swing.side == 0 and swing.better in replay.plays[swing.entry - 1].choice.options
        assert swing.better != replay.given(swing.entry)
        assert given.then.pos == replay.pos(swing.entry + len(given.parts) - 1)
        assert better.parts[0][1].answer == swing.better and reason(replay, swing)


def test_random_choices_cost_more_than_sound_ones(home):
    match = played(home)
    review = worked_out(match, "ready")
    assert review.swings[-1].chance == chance(match.game, match.play)
    assert review.choices(1) < min(review.choices(0), 0)
    assert [swing.cost for swing in review.costliest()] == sorted(swing.cost for swing in review.swings)[:-4:-1]
    assert [abs(swing.luck) for swing in review.luckiest()] == sorted(abs(s.luck) for s in review.swings)[:-4:-1]


def test_the_second_pass_finds_more_and_leaves_the_totals_alone(home):
    review = worked_out(blundered(home, "hex"), "ready")
    first = list(review.swings)
    while not review.done:
        review.take(review.further(20))
    assert [replace(s, cost=0, better=None) for s in first] == [replace(s, cost=0, better=None) for s in review.swings]
    assert sum(swing.cost for swing in review.swings) > sum(swing.cost for swing in first)


def test_a_deed_is_named_by_what_was_settled():
    parts = [(None, Offer(0, label)) for label in ("Archers at F3", "D4, face south", "Face north-east")]
    assert Deed(parts, None).label == "Archers at F3 > D4 > Face north-east"


def test_a_resignation_is_a_choice(home):
    review = worked_out(blundered(home, turns=0), "ready")
    *_, before, last = review.swings
    assert (last.side, last.chance, last.gain, last.better) == (0, 0, -before.chance, None)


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
    review = worked_out(blundered(home, "hex"))
    ran = woth("replay", "done", "--plain")
    assert ran.status == 0
    for words in ("Victory to", "estimates", "Luckiest rolls:", "Costliest choices of", "better:"):
        assert words in ran.out
    for swing in review.costly():
        assert f"{plain(report.instead(review.replay, swing))}.\n    Why: {reason(review.replay, swing)}." in ran.out
    assert "fair die" not in ran.out and "a fair die" in woth("replay", "done", "--dice").out
    assert "add --plain" in woth("replay", "done").err


def test_a_game_that_no_longer_replays_still_reads(home):
    path = played(home).file.path
    raw = json.loads(path.read_bytes())
    raw["rules"]["numbers"]["raid_points"] += 1
    path.write_text(json.dumps(raw))
    assert not Replay(Match.open(path)).whole
    before, after = woth("replay", path, "--plain").out.split(CHANGED)
    assert "Roll-off" in before and "Victory to" in after and "only the part that replays" in after
