"""Choosing who fights: the squad and those who sit out, with a card and the enemy beside them."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.widgets import OptionList

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Fighter
from woth_tui.campaign.journey import foes, squad
from woth_tui.campaign.store import Campaign
from woth_tui.game.view import Line, Span, heading, line
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

MARCH = "march"
WIDE = 150  # columns, from which the enemy has one of its own


class MusterScreen(Page[str]):
    """Each swap is saved as it is made. Dismisses with MARCH, or with None to go back to the briefing."""

    CSS_PATH = "campaign.tcss"
    BINDINGS = [
        Binding("enter,space", "choose('march')", "to battle", priority=True),
        Binding("enter,space", "choose('lift')", "swap", priority=True),
        Binding("enter,space", "choose('swap')", "swap these two", priority=True),
        Binding("tab", "step(1)", show=False, priority=True),
        Binding("shift+tab", "step(-1)", show=False, priority=True),
        Binding("right,l", "leaf(1)", "scroll the cards", priority=True),
        Binding("pagedown", "leaf(1)", show=False, priority=True),
        Binding("pageup,left,h", "leaf(-1)", show=False, priority=True),
        Binding("a", "suggest", "as suggested"),
        Binding("q,escape", "back", "back"),
    ]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign, self.roster = campaign, campaign.roster
        self.heading = f"Who fights at {self.roster.battle.name}?"
        self.listed: list[Fighter | None] = []  # for each row of the menu; the last is the order to march
        self.lifted: Fighter | None = None  # the first of two to swap

    def body(self) -> ComposeResult:
        self.ask, self.menu, self.card, self.enemy = Passage(id="ask"), Menu(id="squad"), Passage(), Passage()
        self.page = VerticalScroll(self.card, id="card", can_focus=False)
        yield self.ask
        yield Container(self.menu, self.page, VerticalScroll(self.enemy, id="enemy", can_focus=False), classes="split")

    def on_mount(self) -> None:
        self.draw(self.roster.benched[0])

    def on_resize(self, event: events.Resize) -> None:
        super().on_resize(event)
        self.set_class(event.size.width >= WIDE, "wide")
        self.draw(self.pointed.id if self.pointed else "")

    @property
    def pointed(self) -> Fighter | None:
        return self.listed[self.menu.highlighted or 0] if self.listed else None

    def sits_out(self, fighter: Fighter) -> bool:
        return fighter.id in self.roster.benched

    def swappable(self, fighter: Fighter) -> bool:
        return fighter.rank == "ranker" and (not self.lifted or self.sits_out(fighter) != self.sits_out(self.lifted))

    def draw(self, at: str) -> None:
        """With the cursor on the fighter with that id, or else on the order to march."""
        force, rules, width = self.roster.force, self.campaign.rules, 46 if self.has_class("roomy") else 35
        named = dict(zip((fighter.id for fighter in force.fighters), cards.rows(rules, force, width - 1), strict=True))
        rows: list[Line] = []
        self.listed = []
        for title, out in (("Fighting", False), ("Sitting out, and resting", True)):
            group = [fighter for fighter in force.fighters if self.sits_out(fighter) == out]
            rows.append(heading(title, width, "dim" if out else "p1"))
            rows += [line(Span("*" if f == self.lifted else " ", "warn"), named[f.id]) for f in group]
            self.listed += [None, *group]
        ids = [fighter.id if fighter else None for fighter in self.listed]
        self.listed.append(None)
        self.menu.fill([*rows, line(Span("To battle", "title"))], ids.index(at) if at in ids else len(rows))
        for number, fighter in enumerate(self.listed[:-1]):
            if fighter is None or (self.lifted and fighter != self.lifted and not self.swappable(fighter)):
                self.menu.disable_option_at_index(number)
        self.show_cards()

    def show_cards(self) -> None:
        roster, rules, lifted, pointed = self.roster, self.campaign.rules, self.lifted, self.pointed
        ours, theirs = squad.sides(roster)
        odds = foes.strength(*foes.mights(rules, roster, roster.battle, theirs, roster.benched))
        if lifted:
            question = "sits out in place of" if self.sits_out(lifted) else "fights in place of"
            self.ask.show(line(Span(f"Who {question} {lifted.name}?", "warn")))
        else:
            self.ask.show(line(f"Your might is {rules.might(ours):.0f}. ", Span(theirs.name, "p2"), f": {odds}."))
        habit: list[Line] = [line(Span(roster.battle.habit, "warn"))] if roster.battle.habit else []
        enemy = [*habit, *cards.roll_call(rules, theirs, 1, 44 if self.has_class("roomy") else 37)]
        shown = [fighter for fighter in (pointed, None if lifted == pointed else lifted) if fighter]
        card = cards.card if self.has_class("roomy") or len(shown) == 1 else cards.small_card
        lines = [spans for fighter in shown for spans in (*card(rules, fighter, 0), ())]
        self.card.show(*lines, *([] if self.has_class("wide") else enemy))
        self.enemy.show(*enemy)
        self.page.scroll_home(animate=False)
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self.show_cards()

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        self.action_choose(self.deed)

    @property
    def deed(self) -> str:
        """What choosing the row under the cursor would do."""
        if self.pointed is None:
            return MARCH
        if self.lifted and self.lifted != self.pointed:
            return "swap"
        return "lift" if self.pointed.rank == "ranker" else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or parameters == (self.deed,)

    def action_choose(self, deed: str) -> None:
        pointed = self.pointed
        if pointed is None:
            self.dismiss(MARCH)
        elif deed == "lift":
            self.lift(None if self.lifted else pointed, pointed)
        elif deed == "swap" and self.lifted:
            self.bench(tuple(sorted(set(self.roster.benched) ^ {self.lifted.id, pointed.id})))

    def lift(self, fighter: Fighter | None, instead: Fighter) -> None:
        """The cursor goes to the likeliest other half of the swap: the weakest who fights, or the best who does not."""
        self.lifted = fighter
        if fighter:
            others = sorted(filter(self.swappable, self.roster.force.fighters), key=self.campaign.rules.might_of)
            instead = others[0 if self.sits_out(fighter) else -1]
        self.draw(instead.id)

    def bench(self, ids: tuple[str, ...]) -> None:
        self.lifted = None
        with self.app.reporting():
            self.campaign.bench(ids)
            self.roster = self.campaign.roster
        self.app.spend_key()
        self.draw("")

    def action_suggest(self) -> None:
        self.bench(squad.suggested(self.campaign.rules, self.roster))

    def action_step(self, step: int) -> None:
        (self.menu.action_cursor_down if step > 0 else self.menu.action_cursor_up)()

    def action_leaf(self, pages: int) -> None:
        self.page.scroll_relative(y=pages * (self.page.size.height - 2), animate=False)

    def action_back(self) -> None:
        if self.lifted:
            self.lift(None, self.lifted)
        else:
            self.dismiss(None)
