"""Spending a war council's levels. A change that would break a rule is refused with the reason."""

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll

from woth_tui.game.view import Line, Span, line
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.council import Council, CouncilTables, lists_of, problems, spent
from woth_tui.games.hexbattle.rules.tables import stats_of
from woth_tui.games.hexbattle.view.sentences import profile
from woth_tui.storage.drafts import Document
from woth_tui.text import fit, plural, tidy_name
from woth_tui.ui.dialogs import AskText
from woth_tui.ui.editors.editor import Editor, command
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import KeyLine, Passage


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


class CouncilEditor(Editor[Council]):
    """Digits name Commanders here, so none of them moves the cursor."""

    CSS_PATH = "council.tcss"
    BINDINGS = [
        command("w", "give(0)"),
        *(Binding(str(rank), f"give({rank})", show=False) for rank in range(1, 10)),
        command("space", "more"),
        command("plus", "more"),
        command("x", "fewer", "remove"),
        command("minus", "fewer"),
        command("backspace", "fewer"),
        command("r", "rename", "name"),
        command("s", "save", "save"),
    ]

    def __init__(self, document: Document[Council], council: Council) -> None:
        super().__init__(document, council)
        self.refusal, self.refused = "", ("", "")  # why a change was not made, and to which entry

    def body(self) -> ComposeResult:
        self.rules = GAME.referee.rules(self.app.home.content)
        self.tables = tables = self.rules.council
        self.stock: list[tuple[str, str]] = []  # each row's list, or "" for creatures; and its key, or "" for a heading
        for group in tables.lists:
            self.stock += [(group, ""), *((group, key) for key, each in tables.abilities.items() if each.list == group)]
        self.stock += [("", ""), *(("", key) for key in tables.creatures)]
        self.menu, self.card = Menu(), Passage()
        yield Container(self.menu, VerticalScroll(self.card, classes="beside", can_focus=False), classes="split")

    def on_mount(self) -> None:
        keys = [("enter", "add"), (self.key_for("w"), "Warlord")]
        if ranks := range(1, self.tables.commanders + 1):
            keys.append(("/".join(map(str, ranks)), "Commander"))
        self.query_one(KeyLine).keys = tuple(keys)
        self.draw(at=1)

    def draw(self, at: int | None = None) -> None:
        self.retitle(f"War council: {self.value.name}" + (" (not saved)" if self.changed else ""))
        self.menu.fill([self.row(*entry) for entry in self.stock], at)
        for index, (_, key) in enumerate(self.stock):
            if not key:
                self.menu.disable_option_at_index(index)
        self.describe()

    def row(self, group: str, key: str) -> Line:
        tables, chosen = self.tables, lists_of(self.value, self.tables)
        closed = bool(group) and group not in chosen and len(chosen) >= tables.lists_each
        if not key:
            title = tables.lists[group].upper() if group else "CREATURES"
            return line(Span(f"{title} (closed)" if closed else title, "title"))
        if not group:
            creature, count = tables.creatures[key], self.value.creatures.count(key)
            return line(
                f" {fit(creature.name, 16)}",
                Span(fit(plural(creature.cost, "level"), 10), "dim"),
                Span(f"x{count}" if count else "", "good"),
            )
        ability = tables.abilities[key]
        boxes = (
            Span(f" {rank or 'W'}", "good bold")
            if key in keys
            else Span("  " if rank and ability.warlord_only else " .", "dim")
            for rank, keys in enumerate(holdings(self.value, tables))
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
            if ability.reach > 0:
                facts.append(f"reaches {ability.reach} hexes")
            if ability.warlord_only:
                facts.append("Warlord only")
            about = [
                line(Span(ability.name, "title")),
                line(self.rules.ability_text(key)),
                line(Span(", ".join(facts), "dim")),
            ]
        elif key:
            creature, own = tables.creatures[key], stats_of(self.rules, key, None, ())
            numbers = f"{creature.banner.capitalize()} banner, Strength {own.strength}, {profile(own)}"
            about = [
                line(Span(creature.name, "title")),
                line(f"{creature.trait.name}. {creature.about}"),
                line(Span(numbers, "dim")),
            ]
        refusal = [line(Span(self.refusal, "bad"))] if self.refusal else []
        self.card.show(*budget(self.value, tables), (), *about, *refusal, (), *staff(self.value, tables))

    def on_option_list_option_highlighted(self) -> None:
        if self.entry != self.refused:
            self.refusal = ""
        self.describe()

    def steer(self, action: str) -> None:
        self.refusal = ""
        if action in ("down", "next"):
            self.menu.action_cursor_down()
        elif action in ("up", "previous"):
            self.menu.action_cursor_up()
        elif action == "right":
            self.action_more()
        elif action == "left":
            self.action_fewer()

    def on_option_list_option_selected(self) -> None:
        self.action_more()

    def refuse(self, reason: str) -> None:
        self.refusal, self.refused = reason, self.entry
        self.describe()

    def change(self, *attempts: Council) -> None:
        """Take the first that is legal; failing that, say what is wrong with the one that comes closest."""
        faults = [problems(attempt, self.tables) for attempt in attempts]
        if [] in faults:
            self.accept(attempts[faults.index([])])
        else:
            self.refuse(min(faults, key=len)[0])

    def accept(self, council: Council) -> None:
        """Taking something away is never refused, so a draft that is over the limits can be mended."""
        self.refusal = ""
        self.become(council)
        self.draw()

    def toggled(self, rank: int) -> Council:
        held, key = holdings(self.value, self.tables), self.entry[1]
        held[rank] = tuple(other for other in held[rank] if other != key) if key in held[rank] else (*held[rank], key)
        return replace(self.value, warlord=held[0], commanders=tuple(held[1:]))

    def ranks(self, holding: bool) -> list[int]:
        return [
            rank for rank, keys in enumerate(holdings(self.value, self.tables)) if (self.entry[1] in keys) == holding
        ]

    def action_give(self, rank: int) -> None:
        if rank > self.tables.commanders:
            self.refuse(f"An army has {plural(self.tables.commanders, 'Commander')}.")
        elif not self.entry[0]:
            self.refuse("A creature belongs to no leader. Enter adds one.")
        elif rank in self.ranks(holding=True):
            self.accept(self.toggled(rank))
        else:
            self.change(self.toggled(rank))

    def action_more(self) -> None:
        group, key = self.entry
        if not group:
            self.change(replace(self.value, creatures=(*self.value.creatures, key)[:30]))
        elif ranks := self.ranks(holding=False):
            self.change(*map(self.toggled, ranks))
        else:
            self.refuse("Every leader has it already.")

    def action_fewer(self) -> None:
        (group, key), creatures = self.entry, list(self.value.creatures)
        if group and (ranks := self.ranks(holding=True)):
            self.accept(self.toggled(ranks[-1]))
        elif not group and key in creatures:
            creatures.remove(key)
            self.accept(replace(self.value, creatures=tuple(creatures)))
        else:
            self.refuse("The council has none to remove.")

    def action_rename(self) -> None:
        def rename(name: str) -> None:
            self.accept(replace(self.value, name=tidy_name(name) or self.value.name))

        self.app.ask(AskText("The council's name:", self.value.name), rename)
