"""What there is to say for an answer."""

from woth_tui.game.view import plain
from woth_tui.games.woth.ai.policy import spoiling_cells
from woth_tui.games.woth.rules.deployment import Place, Role
from woth_tui.games.woth.rules.hits import Dodge, Thrown, rush_range
from woth_tui.games.woth.rules.state import Play, moved
from woth_tui.games.woth.rules.steps import Decline, Pick, Use
from woth_tui.games.woth.rules.turn import Rush
from woth_tui.games.woth.view.previews import gains_at, preview
from woth_tui.games.woth.view.threats import threats_to
from woth_tui.geometry.square import BIT, within
from woth_tui.text import plural


def hint_reasons(play: Play, answer: Pick | Role) -> list[str]:
    pos = play.pos
    shown = preview(play, answer)
    previewed = [words for words in (shown.brief, *map(plain, shown.lines)) if words][:2]
    match play.step, answer:
        case _, Decline.END:
            return ["the rest do nothing, and risk nothing"]
        case _, Use():
            return previewed
        case _, Decline.NEITHER:
            return ["nobody gains Blood"]
        case Thrown(), Decline.STAY:
            return ["leaves it where it stands"]
        case Place(), int(cell):
            spoils = spoiling_cells(pos, play.choice.player) & BIT[cell]
            in_terrain = cell in pos.terrain.piece_at
            return ["in terrain" if in_terrain else "", "" if spoils else "leaves every other piece to raid"]
        case Rush(who) | Dodge(who), _:
            cell = answer if isinstance(answer, int) else pos.figures[who].cell
            gains = [plain(spans) for spans in gains_at(play, who, cell)[:2]]
            return [*(gains or _next_raid(play, who, cell)), _danger(play, who, cell)]
    return previewed


def _next_raid(play: Play, who: int, cell: int) -> list[str]:
    pos, figure = play.pos, play.pos.figures[who]
    reach = within(cell, rush_range(pos, play.rules, who))
    return [f"one Rush from piece {n + 1}" for n in pos.raids[figure.side] if reach & pos.terrain.touching[n]][:1]


def _danger(play: Play, who: int, cell: int) -> str:
    hunters, _ = threats_to(moved(play.pos, who, cell), play.rules, who)
    return f"{plural(hunters, 'enemy', 'enemies')} can reach it" if hunters else "no enemy can reach it"
