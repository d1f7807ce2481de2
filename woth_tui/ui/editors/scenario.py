"""The scenario editor, for any game. Its map and forces must be playable, but its mission may be unfinished."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from woth_tui.errors import UserError
from woth_tui.game.view import SIDES, Line, Mark, Span, line
from woth_tui.games.scenarios import all_scenarios
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.layout import Scale
from woth_tui.scenarios import edits
from woth_tui.scenarios.edits import Thing
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.rules.mission import Hazard, Prop, Recruit
from woth_tui.storage.library import Item, LibraryDocument
from woth_tui.text import fit, fold, tidy_name
from woth_tui.ui.dialogs import AskText, Pick
from woth_tui.ui.editors.editor import Editor, command
from woth_tui.ui.editors.scenario_forms import PartScreen, Subject
from woth_tui.ui.editors.scenario_map import Staging, fit_map, fitting
from woth_tui.ui.editors.scenario_trial import TrialDialog
from woth_tui.ui.keymap import MOVES
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.sheet import Sheet

Ways = dict[str, Callable[[], object]]


class ScenarioEditor(Editor[Any]):
    """Edits a file, or a scenario that is not yet kept; `another` makes a different one in its place."""

    BINDINGS = [
        Binding("tab", "steer('next')", show=False),
        Binding("shift+tab", "steer('previous')", show=False),
        command("enter", "choose", "put, move"),
        command("space", "corner", "block"),
        command("e", "edit", "edit"),
        command("x", "remove", "remove"),
        command("delete", "remove"),
        command("f", "brush", "paint"),
        command("c", "unit", "figure"),
        command("m", "mission", "mission"),
        command("o", "details", "details"),
        command("T", "try", "try it"),
        command("s", "save", "save"),
        command("n", "another", "another"),
        command("P", "play", "play"),
        command("u", "undo", "undo"),
        command("backspace", "undo"),
        command("U", "redo"),
        command("z", "zoom", "zoom"),
        command("i", "info", "info"),
        command("question_mark", "rules", "rules"),
    ]

    def __init__(self, subject: Item[Any] | Scenario, another: Callable[[], Scenario] | None = None) -> None:
        item, scenario = (subject, subject.usable) if isinstance(subject, Item) else (None, subject)
        self.stored = LibraryDocument(all_scenarios(self.app.home), item, self._check_table)
        super().__init__(self.stored, scenario)
        self._staging = Staging(self.app.home, scenario)
        self.game, self.referee = self._staging.game, self._staging.referee
        self.director, self.grid = self.referee.director, self.referee.director.facts.grid
        self.another, self.generated = another, scenario  # the last that the generator gave
        self.past: list[Scenario] = []
        self.future: list[Scenario] = []
        self.cursor = self.grid.cell_near(0.5, 0.25)
        self.carried: Thing | None = None
        self.corner: int | None = None  # of the block that is being marked
        self.grounds = self.director.facts.grounds(self._staging.rules)
        self.brush = self.grounds[1]
        self.note = f"Keep it with {self.key_for('s')}, or try another with {self.key_for('n')}." if another else ""
        self.lit, self.columns = 0, 0
        self.zoomed: Scale | None = None  # chosen by hand

    def body(self) -> ComposeResult:
        self.board, self.side = BoardView(self.grid), Sheet(id="side")
        yield Horizontal(self.board, self.side, id="room")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "another" or self.another is not None

    # Drawing

    @property
    def unsaved(self) -> bool:
        return bool(self.document.saved != self.value)

    @property
    def staging(self) -> Staging:
        if self._staging.scenario is not self.value:
            self._staging = Staging(self.app.home, self.value)
        return self._staging

    def on_resize(self) -> None:  # type: ignore[override]
        self.columns = fit_map(self, self.board, self.zoomed)
        self.call_after_refresh(self.draw)

    def action_zoom(self) -> None:
        """The next size of map, and after the largest the smallest."""
        scales = self.grid.scales
        number = (scales.index(self.board.scale) + 1) % len(scales)
        fits = scales[number] == fitting(self.grid, self.size)
        self.zoomed = None if fits else scales[number]
        self.note = f"Zoom {number + 1} of {len(scales)}" + (", which fits the window." if fits else ".")
        self.on_resize()

    def draw(self) -> None:
        marks = dict.fromkeys(cells_of(self.lit if self.corner is None else self.block), Mark("reach"))
        marks |= dict.fromkeys(cells_of(self.carried.cells if self.carried else 0), Mark("actor"))
        self.board.show(self.staging.tiles(self.board.scale), marks, self.cursor)
        state, room = (
            " (not saved)" if self.unsaved else "",
            self.columns if self.has_class("tall") else self.size.width,
        )
        self.retitle(fit(self.value.name, max(room - len(state), 1)).rstrip() + state)
        self.side.show(self._panel(max(self.columns, 4), self.side.size.height))

    def here_lines(self) -> list[Line]:
        what = self.game.presenter.describe(self.staging.pos, self.staging.rules, self.cursor)[0]
        unseen = [thing.value.name for thing in self.here() if thing.value.name and thing.value.name not in what]
        return [line(Span(self.grid.names[self.cursor], "key"), " ", "; ".join([what, *unseen]))]

    def advice(self) -> str:
        return f"{self.key_for('enter')} puts anything here. {self.key_for('f')} paints {self.brush}."

    def _panel(self, width: int, height: int) -> list[Line]:
        rows = wrap_all(self.here_lines(), width, 1)
        rows += [()] * (2 - len(rows))  # so that what follows does not jump as the cursor moves
        rows += [*wrap_all([line(Span(self.note, "warn") if self.note else Span(self.advice(), "dim"))], width), ()]
        rows += self.staging.rows(width)
        return rows if len(rows) <= height else [*rows[: height - 1], line(Span("... i shows it all", "dim"))]

    def tell(self, note: str = "", lit: int = 0) -> None:
        self.note, self.lit = note, lit
        self.draw()

    # The cursor

    @property
    def spot(self) -> str:
        """The cursor's cell, or the block from the marked corner to it."""
        ends = dict.fromkeys(sorted([self.cursor, self.cursor if self.corner is None else self.corner]))
        return "-".join(self.grid.names[cell] for cell in ends)

    @property
    def block(self) -> int:
        return self.grid.area((self.spot,))

    def here(self) -> list[Thing]:
        return [thing for thing in self.staging.things if thing.cells >> self.cursor & 1]

    @property
    def standing(self) -> Thing | None:
        return next((thing for thing in self.here() if thing.stands), None)

    def steer(self, action: str) -> None:
        if action in MOVES:
            self.point_at(self.grid.step(self.cursor, *MOVES[action]))
        elif cells := sorted(next(cells_of(thing.cells)) for thing in self.staging.things if thing.stands):
            later = [cell for cell in cells if cell > self.cursor] + cells
            self.point_at(later[0] if action == "next" else [*cells, *(c for c in cells if c < self.cursor)][-1])

    def point_at(self, cell: int) -> None:
        self.cursor = cell
        self.tell(self.note if self.carried or self.corner is not None else "")

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        again = event.cell == self.cursor or self.carried is not None
        self.point_at(event.cell)
        if again:
            self.action_choose()

    def action_corner(self) -> None:
        if self.carried or self.corner is not None:
            self.action_choose()
        else:
            self.corner = self.cursor
            self.tell(f"Go to the block's other corner, and press {self.key_for('enter')}.")

    # Changes

    def _check_table(self, scenario: Scenario) -> None:
        if scenario.game_id != self.game.id:
            raise UserError("That draft is for another game. Open it from the library.")
        self.referee.check_scenario(self.app.home, replace(scenario, mission=None))

    def apply(self, changed: Scenario) -> None:
        """Raises UserError, changing nothing, if its map or forces could not be played."""
        self._check_table(changed)
        if (changed := edits.storable(changed)) != self.value:
            self.past, self.future = [*self.past, self.value], []
            self.become(changed)

    def become(self, value: Scenario) -> None:
        self.carried = self.corner = None
        super().become(value)

    def change(self, edit: Callable[..., Scenario], *arguments: object, note: str = "", lit: int = 0) -> bool:
        before = self.value
        try:
            self.apply(edit(before, *arguments))
        except UserError as error:
            self.tell(str(error))
        else:
            self.tell(note if self.value != before else "That changes nothing here.", lit)
        return bool(self.value != before)

    def directed(self, edit: Callable[..., Scenario]) -> Callable[..., Scenario]:
        return partial(edit, self.director, self.app.home)

    def offer(self, question: str, ways: Ways) -> None:
        self.app.ask(Pick(question, list(ways)), lambda row: list(ways.values())[row]())

    def action_choose(self) -> None:
        if self.carried and self.carried.cells >> self.cursor & 1:
            self.action_back()
        elif self.carried:
            self.put_down(self.carried)
        elif self.corner is None and (thing := self.standing):
            self.carried = thing
            self.tell(f"Moving {self.spot}: enter puts it down, or swaps it with another.")
        elif not self._is_unlisted():
            self.offer(f"Put at {self.spot}", self._ways_to_put())

    def _ways_to_put(self) -> Ways:
        ways: Ways = {}
        if self.corner is None:
            for side, name in enumerate(SIDES):
                ways[f"A figure for {name.upper()}"] = partial(self.ask_figure, side)
            ways["A prop, to carry or to destroy"] = partial(self._ask_name, "prop")
        ways["A place, to hold or to reach"] = partial(self._ask_name, "place")
        ways["A hazard"] = partial(self._ask_name, "hazard")
        ways |= {f"Terrain: {kind}": partial(self.paint, kind) for kind in (*self.grounds[1:], self.grounds[0])}
        for side in (0, 1) if self.corner is None else ():
            for number, recruit in enumerate(self.director.recruits(self.value, side)):
                if not any(thing.path == (side, number) for thing in self.staging.things):
                    waiting = Thing("figure", (side, number), recruit, 0)
                    name = recruit.name or f"{recruit.kind or 'figure'} {number + 1}"
                    ways[f"{SIDES[side].upper()}'s {name}, not yet placed"] = partial(self.put_down, waiting)
        return ways

    def _has_room(self) -> bool:
        room = bool(self.director.facts.open_cells(self.staging.pos) >> self.cursor & 1)
        if not room:
            self.tell(f"Nothing can stand at {self.spot}.")
        return room and not self._is_unlisted()

    def _is_unlisted(self) -> bool:
        """Is there a figure here that the scenario does not list? Then say so."""
        figures = self.director.facts.figures(self.staging.pos)
        here = [figure for figure in figures if figure.state == "standing" and figure.cell == self.cursor]
        if not here or self.standing or self.corner is not None:
            return False
        force = f"{SIDES[here[0].side].upper()}'s usual force"
        self.tell(f"{here[0].name} is one of {force}, which is drawn up as a whole. {self.key_for('o')} changes it.")
        return True

    def put_down(self, thing: Thing) -> None:
        if self._has_room():
            self.change(self.directed(edits.moved), thing, self.cursor, self.standing)

    def paint(self, kind: str) -> None:
        self.brush = self.brush if kind == self.grounds[0] else kind
        self.change(partial(self.director.painted, self.app.home), kind, self.block)

    def action_brush(self, kind: str = "") -> None:
        """A second press takes it away again."""
        try:
            there = self.director.painted(self.app.home, self.value, kind or self.brush, self.block) == self.value
        except UserError:  # painting it says why
            there = False
        self.paint(self.grounds[0] if there else kind or self.brush)

    def action_unit(self) -> None:
        if self.standing:
            self.edit(self.standing)
        else:
            self.ask_figure(int(self.grid.point(self.cursor)[1] > 0.5))

    def ask_figure(self, side: int) -> None:
        def add(row: int) -> None:
            recruit = Recruit(kind=list(kinds)[row], at=self.grid.names[self.cursor])
            note = f"{self.key_for('e')} names it, or makes it a boss."
            if not self.director.recruits(self.value, side):
                note = f"{SIDES[side].upper()} now has only the figures that you give it. {note}"
            self.change(self.directed(edits.with_figure), side, recruit, note=note)

        kinds = self.director.facts.kinds(self.staging.rules)
        if self._has_room():
            self.app.ask(Pick(f"{SIDES[side].upper()}'s figure at {self.spot}", list(kinds.values())), add)

    def _ask_name(self, noun: str) -> None:
        again = "" if noun == "prop" else " One that exists grows."
        self.app.ask(AskText(f"A name for the {noun}.{again}"), lambda name: self._add(noun, tidy_name(name)))

    def _add(self, noun: str, name: str) -> None:
        same = [thing for thing in self.staging.things if thing.noun == noun and fold(thing.value.name) == fold(name)]
        if not name or (same and noun == "prop"):
            self.tell(f"The {noun} needs a name of its own.")
        elif same:
            self.change(self.directed(edits.covering), same[0], same[0].cells | self.block)
        elif noun == "place":
            note = f"{self.key_for('m')} makes it somebody's objective."
            self.change(edits.added, "places", edits.Place(name, (self.spot,)), note=note)
        else:
            new = Prop(name, self.spot) if noun == "prop" else Hazard(name, (self.spot,))
            if self.change(edits.added, f"{noun}s", new):
                self.edit([thing for thing in self.staging.things if thing.noun == noun][-1])

    def action_remove(self) -> None:
        """The topmost thing, or else the terrain. Of a place or a hazard, only these cells go."""
        if self._is_unlisted():
            return
        under = [thing for thing in self.staging.things if thing.cells & self.block]
        thing = next((thing for thing in under if self.corner is None or not thing.stands), None)
        if thing is None:
            self.paint(self.grounds[0])
        elif thing.stands:
            self.change(self.directed(edits.with_thing), thing, None)
        else:
            self.change(self.directed(edits.covering), thing, thing.cells & ~self.block)

    # Forms

    def _form(self, heading: str, get: Callable[[], Any], put: Callable[[Any], None]) -> None:
        def offers() -> dict[str, Sequence[str]]:
            rules, facts = self.staging.rules, self.director.facts
            marked = edits.names(self.director, self.value)["place"]
            own = {"kind": list(facts.kinds(rules)), "terrain": self.grounds, "marked": marked}
            return {**edits.offered(self.director, self.value), **self.director.choices(self.app.home, rules), **own}

        subject = Subject(get, put, offers, lambda: self.staging.mistake, self.grid.names[self.cursor])
        self.app.push_screen(PartScreen(heading, subject), lambda _: self.tell())

    def _follow(self, changed: Scenario) -> None:
        self.apply(edits.followed(self.director, self.value, changed))

    def action_edit(self) -> None:
        ways: Ways = {f"{t.noun.capitalize()} {t.value.name or ''}": partial(self.edit, t) for t in self.here()}
        if len(ways) > 1:
            self.offer("Edit which?", ways)
        elif ways:
            self.edit(self.here()[0])
        else:
            self.action_choose()

    def edit(self, thing: Thing) -> None:
        """Each change is made to the scenario as it was, since a game may list its figures anew after one."""
        before, values = self.value, [thing.value]

        def put(new: Any) -> None:
            changed = edits.with_thing(self.director, self.app.home, before, thing, new)
            self.apply(edits.followed(self.director, before, changed))
            values.append(new)

        self._form(thing.noun.capitalize(), lambda: values[-1], put)

    def action_mission(self) -> None:
        self._form(
            "Mission",
            lambda: self.value.mission or edits.NEW_MISSION,
            lambda mission: self._follow(replace(self.value, mission=mission)),
        )

    def action_details(self) -> None:
        self._form("Name and forces", lambda: self.value, self._follow)

    def action_try(self) -> None:
        if self.staging.mistake:
            self.tell("It cannot be tried until this is put right.")
        else:
            self.app.push_screen(TrialDialog(self.game, self.value, self.referee.names(self.staging.pos)))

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
            self.tell(f"{why}Saved as {self.value.name}.")
            then()

        item, why = self.stored.item, ""
        if self.staging.mistake:
            ways: Ways = {"Go on editing": self.draw}
            ways |= {"Keep it as a draft and leave": self.leave} if self.drafted else {}
            self.offer(f"It cannot be played yet: {self.staging.mistake}", ways)
        elif self.unsaved or self.document.overtaken():
            if item and item.read_only:
                why = f"The {'original' if item.shipped else 'TOML file'} is left as it is, and yours is a copy. "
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
            self.app.open("new-game", self.game.id, {"scenario": item.name if in_library else str(item.path)})

        self.save(play)

    def action_info(self) -> None:
        self.app.push_screen(Reader(self.value.name, self.staging.info()))

    def action_rules(self) -> None:
        self.app.open("help", "missions")

    def action_back(self) -> None:
        if self.carried or self.corner is not None:
            self.carried = self.corner = None
            self.tell()
        elif self.unsaved:
            self.ask_before_leaving()
        else:
            self.leave()
