"""What holds for all 24 abilities, each in a situation made for it. Each one's own rule is in `test_lists`."""

from typing import NamedTuple

import pytest

from tests.games.hexbattle.field import (
    AT,
    EVERY_USE,
    FAILS,
    PASSES,
    RULES,
    effects,
    idle,
    lay_out,
    offered,
    onward,
    options,
    phase,
    window,
)
from tests.scripted import events, script
from woth_tui.engine.asking import Asking
from woth_tui.engine.play import Play
from woth_tui.engine.questions import TWO_D6
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.abilities.base import Moment
from woth_tui.games.hexbattle.rules.events import Attempted
from woth_tui.games.hexbattle.rules.turns import StartPhase, Turn
from woth_tui.games.hexbattle.rules.windows import Aim, Window

MOMENTS = ("reserve", "deployment", "movement", "shooting", "melee", "break", "hit", "destroyed", "failed-test")
ANY_PHASE = "movement shooting melee break"


class Case(NamedTuple):
    """North's unit in G5 is the subject. Its Warlord can use the ability from `near`, and not from `far`."""

    moments: str
    north: str
    south: str
    near: str
    far: str | None
    rolls: bool = True
    until: str = ""


LINE, FIGHT, FLANKED = ("G5 foot", "M9 foot"), ("G5 foot", "G6 foot"), ("G5 foot", "H5 foot nw")
CASES = {
    "bolster-morale": Case("failed-test", *FIGHT, "E5", "D5", rolls=False),
    "lateral-deployment-move": Case("deployment", *LINE, "E5", "D5"),
    "scouting-deployment-move": Case("deployment", *LINE, "E5", "D5"),
    "rear-deployment-swap": Case("deployment", "G5 foot, F4 horse", "M9 foot", "D5", "C5"),
    "lateral-deployment-swap": Case("deployment", "G5 foot, F5 horse", "M9 foot", "D5", "C5"),
    "deployment-trickery": Case("deployment", "G5 foot, A1 horse", "M9 foot", "B5", "A5"),
    "ambush-reserve": Case("reserve", *LINE, "-", None, rolls=False),
    "flank-reserve": Case("reserve", *LINE, "-", None, rolls=False),
    "genius-for-murder": Case("melee", *FIGHT, "G5", "F5", until="next-turn"),
    "retinue": Case("melee", *FIGHT, "G5", "F5", rolls=False, until="next-turn"),
    "heroic-resistance": Case("melee", *FIGHT, "G5", "F5", until="next-turn"),
    "rally": Case("melee", *FIGHT, "G5", "F5", until="turn"),
    "testudo": Case("shooting", "G5 foot", "G8 archers", "D5", "C5", until="phase"),
    "change-facing": Case(ANY_PHASE, *FLANKED, "D5", "C5"),
    "flank-protection": Case(ANY_PHASE, *FLANKED, "D5", "C5", until="next-turn"),
    "immovable-mountain": Case(ANY_PHASE, *FLANKED, "D5", "C5", until="next-turn"),
    "narrow-frontage": Case("melee", "G5 foot", "F6 foot, G6 foot", "D5", "C5", until="next-turn"),
    "push": Case("melee", *FIGHT, "D5", "C5", until="turn"),
    "berserkergang": Case("melee", *FIGHT, "D5", "C5", until="next-turn"),
    "rain-of-arrows": Case("shooting", "G5 archers", "G8 foot", "D5", "C5", until="phase"),
    "bolster-the-line": Case("destroyed", "G5 foot, I5 foot", "G6 foot", "D5", "C5"),
    "shorten-the-line": Case("destroyed", "G5 foot, G3 foot", "G6 foot", "D5", "C5"),
    "rest-and-refit": Case("hit", "G5 foot, G3 foot", "G6 foot", "D5", "C5"),
    "strengthen": Case("melee", "G5 foot, G3 foot", "G6 foot", "D3", "C3", until="next-turn"),
}
each_ability = pytest.mark.parametrize("key", CASES)


def situation(key, cell=None, active=0):
    case = CASES[key]
    bought = "" if key == "bolster-morale" else key
    pos = lay_out(case.north, case.south, [f"n {cell or case.near} {bought}"], active=active)
    if case.moments == "destroyed":
        return pos.with_unit(0, state="destroyed", strength=0)
    return pos.with_unit(0, wavering=case.moments == "failed-test")


def at(pos, when):
    return Play(RULES, pos, [Window(Moment(when, 0, AT["G5"]), 0)], asking=EVERY_USE)


def aimed(play, key):
    script(play, f"{key} warlord")
    while play.question and isinstance(play.step, Aim):
        play.choose(play.question.options[0])
    return play


def first_moment(key):
    return CASES[key].moments.split()[0]


def test_every_ability_has_a_case_and_a_doctrine():
    bought = {key for doctrine in RULES.council.doctrines.values() for key in doctrine.abilities}
    assert set(CASES) == set(RULES.council.abilities) == bought | {"bolster-morale"}
    assert len(CASES) == 24


@each_ability
def test_it_is_offered_at_its_moments_and_no_others(key):
    assert [when for when in MOMENTS if key in offered(at(situation(key), when))] == CASES[key].moments.split()


@pytest.mark.parametrize("key", [key for key, case in CASES.items() if case.far])
def test_one_hex_farther_is_out_of_range(key):
    assert key not in offered(at(situation(key, CASES[key].far), first_moment(key)))


@each_ability
def test_it_can_be_used_in_the_opponents_turn_unless_it_says_your(key):
    assert (key in offered(at(situation(key, active=1), first_moment(key)))) == (key != "rain-of-arrows")


@each_ability
def test_a_leader_who_has_made_his_attempt_or_is_dead_has_no_other(key):
    for change in ({"attempted": True}, {"dead": True, "hex": None}):
        assert not offered(at(situation(key).with_leader(0, **change), first_moment(key)))


@each_ability
def test_a_failed_roll_spends_the_attempt_and_does_nothing_else(key):
    pos = situation(key)
    play = aimed(at(pos, first_moment(key)), key)
    if CASES[key].rolls:
        assert play.question == TWO_D6
        assert script(play, 5, 5).pos == pos.with_leader(0, attempted=True)
    assert [(event.passed, bool(event.dice)) for event in events(play, Attempted)] == [
        (not CASES[key].rolls, CASES[key].rolls)
    ]
    assert play.pos.leaders[0].attempted


@each_ability
def test_it_can_be_shown_and_ranked(key):
    play = at(situation(key), first_moment(key))
    while play.question:
        assert play.step.prompt(play)
        if play.question == TWO_D6:
            script(play, *PASSES)
            continue
        answers = [offer.answer for offer in GAME.presenter.offers(play)]
        assert answers == list(play.question.options)
        assert set(GAME.evaluator.rank(play)) <= set(answers)
        assert all(GAME.presenter.preview(play, answer).lines for answer in list(play.question.options)[:8])
        play.choose(play.question.options[0])
    assert RULES.council.abilities[key].name in plain(GAME.tell(play.events[0], play.pos, RULES).line)


def in_force(pos, key):
    return any(unit.effect(key) for unit in pos.units)


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize("key", [key for key, case in CASES.items() if case.until])
def test_its_effect_ends_when_it_should_and_does_not_stack(key, active):
    active, when = active and key != "rain-of-arrows", first_moment(key)
    play = aimed(onward(situation(key, active=int(active)), when, EVERY_USE), key)
    if CASES[key].rolls:
        script(play, *PASSES)
    if key == "narrow-frontage":
        script(play, "F6")
    start = play.pos
    if key != "testudo" or active:  # or else the phase is over at once
        assert in_force(start, key)
        again = start.with_leader(0, attempted=False)
        assert key not in offered(at(again, when))
    seen = []
    idle(play, lambda pos: seen.append(pos) or not in_force(pos, key))
    *during, end = seen
    match CASES[key].until:
        case "phase":
            assert {(pos.active, pos.phase) for pos in during} <= {(active, when)}
        case "turn":
            assert {pos.active for pos in during} == {active}
            assert end.active == 1 - active
        case "next-turn":
            assert during[-1].active == 1
            assert (end.active, end.phase) == (0, "movement")


@pytest.mark.parametrize(
    ("leaders", "most"), [(["n G5 heroic-resistance"], 9), (["n A1", "n G5 heroic-resistance"], 8)]
)
def test_the_leadership_roll(leaders, most):
    for total, passed in ((most, True), (most + 1, False)):
        play = window(lay_out(*FIGHT, leaders), "melee")
        script(play, play.text(play.question.options[0]), 4, total - 4)
        assert bool(effects(play, "G5")) == passed


def test_each_turn_brings_a_new_attempt():
    pos = lay_out(*FIGHT, ["n G5"]).with_leader(0, attempted=True)
    assert not Play(RULES, pos, [Turn(1, 1)]).pos.leaders[0].attempted


def test_one_prompt_holds_every_leader_and_the_active_side_is_asked_first():
    leaders = ["n G5 heroic-resistance", "s G6 retinue heroic-resistance", "s G7 berserkergang"]
    play = phase(lay_out(*FIGHT, leaders, active=1), "melee")
    assert (play.question.player, offered(play)) == (1, {"retinue", "heroic-resistance", "berserkergang"})
    [offer] = [offer for offer in GAME.presenter.offers(play) if offer.label == "Berserkergang"]
    assert "72%" in GAME.presenter.preview(play, offer.answer).brief
    assert offered(script(play, "retinue warlord")) == {"berserkergang"}
    assert script(play, "pass").question.player == 0


@pytest.mark.parametrize(
    ("key", "armies", "active", "when"),
    [
        ("retinue", FIGHT, 1, "melee"),
        ("retinue", LINE, 0, "melee"),
        ("berserkergang", FIGHT, 1, "melee"),
        ("rally", FIGHT, 0, "melee"),
        ("testudo", FIGHT, 1, "shooting"),
        ("change-facing", FIGHT, 0, "melee"),
        ("flank-protection", FLANKED, 0, "movement"),
        ("immovable-mountain", FIGHT, 1, "melee"),
        ("push", FIGHT, 1, "melee"),
        ("genius-for-murder", ("G5 foot", "G6 foot s"), 0, "melee"),
        ("rain-of-arrows", ("G5 archers", "M9 foot"), 0, "shooting"),
    ],
)
def test_a_legal_use_with_no_point_is_offered_only_when_asked_for(key, armies, active, when):
    pos = lay_out(*armies, [f"n G5 {key}"], active=active)
    assert not offered(window(pos, when))
    assert offered(window(pos, when, asking=EVERY_USE)) == {key}


def turn_of_a_hero():
    return Play(RULES, lay_out(*FIGHT, ["n G5 heroic-resistance change-facing"]), [Turn(1, 0)])


def offers_until(play, round):
    """The turns in which something was offered."""
    seen = set()
    idle(play, lambda pos: (offered(play) and seen.add((pos.round, pos.active))) or pos.round == round)
    return seen


def test_not_this_turn_lasts_a_turn():
    play = script(turn_of_a_hero(), "end", "not this turn")
    assert play.asking[0].hushed
    assert offers_until(play, 3) == {(1, 1), (2, 0), (2, 1)}


def test_only_when_i_ask_lasts_until_asked_and_then_for_a_round():
    play = script(turn_of_a_hero(), "end", "only when i ask")
    assert offers_until(play, 3) == set()
    assert "abilities" not in options(script(play, "abilities"))
    assert offers_until(play, 5) == {(3, 0), (3, 1)}
    assert offers_until(script(play, "always offer"), 7) == {(5, 0), (5, 1), (6, 0), (6, 1)}


def test_asking_before_anything_moves_reopens_the_movement_window():
    assert offered(script(turn_of_a_hero(), "abilities")) == {"change-facing"}


def test_bolster_morale_is_offered_even_in_silence():
    pos = lay_out(*FIGHT, ["n G5"], active=1).with_unit(0, lost=2)
    play = Play(RULES, pos, [StartPhase("break")], asking=(Asking(on_request=True, hushed=True), Asking()))
    assert options(script(play, *FAILS)) == {"bolster-morale warlord", "pass"}
