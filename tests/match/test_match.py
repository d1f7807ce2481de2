import json
import threading

import pytest

from tests.conformance import walk
from tests.ui.harness import new_match
from woth_tui.engine.questions import Roll
from woth_tui.errors import FileError, IllegalAnswer, StaleAnswer, TooNew, UserError
from woth_tui.match.follow import Follower
from woth_tui.match.match import Match
from woth_tui.match.savefile import has_good_copy
from woth_tui.match.summary import find_save, latest, list_saves, rename_save
from woth_tui.storage import files

HUMANS = ("human", "human")


def play_some(match, count, seed=1):
    for _ in zip(range(count + 1), walk(match, seed), strict=False):
        pass
    return match


def saved(home, name="game", count=30, **more):
    match = new_match(home, seats=HUMANS, **more)
    match.keep(home.saves / f"{name}.json")
    return play_some(match, count)


def finish(match):
    while match.play.question:
        match.choose(match.game.evaluator.best(match.play), match.number)
    return match.record.history


def test_a_resumed_game_has_the_same_question_and_the_same_dice_to_come(home):
    match = saved(home)
    resumed = Match.open(match.file.path)
    match.file = resumed.file = None
    assert (resumed.number, resumed.prompt, resumed.play.pos) == (match.number, match.prompt, match.play.pos)
    assert finish(resumed) == finish(match)


def test_a_save_resumes_when_copied_renamed_and_reformatted(home, tmp_path):
    match = saved(home)
    text = json.dumps(json.loads(match.file.path.read_text()), indent=3, sort_keys=True)
    (tmp_path / "else where.txt").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    copy = Match.open(tmp_path / "else where.txt")
    match.file = None
    assert finish(copy) == finish(match)


def test_undo_survives_a_reload_and_uses_no_dice(home):
    match = saved(home, count=0)
    match.hand_over(match.number)
    while not match.play.pos.turn:
        match.choose(match.game.evaluator.best(match.play), match.number)
    before, rolls = match.play.pos, match.record.rolls
    match.answer(match.options[0], match.number)
    resumed = Match.open(match.file.path)
    resumed.undo(resumed.number)
    assert (resumed.play.pos, resumed.record.rolls) == (before, rolls)
    assert resumed.number > match.number


def test_the_opponent_cannot_undo_my_choice(home):
    match = new_match(home, seats=HUMANS)
    while not match.can_undo():
        mover = match.player
        match.answer(match.options[0], match.number)
    with pytest.raises(IllegalAnswer):
        match.undo(match.number, 1 - mover)


def test_auto_plays_one_stage_and_then_hands_back(home):
    match = new_match(home)
    match.run_computer()
    match.hand_over(match.number)
    match.run_computer()
    assert (match.play.pos.turn > 0, match.player, match.computer) == (True, 0, None)


def test_real_dice_go_in_one_at_a_time_or_together_and_survive_a_reload(home):
    match = saved(home, count=0, manual_dice=True)
    assert match.options == list("123456")
    match.answer("2", match.number)
    match = Match.open(match.file.path)
    for wrong in ("7", "1 1", "x", "²"):
        with pytest.raises(IllegalAnswer):
            match.answer(wrong, match.number)
    match.answer("2", match.number)
    assert isinstance(match.play.question, Roll)
    match.answer("1, 6", match.number)
    assert match.player == 1


def test_answers_may_be_typed_in_any_case_or_by_name(home):
    match = new_match(home, seats=HUMANS)
    figure = next(f for f in match.play.pos.figures if f.side == match.player and not f.chief)
    match.answer(f" {figure.name.upper()} ", match.number)
    match.answer(match.options[0].lower(), match.number)
    assert next(entry.answer for entry in match.record.history if entry.by in ("p1", "p2")) == figure.label


def test_resigning_gives_the_other_side_the_game(home):
    match = saved(home)
    match.resign(0)
    assert Match.open(match.file.path).play.result.winner == 1
    with pytest.raises(IllegalAnswer, match="over"):
        match.answer("end", match.number)


def test_two_programs_on_one_save_lose_no_move(home):
    path, taken = saved(home, count=0).file.path, []

    def program():
        match = Match.open(path)
        for _ in range(30):
            try:
                number = match.number
                match.answer(match.options[0], number)
                taken.append(number)
            except StaleAnswer:
                continue

    threads = [threading.Thread(target=program) for _ in range(2)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    history = Match.open(path).record.history
    assert len(set(taken)) == len(taken) == sum(entry.by in ("p1", "p2") for entry in history) >= 30


def test_a_follower_sees_another_programs_moves_beat_by_beat_and_its_undo(home):
    mover = saved(home)
    watcher = Match.open(mover.file.path)
    follower, known = Follower(watcher), len(watcher.events)
    play_some(mover, 20, seed=2)
    assert watcher.refresh()
    beats = follower.news()
    assert [beat.event for beat in beats] == mover.events[known:]
    assert len({beat.pos for beat in beats}) > 2
    while not mover.can_undo():
        mover.answer(mover.options[0], mover.number)
    watcher.refresh()
    follower.news()
    mover.undo(mover.number)
    watcher.refresh()
    assert (follower.news(), follower.pos) == (None, mover.play.pos)


def test_a_full_disk_is_reported_and_play_goes_on_until_it_can_be_saved(home, monkeypatch):
    match = saved(home)

    def full(handle):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        play_some(match, 3)
        assert "no space left" in match.trouble
        assert Match.open(match.file.path).number < match.number
    play_some(match, 1)
    assert (match.trouble, Match.open(match.file.path).number) == ("", match.number)


def test_a_folder_that_cannot_be_made_is_reported_and_play_goes_on(home):
    files.write_atomic(home.saves, b"a file is in the way")
    match = new_match(home, seats=HUMANS)
    match.keep_in(home)
    assert "Not saved" in play_some(match, 5).trouble


def test_a_file_that_appears_in_a_saves_place_is_left_alone(home):
    match = saved(home)
    path = match.file.path
    files.write_atomic(path, b'{"format": "woth-save", "version": 99}')
    play_some(match, 1)
    assert b"99" in path.read_bytes()
    assert Match.open(match.file.path).number == match.number


def test_bad_saves_are_named_left_untouched_and_hide_no_other(home):
    good = saved(home).file.path.read_bytes()
    bad = {
        "cut": (good[:500], "damaged"),
        "foreign": (b'{"hello": 1}', "not a woth-tui file"),
        "binary": (bytes(range(128, 256)), "not UTF-8"),
        "huge": (b" " * (17 << 20), "too large"),
        "future": (good.replace(b'"version":2', b'"version":99'), "newer"),
    }
    for name, (data, _) in bad.items():
        (home.saves / f"{name}.json").write_bytes(data)
    listed = {save.name: save for save in list_saves(home.saves)}
    assert listed["game"].summary.title == "W.O.T.H"
    assert latest(home.saves).name == "game"
    for name, (data, cause) in bad.items():
        with pytest.raises(TooNew if name == "future" else FileError, match=f"{name}.json.*{cause}"):
            Match.open(listed[name].path)
        assert cause in listed[name].problem
        assert listed[name].path.read_bytes() == data


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda now: now["position"]["figures"][1].update(cell=600), r"figures\[1\] \(\w+\).cell: 600 is out of range"),
        (lambda now: now["position"]["figures"][1].update(cell=now["position"]["figures"][0]["cell"]), "two figures"),
        (lambda now: now["stack"].append({"step": "rage", "who": 12}), "no number 12 among the 12 figures"),
        (lambda now: now["stack"].append({"step": "dance"}), "unknown step 'dance'"),
        (lambda now: now["stack"].clear(), "either steps to play or a result"),
    ],
)
def test_a_save_that_makes_no_sense_is_refused_with_the_place(home, edit, message):
    path = saved(home).file.path
    raw = json.loads(path.read_text())
    edit(raw["now"])
    path.write_text(json.dumps(raw))
    with pytest.raises(FileError, match=message):
        Match.open(path)


def test_the_previous_good_copy_can_take_a_damaged_saves_place(home):
    match = saved(home)
    number = match.number
    play_some(match, 1)
    match.file.path.write_text("{")
    assert has_good_copy(match.file.path)
    files.restore_previous(match.file.path)
    assert Match.open(match.file.path).number == number
    assert (home.saves / "game.json.damaged").read_text() == "{"


def test_named_saves_never_replace_another(home):
    match = saved(home)
    assert match.copy_to(home, "Before: the/end").name == "Before- the-end.json"
    with pytest.raises(UserError, match="already"):
        match.copy_to(home, "GAME")
    with pytest.raises(UserError, match="already"):
        rename_save(match.file.path, "before- the-end")
    assert rename_save(find_save(home, " Game"), "Game").name == "Game.json"


def test_a_game_keeps_the_content_it_began_with(home):
    rules = home.root / "content" / "woth" / "mine.toml"
    files.write_atomic(rules, b"[numbers]\nrush = 9\n")
    path = saved(home).file.path
    rules.unlink()
    assert Match.open(path).play.rules.numbers.rush == 9


def test_taking_up_anothers_move_keeps_the_rules_by_which_odds_are_remembered(home):
    other = Match.open((match := saved(home)).file.path)
    rules = other.play.rules
    play_some(match, 1)
    assert other.refresh() and other.play.rules is other.record.rules is rules
    play_some(other, 1)
    assert Match.open(match.file.path).number == other.number


def test_answers_given_together_are_taken_whole_or_not_at_all(home):
    match = saved(home)
    number = match.number
    with pytest.raises(IllegalAnswer):
        match.choose_all([match.play.choice.options[0], "no such answer"], number)
    assert match.number == Match.open(match.file.path).number == number
