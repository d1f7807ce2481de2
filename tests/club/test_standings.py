"""Tables and ratings, and `woth serve standings`."""

import csv
import json
import shutil

import pytest

from tests.lobby.test_frozen import FROZEN
from tests.lobby.test_results import as_version_1
from woth_tui.cli.main import run
from woth_tui.cli.serve.record import as_text
from woth_tui.club.standings import head_to_head, ratings, table
from woth_tui.lobby.results import Result
from woth_tui.lobby.server_home import ServerHome


def games(*texts):
    """From `ann>bob`, `ann<bob` or `ann=bob`, each with its game after a space if it is not W.O.T.H."""
    found = []
    for number, text in enumerate(texts):
        pair, _, game = text.partition(" ")
        sign = next(sign for sign in "><=" if sign in pair)
        winner = {">": 0, "<": 1, "=": None}[sign]
        found.append(
            Result(str(number), game or "woth", tuple(pair.split(sign)), winner, 1_790_000_000 + number * 40_000)
        )
    return found


@pytest.fixture
def server_home(home):
    server_home = ServerHome(home)
    server_home.prepare()
    return server_home


@pytest.fixture
def printed(capsys):
    def standings(*arguments):
        assert run(["serve", "standings", *arguments]) == 0
        return capsys.readouterr().out

    return standings


def test_a_table_goes_by_points_and_those_who_are_level_share_a_place():
    results = games("ann>bob", "cat<ann hex", "bob=cat", "ann<dan", "Eve>dan hex")
    rows = [(r.place, r.name, r.tally.played, r.tally.points, r.tally.form) for r in table(results)]
    assert rows == [
        (1, "ann", 3, 6, "WWL"),
        (2, "Eve", 1, 3, "W"),
        (3, "dan", 2, 3, "WL"),
        (4, "bob", 2, 1, "LD"),
        (4, "cat", 2, 1, "LD"),
    ]
    assert [(r.place, r.name) for r in table(results, "hex")] == [(1, "ann"), (1, "Eve"), (3, "cat"), (3, "dan")]


def test_head_to_head_is_from_the_players_side():
    results = games("cat>ann", "ann>bob", "bob=ann hex", "bob<ann", "bob>cat")
    assert [(name, t.outcomes) for name, t in head_to_head(results, "ann").items()] == [("bob", "WDW"), ("cat", "L")]
    assert head_to_head(results, "ann", "hex")["bob"].outcomes == "D"


def test_ratings_are_for_one_game_and_provisional_at_first():
    rated = ratings(games(*["ann>bob"] * 4, "cat<ann", "ann<bob hex"))
    assert (str(rated["hex", "ann"]), str(rated["hex", "bob"])) == ("1421?", "1579?")
    assert rated["woth", "ann"].number > 1600 > 1400 > rated["woth", "bob"].number
    assert not rated["woth", "ann"].provisional and rated["woth", "bob"].provisional


def test_a_draw_moves_ratings_toward_each_other():
    assert {rating.number for rating in ratings(games("ann=bob")).values()} == {1500}
    before, after = ratings(games("ann>bob")), ratings(games("ann>bob", "ann=bob"))
    assert before["woth", "ann"].mu > after["woth", "ann"].mu > after["woth", "bob"].mu > before["woth", "bob"].mu


def test_ratings_that_carry_on_equal_those_worked_out_afresh():
    results = games("ann>bob", "bob>cat", "cat=ann", "ann<bob")
    ratings(results[:2])
    carried = ratings(results)
    assert not ratings([]) and ratings(results) == carried


def test_tables_and_ratings_follow_a_correction_and_a_removal(server_home, printed):
    def now():
        return [
            (p["name"], p["points"], p["games"]["woth"]["rating"]) for p in json.loads(printed("--json"))["players"]
        ]

    server_home.results.add(*games("ann>bob"))
    assert now() == [("ann", 3, 1579), ("bob", 0, 1421)]
    server_home.organisers.appoint("cat")
    server_home.results.correct("0", 1, "cat")
    assert now() == [("bob", 3, 1579), ("ann", 0, 1421)]
    server_home.results.release("ann")
    assert now() == [("bob", 3, 1579)]
    server_home.results.add(Result("1", "woth", ("ann", "dan"), None, 0))
    assert now() == [("bob", 3, 1579), ("ann", 1, 1500), ("dan", 1, 1500)]


def test_the_first_command_run_on_a_version_1_folder_counts_its_games(home, printed):
    shutil.copytree(FROZEN, home.root / "server")
    as_version_1(home.root / "server" / "games" / "000000000001.json", over=True, waiting=None, winner=1)
    for _ in range(2):
        assert [row.split() for row in printed().splitlines()[1:3]] == [
            ["1", "Zoe", "1", "1", "0", "0", "3", "1579?"],
            ["2", "Ann", "1", "0", "0", "1", "0", "1421?"],
        ]


def test_one_game_as_json_and_as_csv(server_home, printed):
    server_home.results.add(*games("ann>bob", "ann<007 hex"))
    counts = {"place": 1, "played": 1, "won": 1, "drawn": 0, "lost": 0, "points": 3}
    said = json.loads(printed("--game", "HEX", "--json"))
    assert said["game"] == "hex" and len(said["players"]) == 2
    assert said["players"][0] == counts | {
        "name": "007",
        "games": {"hex": counts | {"rating": 1579, "provisional": True}},
    }
    assert printed("--game", "hex", "--csv").splitlines() == [
        "place,name,played,won,drawn,lost,points,hex_rating,hex_provisional",
        "1,'007,1,1,0,0,3,1579,yes",
        "2,ann,1,0,0,1,0,1421,yes",
    ]


def test_csv_marks_its_encoding_when_a_name_needs_that(server_home, printed):
    server_home.results.add(*games("Zoë>bob"))
    text = printed("--csv")
    first, _ = csv.DictReader(text.removeprefix("\ufeff").splitlines())
    assert text[0] == "\ufeff" and (first["name"], first["woth_rating"], first["hex_rating"]) == ("Zoë", "1579", "")


def test_names_that_a_spreadsheet_would_change_are_marked_as_text():
    for name in "007 1e5 1-2 1.5 TRUE false Wahr dec1 Mar-3 R100 ٣ NaN =1+1 +a -a @a".split():  # noqa: SIM905
        assert as_text(name) == f"'{name}"
    for name in ("ann", "Zoë", "mary-jane", "truely", "李"):
        assert as_text(name) == name


def test_with_no_server_it_says_so_and_makes_nothing(home, printed):
    assert printed().startswith("No finished games yet in")
    assert json.loads(printed("--json")) == {"game": None, "players": []}
    assert len(printed("--csv").splitlines()) == 1 and not (home.root / "server").exists()


@pytest.mark.parametrize(("arguments", "words"), [("--json --csv", "not both"), ("--game hax", "Did you mean hex?")])
def test_bad_arguments_are_named(home, capsys, arguments, words):
    assert run(["serve", "standings", *arguments.split()]) != 0
    assert words in capsys.readouterr().err


def test_a_damaged_line_is_reported_beside_the_table(server_home, capsys):
    server_home.results.add(*games("ann>bob", "cat>dan"))
    path = server_home.results.path
    path.write_text(path.read_text().replace('"ann"', "ann"))
    assert run(["serve", "standings", "--json"]) == 0
    out, err = capsys.readouterr()
    assert "at line 2" in err and [player["name"] for player in json.loads(out)["players"]] == ["cat", "dan"]
