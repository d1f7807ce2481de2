"""What the scenario editor adds for hex battles: a key for each terrain, the generator's rerolls, and councils."""

from collections.abc import Callable
from typing import Any

from woth_tui.game.view import Line, line
from woth_tui.games.hexbattle.generator import edits
from woth_tui.games.hexbattle.generator.generate import new_seed
from woth_tui.games.hexbattle.generator.model import Unit
from woth_tui.games.hexbattle.generator.sectors import AREA, SECTOR_NAMES, number_of, sectors_of
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.trade import owner
from woth_tui.games.hexbattle.generator.view import panels, sentences
from woth_tui.games.hexbattle.generator.view.counters import badge, troop_kind
from woth_tui.games.hexbattle.rules.troops import TROOPS, house_troops
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD
from woth_tui.scenarios.edits import Thing
from woth_tui.scenarios.file import Scenario
from woth_tui.storage.library import Item
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.editors.editor import command
from woth_tui.ui.editors.scenario import ScenarioEditor
from woth_tui.ui.editors.scenario_details import DetailsScreen

BRUSHES = {"f": "forest", "g": "hill", "w": "river", "b": "bridge", "d": "ford", "p": "rampart"}


def editor_for(subject: Item[Any] | Scenario, another: Callable[[], Scenario] | None = None) -> ScenarioEditor:
    scenario = subject.usable if isinstance(subject, Item) else subject
    return (HexEditor if scenario.game_id == "hex" else ScenarioEditor)(subject, another)


class HexEditor(ScenarioEditor):
    BINDINGS = [
        command("c", "unit", "unit"),
        *(command(key, f"brush('{kind}')", kind) for key, kind in BRUSHES.items()),
        command("r", "reroll_sector", "reroll sector"),
        command("a", "reroll_army", "army"),
        command("v", "marker", "marker"),
        command("t", "traded", "traded"),
    ]

    def __init__(self, subject: Item[Any] | Scenario, another: Callable[[], Scenario] | None = None) -> None:
        super().__init__(subject, another)
        self.rules, self.cursor = scenario_rules(self.app.home.content), BOARD.index["G3"]

    def here_lines(self) -> list[Line]:
        rolls = [sector for sector in self.value.sectors if number_of(sector) in sectors_of(self.cursor)]
        return [*super().here_lines(), *panels.roll_lines(rolls, self.rules.generator)]

    def advice(self) -> str:
        return f"{self.key_for('enter')} puts anything here."

    def action_marker(self) -> None:
        self.change(edits.toggle_marker, self.cursor)

    def action_traded(self) -> None:
        self.change(edits.toggle_traded, self.cursor)

    def put_down(self, thing: Thing) -> None:
        if thing.in_mission or (self.standing and self.standing.in_mission):
            super().put_down(thing)
        else:
            self.change(edits.move_piece, next(cells_of(thing.cells)), self.cursor)

    def action_unit(self) -> None:
        if self.standing and self.standing.in_mission:
            self.edit(self.standing)
            return
        side, piece = edits.piece_at(self.value, self.cursor) or (owner(self.cursor), None)
        troops = [*TROOPS.values(), *house_troops(self.rules.troops)]
        rows = [line(badge(troop_kind(t), side), f" {sentences.troop_words(t)}") for t in troops]
        at = troops.index(piece.troop if isinstance(piece, Unit) and piece.troop in troops else TROOPS["foot"])
        dialog = Pick(f"{SIDE_NAMES[side]}'s unit at {BOARD.names[self.cursor]}", rows, at)
        self.app.ask(dialog, lambda row: self.change(edits.put_unit, self.cursor, side, troops[row]))

    def _which(self, question: str, names: dict[int, str], then: Callable[[int], None]) -> None:
        """Ask only if the cursor's hex leaves it in doubt."""
        numbers = list(names)
        if len(numbers) == 1:
            then(numbers[0])
        else:
            self.app.ask(Pick(question, list(names.values())), lambda row: then(numbers[row]))

    def action_reroll_sector(self) -> None:
        def reroll(number: int) -> None:
            note = f"Rerolled the {SECTOR_NAMES[number]}."
            self.change(edits.reroll_sector, self.rules, number, new_seed(), note=note, lit=AREA[number])

        self._which("Reroll which sector?", {n: SECTOR_NAMES[n] for n in sectors_of(self.cursor)}, reroll)

    def action_reroll_army(self) -> None:
        def reroll(side: int) -> None:
            self.change(edits.reroll_army, self.rules, side, new_seed(), note=f"Rerolled {SIDE_NAMES[side]}'s army.")

        self._which("Reroll which army?", {n // 3: SIDE_NAMES[n // 3] for n in sectors_of(self.cursor)}, reroll)

    def action_details(self) -> None:
        self.app.push_screen(DetailsScreen(lambda: self.value, self.apply), lambda _: self.tell())

    def action_rules(self) -> None:
        self.app.open("help", "scenario", "In short")
