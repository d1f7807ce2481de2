"""The library of Dead Wars warbands."""

from textual.binding import Binding

from woth_tui.engine.dice import Stream, fresh_seed
from woth_tui.errors import UserError
from woth_tui.games.deadwars import warbands
from woth_tui.games.deadwars.cards import kit_line
from woth_tui.games.deadwars.profiles import profile
from woth_tui.games.deadwars.warbands import Warband
from woth_tui.storage.shelf import Item, Shelf
from woth_tui.ui.screens.shelf import ShelfScreen
from woth_tui.ui.screens.warband_editor import WarbandEditor, roster_heads, roster_row
from woth_tui.view import Line, Span, line


class WarbandsScreen(ShelfScreen[Warband]):
    heading = "Dead Wars warbands"
    DEFAULT_CSS = "WarbandsScreen .split > Menu { max-width: 28%; }"
    BINDINGS = [Binding("n", "new", "new"), Binding("e", "edit", "edit"), Binding("g", "random", "random")]

    def open_shelf(self) -> Shelf[Warband]:
        return warbands.Workbench(self.app.home)

    def lines(self, value: Warband) -> list[Line]:
        rules = warbands.rules_of(self.app.home)
        found = [line(Span(value.name, "title"), "  ", Span(warbands.makeup(rules, value), "dim"))]
        try:
            self.shelf.check(value)
        except UserError as error:
            found.append(line(Span(f"Not legal: {error}. Press e to mend it.", "bad")))
        found += [line(value.about)] * bool(value.about) + [(), roster_heads()]
        for fighter in value.figures:
            found += [roster_row(rules, fighter), line(Span(f"  {kit_line(profile(rules, fighter))}", "dim"))]
        return found

    def picked(self, item: Item[Warband]) -> None:
        self.shelf.check(self.value)
        super().picked(item)

    def edit(self, warband: Warband, item: Item[Warband] | None = None) -> None:
        def save(edited: Warband) -> None:
            self.reload(self.shelf.update(item, edited) if item else self.shelf.add(edited))

        self.app.push_screen(WarbandEditor(warband, save=save, rescue=self.shelf.rescue))

    def action_new(self) -> None:
        self.edit(Warband(self.shelf.free_name("My warband"), ()))

    def action_edit(self) -> None:
        with self.app.reporting():
            self.edit(self.value, self.item)

    def action_random(self) -> None:
        self.edit(warbands.random_warband(warbands.rules_of(self.app.home), Stream(fresh_seed())))
