import io
import json
from xml.etree import ElementTree

import pytest

from tests.games.hexbattle.generator.checker import faults
from woth_tui.cli.main import run
from woth_tui.games.scenarios import all_scenarios
from woth_tui.storage.home import Home

ODD_NAME = '<b>[red]&amp; 龍 "x" </svg>'


@pytest.fixture
def woth(home, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*words, status=0, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert run(list(words), Home(home.root)) == status
        out, err = capsys.readouterr()
        assert len(err.splitlines()) == bool(status)
        return err if status else out

    return call


def own(home):
    return [item for item in all_scenarios(home).items() if not item.shipped]


def test_generate_saves_once_and_shows_the_map(woth, home):
    shown = woth("scenario", "generate", "--seed", "7")
    assert shown == woth("scenario", "generate", "--seed", "7")
    [item] = own(home)
    assert "A   B   C   D" in shown
    assert shown.startswith(woth("scenario", "show", item.name.upper()))
    assert item.name in woth("scenario", "list")
    large = woth("scenario", "show", item.name, "--large")
    assert "A     B     C     D" in large
    assert ("INF" in shown, "INF foot" in shown, "FOOT" in large, "INF foot" in large) == (True, True, True, False)


def test_count_writes_a_folder_of_legal_files(woth, tmp_path):
    woth(
        "scenario",
        "generate",
        "--seed",
        "3",
        "--vp",
        "6",
        "--option",
        "Mercenary_Costs=true",
        "--count",
        "4",
        "-o",
        "a/b",
    )
    files = [json.loads(path.read_text()) for path in sorted((tmp_path / "a" / "b").iterdir())]
    assert [(f["seed"], f["victory_points"], f["variants"], faults(f)) for f in files] == [
        (seed, 6, ["mercenary-costs"], []) for seed in range(3, 7)
    ]
    assert "4" in woth("scenario", "generate", "--count", "4", "-o", "a/b")
    assert len(list((tmp_path / "a" / "b").iterdir())) == 8


def test_a_file_is_not_replaced_unasked(woth, tmp_path):
    (path := tmp_path / "mine.json").write_text("precious")
    assert "--force" in woth("scenario", "generate", "-o", "mine.json", status=1)
    assert "--force" in woth("scenario", "export", "Ford of Crows", "-o", "mine.json", status=1)
    assert "is a file" in woth("scenario", "generate", "--count", "2", "-o", "mine.json", status=1)
    assert path.read_text() == "precious"
    woth("scenario", "generate", "--seed", "1", "-o", "mine.json", "--force")
    assert path.read_text() == woth("scenario", "generate", "--seed", "1", "-o", "-")


@pytest.mark.parametrize(("reply", "status"), [("y", 0), ("n", 1)])
def test_at_a_terminal_it_asks(home, tmp_path, monkeypatch, reply, status):
    (path := tmp_path / "mine.json").write_text("precious")
    monkeypatch.setattr("sys.stdin", terminal := io.StringIO(f"{reply}\n"))
    terminal.isatty = lambda: True
    assert run(["scenario", "generate", "-o", str(path)], home) == status
    assert (path.read_text() == "precious") == bool(status)


def test_names_stay_text_in_every_export(woth, tmp_path):
    file = json.loads(woth("scenario", "generate", "--seed", "2", "-o", "-"))
    file |= {"name": ODD_NAME + "\x1b", "notes": "<script>\x07"}
    file["armies"]["north"]["council"]["name"] = "]]><i>"
    (tmp_path / "odd.json").write_text(json.dumps(file))
    assert woth("scenario", "export", "odd.json").startswith(ODD_NAME + "\n")
    assert json.loads(woth("scenario", "export", "odd.json", "--format", "json"))["name"] == ODD_NAME
    woth("scenario", "export", "odd.json", "-o", "sheet.SVG")
    sheet = ElementTree.parse(tmp_path / "sheet.SVG").getroot()
    texts = [element.text for element in sheet.findall(".//{*}text")]
    assert {ODD_NAME, "<script>", "Council: ]]><i>", "Terrain rolls", "A1", "L8"} <= set(texts)
    assert sum(text.startswith(("North: ", "South: ")) for text in texts) == 2


def test_a_mistake_in_a_file_names_the_hex(woth, tmp_path):
    file = json.loads(woth("scenario", "generate", "--seed", "2", "-o", "-"))
    first, second = file["armies"]["south"]["units"][:2]
    second["hex"] = first["hex"]
    (tmp_path / "bad.json").write_text(json.dumps(file))
    for command in (("scenario", "show"), ("scenario", "export"), ("scenario", "edit")):
        assert f"{first['hex']} has two units" in woth(*command, "bad.json", status=1)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("generate", "--vp", "7"), "5, 6"),
        (("generate", "--option", "contested=true"), "contested-terrain"),
        (("show", "Ford of Cows"), "Did you mean Ford of Crows?"),
        (("export", "Ford of Crows", "-o", "x" * 300), "name too long"),
    ],
)
def test_a_mistake_is_one_line(woth, words, said):
    assert said in woth("scenario", *words, status=1)


def test_step_by_step_survives_quitting_and_is_kept_once(woth, home):
    woth("scenario", "steps", "--plain", "--seed", "4", typed="auto\n")
    assert own(home) == []
    assert "in the scenario library" in woth("resume", "--plain", typed="auto\n" * 5)
    [item] = own(home)
    assert faults(json.loads(item.path.read_text())) == []
    woth("resume", next(home.saves.glob("*.json")).stem, "--plain")
    assert own(home) == [item]


def test_no_stroke_covers_a_hex_name_on_the_sheet(woth, tmp_path):
    """Shapes are painted in order, and a stroke over its own fill, by programs that lack `paint-order`."""
    woth("scenario", "export", "ford-of-crows", "-o", "a.svg")
    texts = ElementTree.parse(tmp_path / "a.svg").iter("{http://www.w3.org/2000/svg}text")
    halo, name = (text.attrib for text in texts if text.text == "A1")
    assert (halo["fill"], "stroke" in name, name["fill"]) == (halo["stroke"], False, "#555")
