"""The options that several questions share, and how they are typed."""

from enum import StrEnum

from woth_tui.engine.steps import Step
from woth_tui.games.hexbattle.rules.state import Leader, Play, Position
from woth_tui.geometry.hexes import BOARD


class Word(StrEnum):
    END = "end"
    PASS = "pass"
    NOT_THIS_TURN = "not this turn"
    ON_REQUEST = "only when i ask"
    ASK = "abilities"
    ALWAYS = "always offer"
    WE_START = "we start"
    THEY_START = "they start"


class PickHex(Step, frozen=True):
    """A step whose options are hexes."""

    def text(self, play: Play, answer: int) -> str:
        return BOARD.names[answer]


def unit_text(pos: Position, number: int) -> str:
    """Its hex, or if it is in reserve, its number."""
    unit = pos.units[number]
    return f"reserve-{number + 1}" if unit.state in ("ambush", "flank") else BOARD.names[unit.hex]


def leader_text(leader: Leader) -> str:
    return f"commander-{leader.rank}" if leader.rank else "warlord"
