import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.deadwars.table import RULES
from woth_tui.ai.simulate import new_play, play_out
from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.game.referee import Request
from woth_tui.games.deadwars.forces.warbands import WARBAND, Warband, check, library, points, random_warband
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.storage.home import Home

FROZEN = Path(__file__).parents[3] / "frozen" / "v1" / "warband.json"


def text(first=None, count=3, others="orc", name="Test"):
    figures = [{"name": "Ann", "race": "human", **(first or {})}] + [{"name": "Bob", "race": others}] * (count - 1)
    return json.dumps({"format": "woth-warband", "version": 1, "name": name, "figures": figures})


def test_there_is_a_legal_ready_made_warband_for_each_race(home):
    bands = [item.value for item in library(home).items()]
    counts = [Counter(figure.race for figure in band.figures) for band in bands]
    assert sorted(race for count in counts for race in count if count[race] >= 4) == sorted(RULES.races)
    assert all(points(RULES, band.figures) >= RULES.limits.points - 2 for band in bands)


def test_the_frozen_version_1_file_loads(home):
    band = library(home).read(FROZEN)
    assert (band.name, points(RULES, band.figures), band.figures[1].id) == ("Frozen Few", 39, "gruk-1")


@pytest.mark.parametrize(
    ("file", "problem"),
    [
        (text(count=2), "3 to 6 figures, not 2"),
        (text(count=7), "3 to 6 figures, not 7"),
        (
            text({"items": ["power-melee-weapon", "energy-gun", "shield", "medium-armour"]}, 6, "dwarf"),
            "1 point over the limit of 74",
        ),
        (text({"race": "hobbit"}), "Ann: unknown race 'hobbit'"),
        (text({"items": ["riffle"]}), "Did you mean rifle"),
        (text({"items": ["rifle", "mg"]}), "at most one gun"),
        (text({"items": ["melee-weapon", "power-melee-weapon"]}), "at most one melee weapon"),
        (text({"items": ["light-armour", "heavy-armour"]}), "at most one armour"),
        (text({"items": ["shield", "shield"]}), "at most one Shield"),
        (text({"items": ["bloodpak", "bloodpak"]}), "at most one Bloodpak"),
        (text({"items": ["dual-melee-weapon", "shield"]}), "no Shield with Dual"),
        (text({"items": ["shield", "two-handed-melee-weapon"]}), "no Two Handed Melee Weapon with Shield"),
        (text({"perks": [{"name": "Cheat", "stat": "sh", "value": 5}]}), "earned in campaigns"),
        (text(name="Random"), "cannot be called"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_an_illegal_warband_is_refused_with_the_reason(home, file, problem):
    with pytest.raises(UserError, match=problem):
        library(home).paste(file)


def test_74_points_and_names_in_any_case_are_accepted(home):
    band = library(home).paste(
        text({"race": " HUMAN", "items": ["Power Melee Weapon", "energy_gun", "shield", "bloodpak"]}, 6, "dwarf")
    )
    assert points(RULES, band.figures) == 74


@given(st.integers(0, 10**9))
def test_a_random_warband_is_legal_and_survives_its_file(seed):
    band = random_warband(RULES, Stream(seed))
    check(RULES, band)
    assert WARBAND.loads(WARBAND.dumps(band).decode(), "x") == band


def names(homes, seed=1, **given):
    options = GAME.settle(RULES, homes, {key.replace("_", "-"): value for key, value in given.items()})
    return GAME.referee.setup(RULES, Request(options, seed, homes)).names


def test_each_side_takes_its_warband_from_its_own_home_or_a_file(home, tmp_path):
    other = Home(tmp_path / "other")
    library(other).add(Warband("Guests", (Fighter("G", "elf"),) * 3))
    assert names((home, other), p1_warband=str(FROZEN), p2_warband="guests") == ("Frozen Few", "Guests")
    with pytest.raises(UserError, match="unknown warband 'guests'"):
        names((home, other), p1_warband="guests")


def test_the_two_sides_never_share_a_name(home):
    assert names((home, home), p1_warband="pale hunt", p2_warband="Pale Hunt") == ("Pale Hunt", "Pale Hunt 2")
    assert all(names((home, home), seed, p2_warband="pale hunt")[1] == "Pale Hunt" for seed in range(12))


def test_figures_have_ids_of_their_own_even_if_both_sides_bring_one_file(home):
    options = GAME.settle(RULES, (home, home), {"p1-warband": str(FROZEN), "p2-warband": str(FROZEN)})
    pos = GAME.referee.setup(RULES, Request(options, 1, (home, home)))
    assert [figure.id for figure in pos.figures] == ["p1-1", "p1-2", "p1-3", "p2-1", "p2-2", "p2-3"]


def test_house_rules_add_races_and_items_and_may_outlaw_every_ready_made_warband(home):
    (folder := home.root / "content" / "deadwars").mkdir(parents=True)
    (folder / "mine.toml").write_text(
        "[limits]\npoints = 30\n[battle]\nrounds = 2\nshrine_gap = 30\n[terrain]\nwall = 200\n"
        '[races.troll]\nname = "Troll"\nlives = 9\npoints = 5\nstats = {sp = 6, ch = 2, as = 6, sh = 6, do = 6}\n'
        '[items.grenade]\nname = "Grenade"\nkind = "gun"\npoints = 1\nrange = 4\ntraits = ["blast", "deadly"]\n'
    )
    rules = GAME.referee.rules(home.content)
    assert not home.content.problems
    library(home).add(Warband("Trolls", (Fighter("T", "troll", ("grenade",)),) * 4))
    play = new_play(GAME, home, GAME.settle(rules, (home, home), {"p1-warband": "trolls"}), 1)
    assert play_out(GAME, play, ("easy", "normal"), 1).turns == 2
