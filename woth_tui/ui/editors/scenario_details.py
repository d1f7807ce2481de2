"""The parts of a scenario that are not on its map."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Vertical

from woth_tui.errors import UserError
from woth_tui.game.referee import ON_OFF
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.generator import edits
from woth_tui.games.hexbattle.generator.checks import allowance_of
from woth_tui.games.hexbattle.generator.model import VARIANTS, Scenario
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.rules.council import EMPTY
from woth_tui.geometry.hexes import HALVES
from woth_tui.scenarios.file import NOTES_LIMIT
from woth_tui.text import tidy_name
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form


class DetailsScreen(Page[None]):
    """Each change goes straight to the editor, through `apply`."""

    heading = "Name, terms and councils"

    def __init__(self, current: Callable[[], Scenario], apply: Callable[[Scenario], None]) -> None:
        super().__init__()
        self.current, self.apply = current, apply
        self.rules = scenario_rules(self.app.home.content)

    def fields(self) -> list[Field]:
        scenario, home = self.current(), self.app.home
        allowance, priced = allowance_of(scenario, self.rules.generator), "mercenary-costs" in scenario.variants
        rows = [
            Field("name", "Name", "The scenario's name.", scenario.name),
            Field("notes", "Notes", "A few words for the players.", scenario.notes, blank="(none)"),
            Field("points", "Victory points", "The score that wins.", str(scenario.victory_points), _numbers(3, 12)),
            Field("allowance", "Units a side", "What a rerolled army may spend.", str(allowance), _numbers(9, 20)),
            Field("first", "First turn", "The side that moves first.", scenario.first_turn, HALVES),
            Field(
                "priced", "Mercenary costs", "Dwarves cost more than a unit, and goblins less.", ON_OFF[priced], ON_OFF
            ),
        ]
        names, doctrines = councils.names(home), self.rules.council.doctrines
        for half, army in zip(HALVES, scenario.armies, strict=True):
            known = [key for key, council in {**doctrines, councils.NONE: EMPTY}.items() if council == army.council]
            about = {key: doctrine.about for key, doctrine in doctrines.items()}
            label, text = f"{half.capitalize()}'s council", "Its creatures are placed for you."
            rows.append(Field(half, label, text, [*known, army.council.name][0], names, about, editor="councils"))
        return rows

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        yield Vertical(self.form, classes="centred")

    def on_form_changed(self, event: Form.Changed) -> None:
        with self.app.reporting():
            self.apply(self._changed(self.current(), event.field.key, event.field.value))
        self.form.fill(self.fields())

    def _changed(self, scenario: Scenario, key: str, value: str) -> Scenario:
        match key:
            case "name" if not tidy_name(value):
                raise UserError("It needs a name.")
            case "name":
                return replace(scenario, name=tidy_name(value))
            case "notes" if len(value) > NOTES_LIMIT:
                raise UserError(f"Notes can be {NOTES_LIMIT} characters long, and these are {len(value)}.")
            case "notes":
                return replace(scenario, notes=value)
            case "points":
                return replace(scenario, victory_points=int(value))
            case "allowance":
                return replace(scenario, allowance=int(value))
            case "first":
                return replace(scenario, first_turn=value)
            case "priced":
                chosen = {*scenario.variants} - {"mercenary-costs"} | (
                    {"mercenary-costs"} if value == "true" else set()
                )
                return replace(scenario, variants=tuple(variant for variant in VARIANTS if variant in chosen))
        return edits.set_council(scenario, self.rules, HALVES.index(key), councils.find(self.app.home, value))


def _numbers(low: int, high: int) -> list[str]:
    return [str(number) for number in range(low, high + 1)]
