"""Standing orders: Blocks, Dodges, throws and placing."""

from woth_tui.game.reactions import ASK, COMPUTER, Order, Reaction
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.deployment import PickFigure, PlaceAnywhere, PlaceInLayout, PlaceInZone
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown
from woth_tui.games.woth.rules.state import Play, tribe
from woth_tui.games.woth.rules.steps import Decline, Pick
from woth_tui.geometry.square import BIT, gap2
from woth_tui.scenarios.ai import tactics


def _full(play: Play, who: int) -> bool:
    figure = play.pos.figures[who]
    return figure.blood >= limit(play.rules, figure)


def _take_blood(play: Play) -> Pick:
    assert isinstance(play.step, Block)
    return Decline.NEITHER if _full(play, play.step.who) else play.step.who


def _burst_attacker(play: Play) -> Pick:
    assert isinstance(play.step, Block)
    by = play.step.by
    if by is not None and by in tribe(play.pos, 1 - play.choice.player) and _full(play, by):
        return by
    return _take_blood(play)


def _get_away(play: Play) -> Pick:
    assert isinstance(play.step, Dodge)
    pos, side = play.pos, play.choice.player
    here = pos.figures[play.step.who].cell
    enemies = [pos.figures[who].cell for who in tribe(pos, 1 - side)]
    hazards = mission.hazards if (mission := tactics.orders(pos, side)) else 0
    safe = [cell for cell in play.choice.options if isinstance(cell, int) and not hazards & BIT[cell]]
    best = max([here, *safe], key=lambda cell: min((gap2(cell, enemy) for enemy in enemies), default=0))
    return Decline.STAY if best == here else best


def _placing(play: Play) -> bool:
    """One figure at a time, turn and turn about. An assault is placed a side at a time."""
    return isinstance(play.step, PickFigure | PlaceInZone | PlaceAnywhere | PlaceInLayout)


REACTIONS = (
    Reaction(
        "block",
        "Block",
        "When your figure Blocks, it or its attacker may gain Blood.",
        lambda play: isinstance(play.step, Block),
        (
            COMPUTER,
            Order("take", "take the Blood", "Your figure gains it, unless it is full. Then neither does.", _take_blood),
            Order("burst", "burst the attacker", "A full attacker gains it. Else yours, unless full.", _burst_attacker),
            Order("neither", "nobody gains", "Neither figure gains Blood.", lambda _: Decline.NEITHER),
            ASK,
        ),
    ),
    Reaction(
        "dodge",
        "Dodge",
        "When your figure Dodges, it may move.",
        lambda play: isinstance(play.step, Dodge),
        (
            COMPUTER,
            Order("away", "get away", "As far from the nearest enemy as it can, but not into a hazard.", _get_away),
            Order("stay", "stand fast", "It stays where it is.", lambda _: Decline.STAY),
            ASK,
        ),
    ),
    Reaction(
        "throw",
        "Throw",
        "When a Counter or a lost Scrap leaves a figure Thrown, you pick the way.",
        lambda play: isinstance(play.step, Thrown),
        (COMPUTER, Order("stay", "let it lie", "It stays where it is.", lambda _: Decline.STAY), ASK),
    ),
    Reaction(
        "placing",
        "Set-up by dice",
        "Sides take turns to place a figure, where dice give its zone or its owner.",
        lambda play: _placing(play) and play.pos.deployment != "cards",
        set_up=True,
    ),
    Reaction(
        "placing-freely",
        "Set-up by cards",
        "Sides take turns to place a figure anywhere in their own zone.",
        _placing,
        (ASK, COMPUTER),
        set_up=True,
    ),
)
