import io
import json

import pytest

from tests.cli.command import woth
from tests.ui.harness import new_match
from woth_tui.game.view import plain
from woth_tui.games.catalogue import GAMES
from woth_tui.lines.protocol import JsonSession


class Bot(io.StringIO):
    """Standard input that answers whatever was last printed."""

    def __init__(self, out):
        super().__init__()
        self.out, self.answers = out, []

    def readline(self, limit):
        question = json.loads(self.out.getvalue().rsplit("\n", 2)[-2])["question"]
        self.answers.append(question["options"][question["number"] % len(question["options"])])
        return self.answers[-1] + "\n"


def bot_game(home, game):
    out = io.StringIO()
    bot = Bot(out)
    JsonSession(new_match(home, game, seed=5), home, out).run(bot)
    return bot.answers, [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_has_one_object_a_line_and_is_the_same_when_resumed(home, game):
    answers, objects = bot_game(home, game)
    assert len(objects) == len(answers) + 1
    assert objects[-1]["result"]["winner"] in ("p1", "p2", None)
    assert all(o["question"]["player"] == "p1" and "result" not in o for o in objects[:-1])
    assert all(event["type"] and event["text"] for o in objects for event in o["events"])
    first = woth("play", game, "--seed", 5, "--json", "--save", "bot", lines=answers[:15])
    second = woth("resume", "bot", "--json", lines=answers[15:30])
    assert (first.status, second.status, first.objects) == (0, 0, objects[:16])
    assert second.objects == [objects[15] | {"events": []}, *objects[16:31]]


@pytest.mark.parametrize("line", ["", "nonsense", "{}", "x" * 5000, "\x1b[2J", "look"], ids=lambda line: line[:8])
def test_a_bad_line_gets_one_error_and_the_same_question(line):
    start, reply = woth("play", "woth", "--seed", 1, "--json", lines=[line]).objects
    assert reply["question"] == start["question"]
    assert reply["error"].isprintable()


def test_undo_and_resign_work_though_they_are_not_options():
    lines = ["auto", "auto", "end", "undo", "resign"]
    _, _, before, _, after, end = woth("play", "woth", "--seed", 1, "--json", lines=lines).objects
    assert not {"undo", "back", "resign"} & set(before["question"]["options"])
    assert after["position"] == before["position"]
    assert after["question"]["number"] > before["question"]["number"]
    assert end["result"]["winner"] == "p2"


def test_two_computers_need_no_input():
    (only,) = woth("play", "woth", "--p1", "easy", "--p2", "random", "--json").objects
    assert only["events"][-1]["type"] == "ended"


def test_real_dice_are_questions():
    objects = woth("play", "woth", "--dice", "manual", "--json", lines=["6", "1"]).objects
    assert objects[0]["question"]["options"] == list("123456")
    assert "[6]" in objects[2]["events"][0]["text"]


@pytest.mark.parametrize("game", GAMES)
def test_plain_play_can_finish_each_game_in_words_alone(game):
    ran = woth("play", game, "--seed", 2, "--plain", lines=["help", "auto", "auto", "look", "options", *["auto"] * 600])
    assert ran.status == 0
    assert "look CELL" in ran.out
    assert any(f" {unit} {way}" in ran.out for unit in ("inches", "hexes") for way in ("north", "south"))
    assert "Victory to" in ran.out or "No winner" in ran.out
    assert ran.out.replace("\n", "").isprintable()


def test_plain_commands(home):
    lines = [
        "auto",
        "auto",
        "odds end",
        "look a1",
        "look z99",
        "map",
        "rules",
        "rules saves",
        "hint",
        "save kept",
        "xyz",
    ]
    out = woth("play", "woth", "--seed", 1, "--plain", lines=lines).out
    for wanted in ("open ground", "unknown cell 'z99'", "24 . .", "may throw at one enemy", "Super Counter"):
        assert wanted in out
    assert "'xyz' is not an option" in out
    assert out.splitlines()[-1].startswith("Saved. Carry on with: woth resume")
    assert (home.saves / "kept.json").exists()


@pytest.mark.parametrize("game", GAMES)
def test_threats_are_told_in_words(home, game):
    match = new_match(home, game, seed=3)
    while match.game.referee.status(match.play.pos, match.play.rules).turn < 2 or match.player:
        match.choose(match.game.evaluator.best(match.play), match.number)
    match.keep_in(home)
    worst = match.game.presenter.threats(match.play.pos, match.play.rules, 0)[0]
    assert plain(worst.line) in woth("resume", "--plain", lines=["threats"]).out
