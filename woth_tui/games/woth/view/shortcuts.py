"""What the screen answers for the player."""

from functools import partial

from woth_tui.game.view import Ask, Shortcut
from woth_tui.games.woth.rules import deployment, odds, turn
from woth_tui.games.woth.rules.state import Play, tribe
from woth_tui.games.woth.rules.steps import Pick
from woth_tui.games.woth.view.names import named


def leads(play: Play) -> bool:
    return isinstance(play.step, turn.Lobs | turn.Rushes | turn.Scraps)


def routine(play: Play) -> Pick | None:
    """Of figures that differ only in name, it does not matter which is placed next."""
    if not isinstance(play.step, deployment.PickFigure):
        return None
    waiting: list[int] = list(play.choice.options)
    kinds = {odds.anonymous(play.pos.figures[who], 0, 0) for who in waiting}
    return waiting[0] if len(kinds) == 1 else None


def _volley(number: int, target: int, play: Play) -> Pick | Ask | None:
    """Everyone Lobs at one enemy, for as long as it is one. A Block or a throw on the way is the player's to answer."""
    pos = play.pos
    if (pos.turn, pos.phase) != (number, "lob") or target not in tribe(pos, 1 - pos.active):
        return None
    match play.step:
        case turn.Aim():
            return target
        case turn.Lobs():
            throwers: list[int] = [who for who in play.choice.options if isinstance(who, int)]
            return throwers[0]
    return Ask.THE_PLAYER


def shortcuts(play: Play, selected: Pick | deployment.Role | None) -> list[Shortcut]:
    pos = play.pos
    match play.step, selected, tribe(pos, 1 - pos.active):
        case (turn.Aim(), int(target), _) | (turn.Lobs(), _, [target]):
            name = named(pos, target).text
            about = f"Everyone who has yet to Lob throws at {name}, and they stop if it dies."
            return [Shortcut("f", f"all at {name}", partial(_volley, pos.turn, target), about)]
    return []
