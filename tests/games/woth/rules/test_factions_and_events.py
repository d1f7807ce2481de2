import pytest

from tests.games.woth.rules.test_deployment import fresh
from tests.games.woth.table import RULES, b, blood, fig, options, table
from tests.scripted import events, script
from woth_tui.engine.values import Modifier, Perk
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.events import Lobbed, Saved, Scrapped
from woth_tui.games.woth.rules.hits import Damage, Dodge, Hit, Thrown
from woth_tui.games.woth.rules.lobs import Lob
from woth_tui.games.woth.rules.omens import Omens
from woth_tui.games.woth.rules.turn import Rush, Scrap
from woth_tui.storage.rulebook import sections

CROWD = {"aa": b("A1", 1), "bb": "D16", "nn": b("X1", 2), "oo": "E17"}


def of(faction, cell, tokens=0):
    return b(cell, tokens, perks=RULES.factions[faction].perks)


def lob_terms(**figures):
    return events(script(table(Lob(0, 1), **figures), 1), Lobbed)[0].modifiers


def scrap_terms(faction):
    return events(script(table(Scrap(0, 1, (0, 0)), aa=of(faction, "A1"), nn="A2"), 1, 6), Scrapped)[0].modifiers[0]


def furthest(step, **figures):
    return max(int(cell[1:]) for cell in options(table(step, **figures)) if cell != "stay") - 1


def test_a_faction_gives_its_traits_to_every_figure_of_its_side_only(home):
    figures = fresh(home, **{"p2-faction": "yeti"}).figures
    assert {(figure.side, figure.perks) for figure in figures} == {(0, ()), (1, RULES.factions["yeti"].perks)}


def test_sasquatch_is_blurry_in_terrain_only_and_shy():
    assert lob_terms(aa="A1", nn=of("sasquatch", "D16")) == (Modifier(-2, "Blurry"),)
    assert lob_terms(aa="A1", nn=of("sasquatch", "D14")) == ()
    assert scrap_terms("sasquatch") == (Modifier(-1, "Shy"),)


def test_yeti_is_an_avalanche_in_mittens():
    assert scrap_terms("yeti") == (Modifier(1, "Avalanche"),)
    assert lob_terms(aa=of("yeti", "A1"), nn="X1") == (Modifier(-1, "Mittens"),)


def test_neanderthal_has_a_thick_skull_and_plods():
    assert events(script(table(Hit(1, 0), aa="A1", nn=of("neanderthal", "X1")), 6), Saved)[0].result == "block"
    assert furthest(Rush(0), aa=of("neanderthal", "A1")) == 4
    assert lob_terms(aa=of("neanderthal", "A1"), nn="X1") == (Modifier(-1, "Plodding"),)


def test_skunk_ape_is_rabid_with_a_short_fuse(home):
    assert [figure.blood for figure in fresh(home, **{"p1-faction": "skunk-ape"}).figures] == [1] * 6 + [0] * 6
    assert furthest(Rush(0), aa=of("skunk-ape", "A1")) == 11
    assert blood(script(table(Gain(0, ""), aa=of("skunk-ape", "A1", 2)), 2)) == [None]


def test_flores_is_a_puny_swarm(home):
    assert [figure.side for figure in fresh(home, **{"p1-faction": "flores"}).figures] == [0] * 8 + [1] * 6
    assert scrap_terms("flores") == (Modifier(-1, "Puny"),)


@pytest.mark.parametrize("faction", [f for f in RULES.factions.values() if f.flaw], ids=lambda f: f.name)
def test_the_rulebook_tells_each_faction_as_the_tables_do(home, faction):
    assert f"{faction.name} {faction.about} " in sections(home.content, "woth")["Factions"].replace("| ", "")


def test_perks_lengthen_dodges_and_throws():
    assert furthest(Dodge(0), aa=b("A1", 0, perks=(Perk("Springy", "dodge", 2),))) == 5
    assert furthest(Thrown(0, 1), aa="A1", nn=b("X1", 0, perks=(Perk("Long arms", "throw", 3),))) == 6


def test_frenzy_gives_blood_for_a_kill():
    play = table(Damage(1, 0), aa=b("A1", 0, perks=(Perk("Man-eater", "frenzy", 1),)), nn="X1")
    assert blood(script(play, 3, 4)) == [1, None]


def omen(total, *then, given=None, **figures):
    play = table(Omens(), *then, given={"events": True, **(given or {})}, **figures or CROWD)
    return script(play, total // 2, total - total // 2)


def test_events_are_off_by_default(home):
    assert not fresh(home).events
    assert table(Omens(), **CROWD).question is None


def test_volcano_feeds_everyone():
    assert blood(omen(2)) == [2, 1, 3, 1]


def test_rockfall_hits_everyone_in_a_piece():
    assert [step for step in script(omen(3), 1).stack if isinstance(step, Hit)] == [Hit(3, None), Hit(1, None)]


def test_the_sabre_tooth_hits_a_figure_outside_terrain_and_cannot_be_countered():
    play = omen(4, aa="A1", bb="D16", NN=b("X1", 4))
    assert play.question.sides == 2
    assert events(script(play, 2, 6), Saved)[0].result == "super-counter"
    assert blood(play) == [0, 0, 4]


def test_what_the_table_throws_is_moved_by_the_opponent():
    assert script(omen(4), 1, 1, 2, 2).question.player == 1


def test_cold_rain_takes_a_token_from_everyone():
    assert blood(omen(5)) == [0, 0, 1, 0]


@pytest.mark.parametrize(("total", "weather"), [(6, Modifier(-1, "Fog")), (9, Modifier(1, "Hail"))])
def test_weather_changes_lobs_until_the_next_event(total, weather):
    play = script(omen(total, Lob(1, 2), Omens(), Lob(1, 2)), 1, 3, 4, 1)
    assert [lob.modifiers for lob in events(play, Lobbed)] == [(weather,), ()]


def test_grunting_does_nothing():
    assert (blood(omen(7)), omen(7).question) == ([1, 0, 2, 0], None)


def test_rotten_fruit_feeds_one():
    assert blood(script(omen(8), 4)) == [1, 0, 2, 1]


def test_war_drums_feed_the_bloodless_of_the_side_behind():
    assert blood(omen(10, given={"score": (2, 0)})) == [1, 0, 2, 1]
    assert blood(omen(10)) == [1, 0, 2, 0]


def test_lightning_damages_the_bloodiest_with_no_save():
    assert omen(11).step == Damage(2, None)


def test_the_monolith_turns_a_coat():
    assert fig(script(omen(12), 1), "aa").side == 1
