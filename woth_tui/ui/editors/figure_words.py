"""What a Dead Wars figure can do, as the AP that it may expect rather than as target numbers."""

from woth_tui.game.view import Line, Span, line, pips
from woth_tui.games.deadwars.rules.odds import ap_spread, average
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, Profile, profile, stat
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.rules.tables import ACTIONS, Action, Item, Rules
from woth_tui.text import fit, percent

VERBS: dict[Action, str] = {"sp": "sprints", "ch": "charges", "as": "assaults", "sh": "shoots", "do": "dodges"}
ATTACKS: tuple[Action, ...] = ("sh", "ch", "as")
RACE = 9  # columns


def expected_ap(rules: Rules, kit: Profile, action: Action) -> float:
    return float(average(ap_spread(rules.battle.dice, stat(kit, action))))


def ap_text(rules: Rules, kit: Profile, action: Action) -> str:
    return f"{round(expected_ap(rules, kit, action), 1):g}"


def best_attack(rules: Rules, kit: Profile) -> str:
    action = min(ATTACKS, key=lambda action: stat(kit, action))
    return f"{VERBS[action]} with about {ap_text(rules, kit, action)} AP"


def saves(save: int) -> str:
    return percent((NO_SAVE - save) / 6)


def abilities(rules: Rules, kit: Profile, with_pips: bool) -> list[Line]:
    """A row for each action. There is a pip for each die, lit if it may be expected to give an AP."""
    found = []
    for action, verb in VERBS.items():
        words = line(f"{verb} with about ", Span(ap_text(rules, kit, action), "bold"), " AP")
        lit = pips(round(expected_ap(rules, kit, action)), rules.battle.dice, "good")
        found.append(line(lit, " ", words) if with_pips else words)
    return found + ([line(f"Saves {saves(kit.save)} of danger")] if kit.save < NO_SAVE else [])


def differences(rules: Rules, before: Profile, after: Profile) -> list[Line]:
    found = []
    for action, verb in VERBS.items():
        if stat(before, action) != stat(after, action):
            old, new = (ap_text(rules, kit, action) for kit in (before, after))
            change = f", up from {old}" if stat(after, action) < stat(before, action) else f", down from {old}"
            found.append(line(f"{verb.title()} with about ", Span(new, "bold"), " AP", change if old != new else ""))
    if before.save != after.save:
        found.append(line("Saves ", Span(saves(after.save), "bold"), f" of danger, not {saves(before.save)}"))
    return found


def item_gist(item: Item) -> str:
    effects = [f"{ACTIONS[action]} {value:+}" for action, value in item.bonus.items()]
    effects += [trait.title() for trait in item.traits]
    if item.range:
        effects.append(f'range {item.range}"')
    if item.save:
        effects.append(f"saves {saves(item.save)}")
    return ", ".join(effects)


def race_table(rules: Rules) -> tuple[Line, list[Line]]:
    """Its heads, and a row for each race with the AP that it may expect in each action."""
    heads, rows = (*ACTIONS.values(), "Lives", "Pts"), []
    for race in rules.races:
        kit = profile(rules, Fighter(race, race))
        cells = (*(ap_text(rules, kit, action) for action in ACTIONS), str(kit.lives), str(kit.points))
        figures = " ".join(cell.rjust(len(head)) for head, cell in zip(heads, cells, strict=True))
        rows.append(line(Span(fit(kit.race.name, RACE), "bold"), figures))
    return line(Span(fit("About AP", RACE) + " ".join(heads), "dim")), rows
