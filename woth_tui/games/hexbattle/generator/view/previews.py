"""How each of the generator's questions is shown: its offers, what each would do, and why others are refused."""

from woth_tui.game.view import Line, Mark, Offer, Preview, Span, line
from woth_tui.games.hexbattle.generator import armies
from woth_tui.games.hexbattle.generator.sectors import AREA, Due
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES, Play
from woth_tui.games.hexbattle.generator.steps.base import DONE, PickHex
from woth_tui.games.hexbattle.generator.steps.muster import (
    KEEP,
    ChooseCouncil,
    PlaceMarker,
    PlaceTraded,
    Recruit,
    Trade,
)
from woth_tui.games.hexbattle.generator.steps.placing import ChooseFirstTurn, PickUnit, PlacePiece
from woth_tui.games.hexbattle.generator.steps.terrain import (
    ChooseCrossing,
    LayRiver,
    PlaceCrossing,
    PlaceTerrain,
    SplitTerrain,
)
from woth_tui.games.hexbattle.generator.view import log
from woth_tui.games.hexbattle.generator.view.board import GLYPHS, MARKER, badge, unit_code
from woth_tui.games.hexbattle.rules.troops import TROOPS
from woth_tui.geometry.grid import CellOptions, cells_of
from woth_tui.geometry.hexes import BOARD, HALVES, too_close
from woth_tui.text import fold, plural

FEW = 8  # hexes, which Tab may as well go through


def offers(play: Play) -> list[Offer]:
    options = play.choice.options
    if not isinstance(options, CellOptions):
        return [Offer(answer, _label(play, answer), key="e" * (answer == DONE)) for answer in options]
    mark, many = Mark("reach", "+"), options.mask.bit_count() > FEW
    hexes = [Offer(BOARD.names[c], BOARD.names[c], c, mark=mark, minor=many) for c in cells_of(options.mask)]
    return hexes + [Offer(word, "done with this sector", key="e", key_label="end river") for word in options.words]


def _label(play: Play, answer: str) -> str:
    step = play.step
    match step:
        case SplitTerrain():
            return str(Due(False, *step.splits()[answer], 0))
        case Trade() if answer != KEEP:
            kind = step.kinds(play)[answer]
            return f"trade for {plural(play.rules.generator.trades[kind], kind)}"
        case Trade():
            return "keep the unit"
        case Recruit() | PickUnit() if answer != DONE:
            return TROOPS[answer].title
        case ChooseCouncil():
            return step.councils(play)[answer].name
        case ChooseFirstTurn():
            return f"{SIDE_NAMES[HALVES.index(answer)]} goes first"
    return answer


def _troop_line(key: str, side: int) -> Line:
    troop = TROOPS[key]
    return line(
        badge(unit_code(troop, side), troop.banner, side), f" {troop.banner} {troop.arm}", ", ranged" * troop.ranged
    )


def _area(hexes: int) -> dict[int, Mark]:
    return dict.fromkeys(cells_of(hexes), Mark("reach"))


def preview(play: Play, answer: str) -> Preview:
    step, pos, table = play.step, play.pos, play.rules.generator
    here = BOARD.index.get(answer, 0)
    match step:
        case LayRiver():
            length = step.course(play).length
            if answer == DONE:
                return Preview([line(f"The river has {plural(length, 'hex', 'hexes')} here.")])
            text = f"River hex {length + 1} of the {table.river_shortest} to {table.river_longest} in this sector."
            return Preview([line(text)], {here: Mark("path", GLYPHS["river"])})
        case ChooseCrossing(_, sectors):
            return Preview([line(log.EFFECTS[answer])], _area(AREA[sectors[0]] & pos.hexes("river")))
        case PlaceCrossing() | PlaceTerrain() | PlaceTraded():
            return Preview([line(Span(log.EFFECTS[step.kind], "dim"))], {here: Mark("path", GLYPHS[step.kind])})
        case SplitTerrain(_, sector):
            return Preview([], _area(AREA[sector]))
        case Trade(side):
            if answer == KEEP:
                return Preview([line(f"Field {pos.terms(side, table).allowance} units.")])
            effect = Span(log.EFFECTS[step.kinds(play)[answer]], "dim")
            return Preview([line("One unit fewer, and a victory marker to guard."), line(effect)])
        case PlaceMarker():
            return Preview([line("The enemy has a point while standing on it.")], {here: Mark("path", MARKER)})
        case Recruit(side) if answer != DONE:
            troop, cost = TROOPS[answer], pos.terms(side, table).cost(TROOPS[answer].people)
            needs = [f"Needs {table.limits.greens_per_red} green {troop.arm}."] * (troop.banner == "red")
            price = [f"Costs {armies.in_units(cost)} units."] * (cost != armies.WHOLE)
            return Preview([_troop_line(answer, side), *map(line, needs + price)])
        case Recruit():
            return Preview([line("The fraction that is left is lost.")])
        case ChooseCouncil():
            council, tables = step.councils(play)[answer], play.rules.council
            bought = [tables.abilities[key].name for key in dict.fromkeys(council.abilities)]
            bought += [tables.creatures[key].name for key in council.creatures]
            return Preview([row for row in (line(council.about), line(Span(", ".join(bought), "dim"))) if row])
        case PickUnit(side):
            return Preview([_troop_line(answer, side), line(f"{pos.forces[side].waiting.count(answer)} to place.")])
        case PlacePiece(side):
            denied = too_close(1 << here, table.gap) & pos.deploying(table)[1 - side].free
            sections = " and ".join(name for name, count in log.section_counts([here]).items() if count)
            keeps = [f"Keeps the enemy out of {plural(denied.bit_count(), 'hex', 'hexes')}."] * bool(denied)
            marks = dict.fromkeys(cells_of(denied), Mark("danger", "x"))
            return Preview([line(f"In the {sections}."), *map(line, keeps)], marks)
    return Preview([line("If the scores end level, the side that went second wins.")])


def refusal(play: Play, answer: str) -> str:
    step, typed = play.step, fold(answer)
    if isinstance(step, PickHex) and typed.upper() in BOARD.index:
        return f"Not {typed.upper()}: {step.why_not(play, BOARD.index[typed.upper()])}."
    if isinstance(step, LayRiver) and typed == DONE:
        shortest = play.rules.generator.river_shortest
        short = step.course(play).length < shortest
        return f"The river must {f'cover {shortest} hexes here' if short else 'reach its next sector'} first."
    if isinstance(step, Recruit) and typed in TROOPS:
        army, terms = play.pos.forces[step.side].tally, play.pos.terms(step.side, play.rules.generator)
        return f"No {TROOPS[typed].title}: {armies.why_not(army, TROOPS[typed], terms)}."
    if isinstance(step, Recruit) and typed == DONE:
        return "The whole allowance must be spent, on a legal army."
    return ""
