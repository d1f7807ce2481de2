"""Step 2: the armies' size, who hires whom, and then for each side its trade, its units and its war council."""

from typing import NamedTuple

from msgspec.structs import replace

from woth_tui.engine.questions import Choice, Roll
from woth_tui.engine.steps import RollOff, Step
from woth_tui.engine.values import Dice, Side, Small
from woth_tui.games.hexbattle.forces.councils import NONE
from woth_tui.games.hexbattle.generator import armies, events
from woth_tui.games.hexbattle.generator.model import Terrain
from woth_tui.games.hexbattle.generator.state import Play
from woth_tui.games.hexbattle.generator.steps.base import Begin, PickHex, Word
from woth_tui.games.hexbattle.generator.steps.terrain import lay
from woth_tui.games.hexbattle.generator.tables import Amount, Tradable
from woth_tui.games.hexbattle.generator.trade import marker_places, traded_by
from woth_tui.games.hexbattle.rules.council import EMPTY, Council
from woth_tui.games.hexbattle.rules.troops import Troop
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import BACK_ROWS, BOARD


def muster_steps() -> list[Step]:
    steps: list[Step] = [Begin("armies"), RollAllowance(), RollForDwarves()]
    for side in (0, 1):
        steps += [Begin("armies", side), Trade(side), Recruit(side), ChooseCouncil(side)]
    return steps


class RollAllowance(Step, frozen=True, tag="roll-allowance"):
    def _amount(self, play: Play) -> Amount:
        return play.rules.generator.allowance[str(play.pos.victory_points)]

    def ask(self, play: Play) -> Roll:
        sides = self._amount(play).die
        return Roll(1 if sides else 0, sides)

    def prompt(self, play: Play) -> str:
        return f"Roll for the size of both armies: {self._amount(play)} units."

    def rolled(self, play: Play, dice: Dice) -> None:
        units = sum(dice) + self._amount(play).plus
        play.pos = replace(play.pos, allowance=units)
        play.emit(events.AllowanceSet(dice, units))


class RollForDwarves(RollOff, frozen=True, tag="roll-for-dwarves"):
    prize = "the dwarves"

    def lapsed(self, play: Play) -> bool:
        return not play.pos.mercenaries

    def won(self, play: Play, winner: int) -> None:
        play.pos = play.pos.changing(winner, hires="dwarf").changing(1 - winner, hires="goblin")
        play.emit(events.DwarvesWon(winner))


class Trade(Step, frozen=True, tag="trade"):
    side: Side

    def lapsed(self, play: Play) -> bool:
        return not play.pos.trades

    def ask(self, play: Play) -> Choice:
        return Choice(self.side, (Word.NO_TRADE, *play.rules.generator.trades))

    def text(self, play: Play, kind: Tradable | Word) -> str:
        return kind.value if isinstance(kind, Word) else f"{kind}s"

    def prompt(self, play: Play) -> str:
        return "Give up one unit for terrain?"

    def chosen(self, play: Play, kind: Tradable | Word) -> None:
        if not isinstance(kind, Word):
            play.pos = play.pos.changing(self.side, traded=True)
            play.emit(events.Traded(self.side, kind))
            play.then(*trade_steps(self.side, kind, play.rules.generator.trades[kind]))


def trade_steps(side: int, kind: Tradable, count: int) -> list[Step]:
    return [*(PlaceTraded(side, kind, left) for left in range(count, 0, -1)), PlaceMarker(side)]


class PlaceTraded(PickHex, frozen=True, tag="place-traded"):
    kind: Tradable
    left: Small

    def hexes(self, play: Play) -> int:
        taken = play.pos.hexes()
        empty = BACK_ROWS[self.side] & ~taken
        if self.left > 1 or self.kind != "rampart":
            return empty
        ramparts = traded_by(self.side, play.pos.terrain)
        return bits(
            cell
            for cell in cells_of(empty)
            if marker_places(self.side, [*ramparts, Terrain(BOARD.names[cell], "rampart")], taken | 1 << cell)
        )

    def prompt(self, play: Play) -> str:
        return f"Place a {self.kind} in your own four rows ({self.left} to go)."

    def chosen(self, play: Play, cell: int) -> None:
        lay(play, self.side, cell, self.kind, traded=True)

    def why_not(self, play: Play, cell: int) -> str:
        if not BACK_ROWS[self.side] >> cell & 1:
            return "it is outside your own four rows"
        if play.pos.hexes() >> cell & 1:
            return "a hex holds one terrain"
        return "the victory marker needs an empty hex behind a rampart"


class PlaceMarker(PickHex, frozen=True, tag="place-marker"):
    def hexes(self, play: Play) -> int:
        return marker_places(self.side, traded_by(self.side, play.pos.terrain), play.pos.hexes())

    def prompt(self, play: Play) -> str:
        return "Place the victory marker that you must guard."

    def chosen(self, play: Play, cell: int) -> None:
        play.pos = play.pos.changing(self.side, marker=BOARD.names[cell])
        play.emit(events.MarkerPlaced(self.side, cell))

    def why_not(self, play: Play, cell: int) -> str:
        return "it goes on a hill or forest that you traded for, or on an empty hex directly behind a rampart"


class Recruit(Step, frozen=True, tag="recruit"):
    side: Side

    def ask(self, play: Play) -> Choice:
        army = play.pos.forces[self.side].tally
        terms = play.pos.terms(self.side, play.rules.generator)
        options = armies.recruits(army, terms)
        spent = terms.spent(army) > armies.WHOLE * (terms.allowance - 1)
        may_stop = not options or (spent and not armies.army_problems(army, terms))
        return Choice(self.side, (*options, Word.DONE) if may_stop else options)

    def prompt(self, play: Play) -> str:
        return f"Recruit unit {play.pos.forces[self.side].size + 1}."

    def text(self, play: Play, troop: Troop | Word) -> str:
        return troop.key if isinstance(troop, Troop) else troop.value

    def chosen(self, play: Play, troop: Troop | Word) -> None:
        if isinstance(troop, Troop):
            play.pos = play.pos.changing(self.side, waiting=(*play.pos.forces[self.side].waiting, troop.key))
            play.emit(events.Recruited(self.side, troop.key))
            play.then(self)


class CouncilOption(NamedTuple):
    key: str
    council: Council


class ChooseCouncil(Step, frozen=True, tag="choose-council"):
    side: Side

    def lapsed(self, play: Play) -> bool:
        return play.pos.forces[self.side].council is not None

    def ask(self, play: Play) -> Choice:
        own = {f"own-{number}": council for number, council in enumerate(play.pos.own_councils[self.side], 1)}
        councils = {**play.rules.council.doctrines, **own, NONE: EMPTY}
        return Choice(self.side, [CouncilOption(key, council) for key, council in councils.items()])

    def text(self, play: Play, option: CouncilOption) -> str:
        return option.key

    def prompt(self, play: Play) -> str:
        return "Choose a war council."

    def chosen(self, play: Play, option: CouncilOption) -> None:
        play.pos = play.pos.changing(self.side, council=option.council)
        play.emit(events.CouncilChosen(self.side, option.council.name))
