"""Progress is read from a battle's events."""

from msgspec.structs import replace

from tests.campaign.kit import RULES, force, traits
from woth_tui.engine.events import Ended
from woth_tui.engine.play import Play
from woth_tui.engine.values import put, total
from woth_tui.games.deadwars.rules.events import KnockedOut, ShrineHeld
from woth_tui.games.hexbattle.rules.events import Attempted, Destroyed
from woth_tui.games.woth.rules.events import Killed, Raided


def report(game, happened, change, ours=None, winner=0):
    rules, forces = RULES[game], (ours or force(game, "a"), force(game, "b"))
    pos = change(rules.field(forces, rules.settle({}), 1, {}))
    made = rules.report(forces, Play(rules.battle, pos, (), Ended(winner, "done")), happened)
    return made, {showing.id: showing for showing in made.showings}


def changed(pos, number, **fields):
    return replace(pos, figures=put(pos.figures, number, replace(pos.figures[number], **fields)))


def earned(showing):
    return {modifier.reason: modifier.value for modifier in showing.experience}


def test_a_tribes_kills_wounds_and_turncoats():
    def end(pos):
        pos = changed(changed(changed(pos, 1, crippled=True, blinded=True), 2, side=1), 5, dead=True)
        return replace(pos, turn=3)

    ours = force("woth", "a", a3=traits("woth", "crippled"))
    _, shown = report(
        "woth", [Killed(5, 0, "butchered", 0, 1), Killed(6, None, "burn-out", 0, 1), Raided(3, 0, 0, 1)], end, ours
    )
    assert (earned(shown["a0"]), shown["a0"].victims) == ({"fighting": 1, "kills": 2, "surviving": 1}, ("B1",))
    assert (shown["a1"].rolls, shown["a2"].turned, shown["a3"].rolls) == (("crippled", "blinded"), True, ())
    assert (shown["b1"].fell, shown["b1"].rolls, total(shown["b1"].luck)) == ("was Butchered by A0", ("fallen",), -1)
    assert earned(shown["a3"])["raids"] == 1
    assert (shown["b2"].fell, shown["b2"].luck, earned(shown["b2"])) == ("Burned Out", (), {"fighting": 1})


def test_a_warbands_knock_outs_and_shrines():
    happened = [KnockedOut(5, 1, 0, "danger"), KnockedOut(6, 1, 0, "danger"), *[ShrineHeld(0, 0, 0, (2,))] * 3]
    made, shown = report("deadwars", happened, lambda pos: replace(changed(pos, 6, lives=0), round=6, earned=(5, 2)))
    assert earned(shown["a1"]) == {"fighting": 1, "knock outs": 4, "standing": 1}
    assert earned(shown["a2"])["shrines"] == 2
    assert (shown["b1"].rolls, shown["b2"].rolls, shown["b3"].rolls) == (("injuries",), ("slain",), ())
    pay = RULES["deadwars"].growth.numbers
    assert [total(income) - pay["wages-pay"] for income in made.income] == [5 + pay["victory-pay"], 2]


def test_an_armys_losses_and_its_leaders_deeds():
    def end(pos):
        pos = pos.with_unit(1, strength=pos.units[1].strength - 2).with_unit(3, strength=0, state="destroyed")
        return replace(pos.with_leader(3, dead=True), round=4)

    tried = [Attempted(0, "push", 0, None, None, (), passed) for passed in (True, False, True, True)]
    _, shown = report("hex", [Destroyed(3, 0, 0, "break"), *tried], end)
    assert (earned(shown["a1"]), shown["a2"].losses) == ({"fighting": 1, "units broken": 2}, 2)
    assert (shown["b1"].fell, shown["b1"].rolls, shown["b0"].rolls) == (
        "was broken by A1",
        ("routed",),
        ("struck-down",),
    )
    assert earned(shown["a0"]) == {"command": 1, "abilities used": 2, "victory": 1}


def test_resigning_before_the_first_turn_earns_nothing():
    for game in RULES:
        made, shown = report(game, [], lambda pos: pos, winner=1)
        assert (made.income[0], shown["a0"].experience, shown["a1"].experience) == ((), (), ())
