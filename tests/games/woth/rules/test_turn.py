import pytest

from tests.games.woth.table import at, b, blood, fig, options, table
from tests.scripted import events, script
from woth_tui.engine.values import Modifier
from woth_tui.games.woth.rules.events import Lobbed, Saved, Scrapped, TurnBegan
from woth_tui.games.woth.rules.hits import Damage, Hit
from woth_tui.games.woth.rules.lobs import Lob
from woth_tui.games.woth.rules.turn import EndTurn, Enrage, Lobs, Rushes, Scraps, Turn


def test_a_turn_is_enrage_lob_rush_scrap_and_then_the_other_side():
    play, phases = table(Turn(0), aa="A1", bb="H8", nn="B1", oo="X1"), []
    for answer in ("aa", "end", "end", "end"):
        phases.append((play.pos.phase, play.question.player))
        script(play, answer)
    assert phases == [("enrage", 0), ("lob", 0), ("rush", 0), ("scrap", 0)]
    assert (play.pos.phase, play.pos.active, play.pos.turn) == ("enrage", 1, 3)


def test_enrage_gives_one_of_your_own_a_token_and_cannot_be_declined():
    play = table(Enrage(), aa="A1", bb="A3", nn="X1")
    assert options(play) == ["aa", "bb"]
    assert blood(script(play, "bb")) == [0, 1, 0]


def test_enrage_is_compulsory_even_when_it_kills():
    assert blood(script(table(Enrage(), aa=b("A1", 3), nn="X1"), 2)) == [None, 0]


@pytest.mark.parametrize(
    ("thrower", "die", "hit"),
    [
        ({"aa": "A1"}, 5, False),
        ({"aa": "A1"}, 6, True),
        ({"aa": b("A1", 2)}, 3, False),
        ({"aa": b("A1", 2)}, 4, True),
        ({"AA": "A1"}, 4, False),
        ({"AA": "A1"}, 5, True),
        ({"AA": b("A1", 4)}, 1, False),
        ({"AA": b("A1", 4)}, 2, True),
    ],
)
def test_a_lob_hits_on_six_with_blood_and_rank_but_never_on_a_natural_one(thrower, die, hit):
    play = script(table(Lob(0, 1), **thrower, nn="X1"), die)
    assert events(play, Lobbed)[0].hit is hit
    assert bool(play.question) is hit


def test_a_lob_names_each_modifier():
    play = script(table(Lob(0, 1), AA=b("A1", 2), nn="X1"), 1)
    assert events(play, Lobbed)[0].modifiers == (Modifier(2, "Blood"), Modifier(1, "Chief"))


@pytest.mark.parametrize(
    ("thrower", "target", "others", "hit"),
    [
        ("A1", "D16", {}, False),  # in terrain
        ("A16", "G16", {}, False),  # across a piece
        ("A1", "E1", {"oo": "C1"}, False),  # behind an enemy
        ("A1", "E1", {"bb": "C1"}, False),  # behind a friend
        ("A1", "E1", {"oo": ("C1", {"gone": True})}, True),
        ("C16", "G16", {}, True),  # out of the thrower's own piece
        ("C16", "N16", {}, False),  # out of it, and across another
        ("A1", "C3", {"oo": "B1"}, True),  # the line only touches that cell's corner
        ("A1", "D14", {}, True),  # next to terrain is not in it
    ],
)
def test_a_natural_two_misses_a_target_that_is_not_wholly_visible(thrower, target, others, hit):
    play = script(table(Lob(0, 1), AA=b(thrower, 3), nn=target, **others), 2)
    assert events(play, Lobbed)[0].hit is hit


def test_each_figure_lobs_once_in_any_order_at_any_range_even_in_contact():
    play = script(table(Lobs(), aa="A1", bb="A9", nn="B1", oo="X24"), "bb")
    assert options(play) == ["nn", "oo"]
    assert options(script(play, "nn", 1)) == ["aa", "end"]
    assert script(play, "aa", "oo", 1).question is None


def test_the_blinded_cannot_lob():
    assert options(table(Lobs(), aa=b("A1", 0, blinded=True), bb="A3", nn="X1")) == ["bb", "end"]


@pytest.mark.parametrize(
    ("figure", "inches"), [("A1", 6), (b("A1", 2), 8), (b("A1", 0, crippled=True), 3), (b("A1", 2, crippled=True), 5)]
)
def test_a_rush_is_six_inches_or_three_plus_blood(figure, inches):
    reach = options(script(table(Rushes(), aa=figure, nn="X1"), "aa"))
    assert f"A{1 + inches}" in reach
    assert f"A{2 + inches}" not in reach
    assert f"B{1 + inches}" not in reach


def test_a_rush_passes_over_anything_ends_on_a_free_cell_and_leaves_contact_freely():
    play = script(table(Rushes(), aa="D14", nn="D15"), "aa")
    assert "D15" not in options(play)
    assert fig(script(play, "D20"), "aa").cell == at("D20")
    assert play.question is None


@pytest.mark.parametrize(("dice", "struck"), [((4, 3), [1]), ((3, 4), [0]), ((3, 3), [1, 0])])
def test_the_lower_in_a_scrap_is_hit_and_on_a_tie_both_are_the_defender_first(dice, struck):
    play = script(table(Scraps(), aa="A1", nn="B2"), "aa", *dice)
    assert [step.who for step in play.stack[::-1] if isinstance(step, Hit)] == struck


def test_a_scrap_adds_blood_and_rank_on_both_sides():
    play = script(table(Scraps(), aa=b("A1", 3), NN=b("B2", 1)), "aa", 1, 2)
    assert events(play, Scrapped)[0].winner is None


def test_on_a_tie_a_dead_defender_still_lands_its_hit():
    assert blood(script(table(Scraps(), aa="A1", nn="B2"), "aa", 3, 3, 1, 3, 4, 1, 3, 4)) == [None, None]


def test_on_a_tie_the_second_hit_is_dropped_if_its_target_has_died():
    play = script(table(Scraps(), aa=b("A1", 2), bb="X1", NN=b("B2", 4)), "aa", 4, 1, 6, 1)
    assert blood(play) == [None, 1, 4]
    assert len(events(play, Saved)) == 1


def test_scraps_need_contact_may_be_declined_and_each_pair_fights_once():
    assert table(Scraps(), aa="A1", nn="C1").question is None
    play = table(Scraps(), aa="A1", nn="B1")
    assert options(play) == ["aa", "end"]
    assert script(play, "aa", 6, 1, 1, 1, 1).question is None


def test_each_earlier_scrap_costs_one_on_either_side():
    slumped = (6, 1, 1, 1, 1)
    play = table(Scraps(), aa="B2", bb="B1", nn="A1", oo="C3", pp="A3")
    script(play, "aa", "nn", *slumped, "aa", "oo", *slumped, "aa", *slumped, "bb", *slumped)
    penalties = [[sum(m.value for m in side) for side in scrap.modifiers] for scrap in events(play, Scrapped)]
    assert penalties == [[0, 0], [-1, 0], [-2, 0], [0, -1]]


def test_the_discombobulated_lose_scraps_and_fail_saves_without_rolling_in_the_enemys_turn():
    play = script(table(Damage(1, 0), Scraps(), aa="A1", nn=b("B1", 2)), 2, 3, "aa")
    assert isinstance(play.step, Damage)
    assert (events(play, Scrapped)[0].dice, events(play, Saved)[0].die) == (None, None)


def test_the_discombobulated_miss_their_next_turn_and_then_recover():
    play = script(table(Damage(1, 0), EndTurn(), aa="A1", nn="B1", oo="X1"), 2, 3)
    assert options(play) == ["nn", "oo"]  # it may still be Enraged
    assert options(script(play, "oo")) == ["oo", "end"]
    assert options(script(play, "end")) == ["oo", "end"]
    script(play, "end")  # and it has no Scrap
    assert play.pos.active == 0
    script(play, "end", "end", "aa")
    assert play.question.count == 2  # it rolls again
    script(play, 6, 1, 1, 1, 1, "oo")
    assert options(play) == ["nn", "oo", "end"]


def test_discombobulated_in_its_own_turn_it_carries_on_then_is_helpless_then_sits_out():
    play = script(table(Damage(0, 1), Hit(0, 1), Rushes(), EndTurn(), aa="A1", nn="X1"), 2, 3, 6, "neither")
    assert options(play) == ["aa", "end"]
    script(play, "end", "nn", 6)
    assert events(play, Saved)[-1].die is None
    script(play, 1, 1, "end")
    assert [began.side for began in events(play, TurnBegan)] == [1, 0, 1]
