"""The aftermath's rules, with scripted dice."""

import pytest
from msgspec.structs import replace

from tests.campaign.kit import RULES, camp, force, has, night, notes, traits, who
from tests.scripted import events, script
from woth_tui.aftermath.camp import Headed, Road, Rolled
from woth_tui.aftermath.fates import Advance, RollOn
from woth_tui.aftermath.game import menu
from woth_tui.aftermath.phases import Begin, Close, Result
from woth_tui.aftermath.spoils import Market, Spoils, TakeRest
from woth_tui.aftermath.tables import MOST_FIGHTERS, Enlistment, Reward
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.roster import Showing
from woth_tui.engine.questions import Choice
from woth_tui.engine.values import Modifier
from woth_tui.errors import UserError
from woth_tui.games.deadwars.rules.state import Fighter as Figure

ROWS = [
    (game, name, start)
    for game, rules in RULES.items()
    for name, table in rules.growth.rolls.items()
    for start in table.starts
]


def dice_for(table, total):
    return (total,) if table.dice == 1 else (total // 2, total - total // 2)


def options(play):
    return list(play.choice.options)


# The tables


@pytest.mark.parametrize(("game", "name", "start"), ROWS)
def test_each_row_of_each_table_does_what_it_says(game, name, start):
    growth = RULES[game].growth
    table, row = growth.rolls[name], growth.rolls[name].rows[str(start)]
    for key in row.gives or (None,):
        ours = force(game, "a", a1={"kind": "archers"} if game == "hex" else {})
        play = script(night(game, [RollOn(0, "a1", name)], ours=ours), *dice_for(table, start))
        assert events(play, Rolled)[0].result == row.name
        if row.dead:
            assert (who(play, "a1"), [grave.fighter.id for grave in play.pos.graves]) == (None, ["a1"])
            continue
        if isinstance(play.question, Choice):
            assert options(play) == list(row.gives)
            play.choose(key)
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
    ends = {n: script(night(game, [RollOn(0, "a1", table)]), *dice_for(rolled, n)) for n in totals}
    assert [n for n, play in ends.items() if play.pos.graves] == deadly


def test_a_messy_death_is_harder_to_come_back_from():
    fell = Showing("a1", fell="was Butchered by B1", rolls=("fallen",), luck=(Modifier(-1, "the mess"),))
    play = script(night("woth", [Result(), Begin("fallen")], fell), 2, 3)
    (grave,) = play.pos.graves
    assert grave.epitaph.startswith("Was Butchered by B1. ")
    assert [deed.text for deed in grave.fighter.history] == [
        "Fought at Here. Was Butchered by B1.",
        "Is gone for good.",
    ]
    assert play.pos.notes == ("A1 (Team A) is gone for good.",)


def test_nobody_has_an_injury_twice():
    ours = force("woth", "a", a1=traits("woth", "mashed-hand"))
    play = script(night("woth", [RollOn(0, "a1", "scars")], ours=ours), 1)
    assert (has(play, "a1"), notes(play)) == (["Mashed hand"], ["A1 is no different for it."])


def test_an_advance_is_never_wasted():
    ours = force("woth", "a", a1=traits("woth", "biter", "thick-hide"))
    play = script(night("woth", [Advance(0, "a1")], ours=ours), 3, 3)
    assert {"good-arm", "born-cross"} < set(options(play))
    assert not {"biter", "thick-hide"} & set(options(play))


def test_the_blind_are_not_offered_a_good_arm():
    ours = force("woth", "a", a1=traits("woth", "blinded"))
    assert options(script(night("woth", [Advance(0, "a1")], ours=ours), 3, 4)) == ["hurler", "upright"]


def test_what_lasts_one_battle_ends_with_it_and_deeds_are_counted():
    ours = force("woth", "a", a1=traits("woth", "sore-head", "leaky"))
    play = night("woth", [Result()], Showing("a1", victims=("B1", "B2", "B1")), ours=ours)
    assert (has(play, "a1"), who(play, "a1").kills, who(play, "a1").battles) == (["Leaky"], 3, 1)
    assert who(play, "a1").history[-1].text == "Fought at Here. Brought down B1 twice, B2."


def test_experience_brings_an_advance_for_each_level_reached():
    play = night("woth", [Begin("experience"), Begin("advances")], Showing("a1", (Modifier(7, "kills"),)))
    script(play, 3, 3, "biter", 4, 4, "lurker")
    assert (who(play, "a1").level, has(play, "a1"), play.question) == (2, ["Biter", "Lurker"], None)


def test_after_the_last_battle_there_is_nothing_to_prepare_for():
    game = aftermath_game("woth")
    play = game.start(RULES["woth"], camp("woth", Showing("a1", (Modifier(9, "kills"),)), roads=()))
    assert (play.pos.closed, who(play, "a1").experience, who(play, "a1").level) == (True, 9, 0)
    assert [event.text for event in events(play, Headed)] == ["Here: victory to Team A, 2-1", "Experience"]


# W.O.T.H


def test_a_confused_survivor_stays_with_the_other_tribe_and_can_come_home():
    play = night(
        "woth", [Begin("fallen")], Showing("a0", turned=True), ours=force("woth", "a", a0=traits("woth", "tusks"))
    )
    ours, theirs = play.pos.forces
    assert (ours.find("a0"), theirs.find("a0").rank, has(play, "a0")) == (None, "ranker", ["Tusks"])
    again = night("woth", [Begin("fallen")], Showing("a0", turned=True), ours=ours, theirs=theirs)
    assert again.pos.forces[0].find("a0")
    assert "comes home to Team A" in notes(again)[0]


@pytest.mark.parametrize(
    ("dice", "chief", "loser"), [((3, 3), "a1", "a2"), ((1, 3), "a2", "a1"), ((2, 3, 6, 1), "a1", "a2")]
)
def test_a_dead_chiefs_place_is_fought_over(dice, chief, loser):
    ours = force("woth", "a", a2={"kills": 4}).without("a0")
    play = script(night("woth", [Begin("ranks")], ours=ours), 3, "a1", *dice, 4)
    assert [fighter.id for fighter in play.pos.forces[0].ranked("leader")] == [chief]
    assert (has(play, loser), len(play.pos.forces[0].fighters)) == (["No teeth"], 4)


def test_recruits_fill_the_gaps_with_names_of_their_own():
    play = script(night("woth", [Begin("ranks")], ours=force("woth", "a").without("a1").without("a2")), 1, 3)
    fighters = [fighter for side in play.pos.forces for fighter in side.fighters]
    assert len({fighter.name for fighter in fighters}) == len({fighter.id for fighter in fighters}) == 8
    assert [len(fighter.traits) for fighter in fighters[:4]] == [0, 0, 1, 0]


def test_a_recruit_does_not_take_the_name_of_the_newly_buried():
    due = next(iter(RULES["woth"].names(force("woth", "a"), "hominid")))
    steps = [RollOn(0, "a1", "fallen"), Begin("ranks")]
    play = script(night("woth", steps, ours=force("woth", "a", a1={"name": due})), 1, 1, 3)
    assert play.pos.forces[0].fighters[-1].name not in (due, "A3")


def test_a_tribe_that_is_too_large_loses_its_greenest():
    ours = force("woth", "a", 10, **{f"a{n}": {"experience": 1} for n in range(2, 10)})
    assert notes(night("woth", [Begin("ranks")], ours=ours)) == ["A1 is one mouth too many, and wanders off."]


# Spoils and rest


def test_a_story_gives_its_rewards():
    recruit = Enlistment("Whiff", "skunk-ape", traits=("tusks",))
    reward = Reward(experience=2, everyone=("war-paint",), gifts=("biter",), heal=1, roll="scars", recruits=(recruit,))
    ours = force("woth", "a", a1=traits("woth", "leaky", "no-teeth"))
    play = script(night("woth", [Spoils()], ours=ours, reward=reward), "a2", "a1-leaky", "a3", 6)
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
    play = night("hex", [Spoils()], ours=force("hex", "a", MOST_FIGHTERS - 3), reward=reward)
    assert len(play.pos.forces[0].fighters) == MOST_FIGHTERS


def test_the_beaten_choose_two_rests_and_only_the_hurt_are_offered_healing():
    play = night("woth", [TakeRest(0), TakeRest(1)], theirs=force("woth", "b", b1=traits("woth", "leaky")))
    assert options(play) == ["practise", "mushrooms", "paint"]
    script(play, "practise", "shaman")
    assert (play.choice.player, options(play)) == (1, ["practise", "mushrooms", "paint"])
    script(play, "paint")
    assert (who(play, "a1").experience, has(play, "b1"), play.question) == (1, ["War paint"], None)


def test_the_player_picks_the_road():
    roads = (Road("left", "Left", ""), Road("undo", "Right", ""))
    play = night("woth", [Begin("road"), Close()], roads=roads)
    assert options(play) == ["left", "the-undo"]
    assert script(play, "the-undo").pos.road == "undo"


@pytest.mark.parametrize("names", [("Done", "done!"), ("undo", "auto x"), ("---", "?"), ("[/]", "名")])
def test_any_name_makes_a_usable_answer(names):
    ours = force("woth", "a", a1={"name": names[0]}, a2={"name": names[1]})
    play = night("woth", [Spoils()], ours=ours, reward=Reward(gifts=("biter",)))
    assert len(set(options(play)) - {"", "?", "undo", "done"}) == 4
    assert has(script(play, options(play)[2]), "a2") == ["Biter"]


# Dead Wars


def test_pay_hires_and_equips_and_old_equipment_trades_in():
    items, human = RULES["deadwars"].battle.items, RULES["deadwars"].battle.races["human"]
    ours = force("deadwars", "a", a1={"kit": ("rifle",)})
    play = night("deadwars", [Begin("experience"), Begin("market")], ours=ours, income=((Modifier(20, "shrines"),), ()))
    script(play, "hire", "human", "a1", "energy-gun", "done")
    band = play.pos.forces[0]
    assert (len(band.fighters), who(play, "a1").kit) == (5, ("energy-gun",))
    assert band.purse == 20 - human.points - items["energy-gun"].points + items["rifle"].points


def test_only_what_the_purse_can_pay_for_is_offered():
    play = night("deadwars", [Market(0)], ours=replace(force("deadwars", "a"), purse=1))
    assert "hire" not in options(play)
    items = RULES["deadwars"].battle.items
    assert options(script(play, "a1")) == [key for key, item in items.items() if item.points <= 1]


def test_the_dead_leave_their_equipment_and_drifters_make_up_four():
    ours = force("deadwars", "a", a1={"kit": ("energy-gun",)})
    play = script(night("deadwars", [RollOn(0, "a1", "slain"), Begin("ranks")], ours=ours), 1)
    band = play.pos.forces[0]
    assert (band.purse, len(band.fighters)) == (RULES["deadwars"].battle.items["energy-gun"].points, 4)


def test_the_builder_spends_the_same_purse_and_cannot_remake_a_veteran():
    rules = RULES["deadwars"]
    band = replace(force("deadwars", "a", a1=traits("deadwars", "limp")), purse=rules.battle.races["orc"].points + 2)
    figures = [Figure("Renamed", "elf", ("rifle",), "a1"), Figure("New", "orc")]
    after = rules.refit(band, figures, 1)
    assert [(f.name, f.kind, f.kit, len(f.traits)) for f in after.fighters] == [
        ("Renamed", "human", ("rifle",), 1),
        ("New", "orc", (), 0),
    ]
    assert (after.purse, len(after.ranked("leader"))) == (0, 1)
    with pytest.raises(UserError, match="the purse holds"):
        rules.refit(band, [*figures, Figure("More", "orc")], 1)


# Hex


@pytest.mark.parametrize(("before", "lost", "after"), [(0, 1, 0), (0, 3, 1), (2, 2, 2)])
def test_a_surviving_unit_gets_back_half(before, lost, after):
    play = night("hex", [Begin("fallen")], Showing("a1", losses=lost), ours=force("hex", "a", a1={"losses": before}))
    assert who(play, "a1").losses == after


def test_levies_refill_units_and_raise_new_ones():
    ours = replace(force("hex", "a", a1={"losses": 2}), purse=6)
    play = night("hex", [Market(0)], ours=ours)
    assert menu(play)[0].label == "Refill a unit: A1 (1 levy)"
    army = script(play, "refill", "raise", "heavy-horse").pos.forces[0]
    assert (who(play, "a1").losses, army.fighters[-1].kind, army.purse) == (0, "heavy-horse", 0)


def test_a_commander_succeeds_a_dead_warlord_and_another_is_raised():
    play = script(night("hex", [RollOn(0, "a0", "struck-down"), Begin("ranks")], ours=force("hex", "a", 9)), 1, "a-2")
    army = play.pos.forces[0]
    assert ([f.id for f in army.ranked("leader")], len(army.ranked("officer"))) == (["a-2"], 2)


@pytest.mark.parametrize("die", range(1, 7))
def test_a_leaders_level_opens_one_list_of_abilities(die):
    council = RULES["hex"].battle.council
    listed = [key for key, ability in council.abilities.items() if ability.list == list(council.lists)[die - 1]]
    play = script(night("hex", [Advance(0, "a0")]), die)
    assert options(play) == [*listed, "leadership"]
    assert who(script(play, listed[0]), "a0").kit == (listed[0],)


def test_a_leader_gains_leadership_twice_at_most():
    play = script(night("hex", [Advance(0, "a0")] * 3), 1, "leadership", 1, "leadership", 1)
    assert (has(play, "a0"), "leadership" in options(play)) == (["Respected", "Beloved"], False)
