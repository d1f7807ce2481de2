"""Throwing a rock."""

from woth_tui.engine.questions import D6, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Modifier, from_perks, total
from woth_tui.games.woth.rules.events import Lobbed
from woth_tui.games.woth.rules.habits import habits_of, shielded
from woth_tui.games.woth.rules.hits import Damage, Hit, modifiers
from woth_tui.games.woth.rules.scoring import VERDICT
from woth_tui.games.woth.rules.state import Figure, Play, Position, Who, occupied
from woth_tui.games.woth.rules.steps import FigureStep
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.square import between

HEAVE = Modifier(2, "Big rock")


def fighting_modifiers(rules: Rules, figure: Figure, stat: str) -> tuple[Modifier, ...]:
    """On a Lob or in a Scrap, rank counts as well."""
    added = modifiers(figure, stat)
    for_rank = rules.rank(figure.chief).bonus
    return (*added, Modifier(for_rank, figure.rank)) if for_rank else added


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

    def lapsed(self, play: Play) -> bool:
        """Of several Lobs at once, an earlier one may have killed either, or made them friends."""
        thrower, target = play.pos.figures[self.who], play.pos.figures[self.target]
        return thrower.gone or target.gone or thrower.side == target.side

    def ask(self, play: Play) -> Roll:
        return D6

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} Lobs at {play.pos.figures[self.target].name}."

    def modifiers(self, pos: Position, rules: Rules) -> tuple[Modifier, ...]:
        return lob_modifiers(rules, pos.figures[self.who], cover(pos, pos.figures[self.target]), pos.weather)

    def harm(self, pos: Position) -> Step:
        return Hit(self.target, self.who)

    def rolled(self, play: Play, dice: Dice) -> None:
        pos, die = play.pos, dice[0]
        thrower, target = pos.figures[self.who], pos.figures[self.target]
        added = self.modifiers(pos, play.rules)
        obscured = die == 2 and hidden(pos, thrower, target)
        hit = lob_hits(play.rules, die, total(added), obscured)
        play.emit(Lobbed(self.who, self.target, die, added, obscured, hit))
        for habit in habits_of(target):
            habit.lobbed_at(play, self.target)
        if hit:
            play.then(self.harm(pos), VERDICT)


class Heave(Lob, frozen=True, tag="heave"):
    """The Lob of the Big rock trick."""

    def modifiers(self, pos: Position, rules: Rules) -> tuple[Modifier, ...]:
        return (*Lob.modifiers(self, pos, rules), HEAVE)

    def harm(self, pos: Position) -> Step:
        return (Hit if shielded(pos, self.target) else Damage)(self.target, self.who)
