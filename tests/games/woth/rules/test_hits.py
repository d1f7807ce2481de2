from fractions import Fraction as F

import pytest

from tests.games.woth.table import RULES, at, b, blood, decline, fig, options, table
from tests.scripted import events, script
from woth_tui.engine.odds import endings, mean, outcomes
from woth_tui.game.view import plain
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules import odds
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.events import Damaged, Gained, Killed, Lobbed, Overflowed, Saved, Scrapped
from woth_tui.games.woth.rules.hits import Damage, Hit
from woth_tui.games.woth.rules.lobs import Lob
from woth_tui.games.woth.rules.turn import Aim, Lobs, Scrap

HIT, DAMAGE = Hit(1, 0), Damage(1, 0)


def damage(total, **figures):
    return script(table(DAMAGE, **{"aa": "A1", "nn": "H5"} | figures), total // 2, total - total // 2)


@pytest.mark.parametrize(
    ("die", "result"), [(1, "failed"), (2, "failed"), (3, "block"), (4, "dodge"), (5, "counter"), (6, "super-counter")]
)
def test_the_save_table_with_no_bonus_for_a_chief(die, result):
    assert events(script(table(HIT, aa="A1", NN=b("H5", 4)), die), Saved)[0].result == result


def test_a_natural_one_fails_whatever_the_total():
    assert events(script(table(HIT, aa="A1", nn=b("H5", 7)), 1), Saved)[0].result == "failed"


@pytest.mark.parametrize(("answer", "after"), [("nn", [0, 2]), ("aa", [1, 1]), ("neither", [0, 1])])
def test_block_lets_its_owner_give_a_token_to_either_or_neither(answer, after):
    play = script(table(HIT, aa="A1", nn=b("H5", 1)), 6)
    assert play.question.player == 1
    assert blood(script(play, answer)) == after


def test_dodge_moves_up_to_three_inches_or_not_at_all():
    play = script(table(HIT, aa="H6", nn=b("H5", 2)), 6)
    assert play.question.player == 1
    assert [cell in options(play) for cell in ("stay", "H8", "J7", "H9", "K6", "H6")] == [1, 1, 1, 0, 0, 0]
    assert fig(script(play, "H2"), "nn").cell == at("H2")


def test_counter_hits_the_attacker_with_no_save_at_any_range_and_becomes_the_attacker():
    play = script(table(HIT, aa=b("A1", 2), nn=b("X24", 3)), 6, 2, 2)
    assert len(events(play, Saved)) == 1
    assert events(play, Damaged) == [Damaged(0, 1, (2, 2), "thrown")]
    assert play.question.player == 1


@pytest.mark.parametrize(("die", "after"), [(1, [1, 0]), (3, [1, 0]), (4, [1, 1]), (6, [1, 1])])
def test_super_counter_leaves_the_attacker_dead_or_butchered(die, after):
    play = script(table(HIT, aa="A1", NN=b("H5", 4), bb="A2", cc="A9"), 6, die)
    assert blood(play) == [None, 4, *after]


@pytest.mark.parametrize("die", [5, 6])
def test_nothing_happens_to_an_attacker_who_is_already_dead(die):
    play = script(table(HIT, aa=("A1", {"gone": True}), NN=b("H5", 4)), die)
    assert (play.question, events(play, Killed)) == (None, [])


def test_slumped_loses_all_blood():
    assert blood(damage(2, nn=b("H5", 3))) == [0, 0]


def test_crippled_gains_one_and_two_the_next_time():
    first = damage(3)
    assert (blood(first), fig(first, "nn").crippled) == ([0, 1], True)
    assert blood(damage(3, nn=b("H5", 0, crippled=True))) == [0, 2]


def test_thrown_gains_one_and_is_moved_up_to_three_inches_by_whoever_hurt_it():
    play = damage(4)
    assert (blood(play), play.question.player) == ([0, 1], 0)
    assert [cell in options(play) for cell in ("stay", "K5", "L5")] == [1, 1, 0]
    assert fig(script(play, "K5"), "nn").cell == at("K5")


@pytest.mark.parametrize("other", ["bb", "oo"])
def test_thrown_stops_before_the_first_figure_which_saves_against_the_original_attacker(other):
    play = script(damage(4, **{other: "J5", "pp": "K5"}), "K5")
    assert fig(play, "nn").cell == at("I5")
    assert play.stack == [Hit(2, 0)]


def test_thrown_stops_at_the_edge():
    assert sorted(options(damage(4, nn="X1"))) == [
        "U1",
        "V1",
        "V2",
        "V3",
        "W1",
        "W2",
        "W3",
        "X2",
        "X3",
        "X4",
        "stay",
    ]


def test_a_figure_that_dies_of_the_token_is_not_thrown():
    play = script(damage(4, nn=b("H5", 3)), 2)
    assert (blood(play), play.question) == ([0, None], None)


def test_discombobulated_gains_one():
    assert (fig(damage(5), "nn").discombobulated, blood(damage(5))) == (True, [0, 1])


@pytest.mark.parametrize("die", [1, 2, 3])
def test_enraged_gains_d3(die):
    play = damage(6)
    assert play.question.sides == 3
    assert blood(script(play, die)) == [0, die]


def test_dead_feeds_the_closest_ally_and_of_two_the_lower_number():
    assert blood(damage(7, bb="H6", oo="H12", pp="H9", qq="L5")) == [0, None, 0, 0, 1, 0]


def test_butchered_feeds_all_its_allies():
    assert blood(damage(8, bb="H6", oo="X24", pp="H9")) == [0, None, 0, 1, 1]


def test_blinded_gains_nothing():
    assert (fig(damage(9), "nn").blinded, blood(damage(9))) == (True, [0, 0])


def test_confused_gains_one_changes_sides_keeps_all_else_and_scores_nothing():
    play = script(table(DAMAGE, aa="A1", NN=b("H5", 1, crippled=True)), 5, 5)
    turncoat = fig(play, "nn")
    assert (turncoat.side, turncoat.blood, turncoat.chief, turncoat.crippled, play.pos.score) == (
        0,
        2,
        True,
        True,
        (0, 0),
    )


def test_confused_may_act_at_once_and_be_confused_back():
    play = script(table(Lobs(), aa="A1", nn="H5", oo="X1"), "aa", "nn", 6, 1, 5, 5)
    assert options(play) == ["nn", "end"]
    assert fig(script(table(DAMAGE, DAMAGE, aa="A1", nn="H5"), 5, 5, 5, 5), "nn").side == 1


def test_berserk_feeds_its_enemies_within_six_inches():
    assert blood(damage(11, bb="N5", cc="N6", oo="H6")) == [0, None, 1, 0, 0]


def test_explodes_feeds_everyone_within_six_inches():
    assert blood(damage(12, bb="N5", cc="N6", oo="H6")) == [0, None, 1, 0, 1]


@pytest.mark.parametrize(
    ("die", "after"),
    [(1, [0, 0, 0]), (2, [None, 0, 0]), (3, [None, 0, 0]), (4, [None, 0, 1]), (5, [None, 0, 1]), (6, [None, 1, 1])],
)
def test_the_too_much_blood_table(die, after):
    assert blood(script(table(Gain(0, "enrage"), aa=b("A1", 3), bb="A2", nn="A3"), die)) == after


def test_a_chief_holds_four():
    assert blood(table(Gain(0, ""), AA=b("A1", 3))) == [4]
    assert table(Gain(0, ""), AA=b("A1", 4)).question.sides == 6


def test_tokens_arrive_one_at_a_time():
    assert blood(script(damage(6, nn=b("H5", 2)), 3, 1)) == [0, 1]  # full, cooled off, one more


def test_receivers_are_listed_at_the_death_and_each_settled_in_number_order():
    play = table(DAMAGE, aa=b("G5", 3), nn="H5", oo=b("I5", 3), pp="J5")
    script(play, 6, 6, 6, 2)  # nn Explodes; so does aa; that burns oo out before its first token arrives
    assert [event.who for event in events(play, Overflowed)] == [0, 2]
    assert [event.who for event in events(play, Gained)] == [3, 3]
    assert play.pos.score == (4, 2)


# The exact values


def first_roll(play, kind, measure):
    return mean(list(outcomes(play, stop=lambda now: bool(now.events))), lambda end: measure(events(end, kind)[0]))


@pytest.mark.parametrize(
    ("label", "target", "chances"),
    [
        ("aa", "X1", [F(1, 6), F(1, 3), F(1, 2), F(2, 3)]),
        ("AA", "X1", [F(1, 3), F(1, 2), F(2, 3), F(5, 6), F(5, 6)]),
        ("AA", "D16", [F(1, 3), F(1, 2), F(2, 3), F(2, 3), F(2, 3)]),
    ],
)
def test_exact_chances_of_a_lob(label, target, chances):
    for tokens, chance in enumerate(chances):
        play = table(Lob(0, 1), **{label: b("A1", tokens)}, nn=target)
        assert first_roll(play, Lobbed, lambda lob: lob.hit) == chance
        assert F(odds.lob_sixths(play.pos, RULES, *play.pos.figures), 6) == chance


def test_exact_chances_of_a_save():
    plays = [table(HIT, aa="A1", NN=b("X1", tokens)) for tokens in range(5)]
    assert [first_roll(p, Saved, lambda s: s.result != "failed") for p in plays] == [
        0,
        F(1, 6),
        F(1, 3),
        F(1, 2),
        F(2, 3),
    ]


@pytest.mark.parametrize(
    ("label", "chances"),
    [
        ("nn", [F(7, 18), F(1385, 3888), F(151, 486), F(169, 432)]),
        ("NN", [F(7, 18), F(35, 108), F(277, 972), F(151, 648), F(169, 648)]),
    ],
)
def test_exact_chances_that_one_hit_kills(label, chances):
    for tokens, chance in enumerate(chances):
        play = table(HIT, aa="A1", **{label: b("X1", tokens)})
        assert mean(list(outcomes(play, decline)), lambda end: end.pos.figures[1].dead) == chance
        assert sum(endings(play, decline).values()) == 1
        assert odds.hit_deaths(play.pos, RULES, 0, 1)[0] == chance


@pytest.mark.parametrize(
    ("lead", "throws"), list(enumerate([(15, 6, 15), (21, 5, 10), (26, 4, 6), (30, 3, 3), (33, 2, 1), (35, 1, 0)]))
)
def test_exact_chances_of_a_scrap(lead, throws):
    play = table(Scrap(0, 1, (0, 0)), aa=b("A1", lead), nn="A2")
    assert tuple(36 * first_roll(play, Scrapped, lambda s, w=w: s.winner == w) for w in (0, None, 1)) == throws
    assert odds.scrap_throws(lead) == throws


def test_the_preview_gives_the_odds_each_modifier_and_a_warning():
    play = table(Aim(0), AA=b("A1", 2), nn="X1", oo=b("X5", 3))
    safe, risky = (
        GAME.presenter.preview(play, play.answer_called("nn")),
        GAME.presenter.preview(play, play.answer_called("oo")),
    )
    assert safe.brief == "hit 67% kill 26%"
    assert [plain(spans) for spans in safe.lines] == ["Needs 3+. A kill scores 2.", "6+ on D6 +2 Blood +1 Chief"]
    assert (safe.warning, risky.warning) == ("", "AA dies 5% (Counter)")
    assert at("M1") in safe.marks


def test_the_warning_allows_for_a_block_that_hands_a_full_thrower_blood():
    play = table(Aim(0), aa=b("A1", 3), nn=b("X1", 1), oo="X9")
    assert odds.hit_deaths(play.pos, RULES, 0, 1)[1] == F(1, 6) * F(5, 6)  # a Block, and then no cooling off
    assert GAME.presenter.preview(play, play.answer_called("nn")).warning == "aa dies 9% (Block)"


def test_a_scrap_allows_for_blocks_by_both():
    play = table(Scrap(0, 1, (0, 0)), aa=b("A1", 3), nn=b("A2", 3))
    declined = endings(play, decline).items()
    kills, dies = odds.scrap_deaths(play.pos, RULES, play.step)
    assert kills > sum(chance for end, chance in declined if end.figures[1].dead)
    assert dies > sum(chance for end, chance in declined if end.figures[0].dead)
