"""The making of a scenario in words, and its story."""

from collections.abc import Sequence

from woth_tui.engine.events import Event
from woth_tui.game.view import SIDES, Span, Told, dice, line
from woth_tui.games.hexbattle.generator import events as e
from woth_tui.games.hexbattle.generator.checks import tally_of
from woth_tui.games.hexbattle.generator.sectors import AREA, SECTOR_NAMES, due_words, number_of, placer
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES, Draft
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.games.hexbattle.rules.troops import TROOPS
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import BOARD


def side_span(side: int) -> Span:
    return Span(SIDE_NAMES[side], SIDES[side])


def words(event: Event, pos: Draft, rules: ScenarioRules) -> Told:
    match event:
        case e.SectorRolled(sector):
            name, rolled = SECTOR_NAMES[number_of(sector)].capitalize(), dice((sector.roll, *sector.dice))
            area = tuple(cells_of(AREA[number_of(sector)]))
            return Told(line(f"{name}: ", rolled, f" {due_words(sector, rules.generator)}."), area)
        case e.SectorContested(sector, die):
            name = SECTOR_NAMES[number_of(sector)]
            return Told(line(dice([die]), " ", side_span(placer(sector)), f" places the {name}."), minor=True)
        case e.TerrainPlaced(side, cell, kind):
            what = "runs the river through" if kind == "river" else f"puts a {kind} at"
            return Told(line(side_span(side), f" {what} {BOARD.names[cell]}."), (cell,))
        case e.AllowanceSet(faces, units):
            return Told(line(dice(faces), " " if faces else "", f"Each side has {units} units."))
        case e.DwarvesWon(side):
            return Told(line(side_span(side), " may hire dwarves, and ", side_span(1 - side), " goblins."))
        case e.Traded(side, kind):
            return Told(line(side_span(side), f" gives up a unit for {kind}s."))
        case e.MarkerPlaced(side, cell):
            return Told(line(side_span(side), f" guards a victory marker at {BOARD.names[cell]}."), (cell,))
        case e.Recruited(side, troop):
            return Told(line(side_span(side), f" recruits {TROOPS[troop].title}."), minor=True)
        case e.CouncilChosen(side, name):
            return Told(line(side_span(side), f" takes its council: {name}."))
        case e.UnitPlaced(side, cell, troop):
            return Told(line(side_span(side), f" places {TROOPS[troop].title} at {BOARD.names[cell]}."), (cell,))
        case e.CreaturePlaced(side, cell, name):
            return Told(line(side_span(side), f" places its {name} at {BOARD.names[cell]}."), (cell,))
    assert isinstance(event, e.FirstTurnChosen)
    choice = "takes the first turn" if event.first == event.side else f"lets {SIDE_NAMES[event.first]} go first"
    return Told(line(side_span(event.side), f" {choice}."))


def story(events: Sequence[Event], pos: Draft, rules: ScenarioRules) -> list[tuple[str, str, str]]:
    north, south = map(tally_of, pos.scenario().armies)
    fields = ("units", "cavalry", "ranged", "dwarves", "goblins")
    return [(field.capitalize(), str(getattr(north, field)), str(getattr(south, field))) for field in fields]
