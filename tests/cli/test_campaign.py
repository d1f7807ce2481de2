"""`woth campaign`."""

import json

import pytest

from tests.campaign.kit import play_to, start
from tests.cli.command import woth
from woth_tui.campaign import store


def only(home):
    (listed,) = store.list_campaigns(home)
    return listed.campaign


def test_new_list_show_rename_export_and_delete(home, tmp_path):
    assert woth("campaign", "new", "deadwars", "--name", "Mine", "--difficulty", "EASY", "--seed", 1).status == 0
    assert all(text in woth("campaign").out for text in ("Mine", "Easy", "before battle 1", "hex-league"))
    assert woth("campaign", "rename", "mine", "marlow", "Big M").status == 0
    assert all(
        text in woth("campaign", "show").out for text in ("First Notice", "you are here", "Big M: Human Captain")
    )
    assert "Was once called Marlow." in woth("campaign", "show", "--fighter", "big m").out
    assert woth("campaign", "export", "-o", tmp_path / "out.md").status == 0
    assert (tmp_path / "out.md").read_text() == woth("campaign", "export", "Mine").out
    assert "--force" in woth("campaign", "export", "-o", tmp_path / "out.md").err
    assert woth("campaign", "delete", "Mine", lines=["n"]).status == 0
    assert only(home)
    woth("campaign", "delete", "Mine", "--yes")
    assert not store.list_campaigns(home)


def test_plain_play_runs_from_the_briefing_through_the_aftermath_to_the_next(home):
    start(home)
    first = woth("campaign", "play", "--plain", lines=["resign"])
    assert all(text in first.out for text in ("Battle 1: The Warm Patch", "Lightning gave it", "spend the time"))
    assert (first.status, only(home).roster.stage) == (0, "aftermath")
    assert "Battle 2: The Stinking Fen" in woth("campaign", "play", "--plain", lines=["practise", "paint"]).out


def test_json_play_gives_one_object_a_line_and_one_result_at_the_very_end(home):
    woth("campaign", "new", "woth-league", "--battles", 2, "--seed", 2)  # which draws these rests
    lines = ["resign", "nonsense", "practise", "paint", "resign"]
    objects = woth("campaign", "play", "--json", lines=lines).objects
    assert [each["position"]["game"] for each in objects] == ["woth", *["woth-aftermath"] * 3, "woth", "woth-aftermath"]
    assert (objects[2]["question"], "error" in objects[2]) == (objects[1]["question"], True)
    assert [each.get("result", {}).get("winner") for each in objects] == [None] * 5 + ["p2"]
    assert len(objects[-1]["position"]["forces"]["p1"]["fighters"]) >= 5
    assert woth("campaign", "play", "--json").objects[0]["result"] == objects[-1]["result"]


def test_leaving_at_a_question_comes_back_to_it(home):
    play_to(start(home), "aftermath")
    one, two = (woth("campaign", "play", "--json").objects[-1] for _ in range(2))
    assert (one["question"], one["position"]) == (two["question"], two["position"])


def test_a_roster_is_fielded_in_a_one_off_battle_that_is_saved_like_any_other(home):
    campaign = play_to(start(home), "briefing", 2)
    before = campaign.path.read_bytes()
    for against in ((), ("--against", "rival"), ("--against", campaign.roster.name)):
        (ended,) = woth("campaign", "field", *against, "--p1", "normal", "--json", "--seed", 1).objects
        assert all(f.name in json.dumps(ended["position"]) for f in campaign.roster.sides[0].fighters)
        assert "result" in ended
    assert (campaign.path.read_bytes(), woth("saves").out.count("W.O.T.H")) == (before, 3)


def test_a_damaged_roster_points_to_restore(home):
    campaign = play_to(start(home), "battle")
    campaign.path.write_text("[")
    assert "woth campaign restore" in woth("campaign", "show").err
    assert woth("campaign", "restore", campaign.folder.name).status == woth("campaign", "show").status == 0


def test_simulate_is_the_same_at_any_number_of_jobs(home):
    arguments = ("campaign", "simulate", "woth-league", "--games", 3, "--battles", 2, "--seed", 1)
    (one,), (two,) = (woth(*arguments, "--json", "--jobs", jobs).objects for jobs in (1, 2))
    assert one == two
    assert one["p1_wins"] + one["p2_wins"] + one["draws"] == 3
    assert sum(battle["fought"] for battle in one["battles"].values()) == 6
    assert "the first battle's winner scored" in woth(*arguments, "--jobs", 1).out
    assert not store.list_campaigns(home)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("play --plain", "no campaign yet"),
        ("show nothing", "unknown campaign 'nothing'"),
        ("new fier", "Did you mean fire?"),
        ("new fire --p2 human", "only a league"),
        ("new hex-league --p1-origin nonsense", "nonsense"),
        ("simulate fire --difficulty cruel", "unknown difficulty"),
    ],
)
def test_a_mistake_is_one_line(arguments, problem):
    ran = woth("campaign", *arguments.split())
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert problem in ran.err
