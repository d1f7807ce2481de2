"""A campaign that travels, on a small written definition: stops, the company, pace, the nemesis and withdrawing."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.campaign.kit import play_off, play_stage
from woth_tui.aftermath.events import Narrated, Rolled
from woth_tui.aftermath.forces import Performance, Report
from woth_tui.campaign import course, library, pages
from woth_tui.campaign.course import Terms
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.journey import foes, nemesis, roads, squad, stops
from woth_tui.campaign.store import Campaign
from woth_tui.engine.questions import Roll
from woth_tui.errors import FileError, UserError
from woth_tui.geometry.square import TABLE

WALK = Path(__file__).with_name("walk.toml").read_text(encoding="utf-8")


def written(home, text=WALK):
    path = home.root / "walk.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return library.read(home, path)


@pytest.fixture
def walk(home):
    return Campaign.create(home, written(home), Terms(), 1)


def answer(play, *answers):
    for each in answers:
        play.roll((each,)) if isinstance(each, int) else play.choose(play.answer_called(each))
    return play


def finished(play, die=4):
    """With every die the same, and the computer's choices."""
    while play.question:
        if isinstance(play.question, Roll):
            play.roll((die,) * play.question.count)
        else:
            play.choose(aftermath_game("woth").evaluator.best(play))
    return play


def stop(rules, roster, key, *answers):
    roster = course.go(rules, roster, key)
    return course.after_stop(rules, roster, finished(answer(stops.stop_play(rules, roster), *answers)).pos)


def fought(rules, roster, winner, fell=(), die=4, **more):
    """A battle with this result, in which the fighters with these names fell, and its aftermath."""
    everyone = (fighter for force in squad.sides(roster) for fighter in force.fighters)
    showings = tuple(
        Performance(f.id, fell="was brained", rolls=("fallen",)) if f.name in fell else Performance(f.id)
        for f in everyone
    )
    roster = replace(roster, stage="aftermath", report=Report(winner, (0, 0), showings, **more))
    play = finished(course.aftermath_play(rules, roster), die)
    return course.after_aftermath(rules, roster, play.pos), play


def with_traits(rules, roster, *keys):
    return roster.with_forces(rules.given(roster.force, keys))


def with_trek(roster, **changes):
    return replace(roster, trek=replace(roster.trek, **changes))


# Forks


def test_it_starts_at_a_fork_that_tells_what_is_known(walk):
    tree, ford, swap, spring = roads.open_roads(walk.rules, walk.roster)
    assert (walk.roster.stage, walk.roster.trek.lead, walk.roster.force.purse) == ("road", 3, 6)
    assert tree.facts == ()
    assert "Against: Howl, 3 strong and a little weaker than you." in ford.facts
    assert "Prize: 3 figs." in ford.facts
    assert swap.facts[0].startswith("Hide, 4 figs: Thick hide")
    assert spring.facts[0].startswith("Heal: Everyone is rested")


def test_a_road_that_is_not_open_is_refused(walk):
    with pytest.raises(UserError, match="peak"):
        walk.go("peak")


def test_a_road_chosen_at_a_fork_that_has_gone_is_not_taken(walk):
    fork = walk.roster
    walk.go("spring")
    play_stage(walk)
    walk.go("ford", fork)
    assert walk.roster.stage == "road"


# Encounters, camps and markets


@pytest.mark.parametrize(
    ("die", "traits", "works"), [(3, (), False), (4, (), True), (3, ("thick-hide",), True), (4, ("soft-spot",), False)]
)
def test_a_choice_is_rolled_for_with_the_fighters_traits(walk, die, traits, works):
    roster = stop(walk.rules, with_traits(walk.rules, walk.roster, *traits), "tree", "climb", die)
    assert (roster.force.purse, roster.trek.marks) == ((10, ("honey",)) if works else (6, ()))
    assert sum(any(trait.rests for trait in f.traits) for f in roster.force.fighters) == (0 if works else 1)
    assert roster.trek.heart == (2 if works else 1)  # an encounter never takes the last


def test_a_scene_names_a_fighter_and_shows_odds_costs_and_what_is_barred(walk):
    roster = course.go(walk.rules, with_traits(walk.rules, walk.roster, "thick-hide"), "tree")
    play = stops.stop_play(walk.rules, roster)
    name = play.pos.fighter(0, play.pos.visit.who).name
    told = [event.text for event in play.events if isinstance(event, Narrated)]
    assert told == [f"{name} hears humming.", "(Roar: that would take yeti.)"]
    climb, pay = play.choice.options
    assert climb.details[0] == "4 in 6 (4+ on a D6 +1 Thick hide): 4 figs; it will be remembered."
    assert pay.details == ("Costs 2 figs.", f"Gor falls behind by 2 days; {name} leaves for good.")


def test_one_who_leaves_is_remembered(walk):
    roster = stop(walk.rules, walk.roster, "tree", "pay")
    assert (len(roster.force.fighters), len(roster.parted), roster.force.purse, roster.trek.lead) == (5, 1, 4, 4)


@pytest.mark.parametrize(("die", "second"), [(6, "bear"), (1, None)])
def test_a_sequel_needs_its_mark_and_no_encounter_comes_twice(walk, die, second):
    roster = course.go(walk.rules, stop(walk.rules, walk.roster, "tree", "climb", die), "stump")
    assert stops.drawn(walk.rules, roster) == second


def test_a_camp_heals_or_trains_but_not_both(walk):
    hurt = with_traits(walk.rules, walk.roster, "hurt")
    healed, trained = (stop(walk.rules, hurt, "spring", way).force.fighters[0] for way in ("heal", "train"))
    assert (len(healed.traits), healed.experience) == (0, 0)
    assert (len(trained.traits), trained.experience) == (1, 1)


def test_a_market_sells_each_thing_once_and_only_what_can_be_paid_for(walk):
    play = stops.stop_play(walk.rules, course.go(walk.rules, walk.roster, "swap"))
    assert [item.text for item in play.choice.options] == ["hide", "wolf", "done"]
    assert [item.text for item in answer(play, "wolf").choice.options] == ["hide", "done"]
    ours = answer(play, "hide", "wolf").pos.forces[0]
    assert (ours.purse, ours.fighters[-1].name, ours.fighters[-1].traits[0].name) == (0, "Wolf", "Thick hide")


# The company


def test_the_hurt_are_suggested_for_the_bench_and_only_the_squad_takes_the_field(walk, home):
    force = walk.roster.force
    hurt = [f.given(walk.rules.growth.traits["hurt"]) for f in force.fighters[2:4]]
    roster = course.go(walk.rules, walk.roster.with_forces(force.changed(hurt[0]).changed(hurt[1])), "ford")
    assert set(roster.benched) == {fighter.id for fighter in hurt}
    figures = course.battle_play(home, walk.rules, roster).pos.figures
    assert [f.id for f in figures if f.side == 0] == ["player-1", "player-2", "player-5", "player-6"]


@pytest.mark.parametrize("ids", [["player-1", "player-2"], ["player-2"], ["player-2", "player-2"], ["x", "y"]])
def test_the_wrong_bench_is_refused(walk, ids):
    walk.go("ford")
    with pytest.raises(UserError, match="sit"):
        walk.bench(ids)


def test_the_fallen_come_back_hurt_and_the_bench_is_rested(walk):
    force, trait = walk.roster.force, walk.rules.growth.traits["hurt"]
    roster = course.go(walk.rules, walk.roster.with_forces(force.changed(force.fighters[3].given(trait))), "ford")
    after, _ = fought(walk.rules, roster, 0, fell=["Ug"])
    assert [f.name for f in after.force.fighters if f.has(trait)] == ["Ug"]
    assert [f.battles for f in after.force.fighters if f.id in roster.benched] == [0, 0]


@pytest.mark.parametrize(
    ("winner", "withdrew", "left"),
    [(0, False, (9, 2, 2)), (None, False, (6, 2, 2)), (1, False, (3, 1, 2)), (1, True, (6, 2, 1))],
)
def test_what_each_result_costs(walk, winner, withdrew, left):
    roster, _ = fought(walk.rules, course.go(walk.rules, walk.roster, "ford"), winner, withdrew=withdrew)
    assert (roster.force.purse, roster.trek.heart, roster.trek.lead) == left
    assert (roster.stage, roster.roads) == ("road", ("peak",))


@pytest.mark.parametrize(("withdrew", "at"), [(False, "home"), (True, "ford")])
def test_the_last_heart_ends_it_unless_the_force_withdraws(walk, withdrew, at):
    roster = course.go(walk.rules, with_trek(walk.roster, heart=1), "ford")
    assert fought(walk.rules, roster, 1, withdrew=withdrew)[0].at == at


def test_the_further_from_its_own_edge_the_likelier_a_fighter_is_caught(walk, home):
    play = course.battle_play(home, walk.rules, course.go(walk.rules, walk.roster, "ford"))
    cells = [TABLE.index[cell] for cell in ("A7", "B7", "C9", "D24")]
    ours = [replace(figure, cell=cell) for figure, cell in zip(play.pos.figures, cells, strict=False)]
    pos = replace(play.pos, figures=(*ours, *play.pos.figures[4:]))
    assert list(squad.stragglers(play.rules, pos).values()) == [0, 0, 1, 3]


@pytest.mark.parametrize(("die", "results"), [(3, ["Gets away"]), (2, ["Caught", "Still dead"])])
def test_a_straggler_rolls_to_get_away(walk, die, results):
    roster = course.go(walk.rules, walk.roster, "ford")
    report = Report(1, (0, 0), (Performance("player-6", caught_on=2),), withdrew=True)
    play = finished(course.aftermath_play(walk.rules, replace(roster, stage="aftermath", report=report)), die)
    assert [event.result for event in play.events if isinstance(event, Rolled)] == results


def test_to_resign_is_to_withdraw(walk):
    walk.go("ford")
    walk.fight()
    match = walk.match()
    match.resign(0)
    walk.finish(match)
    assert play_stage(walk).roster.log[0].withdrew
    assert not any(fighter.experience for fighter in walk.roster.force.fighters)
    assert walk.roster.trek.heart == 2


# Enemies


def test_an_enemy_is_cut_down_or_trained_to_keep_pace(walk):
    for key, low, high in (("ford", 0.7, 0.95), ("peak", 1.1, 1.4)):
        rival = foes.opponent(walk.rules, walk.roster, key)
        ours, theirs = foes.mights(walk.rules, walk.roster, walk.roster.definition.battles[key], rival)
        assert low <= theirs / ours <= high


def test_the_enemy_met_is_the_one_seen_from_the_fork(walk):
    seen = foes.opponent(walk.rules, walk.roster, "ford")
    walk.go("ford")
    assert walk.roster.sides[1] == seen


def test_nothing_is_rolled_for_those_who_will_not_be_met_again(walk):
    roster = course.go(walk.rules, walk.roster, "ford")
    _, play = fought(walk.rules, roster, 0, fell=[fighter.name for fighter in roster.sides[1].fighters])
    assert not [event for event in play.events if getattr(event, "side", 0) == 1]


# The nemesis


@pytest.mark.parametrize(("lead", "more"), [(3, ()), (2, ("dawn",))])
def test_a_nemesis_in_sight_can_be_faced(walk, lead, more):
    assert roads.open_keys(with_trek(walk.roster, lead=lead)) == (*walk.roster.roads, *more)


def test_one_that_has_caught_up_can_be_fled_from_only_once(walk):
    caught = with_trek(walk.roster, lead=0)
    assert roads.open_keys(caught) == ("dawn", nemesis.FLEE)
    fled = course.go(walk.rules, caught, nemesis.FLEE)
    assert (fled.force.purse, fled.trek.lead, fled.stage) == (3, 2, "road")
    assert roads.open_keys(with_trek(fled, lead=0)) == ("dawn",)


def meet(walk, roster):
    return course.go(walk.rules, with_trek(roster, lead=0), "dawn")


def test_it_remembers_whom_it_killed_and_says_so(walk):
    first = meet(walk, walk.roster)
    assert pages.story(first) == "It is Gor.\nEars!"
    victim = squad.sides(first)[0].fighters[1].name
    after, _ = fought(walk.rules, first, 1, fell=[victim], die=2)
    assert (after.roads, after.trek.lead, after.day) == (walk.roster.roads, 3, 1)
    assert pages.story(meet(walk, after)).endswith(f"I ate {victim} at Dawn.")


def test_no_roll_kills_it_but_its_second_fall_does(walk):
    first = meet(walk, walk.roster)
    scarred, _ = fought(walk.rules, first, 0, fell=["Gor"], die=2)
    assert any(trait.injury for trait in scarred.nemesis.traits)
    second = meet(walk, scarred)
    assert second.nemesis.level > first.nemesis.level
    assert "Where is Ug?" in pages.story(second)
    dead, _ = fought(walk.rules, second, 0, fell=["Gor"], die=6)
    assert (dead.nemesis, dead.graves[-1].fighter.name) == (None, "Gor")
    assert roads.open_keys(dead) == dead.roads
    assert nemesis.news(dead) == ["Slain by Ug at Dawn."]
    walk._write(dead)
    assert Campaign(walk.home, walk.folder).roster == dead


# Being killed


def test_a_stop_counts_once_and_rolls_the_same_when_its_save_is_lost(walk):
    walk.go("tree")
    first = play_off(walk.match())
    first.file.path.unlink()
    for stale in walk.folder.glob("stop-*"):
        stale.unlink()
    again = Campaign(walk.home, walk.folder)
    second = play_off(again.match())
    assert second.play.pos == first.play.pos
    again.finish(second)
    walk.finish(first)
    assert len(walk.roster.visits) == 1


# Mistakes


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('gives = ["hurt"]', 'gives = ["hurts"]', r"at encounters.bees.choices\[0\].otherwise: .*'hurts'"),
        ('after = "honey"', 'after = "jam"', "at encounters.bear.after: .*'jam'"),
        ('helped_by = ["save"]', 'helped_by = ["luck"]', r"choices\[0\].helped_by: .*'luck'"),
        ("{who} hears", "{whom} hears", "at encounters.bees.text: in braces: .*'whom'"),
        ('next = "stump"', 'next = "stumps"', "at stops.tree.next: .*'stumps'"),
        ('{ label = "Run" }', '{ label = "Run", then.text = "{x}" }', r"at encounters.bear.choices\[0\].then"),
        (
            '{ label = "Run" }, { label = "Share",',
            '{ label = "Run", cost = 1 }, { cost = 1, label = "Share",',
            "open to anybody",
        ),
        ('broken = "home"', 'broken = "away"', "at company.broken: .*'away'"),
        ('battles = ["dawn"]', 'battles = ["ford"]', "at nemesis.battles"),
        ('briefing = "It is {nemesis}."', 'briefing = "x", victory.next = "peak"', "with the nemesis has no 'next'"),
        ('first = "cave"', 'first = "ford"', "only the 'first' place can be a home"),
        ("[0.75, 1.25]", "[1.25, 0.75]", "at pace: give the lesser share first"),
        ("squad = 3", "squad = 7", "at company: its 'squad' cannot be more"),
    ],
)
def test_mistakes_are_named(home, old, new, problem):
    assert old in WALK
    with pytest.raises(FileError, match=problem):
        written(home, WALK.replace(old, new))
