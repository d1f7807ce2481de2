"""The position: figures, table, shrines, the bag and the activation under way."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine import play as engine
from woth_tui.engine.values import Count, Key, Name, Perk, Side, Small, Value, index_of, put
from woth_tui.games.deadwars.rules.tables import Action, Row, Rules, TrickKey
from woth_tui.geometry.square import CELLS, SIZE, Cell
from woth_tui.scenarios.rules.state import Progress

OFF = -1  # the cell of a figure that is dead, escaped, or not yet deployed
Who = Annotated[int, index_of("figures")]
Edge = Literal["north", "south", "west", "east"]
Half = Literal["", "move", "shot"]  # of an Assault
Die = Annotated[int, Meta(ge=1, le=6)]
Pool = Annotated[int, Meta(ge=0, le=150)]
Terrain = Annotated[tuple[Row, ...], Meta(min_length=SIZE, max_length=SIZE)]


class Fighter(Value, frozen=True):
    """A figure as a warband lists it. Only a campaign gives it an `id` and `perks`."""

    name: Name
    race: Key
    items: tuple[Key, ...] = ()
    id: str = ""
    perks: tuple[Perk, ...] = ()


class Figure(Fighter, frozen=True, kw_only=True):
    """A fighter on the table."""

    side: Side
    label: Annotated[str, Meta(pattern=r"^[a-z]{2}$")]
    lives: Count
    cell: Annotated[int, Meta(ge=OFF, lt=len(CELLS))] = OFF
    danger: tuple[Who | None, ...] = ()  # who put each one there, oldest first; None for a hazard
    felled_by: Who | None = None
    escaped_at: Cell | None = None  # where it left the table, in a mission
    used: tuple[TrickKey, ...] = ()
    watching: bool = False  # it is on Overwatch

    @property
    def standing(self) -> bool:
        return self.lives > 0 and self.cell != OFF

    @property
    def escaped(self) -> bool:
        return self.escaped_at is not None

    @property
    def dead(self) -> bool:
        return self.lives == 0 and self.cell == OFF


class Activation(Value, frozen=True):
    figure: Who
    action: Action | None = None
    basic: bool = False  # it fires its basic gun, not the one it carries
    leaving: tuple[Who, ...] = ()  # the enemies it is breaking away from
    gods: Pool = 0
    dice: tuple[Die, ...] = ()
    ap: Count = 0
    deadly: Count = 0  # how many of the AP are Deadly
    owed: Half = ""  # the half of an Assault's 2 AP that is paid for but not yet taken
    trick: TrickKey | None = None  # the one that has been used in it

    @property
    def declared(self) -> Action:
        """The action, where the caller knows there to be one."""
        assert self.action is not None
        return self.action


class Position(Value, frozen=True):
    names: tuple[Name, Name]
    figures: tuple[Figure, ...]
    place: Name
    terrain: Terrain
    aimed_shots: bool = False
    picker: Side | None = None  # who won the roll-off
    edges: tuple[Edge, Edge] | None = None
    shrines: tuple[Cell, ...] = ()  # all but the centre one
    round: Small = 0
    bag: tuple[Who, ...] = ()
    act: Activation | None = None
    gods: tuple[Pool, Pool] = (0, 0)
    earned: tuple[Pool, Pool] = (0, 0)
    centre: bool = True  # is the centre shrine there? Only a scenario does without it
    mission: Progress | None = None

    @property
    def acting(self) -> Activation:
        """The activation, where the caller knows there to be one."""
        assert self.act is not None
        return self.act

    @property
    def actor(self) -> Figure:
        assert self.act is not None
        return self.figures[self.act.figure]

    def standing(self, side: int) -> list[int]:
        # Figure.standing is spelled out, since nothing in the game is called more often than this.
        return [who for who, each in enumerate(self.figures) if each.side == side and each.lives and each.cell != OFF]

    def at(self, cell: int) -> int | None:
        return next((who for who, figure in enumerate(self.figures) if figure.cell == cell), None)


Play = engine.Play[Position, Rules]


def last_round(pos: Position, rules: Rules) -> int:
    return pos.mission.plan.turns if pos.mission else rules.battle.rounds


def placed(pos: Position, who: int, cell: int) -> Position:
    return replace(pos, figures=put(pos.figures, who, replace(pos.figures[who], cell=cell)))


def change(play: Play, who: int, **changes: Any) -> None:
    figures = play.pos.figures
    play.pos = replace(play.pos, figures=put(figures, who, replace(figures[who], **changes)))


def change_act(play: Play, **changes: Any) -> None:
    play.pos = replace(play.pos, act=replace(play.pos.acting, **changes))


def plus(pair: tuple[int, int], side: int, amount: int) -> tuple[int, int]:
    return (pair[0], pair[1] + amount) if side else (pair[0] + amount, pair[1])
