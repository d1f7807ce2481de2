"""Blood tokens, too much of them, and the deaths that spread them."""

from woth_tui.engine.questions import D6, Roll
from woth_tui.engine.values import Dice, bonus
from woth_tui.games.woth.rules.events import Gained, Killed, LifeLost, Overflowed
from woth_tui.games.woth.rules.habits import on_the_table
from woth_tui.games.woth.rules.scoring import bounty, score
from woth_tui.games.woth.rules.state import Figure, Play, Position, change
from woth_tui.games.woth.rules.steps import FigureStep
from woth_tui.games.woth.rules.tables import Death, Rules
from woth_tui.geometry.square import gap2


def limit(rules: Rules, figure: Figure) -> int:
    """The most Blood that a figure holds safely."""
    most = rules.rank(figure.chief).limit
    return min(max(most + bonus(figure.perks, "limit"), 0), 9) if figure.perks else most


class Gain(FigureStep, frozen=True, tag="gain"):
    """One token arrives. A figure that is already full rolls for too much Blood."""

    why: str

    def ask(self, play: Play) -> Roll | None:
        figure = play.pos.figures[self.who]
        return D6 if figure.blood >= limit(play.rules, figure) else None

    def run(self, play: Play) -> None:
        blood = play.pos.figures[self.who].blood + 1
        change(play, self.who, blood=blood)
        play.emit(Gained(self.who, blood, self.why))

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} has too much Blood."

    def rolled(self, play: Play, dice: Dice) -> None:
        result = play.rules.too_much_blood[str(dice[0])]
        play.emit(Overflowed(self.who, dice[0], self.why, result))
        if result == "cool-off":
            change(play, self.who, blood=0)
        else:
            kill(play, self.who, result, None)


def in_blast(rules: Rules, dying: Figure, other: Figure) -> bool:
    return gap2(dying.cell, other.cell) <= rules.numbers.blast**2


def spattered(pos: Position, rules: Rules, who: int, how: Death) -> list[int]:
    """Who gains Blood from this death, in number order."""
    if how == "burn-out":
        return []
    dying = pos.figures[who]
    others = [(n, figure) for n, figure in enumerate(pos.figures) if n != who and not figure.gone]
    match how:
        case "dead":
            allies = [(gap2(dying.cell, figure.cell), n) for n, figure in others if figure.side == dying.side]
            return [min(allies)[1]] if allies else []
        case "butchered":
            return [n for n, figure in others if figure.side == dying.side]
        case "berserk":
            return [n for n, figure in others if figure.side != dying.side and in_blast(rules, dying, figure)]
        case "explodes":
            return [n for n, figure in others if in_blast(rules, dying, figure)]


def kill(play: Play, who: int, how: Death, by: int | None) -> None:
    figure = play.pos.figures[who]
    if figure.lives:
        change(play, who, lives=figure.lives - 1, blood=0)
        play.emit(LifeLost(who, by, figure.lives - 1))
        return
    points = bounty(play.pos, play.rules, figure)
    gains = [Gain(other, how) for other in spattered(play.pos, play.rules, who, how)]
    if by is not None and play.pos.figures[by].perks:
        gains += [Gain(by, "frenzy")] * bonus(play.pos.figures[by].perks, "frenzy")
    change(play, who, gone=True)
    score(play, 1 - figure.side, points)
    play.emit(Killed(who, by, how, 1 - figure.side, points))
    for other, habit in on_the_table(play.pos):
        habit.sees_death(play, other, who)
    play.then(*gains)
