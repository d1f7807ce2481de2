"""Making and changing a hex scenario, for the shared library, editor and missions."""

from collections.abc import Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.game.referee import Request
from woth_tui.game.view import SIDES, Panel
from woth_tui.games.hexbattle.forces import councils, muster
from woth_tui.games.hexbattle.generator import edits
from woth_tui.games.hexbattle.generator.checks import check_board, check_playable
from woth_tui.games.hexbattle.generator.generate import Councils, generate
from woth_tui.games.hexbattle.generator.model import (
    PARTICULARS,
    VARIANTS,
    Armies,
    Army,
    PlacedCreature,
    Scenario,
    Unit,
    recruit_of,
)
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.view.panels import sheet_panels
from woth_tui.games.hexbattle.rules.habits.catalogue import TRAITS
from woth_tui.games.hexbattle.rules.mission import COMMON, FACTS
from woth_tui.games.hexbattle.rules.state import Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.troops import TROOPS, WATER, Ground, all_troops
from woth_tui.games.hexbattle.view.cards import sheet
from woth_tui.geometry.arcs import FACINGS
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import BACK_ROWS, BOARD, EVERYWHERE, XY
from woth_tui.scenarios.file import Director
from woth_tui.scenarios.rules.mission import Recruit
from woth_tui.storage.home import Home
from woth_tui.text import pick

FEWEST = 4  # units that a generated mission leaves an army


def councils_of(request: Request) -> Councils:
    """None for a side that keeps the scenario's."""
    names = (request.options.get(f"{side}-council", councils.OWN) for side in SIDES)
    north, south = (
        None if name == councils.OWN else councils.find(own, name)
        for name, own in zip(names, request.homes, strict=True)
    )
    return north, south


class HexDirector(Director[Scenario]):
    scenario_type = Scenario
    facts = FACTS

    def generate(self, rules: Rules, request: Request) -> Scenario:
        return generate(scenario_rules(request.homes[0].content), request.seed, request.options, councils_of(request))

    def blank(self, name: str) -> Scenario:
        """An army needs a unit."""
        north, south = (Army((Unit.of(cell, TROOPS[COMMON]),)) for cell in ("G1", "G9"))
        return Scenario(name=name, armies=Armies(north, south))

    def choices(self, home: Home, rules: Rules) -> dict[str, list[str]]:
        return {"facing": list(FACINGS), "trait": list(TRAITS)}

    def terms(self, scenario: Scenario) -> dict[str, str]:
        """The generator's options, as a finished scenario has settled them."""
        hired = {(side, unit.people) for side, army in enumerate(scenario.armies) for unit in army.units}
        hired -= {(0, "human"), (1, "human")}
        hiring: dict[str, set[tuple[int, str]]] = {
            "none": set(),
            "north-dwarves": {(0, "dwarf"), (1, "goblin")},
            "north-goblins": {(0, "goblin"), (1, "dwarf")},
        }
        switches = {"trades": any(terrain.traded for terrain in scenario.terrain)}
        switches |= {variant: variant in scenario.variants for variant in VARIANTS}
        return {
            "vp": str(scenario.victory_points),
            "mercenaries": next((name for name, allowed in hiring.items() if hired <= allowed), "mixed"),
            **{key: "true" if on else "false" for key, on in switches.items()},
        }

    def position(self, rules: Rules, scenario: Scenario, request: Request) -> Position:
        check_playable(scenario, scenario_rules(request.homes[0].content))
        return muster.from_scenario(rules, scenario, request.seed, councils_of(request), request.names)

    def arranged(self, rules: Rules, scenario: Scenario, side: int, cells: Sequence[int], extra: int) -> Scenario:
        """In line across the first hex's row, keeping their order from west to east."""
        army, enemy = scenario.armies[side], scenario.armies[1 - side]
        units = Stream(scenario.seed, f"mission army {side}").shuffled(army.units)
        units = units[: max(len(units) + extra, FEWEST)] + [Unit.of(units[0].hex, TROOPS[COMMON])] * extra
        pieces: list[Unit | PlacedCreature] = [*units, *army.creatures]
        pieces.sort(key=lambda piece: XY[piece.cell])
        middle, row = XY[cells[0]]

        def astray(cell: int) -> int:
            x, y = XY[cell]
            ahead = row - y if side else y - row
            return abs(x - middle) + (9 * ahead if ahead > 0 else -6 * ahead)

        taken = {piece.cell for piece in enemy.pieces} | {t.cell for t in scenario.terrain if t.kind in WATER}
        places = sorted(
            sorted(set(cells) - taken, key=lambda cell: (astray(cell), cell))[: len(pieces)], key=XY.__getitem__
        )
        moved = [replace(piece, hex=BOARD.names[cell]) for piece, cell in zip(pieces, places, strict=False)]
        return _with_pieces(scenario, side, moved)

    def recruits(self, scenario: Scenario, side: int) -> list[Recruit]:
        return [recruit_of(piece) for piece in scenario.armies[side].pieces]

    def with_recruits(self, home: Home, scenario: Scenario, side: int, recruits: Iterable[Recruit]) -> Scenario:
        rules, pieces = home.content.tables("hex", Rules), []
        river = bits(terrain.cell for terrain in scenario.terrain if terrain.kind == "river")
        free = EVERYWHERE & ~river & ~bits(piece.cell for piece in scenario.armies[1 - side].pieces)
        for recruit in recruits:
            FACTS.check_recruit(rules, recruit)
            if (cell := BOARD.nearest(BOARD.area((recruit.at,)) if recruit.at else BACK_ROWS[side], free)) is None:
                raise UserError("There is no room on the board for another unit.")
            free &= ~(1 << cell)
            kind, name = recruit.kind or COMMON, BOARD.names[cell]
            troop = all_troops(rules.troops).get(kind)
            piece = Unit.of(name, troop) if troop else PlacedCreature(name, kind)
            pieces.append(replace(piece, **{key: value for key in PARTICULARS if (value := getattr(recruit, key))}))
        return _checked(home, _with_pieces(scenario, side, pieces))

    def painted(self, home: Home, scenario: Scenario, kind: str, cells: int) -> Scenario:
        kind = pick(kind, FACTS.grounds(home.content.tables("hex", Rules)), "kind of ground")
        for cell in cells_of(cells):
            scenario = edits.paint(scenario, cell, None if kind == "open" else cast(Ground, kind))
        return _checked(home, scenario)

    def sheet(self, pos: Position, rules: Rules) -> list[Panel]:
        return sheet(pos, rules)

    def record(self, home: Home, scenario: Scenario) -> list[Panel]:
        return sheet_panels(scenario, scenario_rules(home.content))


def _with_pieces(scenario: Scenario, side: int, pieces: Sequence[Unit | PlacedCreature]) -> Scenario:
    """The side's council has just these creatures."""
    army = scenario.armies[side]
    units = tuple(piece for piece in pieces if isinstance(piece, Unit))
    creatures = tuple(piece for piece in pieces if isinstance(piece, PlacedCreature))
    council = replace(army.council, creatures=tuple(creature.kind for creature in creatures))
    return scenario.with_army(side, replace(army, units=units, creatures=creatures, council=council))


def _checked(home: Home, scenario: Scenario) -> Scenario:
    check_board(scenario, scenario_rules(home.content))
    return scenario
