"""The war councils: the doctrines and the player's own, to pick from or to change."""

from textual.binding import Binding

from woth_tui.game.view import Line, Span, line
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.council import Council
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item, Library, LibraryDocument
from woth_tui.text import pick
from woth_tui.ui.editors.council import CouncilEditor, budget, staff
from woth_tui.ui.libraries.library import LibraryScreen


def council_library(home: Home) -> Library[Council]:
    return councils.CouncilLibrary(home)


def council_lines(home: Home, value: Council) -> list[Line]:
    tables = councils.council_tables(home)
    found = [line(Span(value.name, "title")), *([line(value.about)] if value.about else []), *budget(value, tables)]
    found += [(), *staff(value, tables), ()]
    rules = GAME.referee.rules(home.content)
    for key in dict.fromkeys(value.abilities):
        found.append(line(Span(f"{tables.abilities[key].name}. ", "bold"), Span(rules.ability_text(key), "dim")))
    return found


class CouncilsScreen(LibraryScreen[Council]):
    heading = "War councils"
    BINDINGS = [Binding("n", "new", "new"), Binding("e", "edit", "edit"), Binding("question_mark", "rules", "rules")]

    def open_library(self) -> Library[Council]:
        return council_library(self.app.home)

    def lines(self, value: Council) -> list[Line]:
        return council_lines(self.app.home, value)

    def editor(self, subject: Item[Council] | Council) -> CouncilEditor:
        item, council = (subject, subject.usable) if isinstance(subject, Item) else (None, subject)
        return CouncilEditor(LibraryDocument(self.library, item, self.check_known), council)

    def check_known(self, council: Council) -> None:
        """A draft may be over the limits, but not name what house rules have since taken away."""
        tables = councils.council_tables(self.app.home)
        for key in council.abilities:
            pick(key, tables.abilities, "ability")
        for key in council.creatures:
            pick(key, tables.creatures, "creature")

    def action_new(self) -> None:
        self.show(self.editor(Council(self.library.free_name("My council"))))

    def action_rules(self) -> None:
        self.app.open("help", "hex")
