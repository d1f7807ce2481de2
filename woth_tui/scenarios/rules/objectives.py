"""The kinds of objective. Each says when it is met, how it stands, and what the computer should do about it."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from woth_tui.engine.values import Name, Value
from woth_tui.scenarios.rules.situation import Figure, Situation
from woth_tui.text import plural

Number = Annotated[int, Meta(ge=1, le=99)]


class Go(NamedTuple):
    """Some figures should make for these cells."""

    cells: int
    figures: list[Figure]
    weight: float = 1


class Hunt(NamedTuple):
    """Bringing this enemy down is worth more than the game itself says."""

    figure: Figure
    weight: float = 1


class Guard(NamedTuple):
    """Losing this friend costs more than the game itself says."""

    figure: Figure
    weight: float = 1


Aim = Go | Hunt | Guard


def _chase(now: Situation, side: int, quarry: Figure, weight: float = 1) -> Iterator[Aim]:
    yield Hunt(quarry, weight)
    yield Go(now.grid.around(1 << quarry.cell), now.standing(side), weight)


def _escort(now: Situation, side: int, charge: Figure) -> Iterator[Aim]:
    yield Guard(charge)
    yield Go(now.grid.around(1 << charge.cell), [f for f in now.standing(side) if f != charge], 0.3)


def _contest(now: Situation, side: int, cells: int) -> Iterator[Aim]:
    yield Go(cells, now.standing(side))
    yield from (Hunt(enemy, 0.5) for enemy in now.standing(1 - side, cells))


def _standing(now: Situation, name: str) -> Figure | None:
    figure = now.named(name)
    return figure if figure and figure.state == "standing" else None


class Objective(Value, frozen=True, tag_field="kind"):
    """`side` is always the side whose objective it is. Fields called `figure`, `place` and `prop` name those things."""

    def met(self, now: Situation, side: int) -> bool | None:
        """False once it can no longer be met, and None while that is open."""
        raise NotImplementedError

    def goal(self, now: Situation) -> str:
        """An order, to be followed by a full stop."""
        raise NotImplementedError

    def progress(self, now: Situation, side: int) -> str:
        """How it stands, in a few words."""
        raise NotImplementedError

    def share(self, now: Situation, side: int) -> float:
        """How much of it is done, from 0 to 1."""
        return 0

    def pursue(self, now: Situation, side: int) -> Iterator[Aim]:
        return iter(())

    def thwart(self, now: Situation, side: int) -> Iterator[Aim]:
        """What the other side should do."""
        return iter(())


class Hold(Objective, frozen=True, tag="hold"):
    place: Name
    turns: Annotated[int, Meta(ge=0, le=99)] = 0  # with none, it must be held at the end

    def met(self, now: Situation, side: int) -> bool | None:
        if not self.turns:
            return now.alone_in(side, now.place(self.place)) if now.over else None
        short = self.turns - now.turns_held(side, self.place)
        if short <= 0:
            return True
        return False if short > now.turns - now.ended else None

    def goal(self, now: Situation) -> str:
        when = f"as {plural(self.turns, 'turn')} end" if self.turns > 1 else "as a turn ends"
        return f"Be alone in {self.place} {when if self.turns else 'at the end'}"

    def progress(self, now: Situation, side: int) -> str:
        inside = [bool(now.standing(each, now.place(self.place))) for each in (side, 1 - side)]
        state = "contested" if all(inside) else "held" if inside[0] else "not held"
        count = f", {now.turns_held(side, self.place)} of {plural(self.turns, 'turn')}" if self.turns else ""
        return f"{self.place}: {state}{count}"

    def share(self, now: Situation, side: int) -> float:
        return now.turns_held(side, self.place) / self.turns if self.turns else 0

    def pursue(self, now: Situation, side: int) -> Iterator[Aim]:
        return _contest(now, side, now.place(self.place))

    def thwart(self, now: Situation, side: int) -> Iterator[Aim]:
        return _contest(now, 1 - side, now.place(self.place))


class Slay(Objective, frozen=True, tag="slay"):
    figure: Name

    def met(self, now: Situation, side: int) -> bool | None:
        if now.has_fallen(self.figure):
            return True
        quarry = now.named(self.figure)
        return False if quarry and quarry.state == "escaped" else None

    def goal(self, now: Situation) -> str:
        return f"Bring down {now.name_of(self.figure)}"

    def progress(self, now: Situation, side: int) -> str:
        quarry = now.named(self.figure)
        if quarry is None or quarry.state == "away":
            return f"{now.name_of(self.figure)}: not here yet"
        return f"{quarry.name}: {f'at {now.grid.names[quarry.cell]}' if quarry.state == 'standing' else quarry.state}"

    def pursue(self, now: Situation, side: int) -> Iterator[Aim]:
        if quarry := _standing(now, self.figure):
            yield from _chase(now, side, quarry)

    def thwart(self, now: Situation, side: int) -> Iterator[Aim]:
        if (quarry := _standing(now, self.figure)) and quarry.side != side:
            yield from _escort(now, 1 - side, quarry)


class Carry(Objective, frozen=True, tag="carry"):
    prop: Name
    place: Name

    def met(self, now: Situation, side: int) -> bool | None:
        if not now.prop(self.prop).state.done:
            return None
        return bool(now.place(self.place) >> now.prop_cell(self.prop) & 1)

    def goal(self, now: Situation) -> str:
        return f"Carry {self.prop} to {self.place}"

    def progress(self, now: Situation, side: int) -> str:
        cell, carrier = now.prop_cell(self.prop), now.carrier(self.prop)
        if carrier is None:
            return f"{self.prop}: at {now.grid.names[cell]}"
        if carrier.side != side:
            return f"{self.prop}: {carrier.name} has it"
        return f"{self.prop}: {carrier.name}, {now.grid.length(now.distance(cell, now.place(self.place)))} to go"

    def share(self, now: Situation, side: int) -> float:
        carrier = now.carrier(self.prop)
        return 0.5 if carrier and carrier.side == side else 0

    def pursue(self, now: Situation, side: int) -> Iterator[Aim]:
        carrier = now.carrier(self.prop)
        if carrier is None:
            yield from _contest(now, side, 1 << now.prop_cell(self.prop))
        elif carrier.side == side:
            yield Go(now.place(self.place), [carrier], 3)
            yield from _escort(now, side, carrier)
        else:
            yield from _chase(now, side, carrier)

    def thwart(self, now: Situation, side: int) -> Iterator[Aim]:
        carrier = now.carrier(self.prop)
        if carrier is None:
            yield from _contest(now, 1 - side, now.grid.around(1 << now.prop_cell(self.prop)))
        elif carrier.side == side:
            yield from _chase(now, 1 - side, carrier)
        else:
            yield Guard(carrier)


class Escape(Objective, frozen=True, tag="escape"):
    place: Name
    count: Number = 1
    figure: Name | None = None  # with one, only it leaves

    def runners(self, now: Situation, side: int) -> list[Figure]:
        if self.figure is None:
            return now.standing(side)
        runner = _standing(now, self.figure)
        return [runner] if runner and runner.side == side else []

    def out(self, now: Situation, side: int) -> int:
        way = now.place(self.place)
        return sum(f.side == side and f.state == "escaped" and bool(way >> f.cell & 1) for f in now.figures)

    def met(self, now: Situation, side: int) -> bool | None:
        if self.figure is not None:
            runner = now.named(self.figure)
            if runner and runner.state == "escaped":
                return bool(now.place(self.place) >> runner.cell & 1)
            return False if now.has_fallen(self.figure) else None
        short = self.count - self.out(now, side)
        if short <= 0:
            return True
        return False if short > now.left(side) else None

    def goal(self, now: Situation) -> str:
        return f"Get {now.name_of(self.figure) if self.figure else self.count} away by {self.place}"

    def progress(self, now: Situation, side: int) -> str:
        way = now.place(self.place)
        first = now.nearest(self.runners(now, side), way)[:1]
        far = "".join(now.grid.length(now.distance(runner.cell, way)) for runner in first)
        if self.figure is not None:
            return f"{now.name_of(self.figure)}: {f'{far} to go' if far else 'off the table'}"
        return f"{self.out(now, side)} of {self.count} away" + (f", next {far}" if far else "")

    def share(self, now: Situation, side: int) -> float:
        return 0 if self.figure else self.out(now, side) / self.count

    def pursue(self, now: Situation, side: int) -> Iterator[Aim]:
        runners = self.runners(now, side)
        yield Go(now.place(self.place), runners, 3 if self.figure else 1.5)
        if self.figure and runners:
            yield from _escort(now, side, runners[0])

    def thwart(self, now: Situation, side: int) -> Iterator[Aim]:
        """Get between the runners and their way out, and go for whoever is nearest to it."""
        runners = now.nearest(self.runners(now, side), now.place(self.place))
        yield from (Hunt(runner, 1 / number) for number, runner in enumerate(runners, 1))
        if runners:
            ahead = now.grid.toward(runners[0].cell, now.place(self.place))
            yield Go(now.grid.around(1 << ahead), now.standing(1 - side))


class Survive(Objective, frozen=True, tag="survive"):
    turns: Annotated[int, Meta(ge=0, le=99)] = 0  # with none, to the end
    figure: Name | None = None  # with none, any of the side

    def met(self, now: Situation, side: int) -> bool | None:
        if now.has_fallen(self.figure) if self.figure else not now.left(side):
            return False
        return True if now.over or now.ended >= (self.turns or now.turns) else None

    def goal(self, now: Situation) -> str:
        who = f"Keep {now.name_of(self.figure)} standing" if self.figure else "Have anyone left"
        return f"{who} after turn {self.turns or now.turns}"

    def progress(self, now: Situation, side: int) -> str:
        who = now.name_of(self.figure) if self.figure else f"{len(now.standing(side))} standing"
        return f"{who}: {plural(max((self.turns or now.turns) - now.ended, 0), 'turn')} to last"

    def pursue(self, now: Situation, side: int) -> Iterator[Aim]:
        if self.figure is None:
            yield from (Guard(figure, 1 / len(now.standing(side))) for figure in now.standing(side))
        elif charge := _standing(now, self.figure):
            yield from _escort(now, side, charge)

    def thwart(self, now: Situation, side: int) -> Iterator[Aim]:
        if self.figure is None:
            for figure in now.standing(side):
                yield from _chase(now, 1 - side, figure, 0.5)
        elif quarry := _standing(now, self.figure):
            yield from _chase(now, 1 - side, quarry)


class Destroy(Objective, frozen=True, tag="destroy"):
    prop: Name

    def met(self, now: Situation, side: int) -> bool | None:
        return True if now.prop(self.prop).state.done else None

    def goal(self, now: Situation) -> str:
        return f"Destroy {self.prop}, by ending turns beside it"

    def progress(self, now: Situation, side: int) -> str:
        prop = now.prop(self.prop)
        return f"{self.prop}: {prop.state.hits} of {plural(prop.strength, 'hit')}"

    def share(self, now: Situation, side: int) -> float:
        prop = now.prop(self.prop)
        return prop.state.hits / max(prop.strength, 1)

    def pursue(self, now: Situation, side: int) -> Iterator[Aim]:
        return _contest(now, side, now.grid.around(1 << now.prop_cell(self.prop)))

    def thwart(self, now: Situation, side: int) -> Iterator[Aim]:
        return _contest(now, 1 - side, now.grid.around(1 << now.prop_cell(self.prop)))


class Points(Objective, frozen=True, tag="points"):
    points: Number

    def met(self, now: Situation, side: int) -> bool | None:
        return True if now.points[side] >= self.points else None

    def goal(self, now: Situation) -> str:
        return f"Score {plural(self.points, 'point')}"

    def progress(self, now: Situation, side: int) -> str:
        return f"{now.points[side]} of {plural(self.points, 'point')}"


AnyObjective = Hold | Slay | Carry | Escape | Survive | Destroy | Points
