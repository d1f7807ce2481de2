"""The pending choice as a player sees it."""

from woth_tui.game.view import Mark, Offer
from woth_tui.games.woth.rules import blood, hits
from woth_tui.games.woth.rules.deployment import Role
from woth_tui.games.woth.rules.state import OFF, PHASES, Play, standing_at
from woth_tui.games.woth.rules.steps import Decline, FigureStep, Pick, PicksCell, PicksFigure

REACH, ACTOR = Mark("reach", "+"), Mark("actor")
LABELS_AND_KEYS: dict[Decline | Role, tuple[str, str]] = {
    Decline.END: ("end phase", "e"),
    Decline.NEITHER: ("nobody", "n"),
    Role.DEFEND: ("defend", "d"),
    Role.ATTACK: ("attack", "c"),
}


def offers(play: Play) -> list[Offer]:
    return [offer(play, answer) for answer in play.choice.options]


def offer(play: Play, answer: Pick | Role) -> Offer:
    pos, step = play.pos, play.step
    if answer is Decline.STAY and isinstance(step, FigureStep):
        return Offer(answer, "stay put", pos.figures[step.who].cell, "s", mark=ACTOR)
    if not isinstance(answer, int):
        label, key = LABELS_AND_KEYS[answer]
        return Offer(answer, label, key=key)
    if isinstance(step, hits.Thrown) and (struck := standing_at(pos, answer)) is not None:
        return Offer(answer, f"into {pos.figures[struck].name}", answer, mark=REACH)
    if isinstance(step, PicksCell):
        return Offer(answer, play.text(answer), answer, mark=REACH, minor=True)
    if isinstance(step, PicksFigure):
        figure = pos.figures[answer]
        label = f"{figure.name}, Chief" if figure.chief else figure.name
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
    if not play.pos.turn:
        return "Set-up" if play.pos.deployment == "home" else "Other set-ups"
    return play.pos.phase.title() if play.pos.phase in PHASES else "Events"


def auto_label(play: Play) -> str:
    if not play.pos.turn:
        return "set up for me"
    if play.pos.phase in ("lob", "rush", "scrap") and play.choice.player == play.pos.active:
        return f"all {play.pos.phase}"
    return "pick for me"
