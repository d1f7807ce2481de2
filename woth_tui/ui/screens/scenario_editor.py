"""The scenario editor. It refuses only a change that could not be played, and lists the rules that others break."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from woth_tui.errors import FileError, UserError
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD
from woth_tui.scenarios import edits, library, view, words
from woth_tui.scenarios.checks import broken_rules, check_playable
from woth_tui.scenarios.draft import SIDE_NAMES
from woth_tui.scenarios.drawing import badge, scenario_tiles, unit_code
from woth_tui.scenarios.exports import as_text
from woth_tui.scenarios.generate import new_seed
from woth_tui.scenarios.model import TROOPS, Ground, Scenario, Unit
from woth_tui.scenarios.sectors import AREA, SECTOR_NAMES, number_of, sectors_of
from woth_tui.scenarios.tables import scenario_rules
from woth_tui.scenarios.trade import owner
from woth_tui.scenarios.troops import house_troops
from woth_tui.storage.shelf import Item
from woth_tui.text import plural
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.keymap import MOVES, actions_for
from woth_tui.ui.page import Page
from woth_tui.ui.screens.reader import Reader
from woth_tui.ui.screens.scenario_details import DetailsScreen
from woth_tui.ui.screens.scenario_map import fit_map
from woth_tui.ui.typeset import heading, wrap_all
from woth_tui.ui.widgets.battlefield import panel_rows
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.sheet import Sheet
from woth_tui.view import Line, Mark, Span, line

BRUSHES = {"f": "forest", "g": "hill", "w": "river", "b": "bridge", "d": "ford", "p": "rampart"}


class ScenarioEditor(Page[Any]):
    """Edits a file, or a scenario that is not yet kept; `another` makes a different one in its place.

    Dismisses with the item as it was last saved, or None.
    """

    DEFAULT_CSS = """
    ScenarioEditor #room { height: 1fr; }
    ScenarioEditor #side { width: 1fr; height: 100%; border-left: solid $rule; padding-left: 1; }
    """
    BINDINGS = [
        Binding("s", "save", "save"),
        Binding("n", "another", "another"),
        Binding("P", "play", "play"),
        Binding("enter,space", "move", "move"),
        Binding("c", "unit", "unit"),
        Binding("x,delete", "remove", "remove"),
        Binding("r", "reroll_sector", "reroll sector"),
        Binding("a", "reroll_army", "reroll army"),
        *(Binding(key, f"paint('{kind}')", kind) for key, kind in BRUSHES.items()),
        Binding("v", "marker", "marker"),
        Binding("t", "traded", "traded"),
        Binding("o", "details", "details"),
        Binding("u,backspace", "undo", "undo"),
        Binding("U", "redo", show=False),
        Binding("i", "info", "info"),
        Binding("question_mark", "rules", "rules"),
    ]

    def __init__(self, subject: Item[Scenario] | Scenario, another: Callable[[], Scenario] | None = None) -> None:
        super().__init__()
        self.item = subject if isinstance(subject, Item) else None
        scenario = subject.value if isinstance(subject, Item) else subject
        if scenario is None:
            raise FileError(self.item.problem if self.item else "")
        self.home, self.another = self.app.home, another
        self.rules = scenario_rules(self.home.content)
        self.scenario, self.untouched = scenario, scenario
        self.broken = broken_rules(scenario, self.rules)
        self.past: list[Scenario] = []
        self.future: list[Scenario] = []
        self.cursor = BOARD.index["G3"]
        self.carried: int | None = None  # the hex of the piece being moved
        self.note = "Keep it with s, or try another with n." if another else ""
        self.rerolled, self.columns, self.left = 0, 0, False

    def body(self) -> ComposeResult:
        self.board, self.side = BoardView(BOARD), Sheet(id="side")
        yield Horizontal(self.board, self.side, id="room")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "another" or self.another is not None

    # Drawing

    @property
    def unsaved(self) -> bool:
        return self.item is None or self.item.value != self.scenario

    def on_resize(self) -> None:  # type: ignore[override]
        self.columns = fit_map(self.board, self.size.width, self.size.height - 3)
        self.call_after_refresh(self.draw)

    def draw(self) -> None:
        marks = dict.fromkeys(cells_of(self.rerolled), Mark("reach"))
        marks |= {} if self.carried is None else {self.carried: Mark("actor")}
        self.board.show(scenario_tiles(self.scenario, self.rules.council, self.board.large), marks, self.cursor)
        self.retitle(self.scenario.name + " (not saved)" * self.unsaved)
        self.side.show(self._panel(max(self.columns, 4), self.side.size.height))

    def _panel(self, width: int, height: int) -> list[Line]:
        scenario, table = self.scenario, self.rules.generator
        rolls = [sector for sector in scenario.sectors if number_of(sector) in sectors_of(self.cursor)]
        what = words.describe(scenario, self.rules, self.cursor)[0]
        here = [line(Span(BOARD.names[self.cursor], "key"), f" {what}"), *view.roll_lines(rolls, table)]
        rows = wrap_all(here, width, 1)
        rows += [()] * (4 - len(rows))  # so that what follows does not jump as the cursor moves
        rows += [*wrap_all([line(Span(self.note, "warn"))], width), ()] * bool(self.note)
        rows += wrap_all(view.brief(replace(scenario, notes=""), 0, with_armies=not self.board.large), width)
        if self.broken:
            rows.append(heading(f"Breaks {plural(len(self.broken), 'rule')}", width, "warn"))
            rows += wrap_all(map(line, self.broken), width, 1)
        else:
            rows.append(heading("Keeps every rule", width, "good"))
        if self.board.large:
            rows += panel_rows(view.scenario_panels(scenario, self.rules), width)
        return rows if len(rows) <= height else [*rows[: height - 1], line(Span("... i shows it all", "dim"))]

    def tell(self, note: str = "", rerolled: int = 0) -> None:
        self.note, self.rerolled = note, rerolled
        self.draw()

    # The cursor

    def on_key(self, event: events.Key) -> None:
        action = actions_for(self.app.settings.keys).get(event.key, "")
        if action in MOVES and event.key not in self.active_bindings:
            self.point_at(BOARD.step(self.cursor, *MOVES[action]))
        elif action in ("next", "previous"):
            event.prevent_default()
            cells = sorted(piece.cell for army in self.scenario.armies for piece in army.pieces)
            later = [cell for cell in cells if cell > self.cursor] + cells
            self.point_at(later[0] if action == "next" else [*cells, *(c for c in cells if c < self.cursor)][-1])

    def point_at(self, cell: int) -> None:
        self.cursor = cell
        self.tell(self.note if self.carried is not None else "")

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        again = event.cell == self.cursor or self.carried is not None
        self.point_at(event.cell)
        if again:
            self.action_move()

    # Changes

    def apply(self, changed: Scenario) -> None:
        """Raises UserError, changing nothing, if the result could not be played."""
        check_playable(changed, self.rules)
        if changed != self.scenario:
            self.past, self.future = [*self.past, self.scenario], []
            self._become(changed)

    def _become(self, scenario: Scenario) -> None:
        self.scenario, self.broken, self.carried = scenario, broken_rules(scenario, self.rules), None

    def change(self, edit: Callable[..., Scenario], *arguments: object, note: str = "", rerolled: int = 0) -> None:
        try:
            self.apply(edit(self.scenario, *arguments))
        except UserError as error:
            self.tell(str(error))
        else:
            self.tell(note, rerolled)

    def action_paint(self, kind: Ground) -> None:
        """A second press takes it away again."""
        self.change(edits.paint, self.cursor, None if self.scenario.ground.get(self.cursor) == kind else kind)

    def action_marker(self) -> None:
        self.change(edits.toggle_marker, self.cursor)

    def action_traded(self) -> None:
        self.change(edits.toggle_traded, self.cursor)

    def action_remove(self) -> None:
        """The unit, or else the terrain."""
        if edits.piece_at(self.scenario, self.cursor):
            self.change(edits.remove_piece, self.cursor)
        else:
            self.change(edits.paint, self.cursor, None)

    def action_move(self) -> None:
        if self.carried == self.cursor:
            self.action_back()
        elif self.carried is not None:
            self.change(edits.move_piece, self.carried, self.cursor)
        elif edits.piece_at(self.scenario, self.cursor):
            self.carried = self.cursor
            self.tell(f"Moving {BOARD.names[self.cursor]}: enter puts it down, or swaps it with another.")
        else:
            self.tell("No unit is here to move. c adds one.")

    def action_unit(self) -> None:
        side, piece = edits.piece_at(self.scenario, self.cursor) or (owner(self.cursor), None)
        troops = [*TROOPS.values(), *house_troops(self.rules.troops)]
        rows = [line(badge(unit_code(t, side).ljust(3), t.banner, side), f" {words.troop_words(t)}") for t in troops]
        at = troops.index(piece.troop if isinstance(piece, Unit) and piece.troop in troops else TROOPS["foot"])
        dialog = Pick(f"{SIDE_NAMES[side]}'s unit at {BOARD.names[self.cursor]}", rows, at)
        self.app.ask(dialog, lambda row: self.change(edits.put_unit, self.cursor, side, troops[row]))

    def _which(self, question: str, names: dict[int, str], then: Callable[[int], None]) -> None:
        """Ask only if the cursor's hex leaves it in doubt."""
        numbers = list(names)
        if len(numbers) == 1:
            then(numbers[0])
        else:
            self.app.ask(Pick(question, list(names.values())), lambda row: then(numbers[row]))

    def action_reroll_sector(self) -> None:
        def reroll(number: int) -> None:
            note = f"Rerolled the {SECTOR_NAMES[number]}."
            self.change(edits.reroll_sector, self.rules, number, new_seed(), note=note, rerolled=AREA[number])

        self._which("Reroll which sector?", {n: SECTOR_NAMES[n] for n in sectors_of(self.cursor)}, reroll)

    def action_reroll_army(self) -> None:
        def reroll(side: int) -> None:
            self.change(edits.reroll_army, self.rules, side, new_seed(), note=f"Rerolled {SIDE_NAMES[side]}'s army.")

        self._which("Reroll which army?", {n // 3: SIDE_NAMES[n // 3] for n in sectors_of(self.cursor)}, reroll)

    def action_another(self) -> None:
        """A different scenario, which will be saved apart from this one."""
        assert self.another
        edited = self.unsaved and self.scenario != self.untouched
        if not self.unsaved:
            self.item, self.past = None, []
        self.untouched = self.another()
        self.change(lambda _: self.untouched, note="u brings back the one you edited." if edited else "")

    def action_details(self) -> None:
        self.app.push_screen(DetailsScreen(lambda: self.scenario, self.apply), lambda _: self.tell())

    def action_undo(self) -> None:
        self._travel(self.past, self.future, "undo", "Undone. U does it again.")

    def action_redo(self) -> None:
        self._travel(self.future, self.past, "redo", "")

    def _travel(self, source: list[Scenario], target: list[Scenario], verb: str, note: str) -> None:
        possible = bool(source)
        if possible:
            target.append(self.scenario)
            self._become(source.pop())
        self.tell(note if possible else f"Nothing to {verb}.")

    # Keeping and leaving

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        with self.app.reporting():
            if self.unsaved:
                shelf = library.shelf(self.home)
                self.item = shelf.update(self.item, self.scenario) if self.item else shelf.add(self.scenario)
                self.scenario = replace(self.scenario, name=self.item.name)  # it may have been given a number
            self.tell(f"Saved as {self.scenario.name}.")
            then()

    def action_save(self) -> None:
        self.save()

    def action_play(self) -> None:
        def play() -> None:
            assert self.item
            in_library = self.item.shipped or self.item.path.parent == library.shelf(self.home).folder
            self.app.open("new-game", "hex", {"scenario": self.item.name if in_library else str(self.item.path)})

        self.save(play)

    def action_info(self) -> None:
        self.app.push_screen(Reader(self.scenario.name, as_text(self.scenario, self.rules, with_map=False)))

    def action_rules(self) -> None:
        self.app.open("help", "scenario", "In short")

    def action_back(self) -> None:
        if self.carried is not None:
            self.carried = None
            self.tell()
        elif self.unsaved:
            ways: list[Callable[[], object]] = [partial(self.save, self._leave), self._leave, self.draw]
            dialog = Pick("It is not saved.", ["Save it and leave", "Leave without saving", "Go on editing"])
            self.app.ask(dialog, lambda row: ways[row]())
        else:
            self._leave()

    def _leave(self) -> None:
        self.left = True
        self.leave()

    def leave(self) -> None:
        self.dismiss(self.item)

    def on_unmount(self) -> None:
        """If the program is closed in the middle of editing, keep the work beside the original."""
        if not self.left and self.unsaved and self.scenario != self.untouched:
            self.app.farewell = library.shelf(self.home).rescue(self.scenario)
