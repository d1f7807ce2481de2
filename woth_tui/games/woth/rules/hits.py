"""Hits: the save, and the damage that follows a failed one. Both can move a figure, so ranges are here too."""

from functools import lru_cache

from woth_tui.engine.questions import D3, D6, TWO_D6, Choice, Roll
from woth_tui.engine.values import Dice, Modifier, bonus, from_perks, total
from woth_tui.games.woth.rules.blood import Gain, kill
from woth_tui.games.woth.rules.events import Collided, Damaged, Enraged, Saved, Switched, Unharmed, Unswayed
from woth_tui.games.woth.rules.habits import shielded
from woth_tui.games.woth.rules.scoring import move, raid
from woth_tui.games.woth.rules.state import Figure, Play, Position, Who, change, helpless, occupied, standing_at
from woth_tui.games.woth.rules.steps import Decline, FigureStep, Pick, PicksCell, PicksFigure
from woth_tui.games.woth.rules.tables import Rules, Save
from woth_tui.geometry.grid import Cells, bits, cells_of
from woth_tui.geometry.square import BIT, between, ray, within
from woth_tui.scenarios.rules.state import situation
from woth_tui.scenarios.rules.steps import drop

STAY = (Decline.STAY,)
_BLOOD = ((), *((Modifier(blood, "Blood"),) for blood in range(1, 31)))


def modifiers(figure: Figure, stat: str) -> tuple[Modifier, ...]:
    """A figure's Blood, and its perks for this kind of roll."""
    blood = _BLOOD[figure.blood]
    return blood + from_perks(figure.perks, stat) if figure.perks else blood


@lru_cache(maxsize=256)
def save_result(rules: Rules, die: int, added: int) -> Save:
    """The best result that the total reaches. A natural 1 always fails."""
    reached = [result for result, lowest in rules.saves.items() if 0 < lowest <= die + added]
    if die == 1 or not reached:
        return "failed"
    return max(reached, key=rules.saves.__getitem__)


class Hit(FigureStep, frozen=True, tag="hit"):
    by: Who | None

    def ask(self, play: Play) -> Roll | None:
        return None if helpless(play.pos, play.pos.figures[self.who]) or shielded(play.pos, self.who) else D6

    def run(self, play: Play) -> None:
        if shielded(play.pos, self.who):
            play.emit(Unharmed(self.who, self.by))
            return
        play.emit(Saved(self.who, self.by, None, (), "failed"))
        play.then(Damage(self.who, self.by))

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} rolls a save."

    def rolled(self, play: Play, dice: Dice) -> None:
        added = modifiers(play.pos.figures[self.who], "save")
        result = save_result(play.rules, dice[0], total(added))
        play.emit(Saved(self.who, self.by, dice[0], added, result))
        match result:
            case "failed":
                play.then(Damage(self.who, self.by))
            case "block":
                play.then(Block(self.who, self.by))
            case "dodge":
                play.then(Dodge(self.who))
            case "counter" if self.by is not None:
                play.then(Damage(self.by, self.who))
            case "super-counter" if self.by is not None:
                play.then(SuperCounter(self.by, self.who))


class Block(FigureStep, PicksFigure, frozen=True, tag="block"):
    by: Who | None

    def ask(self, play: Play) -> Choice:
        figures = play.pos.figures
        takers = [n for n in dict.fromkeys((self.who, self.by)) if n is not None and not figures[n].gone]
        return Choice(figures[self.who].side, (*takers, Decline.NEITHER))

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Blocks. Who gains Blood?"

    def chosen(self, play: Play, answer: Pick) -> None:
        if isinstance(answer, int):
            play.then(Gain(answer, "block"))


@lru_cache(maxsize=1024)
def _not_behind(props: int, cell: int, inches: int) -> int:
    return bits(end for end in cells_of(within(cell, inches)) if not between(cell, end) & props)


def in_range(pos: Position, cell: int, inches: int) -> int:
    """Where a straight move could end, were it free. It passes figures, but not props."""
    props = pos.mission.blocked & within(cell, inches) if pos.mission else 0
    return _not_behind(props, cell, inches) if props else within(cell, inches)


def free_within(pos: Position, figure: Figure, inches: int) -> int:
    cells = in_range(pos, figure.cell, inches)
    return cells ^ (cells & occupied(pos))  # twice as fast as `& ~`


def rush_inches(rules: Rules, figure: Figure) -> int:
    inches = (rules.numbers.crippled_rush if figure.crippled else rules.numbers.rush) + figure.blood
    return max(inches + bonus(figure.perks, "rush"), 0) if figure.perks else inches


def laden(pos: Position, rules: Rules, who: int, inches: int) -> int:
    """A Rush, less what a load takes from it. No load pins its carrier to the spot."""
    if pos.mission and pos.mission.slows(who):
        return max(inches - rules.numbers.burden, min(inches, 1))
    return inches


def rush_range(pos: Position, rules: Rules, who: int) -> int:
    inches = rush_inches(rules, pos.figures[who])
    return laden(pos, rules, who, inches) if pos.mission else inches


class Dodge(FigureStep, PicksCell, frozen=True, tag="dodge"):
    def ask(self, play: Play) -> Choice:
        figure = play.pos.figures[self.who]
        inches = play.rules.numbers.dodge + bonus(figure.perks, "dodge")
        return Choice(figure.side, Cells(free_within(play.pos, figure, inches), STAY))

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Dodges. Where to?"

    def chosen(self, play: Play, answer: Pick) -> None:
        if isinstance(answer, int):
            move(play, self.who, answer, "dodge")


class SuperCounter(FigureStep, frozen=True, tag="super-counter"):
    by: Who

    def ask(self, play: Play) -> Roll:
        return D6

    def roller(self, play: Play, die: int) -> int:
        return play.pos.figures[self.by].side

    def prompt(self, play: Play) -> str:
        return f"Super Counter: how does {self.name(play)} die?"

    def rolled(self, play: Play, dice: Dice) -> None:
        how = play.rules.super_counter[str(dice[0])]
        play.emit(Damaged(self.who, self.by, dice, how))
        kill(play, self.who, how, self.by)


def damage_dealer(pos: Position, who: int, by: int | None) -> int:
    """The player who caused some damage. What the table does is laid at the victim's opponent's door."""
    return 1 - pos.figures[who].side if by is None else pos.figures[by].side


class Damage(FigureStep, frozen=True, tag="damage"):
    by: Who | None

    def ask(self, play: Play) -> Roll:
        return TWO_D6

    def roller(self, play: Play, die: int) -> int:
        return damage_dealer(play.pos, self.who, self.by)

    def prompt(self, play: Play) -> str:
        return f"Roll damage for {self.name(play)}."

    def rolled(self, play: Play, dice: Dice) -> None:
        who, result = self.who, play.rules.damage[str(dice[0] + dice[1])]
        play.emit(Damaged(who, self.by, dice, result))
        match result:
            case "slumped":
                change(play, who, blood=0)
            case "crippled":
                tokens = 2 if play.pos.figures[who].crippled else 1
                change(play, who, crippled=True)
                play.then(*[Gain(who, result)] * tokens)
            case "thrown":
                drop(play, who)
                play.then(Gain(who, result), Thrown(who, self.by))
            case "discombobulated":
                change(play, who, discombobulated=True)
                play.then(Gain(who, result))
            case "enraged":
                play.then(Rage(who))
            case "blinded":
                change(play, who, blinded=True)
            case "confused":
                play.then(Gain(who, result), Confused(who))
            case _:
                kill(play, who, result, self.by)


def flight(pos: Position, who: int, aim: int) -> tuple[int, int | None]:
    """Where a figure Thrown toward a cell lands, and whom it is moved into."""
    landing, taken = pos.figures[who].cell, occupied(pos)
    for cell in ray(landing, aim):
        if taken & BIT[cell]:
            return landing, standing_at(pos, cell)
        landing = cell
    return landing, None


class Thrown(FigureStep, PicksCell, frozen=True, tag="thrown"):
    by: Who | None

    def ask(self, play: Play) -> Choice:
        cell = play.pos.figures[self.who].cell
        inches = play.rules.numbers.thrown
        if self.by is not None:
            inches += bonus(play.pos.figures[self.by].perks, "throw")
        return Choice(damage_dealer(play.pos, self.who, self.by), Cells(within(cell, inches) & ~BIT[cell], STAY))

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} is Thrown. Which way?"

    def chosen(self, play: Play, answer: Pick) -> None:
        if not isinstance(answer, int):
            return
        landing, struck = flight(play.pos, self.who, answer)
        if landing != play.pos.figures[self.who].cell:
            move(play, self.who, landing, "thrown")
        if struck is not None:
            play.emit(Collided(self.who, struck))
            play.then(Hit(struck, self.by))


class Rage(FigureStep, frozen=True, tag="rage"):
    def ask(self, play: Play) -> Roll:
        return D3

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} is Enraged: how much Blood?"

    def rolled(self, play: Play, dice: Dice) -> None:
        play.emit(Enraged(self.who, dice[0]))
        play.then(*[Gain(self.who, "enraged")] * dice[0])


def steadfast(pos: Position, who: int) -> bool:
    """A boss never changes sides, and nor does a figure that an objective names."""
    if pos.figures[who].boss or pos.mission is None:
        return pos.figures[who].boss
    now = situation(pos)
    names = (getattr(each, "figure", None) for _, goals in pos.mission.plan.all_goals() for each in goals.objectives)
    return any(figure.who == who for name in names if name and (figure := now.named(name)))


class Confused(FigureStep, frozen=True, tag="confused"):
    def run(self, play: Play) -> None:
        drop(play, self.who)
        if steadfast(play.pos, self.who):
            play.emit(Unswayed(self.who))
            return
        side = 1 - play.pos.figures[self.who].side
        change(play, self.who, side=side)
        play.emit(Switched(self.who, side))
        raid(play, self.who)
