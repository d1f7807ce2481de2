import pytest

from tests.games.woth.table import at, b, blood, fig, options, table
from tests.scripted import events, script
from woth_tui.ai.search import strongest
from woth_tui.engine.values import Perk
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules.events import Lobbed, Saved, Tricked, Unharmed
from woth_tui.games.woth.rules.lobs import Lob
from woth_tui.games.woth.rules.turn import Aim, Enrage, Lobs, Rush, Rushes, Scraps, Turn, can_act
from woth_tui.games.woth.view.sentences import conditions

DEAD, SLUMPED = (3, 4), (1, 1)


def knows(cell, key, **more):
    return cell, {"perks": (Perk("Trait", key, 1),), **more}


def best(play):
    return play.text(GAME.evaluator.best(play))


def preview(play, text):
    return GAME.presenter.preview(play, play.answer_called(text))


def test_a_roar_enrages_the_three_nearest_friends_and_costs_the_turn():
    play = table(Enrage(), aa=knows("E5", "roar"), bb="E6", cc="E7", dd="E9", ee="H5", ff="X1", nn="E4")
    script(play, "roar aa")
    assert blood(play) == [0, 1, 1, 0, 1, 0, 0]
    assert (0 in can_act(play.pos), conditions(fig(play, "aa"))) == (False, [])


def test_a_winded_figure_acts_again_in_its_next_turn_but_the_trick_stays_spent():
    play = script(table(Enrage(), Turn(1), aa=knows("E5", "roar"), bb="E6", nn="X1", oo="X9"), "roar aa")
    script(play, "nn", "end", "end")
    assert (play.pos.active, 0 in can_act(play.pos), options(play)) == (0, True, ["aa", "bb"])


def test_a_rude_gesture_can_burst_a_full_enemy_anywhere():
    play = table(Enrage(), aa=knows("A1", "taunt"), bb="B1", nn=b("X24", 3), oo="X1")
    assert (best(play), preview(play, "taunt aa").brief) == ("taunt aa", "bursts 83%")
    assert blood(script(play, "taunt aa", "nn", 2)) == [0, 0, None, 0]


def test_the_computer_keeps_a_rude_gesture_that_would_only_help_the_enemy():
    play = table(Enrage(), aa=knows("A1", "taunt"), bb="B1", nn="X24", oo="X1")
    assert "taunt aa" not in map(play.text, GAME.evaluator.rank(play))


def test_a_big_rock_hits_on_two_less_and_allows_no_save():
    play = table(Aim(0), aa=knows("A1", "boulder"), nn=b("J1", 2), oo="K1")
    assert preview(play, "boulder").chance == 0.5
    script(play, "boulder", 4, *DEAD)  # only one is in range
    assert (fig(play, "nn").dead, events(play, Saved), can_act(play.pos)) == (True, [], [])


def test_gravel_is_a_lob_at_each_of_three_that_stand_together():
    play = table(Aim(0), aa=knows("A1", "gravel"), nn="M1", oo="N1", pp="P1", qq="Q1", rr="X12")
    assert options(script(play, "gravel")) == ["nn", "oo", "pp", "qq"]
    script(play, "nn", 1, 1, 1)
    assert [lob.target for lob in events(play, Lobbed)] == [1, 2, 3]


def test_gravel_passes_over_one_that_has_died_meanwhile():
    play = table(Aim(0), aa=knows("A1", "gravel"), nn="M1", oo=b("N1", 3), pp="X12")
    script(play, "gravel", "nn", 6, 1, *DEAD, 2)
    assert (len(events(play, Lobbed)), play.question) == (1, None)


def test_a_vine_drags_an_enemy_into_contact():
    play = script(table(Aim(0), aa=knows("A1", "lasso"), nn="M1", oo="N1", pp="A2"), "lasso")
    assert (fig(play, "nn").cell, events(play, Tricked)) == (at("B1"), [Tricked(0, "lasso", 1)])


def test_a_stampede_hits_friend_and_foe_in_the_order_met():
    play = script(table(Rush(0), aa=knows("A1", "charge"), bb="D1", nn="C1"), "charge")
    assert "A3" not in options(play)
    assert "bb dies" in preview(play, "F1").warning
    script(play, "F1", 1, *SLUMPED, 1, *SLUMPED)
    assert ([save.who for save in events(play, Saved)], fig(play, "aa").cell) == ([2, 1], at("F1"))
    assert can_act(play.pos) == [1]


def test_a_hurled_friend_hits_what_it_lands_by_and_may_still_rush():
    play = table(Rushes(), aa=knows("A1", "hurl"), bb="A3", cc="A4", nn="K1", oo="X9")
    script(play, "aa", "hurl", "J1", 1, *DEAD)
    assert (fig(play, "bb").cell, fig(play, "nn").dead, events(play, Saved)[0].by) == (at("J1"), True, 1)
    assert options(play) == ["bb", "cc", "end"]


def test_no_hit_harms_a_curled_figure_until_its_next_turn():
    play = script(table(Rush(0), Turn(1), aa=knows("A1", "curl"), bb="A9", nn="X1"), "curl", "nn")
    assert (preview(play, "aa").brief, best(play)) == ("hit 33% kill 0%", "bb")
    script(play, "aa", 6)
    assert (events(play, Unharmed), events(play, Saved)) == ([Unharmed(0, 2)], [])
    assert not fig(script(play, "end"), "aa").curled


def test_a_nosebleed_gives_away_all_its_blood():
    play = table(Scraps(), aa=knows("A1", "shed", blood=2), nn=b("B1", 1), oo="X1")
    assert (options(play), preview(play, "shed aa").brief) == (["aa", "shed aa", "end"], "bursts 83%")
    assert blood(script(play, "shed aa", 2)) == [0, None, 0]


@pytest.mark.parametrize(
    ("step", "key", "answer"), [(Lobs(), "boulder", "aa"), (Scraps(), "shed", "aa")], ids=["lob", "scrap"]
)
def test_a_trick_adds_no_question_where_there_is_one_target(step, key, answer):
    play = table(step, aa=knows("A1", key, blood=1), nn="B1")
    assert f"{key} aa" in options(play)
    assert script(play, answer).question.count  # dice, and not a choice


def test_a_figure_shows_a_trick_until_it_is_spent():
    play = table(Rush(0), Lob(0, 1), aa=knows("A1", "curl"), nn="X1")

    def shown():
        public = GAME.presenter.public(play.pos, play.rules)["figures"][0]
        return "Curl up!" in GAME.presenter.describe(play.pos, play.rules, at("A1"))[0], public["tricks"]

    assert shown() == (True, ["curl"])
    script(play, "curl")
    assert shown() == (False, [])


def test_hard_takes_a_trick_that_is_clearly_best_and_keeps_one_that_is_not():
    def hard(enemy):
        play = table(Enrage(), Lobs(), aa=knows("A1", "taunt"), bb="B1", NN=enemy, oo="X1")
        return play.text(strongest(GAME, play))

    assert hard(b("X24", 4)) == "taunt aa"
    assert hard("X24") != "taunt aa"
