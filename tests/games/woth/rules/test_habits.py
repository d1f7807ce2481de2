from tests.games.woth.rules.test_tricks import DEAD, SLUMPED, best, knows, preview
from tests.games.woth.table import at, b, fig, table
from tests.scripted import events, script
from woth_tui.game.view import plain
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules.events import Saved, Unharmed
from woth_tui.games.woth.rules.hits import Damage, Hit
from woth_tui.games.woth.rules.lobs import Lob
from woth_tui.games.woth.rules.state import passed
from woth_tui.games.woth.rules.turn import Aim, Enrage, Rush, Scraps


def test_a_trampler_hits_each_enemy_that_it_rushes_over():
    play = table(Rush(0), aa=knows("A1", "tramples"), bb="B1", nn="C1", oo="E1", pp="A5")
    assert {2, 3} <= set(passed(play.pos, 0, at(best(play))))
    script(play, "G1", 1, *SLUMPED, 1, *SLUMPED)
    assert [save.who for save in events(play, Saved)] == [2, 3]


def test_every_rock_at_a_brooder_wakes_a_cub_until_the_litter_is_up():
    play = script(table(*[Lob(0, 1)] * 7, aa="A1", nn=knows("M5", "broods")), *[1] * 7)
    cubs = play.pos.figures[2:]
    assert (len(cubs), {(cub.side, cub.blinded) for cub in cubs}) == (6, {(1, True)})
    assert len({cub.cell for cub in cubs}) == len({cub.label for cub in cubs}) == 6


def test_the_cub_is_foretold_and_the_computer_throws_elsewhere():
    play = table(Aim(0), aa="A1", nn=knows("M5", "broods"), oo="X1")
    assert (plain(preview(play, "nn").lines[0]), best(play)) == ("Hit or miss, it wakes a cub.", "oo")


def test_a_shell_opens_only_to_two():
    alone = table(Hit(2, 0), aa="A1", bb="D1", nn=knows("B1", "shelled"))
    assert (events(alone, Unharmed), alone.question) == ([Unharmed(2, 0)], None)
    together = script(table(Hit(2, 0), aa="A1", bb="C2", nn=knows("B1", "shelled")), 1, *DEAD)
    assert fig(together, "nn").dead


def test_nobody_sensible_scraps_with_a_shell_alone():
    play = table(Scraps(), aa=b("A1", 2), nn=knows("B1", "shelled"))
    assert (preview(play, "aa").brief, best(play)) == ("kill 0%", "end")
    assert best(table(Scraps(), aa=b("A1", 2), bb="C1", nn=knows("B1", "shelled"))) == "aa"


def test_a_gorger_gains_a_life_from_a_death_within_six_inches():
    def lives(cell):
        return fig(script(table(Damage(2, 0), aa="A9", nn=knows("A1", "gorges"), oo=cell), *DEAD), "nn").lives

    assert (lives("G1"), lives("H1")) == (1, 0)
    play = table(Aim(0), aa="A9", nn=knows("A1", "gorges"), oo="G1", pp="H1")
    assert play.text(GAME.evaluator.rank(play)[-1]) == "oo"


def test_a_preacher_wins_over_the_nearest_grunt_with_no_blood():
    play = table(Scraps(), aa=knows("A1", "preaches"), NN="C1", oo=b("D1", 1), pp="E1", qq="F1")
    assert [figure.side for figure in play.pos.figures] == [0, 1, 1, 0, 1]
    assert best(table(Enrage(), AA=b("A1", 1), bb="B1", nn=knows("M1", "preaches"))) == "bb"


def test_the_cold_hits_those_who_touch_no_friend():
    play = table(Scraps(), aa=knows("A1", "chills"), nn="C1", oo="D2", pp="A8", qq="I1")
    assert [(save.who, save.by) for save in events(script(play, 1, *SLUMPED), Saved)] == [(3, None)]
    assert play.question is None


def test_a_dazed_boss_has_no_habit_that_turn():
    assert table(Scraps(), aa=knows("A1", "chills", sitting_out=True), nn="C1").question is None
