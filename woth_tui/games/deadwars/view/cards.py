"""Figures and items in words, for the battle screen, the builder and printed rosters."""

from woth_tui.engine.values import Perk
from woth_tui.games.deadwars.rules.actions import rerolls
from woth_tui.games.deadwars.rules.knacks.habits import HABITS
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, NUMBERS, Profile, stat
from woth_tui.games.deadwars.rules.tables import ACTIONS, Item, Rules, Trait
from woth_tui.text import plural

STAT_HEADS = (*(action.upper() for action in ACTIONS), "Lives", "Save")
_KNACKS: dict[str, str] = {key: each.name for table in (TRICKS, HABITS) for key, each in table.items()}


def stat_cells(kit: Profile, aimed: bool = False) -> tuple[str, ...]:
    """One text under each of `STAT_HEADS`."""
    stats = (f"{stat(kit, action, False, aimed)}+" for action in ACTIONS)
    return (*stats, str(kit.lives), f"{kit.save}+" if kit.save < NO_SAVE else "-")


def roll_words(needs: int) -> str:
    """A 1 always fails, so a stat better than 2+ is told as what it comes to."""
    again = rerolls(needs)
    return f"2+ with {plural(again, 'reroll')}" if again else f"{needs}+"


def stat_line(kit: Profile, aimed: bool = False) -> str:
    text = ", ".join(f"{word} {roll_words(stat(kit, action, False, aimed))}" for action, word in ACTIONS.items())
    return f"{text}, save {kit.save}+" if kit.save < NO_SAVE else text


def _perk_words(perk: Perk) -> str:
    if perk.stat in NUMBERS:
        return f"{perk.name} ({perk.value:+} {perk.stat.upper() if perk.stat in ACTIONS else perk.stat})"
    return _KNACKS[perk.stat]


def kit_line(kit: Profile) -> str:
    perks = (_perk_words(perk) for perk in kit.perks if perk.stat in NUMBERS or perk.value > 0)
    return ", ".join([*(item.name for item in kit.items), *perks]) or "basic weapons"


def item_effects(item: Item) -> str:
    effects = [f"{value:+} {action.upper()}" for action, value in item.bonus.items()]
    effects += [trait.title() for trait in item.traits]
    if item.range:
        effects.append(f'range {item.range}"')
    if item.save:
        effects.append(f"save {item.save}+")
    return ", ".join(effects)


def item_notes(rules: Rules, item: Item) -> list[str]:
    """What an item does, beyond its bonus."""
    unless = ", unless saved" if rules.battle.deadly_saves else ""
    most = f"; at most {rules.battle.deadly_limit} in an action" if rules.battle.deadly_limit else ""
    traits: dict[Trait, str] = {
        "sharpshot": "Sharpshot: the target gets no cover save.",
        "blast": f'Blast: each shot also endangers everyone within {rules.battle.blast}" of the target.',
        "reap": "Reap: each attack also endangers every other enemy in contact.",
        "deadly": f"Deadly: each 6 rolled is an attack that takes a life at once{unless}{most}.",
        "heals": "In a Sprint, 1 AP restores a life to the carrier or an ally in contact.",
    }
    notes = [traits[trait] for trait in item.traits]
    if item.range:
        notes.append(f'Reaches {item.range}"; the basic gun may be declared instead.')
    if item.save:
        against = "danger or Deadly attack" if rules.battle.deadly_saves else "danger"
        notes.append(f"Saves each {against} from an enemy on {item.save}+.")
    return notes
