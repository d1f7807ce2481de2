import json

import pytest

from tests.cli.command import woth
from woth_tui import __version__
from woth_tui.cli.main import COMMANDS, run
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.files import write_atomic


def test_version():
    assert woth("--version").out == f"woth, version {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(command):
    assert f"  {command} " in woth("--help").out
    assert woth(command, "--help").out.startswith(f"Usage: woth {command}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play chess", "'chess' is not one of"),
        ("play woth --p2 genius", "'genius' is not one of"),
        ("play woth --plain --json", "not both"),
        ("play woth --plain --seed x", "--seed"),
        ("play woth --plain --option tiebreak", "KEY=VALUE"),
        ("play woth --plain --option tiebreak=maybe", "Choose from: false, true"),
        ("play woth --plain --option tiebrake=true", "Did you mean tiebreak?"),
        ("play woth --plain --scenario x", "unknown scenario 'x'. Choose from: Borrowing the Fire, Dinner"),
        ("play woth", "--plain"),
        ("", "needs a terminal"),
        ("resume --plain", "no saved game"),
        ("resume nothing --plain", "unknown save 'nothing'"),
        ("simulate woth --games 0", "--games"),
        ("simulate woth --seed x", "'x' is not a valid integer"),
        (f"simulate woth --seed {2**129}", "128 bits"),
        ("simulate woth --p1 human", "'human' is not one of"),
        ("simulate woth --option deployment=moon", "unknown deployment"),
        ("check nowhere.json", "no such file"),
        ("check .", "not an ordinary file"),
        ("frobnicate", "No such command"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_no_save(home, arguments, cause):
    ran = woth(*arguments.split())
    assert (ran.status in (1, 2), ran.out, ran.err.count("\n")) == (True, "", 1)
    assert cause in ran.err
    assert not list(home.saves.glob("*.json"))


def test_saves_are_listed_renamed_checked_and_deleted(home):
    woth("play", "woth", "--plain", "--save", "[b]old", "--seed", 1, lines=["auto"])
    assert "already a save" in woth("play", "woth", "--plain", "--save", "[b]old").err
    listing = woth("saves").out
    assert all(part in listing for part in (str(home.saves), "b-old", "W.O.T.H", "(human) v", "turn "))
    assert woth("saves", "rename", "[b]old", "new").status == 0
    assert "valid save of W.O.T.H" in woth("check", home.saves / "new.json").out
    woth("saves", "delete", "new", lines=["n"])
    assert woth("resume", "--plain").status == 0
    woth("saves", "delete", "new", lines=["y"])
    assert woth("saves").out.startswith("No saves yet")


def test_a_damaged_save_offers_its_previous_copy(home):
    woth("play", "woth", "--plain", "--save", "game", lines=["auto"])
    (home.saves / "game.json").write_text("{")
    assert "woth saves restore" in woth("saves").out
    assert "woth saves restore" in woth("resume", "--plain").err
    assert (home.saves / "game.json").read_text() == "{"
    assert woth("saves", "restore", "game").status == woth("resume", "game", "--plain").status == 0


@pytest.mark.parametrize("game", GAMES)
def test_simulate_gives_the_same_results_at_any_number_of_jobs(game):
    runs = [woth("simulate", game, "--games", 4, "--p2", "random", "--seed", 3, "--jobs", n, "--json") for n in (1, 2)]
    one, two = (json.loads(ran.out) | {"seconds": 0} for ran in runs)
    assert one == two
    assert one["p1_wins"] + one["p2_wins"] + one["draws"] == one["games"] == 4
    assert one["decisions"] > 0
    assert "4/4" in runs[0].err


@pytest.mark.parametrize("game", GAMES)
def test_copied_tables_are_valid_house_rules_and_are_never_overwritten(home, game):
    woth("content", "copy", game)
    copied = sorted((home.root / "content").rglob("*.toml"))
    assert woth("check", *copied).out.count("valid house rules") == len(copied) > 0
    copied[0].write_text("# mine")
    assert "kept your" in woth("content", "copy", game).out
    assert copied[0].read_text() == "# mine"
    assert "Key" in woth("rules", game, "--options").out


def test_house_rules_add_and_override_and_simulate_shows_the_change(home):
    text = '[Factions."Giant "]\nname = "Giant"\nperks = [{ name = "Huge", stat = "LOB", value = 4 }]\n'
    write_atomic(home.root / "content/woth/a.toml", text.encode("utf-16"))
    write_atomic(home.root / "content/woth/b.toml", b"[factions.yeti]\nextra_grunts = 10\n")
    common = ("simulate", "woth", "--games", 30, "--seed", 1, "--jobs", 1)
    giants = json.loads(woth(*common, "--option", "p1-faction=giant", "--json").out)
    assert giants["p1_wins"] > 2 * giants["p2_wins"]
    out = woth(*common, "--option", "p1-faction=yeti", "--compare").out
    assert "a.toml, b.toml" in out
    assert "95% interval" in out
    assert "moved p1's score by +" in out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[damage]\n7 = "tickled"', "at damage.7: unknown value 'tickled'"),
        ('[damage]\n13 = "dead"', "at damage: the rows must be 2 to 12"),
        ("[numbers]\ngrunts = 5000", "at numbers.grunts: 5000 is out of range; use 1 to 20"),
        ("[nubmers]\ngrunts = 5", "Did you mean numbers?"),
        ('[factions.x]\nname = "X"\nperks = [{ name = "Y", stat = "fly", value = 1 }]', "unknown stat 'fly'"),
        ("[numbers\n", "line 1"),
    ],
)
def test_a_broken_house_rule_is_explained_named_and_skipped(home, text, cause):
    write_atomic(path := home.root / "content/woth/mine.toml", text.encode())
    checked = woth("check", path)
    assert (checked.status, checked.err.count("\n")) == (1, 1)
    assert cause in checked.err
    played = woth("play", "woth", "--json")
    assert played.status == 0
    assert f"skipped {path}" in played.err


@pytest.mark.parametrize(
    ("words", "wanted"), [("woth sim", "simulate"), ("woth play d", "deadwars"), ("woth resume k", "kept")]
)
def test_shell_completion(monkeypatch, capsys, words, wanted):
    woth("play", "woth", "--plain", "--save", "kept")
    for name, value in {"_WOTH_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": words.count(" ")}.items():
        monkeypatch.setenv(name, str(value))
    with pytest.raises(SystemExit):
        run([])
    assert f"plain,{wanted}" in capsys.readouterr().out


def test_a_fault_of_ours_is_one_line_and_a_log_file(home, monkeypatch, capsys):
    monkeypatch.setattr("woth_tui.cli.saves.list_saves", lambda _: 1 / 0)
    assert run(["saves"]) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert "ZeroDivisionError" in (home.root / "crash.log").read_text()
