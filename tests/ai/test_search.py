"""The search behind `hard`, hints and reviews. Its strength is measured in tests/benchmarks/strength.py."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.campaign.kit import STORIES, play_to, start
from tests.conformance import HUMANS, walk
from tests.games.woth.table import table
from woth_tui.ai import search
from woth_tui.ai.evaluation import chance, for_side
from woth_tui.ai.hints import hints
from woth_tui.ai.players import PLAYERS
from woth_tui.ai.search import after, expect, luck, strongest, thinned, weigh
from woth_tui.engine.dice import Stream
from woth_tui.engine.odds import throws
from woth_tui.engine.play import Play
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules.turn import Lobs
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, Snapshot

each_game = pytest.mark.parametrize("game_id", GAMES)


def choices(match, every, most):
    """Some of the questions of a game that is played on between them."""
    for _ in islice(walk(match, 1), every, every * (most + 1), every):
        yield match.play


@given(st.lists(st.floats(0.001, 1), min_size=1, max_size=40), st.integers(0, 30), st.floats(0, 1))
def test_thinning_keeps_the_whole_chance_and_the_likely_outcomes(sizes, lines, offset):
    shares = [size / sum(sizes) for size in sizes]
    kept = thinned(shares, lines, offset)
    assert sum(kept.values()) == pytest.approx(1)
    assert len(kept) <= lines + 1
    assert all(kept[index] == share for index, share in enumerate(shares) if share * lines >= 1)


@pytest.mark.parametrize("offset", [0, 1 - 2**-53])
def test_one_line_is_one_outcome_however_the_shares_round(offset):
    assert {len(thinned([1 / faces] * faces, 0, offset)) for faces in range(2, 60)} == {1}


@pytest.mark.parametrize(("winner", "score"), [(0, 1), (1, 0), (None, 0.5)])
def test_a_finished_game_is_certain(winner, score):
    play = table(Lobs(), aa="A1", zz="X1")
    play.finish(winner, "a test")
    assert (chance(GAME, play), for_side(1, expect(GAME, play, 10))) == (score, 1 - score)


@each_game
def test_a_lead_is_worth_something(home, game_id):
    match, ahead = Match.new(find_game(game_id), home, HUMANS, {}, 1), []
    for _ in walk(match, 1):
        p1, p2 = match.game.referee.status(match.play.pos, match.play.rules).score or (0, 0)
        if abs(p1 - p2) >= 2:
            ahead.append(for_side(p2 > p1, expect(match.game, match.play, 1)))
    assert 0.6 < sum(ahead) / len(ahead) < 1


def test_luck_averages_to_nothing(home):
    match = Match.new(GAME, home, HUMANS, {}, 1, manual_dice=True)
    next(answer for answer in walk(match, 1) if match.play.step.tag == "lob")
    before = match.play
    swings = [(luck(GAME, before, after(before, dice))[1], share) for dice, share in throws(before.question)]
    assert max(swings)[0] > 0.002 > -0.002 > min(swings)[0]
    assert sum(swing * share for swing, share in swings) == pytest.approx(0, abs=0.005)


@each_game
def test_hard_knows_nothing_of_the_dice_to_come_and_changes_nothing(home, game_id):
    game = find_game(game_id)
    for play in choices(Match.new(game, home, HUMANS, {}, 2), 15, 4):
        before, answers = Snapshot.of(play), set()
        for seed in (1, 2):
            search._after_choosing.cache_clear()
            twin = Match.begin(game, play.copy(), (Seat("hard"), Seat("hard")), seed)
            answers.add(PLAYERS["hard"](game, twin.play, Stream(seed)))
        [answer] = answers
        assert answer in play.choice.options
        assert Snapshot.of(play) == before


@each_game
def test_a_first_glance_departs_from_the_default_only_for_a_better_chance(home, game_id):
    game, gains = find_game(game_id), []
    for play in (play for seed in (3, 4, 5) for play in choices(Match.new(game, home, HUMANS, {}, seed), 3, 60)):
        if (answer := search.best_at_a_glance(game, play)) != (usual := game.evaluator.default_policy(play)):
            chances = weigh(game, play, [answer, usual])
            gains.append(chances[answer] - chances[usual])
        if len(gains) == 3:
            break
    assert min(gains) > 0


@each_game
def test_hard_copes_with_campaign_advances(home, game_id):
    campaign = play_to(start(home, STORIES[game_id]), "battle", 2)
    assert any(fighter.traits for force in campaign.roster.forces.values() for fighter in force.fighters)
    match = Match.begin(find_game(game_id), campaign.match().play.copy(), HUMANS, 1)
    assert [strongest(match.game, play) in play.choice.options for play in choices(match, 4, 4)] == [True] * 4


@each_game
def test_hints_are_the_best_few_with_a_chance_and_a_reason(home, game_id):
    game = find_game(game_id)
    for play in choices(Match.new(game, home, HUMANS, {}, 4), 20, 3):
        found = hints(game, play)
        chances = [hint.chance for hint in found]
        assert 1 <= len({hint.answer for hint in found}) == len(found) <= 3
        assert chances == sorted(chances, reverse=True)
        assert all(hint.answer in play.choice.options and 0 <= hint.chance <= 1 and hint.reason for hint in found)


def test_with_no_weights_hard_is_normal_and_hints_claim_no_chance():
    play = table(Lobs(), aa="A1", bb="B5", zz="X1")
    play = Play(replace(play.rules, evaluation={}), play.pos, play.stack)
    assert strongest(GAME, play) == GAME.evaluator.best(play)
    assert {hint.chance for hint in hints(GAME, play)} == {None}


@each_game
def test_easy_strays_only_to_plausible_answers(home, game_id):
    game, whim, places = find_game(game_id), Stream(1), set()
    for play in choices(Match.new(game, home, HUMANS, {}, 5), 3, 20):
        places.add(game.evaluator.rank(play).index(PLAYERS["easy"](game, play, whim)))
    assert {0, 1} <= places
