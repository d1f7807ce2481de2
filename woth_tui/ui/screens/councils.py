"""The war councils: the doctrines and the player's own, to pick from or to change."""

from textual.binding import Binding

from woth_tui.scenarios import councils
from woth_tui.scenarios.councils import Council
from woth_tui.storage.shelf import Item, Shelf
from woth_tui.ui.screens.council_editor import CouncilEditor, budget, staff
from woth_tui.ui.screens.shelf import ShelfScreen
from woth_tui.view import Line, Span, line


class CouncilsScreen(ShelfScreen[Council]):
    heading = "War councils"
    BINDINGS = [Binding("n", "new", "new"), Binding("e", "edit", "edit"), Binding("question_mark", "rules", "rules")]

    def open_shelf(self) -> Shelf[Council]:
        return councils.Library(self.app.home)

    def lines(self, value: Council) -> list[Line]:
        tables = councils.council_tables(self.app.home)
        found = [line(Span(value.name, "title")), *([line(value.about)] if value.about else []), *budget(value, tables)]
        found += [(), *staff(value, tables), ()]
        for each in [tables.abilities[key] for key in dict.fromkeys(value.abilities)]:
            found.append(line(Span(f"{each.name}. ", "bold"), Span(each.text, "dim")))
        return found

    def action_new(self) -> None:
        self.edit(Council(self.shelf.free_name("My council")), None)

    def action_edit(self) -> None:
        with self.app.reporting():
            self.edit(self.value, self.item)

    def edit(self, council: Council, item: Item[Council] | None) -> None:
        def save(changed: Council) -> None:
            self.reload(self.shelf.update(item, changed) if item else self.shelf.add(changed))

        self.app.push_screen(CouncilEditor(council, save))

    def action_rules(self) -> None:
        self.app.open("help", "hex")
