"""The counters, the panel, the log and the recap."""

import pytest
from msgspec.structs import replace

from tests.games.hexbattle.field import AT, RULES, lay_out, phase
from woth_tui.game.view import Beat, plain
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator.view.counters import creature_kind
from woth_tui.games.hexbattle.rules import events as ev
from woth_tui.games.hexbattle.rules.state import Effect
from woth_tui.games.hexbattle.view.log import way
from woth_tui.geometry.arcs import FACINGS
from woth_tui.geometry.grid import bits
from woth_tui.geometry.hexes import BOARD, DISTANCE, HEXES
from woth_tui.geometry.layout import Size

SIZES = [scale.counter for scale in BOARD.scales]
SMALL, MEDIUM, _, LARGEST = SIZES
each_size = pytest.mark.parametrize("size", SIZES)


def rows(pos, cell, size=SMALL):
    return GAME.presenter.tiles(pos, RULES, size)[AT[cell]].rows


def drawn(pos, cell, size=SMALL):
    return tuple(map(plain, rows(pos, cell, size)))


def tones(pos, cell, size):
    return {tone for row in rows(pos, cell, size) for span in row for tone in span.tone.split()}


def panel(pos, columns, height):
    return [" ".join(plain(row).split()) for row in GAME.presenter.summary(pos, RULES, Size(columns, height))]


def recap(before, pos, *events, side=0):
    return [plain(row) for row in GAME.presenter.recap([Beat(event, before, pos) for event in events], RULES, side)]


def test_a_counter_shows_type_banner_people_strength_facing_and_leader():
    pos = lay_out("G5 foot 4, A1 foot", "G6 dwarf:crossbows nw 5", ["n G5", "s A9", "s G6"], {"G6": "forest"})
    assert (drawn(pos, "G5"), drawn(pos, "G6"), drawn(pos, "A9")) == (("INF", "4vM@"), ("\\5M&", "dbw+"), ("@si",))
    assert drawn(pos, "G5", MEDIUM) == ("M@  4", "FOOT1", "\\\\//")
    assert drawn(pos, "A1", LARGEST) == ("M    7/7", "  2nd   ", "  FOOT  ", "   \\/")
    assert drawn(pos, "G6", LARGEST)[:3] == ("\\\\-", " dwarf  ", "crossbow")
    assert drawn(pos, "A9", LARGEST) == ("", "@sigrid")


@each_size
def test_each_facing_looks_different_and_so_does_being_engaged(size):
    assert len({drawn(lay_out(f"G5 foot {facing}", "M9 foot"), "G5", size) for facing in FACINGS}) == 6
    assert rows(lay_out("G5 foot", "G6 foot"), "G5", size) != rows(lay_out("G5 foot", "G8 foot"), "G5", size)


@each_size
@pytest.mark.parametrize("facing", FACINGS)
def test_the_fullest_counter_fits_and_loses_nothing(size, facing):
    pos = lay_out(f"G5 dwarf:heavy-foot {facing} 12", "G6 foot, G4 foot s", ["n G5"]).with_army(1, marker=AT["G5"])
    text = drawn(pos.with_unit(0, name="11th Dwarf Heavy Foot"), "G5", size)
    assert len(text) <= size.rows
    assert max(map(len, text)) <= size.columns
    assert all(sign in "".join(text) for sign in ("12", "@", "$", "D"))


@each_size
def test_a_dying_unit_does_not_look_like_a_fresh_one(size):
    pos = lay_out("A1 foot, C1 foot 5, E1 foot 2", "M9 foot")
    found = [tones(pos, cell, size) & {"hurt", "alarm"} for cell in ("A1", "C1", "E1")]
    assert found == [set(), {"hurt"}, {"alarm"}]


@each_size
def test_names_that_are_not_ascii_stay_off_the_board(size):
    pos = lay_out("A1 foot", "M9 foot", ["n G5", "n G3"]).with_leader(0, name="Zoë").with_leader(1, name="石")
    assert drawn(pos, "G5", size)[-1] == "@ZO"
    assert drawn(pos, "G3", size)[-1].isascii()
    assert creature_kind("石", "red").short.isascii()


def test_the_small_panel_shows_orders_attempts_effects_and_who_is_nearest_death():
    pos = lay_out("G5 foot 5, A1 foot 6", "G6 horse 2", ["n G5", "s G7"]).with_leader(0, attempted=True)
    pos = phase(pos.with_effect(0, Effect("retinue", 0, "next-turn")), "movement").pos
    assert [row for row in panel(pos, 25, 8) if row] == [
        "Orders W * C ** E *",
        "@AL spent @si ready",
        "G5 Retinue",
        "─ Nearest death ─────────",
        "G6 Horse 2 **....",
        "G5 1st Foot 5 *****..",
    ]
    assert "G5 Retinue until North's next turn" in panel(pos, 67, 21)


def test_a_long_roster_says_how_many_more_and_how_many_are_lost():
    pos = lay_out(", ".join(f"{letter}1 foot" for letter in "ABCDEFGHIJKLM"), "M9 foot")
    later = pos.with_unit(0, state="destroyed", strength=0).with_unit(12, strength=1)
    shown = panel(later, 39, 14)
    assert shown[-1] == "3 more, 1 lost"
    assert shown[4].startswith("M1 Foot 1 *......")
    assert all(len(panel(pos, *room)) == len(panel(later, *room)) for room in ((24, 5), (25, 8), (39, 14), (67, 21)))


def test_a_way_is_a_shortest_walk_and_goes_round_a_river():
    for end in HEXES:
        cells = way(AT["C3"], end)
        assert [DISTANCE[AT["C3"]][cell] for cell in cells] == list(range(DISTANCE[AT["C3"]][end] + 1))
    round_it = way(AT["A1"], AT["C1"], bits([AT["B1"]]))
    assert [BOARD.names[cell] for cell in round_it] == ["A1", "A2", "B2", "C1"]


def test_the_log_names_the_hex_of_the_event_and_dulls_the_dice_that_fail():
    pos = lay_out("A1 archers", "M9 foot")
    told = GAME.presenter.words(ev.Attacked(0, 1, (AT["G3"], AT["G7"]), True, (2, 5), 4, 1), pos, RULES)
    assert plain(told.line) == "North's Archers G3 shoots Foot G7 on 4+: [2][5] 1 hit."
    assert [span.tone for span in told.line if "die" in span.tone] == ["dull-die", "die"]
    assert (told.motion, len(told.cells)) == ("shot", 5)


def test_the_recap_puts_the_worst_first_and_gathers_the_rest():
    before = lay_out("G5 foot, C5 archers", "G6 horse, C7 archers, A9 foot, B9 foot, C9 foot, D9 foot")
    pos = before.with_unit(0, state="destroyed", strength=0).with_unit(1, strength=4).with_unit(2, strength=5)
    events = [
        ev.Advanced((4, 5, 6, 7), (), 1),
        ev.Hurt(1, 3, AT["C5"], 2, 4),
        ev.Hurt(2, 0, AT["G6"], 1, 5),
        ev.Hurt(0, 2, AT["G5"], 3, 4),
        ev.Destroyed(0, 2, AT["G5"], "break"),
    ]
    assert recap(before, pos, *events) == [
        "Horse G6 routed Foot G5!",
        "Archers C7 hit Archers C5 for 2: 4 left.",
        "Foot G5 hit Horse G6 for 1: 5 left.",
        "1st Foot A9, 2nd Foot B9 and 2 more moved.",
    ]


def test_the_recap_shortens_long_names_and_tells_of_the_marker():
    before = lay_out("G5 goblin:light-foot", "G7 dwarf:heavy-foot").with_army(0, marker=AT["G6"])
    before = replace(before, units=tuple(replace(unit, name=f"12th {unit.name}") for unit in before.units))
    pos = before.with_unit(1, hex=AT["G6"]).with_unit(0, strength=3)
    assert recap(before, pos, ev.Hurt(0, 1, AT["G5"], 4, 3)) == [
        "12th Dwarf Heavy Foot G6 took the victory marker!",
        "Dwarf Foot G6 hit Goblin Foot G5 for 4: 3 left.",
    ]
