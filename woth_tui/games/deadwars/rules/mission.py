"""What a mission needs to know of Dead Wars, and how it changes the table. All of this is our design."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from woth_tui.engine.values import Perk, put
from woth_tui.errors import UserError
from woth_tui.games.deadwars.rules.danger import endanger
from woth_tui.games.deadwars.rules.ground import CENTRE, HARD, OPEN, SOFT, WALL, ground
from woth_tui.games.deadwars.rules.knacks.habits import HABITS
from woth_tui.games.deadwars.rules.movement import engaged, occupied, pace
from woth_tui.games.deadwars.rules.odds import ap_spread, average
from woth_tui.games.deadwars.rules.profiles import PERK_STATS, check_kit, profile, recruit, stat
from woth_tui.games.deadwars.rules.shrines import MOST_SHRINES
from woth_tui.games.deadwars.rules.state import OFF, Activation, Fighter, Figure, Play, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import SIZE, TABLE
from woth_tui.scenarios.rules import situation
from woth_tui.scenarios.rules.mission import Recruit
from woth_tui.scenarios.rules.state import Facts, supply
from woth_tui.text import labels, pick

SHRINE = "shrine"
GROUNDS = {"open": OPEN, "wall": WALL, "hard-cover": HARD, "soft-cover": SOFT, SHRINE: OPEN}
HAZARD_DANGER = 3
BLOWS = 2  # dice against a prop, with the basic weapons
COMMON_LIVES, COMMON_POINTS = 3, 12


def fighter_of(rules: Rules, wanted: Recruit, others: Sequence[Fighter]) -> Fighter:
    """Raises UserError for anything that the tables lack. With no name, it gets one that the others do not have."""
    if wanted.facing:
        raise UserError("Dead Wars figures have no facing")
    race = pick(wanted.kind, rules.races, "kind") if wanted.kind else next(iter(rules.races))
    title = "Boss" if wanted.lives else "Trait"
    perks = [Perk(title, "lives", wanted.lives)] if wanted.lives else []
    perks += [Perk(title, pick(key, PERK_STATS, "trait"), value) for key, value in wanted.traits.items()]
    fighter = Fighter(wanted.name or recruit(rules, race, others).name, race, wanted.kit, perks=tuple(perks))
    check_kit(rules, fighter)
    if wanted.hurt >= (lives := profile(rules, fighter).lives):
        raise UserError(f"{fighter.name}: hurt must be less than its lives, which are {lives}")
    return fighter


def with_figure(pos: Position, rules: Rules, fighter: Fighter, side: int, cell: int, hurt: int = 0) -> Position:
    ids, number = {figure.id for figure in pos.figures}, 1 + sum(figure.side == side for figure in pos.figures)
    while f"p{side + 1}-{number}" in ids:
        number += 1
    (label,) = labels([fighter.name], (figure.label for figure in pos.figures))
    fields = (fighter.name, fighter.race, fighter.items, fighter.id or f"p{side + 1}-{number}", fighter.perks)
    figure = Figure(*fields, side=side, label=label, lives=profile(rules, fighter).lives - hurt, cell=cell)
    return replace(pos, figures=(*pos.figures, figure))


def _told(pos: Position, who: int, round_over: bool) -> situation.Figure:
    figure = pos.figures[who]
    known = (who, figure.name, figure.side)
    if figure.escaped_at is not None:
        return situation.Figure(*known, figure.escaped_at, "escaped")
    if figure.cell == OFF:
        return situation.Figure(*known, 0, "away" if figure.lives else "fallen")
    if figure.lives:
        return situation.Figure(*known, figure.cell, "standing")
    # As in a classic battle, the knocked out may yet get up, unless a round ends with none of their side standing.
    return situation.Figure(*known, figure.cell, "fallen" if round_over and not pos.standing(figure.side) else "down")


class DeadWarsFacts(Facts[Position, Rules]):
    grid = TABLE

    def figures(self, pos: Position) -> list[situation.Figure]:
        round_over = pos.mission is not None and pos.mission.ended >= pos.round
        return [_told(pos, who, round_over) for who in range(len(pos.figures))]

    def leader(self, pos: Position, side: int) -> int | None:
        return next((who for who, figure in enumerate(pos.figures) if figure.side == side), None)

    def points(self, pos: Position) -> tuple[int, int]:
        return pos.earned

    def open_cells(self, pos: Position) -> int:
        return ground(pos.terrain).open

    def occupied(self, pos: Position) -> int:
        return occupied(pos)

    def stride(self, pos: Position, rules: Rules, who: int) -> float:
        ap = average(ap_spread(rules.battle.dice, stat(profile(rules, pos.figures[who]), "sp")))
        return float(ap) * pace(pos, rules, Activation(who, "sp"))

    def strength(self, pos: Position, rules: Rules, who: int) -> float:
        figure = pos.figures[who]
        lives = max(figure.lives - len(figure.danger) / 4, 0.25)
        return (0.4 + 0.6 * lives / COMMON_LIVES) * profile(rules, figure).points / COMMON_POINTS

    def blows(self, pos: Position, rules: Rules, who: int) -> int:
        if not pos.figures[who].standing or engaged(pos, who):
            return 0
        kit = profile(rules, pos.figures[who])
        heavy = kit.melee in kit.items or "blast" in kit.gun.traits
        return BLOWS + 1 if heavy else BLOWS

    def harm(self, play: Play, who: int) -> None:
        endanger(play, who, None, "hazard", HAZARD_DANGER)

    def kinds(self, rules: Rules) -> Mapping[str, str]:
        return {key: race.name for key, race in rules.races.items()}

    def check_recruit(self, rules: Rules, recruit: Recruit) -> None:
        fighter_of(rules, recruit, ())

    def habit(self, trait: str, amount: int) -> str:
        return next((habit.text for key, habit in HABITS.items() if key == trait), "")

    def entered(self, pos: Position, rules: Rules, recruit: Recruit, side: int, cell: int) -> Position:
        bag = (*pos.bag, len(pos.figures)) if pos.round else pos.bag
        fighter = fighter_of(rules, recruit, pos.figures)
        return with_figure(replace(pos, bag=bag), rules, fighter, side, cell, recruit.hurt)

    def left(self, pos: Position, who: int) -> Position:
        figure = pos.figures[who]
        figures = put(pos.figures, who, replace(figure, cell=OFF, escaped_at=figure.cell, danger=(), watching=False))
        act = None if pos.act and pos.act.figure == who else pos.act
        return replace(pos, figures=figures, bag=tuple(other for other in pos.bag if other != who), act=act)

    def grounds(self, rules: Rules) -> list[str]:
        return list(GROUNDS)

    def with_ground(self, pos: Position, rules: Rules, kind: str, cells: int) -> Position:
        kind = pick(kind, GROUNDS, "terrain")
        if GROUNDS[kind] == WALL:
            lying = bits(prop.cell for prop in pos.mission.props if prop.carrier is None) if pos.mission else 0
            cells &= ~occupied(pos) & ~lying
        old = "".join(pos.terrain)
        new = "".join(GROUNDS[kind] if cells >> cell & 1 else sign for cell, sign in enumerate(old))
        pos = replace(pos, terrain=tuple(new[row : row + SIZE] for row in range(0, len(new), SIZE)))
        if kind != SHRINE:
            kept = tuple(cell for cell in pos.shrines if not cells >> cell & 1)
            return replace(pos, shrines=kept, centre=pos.centre and not cells & CENTRE)
        centre = pos.centre or (cells & CENTRE == CENTRE and len(pos.shrines) < MOST_SHRINES)
        added = cells & ~bits(pos.shrines) & ~(CENTRE if centre else 0)
        return replace(pos, centre=centre, shrines=(*pos.shrines, *cells_of(added))[: MOST_SHRINES - int(centre)])


FACTS = DeadWarsFacts()
supply(Position, FACTS)
