"""A turn: Enrage, Lob, Rush, Scrap."""

from msgspec.structs import replace

from woth_tui.engine.questions import D6_EACH, Choice, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Dice, Modifier, Side, total
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.events import HabitActed, Scrapped, TurnBegan
from woth_tui.games.woth.rules.habits import habits_of, on_the_table
from woth_tui.games.woth.rules.hits import STAY, Confused, Hit, free_within, rush_range
from woth_tui.games.woth.rules.lobs import Lob, fighting_modifiers
from woth_tui.games.woth.rules.omens import Omens
from woth_tui.games.woth.rules.scoring import VERDICT, leader, move
from woth_tui.games.woth.rules.state import Figure, Phase, Play, Position, Who, change, helpless, tribe
from woth_tui.games.woth.rules.steps import Decline, FigureStep, Pick, PicksCell, PicksFigure, Use
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.tricks.steps import TrickAt, or_tricks, uses
from woth_tui.geometry.grid import Cells
from woth_tui.geometry.square import BIT, CONTACT
from woth_tui.scenarios.rules.steps import TurnEnds, TurnStarts

Pairs = tuple[tuple[Who, Who], ...]
END = Decline.END  # looking up a member of an enum is slow


class Turn(Step, frozen=True, tag="turn"):
    side: Side

    def run(self, play: Play) -> None:
        play.pos = replace(play.pos, turn=play.pos.turn + 1, active=self.side, phase="enrage")
        for who, figure in enumerate(play.pos.figures):
            if figure.discombobulated and figure.side == self.side:
                change(play, who, discombobulated=False, sitting_out=True, winded=False)
            elif figure.sitting_out:
                change(play, who, sitting_out=False, winded=False)
            if figure.curled and figure.side == self.side:
                change(play, who, curled=False)
        play.emit(TurnBegan(play.pos.turn, self.side))
        play.then(*_TURN)
        if play.pos.mission:  # pushed last, so it comes first
            play.then(TurnStarts(play.pos.turn))


def can_act(pos: Position, done: tuple[int, ...] = ()) -> list[int]:
    """The figures that may still Lob, Rush or Scrap in this phase."""
    able, side = [], pos.active
    for who, figure in enumerate(pos.figures):
        if figure.side == side and not (figure.gone or figure.sitting_out or who in done):
            able.append(who)
    return able


class Begin(Step, frozen=True, tag="begin"):
    phase: Phase

    def run(self, play: Play) -> None:
        play.pos = replace(play.pos, phase=self.phase)


# 1. Enrage


class Enrage(PicksFigure, frozen=True, tag="enrage"):
    def ask(self, play: Play) -> Choice | None:
        own = tribe(play.pos, play.pos.active)
        if len(own) > 1:
            return Choice(play.pos.active, [*own, *uses(play, own, "enrage")])
        return Choice(play.pos.active, own) if own else None

    def prompt(self, play: Play) -> str:
        return "Who is Enraged?"

    def chosen(self, play: Play, who: int | Use) -> None:
        if isinstance(who, int):
            play.then(Gain(who, "enrage"), VERDICT)
        else:
            play.then(TrickAt(who.who, who.trick))


# 2. Lob


class Lobs(PicksFigure, frozen=True, tag="lobs"):
    done: tuple[Who, ...] = ()

    def ask(self, play: Play) -> Choice:
        side, able, enemies = play.pos.active, [], 0
        for who, figure in enumerate(play.pos.figures):
            if figure.gone:
                continue
            if figure.side != side:
                enemies += 1
            elif not (who in self.done or figure.sitting_out or figure.blinded):
                able.append(who)
        if enemies == 1:  # with more, `Aim` is asked, and offers the tricks
            return Choice(side, [*able, *uses(play, able, "lob"), END])
        return Choice(side, [*able, END] if enemies else [END])

    def prompt(self, play: Play) -> str:
        return "Who Lobs a rock?"

    def chosen(self, play: Play, who: Pick) -> None:
        if isinstance(who, int):
            play.then(Aim(who), Lobs((*self.done, who)))
        elif type(who) is Use:
            play.then(TrickAt(who.who, who.trick), Lobs((*self.done, who.who)))


class Aim(FigureStep, PicksFigure, frozen=True, tag="aim"):
    def ask(self, play: Play) -> Choice:
        enemies = tribe(play.pos, 1 - play.pos.active)
        if play.pos.figures[self.who].perks and len(enemies) > 1:
            return Choice(play.pos.active, [*enemies, *uses(play, (self.who,), "lob")], continues=True)
        return Choice(play.pos.active, enemies, continues=True)

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Lobs at whom?" + or_tricks(self.ask(play))

    def chosen(self, play: Play, target: int | Use) -> None:
        play.then(Lob(self.who, target) if isinstance(target, int) else TrickAt(self.who, target.trick))


# 3. Rush


class Rushes(PicksFigure, frozen=True, tag="rushes"):
    done: tuple[Who, ...] = ()

    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.active, [*can_act(play.pos, self.done), END])

    def prompt(self, play: Play) -> str:
        return "Who Rushes?"

    def chosen(self, play: Play, who: Pick) -> None:
        if isinstance(who, int):
            play.then(Rush(who), Rushes((*self.done, who)))


class Rush(FigureStep, PicksCell, frozen=True, tag="rush"):
    def ask(self, play: Play) -> Choice:
        figure = play.pos.figures[self.who]
        cells = free_within(play.pos, figure, rush_range(play.pos, play.rules, self.who))
        others = (*uses(play, (self.who,), "rush"), *STAY) if figure.perks and cells else STAY
        return Choice(figure.side, Cells(cells, others), continues=True)

    def prompt(self, play: Play) -> str:
        inches = rush_range(play.pos, play.rules, self.who)
        return f'{self.name(play)} Rushes up to {inches}". Where?' + or_tricks(self.ask(play))

    def chosen(self, play: Play, cell: Pick) -> None:
        if type(cell) is Use:
            play.then(TrickAt(self.who, cell.trick))
        elif isinstance(cell, int):
            before = play.pos
            move(play, self.who, cell, "rush")
            if play.pos.score != before.score or play.pos.mission:
                play.then(VERDICT)
            for habit in habits_of(before.figures[self.who]):
                if victims := habit.runs_down(before, self.who, cell):
                    for victim in victims:
                        play.emit(HabitActed(self.who, habit.key, victim))
                    play.then(*(Hit(victim, self.who) for victim in victims), VERDICT)


# 4. Scrap


def opponents(pos: Position, who: int, fought: Pairs) -> list[int]:
    """The enemies in contact with a figure that it has not yet fought in this phase."""
    figure = pos.figures[who]
    contact = CONTACT[figure.cell]
    return [
        other
        for other, enemy in enumerate(pos.figures)
        if contact & BIT[enemy.cell]
        and enemy.side != figure.side
        and not enemy.gone
        and (who, other) not in fought
        and (other, who) not in fought
    ]


def scraps_fought(fought: Pairs, who: int) -> int:
    return sum(who in pair for pair in fought)


class Scraps(PicksFigure, frozen=True, tag="scraps"):
    fought: Pairs = ()

    def ask(self, play: Play) -> Choice:
        pos, ours, near = play.pos, 0, 0
        for figure in pos.figures:
            if figure.gone:
                continue
            if figure.side == pos.active:
                ours |= BIT[figure.cell]
            else:
                near |= CONTACT[figure.cell]
        if not ours & near:
            return Choice(pos.active, [END])
        able = [who for who in can_act(pos) if near & BIT[pos.figures[who].cell] and opponents(pos, who, self.fought)]
        # One with a choice of opponents is offered its tricks with that choice.
        tricks = [use for use in uses(play, able, "scrap") if len(opponents(pos, use.who, self.fought)) == 1]
        return Choice(pos.active, [*able, *tricks, END])

    def prompt(self, play: Play) -> str:
        return "Who starts a Scrap?"

    def chosen(self, play: Play, who: Pick) -> None:
        if isinstance(who, int):
            play.then(PickFight(who, self.fought))
        elif type(who) is Use:
            play.then(TrickAt(who.who, who.trick), self)
        elif bosses := {each: habit for each, habit in on_the_table(play.pos) if each in can_act(play.pos)}:
            play.then(*map(HabitsAct, bosses), VERDICT)


class PickFight(FigureStep, PicksFigure, frozen=True, tag="pick-fight"):
    fought: Pairs

    def ask(self, play: Play) -> Choice:
        enemies = opponents(play.pos, self.who, self.fought)
        tricks = uses(play, (self.who,), "scrap") if len(enemies) > 1 else ()
        return Choice(play.pos.active, [*enemies, *tricks], continues=True)

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Scraps with whom?" + or_tricks(self.ask(play))

    def chosen(self, play: Play, target: int | Use) -> None:
        if isinstance(target, Use):
            play.then(TrickAt(self.who, target.trick), Scraps(self.fought))
            return
        play.then(scrap_between(self.who, target, self.fought), VERDICT, Scraps((*self.fought, (self.who, target))))


def scrap_modifiers(rules: Rules, figure: Figure, earlier: int) -> tuple[Modifier, ...]:
    added = fighting_modifiers(rules, figure, "scrap")
    return (*added, Modifier(-earlier, "earlier Scraps")) if earlier else added


class Scrap(FigureStep, frozen=True, tag="scrap"):
    target: Who
    earlier: tuple[Count, Count]  # Scraps that each has already fought in this phase

    def ask(self, play: Play) -> Roll | None:
        return None if helpless(play.pos, play.pos.figures[self.target]) else D6_EACH

    def run(self, play: Play) -> None:
        play.emit(Scrapped(self.who, self.target, None, ((), ()), self.who))
        play.then(Hit(self.target, self.who))

    def roller(self, play: Play, die: int) -> int:
        return play.pos.figures[self.target if die else self.who].side

    def prompt(self, play: Play) -> str:
        return f"Scrap: {self.name(play)}'s die, then {play.pos.figures[self.target].name}'s."

    def modifiers(self, pos: Position, rules: Rules) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...]]:
        attacker, defender = pos.figures[self.who], pos.figures[self.target]
        return scrap_modifiers(rules, attacker, self.earlier[0]), scrap_modifiers(rules, defender, self.earlier[1])

    def rolled(self, play: Play, dice: Dice) -> None:
        added = self.modifiers(play.pos, play.rules)
        lead = dice[0] + total(added[0]) - dice[1] - total(added[1])
        winner = self.who if lead > 0 else self.target
        play.emit(Scrapped(self.who, self.target, (dice[0], dice[1]), added, None if lead == 0 else winner))
        if lead <= 0:
            play.then(Hit(self.who, self.target))
        if lead >= 0:  # pushed last, so on a tie the hit on the defender is resolved first
            play.then(Hit(self.target, self.who))


def scrap_between(who: int, target: int, fought: Pairs) -> Scrap:
    return Scrap(who, target, (scraps_fought(fought, who), scraps_fought(fought, target)))


# The end of the turn


class HabitsAct(FigureStep, frozen=True, tag="habits-act"):
    """What a figure's habits do once the Scraps are over."""

    def run(self, play: Play) -> None:
        for habit in habits_of(play.pos.figures[self.who]):
            struck, swayed = habit.strikes(play.pos, self.who), habit.sways(play.pos, self.who)
            for victim in struck + swayed:
                play.emit(HabitActed(self.who, habit.key, victim))
            play.then(*(Hit(victim, None) for victim in struck), *map(Confused, swayed))


class EndTurn(Step, frozen=True, tag="end-turn"):
    def run(self, play: Play) -> None:
        pos, numbers = play.pos, play.rules.numbers
        if pos.mission:
            play.then(TurnEnds((pos.active,)), Turn(1 - pos.active))
        elif pos.turn == pos.last_turn:
            play.finish(leader(pos), f"{numbers.target_score} points, and the last turn did not answer them")
        elif pos.turn >= numbers.turn_limit:
            play.finish(leader(pos), f"{numbers.turn_limit} turns are up")
        else:
            play.then(Turn(1 - pos.active))


_TURN = (Enrage(), Begin("lob"), Lobs(), Begin("rush"), Rushes(), Begin("scrap"), Scraps(), Omens(), EndTurn())
