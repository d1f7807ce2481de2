"""The scenario editor. It refuses only a change that could not be played, and lists the rules that others break."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal

from woth_tui.errors import UserError
from woth_tui.game.view import Line, Mark, Span, heading, line
from woth_tui.games.hexbattle.generator import edits, library
from woth_tui.games.hexbattle.generator.checks import broken_rules, check_playable
from woth_tui.games.hexbattle.generator.generate import new_seed
from woth_tui.games.hexbattle.generator.model import Scenario, Unit
from woth_tui.games.hexbattle.generator.sectors import AREA, SECTOR_NAMES, number_of, sectors_of
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.trade import owner
from woth_tui.games.hexbattle.generator.view import panels, sentences
from woth_tui.games.hexbattle.generator.view.board import scenario_tiles
from woth_tui.games.hexbattle.generator.view.counters import badge, troop_kind
from woth_tui.games.hexbattle.generator.view.exports import as_text
from woth_tui.games.hexbattle.rules.troops import TROOPS, Ground, house_troops
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD
from woth_tui.geometry.layout import Scale
from woth_tui.storage.library import Item, LibraryDocument
from woth_tui.text import plural
from woth_tui.ui.battle.battlefield import CARD, panel_rows
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.editors.editor import Editor, command
from woth_tui.ui.editors.scenario_details import DetailsScreen
from woth_tui.ui.editors.scenario_map import fit_map, fitting
from woth_tui.ui.keymap import MOVES
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.sheet import Sheet

BRUSHES = {"f": "forest", "g": "hill", "w": "river", "b": "bridge", "d": "ford", "p": "rampart"}


class ScenarioEditor(Editor[Scenario]):
    """Edits a file, or a scenario that is not yet kept; `another` makes a different one in its place."""

    BINDINGS = [
        command("s", "save", "save"),
        command("n", "another", "another"),
        command("P", "play", "play"),
        command("enter", "move", "move"),
        command("space", "move"),
        command("c", "unit", "unit"),
        command("x", "remove", "remove"),
        command("delete", "remove"),
        command("r", "reroll_sector", "reroll sector"),
        command("a", "reroll_army", "reroll army"),
        *(command(key, f"paint('{kind}')", kind) for key, kind in BRUSHES.items()),
        command("v", "marker", "marker"),
        command("t", "traded", "traded"),
        command("o", "details", "details"),
        command("u", "undo", "undo"),
        command("backspace", "undo"),
        command("U", "redo"),
        command("z", "zoom", "zoom"),
        command("i", "info", "info"),
        command("question_mark", "rules", "rules"),
    ]

    def __init__(self, subject: Item[Scenario] | Scenario, another: Callable[[], Scenario] | None = None) -> None:
        item, scenario = (subject, subject.usable) if isinstance(subject, Item) else (None, subject)
        self.stored = LibraryDocument(library.ScenarioLibrary(self.app.home), item)
        super().__init__(self.stored, scenario)
        self.another, self.rules = another, scenario_rules(self.app.home.content)
        self._judged: tuple[Scenario | None, list[str]] = None, []
        self.generated = scenario  # the last that the generator gave
        self.past: list[Scenario] = []
        self.future: list[Scenario] = []
        self.cursor = BOARD.index["G3"]
        self.carried: int | None = None  # the hex of the piece being moved
        self.note = f"Keep it with {self.key_for('s')}, or try another with {self.key_for('n')}." if another else ""
        self.rerolled, self.columns = 0, 0
        self.zoomed: Scale | None = None  # chosen by hand

    def body(self) -> ComposeResult:
        self.board, self.side = BoardView(BOARD), Sheet(id="side")
        yield Horizontal(self.board, self.side, id="room")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "another" or self.another is not None

    # Drawing

    @property
    def unsaved(self) -> bool:
        return self.document.saved != self.value

    @property
    def broken(self) -> list[str]:
        if self._judged[0] is not self.value:
            self._judged = self.value, broken_rules(self.value, self.rules)
        return self._judged[1]

    def on_resize(self) -> None:  # type: ignore[override]
        self.columns = fit_map(self.board, self.size.width, self.size.height - 3, self.zoomed)
        self.call_after_refresh(self.draw)

    def action_zoom(self) -> None:
        """The next size of map, and after the largest the smallest."""
        number = (BOARD.scales.index(self.board.scale) + 1) % len(BOARD.scales)
        fits = BOARD.scales[number] == fitting(self.size.width, self.size.height - 3)
        self.zoomed = None if fits else BOARD.scales[number]
        self.note = f"Zoom {number + 1} of {len(BOARD.scales)}" + (", which fits the window." if fits else ".")
        self.on_resize()

    def draw(self) -> None:
        marks = dict.fromkeys(cells_of(self.rerolled), Mark("reach"))
        marks |= {} if self.carried is None else {self.carried: Mark("actor")}
        self.board.show(scenario_tiles(self.value, self.rules.council, self.board.scale.counter), marks, self.cursor)
        self.retitle(f"{self.value.name} (not saved)" if self.unsaved else self.value.name)
        self.side.show(self._panel(max(self.columns, 4), self.side.size.height))

    def _panel(self, width: int, height: int) -> list[Line]:
        scenario, table = self.value, self.rules.generator
        rolls = [sector for sector in scenario.sectors if number_of(sector) in sectors_of(self.cursor)]
        what = sentences.describe(scenario, self.rules, self.cursor)[0]
        here = [line(Span(BOARD.names[self.cursor], "key"), f" {what}"), *panels.roll_lines(rolls, table)]
        rows = wrap_all(here, width, 1)
        rows += [()] * (4 - len(rows))  # so that what follows does not jump as the cursor moves
        if self.note:
            rows += [*wrap_all([line(Span(self.note, "warn"))], width), ()]
        rows += wrap_all(panels.brief(replace(scenario, notes=""), 0, with_armies=self.columns < CARD), width)
        if self.broken:
            rows.append(heading(f"Breaks {plural(len(self.broken), 'rule')}", width, "warn"))
            rows += wrap_all(map(line, self.broken), width, 1)
        else:
            rows.append(heading("Keeps every rule", width, "good"))
        if self.columns >= CARD:
            rows += panel_rows(panels.scenario_panels(scenario, self.rules), width)
        return rows if len(rows) <= height else [*rows[: height - 1], line(Span("... i shows it all", "dim"))]

    def tell(self, note: str = "", rerolled: int = 0) -> None:
        self.note, self.rerolled = note, rerolled
        self.draw()

    # The cursor

    def steer(self, action: str) -> None:
        if action in MOVES:
            self.point_at(BOARD.step(self.cursor, *MOVES[action]))
        else:
            cells = sorted(piece.cell for army in self.value.armies for piece in army.pieces)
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
        if changed != self.value:
            self.past, self.future = [*self.past, self.value], []
            self.become(changed)

    def become(self, value: Scenario) -> None:
        self.carried = None
        super().become(value)

    def change(self, edit: Callable[..., Scenario], *arguments: object, note: str = "", rerolled: int = 0) -> None:
        before = self.value
        try:
            self.apply(edit(self.value, *arguments))
        except UserError as error:
            self.tell(str(error))
        else:
            self.tell(note if self.value != before else "That changes nothing here.", rerolled)

    def action_paint(self, kind: Ground) -> None:
        """A second press takes it away again."""
        self.change(edits.paint, self.cursor, None if self.value.ground.get(self.cursor) == kind else kind)

    def action_marker(self) -> None:
        self.change(edits.toggle_marker, self.cursor)

    def action_traded(self) -> None:
        self.change(edits.toggle_traded, self.cursor)

    def action_remove(self) -> None:
        """The unit, or else the terrain."""
        if edits.piece_at(self.value, self.cursor):
            self.change(edits.remove_piece, self.cursor)
        else:
            self.change(edits.paint, self.cursor, None)

    def action_move(self) -> None:
        if self.carried == self.cursor:
            self.action_back()
        elif self.carried is not None:
            self.change(edits.move_piece, self.carried, self.cursor)
        elif edits.piece_at(self.value, self.cursor):
            self.carried = self.cursor
            self.tell(f"Moving {BOARD.names[self.cursor]}: enter puts it down, or swaps it with another.")
        else:
            self.tell(f"No unit is here to move. {self.key_for('c')} adds one.")

    def action_unit(self) -> None:
        side, piece = edits.piece_at(self.value, self.cursor) or (owner(self.cursor), None)
        troops = [*TROOPS.values(), *house_troops(self.rules.troops)]
        rows = [line(badge(troop_kind(t), side), f" {sentences.troop_words(t)}") for t in troops]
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
        edited = self.unsaved and self.changed and self.value != self.generated
        if not self.unsaved:
            self.past = []
        self.stored.point_at(None)
        self.generated = self.another()
        note = f"{self.key_for('u')} brings back the one you edited." if edited else ""
        self.change(lambda _: self.generated, note=note)

    def action_details(self) -> None:
        self.app.push_screen(DetailsScreen(lambda: self.value, self.apply), lambda _: self.tell())

    def action_undo(self) -> None:
        self._travel(self.past, self.future, "undo", f"Undone. {self.key_for('U')} does it again.")

    def action_redo(self) -> None:
        self._travel(self.future, self.past, "redo", "Done again.")

    def _travel(self, source: list[Scenario], target: list[Scenario], verb: str, note: str) -> None:
        possible = bool(source)
        if possible:
            target.append(self.value)
            self.become(source.pop())
        self.tell(note if possible else f"Nothing to {verb}.")

    # Keeping and leaving

    def save(self, then: Callable[[], object]) -> None:
        def saved() -> None:
            self.tell(f"Saved as {self.value.name}.")
            then()

        if self.unsaved or self.document.overtaken():
            super().save(saved)
        else:
            saved()

    def action_save(self) -> None:
        self.save(lambda: None)

    def action_play(self) -> None:
        def play() -> None:
            item = self.stored.item
            assert item
            in_library = item.shipped or item.path.parent == self.stored.library.folder
            self.app.open("new-game", "hex", {"scenario": item.name if in_library else str(item.path)})

        self.save(play)

    def action_info(self) -> None:
        self.app.push_screen(Reader(self.value.name, as_text(self.value, self.rules, with_map=False)))

    def action_rules(self) -> None:
        self.app.open("help", "scenario", "In short")

    def action_back(self) -> None:
        if self.carried is not None:
            self.carried = None
            self.tell()
        elif self.unsaved:
            self.ask_before_leaving()
        else:
            self.leave()
