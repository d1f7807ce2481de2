"""Small positions, written as `aa="A1"`. Labels from a to m are p1's and the rest p2's; capitals are Chiefs."""

from msgspec.structs import replace

from woth_tui.engine.play import Play
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules.state import Figure, Piece, Position, Terrain
from woth_tui.games.woth.rules.steps import Decline
from woth_tui.games.woth.rules.tables import area
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE
from woth_tui.storage.content import Content

RULES = GAME.referee.rules(Content())
AREAS = ("C15-E17", "J15-L17", "Q15-S17", "C22-E24", "J22-L24", "Q22-S24")  # the north of the table is bare
TERRAIN = Terrain(tuple(Piece("trees", tuple(cells_of(area(text)))) for text in AREAS))


def at(name):
    return TABLE.index[name]


def table(*steps, given=None, **figures):
    """Each figure is a cell, or a cell and its other fields. `given` changes the position."""
    made = []
    for label, spec in figures.items():
        cell, more = (spec, {}) if isinstance(spec, str) else spec
        made.append(Figure(label, label, int(label.lower() >= "n"), label.isupper(), label.lower(), at(cell), **more))
    pos = Position(tribes=("Ash", "Bog"), figures=tuple(made), terrain=TERRAIN, turn=1, phase="lob")
    return Play(RULES, replace(pos, **given or {}), steps)


def fig(play, label):
    return next(figure for figure in play.pos.figures if figure.label == label.lower())


def blood(play):
    """Each figure's Blood in number order, with None for the dead."""
    return [None if figure.dead else figure.blood for figure in play.pos.figures]


def b(cell, tokens, **more):
    return cell, {"blood": tokens, **more}


def options(play):
    """The pending choice's options, as they are typed."""
    return [play.text(answer) for answer in play.choice.options]


def decline(play):
    return next(answer for answer in play.choice.options if isinstance(answer, Decline))
