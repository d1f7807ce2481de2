"""A stop's scene: its choices, with their odds and costs, and what comes of them. A camp is one too."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.events import Headed, Narrated, Rolled
from woth_tui.aftermath.forces import MOST, Fighter, Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.rolls import RollOn, can_take, gain
from woth_tui.aftermath.spoils import grant, reward_words
from woth_tui.aftermath.state import Aftermath, Play, announce, record_change, set_fighter, set_force
from woth_tui.aftermath.steps import Ask, Item, distinct
from woth_tui.aftermath.stops import worth
from woth_tui.aftermath.stops.tables import LEVEL, Effect, Encounter, Way
from woth_tui.engine.questions import D6, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Modifier, total
from woth_tui.game.view import terms
from woth_tui.text import plural

MOST_HELP = 2  # from any one thing
WayNumber = Annotated[int, Meta(ge=0, le=3)]


def has_any(rules: Progression, fighter: Fighter, keys: tuple[str, ...]) -> bool:
    traits = rules.growth.traits
    return any(key in (fighter.kind, *fighter.kit) or (key in traits and fighter.has(traits[key])) for key in keys)


def _scene(pos: Aftermath) -> tuple[Encounter, Fighter]:
    assert pos.visit and pos.visit.scene and pos.visit.who
    return pos.visit.scene, pos.fighter(0, pos.visit.who)


def barred(rules: Progression, force: Force, marks: tuple[str, ...], way: Way) -> str:
    """Why a choice is not open, if it is not."""
    if way.after and way.after not in marks:
        return "an earlier choice"
    if way.needs and not any(has_any(rules, fighter, way.needs) for fighter in force.fighters):
        traits = rules.growth.traits
        return " or ".join(traits[key].name if key in traits else key.replace("-", " ") for key in way.needs[:3])
    return rules.coins(way.cost) if way.cost > force.purse else ""


def help_on(fighter: Fighter, way: Way) -> tuple[Modifier, ...]:
    helps = [Modifier(fighter.level, LEVEL)] if LEVEL in way.helped_by else []
    helps += [Modifier(sum(t.effects.get(stat, 0) for stat in way.helped_by), t.name) for t in fighter.traits]
    return tuple(Modifier(max(-MOST_HELP, min(m.value, MOST_HELP)), m.reason) for m in helps if m.value)


def succeeds(die: int, fighter: Fighter, way: Way) -> bool:
    """A 1 always fails, and a 6 never does."""
    return die == 6 or (die > 1 and die + total(help_on(fighter, way)) >= (way.odds or 0))


def chances(fighter: Fighter, way: Way) -> int:
    """In six."""
    return sum(succeeds(die, fighter, way) for die in range(1, 7)) if way.odds else 6


def effect_words(rules: Progression, pos: Aftermath, effect: Effect, who: str) -> str:
    words = ["everyone is rested and at full strength"] if effect.rested else []
    words += reward_words(rules, effect)
    if effect.pay:
        words.append(f"lose {rules.coins(effect.pay)}")
    if effect.heart and pos.trek.heart:
        words.append(f"{effect.heart:+} heart")
    if effect.lead and pos.trek.lead is not None and pos.visit:
        days = plural(abs(effect.lead), "day")
        words.append(f"{pos.visit.pursuer} {'falls behind by' if effect.lead > 0 else 'gains'} {days}")
    own = [f"gets {rules.explain(rules.growth.traits[key])}" for key in effect.gives]
    if effect.learns:
        own.append(f"gains {effect.learns} experience")
    if effect.cures:
        own.append("is cured of every injury")
    if effect.rolls:
        own.append(f"rolls on {rules.growth.rolls[effect.rolls].name}")
    if effect.leaves:
        own.append("leaves for good")
    if own:
        words.append(f"{who} {' and '.join(own)}")
    if effect.mark:
        words.append("it will be remembered")
    return "; ".join(words) or "nothing"


def way_item(rules: Progression, pos: Aftermath, number: int) -> Item[int]:
    scene, who = _scene(pos)
    way, force = scene.choices[number], pos.forces[0]
    good, bad = (effect_words(rules, pos, effect, who.name) for effect in (way.then, way.otherwise))
    details = [f"Costs {rules.coins(way.cost)}."] if way.cost else []
    if way.odds:
        roll = f"{way.odds}+ on a D6{terms(help_on(who, way))}"
        details += [f"{chances(who, way)} in 6 ({roll}): {good}.", f"Otherwise: {bad}."]
    else:
        details.append(f"{good[0].upper()}{good[1:]}.")
    won, lost = (worth.of_effect(rules, force, pos.trek, effect, who) for effect in (way.then, way.otherwise))
    value = (won * chances(who, way) + lost * (6 - chances(who, way))) / 6
    return Item(
        number, way.label, way.label, tuple(details), value + worth.of_coins(force, pos.trek, -way.cost), who.id
    )


class Arrive(Step, frozen=True, tag="arrive"):
    def run(self, play: Play) -> None:
        pos = play.pos
        assert pos.visit is not None
        play.emit(Headed(pos.name))
        for paragraph in pos.visit.text.splitlines():
            play.emit(Narrated(paragraph))
        if scene := pos.visit.scene:
            for way in scene.choices:
                if not way.after and (lacking := barred(play.rules, pos.forces[0], pos.trek.marks, way)):
                    play.emit(Narrated(f"({way.label}: that would take {lacking}.)"))
            play.then(Decide(0))


class Decide(Ask, frozen=True, tag="decide"):
    topic: ClassVar[str] = "Encounters and camps"

    def menu(self, play: Play) -> list[Item[int]]:
        pos, ways = play.pos, _scene(play.pos)[0].choices
        free = (n for n, way in enumerate(ways) if not barred(play.rules, pos.forces[0], pos.trek.marks, way))
        return distinct(way_item(play.rules, pos, number) for number in free)

    def prompt(self, play: Play) -> str:
        return "What do you do?"

    def chosen(self, play: Play, answer: Item[int]) -> None:
        way = _scene(play.pos)[0].choices[answer.value]
        set_force(play, 0, self.force(play).paid(-way.cost))
        announce(play, 0, f"choose: {way.label}.")
        if way.odds:
            play.then(Chance(answer.value))
        else:
            befall(play, way.then)


class Chance(Step, frozen=True, tag="chance"):
    way: WayNumber

    def ask(self, play: Play) -> Roll:
        return D6

    def prompt(self, play: Play) -> str:
        scene, who = _scene(play.pos)
        return f"{who.name} needs {scene.choices[self.way].odds} or more."

    def roller(self, play: Play, die: int) -> int:
        return 0

    def rolled(self, play: Play, dice: Dice) -> None:
        scene, who = _scene(play.pos)
        way = scene.choices[self.way]
        told = (who.name, who.id, f"needs {way.odds}", dice, help_on(who, way))
        if succeeds(dice[0], who, way):
            play.emit(Rolled(0, *told, "It works", tone="good"))
            befall(play, way.then)
        else:
            play.emit(Rolled(0, *told, "It goes wrong", tone="bad"))
            befall(play, way.otherwise)


def befall(play: Play, effect: Effect) -> None:
    _, who = _scene(play.pos)
    for paragraph in effect.text.splitlines():
        play.emit(Narrated(paragraph))
    play.pos = replace(play.pos, story=effect.text)
    if effect.rested:
        force = play.pos.forces[0]
        set_force(play, 0, force.having(fighter.rested() for fighter in force.fighters))
        announce(play, 0, "are all rested.", "good")
    charge(play, effect.pay, effect.heart, effect.lead)
    if effect.mark:
        play.pos = replace(play.pos, trek=replace(play.pos.trek, marks=(*play.pos.trek.marks, effect.mark)[-200:]))
    _befall_fighter(play, effect, who.id)
    grant(play, 0, effect)


def _befall_fighter(play: Play, effect: Effect, who: str) -> None:
    if effect.cures:
        fighter = play.pos.fighter(0, who)
        cured = replace(fighter, traits=tuple(trait for trait in fighter.traits if not trait.injury), losses=0)
        record_change(play, 0, cured, "is cured of everything.", "good")
    for trait in (play.rules.growth.traits[key] for key in effect.gives):
        if can_take(play.rules, play.pos.fighter(0, who), trait):
            gain(play, 0, play.pos.fighter(0, who), trait)
    fighter = play.pos.fighter(0, who)
    set_fighter(play, 0, replace(fighter, experience=min(fighter.experience + effect.learns, MOST)))
    if effect.rolls:
        play.then(RollOn(0, who, effect.rolls))
    if effect.leaves and len(play.pos.forces[0].fighters) > 1:
        record_change(play, 0, play.pos.fighter(0, who), f"stays behind at {play.pos.name}.", "warn")
        play.pos = replace(play.pos, parted=(*play.pos.parted, play.pos.fighter(0, who)))
        set_force(play, 0, play.pos.forces[0].without(who))


def charge(play: Play, coins: int, heart: int, lead: int, lowest_heart: int = 1) -> None:
    """Lose coins, and gain or lose heart and days of lead."""
    force, trek = play.pos.forces[0], play.pos.trek
    if coins := min(coins, force.purse):
        set_force(play, 0, force.paid(-coins))
        announce(play, 0, f"lose {play.rules.coins(coins)}.", "warn")
    if trek.heart and (now := max(lowest_heart, min(trek.heart + heart, 30))) != trek.heart:
        announce(play, 0, f"{'take' if heart > 0 else 'lose'} heart: now {now}.", "good" if heart > 0 else "bad")
        trek = replace(trek, heart=now)
    if lead and trek.lead is not None:
        days = plural(abs(lead), "day")
        announce(play, 0, f"{'gain' if lead > 0 else 'lose'} {days} of their lead.", "good" if lead > 0 else "warn")
        trek = replace(trek, lead=max(0, min(trek.lead + lead, 30)))
    play.pos = replace(play.pos, trek=trek)
