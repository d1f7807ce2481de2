"""Spending a war council's levels. A change that would break a rule is refused with the reason."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll

from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.tables import stats_of
from woth_tui.games.hexbattle.view import profile
from woth_tui.scenarios.councils import Council, CouncilTables, lists_of, problems, spent
from woth_tui.text import fit, plural, tidy_name
from woth_tui.ui.dialogs import AskText, Confirm
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import KeyLine, Passage
from woth_tui.view import Line, Span, line


def holdings(council: Council, tables: CouncilTables) -> list[tuple[str, ...]]:
    """Each leader's abilities, the Warlord's first."""
    return [council.warlord, *council.commanders, *[()] * (tables.commanders - len(council.commanders))]


def budget(council: Council, tables: CouncilTables) -> list[Line]:
    cost, lists = spent(council, tables), [tables.lists[key] for key in lists_of(council, tables)]
    bar = line("[", Span("#" * cost, "good"), Span("." * (tables.levels - cost), "dim"), "]")
    return [
        line("Levels ", bar, f" {cost} of {tables.levels}"),
        line(f"Lists ({len(lists)} of {tables.lists_each}): {', '.join(lists) or 'none'}"),
    ]


def staff(council: Council, tables: CouncilTables) -> list[Line]:
    rows = [
        (f"Commander {rank}" if rank else "Warlord", [tables.abilities[key].name for key in keys])
        for rank, keys in enumerate(holdings(council, tables))
    ]
    rows.append(("Creatures", [tables.creatures[key].name for key in council.creatures]))
    return [line(Span(f"{who}: ", "bold"), ", ".join(names) or Span("none", "dim")) for who, names in rows]


class CouncilEditor(Page[Council]):
    """`save` may raise UserError, and then the editor stays open. It dismisses with the council saved, or None."""

    CSS_PATH = "council_editor.tcss"
    BINDINGS = [
        Binding("w", "give(0)", "Warlord"),
        *(Binding(str(rank), f"give({rank})", "Commander" * (rank == 1), key_display="1/2") for rank in range(1, 7)),
        Binding("space,plus,right,l", "more", show=False),
        Binding("x,minus,left,h,backspace", "fewer", "remove"),
        Binding("r", "rename", "name"),
        Binding("s", "save", "save"),
    ]

    def __init__(self, council: Council, save: Callable[[Council], object] = lambda _: None) -> None:
        super().__init__()
        self.council = self.original = council
        self.save, self.refusal = save, ""

    def body(self) -> ComposeResult:
        self.rules = GAME.rules(self.app.home.content)
        self.tables = tables = self.rules.council
        self.stock: list[tuple[str, str]] = []  # each row's list, or "" for creatures; and its key, or "" for a heading
        for group in tables.lists:
            self.stock += [(group, ""), *((group, key) for key, each in tables.abilities.items() if each.list == group)]
        self.stock += [("", ""), *(("", key) for key in tables.creatures)]
        self.menu, self.card = Menu(), Passage()
        yield Container(self.menu, VerticalScroll(self.card, classes="beside", can_focus=False), classes="split")

    def on_mount(self) -> None:
        self.query_one(KeyLine).keys = (("enter", "add"),)
        self.redraw(at=1)

    def redraw(self, at: int | None = None) -> None:
        self.retitle(f"War council: {self.council.name}" + " (not saved)" * (self.council != self.original))
        self.menu.fill([self.row(*entry) for entry in self.stock], at)
        for index, (_, key) in enumerate(self.stock):
            if not key:
                self.menu.disable_option_at_index(index)
        self.describe()

    def row(self, group: str, key: str) -> Line:
        tables, chosen = self.tables, lists_of(self.council, self.tables)
        closed = bool(group) and group not in chosen and len(chosen) >= tables.lists_each
        if not key:
            return line(Span((tables.lists[group] if group else "Creatures").upper() + " (closed)" * closed, "title"))
        if not group:
            creature, count = tables.creatures[key], self.council.creatures.count(key)
            return line(
                f" {fit(creature.name, 16)}",
                Span(fit(plural(creature.cost, "level"), 10), "dim"),
                Span(f"x{count}" * (count > 0), "good"),
            )
        ability = tables.abilities[key]
        boxes = (
            Span(f" {rank or 'W'}", "good bold")
            if key in keys
            else Span("  " if rank and ability.warlord_only else " .", "dim")
            for rank, keys in enumerate(holdings(self.council, tables))
        )
        return line(Span(f" {fit(ability.name, 25)}", "dim" if closed else ""), *boxes)

    @property
    def entry(self) -> tuple[str, str]:
        return self.stock[self.menu.highlighted or 0]

    def describe(self) -> None:
        (group, key), tables = self.entry, self.tables
        about: list[Line] = []
        if key and group:
            ability = tables.abilities[key]
            facts = [plural(ability.cost, "level"), "Leadership roll" if ability.roll else "no roll"]
            facts += [f"reaches {ability.reach} hexes"] * (ability.reach > 0) + ["Warlord only"] * ability.warlord_only
            about = [line(Span(ability.name, "title")), line(ability.text), line(Span(", ".join(facts), "dim"))]
        elif key:
            creature, own = tables.creatures[key], stats_of(self.rules, key, None, ())
            numbers = f"{creature.banner.capitalize()} banner, Strength {own.strength}, {profile(own)}"
            about = [
                line(Span(creature.name, "title")),
                line(f"{creature.trait.name}. {creature.text}"),
                line(Span(numbers, "dim")),
            ]
        refusal = [line(Span(self.refusal, "bad"))] if self.refusal else []
        self.card.show(*budget(self.council, tables), (), *about, *refusal, (), *staff(self.council, tables))

    def on_option_list_option_highlighted(self) -> None:
        self.describe()

    def on_key(self) -> None:
        self.refusal = ""

    def on_option_list_option_selected(self) -> None:
        self.action_more()

    def change(self, *attempts: Council) -> None:
        """Take the first that is legal; failing that, say what is wrong with the one that comes closest."""
        faults = [problems(attempt, self.tables) for attempt in attempts]
        if [] in faults:
            self.council = attempts[faults.index([])]
        self.refusal = min(faults, key=len)[0] if faults and all(faults) else ""
        self.redraw()

    def toggled(self, rank: int) -> Council:
        held, key = holdings(self.council, self.tables), self.entry[1]
        held[rank] = tuple(other for other in held[rank] if other != key) if key in held[rank] else (*held[rank], key)
        return replace(self.council, warlord=held[0], commanders=tuple(held[1:]))

    def ranks(self, holding: bool) -> list[int]:
        return [
            rank for rank, keys in enumerate(holdings(self.council, self.tables)) if (self.entry[1] in keys) == holding
        ]

    def action_give(self, rank: int) -> None:
        if all(self.entry) and rank <= self.tables.commanders:
            self.change(self.toggled(rank))

    def action_more(self) -> None:
        group, key = self.entry
        if key and group:
            self.change(*map(self.toggled, self.ranks(holding=False)))
        elif key:
            self.change(replace(self.council, creatures=(*self.council.creatures, key)[:30]))

    def action_fewer(self) -> None:
        (group, key), creatures = self.entry, list(self.council.creatures)
        if group:
            self.change(*map(self.toggled, self.ranks(holding=True)[-1:]))
        elif key in creatures:
            creatures.remove(key)
            self.change(replace(self.council, creatures=tuple(creatures)))

    def action_rename(self) -> None:
        def rename(name: str) -> None:
            self.change(replace(self.council, name=tidy_name(name) or self.council.name))

        self.app.ask(AskText("The council's name:", self.council.name), rename)

    def action_save(self) -> None:
        with self.app.reporting():
            if self.is_active:
                self.save(self.council)
                self.dismiss(self.council)

    def action_back(self) -> None:
        if self.council == self.original:
            self.dismiss(None)
        else:
            self.app.ask(Confirm("Leave without saving your changes?"), lambda _: self.dismiss(None))
