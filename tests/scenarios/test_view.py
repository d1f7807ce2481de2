"""A mission on the board, in words and in the protocol."""

import io
import json

import pytest
from rich.cells import cell_len

from tests.cli.command import woth
from tests.scenarios.staging import ERRAND, rush, staged, to_rush
from tests.ui.harness import new_match
from woth_tui.ai.hints import hint_reason
from woth_tui.game.picture import Picture, sketch
from woth_tui.game.view import Beat, Mark, plain
from woth_tui.games.catalogue import GAMES
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import TABLE
from woth_tui.lines.plain import PlainSession
from woth_tui.lines.protocol import JsonSession
from woth_tui.scenarios.rules import events
from woth_tui.scenarios.view.progress import squeezed

SAMPLES = {
    events.Said("Run."): "Run.",
    events.PickedUp("Mog", 0, 0, "the fire"): "Mog picks up the fire.",
    events.Dropped("Mog", 0, 1, "the fire"): "Mog drops the fire at B1.",
    events.Delivered("Mog", 0, 0, "the fire"): "Mog delivers the fire!",
    events.PropStruck("Mog", 0, 0, "the idol", 1, (3, 4), 1): "Mog strikes the idol [3][4] 1 hit; 1 to go.",
    events.PropStruck("Mog", 0, 0, "the idol", 1, (6,), 0): "Mog strikes the idol [6] and destroys it!",
    events.Escaped("Mog", 0, 0, "the cave"): "Mog gets away by the cave.",
    events.Reinforced("Zug", 1, 2): "Zug comes on at C1.",
    events.Caught("Mog", 0, 0, "lava"): "Mog is caught in lava.",
    events.PlaceHeld(1, "the bridge", 2): "The bridge is held by Bog: 2 turns so far.",
    events.GroundChanged("swamp", (0, 1)): "The ground changes to swamp at A1, B1.",
    events.GoalsChanged(0, "Bring down Tusker"): "Now Ash must bring down Tusker.",
}


def shown(match, method, *arguments):
    return getattr(match.game.presenter, method)(match.play.pos, match.play.rules, *arguments)


def drawn(match, scale=0):
    grid = match.game.grid
    return "\n".join(sketch(grid, shown(match, "tiles", grid.scales[scale].counter), scale))


def text(lines):
    return " ".join(plain(spans).strip() for spans in lines if spans)


@pytest.mark.parametrize("scale", range(len(TABLE.scales)))
def test_everything_is_drawn_and_named_at_every_size_without_colour(home, scale):
    board = drawn(to_rush(staged(home)), scale)
    for name in ("Cave", "Bridge", "Fire", "Idol", "Lava", "Tusker", "Turn 3: 2 more"):
        assert name in board
    assert set(",;`<>()'") <= set(board)
    assert board.isascii()


@pytest.mark.parametrize("game", GAMES)
def test_no_game_draws_a_missions_ground_or_prop(home, game):
    match = new_match(home, game)
    match.set_up()
    for scale in range(len(match.game.grid.scales)):
        assert not set(",;`<'") & set(drawn(match, scale))


def test_a_carrier_is_bracketed_and_a_trail_does_not_break_a_name(home):
    match = rush(staged(home), "L6")
    assert "<M" in drawn(match)
    picture = Picture(TABLE.layout(TABLE.scales[0]), painted=True, half_blocks=True)
    picture.update(shown(match, "tiles", Size(2, 1)), dict.fromkeys(range(len(TABLE.names)), Mark("p2")))
    assert any("Bridge" in "".join(character for character, _ in row) for row in picture.spots)


def test_a_quarry_that_is_hemmed_in_takes_the_colour_of_its_brackets(home):
    guards = [{"side": "p2", "at": cell} for cell in ("S18", "U18")]
    picture = Picture(TABLE.layout(TABLE.scales[0]), painted=True, half_blocks=True)
    picture.update(shown(staged(home, figures=[*ERRAND["figures"], *guards]), "tiles", Size(2, 1)), {})
    x, y = picture.layout.origins[TABLE.index["T18"]]
    assert picture.spots[y][x][1].endswith("quarry")


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("L6", "End a move on it to pick it up."),
        ("H5", "Hits whoever ends a turn in it. Spreads every 2 turns."),
        ("G5", "about to spread here"),
        ("Q10", "Bog must be alone in the bridge"),
        ("T18", "A boss: 2 extra lives."),
        ("E8", "It is in the way."),
        ("D20", "near D20 in turn 3"),
    ],
)
def test_a_cell_is_explained(home, cell, words):
    assert words in " ".join(shown(to_rush(staged(home)), "describe", TABLE.index[cell]))


def test_the_briefing_is_said_from_the_viewers_side(home):
    match = staged(home)
    first, second, both = (text(shown(match, "briefing", you).lines) for you in (0, 1, None))
    assert first.startswith("Fetch the fire")
    assert "You must carry the fire to the cave. Bonus: bring down Tusker. You lose if Bog can be alone in" in first
    assert "After turn 8, if undecided, you lose." in first
    assert second.startswith("As told to Ash:")
    assert "You lose if Ash can carry the fire" in second
    assert "After turn 8, if undecided, you win." in second
    assert "Ash must carry the fire" in both
    assert "You " not in both
    assert {TABLE.index["L6"], TABLE.index["Q10"], TABLE.index["T18"]} <= shown(match, "briefing", 0).marks.keys()


def test_a_generated_story_is_told_to_the_side_with_the_task(home):
    match = new_match(home, options={"mission": "carry", "mission-side": "p2"})
    assert ["As told to" in text(shown(match, "briefing", you).lines) for you in (0, 1)] == [True, False]


def test_progress_keeps_its_height_when_a_trigger_adds_an_objective(home):
    more = {"objectives": [*ERRAND["p2"]["objectives"], {"kind": "survive"}]}
    match = staged(home, triggers=[{"taken": "the fire", "p2": more}])
    before = shown(match, "progress", Size(28, 4))
    after = shown(rush(match, "L6"), "progress", Size(28, 4))
    assert len(before) == len(after) == 4
    assert 'Fire: Mog, 4" to go' in text(after)
    assert "and 2 more" in text(shown(match, "progress", Size(28, 3)))


@pytest.mark.parametrize(
    ("words", "short"),
    [
        ("Tall Black Rock: 2 of 6 hits", "Rock: 2/6 hits"),
        ("Old stone bridge: contested, 1 of 4 turns", "Bridge: contested, 1/4"),
        ("Crate: 3rd Dwarf Crossbows, 5 hexes to go", "Crate: 5 hexes"),
    ],
)
def test_names_give_way_to_numbers(words, short):
    assert squeezed(words, 23) == short


def test_every_event_is_told(home):
    def family(kind):
        return {each for child in kind.__subclasses__() for each in (child, *family(child))}

    match = staged(home)
    assert {type(event) for event in SAMPLES} == family(events.MissionEvent) - {events.Deed}
    assert {e: plain(match.game.tell(e, match.play.pos, match.play.rules).line) for e in SAMPLES} == SAMPLES


def test_the_recap_puts_what_ends_the_battle_first(home):
    match = staged(home)
    beats = [Beat(event, match.play.pos, match.play.pos) for event in SAMPLES]
    recap = [plain(spans) for spans in match.game.presenter.recap(beats, match.play.rules, 1)]
    assert recap[0] == "Mog picks up the fire."
    assert recap.index("The idol is destroyed.") < recap.index("Zug has come on.") < recap.index("Run.")


@pytest.mark.parametrize(
    ("mog", "changes", "cell", "words"),
    [
        ("L4", {}, "L6", "Picks up the fire."),
        ("L4", {"places": ERRAND["places"] | {"the cave": ["K6-M7"]}}, "L6", "Picks up the fire. Delivers the fire."),
        ("J5", {}, "H5", "Ends in lava."),
        ("J5", {}, "I5", "In the path of lava."),
        ("P7", {}, "P9", "Contests the bridge."),
        ("P7", {"p1": ERRAND["p2"]}, "P9", "Holds the bridge."),
        ("L4", {"p1": {"objectives": [{"kind": "escape", "place": "the cave"}]}}, "L2", "Gets away by the cave."),
        ("E5", {"p1": {"objectives": [{"kind": "destroy", "prop": "the idol"}]}}, "E7", "Can strike the idol"),
    ],
)
def test_a_preview_says_what_a_move_means(home, mog, changes, cell, words):
    match = to_rush(staged(home, mog=mog, **changes))
    preview = match.game.presenter.preview(match.play, TABLE.index[cell])
    assert words in f"{text(preview.lines)} {preview.warning}"


def test_a_hint_gives_the_missions_reason_and_a_refusal_names_the_prop(home):
    match = to_rush(staged(home))
    assert hint_reason(match.game, match.play, TABLE.index["L6"]).startswith("picks up the fire")
    assert match.game.presenter.refusal(match.play, "E8") == "The idol is in the way."


def test_plain_play_briefs_at_the_start_and_when_asked(home):
    out = io.StringIO()
    PlainSession(staged(home), home, out).run(io.StringIO("mission\nlook\nmap\nrules carrying a prop\n"))
    said = out.getvalue()
    assert said.count("You must carry the fire to the cave.") == 3
    assert said.count("Fire: at L6.") == 2
    assert "<> a thing to carry" in said
    assert "cannot be handed over" in said
    assert "## Who wins a mission" in woth("rules", "hex").out


def test_the_protocol_has_the_mission(home):
    out = io.StringIO()
    JsonSession(rush(staged(home, ("human", "human")), "L6"), home, out).run(io.StringIO())
    position = json.loads(out.getvalue())["position"]
    assert [(each["side"], each["kind"], each["bonus"], each["state"]) for each in position["objectives"]] == [
        ("p1", "carry", False, "open"), ("p2", "hold", False, "open"), ("p1", "slay", True, "open"),
    ]  # fmt: skip
    assert [(each["cell"], each["carrier"], each["hits_left"]) for each in position["props"]] == [
        ("L6", "Mog", None), ("E8", None, 2),
    ]  # fmt: skip
    assert len(position["places"][1]["cells"]) == 9
    assert position["hazards"][0]["cells"] == ["H5", "H6"]
    assert "G5" in position["hazards"][0]["next"]
    assert position["reinforcements"] == [{"side": "p2", "turn": 3, "cell": "D20", "count": 2}]


def test_an_authors_text_stays_text(home):
    name = "[b]火の橋[/] x"
    match = staged(home, briefing="[red]Go\x1b[2J", places=ERRAND["places"] | {name: ["C14-F16"]})
    briefing = text(shown(match, "briefing", 0).lines)
    assert briefing.startswith("[red]Go[2J")
    assert name in briefing
    assert all(cell_len(row) == len(row) for row in drawn(match).splitlines())


@pytest.mark.parametrize(("game", "kind"), [("woth", "hold"), ("deadwars", "carry"), ("hex", "destroy")])
def test_every_game_can_show_a_mission_from_start_to_end(home, game, kind):
    match, heights = new_match(home, game, ("normal", "normal"), options={"mission": kind}), set()
    while match.play.question:
        answer = match.game.evaluator.best(match.play)
        if match.number % 7 == 0:
            assert hint_reason(match.game, match.play, answer)
            heights.add(len(shown(match, "progress", Size(25, 4))))
        match.choose(answer, match.number)
    assert heights == {2}
    assert text(shown(match, "ending")).startswith("Done by" if "is done" in match.play.result.reason else "Not done")
    assert shown(match, "panels")[0].title == "The mission"
