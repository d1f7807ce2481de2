"""Declaring an action and rolling for its AP."""

from functools import lru_cache

from msgspec.structs import replace

from woth_tui.engine.questions import Choice, Roll
from woth_tui.engine.values import Dice, Small
from woth_tui.games.deadwars.rules.danger import lose_lives
from woth_tui.games.deadwars.rules.events import ActionRolled, Rerolled
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS, Use, perform, pool, uses
from woth_tui.games.deadwars.rules.movement import engaged
from woth_tui.games.deadwars.rules.profiles import Profile, modifiers, profile, stat
from woth_tui.games.deadwars.rules.spending import Acting, Spend, deadly_limit, deadly_on
from woth_tui.games.deadwars.rules.state import Activation, Play, Position, change_act, plus
from woth_tui.games.deadwars.rules.tables import ACTIONS, Action, Item, Rules
from woth_tui.scenarios.rules.steps import REVIEW
from woth_tui.text import plural


def succeeds(die: int, needs: int) -> bool:
    return die == 6 or (die != 1 and die >= needs)


def rerolls(needs: int) -> int:
    """1+, 0+ and -1+ give one, two and three rerolls of 1s."""
    return max(2 - needs, 0)


def needs(pos: Position, rules: Rules, act: Activation) -> int:
    return stat(profile(rules, pos.figures[act.figure]), act.declared, act.basic, pos.aimed_shots)


def _gun_adds(gun: Item, action: Action) -> bool:
    return bool(gun.bonus.get(action) or gun.traits)


@lru_cache(maxsize=256)
def _usual_actions(who: int, kit: Profile) -> tuple[Activation, ...]:
    found = []
    for action in ACTIONS:
        short_range = action in ("as", "sh") and kit.gun.range
        # Where a short-ranged gun adds nothing, the basic gun is simply the better one.
        if not short_range or _gun_adds(kit.gun, action):
            found.append(Activation(who, action))
        if short_range:
            found.append(Activation(who, action, basic=True))
    return tuple(found)


def declarations(pos: Position, rules: Rules) -> list[Activation]:
    """What the active figure may declare."""
    act = pos.acting
    found = list(_usual_actions(act.figure, profile(rules, pos.actor)))
    if enemies := engaged(pos, act.figure):
        found.insert(1, Activation(act.figure, "sp", leaving=enemies))  # beside the plain Sprint
    return [replace(each, trick=act.trick) for each in found] if act.trick else found


class Declare(Acting, frozen=True, tag="declare"):
    """Its options are actions, and any tricks that may come before one."""

    def lapsed(self, play: Play) -> bool:
        act = play.pos.act
        return act is None or not play.pos.actor.standing or (act.trick is not None and TRICKS[act.trick].instead)

    def ask(self, play: Play) -> Choice:
        return Choice(play.pos.actor.side, [*declarations(play.pos, play.rules), *uses(play.pos, play.rules)])

    def prompt(self, play: Play) -> str:
        figure = play.pos.actor
        danger = f", in {len(figure.danger)} danger" if figure.danger else ""
        return f"{figure.name}'s action{danger}?"

    def text(self, play: Play, act: Activation | Use) -> str:
        if isinstance(act, Use):
            whom = "" if act.target == play.pos.acting.figure else f" {play.pos.figures[act.target].label}"
            return TRICKS[act.trick].name.lower() + whom
        if act.leaving:
            return "break away"
        word = ACTIONS[act.declared].lower()
        if act.basic and _gun_adds(profile(play.rules, play.pos.actor).gun, act.declared):
            return f"{word} basic"
        return word

    def chosen(self, play: Play, act: Activation | Use) -> None:
        if isinstance(act, Use):
            play.then(self)
            if play.pos.mission:
                play.then(REVIEW)
            perform(play, act)
            return
        play.pos = replace(play.pos, act=act)
        play.then(RollAction(), BreakAway(), Spend())
        if play.pos.gods[play.pos.actor.side]:
            play.then(AddGodsDice())


class AddGodsDice(Acting, frozen=True, tag="add-gods-dice"):
    def ask(self, play: Play) -> Choice:
        side = play.pos.actor.side
        return Choice(side, range(play.pos.gods[side] + 1), continues=True)

    def prompt(self, play: Play) -> str:
        return f"Add gods' dice for {play.pos.actor.name}?"

    def chosen(self, play: Play, count: int) -> None:
        play.pos = replace(play.pos, gods=plus(play.pos.gods, play.pos.actor.side, -count))
        change_act(play, gods=count)


def _count_ap(play: Play, dice: Dice, target: int) -> Activation:
    pos, act = play.pos, play.pos.acting
    least = max(deadly_on(pos, play.rules, act), target)
    good = [die for die in dice if succeeds(die, target)]
    deadly = len([die for die in good if die >= least])
    if limit := deadly_limit(play.rules, act):
        deadly = min(deadly, limit)
    act = replace(act, dice=dice, ap=len(good), deadly=deadly)
    play.pos = replace(pos, act=act)
    return act


def _deadly_cuts(play: Play) -> range:
    return range(min(deadly_on(play.pos, play.rules, play.pos.acting), 6), 7)


class RollAction(Acting, frozen=True, tag="roll-action"):
    def ask(self, play: Play) -> Roll:
        act = play.pos.acting
        return Roll(pool(play.rules, act), cuts=(2, needs(play.pos, play.rules, act), *_deadly_cuts(play)))

    def prompt(self, play: Play) -> str:
        act = play.pos.acting
        return f"{play.pos.actor.name} rolls to {ACTIONS[act.declared]}, on {needs(play.pos, play.rules, act)}+."

    def rolled(self, play: Play, dice: Dice) -> None:
        figure, target = play.pos.actor, needs(play.pos, play.rules, play.pos.acting)
        act, kit = _count_ap(play, dice, target), profile(play.rules, figure)
        terms = modifiers(kit, act.declared, act.basic, play.pos.aimed_shots)
        roll = (kit.race.stats[act.declared], terms, target, dice, act.gods)
        play.emit(ActionRolled(act.figure, figure.cell, act.declared, *roll, act.ap, act.deadly, bool(act.leaving)))
        if rerolls(target):
            play.then(Reroll(rerolls(target)))


class Reroll(Acting, frozen=True, tag="reroll"):
    """A reroll can only help, so it is never asked about."""

    left: Small

    def count(self, play: Play) -> int:
        return min(self.left, play.pos.acting.dice.count(1))

    def lapsed(self, play: Play) -> bool:
        return super().lapsed(play) or not self.count(play)

    def ask(self, play: Play) -> Roll:
        return Roll(self.count(play), cuts=(2, *_deadly_cuts(play)))

    def prompt(self, play: Play) -> str:
        return f"{play.pos.actor.name} rerolls {plural(self.count(play), 'die', 'dice')} that came up 1."

    def rolled(self, play: Play, dice: Dice) -> None:
        fresh = iter(dice)
        thrown = tuple([next(fresh, 1) if die == 1 else die for die in play.pos.acting.dice])
        act = _count_ap(play, thrown, needs(play.pos, play.rules, play.pos.acting))
        play.emit(Rerolled(act.figure, dice, act.ap, act.deadly))
        play.then(Reroll(self.left - len(dice)))


class BreakAway(Acting, frozen=True, tag="break-away"):
    def run(self, play: Play) -> None:
        act = play.pos.acting
        if act.leaving:
            lose_lives(play, act.figure, act.dice.count(1), "break-away", None)
