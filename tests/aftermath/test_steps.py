"""The aftermath's rules, with scripted dice."""

import pytest
from msgspec.structs import replace

from tests.aftermath.kit import options
from tests.campaign.kit import RULES, force, has, notes, position, run_steps, traits, who
from tests.scripted import events, script
from woth_tui.aftermath.events import Headed, Rolled
from woth_tui.aftermath.forces import Performance
from woth_tui.aftermath.phases import Begin, Close, Result
from woth_tui.aftermath.rolls import Advance, RollOn
from woth_tui.aftermath.spoils import Spoils, TakeRest
from woth_tui.aftermath.state import Road
from woth_tui.aftermath.tables import MOST_FIGHTERS, Enlistment, Reward
from woth_tui.campaign.games import aftermath_game
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Choice
from woth_tui.engine.values import Modifier

ROWS = [
    (game, name, start)
    for game, rules in RULES.items()
    for name, table in rules.growth.rolls.items()
    for start in table.starts
]


def dice_for(table, total):
    return (total,) if table.dice == 1 else (total // 2, total - total // 2)


# The tables


@pytest.mark.parametrize(("game", "name", "start"), ROWS)
def test_each_row_of_each_table_does_what_it_says(game, name, start):
    growth = RULES[game].growth
    table, row = growth.rolls[name], growth.rolls[name].rows[str(start)]
    for key in row.gives or (None,):
        ours = force(game, "a", a1={"kind": "archers"} if game == "hex" else {})
        play = script(run_steps(game, [RollOn(0, "a1", name)], ours=ours), *dice_for(table, start))
        assert events(play, Rolled)[0].result == row.name
        if row.dead:
            assert (who(play, "a1"), [grave.fighter.id for grave in play.pos.graves]) == (None, ["a1"])
            continue
        if isinstance(play.question, Choice):
            assert options(play) == list(row.gives)
            script(play, key)
        assert has(play, "a1") == ([growth.traits[key].name] if key else [])
        assert who(play, "a1").losses == row.losses
        assert [step.table for step in play.stack] == ([row.then] if row.then else [])


@pytest.mark.parametrize(
    ("game", "table", "deadly"),
    [
        ("woth", "fallen", [2, 3, 4]),
        ("woth", "mushrooms", [1]),
        ("deadwars", "injuries", [2]),
        ("deadwars", "slain", [1, 2, 3]),
        ("hex", "routed", [2, 3, 4]),
        ("hex", "struck-down", [1, 2]),
    ],
)
def test_the_totals_that_kill_are_the_rulebooks(game, table, deadly):
    rolled = RULES[game].growth.rolls[table]
    totals = range(rolled.dice, rolled.dice * 6 + 1)
    ends = {n: script(run_steps(game, [RollOn(0, "a1", table)]), *dice_for(rolled, n)) for n in totals}
    assert [n for n, play in ends.items() if play.pos.graves] == deadly


def test_a_messy_death_is_harder_to_come_back_from():
    fell = Performance("a1", fell="was Butchered by B1", rolls=("fallen",), luck=(Modifier(-1, "the mess"),))
    play = script(run_steps("woth", [Result(), Begin("fallen")], fell), 2, 3)
    (grave,) = play.pos.graves
    assert grave.epitaph.startswith("Was Butchered by B1. ")
    assert [deed.text for deed in grave.fighter.history] == [
        "Fought at Here. Was Butchered by B1.",
        "Is gone for good.",
    ]
    assert play.pos.notes == ("A1 (Team A) is gone for good.",)


def test_nobody_has_an_injury_twice():
    ours = force("woth", "a", a1=traits("woth", "mashed-hand"))
    play = script(run_steps("woth", [RollOn(0, "a1", "scars")], ours=ours), 1)
    assert (has(play, "a1"), notes(play)) == (["Mashed hand"], ["A1 is no different for it."])


def test_an_advance_is_never_wasted():
    ours = force("woth", "a", a1=traits("woth", *RULES["woth"].growth.rolls["advances"].row(6).gives))
    play = script(run_steps("woth", [Advance(0, "a1")], ours=ours), 3, 3)
    assert {"good-arm", "born-cross"} < set(options(play))
    assert not {"biter", "thick-hide"} & set(options(play))


def test_the_blind_are_not_offered_a_good_arm():
    ours = force("woth", "a", a1=traits("woth", "blinded"))
    assert options(script(run_steps("woth", [Advance(0, "a1")], ours=ours), 3, 4)) == ["hurler", "upright"]


def test_what_lasts_one_battle_ends_with_it_and_deeds_are_counted():
    ours = force("woth", "a", a1=traits("woth", "sore-head", "leaky"))
    play = run_steps("woth", [Result()], Performance("a1", victims=("B1", "B2", "B1")), ours=ours)
    assert (has(play, "a1"), who(play, "a1").kills, who(play, "a1").battles) == (["Leaky"], 3, 1)
    assert who(play, "a1").history[-1].text == "Fought at Here. Brought down B1 twice, B2."


def test_experience_brings_an_advance_for_each_level_reached():
    play = run_steps("woth", [Begin("experience"), Begin("advances")], Performance("a1", (Modifier(7, "kills"),)))
    script(play, 3, 3, "biter", 4, 4, "lurker")
    assert (who(play, "a1").level, has(play, "a1"), play.question) == (2, ["Biter", "Lurker"], None)


def test_after_the_last_battle_there_is_nothing_to_prepare_for():
    game = aftermath_game("woth")
    play = game.start(RULES["woth"], position("woth", Performance("a1", (Modifier(9, "kills"),)), roads=()))
    assert (play.pos.closed, who(play, "a1").experience, who(play, "a1").level) == (True, 9, 0)
    assert [event.text for event in events(play, Headed)] == ["Here: victory to Team A, 2-1", "Experience"]


# Spoils and rest


def test_a_story_gives_its_rewards():
    recruit = Enlistment("Whiff", "skunk-ape", traits=("tusks",))
    reward = Reward(experience=2, everyone=("war-paint",), gifts=("biter",), heal=1, roll="scars", recruits=(recruit,))
    ours = force("woth", "a", a1=traits("woth", "leaky", "no-teeth"))
    play = script(run_steps("woth", [Spoils()], ours=ours, reward=reward), "a2", "a1-leaky", "a3", 6)
    assert [has(play, f"a{n}") for n in (1, 2, 3)] == [
        ["No teeth", "War paint"],
        ["War paint", "Biter"],
        ["War paint", "Hideous"],
    ]
    whiff = play.pos.forces[0].fighters[-1]
    assert (whiff.name, whiff.kind, whiff.experience, whiff.traits[0].name) == ("Whiff", "skunk-ape", 2, "Tusks")
    assert play.pos.forces[1] == force("woth", "b")


def test_rewards_cannot_swell_a_force_without_limit():
    reward = Reward(recruits=(Enlistment(rank="officer", count=6),))
    play = run_steps("hex", [Spoils()], ours=force("hex", "a", MOST_FIGHTERS - 3), reward=reward)
    assert len(play.pos.forces[0].fighters) == MOST_FIGHTERS


def test_the_beaten_choose_two_rests_and_only_the_hurt_are_offered_healing():
    rules = RULES["woth"]
    rests = {key: rules.growth.rests[key] for key in ("practise", "shaman", "mushrooms", "paint")}  # all are drawn
    pos = position("woth", theirs=force("woth", "b", b1=traits("woth", "leaky")))
    play = Play(replace(rules, growth=replace(rules.growth, rests=rests)), pos, [TakeRest(0), TakeRest(1)])
    assert options(play) == ["practise", "mushrooms", "paint"]
    script(play, "practise", "shaman")
    assert (play.choice.player, options(play)) == (1, ["practise", "mushrooms", "paint"])
    script(play, "paint")
    assert (who(play, "a1").experience, has(play, "b1"), play.question) == (1, ["War paint"], None)


def test_the_player_picks_the_road():
    roads = (Road("left", "Left", ""), Road("undo", "Right", ""))
    play = run_steps("woth", [Begin("road"), Close()], roads=roads)
    assert options(play) == ["left", "the-undo"]
    assert script(play, "the-undo").pos.road == "undo"


@pytest.mark.parametrize("names", [("Done", "done!"), ("undo", "auto x"), ("---", "?"), ("[/]", "名")])
def test_any_name_makes_a_usable_answer(names):
    ours = force("woth", "a", a1={"name": names[0]}, a2={"name": names[1]})
    play = run_steps("woth", [Spoils()], ours=ours, reward=Reward(gifts=("biter",)))
    assert len(set(options(play)) - {"", "?", "undo", "done"}) == 4
    assert has(script(play, options(play)[2]), "a2") == ["Biter"]
