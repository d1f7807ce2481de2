"""The starting position, and what makes any position a sound one."""

from collections.abc import Sequence

from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.games.deadwars.forces.warbands import check_kit
from woth_tui.games.deadwars.generator.terrain import generate
from woth_tui.games.deadwars.rules.ground import OPPOSITE, ground
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import OFF, Fighter, Figure, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.square import SIZE, TABLE
from woth_tui.text import labels


def muster(
    rules: Rules,
    names: tuple[str, str],
    sides: tuple[Sequence[Fighter], Sequence[Fighter]],
    seed: int,
    aimed_shots: bool = False,
    place: str = "",
) -> Position:
    """A starting position for any two lists of figures, whatever their points, on a table made from `seed`."""
    listed = [(side, n, fighter) for side in (0, 1) for n, fighter in enumerate(sides[side], 1)]
    figures = []
    for (side, n, fighter), label in zip(listed, labels(fighter.name for _, _, fighter in listed), strict=True):
        check_kit(rules, fighter)
        fields = (fighter.name, fighter.race, fighter.items, fighter.id or f"p{side + 1}-{n}", fighter.perks)
        figures.append(Figure(*fields, side=side, label=label, lives=profile(rules, fighter).lives))
    stream = Stream(seed, "table")
    scene = rules.places[place] if place else stream.pick(list(rules.places.values()))
    terrain = generate(scene, rules.terrain, stream)
    pos = Position(names, tuple(figures), scene.name, terrain, aimed_shots)
    check(pos, rules)
    return pos


def check(pos: Position, rules: Rules) -> None:
    if any(len(row) != SIZE for row in pos.terrain):
        raise UserError(f"each row of the terrain must have {SIZE} cells")
    table, cells = ground(pos.terrain), set()
    room = min(table.edge(edge, rules.battle.deployment).bit_count() for edge in OPPOSITE)
    for side, name in enumerate(pos.names):
        if not 1 <= sum(figure.side == side for figure in pos.figures) <= room:
            raise UserError(f"{name} must have from 1 to {room} figures, which is all that can deploy")
    for figure in pos.figures:
        check_kit(rules, figure)
        if figure.lives > profile(rules, figure).lives:
            raise UserError(f"{figure.name} has more lives than it started with")
        if figure.cell == OFF:
            if pos.round and figure.lives:
                raise UserError(f"{figure.name} is alive but not on the table")
        elif figure.cell in cells or table.wall >> figure.cell & 1:
            raise UserError(f"{figure.name} is in a wall or another figure's cell, at {TABLE.names[figure.cell]}")
        cells.add(figure.cell)
    if len({figure.label for figure in pos.figures}) < len(pos.figures):
        raise UserError("two figures have the same label")
    drawn = [*pos.bag, *([pos.act.figure] if pos.act else [])]
    if len(set(drawn)) < len(drawn) or any(pos.figures[who].cell == OFF for who in drawn):
        raise UserError("the bag holds a figure twice, or one that is not on the table")
    if len(pos.shrines) > 2:
        raise UserError("there are more than three shrines")
    if pos.edges and pos.edges[1] != OPPOSITE[pos.edges[0]]:
        raise UserError("the two sides' edges are not opposite")
