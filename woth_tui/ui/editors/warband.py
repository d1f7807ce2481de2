"""Building a warband: its figures above, and the items for one of them below."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Literal, get_args

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll

from woth_tui.engine.values import put
from woth_tui.errors import UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.deadwars.forces.warbands import Warband
from woth_tui.games.deadwars.rules.profiles import profile, recruit
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.rules.tables import Limits, Rules
from woth_tui.games.deadwars.view.cards import item_notes, kit_line
from woth_tui.storage.drafts import Document
from woth_tui.storage.library import LibraryDocument
from woth_tui.text import fit, plural, tidy_name
from woth_tui.ui.dialogs import AskText, Pick
from woth_tui.ui.editors.editor import Editor, command
from woth_tui.ui.editors.figure_words import RACE, abilities, best_attack, differences, item_gist, race_table
from woth_tui.ui.menus.starting import quick_match
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

Change = Literal["equip", "add", "remove", "rename", "race", "title", "fight"]
NAME, BAR, ATTACK = 11, 20, 26  # columns
_AP_NOTE = "Action points (AP) are rolled for, and spent to move, attack and block."


def roster_row(rules: Rules, fighter: Fighter) -> Line:
    """Its name, race, points and lives."""
    kit = profile(rules, fighter)
    lives = Span(fit(f"{kit.lives} {'life' if kit.lives == 1 else 'lives'}", 9), "blood")
    name = Span(fit(fighter.name, NAME - 1), "p1")
    return line(name, f" {fit(kit.race.name, RACE)}{kit.points:2}pt  ", lives)


class WarbandEditor(Editor[Warband]):
    """`cost` prices a list of figures against `limits`. A figure with an `id` is a veteran, whose race is fixed."""

    AUTO_FOCUS = "#roster"
    BINDINGS = [
        Binding("right", "equip", "equip", key_display="enter", priority=True),
        Binding("left", "figures", "figures", priority=True),
        command("a", "add", "add"),
        command("c", "copy", "copy"),
        command("d", "remove", "remove"),
        command("r", "rename", "rename"),
        command("g", "race", "race"),
        command("w", "title", "name warband"),
        command("u", "undo", "undo"),
        command("s", "save", "save"),
        command("f", "fight", "fight"),
        command("question_mark", "rules", "rules"),
    ]

    def __init__(
        self,
        document: Document[Warband],
        warband: Warband,
        limits: Limits | None = None,
        cost: Callable[[Sequence[Fighter]], int] | None = None,
        allowed: Collection[Change] = get_args(Change),
        rules: Rules | None = None,
    ) -> None:
        super().__init__(document, warband)
        self.rules = rules or warbands.rules_of(self.app.home)
        self.past: list[Warband] = []
        self.limits, self.cost = limits or self.rules.limits, cost or partial(warbands.points, self.rules)
        self.allowed = allowed
        self.roster, self.items = Menu(id="roster"), Menu(id="items")
        self.points, self.note = Passage(id="points"), Passage()

    def body(self) -> ComposeResult:
        yield self.points
        yield self.roster
        yield Horizontal(self.items, VerticalScroll(self.note, can_focus=False), id="kit")

    def on_mount(self) -> None:
        self.draw()

    @property
    def at(self) -> int:
        return self.roster.highlighted or 0

    @property
    def fighter(self) -> Fighter | None:
        """None on the last row, which adds a figure."""
        return self.value.figures[self.at] if self.at < len(self.value.figures) else None

    @property
    def item(self) -> str:
        return list(self.rules.items)[self.items.highlighted or 0]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        change = "add" if action == "copy" else action
        if change in get_args(Change) and change not in self.allowed:
            return False
        if action in ("equip", "figures") and self.items.has_focus == (action == "equip"):
            return False
        if action in ("equip", "copy", "remove", "rename", "race"):
            return self.fighter is not None and not (action == "race" and self.fighter.id)
        return action != "undo" or bool(self.past)

    # Drawing

    def problem(self, figures: Sequence[Fighter]) -> str:
        return warbands.over_limits(len(figures), self.cost(figures), self.limits)

    def draw(self, at: int | None = None) -> None:
        figures, limit = self.value.figures, self.limits.points
        self.retitle(f"Warband: {self.value.name}")
        spent, problem = self.cost(figures), self.problem(figures)
        filled = min(max(spent * BAR // max(limit, 1), 0), BAR)
        bar = line(Span(("█" * filled).ljust(BAR), "bar bad" if spent > limit else "bar"))
        state = Span(problem.capitalize(), "warn") if problem else f"{limit - spent} to spend"
        self.points.show(line(Span(f"{spent} of {limit} points ", "bold"), bar, " ", state))
        rows = []
        for fighter in figures:
            kit = profile(self.rules, fighter)
            attack = fit(best_attack(self.rules, kit), ATTACK)
            rows.append(line(roster_row(self.rules, fighter), attack, Span(kit_line(kit), "dim")))
        if "add" in self.allowed and len(figures) < self.limits.most:
            rows.append(line(Span("Add a figure...", "key")))
        self.roster.fill(rows, at)
        self.draw_items()

    def draw_items(self) -> None:
        fighter, rows = self.fighter, []
        for key, item in self.rules.items.items():
            carried = fighter is not None and key in fighter.items
            barred = fighter is None or (not carried and self.trial(fighter, key)[1])
            box, tone = "[ ]", ""
            if carried:
                box, tone = "[x]", "good"
            elif barred:
                box, tone = "[-]", "dim"
            rows.append(line(Span(f"{box} {fit(item.name, 23)}{item.points:2}pt {item_gist(item)}", tone)))
        self.items.fill(rows)
        self.items.can_focus = fighter is not None and "equip" in self.allowed
        if self.items.has_focus and not self.items.can_focus:
            self.roster.focus()
        self.draw_note()

    def draw_note(self) -> None:
        self.refresh_bindings()
        if (fighter := self.fighter) is None:
            self.note.show(line("Press enter to add a figure."), (), line(Span(_AP_NOTE, "dim")))
        elif not self.items.has_focus:
            kit = profile(self.rules, fighter)
            head = line(Span(fighter.name, "title"), f", {kit.race.name}")
            able = abilities(self.rules, kit, self.has_class("roomy"))
            self.note.show(head, line(kit_line(kit)), (), *able, (), line(Span(_AP_NOTE, "dim")))
        else:
            self.note.show(*self.item_note(fighter, self.item))

    def item_note(self, fighter: Fighter, key: str) -> list[Line]:
        """What taking or dropping an item would change, or why it cannot be taken."""
        item, (changed, reason) = self.rules.items[key], self.trial(fighter, key)
        found = [line(Span(item.name, "title")), line(Span(item_gist(item), "dim"))]
        if changed != fighter:
            dropped = [self.rules.items[other].name for other in fighter.items if other not in changed.items]
            take = f"take it in place of {dropped[0]}" if dropped else "take it"
            if not reason:
                found.append(line(Span("enter", "key"), ": drop it" if key in fighter.items else f": {take}"))
            before, after = (profile(self.rules, each) for each in (fighter, changed))
            found += differences(self.rules, before, after)
            found.append(line(f"Points {before.points} -> ", Span(str(after.points), "bold")))
        if reason:
            found.append(line(Span(f"Not allowed: {reason}.", "bad")))
        return found + [line(Span(note, "dim")) for note in item_notes(self.rules, item)]

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if event.option_list is self.roster:
            self.draw_items()
        else:
            self.draw_note()

    def on_resize(self, event: events.Resize) -> None:
        self.call_later(self.draw_note)

    def on_descendant_focus(self) -> None:
        self.draw_note()

    # Changing

    def trial(self, fighter: Fighter, key: str) -> tuple[Fighter, str]:
        """The highlighted figure with an item taken or dropped, and the reason if that is not allowed."""
        try:
            changed = warbands.toggled(self.rules, fighter, key)
        except UserError as error:
            return fighter, str(error)
        return changed, self.too_dear(put(self.value.figures, self.at, changed))

    def too_dear(self, figures: Sequence[Fighter]) -> str:
        spent, now = self.cost(figures), self.cost(self.value.figures)
        if spent <= max(self.limits.points, now):
            return ""
        return f"it needs {plural(spent - now, 'point')}, with {max(self.limits.points - now, 0)} left"

    def change(self, figures: Sequence[Fighter], at: int | None = None) -> None:
        if len(figures) > max(self.limits.most, len(self.value.figures)):
            self.app.tell(f"Not allowed: a warband has at most {plural(self.limits.most, 'figure')}.")
        elif reason := self.too_dear(figures):
            self.app.tell(f"Not allowed: {reason}.")
        else:
            self.accept(replace(self.value, figures=tuple(figures)), at)

    def accept(self, warband: Warband, at: int | None = None) -> None:
        self.past.append(self.value)
        self.become(warband)
        self.draw(at)

    def alter(self, fighter: Fighter) -> None:
        self.change(put(self.value.figures, self.at, fighter))

    def enlist(self, fighter: Fighter) -> None:
        self.change((*self.value.figures, fighter), len(self.value.figures))

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if (fighter := self.fighter) is None:
            self.action_add()
        elif event.option_list is self.roster:
            self.action_equip()
        elif "equip" in self.allowed:
            changed, reason = self.trial(fighter, self.item)
            self.items.focus()
            if reason:
                self.app.tell(f"Not allowed: {reason}.")
            else:
                self.alter(changed)

    def steer(self, action: str) -> None:
        menu = self.items if self.items.has_focus else self.roster
        if action == "down":
            menu.action_cursor_down()
        elif action == "up":
            menu.action_cursor_up()
        elif action == "left":
            self.action_figures()
        elif action == "right":
            self.action_equip()
        elif action in ("next", "previous"):
            self.focus_next()

    def action_equip(self) -> None:
        self.items.focus()

    def action_figures(self) -> None:
        self.roster.focus()

    def pick_race(self, then: Callable[[str], None]) -> None:
        races, like = list(self.rules.races), self.fighter or next(reversed(self.value.figures), None)
        heads, rows = race_table(self.rules)
        dialog = Pick("Which race?", rows, races.index(like.race) if like else 0)
        dialog.lines = [*dialog.lines, (), line("  ", heads)]
        self.app.ask(dialog, lambda index: then(races[index]))

    def action_add(self) -> None:
        if "add" in self.allowed:
            self.pick_race(lambda race: self.enlist(recruit(self.rules, race, self.value.figures)))

    def action_copy(self) -> None:
        if fighter := self.fighter:
            self.enlist(replace(recruit(self.rules, fighter.race, self.value.figures), items=fighter.items))

    def action_remove(self) -> None:
        figures = self.value.figures
        self.change(figures[: self.at] + figures[self.at + 1 :], max(min(self.at, len(figures) - 2), 0))

    def action_race(self) -> None:
        if fighter := self.fighter:
            self.pick_race(lambda race: self.alter(replace(fighter, race=race)))

    def ask_name(self, question: str, old: str, then: Callable[[str], None]) -> None:
        self.app.ask(AskText(question, old), lambda text: then(tidy_name(text) or old))

    def action_rename(self) -> None:
        if fighter := self.fighter:
            self.ask_name("The figure's name:", fighter.name, lambda name: self.alter(replace(fighter, name=name)))

    def action_title(self) -> None:
        self.ask_name("The warband's name:", self.value.name, lambda name: self.accept(replace(self.value, name=name)))

    def action_undo(self) -> None:
        self.become(self.past.pop())
        self.draw()
        self.app.tell("Undone.")

    def action_rules(self) -> None:
        self.app.open("help", "deadwars", "Traits" if self.items.has_focus else "Warbands")

    # Leaving

    def save(self, then: Callable[[], object]) -> None:
        with self.app.reporting():
            if problem := self.problem(self.value.figures):
                raise UserError(f"Not ready: {problem}.")
            super().save(then)

    def action_fight(self) -> None:
        """A warband that has been changed is saved first."""

        def fight() -> None:
            assert isinstance(self.document, LibraryDocument) and self.document.item
            with self.app.reporting():
                self.app.open_match(quick_match(self.app, "deadwars", {"p1-warband": self.document.item.name}))

        if self.value != self.document.saved or self.document.overtaken():
            self.save(fight)
        else:
            fight()

    def action_back(self) -> None:
        if self.items.has_focus:
            self.roster.focus()
        else:
            super().action_back()
