"""Attacks, saves, danger and lost lives."""

from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from woth_tui.engine.questions import Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, from_perks
from woth_tui.games.deadwars.rules.events import Attacked, Cause, Endangered, KnockedOut, SaveRolled, Source, Wounded
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.knacks.habits import shelter, sting
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, profile
from woth_tui.games.deadwars.rules.state import Play, Pool, Position, Who, change
from woth_tui.games.deadwars.rules.tables import Item, Rules
from woth_tui.geometry.square import CONTACT, gap2


class SavingThrow(NamedTuple):
    kind: Literal["hard cover", "soft cover", "armour"]
    needs: int


def can_attack(pos: Position, weapon: Item, start: int, end: int) -> bool:
    """Melee needs contact; a shot needs sight, and range if its gun has one."""
    if weapon.kind == "melee":
        return bool(CONTACT[start] >> end & 1)
    return (not weapon.range or gap2(start, end) <= weapon.range**2) and ground(pos.terrain).sees(start, end)


def targets(pos: Position, rules: Rules, side: int, weapon: Item, start: int) -> list[int]:
    """The enemies that one of a side's figures could attack from a cell."""
    return [
        who
        for who, figure in enumerate(pos.figures)
        if figure.side != side
        and figure.standing
        and can_attack(pos, weapon, start, figure.cell)
        and not (figure.perks and shelter(pos, rules, who, start))
    ]


def caught(pos: Position, rules: Rules, who: int, start: int, weapon: Item, target: int) -> list[tuple[int, Source]]:
    """Everyone else on whom an attack made from `start` puts a danger."""
    found: list[tuple[int, Source]] = []
    if "blast" in weapon.traits or "reap" in weapon.traits:
        side, aim = pos.figures[who].side, pos.figures[target].cell
        for other, figure in enumerate(pos.figures):
            if other == target or not figure.standing or (figure.side != side and shelter(pos, rules, other, start)):
                continue
            if "blast" in weapon.traits and gap2(start if other == who else figure.cell, aim) <= rules.battle.blast**2:
                found.append((other, "blast"))
            elif "reap" in weapon.traits and figure.side != side and CONTACT[start] >> figure.cell & 1:
                found.append((other, "reap"))
    return found


def ignores_cover(weapon: Item, source: Source) -> bool:
    return weapon.kind == "melee" or (source == "shot" and "sharpshot" in weapon.traits)


def saves(pos: Position, rules: Rules, side: int, start: int, victim: int, no_cover: bool) -> tuple[SavingThrow, ...]:
    """The saves against an attack that `side` makes from `start`, in order. There are none against a friend."""
    figure, found = pos.figures[victim], []
    if figure.side != side:
        cover = "" if no_cover else ground(pos.terrain).cover(start, figure.cell)
        if cover == "hard":
            found.append(SavingThrow("hard cover", rules.battle.hard_cover))
        elif cover == "soft":
            found.append(SavingThrow("soft cover", rules.battle.soft_cover))
        if (armour := profile(rules, figure).save) < NO_SAVE:
            found.append(SavingThrow("armour", armour))
    return tuple(found)


def deadly_saves(rules: Rules, throws: tuple[SavingThrow, ...]) -> tuple[SavingThrow, ...]:
    """Those of a figure's saves that it may roll against a Deadly attack."""
    return throws if rules.battle.deadly_saves else ()


class Receive(Step, frozen=True, tag="receive"):
    """Danger or Deadly attacks on their way to a figure, which rolls each of its saves in turn against what is left."""

    figure: Who
    by: Who
    source: Source
    count: Pool
    no_cover: bool = False
    saves_rolled: Literal[0, 1, 2] = 0
    deadly: bool = False

    def lapsed(self, play: Play) -> bool:
        return not self.count or not play.pos.figures[self.figure].standing

    def next_save(self, play: Play) -> SavingThrow | None:
        attacker = play.pos.figures[self.by]
        left = saves(play.pos, play.rules, attacker.side, attacker.cell, self.figure, self.no_cover)
        return next(iter(left[self.saves_rolled :]), None)

    def ask(self, play: Play) -> Roll | None:
        save = self.next_save(play)
        return Roll(self.count, cuts=(save.needs,)) if save else None

    def prompt(self, play: Play) -> str:
        save = self.next_save(play)
        assert save is not None
        against = " against Deadly" if self.deadly else ""
        return f"{play.pos.figures[self.figure].name} rolls {save.kind} saves{against}, on {save.needs}+."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.figures[self.figure].side

    def rolled(self, play: Play, dice: Dice) -> None:
        save, figure = self.next_save(play), play.pos.figures[self.figure]
        assert save is not None
        saved = sum(die >= save.needs for die in dice)
        perks = from_perks(figure.perks, "save") if save.kind == "armour" else ()
        play.emit(SaveRolled(self.figure, self.by, figure.cell, save.kind, save.needs, perks, dice, saved, self.deadly))
        play.then(replace(self, count=self.count - saved, saves_rolled=self.saves_rolled + 1))

    def run(self, play: Play) -> None:
        if self.deadly:
            wound(play, self.figure, self.by, self.count)
        else:
            endanger(play, self.figure, self.by, self.source, self.count)


def strike(play: Play, who: int, weapon: Item, target: int, times: int, deadly: int = 0) -> None:
    """So many attacks on one target, of which some may be Deadly."""
    pos, start = play.pos, play.pos.figures[who].cell
    source: Source = "melee" if weapon.kind == "melee" else "shot"
    play.emit(Attacked(who, target, (start, pos.figures[target].cell), source, weapon.name, times, deadly))
    others = caught(pos, play.rules, who, start, weapon, target)
    no_cover = ignores_cover(weapon, source)
    if deadly and deadly_saves(play.rules, saves(pos, play.rules, pos.figures[who].side, start, target, no_cover)):
        # These are rolled last, since a wound may make the target vanish from behind its cover.
        play.then(Receive(target, who, source, deadly, no_cover, deadly=True))
    elif deadly:
        wound(play, target, who, deadly)
    play.then(
        Receive(target, who, source, times - deadly, no_cover),
        *(Receive(other, who, how, times, ignores_cover(weapon, how)) for other, how in others),
    )


def wound(play: Play, who: int, by: int, count: int) -> None:
    """Deadly attacks that were not saved."""
    lose_lives(play, who, count, "deadly", by)
    sting(play, who)


def endanger(play: Play, who: int, by: int | None, source: Source, count: int) -> None:
    figure = play.pos.figures[who]
    danger = figure.danger + (by,) * count
    change(play, who, danger=danger)
    play.emit(Endangered(who, by, figure.cell, source, count, len(danger)))


def suffer_danger(play: Play, who: int) -> None:
    """At the end of a figure's activation, each danger that it has not blocked costs a life."""
    if danger := play.pos.figures[who].danger:
        change(play, who, danger=())
        for by, run in groupby(danger):
            lose_lives(play, who, len(list(run)), "danger", by)
        sting(play, who)


def lose_lives(play: Play, who: int, count: int, cause: Cause, by: int | None) -> None:
    figure = play.pos.figures[who]
    if not (lost := min(count, figure.lives)):
        return
    play.emit(Wounded(who, by, figure.cell, cause, lost, figure.lives - lost))
    if lost < figure.lives:
        change(play, who, lives=figure.lives - lost)
    else:
        change(play, who, lives=0, danger=(), felled_by=by, watching=False)
        play.emit(KnockedOut(who, by, figure.cell, cause))
