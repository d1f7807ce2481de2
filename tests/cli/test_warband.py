import json
from pathlib import Path

from woth_tui.cli.main import run

FROZEN = Path(__file__).parent.parent / "frozen" / "v1" / "warband.json"


def test_list_gives_yours_then_the_ready_made_and_names_a_broken_file(home, capsys):
    (home.root / "warbands").mkdir(parents=True)
    (home.root / "warbands" / "a.json").write_bytes(FROZEN.read_bytes())
    (home.root / "warbands" / "broken.json").write_text("{")
    assert run(["warband", "list"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].split()[:3] == ["Frozen", "Few", "yours"]
    assert "Human x1, Orc x1, Elf x1; 39 points" in lines[1]
    assert "damaged" in lines[2]
    assert sum("ready-made" in line for line in lines) == 6


def test_show_prints_a_roster_with_the_resulting_stats(capsys):
    assert run(["warband", "show", str(FROZEN)]) == 0
    out = capsys.readouterr().out
    assert "Vasko Human 4+ 1+ 2+ 3+ 2+ 3 6+ 18 Assault Rifle, Melee Weapon, Shield" in " ".join(out.split())
    assert "妖精 [b]" in out
    assert "Reap: each attack" in out


def test_show_json_is_a_file_that_loads_and_plays(capsys, tmp_path):
    assert run(["warband", "show", "IRON watch", "--json"]) == 0
    (path := tmp_path / "mine.json").write_text(capsys.readouterr().out)
    assert run(["simulate", "deadwars", "--games", "1", "--json", "--option", f"p1-warband={path}"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 1


def test_an_unknown_warband_is_one_line_with_a_guess(capsys):
    assert run(["warband", "show", "iron wach"]) == 1
    error = capsys.readouterr().err
    assert "Did you mean Iron Watch?" in error
    assert error.count("\n") == 1
