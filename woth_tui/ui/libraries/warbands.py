"""The library of Dead Wars warbands."""

from functools import partial

from msgspec.structs import replace
from textual.binding import Binding

from woth_tui.engine.dice import Stream, fresh_seed
from woth_tui.errors import UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.deadwars.forces.warbands import Warband
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.view.cards import kit_line
from woth_tui.storage.drafts import Draft, DraftFile, Origin
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item, Library, LibraryDocument
from woth_tui.ui.editors.figure_words import best_attack
from woth_tui.ui.editors.warband import WarbandEditor, roster_row
from woth_tui.ui.libraries.library import LibraryScreen
from woth_tui.ui.menus.starting import quick_match


def warband_library(home: Home) -> Library[Warband]:
    return warbands.library(home)


def warband_lines(home: Home, value: Warband) -> list[Line]:
    rules = warbands.rules_of(home)
    found = [line(Span(value.name, "title"), "  ", Span(warbands.makeup(rules, value), "dim"))]
    try:
        warbands.check(rules, value)
    except UserError as error:
        found.append(line(Span(f"Not legal: {error}. Press e to mend it.", "bad")))
    if value.about:
        found.append(line(value.about))
    found.append(())
    for fighter in value.figures:
        kit = profile(rules, fighter)
        found += [
            roster_row(rules, fighter),
            line(f"  {best_attack(rules, kit)}", Span(f"; {kit_line(kit)}", "dim")),
        ]
    return found


class WarbandsScreen(LibraryScreen[Warband]):
    heading = "Dead Wars warbands"
    BINDINGS = [
        Binding("n", "new", "new"),
        Binding("e", "edit", "edit"),
        Binding("g", "random", "random"),
        Binding("f", "fight", "fight"),
    ]

    def open_library(self) -> Library[Warband]:
        return warbands.Workbench(self.app.home)

    def lines(self, value: Warband) -> list[Line]:
        return warband_lines(self.app.home, value)

    def picked(self, item: Item[Warband]) -> None:
        self.library.check(self.value)
        super().picked(item)

    def editor(self, subject: Item[Warband] | Warband) -> WarbandEditor:
        item, warband = (subject, subject.usable) if isinstance(subject, Item) else (None, subject)
        check = partial(warbands.check_figures, warbands.rules_of(self.app.home))
        return WarbandEditor(LibraryDocument(self.library, item, check), warband)

    def resume(self, file: DraftFile[Warband]) -> None:
        """The draft of a campaign that is gone becomes a new warband, without what only a campaign can give."""
        if (draft := file.read()).origin.part:
            figures = tuple(replace(fighter, id="", perks=()) for fighter in draft.value.figures)
            file.write(Draft(Origin(), None, replace(draft.value, figures=figures)))
        super().resume(file)

    def action_fight(self) -> None:
        with self.chore():
            name = self.library.fresh(self.item).name
            self.library.check(self.value)
            self.app.open_match(quick_match(self.app, "deadwars", {"p1-warband": name}))

    def action_new(self) -> None:
        self.show(self.editor(Warband(self.library.free_name("My warband"), ())))

    def action_random(self) -> None:
        self.show(self.editor(warbands.random_warband(warbands.rules_of(self.app.home), Stream(fresh_seed()))))
