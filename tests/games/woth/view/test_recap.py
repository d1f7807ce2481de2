"""What just happened."""

from tests.games.woth.table import RULES, at, table
from woth_tui.game.view import Beat, plain
from woth_tui.games.woth.rules import events as e
from woth_tui.games.woth.view.log import tell
from woth_tui.games.woth.view.recap import recap

POS = table(AA="A1", bb="A3", cc="A5", nn="K1", oo="K3", pp="K5", qq="K7").pos


def told(*events, side=0):
    return [plain(spans) for spans in recap([Beat(event, POS, POS) for event in events], RULES, side)]


def test_the_worst_news_comes_first_and_like_things_are_gathered():
    misses = [e.Lobbed(who, 1, 1, (), False, False) for who in (3, 4, 5, 6)]
    events = *misses, e.Killed(3, 2, "dead", 0, 2), e.Damaged(2, 4, (4, 5), "blinded"), e.Killed(1, 5, "dead", 1, 2)
    assert told(*events) == [
        "pp killed bb (+2).",
        "oo Blinded cc.",
        "cc killed nn (+2).",
        "nn, oo and 2 more missed bb.",
    ]
    assert told(*events, side=1)[0] == "cc killed nn (+2)."


def test_a_burst_is_told_and_the_wounds_of_the_dead_are_not():
    events = e.Damaged(0, 3, (1, 2), "crippled"), e.Overflowed(0, 2, "crippled", "burn-out")
    assert told(*events, e.Killed(0, None, "burn-out", 1, 4)) == ["AA burst with Blood (+4)."]


def test_kills_are_gathered_only_when_there_is_no_room_to_tell_each():
    kills = [e.Killed(who, who + 3, "dead", 1, 2) for who in (1, 2)]
    assert told(*kills) == ["oo killed bb (+2).", "pp killed cc (+2)."]
    others = e.Raided(3, 0, 1, 1), e.Switched(0, 1), e.EndBegan(1, 9), e.Killed(6, 0, "dead", 0, 2)
    assert told(*kills, *others)[1:3] == ["oo and pp killed bb and cc (+4).", "AA went over to the enemy."]


def test_a_blast_spreads_from_the_figure_as_far_as_the_rules_say():
    blast = tell(e.Overflowed(0, 6, "enrage", "explodes"), POS, RULES)
    assert (blast.motion, blast.cells[0]) == ("blast", at("A1"))
    assert at("G1") in blast.cells
    assert at("H1") not in blast.cells


def test_the_die_of_a_miss_is_dull():
    for die, hit, tone in ((6, True, "die"), (3, False, "dull-die")):
        assert (f"[{die}]", tone) in tell(e.Lobbed(0, 3, die, (), False, hit), POS, RULES).line
