import json
import re

import pytest

from tests.hilltop.game import GAME as HILLTOP
from tests.ui.harness import new_match
from woth_tui.engine.events import Event
from woth_tui.engine.steps import Step
from woth_tui.errors import FileError
from woth_tui.game.referee import tagged
from woth_tui.games.catalogue import GAMES, Listing
from woth_tui.match import lesson as lessons
from woth_tui.match.lesson import Lesson, resumed, unfinished
from woth_tui.match.match import Match
from woth_tui.match.summary import list_saves
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home

# For each stage, the right answers, and then wrong ones with words from the reason that is given.
WAYS = {
    "woth": [
        ("@u,@u,zu", {"mo,mo,zu,@u,zu,end": "needs 6", "@u,@u,na,end,end": "that was Nak", "@u,end,end": "Nobody"}),
        ("end,mo,K9,end,mo,Q10", {"end,mo,L12": "could reach", "end,mo,E5,end,end": "Too slow"}),
        ("end,mo,L16,mo", {"end,mo,L12,mo": "Gor adds 3", "end,mo,L8,mo": "tie", "end,end": "No Scrap"}),
        ("mo", {"@u,end,end": "too far", "ta,end,end": "nobody burst"}),
    ],
    "deadwars": [
        ("sprint,O12", {"charge,M12": "Only a Sprint"}),
        (
            "shoot,shoot mo all,shoot,shoot mo all",
            {"shoot,shoot hu all,shoot,shoot hu all": "hard cover", "shoot,shoot mo all,dodge": "it takes 6"},
        ),
        ("sprint,J12,dodge", {"dodge,dodge": "in the open", "sprint,J12,sprint,block all": "Only a Dodge"}),
        ("sprint,K11,sprint,1,V11", {"sprint,L12,sprint,U12": 'only 18"', "sprint,K11,sprint,0,T11": "You earned"}),
    ],
    "hex": [
        ("B2,B4,s,end,B4 at C8", {"B2,B4,n,end": "facing the Raiders", "C2,C4,s,end": "one order"}),
        ("G3,H6,sw,end", {"G3,G5,s,end": "From the front", "end": "never struck"}),
        ("line F3-H3,F3-H3 sw", {"line F3-H3,F3-H3 se,end": "south-west", "F3,E4,s,H3,G4,s,end": "one by one"}),
        ("warlord,G5,end,genius-for-murder warlord", {"end": "onto their hex", "warlord,G5,end,pass": "ability"}),
    ],
}
each_stage = pytest.mark.parametrize("game, number", [(game, n) for game in WAYS for n in range(len(WAYS[game]))])


def answer(lesson, text):
    match = lesson.match
    match.answer(text, match.number)
    while match.computer:
        match.choose(lesson.enemy_answer(match.thinker()()), match.number)


def played(home, game, number, answers):
    lesson = Lesson(game, home, number)
    for text in answers.split(","):
        answer(lesson, text)
    assert lesson.match.play.result, (answers, lesson.match.prompt)
    return lesson


@each_stage
def test_the_right_idea_passes_a_stage_and_each_wrong_one_is_told_why(home, game, number):
    right, wrong = WAYS[game][number]
    assert played(home, game, number, right).won
    for answers, reason in wrong.items():
        lesson = played(home, game, number, answers)
        assert not lesson.won, answers
        assert reason in lesson.verdict


@each_stage
def test_a_stage_is_a_sound_little_mission(home, game, number):
    lesson = Lesson(game, home, number)
    stage, referee, play = lesson.stage, lesson.game.referee, lesson.match.play
    referee.check(play.pos, play.rules)
    assert len(lesson.stages) == len(WAYS[game])
    assert 2 <= len(referee.director.facts.figures(play.pos)) <= 4
    steps, events = ({kind.__struct_config__.tag for kind in tagged(base, referee.packages)} for base in (Step, Event))
    assert {*stage.dice, *(note.asked for note in stage.notes)} <= {"", *steps}
    assert {note.after for note in (*stage.notes, *stage.lost)} <= {"", *events}


@pytest.mark.parametrize("game", WAYS)
def test_a_lesson_teaches_the_keys_and_its_house_rules_load(home, game):
    lesson = Lesson(game, home)
    text = " ".join(note.text for stage in lesson.stages for note in stage.notes)
    text += " ".join(stage.won for stage in lesson.stages)
    assert {"threats", "explain", "undo"} <= set(re.findall(r"\[(\w+)\]", text))
    assert "press enter" not in lesson.path.read_text().lower()
    lesson.game.referee.rules(content := Content(lesson.path.parent))
    assert content.problems == []


@each_stage
def test_a_stage_that_is_left_after_every_answer_goes_as_one_that_is_not(home, game, number):
    right = WAYS[game][number][0]
    Lesson(game, home, number).keep()
    for text in right.split(","):
        lesson = resumed(unfinished(home, game), home)
        answer(lesson, text)
    assert lesson.number == number
    assert lesson.match.record.history == played(home, game, number, right).match.record.history


def test_one_save_follows_the_stages_and_goes_after_the_last(home):
    (lesson := Lesson("woth", home)).keep()
    for number in (0, 1, 1, 3):
        lesson = lesson.follow_with(number)
        assert resumed(unfinished(home, "woth"), home).number == number
        assert len(list_saves(home.saves)) == 1
    assert lesson.follow_with(4) is None
    assert (unfinished(home, "woth"), list_saves(home.saves)) == (None, [])


def test_another_game_under_a_lessons_name_is_no_lesson(home):
    (lesson := Lesson("woth", home)).keep()
    (other := new_match(home)).keep(lesson.match.file.path)
    assert resumed(other, home) is None
    assert unfinished(home, "woth") is None


def test_a_lesson_saved_before_there_were_stages_is_an_ordinary_game_and_is_kept(home):
    new_match(home, seats=("human", "easy"), seed=3).keep(path := home.saves / "lesson-woth.json")
    mark = {"format": "woth-lesson", "version": 1, "save": path.name, "seed": "3", "read": [0, 1], "read_at": 30}
    (home.root / "lessons").mkdir()
    (home.root / "lessons" / "woth.json").write_text(json.dumps(mark))
    assert resumed(Match.open(path), home) is None
    Lesson("woth", home).keep(replacing=unfinished(home, "woth"))
    assert Match.open(path).record.seed == "3"


def test_the_players_house_rules_do_not_reach_a_lesson(home):
    (house := home.root / "mine" / "woth").mkdir(parents=True)
    (house / "hard.toml").write_text("[numbers]\nlob_needs = 9\n")
    assert played(Home(home.root, content=Content(house.parent)), "woth", 0, WAYS["woth"][0][0]).won


@pytest.fixture
def hilltop_script(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, "hilltop", Listing("Hilltop", "", lambda: HILLTOP))
    monkeypatch.setattr(lessons, "_script_path", lambda _: tmp_path / "hilltop.toml")
    return tmp_path / "hilltop.toml"


RUN = '[[stages]]\ntitle = "Run"\nwon = "Yes."\nlost = [{ text = "No." }]\nnotes = [{ text = "To the flag." }]\n'


def test_a_game_with_no_scenarios_teaches_with_an_ordinary_battle(home, hilltop_script):
    hilltop_script.write_text(RUN)
    lesson = Lesson("hilltop", home)
    assert lesson.note(lesson.match.play.step.tag) == "To the flag."


@pytest.mark.parametrize(
    "text, cause", [(RUN + 'scenario.first = "p1"', "has no scenarios"), ('seed = 3\nintro = "Hello"', "seed")]
)
def test_a_script_that_cannot_be_used_is_refused_by_name(home, hilltop_script, text, cause):
    hilltop_script.write_text(text)
    with pytest.raises(FileError, match=f"hilltop.toml.*{cause}"):
        Lesson("hilltop", home)
