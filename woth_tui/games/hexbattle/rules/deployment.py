"""Set-up: new creatures, then Reserve abilities, placing leaders, and Deployment abilities."""

from woth_tui.engine.questions import Choice, Question
from woth_tui.engine.steps import RollOff, Step
from woth_tui.engine.values import Side
from woth_tui.games.hexbattle.rules.abilities.base import Moment
from woth_tui.games.hexbattle.rules.moves import Move, leader_room, put_leader, room
from woth_tui.games.hexbattle.rules.options import PickHex, Word
from woth_tui.games.hexbattle.rules.state import LeaderNo, Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import Turn
from woth_tui.games.hexbattle.rules.windows import Window
from woth_tui.geometry.grid import Cells


def opening(pos: Position) -> list[Step]:
    leaders = sorted(range(len(pos.leaders)), key=lambda n: pos.leaders[n].side != pos.first)
    return [
        *(Move(number, "creature") for number, unit in enumerate(pos.units) if unit.state == "unplaced"),
        Alternate(Moment("reserve")),
        *(PlaceLeader(number) for number in leaders),
        Alternate(Moment("deployment")),
        Turn(1, pos.first),
    ]


class Alternate(Step, frozen=True, tag="alternate"):
    """If both sides have such abilities, they roll off."""

    moment: Moment

    def run(self, play: Play) -> None:
        windows = [Window(self.moment, side) for side in (0, 1)]
        able = [window for window in windows if window.choices(play)]
        if len(able) == 2:
            play.then(WhoPicks(self.moment))
        else:
            play.then(*able)


class WhoPicks(RollOff, frozen=True, tag="who-picks"):
    prize = "who starts on set-up abilities"
    moment: Moment

    def won(self, play: Play, winner: int) -> None:
        play.then(WhoStarts(self.moment, winner))


class WhoStarts(Step, frozen=True, tag="who-starts"):
    moment: Moment
    side: Side

    def ask(self, play: Play) -> Question:
        return Choice(self.side, (Word.WE_START, Word.THEY_START))

    def prompt(self, play: Play) -> str:
        return f"Who uses a {self.moment.when.capitalize()} ability first?"

    def chosen(self, play: Play, answer: Word) -> None:
        play.then(Window(self.moment, self.side if answer is Word.WE_START else 1 - self.side, alternating=True))


def leader_places(pos: Position, rules: Rules, number: int) -> int:
    """The deployment zone, or with any unit of his own."""
    side, free = pos.leaders[number].side, leader_room(pos, number)
    return room(pos, rules, side, free) | free & pos.layout.held[side]


class PlaceLeader(PickHex, frozen=True, tag="place-leader"):
    leader: LeaderNo

    def lapsed(self, play: Play) -> bool:
        leader = play.pos.leaders[self.leader]
        return leader.dead or leader.hex is not None or not leader_room(play.pos, self.leader)

    def ask(self, play: Play) -> Question:
        cells = Cells(leader_places(play.pos, play.rules, self.leader))
        return Choice(play.pos.leaders[self.leader].side, cells)

    def prompt(self, play: Play) -> str:
        leader = play.pos.leaders[self.leader]
        return f"Place {'Commander' if leader.rank else 'Warlord'} {leader.name}, alone or with a unit."

    def chosen(self, play: Play, answer: int) -> None:
        put_leader(play, self.leader, answer)
