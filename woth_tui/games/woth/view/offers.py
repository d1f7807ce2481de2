"""The pending choice as a player sees it."""

from woth_tui.game.view import Mark, Offer
from woth_tui.games.woth.rules import blood, hits, turn
from woth_tui.games.woth.rules.deployment import Role
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import OFF, PHASES, Play, Position, standing_at
from woth_tui.games.woth.rules.steps import Decline, FigureStep, Pick, PicksCell, PicksFigure, Use
from woth_tui.games.woth.rules.tricks.steps import TrickStep, TrickTo
from woth_tui.games.woth.view import tricks
from woth_tui.games.woth.view.names import named
from woth_tui.geometry.square import CONTACT, TABLE

REACH, ACTOR = Mark("reach"), Mark("actor")
LABELS_AND_KEYS: dict[Decline | Role, tuple[str, str]] = {
    Decline.END: ("end phase", "e"),
    Decline.NEITHER: ("nobody", "b"),
    Role.DEFEND: ("defend", "d"),
    Role.ATTACK: ("attack", "c"),
}


def offers(play: Play) -> list[Offer]:
    return [offer(play, answer) for answer in play.choice.options]


def _place(pos: Position, who: int, cell: int) -> str:
    """A cell's name, and the chief thing about it."""
    name, side = TABLE.names[cell], pos.figures[who].side
    for other, enemy in enumerate(pos.figures):
        if enemy.side != side and not enemy.gone and enemy.cell != OFF and CONTACT[cell] >> enemy.cell & 1:
            return f"{name} by {named(pos, other).text}"
    if raided := raided_from(pos, side, cell):
        return f"{name} raid {raided[0] + 1}"
    piece = pos.terrain.piece_at.get(cell)
    return f"{name} open" if piece is None else f"{name} in {pos.terrain.pieces[piece].kind}"


def offer(play: Play, answer: Pick | Role) -> Offer:
    pos, step = play.pos, play.step
    if answer is Decline.STAY and isinstance(step, FigureStep):
        return Offer(answer, "stay put", pos.figures[step.who].cell, "s", mark=ACTOR)
    if isinstance(answer, Use):
        return tricks.offer(play, answer)
    if not isinstance(answer, int):
        label, key = LABELS_AND_KEYS[answer]
        return Offer(answer, label, key=key)
    if isinstance(step, hits.Thrown) and (struck := standing_at(pos, answer)) is not None:
        return Offer(answer, f"into {pos.figures[struck].name}", answer, mark=REACH)
    if isinstance(step, hits.Thrown):
        return Offer(answer, f"toward {play.text(answer)}", answer, mark=REACH, minor=True)
    if isinstance(step, TrickTo):
        return Offer(answer, _place(pos, step.target, answer), answer, mark=REACH, minor=True)
    if isinstance(step, PicksCell) and isinstance(step, FigureStep):
        return Offer(answer, _place(pos, step.who, answer), answer, mark=REACH, minor=True)
    if isinstance(step, turn.Scraps) and len(enemies := turn.opponents(pos, answer, step.fought)) == 1:
        return Offer(answer, f"{named(pos, answer).text} v {named(pos, enemies[0]).text}", pos.figures[answer].cell)
    if isinstance(step, PicksFigure):
        figure = pos.figures[answer]
        label = f"@{figure.name}" if figure.chief else figure.name
        return Offer(answer, label, None if figure.cell == OFF else figure.cell)
    return Offer(answer, play.text(answer))


def topic(play: Play) -> str:
    match play.step:
        case hits.Hit() | hits.Block() | hits.Dodge() | hits.SuperCounter():
            return "Saves"
        case hits.Damage() | hits.Thrown() | hits.Rage():
            return "Damage"
        case blood.Gain():
            return "Too much Blood"
        case TrickStep():
            return "Tricks"
    if not play.pos.turn:
        return "Set-up" if play.pos.deployment == "home" else "Other set-ups"
    return play.pos.phase.title() if play.pos.phase in PHASES else "Events"


def auto_label(play: Play) -> str:
    if not play.pos.turn:
        return "set up for me"
    if play.pos.phase in ("lob", "rush", "scrap") and play.choice.player == play.pos.active:
        return f"auto {play.pos.phase}"
    return "pick for me"
