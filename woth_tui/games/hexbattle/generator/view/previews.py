"""What each of the generator's options would do."""

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Line, Mark, Preview, Span, line
from woth_tui.games.hexbattle.generator import armies
from woth_tui.games.hexbattle.generator.sectors import AREA
from woth_tui.games.hexbattle.generator.state import Play
from woth_tui.games.hexbattle.generator.steps import muster, terrain
from woth_tui.games.hexbattle.generator.steps.base import Word
from woth_tui.games.hexbattle.generator.steps.placing import PickUnit, PlacePiece
from woth_tui.games.hexbattle.generator.view import sentences
from woth_tui.games.hexbattle.generator.view.board import GLYPHS
from woth_tui.games.hexbattle.generator.view.counters import MARKER, badge, troop_kind
from woth_tui.games.hexbattle.rules.troops import Troop
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import too_close
from woth_tui.text import plural


def _troop_line(troop: Troop, side: int) -> Line:
    words = f" {troop.banner} {troop.arm}"
    return line(badge(troop_kind(troop), side), words, ", ranged" if troop.ranged else "")


def _area(hexes: int) -> dict[int, Mark]:
    return dict.fromkeys(cells_of(hexes), Mark("reach"))


def preview(play: Play, answer: Answer) -> Preview:
    step, pos, table = play.step, play.pos, play.rules.generator
    match step:
        case terrain.LayRiver():
            length = step.course(play).length
            if answer is Word.DONE:
                return Preview([line(f"The river has {plural(length, 'hex', 'hexes')} here.")])
            text = f"River hex {length + 1} of the {table.river_shortest} to {table.river_longest} in this sector."
            return Preview([line(text)], {answer: Mark("path", GLYPHS["river"])})
        case terrain.ChooseCrossing(_, sectors):
            return Preview([line(sentences.EFFECTS[answer])], _area(AREA[sectors[0]] & pos.hexes("river")))
        case terrain.PlaceCrossing() | terrain.PlaceTerrain() | muster.PlaceTraded():
            return Preview([line(Span(sentences.EFFECTS[step.kind], "dim"))], {answer: Mark("path", GLYPHS[step.kind])})
        case terrain.SplitTerrain(_, sector):
            return Preview([], _area(AREA[sector]))
        case muster.Trade(side):
            if answer is Word.NO_TRADE:
                return Preview([line(f"Field {pos.terms(side, table).allowance} units.")])
            effect = Span(sentences.EFFECTS[answer], "dim")
            return Preview([line("One unit fewer, and a victory marker to guard."), line(effect)])
        case muster.PlaceMarker():
            return Preview([line("The enemy has a point while standing on it.")], {answer: Mark("path", MARKER)})
        case muster.Recruit(side) if answer is not Word.DONE:
            lines = [_troop_line(answer, side)]
            if answer.banner == "red":
                lines.append(line(f"Needs {table.limits.greens_per_red} green {answer.arm}."))
            if (cost := pos.terms(side, table).cost(answer.people)) != armies.WHOLE:
                lines.append(line(f"Costs {armies.in_units(cost)} units."))
            return Preview(lines)
        case muster.Recruit():
            return Preview([line("The fraction that is left is lost.")])
        case muster.ChooseCouncil():
            council, tables = answer.council, play.rules.council
            bought = [tables.abilities[key].name for key in dict.fromkeys(council.abilities)]
            bought += [tables.creatures[key].name for key in council.creatures]
            return Preview([row for row in (line(council.about), line(Span(", ".join(bought), "dim"))) if row])
        case PickUnit(side):
            return Preview([_troop_line(answer, side), line(f"{pos.forces[side].waiting.count(answer.key)} to place.")])
        case PlacePiece(side):
            denied = too_close(1 << answer, table.gap) & pos.deploying(table)[1 - side].free
            sections = " and ".join(name for name, count in sentences.section_counts([answer]).items() if count)
            lines = [line(f"In the {sections}.")]
            if denied:
                lines.append(line(f"Keeps the enemy out of {plural(denied.bit_count(), 'hex', 'hexes')}."))
            return Preview(lines, dict.fromkeys(cells_of(denied), Mark("danger")))
    return Preview([line("If the scores end level, the side that went second wins.")])
