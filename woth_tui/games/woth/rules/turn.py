"""A turn: Enrage, Lob, Rush, Scrap."""

from msgspec.structs import replace

from woth_tui.engine.questions import D6, D6_EACH, Choice, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Dice, Modifier, Side, bonus, from_perks, total
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.events import Lobbed, Scrapped, TurnBegan
from woth_tui.games.woth.rules.hits import STAY, Hit, free_within, modifiers
from woth_tui.games.woth.rules.omens import Omens
from woth_tui.games.woth.rules.scoring import VERDICT, leader, move
from woth_tui.games.woth.rules.state import Figure, Phase, Play, Position, Who, change, helpless, occupied, tribe
from woth_tui.games.woth.rules.steps import Decline, FigureStep, Pick, PicksCell, PicksFigure
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.grid import Cells
from woth_tui.geometry.square import BIT, CONTACT, between
from woth_tui.scenarios.rules.steps import TurnEnds, TurnStarts

Pairs = tuple[tuple[Who, Who], ...]


def fighting_modifiers(rules: Rules, figure: Figure, stat: str) -> tuple[Modifier, ...]:
    """On a Lob or in a Scrap, rank counts as well."""
    added = modifiers(figure, stat)
    for_rank = rules.rank(figure.chief).bonus
    return (*added, Modifier(for_rank, figure.rank)) if for_rank else added


class Turn(Step, frozen=True, tag="turn"):
    side: Side

    def run(self, play: Play) -> None:
        play.pos = replace(play.pos, turn=play.pos.turn + 1, active=self.side, phase="enrage")
        for who, figure in enumerate(play.pos.figures):
            if figure.discombobulated and figure.side == self.side:
                change(play, who, discombobulated=False, sitting_out=True)
            elif figure.sitting_out:
                change(play, who, sitting_out=False)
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
        return Choice(play.pos.active, own) if own else None

    def prompt(self, play: Play) -> str:
        return "Who is Enraged?"

    def chosen(self, play: Play, who: int) -> None:
        play.then(Gain(who, "enrage"), VERDICT)


# 2. Lob


class Lobs(PicksFigure, frozen=True, tag="lobs"):
    done: tuple[Who, ...] = ()

    def ask(self, play: Play) -> Choice:
        pos = play.pos
        if not self.targets_left(pos):
            return Choice(pos.active, [Decline.END])
        able = [who for who in can_act(pos, self.done) if not pos.figures[who].blinded]
        return Choice(pos.active, [*able, Decline.END])

    def targets_left(self, pos: Position) -> bool:
        for figure in pos.figures:  # noqa: SIM110 - three times as fast as any(), and it runs for every Lob
            if figure.side != pos.active and not figure.gone:
                return True
        return False

    def prompt(self, play: Play) -> str:
        return "Who Lobs a rock?"

    def chosen(self, play: Play, who: Pick) -> None:
        if isinstance(who, int):
            play.then(Aim(who), Lobs((*self.done, who)))


class Aim(FigureStep, PicksFigure, frozen=True, tag="aim"):
    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.active, tribe(play.pos, 1 - play.pos.active), continues=True)

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Lobs at whom?"

    def chosen(self, play: Play, target: int) -> None:
        play.then(Lob(self.who, target))


def hidden(pos: Position, thrower: Figure, target: Figure) -> bool:
    """Is the target less than wholly visible?"""
    terrain = pos.terrain
    if target.cell in terrain.piece_at:
        return True
    own = terrain.piece_at.get(thrower.cell)
    pieces = terrain.everything if own is None else terrain.everything ^ terrain.inside[own]
    crossed = between(thrower.cell, target.cell)
    return bool(crossed & pieces or crossed & occupied(pos))


def cover(pos: Position, target: Figure) -> tuple[Modifier, ...]:
    """What a target's perks take from a Lob while it stands in terrain."""
    if not target.perks or target.cell not in pos.terrain.piece_at:
        return ()
    return tuple(Modifier(-hide.value, hide.reason) for hide in from_perks(target.perks, "hide"))


def lob_modifiers(
    rules: Rules, thrower: Figure, target_cover: tuple[Modifier, ...], weather: Modifier | None
) -> tuple[Modifier, ...]:
    added = fighting_modifiers(rules, thrower, "lob") + target_cover
    return (*added, weather) if weather else added


def lob_hits(rules: Rules, die: int, added: int, is_hidden: bool) -> bool:
    if die == 1 or (die == 2 and is_hidden):
        return False
    return die + added >= rules.numbers.lob_needs


class Lob(FigureStep, frozen=True, tag="lob"):
    target: Who

    def ask(self, play: Play) -> Roll:
        return D6

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Lobs at {play.pos.figures[self.target].name}."

    def rolled(self, play: Play, dice: Dice) -> None:
        pos, die = play.pos, dice[0]
        thrower, target = pos.figures[self.who], pos.figures[self.target]
        added = lob_modifiers(play.rules, thrower, cover(pos, target), pos.weather)
        obscured = die == 2 and hidden(pos, thrower, target)
        hit = lob_hits(play.rules, die, total(added), obscured)
        play.emit(Lobbed(self.who, self.target, die, added, obscured, hit))
        if hit:
            play.then(Hit(self.target, self.who), VERDICT)


# 3. Rush


def rush_inches(rules: Rules, figure: Figure) -> int:
    inches = (rules.numbers.crippled_rush if figure.crippled else rules.numbers.rush) + figure.blood
    return max(inches + bonus(figure.perks, "rush"), 0) if figure.perks else inches


def laden(pos: Position, rules: Rules, who: int, inches: int) -> int:
    """A Rush, less what a load takes from it. No load pins its carrier to the spot."""
    if pos.mission and pos.mission.slows(who):
        return max(inches - rules.numbers.burden, min(inches, 1))
    return inches


def rush_range(pos: Position, rules: Rules, who: int) -> int:
    return laden(pos, rules, who, rush_inches(rules, pos.figures[who]))


class Rushes(PicksFigure, frozen=True, tag="rushes"):
    done: tuple[Who, ...] = ()

    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.active, [*can_act(play.pos, self.done), Decline.END])

    def prompt(self, play: Play) -> str:
        return "Who Rushes?"

    def chosen(self, play: Play, who: Pick) -> None:
        if isinstance(who, int):
            play.then(Rush(who), Rushes((*self.done, who)))


class Rush(FigureStep, PicksCell, frozen=True, tag="rush"):
    def ask(self, play: Play) -> Choice:
        figure = play.pos.figures[self.who]
        cells = free_within(play.pos, figure, rush_range(play.pos, play.rules, self.who))
        return Choice(figure.side, Cells(cells, STAY), continues=True)

    def prompt(self, play: Play) -> str:
        return f'{self.name(play)} Rushes up to {rush_range(play.pos, play.rules, self.who)}". Where?'

    def chosen(self, play: Play, cell: Pick) -> None:
        if isinstance(cell, int):
            before = play.pos.score
            move(play, self.who, cell, "rush")
            if play.pos.score != before or play.pos.mission:
                play.then(VERDICT)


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
        pos, near = play.pos, 0
        for figure in pos.figures:
            if figure.side != pos.active and not figure.gone:
                near |= CONTACT[figure.cell]
        able = [who for who in can_act(pos) if near & BIT[pos.figures[who].cell] and opponents(pos, who, self.fought)]
        return Choice(pos.active, [*able, Decline.END])

    def prompt(self, play: Play) -> str:
        return "Who starts a Scrap?"

    def chosen(self, play: Play, who: Pick) -> None:
        if isinstance(who, int):
            play.then(PickFight(who, self.fought))


class PickFight(FigureStep, PicksFigure, frozen=True, tag="pick-fight"):
    fought: Pairs

    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.active, opponents(play.pos, self.who, self.fought), continues=True)

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Scraps with whom?"

    def chosen(self, play: Play, target: int) -> None:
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
