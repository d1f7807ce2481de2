"""The starting position, and what makes any position a sound one."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.game.referee import Request
from woth_tui.game.view import SIDES
from woth_tui.games.deadwars.forces.warbands import ANY, Warband, choose
from woth_tui.games.deadwars.generator.terrain import generate
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.mission import with_figure
from woth_tui.games.deadwars.rules.movement import occupied
from woth_tui.games.deadwars.rules.profiles import check_kit, profile
from woth_tui.games.deadwars.rules.shrines import MOST_SHRINES, zones
from woth_tui.games.deadwars.rules.state import OFF, Fighter, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.square import SIZE, TABLE
from woth_tui.text import NAME_LIMIT, fold


def muster(
    rules: Rules,
    names: tuple[str, str],
    sides: tuple[Sequence[Fighter], Sequence[Fighter]],
    seed: int,
    aimed_shots: bool = False,
    place: str = "",
) -> Position:
    """A starting position for any two lists of figures, whatever their points, on a table made from `seed`."""
    stream = Stream(seed, "table")
    usual = [each for each in rules.places.values() if not each.wild] or list(rules.places.values())
    scene = rules.places[place] if place else stream.pick(usual)
    terrain = generate(scene, rules.terrain, stream)
    pos = Position(names, (), scene.name, terrain, aimed_shots)
    for side, fighters in enumerate(sides):
        for fighter in fighters:
            check_kit(rules, fighter)
            pos = with_figure(pos, rules, fighter, side, OFF)
    check(pos, rules)
    return pos


def chosen(rules: Rules, request: Request, wanted: Mapping[int, str]) -> dict[int, Warband]:
    """The warbands that these sides want. Their ids are dropped, since those in two files may be the same."""
    bands: dict[int, Warband] = {}
    for side in sorted(wanted, key=lambda side: wanted[side] == ANY):  # chance avoids a warband that was named
        rival = bands[1 - side].name if bands else ""
        band = choose(rules, request.homes[side], wanted[side], Stream(request.seed, side), rival)
        bands[side] = replace(band, figures=tuple(replace(fighter, id="") for fighter in band.figures))
    return bands


def named(request: Request, usual: Sequence[str]) -> tuple[str, str]:
    first, second = (request.names[side] or usual[side] for side in (0, 1))
    return first, f"{second[: NAME_LIMIT - 2]} 2" if fold(first) == fold(second) else second


def requested(rules: Rules, request: Request) -> Position:
    """A classic battle's starting position."""
    bands = chosen(rules, request, {side: request.options[f"{SIDES[side]}-warband"] for side in (0, 1)})
    names = named(request, (bands[0].name, bands[1].name))
    place = "" if request.options["table"] == ANY else request.options["table"]
    return muster(rules, names, (bands[0].figures, bands[1].figures), request.seed, request.on("aimed-shots"), place)


def check(pos: Position, rules: Rules) -> None:
    if any(len(row) != SIZE for row in pos.terrain):
        raise UserError(f"each row of the terrain must have {SIZE} cells")
    table, cells = ground(pos.terrain), set()
    for side, name in enumerate(pos.names):
        own = [figure for figure in pos.figures if figure.side == side]
        edges = [pos.edges[side]] if pos.edges else OPPOSITE
        room = min((table.edge(edge, rules.battle.deployment) & ~occupied(pos)).bit_count() for edge in edges)
        if not own or (not pos.round and sum(figure.cell == OFF for figure in own) > room):
            raise UserError(f"{name} must have from 1 to {room} figures, which is all that can deploy")
    for figure in pos.figures:
        check_kit(rules, figure)
        if figure.lives > profile(rules, figure).lives:
            raise UserError(f"{figure.name} has more lives than it started with")
        if figure.watching and not figure.standing:
            raise UserError(f"{figure.name} cannot be on Overwatch")
        if figure.escaped and not (pos.mission and figure.lives and figure.cell == OFF):
            raise UserError(f"{figure.name} cannot have escaped")
        if figure.cell == OFF:
            if pos.round and figure.lives and not figure.escaped:
                raise UserError(f"{figure.name} is alive but not on the table")
        elif figure.cell in cells or table.wall >> figure.cell & 1:
            raise UserError(f"{figure.name} is in a wall or another figure's cell, at {TABLE.names[figure.cell]}")
        cells.add(figure.cell)
    if len({figure.label for figure in pos.figures}) < len(pos.figures):
        raise UserError("two figures have the same label")
    drawn = [*pos.bag, *([pos.act.figure] if pos.act else [])]
    if len(set(drawn)) < len(drawn) or any(pos.figures[who].cell == OFF for who in drawn):
        raise UserError("the bag holds a figure twice, or one that is not on the table")
    if len(zones(pos, rules)) > MOST_SHRINES:
        raise UserError(f"there are more than {MOST_SHRINES} shrines")
    if pos.edges and pos.edges[1] != OPPOSITE[pos.edges[0]]:
        raise UserError("the two sides' edges are not opposite")
