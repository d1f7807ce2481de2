"""The position in sentences."""

from woth_tui.engine.values import Perk, total
from woth_tui.engine.wording import filled
from woth_tui.games.hexbattle.generator.view.board import GLYPHS
from woth_tui.games.hexbattle.rules.abilities.effects import HOOKS
from woth_tui.games.hexbattle.rules.attacks import leadership_roll, save_needed
from woth_tui.games.hexbattle.rules.habits.catalogue import HABITS, habits
from woth_tui.games.hexbattle.rules.options import leader_text
from woth_tui.games.hexbattle.rules.orders import orders_left
from woth_tui.games.hexbattle.rules.state import ROOTED, SURPRISE, Effect, Position, Unit, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules, Stats
from woth_tui.geometry.arcs import FACING_NAMES, arc
from woth_tui.geometry.hexes import BOARD, DISTANCE, SECTION, SECTIONS
from woth_tui.text import plural

GROUND = {
    None: "Open ground.",
    "forest": "Forest ends a move and blocks sight past it. It gives {cover:+} to saves against shooting.",
    "hill": "A hill gives Advantage over an enemy not on one, and blocks sight past it.",
    "river": "A river is impassable.",
    "bridge": "A bridge is open ground.",
    "ford": "A ford ends a move, and enemies have Advantage over a unit in it.",
    "rampart": "A rampart. It gives {cover:+} to saves against attacks from the enemy's side of the board.",
}
ABSENT = {
    "unplaced": "to be placed",
    "ambush": "in ambush",
    "flank": "on a flank march",
    "destroyed": "destroyed",
    "escaped": "escaped",
}


def effect_name(rules: Rules, effect: Effect) -> str:
    special = {SURPRISE: "Surprise", ROOTED: "Cannot move"}
    name = special.get(effect.key) or HOOKS[effect.key].label or rules.council.abilities[effect.key].name
    return f"{name} ({effect.arc})" if effect.arc else name


def ending(pos: Position, effect: Effect) -> str:
    user = pos.armies[pos.leaders[effect.leader].side].name
    return {
        "phase": "this phase",
        "turn": "this turn",
        "next-turn": f"until {user}'s next turn",
        "movement": f"until {user} has moved",
        "attack": "until it attacks",
    }[effect.until]


def goal(pos: Position, rules: Rules) -> str:
    if pos.mission:
        return f"a mission of {plural(pos.mission.plan.turns, 'round')}"
    return f"{pos.target} to win; {rules.battle.rounds} rounds"


def profile(own: Stats) -> str:
    """A unit's numbers, with its perks counted in."""
    base, save = own.base, save_needed(own, own.save)
    parts = [
        f"Move {own.move}",
        f"Attacks {base.attacks + total(own.attacks)}",
        f"Save {save}+" if save < 7 else "no Save",
    ]
    parts.append(
        "no Break Tests" if base.leadership is None else f"Leadership {base.leadership + total(own.leadership)}"
    )
    if base.shots:
        parts.append(f"shoots {base.shots + total(own.shots)} dice {base.range} hexes")
    return ", ".join(parts)


def perk_texts(perks: tuple[Perk, ...]) -> list[str]:
    return [f"{perk.name} {perk.value:+} {perk.stat}" for perk in perks if perk.stat not in HABITS]


def habit_texts(unit: Unit) -> list[str]:
    return [f"{habit.name}: {habit.text.format(value)}." for habit, value in habits(unit)]


def _about_unit(pos: Position, rules: Rules, number: int) -> list[str]:
    unit = pos.units[number]
    own = stats(rules, unit)
    found = [
        f"{pos.armies[unit.side].name}'s {own.base.banner} banner, Strength {unit.strength} of {own.strength}, "
        f"facing {FACING_NAMES[unit.facing]}.",
        f"{profile(own)}.",
    ]
    if counted := perk_texts(own.perks):
        found.append(f"Counting {', '.join(counted)}.")
    found += habit_texts(unit)
    for foe in pos.layout.foes.get(number, ()):
        enemy = pos.units[foe]
        found.append(
            f"Engaged with {enemy.name} at {BOARD.names[enemy.hex]}, to its {arc(unit.hex, unit.facing, enemy.hex)}."
        )
    return found + [f"{effect_name(rules, effect)}, {ending(pos, effect)}." for effect in unit.effects]


def _about_leader(pos: Position, rules: Rules, number: int) -> str:
    leader = pos.leaders[number]
    names = [
        ability.name for key, ability in rules.council.abilities.items() if key in leader.abilities or not ability.list
    ]
    return (
        f"{pos.armies[leader.side].name}'s {leader_text(leader)}, {leader.name}, Leadership "
        f"{leadership_roll(pos, rules, number).needs}, {'no' if leader.attempted else 'one'} attempt left: "
        f"{', '.join(names + perk_texts(leader.perks))}."
    )


def ground_text(rules: Rules, ground: str | None) -> str:
    cover = rules.battle.forest_cover if ground == "forest" else rules.battle.rampart_cover
    return filled(GROUND[ground], {"cover": cover})


def describe(pos: Position, rules: Rules, cell: int) -> list[str]:
    unit, leader, ground = pos.layout.at.get(cell), pos.leader_at(cell), pos.field.ground.get(cell)
    brief, full = [], []
    if unit is not None:
        brief.append(f"{pos.units[unit].name} {pos.units[unit].strength}/{stats(rules, pos.units[unit]).strength}")
        brief += [habit.name for habit, _ in habits(pos.units[unit])]
        full += _about_unit(pos, rules, unit)
    if leader is not None:
        brief.append(pos.leaders[leader].name)
        full.append(_about_leader(pos, rules, leader))
    full.append(ground_text(rules, ground))
    for side, army in enumerate(pos.armies):
        if army.marker == cell:
            brief.append("marker")
            full.append(f"A victory marker: a point to {pos.armies[1 - side].name} while one of its units stands here.")
    sections = " and ".join(name for name, cells in zip(SECTIONS, SECTION, strict=True) if cells >> cell & 1)
    return [", ".join([*brief, ground] if ground else brief) or "open ground", *full, f"Section: {sections}."]


def look(pos: Position, rules: Rules) -> list[str]:
    north, south = (f"{army.name} {points(pos, side)}" for side, army in enumerate(pos.armies))
    found = [f"{north}, {south}; {goal(pos, rules)}."]
    if pos.orders:
        found.append(
            f"Orders left: {', '.join(f'{name} {n}' for name, n in zip(SECTIONS, orders_left(pos), strict=True))}."
        )
    for number, unit in enumerate(pos.units):
        if unit.state != "field":
            verb = "has" if unit.state == "escaped" else "is"
            found.append(f"{pos.armies[unit.side].name}'s {unit.name} {verb} {ABSENT[unit.state]}.")
            continue
        ground = pos.field.ground.get(unit.hex)
        about = _about_unit(pos, rules, number)
        enemies = [pos.units[n] for n in pos.layout.fielded[1 - unit.side]]
        if enemies and number not in pos.layout.foes:
            enemy = min(enemies, key=lambda enemy: DISTANCE[unit.hex][enemy.hex])
            about.append(f"Nearest enemy: {enemy.name}, {BOARD.way(unit.hex, enemy.hex)}.")
        where = BOARD.names[unit.hex] + (f" ({ground})" if ground else "")
        found.append(" ".join([f"{unit.name} at {where}:", about[0], *about[2:]]))
    for number, leader in enumerate(pos.leaders):
        if leader.hex is not None:
            found.append(f"At {BOARD.names[leader.hex]}, {_about_leader(pos, rules, number)}")
    for kind in GLYPHS:
        if cells := [BOARD.names[patch.hex] for patch in pos.field.patches if patch.kind == kind]:
            found.append(f"{kind.capitalize()}: {', '.join(cells)}.")
    return found + [
        f"{army.name} guards a marker at {BOARD.names[army.marker]}." for army in pos.armies if army.marker is not None
    ]
