"""`woth replay --export`, watched through a terminal emulator."""

import json
import re

import pyte
import pytest
from rich.segment import Segment

from tests.cli.command import woth
from tests.lobby.people import begin, id_of, join
from tests.ui.harness import new_match
from woth_tui.geometry.layout import Size
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ui.review.asciicast import Asciicast


def watch(data):
    """The heading, the events, the text of the screen at each marker, and the last screen."""
    heading, *events = map(json.loads, data.decode().splitlines())
    screen, marked = pyte.Screen(heading["width"], heading["height"]), {}
    stream = pyte.Stream(screen)
    for _, kind, text in events:
        if kind == "o":
            stream.feed(text)
        else:
            marked[text] = "\n".join(screen.display)
    return heading, events, marked, screen


def beside(text):
    return " ".join(word for row in text.splitlines() for word in row[-39:].split())


def play_some(match, answers):
    for _ in range(answers):
        match.choose(match.game.evaluator.best(match.play), match.number)


def saved(home, game="woth", options=None, answers=0):
    match = new_match(home, game, ("human", "human"), 987654321, options)
    play_some(match, answers)
    match.resign(0)
    match.keep(home.saves / "game.json")
    return match


@pytest.mark.parametrize("game, mission", [("woth", "classic"), ("deadwars", "carry"), ("hex", "hold")])
def test_a_cast_shows_the_painted_board_the_log_and_the_result(home, tmp_path, game, mission):
    match, path = saved(home, game, {"mission": mission}, 25), tmp_path / "game.cast"
    assert "Wrote" in woth("replay", "game", "--export", str(path)).out
    heading, events, marked, screen = watch(path.read_bytes())
    times = [event[0] for event in events]
    assert (heading["version"], times, times[-1]) == (2, sorted(times), heading["duration"])
    assert heading["width"] <= 120 and heading["height"] <= 31
    assert 10 < heading["duration"] < 120 and path.stat().st_size < 150_000
    assert f"Victory to {match.names[1]}: {match.names[0]} resigned." in beside(marked["The end"])
    assert f"Victory to {match.names[1]} {match.names[0]} resigned." in beside("\n".join(screen.display))
    if card := match.game.presenter.briefing(match.play.pos, match.play.rules, None):
        assert card.title in next(iter(marked.values()))
    assert bool(card) == (mission != "classic")
    papers = {screen.buffer[y][x].bg for y in range(2, 24) for x in range(4, 70)}
    assert {"ffaf00", "5fafff"} <= papers and len(papers) > 5
    assert not screen.cursor.hidden


def test_the_host_exports_a_finished_club_game_by_its_id_without_its_seed_or_its_talk(home, tmp_path):
    server_home, path = ServerHome(home), tmp_path / "final.cast"
    ann, bob, _ = (join(server_home, name) for name in ("ann", "bob", "cat"))
    match = begin(ann, bob)
    play_some(match, 4)
    match.say("cat", "whispered")
    match.say("ann", "shouted")
    assert "until it is over" in woth("replay", id_of(match), "--export", str(path)).err
    assert "no finished games" in woth("replay", "--club").err
    assert not path.exists()

    match.resign(1)
    assert "woth replay --club" in woth("replay", "ann", "--export", str(path)).err
    assert re.search(rf"{id_of(match)} .* ann v bob +ann won", woth("replay", "--club").out)
    woth("replay", id_of(match), "--export", str(path), "--ascii")
    text = path.read_text()
    assert "Victory to ann" in text and text.isascii()
    assert not any(secret in text for secret in (match.record.seed[:12], "whispered", "shouted"))

    server_home.settle()
    server_home.games.delete(id_of(match))
    assert "no longer kept" in woth("replay", id_of(match), "--export", str(path)).err


def test_only_a_cast_is_replaced_and_a_bad_path_is_explained(home, tmp_path):
    saved(home)
    (tmp_path / "folder.cast").mkdir()
    (notes := tmp_path / "notes.cast").write_text('{"version": 2, "mine": true}')
    for name, cause in {
        "notes.cast": "is not an asciicast",
        "folder.cast": "is a folder",
        "missing/a.cast": "there is no folder",
        "notes.cast/a.cast": "there is no folder",
        "a.gif": "must end in .cast",
        "x" * 300 + ".cast": "too long",
    }.items():
        assert cause in woth("replay", "game", "--export", str(tmp_path / name)).err
    assert "neither" in woth("replay", "game", "--export", str(tmp_path / "a.cast"), "--plain").err
    assert "mine" in notes.read_text()
    assert {path.name for path in tmp_path.iterdir()} == {"home", "folder.cast", "notes.cast"}
    notes.write_text('{"version": 2, "width": 80, "height": 24}\n')
    woth("replay", "game", "--export", str(notes))
    assert "Victory" in notes.read_text()


def test_text_is_only_shown_and_wide_characters_keep_their_places():
    cast = Asciicast(Size(12, 3), "a\x1b]0;b\x07")
    cast.show([[Segment("日本語 to go")], [Segment("x\x1b[2J\x9b\x07y")]], 1)
    cast.show([[Segment("日本語 at go")], [Segment("x\x1b[2J\x9b\x07z")]], 1)
    heading, _, _, screen = watch(cast.encoded())
    assert heading["title"] == "a]0;b"
    assert [row.rstrip() for row in screen.display] == ["日本語 at go", "x[2Jz", ""]
