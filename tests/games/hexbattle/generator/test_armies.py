from functools import cache
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.games.hexbattle.generator import checker
from tests.games.hexbattle.generator.helpers import RULES, TABLE, start, texts
from tests.scripted import script
from woth_tui.engine.play import Play
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.generator import armies
from woth_tui.games.hexbattle.generator.game import GAME
from woth_tui.games.hexbattle.generator.steps.muster import Recruit, muster_steps
from woth_tui.games.hexbattle.rules.troops import TROOPS
from woth_tui.geometry.layout import Size

DESIGNERS = ["foot"] * 4 + ["horse"] * 2 + ["archers"] * 2 + ["dwarf-foot"] * 2


def problems(keys, allowance, priced=False):
    army = armies.tally(TROOPS[key] for key in keys)
    return armies.army_problems(army, armies.terms_of(TABLE, allowance, "dwarf", priced))


def recruiting(allowance=11, hires="dwarf", **options):
    draft = replace(start([], **options).pos, allowance=allowance, phase="armies", active=0)
    return Play(RULES, draft.changing(0, hires=hires), [Recruit(0)])


@pytest.mark.parametrize(("size", "legal"), {11: 73, 13: 143, 14: 188, 15: 254, 16: 323, 17: 323, 18: 530}.items())
def test_the_number_of_legal_armies(size, legal):
    kinds = [key for key, troop in TROOPS.items() if troop.people == "human" and not troop.ranged]
    every = (
        army
        for army in combinations_with_replacement(kinds, size)
        if army.count("foot") + army.count("horse") >= size // 3
    )
    assert sum(not problems(army, size) for army in every) == legal


def test_the_designers_army_needs_mercenary_costs_or_a_trade():
    assert problems(DESIGNERS, 11, priced=True) == []
    assert problems(DESIGNERS, 11) == ["it spends 10 of an allowance of 11 units"]
    assert problems(DESIGNERS, 10) == []
    assert script(recruiting(mercenary_costs="true"), *DESIGNERS).question is None
    assert "done" not in texts(script(recruiting(), *DESIGNERS))


@pytest.mark.parametrize(
    ("army", "problem"),
    [
        (["light-foot"] * 6, "at least 6 of 11 units must be blue, not 5"),
        (["heavy-foot", "archers", "light-horse"], "1 red foot needs 2 green foot, not 1"),
        (["heavy-horse", "archers", "light-foot"], "1 red cavalry needs 2 green cavalry, not 0"),
        (["horse"] * 4, "at most 3 of 11 units may be cavalry, not 4"),
        (["crossbows"] * 4, "at most 3 of 11 units may be ranged, not 4"),
        (["goblin-foot"] * 4, "at most 3 of 11 units may be mercenaries, not 4"),
    ],
)
def test_each_limit(army, problem):
    assert problems(army + ["foot"] * (11 - len(army)), 11) == [problem]


def test_mercenaries_and_archers_count_as_greens_for_a_red():
    assert problems(["heavy-foot", "archers", "dwarf-light-foot"] + ["foot"] * 8, 11) == []


def test_goblins_are_cheap_and_the_fraction_is_lost():
    play = script(recruiting(hires="goblin", mercenary_costs="true"), *["goblin-foot"] * 3, *["foot"] * 8)
    assert "done" in texts(play)  # 10.25 spent
    assert "foot" not in texts(play)
    assert script(play, "goblin-archers").pos.forces[0].size == 12


@settings(max_examples=12)
@given(st.sampled_from(["dwarf", "goblin"]), st.booleans(), st.integers(4, 6), st.randoms())
def test_a_unit_is_offered_exactly_if_some_legal_army_has_it(hires, priced, allowance, random):
    """Small allowances, so that every army can be tried against the separate checker."""
    terms = armies.terms_of(TABLE, allowance + 3, hires, priced)
    keys = [key for key, troop in TROOPS.items() if troop.people in ("human", hires)]
    army = ["foot"] * 3

    @cache
    def possible(army):
        units = [TROOPS[key]._asdict() for key in army]
        faults = checker.army_faults(units, terms.allowance, priced)
        cost = terms.spent(armies.tally(TROOPS[key] for key in army))
        return not faults or (cost < 4 * terms.allowance and any(possible(tuple(sorted((*army, k)))) for k in keys))

    while offered := [troop.key for troop in armies.recruits(armies.tally(TROOPS[key] for key in army), terms)]:
        if terms.allowance - len(army) <= 2:
            assert offered == [key for key in keys if possible(tuple(sorted((*army, key))))]
        army.append(random.choice(offered))
    assert checker.army_faults([TROOPS[key]._asdict() for key in army], terms.allowance, priced) == []


@pytest.mark.parametrize(
    ("army", "wanted", "why"),
    [
        (["horse"] * 3, "light-horse", "at most 3 of 11 units may be cavalry, not 4"),
        (["horse"], "heavy-horse", "the green cavalry that red cavalry needs would make too many cavalry"),
        (["heavy-foot"], "heavy-foot", "the army would need 6 more blue and 4 more green foot, with room for 9"),
        ([], "goblin-foot", "this side may not hire goblin units"),
    ],
)
def test_a_refused_unit_is_explained(army, wanted, why):
    play = script(recruiting(), *army)
    assert wanted not in texts(play)
    assert GAME.presenter.refusal(play, wanted) == f"No {TROOPS[wanted].title}: {why}."


def test_every_limit_is_shown_while_recruiting():
    play = script(recruiting(mercenary_costs="true"), "dwarf-heavy-foot", "horse")
    assert [" ".join(plain(row).split()) for row in GAME.presenter.summary(play.pos, RULES, Size(24, 9))] == [
        "North spent 2.5 of 11",
        "Blue 1 min 5",
        "Green foot 0 min 2",
        "Cavalry 1 max 3",
        "Ranged 0 max 3",
        "Mercenaries 1 max 3",
        "1 M CAV 1 H DWF",
    ]


def test_one_die_sizes_both_armies_and_a_roll_off_gives_the_dwarves():
    play = script(start(muster_steps(), vp="6"), 4, 2, 5)
    assert play.pos.allowance == 16
    assert [force.hires for force in play.pos.forces] == ["goblin", "dwarf"]
    assert [force.hires for force in start(muster_steps(), mercenaries="none").pos.forces] == ["human"] * 2


def test_a_trade_costs_a_unit_and_brings_a_marker():
    play = script(start(muster_steps(), mercenaries="north-dwarves"), "forests", "A1", "B4", "G2")
    assert texts(play) == ["A1", "G2", "B4"]
    script(play, "B4", *DESIGNERS, "none")
    assert (play.choice.player, play.pos.forces[0].marker, play.pos.forces[0].size) == (1, "B4", 10)


def test_ramparts_must_leave_room_for_the_marker_behind():
    play = script(start(muster_steps(), mercenaries="none"), "ramparts", "C1")
    assert "E1" not in texts(play)
    assert "behind a rampart" in GAME.presenter.refusal(play, "E1")
    assert texts(script(play, "E3")) == ["D2", "E2"]
