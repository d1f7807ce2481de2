"""Fates, scores, and the chronicle of a journey."""

import pytest
from msgspec.structs import replace

from tests.campaign.finished import ended
from tests.campaign.kit import RULES, definition, force, run_steps
from woth_tui.aftermath.forces import Grave
from woth_tui.aftermath.phases import FillRanks
from woth_tui.campaign import course, export
from woth_tui.campaign.games import CampaignTables
from woth_tui.campaign.journey import chronicle, ending
from woth_tui.campaign.roster import Fought, Visited
from woth_tui.game.view import plain

WOTH = RULES["woth"]


@pytest.fixture
def won(home):
    return ended(course.found(home, definition("woth-expedition"), course.Terms(), 1))


def with_fates(roster, **fates):
    return replace(roster, definition=replace(roster.definition, fates=fates))


def texts(roster):
    return {fate.name: fate.text for fate in ending.fates(WOTH, roster)}


def test_each_fighter_gets_the_fate_that_fits_with_its_own_record(won):
    leader, *others = (replace(fighter, traits=(), battles=1) for fighter in won.force.fighters[:8])
    traits = WOTH.growth.traits
    scar = next(trait for trait in traits.values() if trait.injury and not (trait.fleeting or trait.rests))
    cast = {
        "leader": leader,
        "champion": replace(others[0], kills=3),
        "scarred": others[1].given(scar),
        "trickster": others[2].given(traits["roar"]),
        "green": replace(others[3], battles=0),
        "other": others[4],
    }
    roster = with_fates(won, **{key: (f"{{who}} is {key}.",) for key in ending.FATES})
    grave = Grave(others[6], "player", 1, "Splat.", "The Tar Pit")
    roster = replace(roster.with_forces(won.force.having(cast.values())), parted=(others[5],), graves=(grave,))
    wanted = {
        f.name: f"{f.name} is {key}." for key, f in (cast | {"parted": others[5], "nemesis": won.nemesis}).items()
    }
    assert texts(roster) == wanted | {others[6].name: f"{others[6].name} died at The Tar Pit. Splat."}
    assert ending.fates(WOTH, roster)[1].record.endswith("; 1 battle, 3 kills")


def test_no_fate_is_told_twice_and_the_seed_chooses(won):
    lost = with_fates(replace(won, at="lost"), beaten=tuple(f"{{who}} sulks {n}." for n in range(4)))
    told = list(texts(lost).values())
    assert sorted(text[-2] for text in told if "sulks" in text) == list("0123")
    assert told[4] == f"{lost.force.fighters[4].name} was never called on to fight."
    assert len({tuple(texts(replace(lost, seed=str(seed))).values()) for seed in range(6)}) > 1


def test_a_slain_nemesis_and_a_turncoat_are_told(won):
    traitor, theirs = won.force.fighters[1], won.forces["nemesis"]
    roster = won.with_forces(won.force.without(traitor.id), theirs.having((*theirs.fighters, traitor)))
    grudge = replace(won.grudge, victor="Ug", beaten_at="The Ford")
    told = texts(replace(roster, trek=replace(won.trek, lead=None), grudge=grudge))
    assert told[grudge.name] == f"{grudge.name} was slain by Ug at The Ford."
    assert told[traitor.name] == f"{traitor.name} went over to {theirs.name}, and never came back."


def test_one_mouth_too_many_is_remembered_for_the_ending():
    ours = force("woth", "a", WOTH.growth.most + 2)
    play = run_steps("woth", [FillRanks(0)], ours=ours, travels=True)
    [gone] = play.pos.parted
    assert ours.find(gone.id) and not play.pos.forces[0].find(gone.id)


def test_the_score_is_the_sum_of_its_parts(home, won):
    lair = next(key for key, battle in won.definition.battles.items() if battle.role == "lair")
    log = tuple(Fought(key, "nemesis", winner, (0, 0)) for key, winner in ((lair, 0), ("meeting-1", 1), ("the-end", 0)))
    levels = home.content.tables("campaign", CampaignTables).difficulties
    roster = won.with_forces(replace(won.force.having(won.force.fighters[:4]), purse=10))
    roster = replace(roster, log=log, difficulty=levels["hard"], trek=replace(won.trek, heart=2, lead=None))
    roster = replace(roster, grudge=replace(won.grudge, falls=2))
    points = {part.key: part.points for part in ending.score(WOTH, roster)}
    assert points == {
        "victories": 200,
        "bosses": 650,
        "nemesis": 400,
        "survivors": 100,
        "purse": 50,
        "heart": 100,
        "difficulty": 375,
    }
    assert ending.total(ending.score(WOTH, replace(roster, at="lost", log=log[:2]))) == 812
    assert [ending.percent_for(level) for level in levels.values()] == [-35, 0, 25, 45, 80]


def test_the_chronicle_and_the_export_have_stops_withdrawals_and_where_the_dead_lie(won):
    camp = next(key for key, stop in won.definition.stops.items() if stop.kind == "camp")
    visits = Visited(camp, "Early", 0, story="First.", notes=("A note.",)), Visited(camp, "Late", 1, story="Last.")
    grave = Grave(won.force.fighters[1], "player", 1, "Splat.", "Late")
    roster = replace(won, visits=visits, graves=(grave,), log=(replace(won.log[0], winner=1, withdrew=True),))
    page = [*chronicle.chronicle(roster), *chronicle.graveyard(WOTH, roster)]
    for text in ("\n".join(map(plain, page)), export.markdown(WOTH, roster)):
        marks = ["Early, a camp", "First.", "- A note.", ": withdrew", "Late, a camp", "Died at Late. Splat."]
        assert sorted(marks, key=text.index) == marks
    assert "#### The score" in text and "WOTH-" in text
