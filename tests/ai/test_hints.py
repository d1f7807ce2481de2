"""Hints' reasons: true by the rules, and different from their rivals'."""

import re
from itertools import islice

import pytest

from tests.ai.test_positions import rushing
from tests.conformance import HUMANS, walk
from tests.games.deadwars.table import RULES, activate, figure, roll
from tests.games.hexbattle.field import lay_out, onward, phase
from tests.games.woth.table import b, table
from tests.scenarios.staging import staged, to_rush
from tests.scripted import script
from woth_tui.ai import reasons
from woth_tui.ai.hints import Hint, all_level, compare, hint_reason, hints, likewise
from woth_tui.ai.search import after, strongest
from woth_tui.engine.odds import endings
from woth_tui.game.account import Account, con, gain, harm, pro
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.deadwars.rules.danger import can_attack
from woth_tui.games.deadwars.rules.profiles import BASIC_GUN
from woth_tui.games.deadwars.rules.shrines import holder, zones
from woth_tui.games.woth.rules.odds import best_reply
from woth_tui.games.woth.rules.turn import Aim, Enrage, Lobs, Rush, Rushes
from woth_tui.geometry.square import TABLE
from woth_tui.match.match import Match
from woth_tui.text import percent

WOTH, DEAD_WARS, HEX = map(find_game, ("woth", "deadwars", "hex"))


def why(game, play, better, given):
    return compare(game, play, play.answer_called(given), play.answer_called(better))


def facts(game, play, text):
    account = reasons.account_of(game, play, play.answer_called(text), game.evaluator.default_policy)
    return [fact.words for fact in account.facts]


# Choosing what to say


def kill(amount, whom, worth):
    return gain("kill", ("", amount, f" to kill {whom}"), worth)


def test_what_rivals_share_is_left_unsaid():
    shared = pro("shrine", "on the shrine", 5)
    best = Account([shared, pro("sight", "out of sight")])
    rival = Account([shared, harm("sight", ("in sight (", "2 danger", ")"), -0.2)])
    assert reasons.for_the_best(best, [rival]) == "out of sight"
    assert reasons.for_a_rival(rival, best) == "in sight (2 danger)"


def test_the_best_is_set_apart_from_each_rival():
    best = Account([pro("sight", "hidden"), pro("shrine", "on the shrine", 0.5), pro("cover", "in cover", 0.1)])
    seen = Account([con("sight", "seen", -0.9), *best.facts[1:2], con("cover", "in the open", -0.6)])
    away = Account([best.facts[0], con("shrine", "off the shrine"), best.facts[2]])
    assert reasons.for_the_best(best, [seen, away]) == "hidden, and on the shrine"


def test_a_rival_gets_its_merit_and_then_its_fault():
    best = Account([con("kill", "kills nobody"), pro("risk", "at no risk")])
    rival = Account([con("risk", "may die", -0.4), kill("20%", "Zug", 0.2)])
    assert reasons.for_a_rival(rival, best) == "20% to kill Zug, but may die"


@pytest.mark.parametrize(("amount", "said"), [("9%", "only 9% to kill Pog"), ("19%", "19% to kill Pog")])
def test_only_a_smaller_amount_is_called_only(amount, said):
    best = Account([kill("14%", "the Chief", 0.28)])
    assert reasons.for_a_rival(Account([kill(amount, "Pog", 0.19)]), best) == said


def test_two_rivals_with_one_fault_are_told_apart_or_the_second_is_dropped():
    best, off = Account([pro("shrine", "on the shrine", 1)]), con("shrine", "off the shrine")
    first, second = Account([off, pro("cover", "in cover", 0.01)]), Account([off, con("cover", "in the open")])
    assert reasons.for_a_rival(second, best, [first]) == "off the shrine, and in the open"
    assert reasons.for_a_rival(first, best, [first]) == ""


def test_level_answers_are_said_to_be_so_once():
    first = Hint(0, 0.57, "a")
    assert all_level([first, Hint(1, 0.57, "b", level=True)]) == "Level: each wins 57%."
    assert not all_level([first, Hint(1, 0.57, "b", level=True), Hint(2, 0.5, "c")])
    assert not all_level([first])


@pytest.mark.parametrize("options", [{}, {"mission": "carry"}], ids=["classic", "mission"])
@pytest.mark.parametrize("game_id", GAMES)
def test_hints_begin_with_hards_answer_and_never_repeat_a_reason_or_a_chance(home, game_id, options):
    match = Match.new(game := find_game(game_id), home, HUMANS, options, 6)
    for _ in islice(walk(match, 1), 2, 40, 12):
        found = hints(game, match.play)
        assert found[0].answer == strongest(game, match.play)
        said, chances = [hint.reason for hint in found], [percent(hint.chance) for hint in found if not hint.level]
        assert all(said) and len(set(said)) == len(said) and len(set(chances)) == len(chances)


# W.O.T.H


@pytest.mark.parametrize("target", ["yy", "zz"])
def test_a_lobs_odds_are_those_of_playing_it_out(target):
    play = table(Aim(0), aa=b("A1", 2), yy="X1", zz=b("A12", 2))
    ends = endings(after(play, who := play.answer_called(target)), best_reply)
    kills = sum(chance for end, chance in ends.items() if end.figures[who].dead)
    assert f"{percent(kills)} to kill {target}" in facts(WOTH, play, target)


def test_a_rush_is_out_of_reach_only_where_no_enraged_enemy_could_touch_it():
    play = rushing(Rush(0), aa="L1", zz="A1")
    reach = {TABLE.names[cell] for cell in table(Rush(1), aa="L1", zz=b("A1", 1)).choice.options if type(cell) is int}
    assert "H1" in reach and "I1" not in reach
    assert re.match(r"out of every enemy's reach.*; whereas I1.*: zz can Scrap it", why(WOTH, play, "J1", "I1"))


def test_a_raid_is_named_where_it_scores():
    play = table(Rush(0), aa="D10", zz="X1", given={"raids": ((0,), ())})
    for cell in ("D13", "D14"):
        scored = after(play, play.answer_called(cell)).pos.score[0]
        assert (f"raids piece 1 for {scored} point" if scored else "raids nothing") in " ".join(facts(WOTH, play, cell))
    assert why(WOTH, play, "D14", "D13").startswith("raids piece 1")


def test_blood_near_the_limit_is_held_against_an_enrage():
    full = table().rules.grunt.limit
    play = table(Enrage(), aa="A1", bb=b("A3", full - 1), cc=b("A20", full), zz="X1")
    assert why(WOTH, play, "aa", "bb").endswith("one more Blood may burst it")
    ends = endings(after(play, 2), best_reply)
    dies = sum(chance for end, chance in ends.items() if end.figures[2].dead)
    assert why(WOTH, play, "aa", "cc").endswith(f"it bursts {percent(dies)}")


def test_a_figure_is_spoken_for_by_what_it_would_do():
    play = table(Rushes(), aa=b("A1", 3), bb="X10", zz="D1")
    assert re.match(r"to \w\d: \d+% to kill zz in a Scrap", hint_reason(WOTH, play, play.answer_called("aa")))


def test_like_figures_share_one_hint():
    play = table(Lobs(), aa=b("A1", 2), bb=b("A3", 2), zz="X2")
    first, *others = hints(WOTH, play)
    assert likewise(WOTH, play, first) == f"Much the same: {'aa' if first.answer else 'bb'}."
    assert [play.text(hint.answer) for hint in others] == ["end"]


# Dead Wars


def behind_a_wall(**state):
    figures = figure("AA", "L10"), figure("zz", "L2", name="Nix")
    return roll(activate(*figures, wall="M9 N9 O9", **state), "sprint", 1)


def test_out_of_sight_and_still_on_the_shrine():
    play = behind_a_wall()
    assert why(DEAD_WARS, play, "N10", "L7").startswith("still on the centre shrine, and out of every enemy's sight;")
    assert re.search(r"out of .* sight; whereas .*: in Nix's sight", why(DEAD_WARS, play, "N10", "end"))


def test_sight_and_shrines_are_as_the_rules_have_them_in_every_cell():
    play = behind_a_wall()
    for cell in (cell for cell in play.choice.options if type(cell) is int):
        said, pos = facts(DEAD_WARS, play, TABLE.names[cell]), after(play, cell).pos
        assert ("still on the centre shrine" in said) == (holder(pos, zones(pos, RULES)[0]) == 0)
        if "out of every enemy's sight" in said:
            assert not can_attack(pos, BASIC_GUN, pos.figures[1].cell, cell)
        assert any("sight" in words or "charge" in words for words in said)


def test_an_attack_is_told_by_the_danger_that_it_leaves():
    play = roll(activate(figure("AA", "A1"), figure("zz", "A9", name="Nix")), "shoot", 2)
    assert len(script(play.copy(), "shoot zz all").pos.figures[1].danger) == 2
    assert "puts 2 danger on Nix" in facts(DEAD_WARS, play, "shoot zz all")
    assert "attacks nobody" in facts(DEAD_WARS, play, "end")


@pytest.mark.parametrize("bag", [(), (1,)])
def test_danger_is_no_merit_once_its_target_will_never_be_drawn(bag):
    play = activate(figure("AA", "A1"), figure("zz", "A9", name="Nix"), round=RULES.battle.rounds, bag=bag)
    said = facts(DEAD_WARS, roll(play, "shoot", 2), "shoot zz all")
    assert ("danger cannot hurt Nix, who acts no more" in said) == (not bag)


# The hex battle


def test_a_blows_losses_are_those_of_playing_it_out():
    play = phase(lay_out("G5 foot", "G6 foot, F6 horse"), "melee")
    for blow in play.choice.options:
        start, target = play.pos.units[blow.target].strength, play.text(blow)
        ends = endings(type(play)(play.rules, play.pos, [after(play, blow).step]), None)
        losses = sum(chance * (start - end.units[blow.target].strength) for end, chance in ends.items())
        assert facts(HEX, play, target)[0].endswith(f"{target[-2:]} for {float(losses):.1f}")


def test_a_facing_that_shows_the_enemy_its_back_is_blamed_for_it():
    play = script(onward(lay_out("G4 foot", "G7 foot"), "movement"), "G4", "G5")
    assert re.search(r"whereas .*: Foot G7 can charge its rear for \d", why(HEX, play, "s", "n"))


def test_a_hill_is_a_merit():
    play = script(onward(lay_out("A1 foot", "M9 foot", ground={"B1": "hill"}), "movement"), "A1")
    assert "on a hill" in why(HEX, play, "B1", "A2").partition(";")[0]


# Missions


def test_a_mission_comes_first_and_a_rival_is_told_how_far_short_it_falls(home):
    match = to_rush(staged(home))
    said = why(match.game, match.play, "L6", "L5")
    assert said.startswith("picks up the fire") and said.endswith('still 1" short of the fire')
    assert "ends in lava" in facts(match.game, match.play, "H5")
