"""Whatever is done to a file, it either loads and plays or is refused in one line that names it."""

import json
import os
import tomllib
from pathlib import Path

import pytest
import tomli_w

from tests.conformance import HUMANS, walk
from tests.mutants import mutant
from woth_tui.cli.check import check_file
from woth_tui.errors import FileError, UserError
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import encode
from woth_tui.storage.files import write_atomic
from woth_tui.storage.home import Home
from woth_tui.ui.launch import new_app

FROZEN = Path(__file__).parent / "frozen" / "v1"
SEEDS = range(int(os.environ.get("WOTH_MUTANTS", "14")))  # raise it for a longer hunt


def accepted(home, path):
    try:
        check_file(home, path)
    except FileError as error:
        assert str(error).startswith(f"{path}: ")
        assert str(error).isprintable()
        return False
    return True


def play_out(match, seed):
    """To the end, showing each kind of question once."""
    game, seen, match.file = match.game, set(), None
    for answer in walk(match, seed, sense=0.05):
        if match.play.step.tag not in seen:
            seen.add(match.play.step.tag)
            assert match.prompt
            assert game.presenter.offers(match.play)
            game.presenter.preview(match.play, match.play.answer_called(answer))
    pos, rules = match.play.pos, match.play.rules
    assert match.play.result is not None
    assert game.presenter.look(pos, rules)
    assert game.presenter.panels(pos, rules)
    assert all(game.tell(event, pos, rules).line for event in match.events)
    game.presenter.story(match.events, pos, rules)


def under_way(home, game):
    match = Match.new(find_game(game), home, HUMANS, {}, 5)
    for _ in zip(range(70), walk(match, 5), strict=False):
        pass
    return json.loads(encode(match.record))


def each_mutant(tmp_path, name, raw, use, within=lambda raw: raw):
    """Call `use` with each mutant that `woth check` accepts."""
    refused = 0
    for seed in SEEDS:
        home, toml = Home(tmp_path / str(seed)), name.endswith(".toml")
        changed, how = mutant(raw, seed, toml)
        write_atomic(path := home.root / name, (tomli_w if toml else json).dumps(within(changed)).encode())
        print(f"{name}, seed {seed}: {how}")
        if accepted(home, path):
            use(home, path, seed)
        else:
            refused += 1
    assert refused < len(SEEDS)


@pytest.mark.parametrize("part", ["now", "all"])
@pytest.mark.parametrize("game", [*GAMES, "scenario"])
def test_saves(home, tmp_path, game, part):
    raw = under_way(home, game)

    def use(home, path, seed):
        play_out(Match.open(path), seed)

    if part == "now":
        each_mutant(tmp_path, "save.json", raw["now"], use, lambda now: raw | {"now": now})
    else:
        each_mutant(tmp_path, "save.json", raw, use)


@pytest.mark.parametrize("game", [*GAMES, "scenario"])
def test_a_save_that_has_lost_its_last_step_is_refused(home, tmp_path, game):
    raw = under_way(home, game)
    raw["now"]["stack"].pop()
    (path := tmp_path / "save.json").write_text(json.dumps(raw))
    with pytest.raises(FileError, match="its steps cannot be played"):
        Match.open(path)


@pytest.mark.parametrize(
    ("name", "game", "option"),
    [("warband", "deadwars", "p1-warband"), ("council", "hex", "p1-council"), ("scenario", "hex", "scenario")],
)
def test_warbands_councils_and_scenarios(tmp_path, name, game, option):
    def use(home, path, seed):
        play_out(Match.new(find_game(game), home, HUMANS, {option: str(path)}, seed), seed)

    each_mutant(tmp_path, f"{name}.json", json.loads((FROZEN / f"{name}.json").read_text()), use)


@pytest.mark.parametrize("game", map(find_game, GAMES), ids=GAMES)
def test_house_rules(home, tmp_path, game):
    def use(home, path, seed):
        options = game.referee.options(game.referee.rules(home.content), home)
        given = {option.key: option.choices[seed % len(option.choices)] for option in options}
        try:
            match = Match.new(game, home, HUMANS, given, seed)
        except UserError as error:  # a ready-made force may not be legal under these rules
            assert str(error).isprintable()
        else:
            play_out(match, seed)
        assert not home.content.problems

    raw = home.content.shipped_tables(game.folder)
    raw.pop("evaluation", None)
    each_mutant(tmp_path, f"content/{game.folder}/mine.toml", raw, use)


def test_settings(tmp_path):
    def use(home, path, seed):
        assert new_app(home).settings.pace

    each_mutant(tmp_path, "settings.toml", tomllib.loads((FROZEN / "settings.toml").read_text()), use)
