"""The list of campaigns: those under way, and those that can be started."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll

from woth_tui.aftermath import cards
from woth_tui.campaign import folders, library, pages, store
from woth_tui.campaign.course import Terms
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.expedition import codes, unlocks
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.store import Campaign, Listed
from woth_tui.errors import FileError, UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.games.catalogue import GAMES
from woth_tui.match.record import Seat
from woth_tui.storage.library import Item
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.campaign.hall import HallScreen
from woth_tui.ui.dialogs import Confirm
from woth_tui.ui.menus.new_game import read_seed
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

ANY, ENDLESS = "any", "until retired"
OPPONENTS = {"computer": "The computer, at the difficulty below.", "human": "A second person at this keyboard."}
NEW, TODAY, BY_CODE = "new", "today's", "from a code"
LANDS = {
    NEW: "A land that nobody has seen.",
    TODAY: "The land of the day, which is the same for everyone until midnight, UTC.",
    BY_CODE: "The land that a friend crossed, or that beat you last time.",
}
LOCKED = " (locked)"


def _may_be_expedition(row: Listed | Item[Definition]) -> bool:
    """There is no telling with one that cannot be opened."""
    definition = row.value if isinstance(row, Item) else row.campaign.roster.definition if row.campaign else None
    return definition is None or definition.expedition


def _choice(key: str, label: str, default: str, offers: dict[str, unlocks.Offer]) -> Field:
    """What is locked is shown, with how to open it."""
    about = {key + (LOCKED if o.lock else ""): f"{o.about} {o.lock}".strip() for key, o in offers.items()}
    return Field(key, label, "", default, list(about), about)


class CampaignsScreen(Page[None]):
    heading = "Campaigns"
    CSS_PATH = "campaign.tcss"
    AUTO_FOCUS = "Menu"
    BINDINGS = [
        Binding("p", "play", "play", key_display="enter"),
        Binding("d", "delete", "delete"),
        Binding("f", "hall", "hall of fame"),
        Binding("question_mark", "rules", "rules"),
    ]

    def __init__(self, expeditions: bool = False) -> None:
        """With `expeditions`, it lists nothing else."""
        super().__init__()
        self.expeditions = expeditions
        self.heading = "Expeditions" if expeditions else "Campaigns"

    def body(self) -> ComposeResult:
        self.menu, self.preview = Menu(), Passage()
        self.rows: list[Listed | Item[Definition]] = []
        yield Container(self.menu, VerticalScroll(self.preview, classes="beside"), classes="split")

    def on_mount(self) -> None:
        self.reload()

    def reload(self, _: object = None) -> None:
        home = self.app.home
        self.rows = [*library.items(home)]
        with self.app.reporting():
            self.rows[:0] = store.list_campaigns(home)
        if self.expeditions:
            self.rows = list(filter(_may_be_expedition, self.rows))
        self.menu.fill(map(self.label, self.rows), 0)
        self.app.tell_skipped()

    def label(self, row: Listed | Item[Definition]) -> Line:
        if isinstance(row, Item):
            return line(Span("New: ", "dim"), Span(row.name, "bad" if row.problem else ""))
        return line(Span(row.name, "bad" if row.problem else "key"))

    @property
    def row(self) -> Listed | Item[Definition]:
        return self.rows[self.menu.highlighted or 0]

    def on_option_list_option_highlighted(self) -> None:
        row, home = self.row, self.app.home
        if isinstance(row, Item) and (written := row.value):
            players = "One or two players" if written.league else "One player"
            facts = f"{GAMES[written.game].title}. {players}; {library.extent(written)}."
            lines = [line(Span(written.name, "title")), line(Span(facts, "dim")), (), line(written.about)]
        elif isinstance(row, Listed) and row.campaign:
            roster, rules = row.campaign.roster, row.campaign.rules
            facts = f"{GAMES[rules.game].title}, {roster.difficulty.name}; {roster.progress}."
            lines = [line(Span(roster.name, "title")), line(Span(facts, "dim"))]
            lines += [line("Land: ", Span(code, "key"))] if (code := codes.of(roster.definition)) else []
            lines += [(), line(pages.title(roster)), ()]
            lines += cards.roll_call(rules, roster.sides[0], 0, 44)
        else:
            lines = [line(Span(home.without_paths(row.problem), "bad"))]
            if isinstance(row, Listed) and folders.can_restore(home, row.folder):
                lines += [(), line("A previous good copy exists. Enter goes back to it.")]
        self.preview.show(*lines)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete" or (bool(self.rows) and isinstance(self.row, Listed))

    def on_option_list_option_selected(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        row, home = self.row, self.app.home
        if not self.is_active:
            return
        with self.app.reporting():
            if isinstance(row, Item):
                self.app.ask(NewCampaignScreen(library.read(home, row.path)), self.begin)
            elif row.campaign:
                self.play(Campaign(home, row.folder))
            elif folders.can_restore(home, row.folder):
                folders.restore(home, row.folder)
                self.reload()
            else:
                raise FileError(row.problem)

    def begin(self, campaign: Campaign) -> None:
        self.play(campaign)
        if code := codes.of(campaign.roster.definition):
            self.app.tell(f"This land's code is {code}.")

    def play(self, campaign: Campaign) -> None:
        self.app.open("campaign", campaign, then=self.left)

    def left(self, outcome: object) -> None:
        if outcome == TO_MENU:
            self.dismiss()
        else:
            self.reload()

    def action_delete(self) -> None:
        def delete(row: Listed, _: bool) -> None:
            store.delete(self.app.home, row.folder)
            self.reload()

        if isinstance(row := self.row, Listed):
            self.app.ask(Confirm(f"Delete '{row.name}' for good, with its roster and chronicle?"), partial(delete, row))

    def action_hall(self) -> None:
        with self.app.reporting():
            if self.is_active:
                self.app.push_screen(HallScreen())

    def action_rules(self) -> None:
        self.app.open("help", "campaign")


class NewCampaignScreen(Page[Campaign]):
    BINDINGS = [Binding("s", "start", "start"), Binding("question_mark", "rules", "rules")]

    def __init__(self, definition: Definition) -> None:
        super().__init__()
        self.definition, self.heading = definition, f"New campaign: {definition.name}"
        self.values: dict[str, str] = {}
        home, won = self.app.home, store.games_won(self.app.home)
        self.difficulties = unlocks.difficulties(home, won)
        self.origins = unlocks.origins(home, definition.game, won) if definition.unrolled else {}

    def expedition_fields(self) -> list[Field]:
        rows = [_choice("origin0", "Origin", next(iter(self.origins)), self.origins)]
        rows.append(Field("land", "Land", "", NEW, list(LANDS), LANDS))
        if self.values.get("land") == BY_CODE:
            rows.append(Field("code", "Code", "The land's code, as it is shown at the end.", blank="(type it)"))
        noun = rules_for(self.app.home.content, self.definition).noun
        return [*rows, Field("name0", f"Your {noun}", "What it is called.", blank="(any)")]

    def force_fields(self) -> list[Field]:
        home, written, rows = self.app.home, self.definition, []
        rules = rules_for(home.content, written)
        keys = (written.player, next(iter(written.battles.values())).opponent)
        for side, whose in enumerate(("Your", "Their")[: 1 + written.league]):
            muster = written.forces[keys[side]]
            rows.append(
                Field(f"name{side}", f"{whose} {rules.noun}", "What it is called.", blank=muster.name or "(any)")
            )
            if written.league and not (muster.fighters or muster.origin):
                origins = rules.origins(home)
                label = f"{whose} {rules.origin_word}"
                rows.append(Field(f"origin{side}", label, "What it starts as.", ANY, [ANY, *origins], origins))
        return rows

    def fields(self) -> list[Field]:
        written = self.definition
        rows = [Field("start", "Start", "Enter starts the campaign as it is set out below.", button=True)]
        if written.league:
            lengths = (ENDLESS, "3", "5", "7", "10", "15")
            rows.append(Field("p2", "Opponent", "", "computer", list(OPPONENTS), OPPONENTS))
            rows.append(Field("length", "Battles", "You can retire a league between any two.", ENDLESS, lengths))
        if self.values.get("p2") != "human":
            rows.append(_choice("difficulty", "Difficulty", "normal", self.difficulties))
        rows += self.expedition_fields() if written.unrolled else self.force_fields()
        rows += [
            Field("name", "Campaign", "Its name in your list.", blank=written.name),
            Field("seed", "Seed", "The same number gives the same forces and dice.", blank="(random)"),
        ]
        return [replace(row, value=self.values.get(row.key, row.value)) for row in rows]

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        yield Vertical(Passage(line(self.definition.about), classes="note"), self.form, classes="centred")

    def on_form_changed(self, event: Form.Changed) -> None:
        if event.field.button:
            self.action_start()
        else:
            self.values[event.field.key] = event.field.value
            self.form.fill(self.fields())

    def land(self) -> int | None:
        values, game = self.form.values, self.definition.game
        if values.get("land") != BY_CODE:
            return codes.land_of_the_day(game) if values.get("land") == TODAY else None
        if not values["code"]:
            raise UserError("Type the land's code in the row below Land, or choose a new land.")
        return codes.read(game, values["code"])

    def terms(self) -> Terms:
        values = self.form.values
        ours, theirs = (values.get(f"origin{side}", ANY) for side in (0, 1))
        ours = ours.removesuffix(LOCKED) if self.origins else "" if ours == ANY else ours
        length = values.get("length", ENDLESS)
        return Terms(
            values["name"],
            values.get("difficulty", "normal").removesuffix(LOCKED),
            (Seat("human"), Seat("human") if values.get("p2") == "human" else None),
            (values["name0"], values.get("name1", "")),
            (ours, "" if theirs == ANY else theirs),
            0 if length == ENDLESS else int(length),
            land=self.land(),
        )

    def action_start(self) -> None:
        with self.app.reporting():
            if self.is_active:
                seed = read_seed(self.form.values["seed"])
                self.dismiss(Campaign.create(self.app.home, self.definition, self.terms(), seed))

    def action_rules(self) -> None:
        self.app.open("help", "campaign")
