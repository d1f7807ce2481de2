"""Step 3: units are placed two at a time, then creatures, and the smaller army chooses who goes first."""

from typing import ClassVar

from msgspec.structs import replace

from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import RollOff, Step
from woth_tui.engine.values import Key, Side
from woth_tui.games.hexbattle.generator import deployment
from woth_tui.games.hexbattle.generator.events import CreaturePlaced, FirstTurnChosen, UnitPlaced
from woth_tui.games.hexbattle.generator.model import PlacedCreature, TroopKey, Unit
from woth_tui.games.hexbattle.generator.state import Play
from woth_tui.games.hexbattle.generator.steps.base import Begin, PickHex
from woth_tui.games.hexbattle.generator.steps.naming import name_for
from woth_tui.games.hexbattle.rules.troops import TROOPS, WATER, Troop
from woth_tui.geometry.hexes import BACK_ROWS, BOARD, DISTANCE, HALVES


def placing_steps() -> list[Step]:
    return [Begin("placing"), StartPlacing(), StartFirstTurn(), Finish()]


def _larger_army(play: Play) -> int | None:
    north, south = (force.size for force in play.pos.forces)
    return None if north == south else int(south > north)


class StartPlacing(Step, frozen=True, tag="start-placing"):
    def run(self, play: Play) -> None:
        larger = _larger_army(play)
        play.then(RollToPlace() if larger is None else PlacingTurn(larger))


class RollToPlace(RollOff, frozen=True, tag="roll-to-place"):
    prize = "placing first"

    def won(self, play: Play, winner: int) -> None:
        play.then(PlacingTurn(winner))


class PlacingTurn(Step, frozen=True, tag="placing-turn"):
    """Two units; or, once every unit of both sides is down, two creatures."""

    side: Side

    def run(self, play: Play) -> None:
        forces, side = play.pos.forces, self.side
        if any(force.waiting for force in forces):
            two: list[Step] = [PickUnit(side), PickUnit(side, second=True)]
        elif any(force.creatures_waiting for force in forces):
            two = [PlaceCreature(side, kind) for kind in forces[side].creatures_waiting[:2]]
        else:
            return
        play.pos = replace(play.pos, phase="placing", active=side)
        play.then(*two, PlacingTurn(1 - side))


class PickUnit(Step, frozen=True, tag="pick-unit"):
    side: Side
    second: bool = False

    def ask(self, play: Play) -> Choice | None:
        waiting = play.pos.forces[self.side].waiting
        return Choice(self.side, [TROOPS[key] for key in dict.fromkeys(waiting)]) if waiting else None

    def text(self, play: Play, troop: Troop) -> str:
        return troop.key

    def prompt(self, play: Play) -> str:
        return f"Place which unit {'second' if self.second else 'first'}?"

    def chosen(self, play: Play, troop: Troop) -> None:
        play.then(PlaceUnit(self.side, troop.key))


class PlacePiece(PickHex, frozen=True):
    def hexes(self, play: Play) -> int:
        sides = play.pos.deploying(play.rules.generator)
        return deployment.places(self.side, sides[self.side], sides[1 - self.side], play.rules.generator.gap)

    def why_not(self, play: Play, cell: int) -> str:
        table, forces = play.rules.generator, play.pos.forces
        if not BACK_ROWS[self.side] >> cell & 1:
            return "it is outside your back four rows"
        if play.pos.hexes(*WATER) >> cell & 1:
            return "it is in the river"
        if any(piece.cell == cell for piece in forces[self.side].pieces):
            return "it is taken"
        if near := [p.hex for p in forces[1 - self.side].pieces if DISTANCE[cell][p.cell] < table.gap]:
            return f"it is less than {table.gap} hexes from the enemy at {near[0]}"
        return deployment.why_not(cell, play.pos.deploying(table)[self.side], table.units_per_section)


class PlaceUnit(PlacePiece, frozen=True, tag="place-unit"):
    troop: TroopKey
    continues: ClassVar[bool] = True

    def prompt(self, play: Play) -> str:
        return f"Place the {TROOPS[self.troop].title}."

    def _still_waiting(self, play: Play) -> tuple[str, ...]:
        waiting = play.pos.forces[self.side].waiting
        at = waiting.index(self.troop)
        return waiting[:at] + waiting[at + 1 :]

    def lapsed(self, play: Play) -> bool:
        return self.troop not in play.pos.forces[self.side].waiting

    def chosen(self, play: Play, cell: int) -> None:
        units = (*play.pos.forces[self.side].units, Unit.of(BOARD.names[cell], TROOPS[self.troop]))
        play.pos = play.pos.changing(self.side, waiting=self._still_waiting(play), units=units)
        play.emit(UnitPlaced(self.side, cell, self.troop))

    def run(self, play: Play) -> None:
        """With no hex left for it, the unit stays at home."""
        play.pos = play.pos.changing(self.side, waiting=self._still_waiting(play))


class PlaceCreature(PlacePiece, frozen=True, tag="place-creature"):
    kind: Key

    def lapsed(self, play: Play) -> bool:
        return self.kind not in play.pos.forces[self.side].creatures_waiting

    def prompt(self, play: Play) -> str:
        return f"Place the {play.rules.council.creatures[self.kind].name}."

    def chosen(self, play: Play, cell: int) -> None:
        creatures = (*play.pos.forces[self.side].creatures, PlacedCreature(BOARD.names[cell], self.kind))
        play.pos = play.pos.changing(self.side, creatures=creatures)
        play.emit(CreaturePlaced(self.side, cell, play.rules.council.creatures[self.kind].name))

    def run(self, play: Play) -> None:
        """With no hex left, the council does without the creatures that are not yet placed."""
        force = play.pos.forces[self.side]
        assert force.council
        council = replace(force.council, creatures=tuple(creature.kind for creature in force.creatures))
        play.pos = play.pos.changing(self.side, council=council)


class StartFirstTurn(Step, frozen=True, tag="start-first-turn"):
    def run(self, play: Play) -> None:
        larger = _larger_army(play)
        play.then(*([RollToChoose()] if larger is None else _choosing(1 - larger)))


def _choosing(side: int) -> list[Step]:
    return [Begin("placing", side), ChooseFirstTurn(side)]


class RollToChoose(RollOff, frozen=True, tag="roll-to-choose"):
    prize = "choosing who goes first"

    def won(self, play: Play, winner: int) -> None:
        play.then(*_choosing(winner))


class ChooseFirstTurn(Step, frozen=True, tag="choose-first-turn"):
    side: Side

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, (0, 1))

    def text(self, play: Play, first: int) -> str:
        return HALVES[first]

    def prompt(self, play: Play) -> str:
        return "Who takes the first turn?"

    def chosen(self, play: Play, first: int) -> None:
        play.pos = replace(play.pos, first=first)
        play.emit(FirstTurnChosen(self.side, first))


class Finish(Step, frozen=True, tag="finish"):
    def run(self, play: Play) -> None:
        name = name_for(play.pos, play.rules.generator)
        play.pos = replace(play.pos, name=name, active=None)
        play.finish(None, f"{name} is ready")
