"""How each of the generator's questions is offered, and why other answers are refused."""

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Mark, Offer
from woth_tui.games.hexbattle.generator import armies
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES, Play
from woth_tui.games.hexbattle.generator.steps import muster, terrain
from woth_tui.games.hexbattle.generator.steps.base import PickHex, Word
from woth_tui.games.hexbattle.generator.steps.placing import ChooseFirstTurn
from woth_tui.games.hexbattle.rules.troops import TROOPS, Troop
from woth_tui.geometry.grid import Cells, cells_of
from woth_tui.geometry.hexes import BOARD
from woth_tui.text import fold, plural

FEW = 8  # hexes, which Tab may as well go through
TOPICS = {"rolls": "Terrain", "rivers": "Rivers", "terrain": "Terrain", "armies": "Armies", "placing": "Placing units"}


def offers(play: Play) -> list[Offer]:
    options = play.choice.options
    if not isinstance(options, Cells):
        return [Offer(answer, _label(play, answer), key="e" if answer is Word.DONE else "") for answer in options]
    mark, many = Mark("reach"), options.mask.bit_count() > FEW
    hexes = [Offer(cell, BOARD.names[cell], cell, mark=mark, minor=many) for cell in cells_of(options.mask)]
    return hexes + [Offer(word, "done with this sector", key="e", key_label="end river") for word in options.others]


def _label(play: Play, answer: Answer) -> str:
    match play.step:
        case muster.Trade() if answer is Word.NO_TRADE:
            return "keep the unit"
        case muster.Trade():
            return f"trade for {plural(play.rules.generator.trades[answer], answer)}"
        case muster.ChooseCouncil():
            return str(answer.council.name)
        case ChooseFirstTurn():
            return f"{SIDE_NAMES[answer]} goes first"
    return answer.title if isinstance(answer, Troop) else str(answer)


def topic(play: Play) -> str:
    match play.step:
        case muster.Trade() | muster.PlaceTraded() | muster.PlaceMarker():
            return "Trading for terrain"
        case muster.ChooseCouncil():
            return "War councils"
        case ChooseFirstTurn():
            return "The first turn"
    return TOPICS[play.pos.phase]


def auto_label(play: Play) -> str:
    return {"rivers": "lay for me", "armies": "build for me"}.get(play.pos.phase, "place for me")


def refusal(play: Play, typed: str) -> str:
    step, typed = play.step, fold(typed)
    if isinstance(step, PickHex) and typed.upper() in BOARD.index:
        return f"Not {typed.upper()}: {step.why_not(play, BOARD.index[typed.upper()])}."
    if isinstance(step, terrain.LayRiver) and typed == Word.DONE:
        shortest = play.rules.generator.river_shortest
        if step.course(play).length < shortest:
            return f"The river must cover {shortest} hexes here first."
        return "The river must reach its next sector first."
    if isinstance(step, muster.Recruit) and typed in TROOPS:
        army, terms = play.pos.forces[step.side].tally, play.pos.terms(step.side, play.rules.generator)
        return f"No {TROOPS[typed].title}: {armies.why_not(army, TROOPS[typed], terms)}."
    if isinstance(step, muster.Recruit) and typed == Word.DONE:
        return "The whole allowance must be spent, on a legal army."
    return ""
