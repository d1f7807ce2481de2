"""Where the computer stands its leaders, and which of their abilities it uses."""

from collections.abc import Callable

from woth_tui.engine.questions import Choice
from woth_tui.games.hexbattle.ai.marching import Survey
from woth_tui.games.hexbattle.ai.weights import WEIGHTS, blows, marches
from woth_tui.games.hexbattle.rules.abilities import POWERS
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Scene, Use
from woth_tui.games.hexbattle.rules.abilities.front import FromTheFront
from woth_tui.games.hexbattle.rules.abilities.universal import BolsterMorale
from woth_tui.games.hexbattle.rules.attacks import attack, break_test, forecast
from woth_tui.games.hexbattle.rules.moves import move_on
from woth_tui.games.hexbattle.rules.state import SURPRISE, Play, Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import as_turn_starts
from woth_tui.games.hexbattle.rules.windows import powers, success
from woth_tui.geometry.arcs import within
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import SECTION

Chooser = Callable[[Play], str]
BOLSTER = BolsterMorale.key


def posts(pos: Position, rules: Rules, number: int, cells: int) -> dict[int, float]:
    """How well a leader would stand in each of these hexes."""
    leader, lay, w, table = pos.leaders[number], pos.lay, WEIGHTS, rules.council.abilities
    side, units = leader.side, pos.units
    far = marches(lay.held[1 - side], pos.field.river)
    fighting = bits(units[n].hex for n in lay.fielded[side] if n in lay.foes)
    idle = lay.held[side] & ~fighting
    close = bits(cell for cell in cells_of(idle) if far[cell] <= 3)
    others = [
        each.hex for n, each in enumerate(pos.leaders) if n != number and each.side == side and each.hex is not None
    ]
    covered = 0
    for cell in others:
        covered |= 1 << cell if cell in lay.at else within(cell, table[BOLSTER].reach)
    # A section wants orders in proportion to the units that are free to take them.
    need = [(idle & section).bit_count() / (1 + sum(section >> cell & 1 for cell in others)) for section in SECTION]
    leads = any(isinstance(POWERS[key], FromTheFront) for key in leader.abilities)
    reach = max((table[key].reach for key in leader.abilities if "deployment" not in POWERS[key].moments), default=0)
    shooters = bits(units[n].hex for n in lay.fielded[side] if stats(rules, units[n]).base.shots) & idle
    served = fighting | (shooters if "rain-of-arrows" in leader.abilities else 0)
    life = 0.3 + 0.15 * len(leader.abilities) + (leader.rank == 0)

    scores = {}
    for cell in cells_of(cells):
        value = w.orders * max([min(need[s], 3) for s in range(3) if SECTION[s] >> cell & 1]) - 0.004 * far[cell]
        if reach:
            near = within(cell, reach)
            value += w.reach * min(2.5, (near & served).bit_count() + 0.3 * (near & close).bit_count()) ** 0.5
        if (unit := lay.at.get(cell)) is None:
            near = within(cell, table[BOLSTER].reach)
            cover = (near & fighting & ~covered).bit_count() + 0.4 * (
                near & (close & ~covered | fighting & covered)
            ).bit_count()
            value += w.bolster * cover**0.6
        else:
            heat = 1.0 if fighting >> cell & 1 else 0.4 if close >> cell & 1 else 0.05
            frailty = max(0.02, (1 + len(lay.foes.get(unit, ())) - 0.45 * units[unit].strength) / 3)
            value += heat * (w.bolster + w.join + w.front * leads - w.peril * life * frailty)
        scores[cell] = value
    return scores


def first_posts(pos: Position, rules: Rules, number: int, cells: int) -> dict[int, float]:
    """In set-up he also wants a use for his Deployment abilities."""
    scores = posts(pos, rules, number, cells)
    moment = Moment("deployment")
    if mine := powers(rules, pos.leaders[number].abilities, moment.when):
        for cell in scores:
            there = pos.with_leader(number, hex=cell)
            scenes = (Scene(there, rules, moment, number, power.key) for power in mine)
            scores[cell] += 0.1 * any(next(POWERS[scene.key].uses(scene), None) for scene in scenes)
    return scores


def promise(pos: Position, rules: Rules, number: int) -> float:
    """Before the battle: how soon and how hard a unit will fight from where it stands."""
    unit = pos.units[number]
    own = stats(rules, unit)
    far = marches(pos.lay.held[1 - unit.side], pos.field.river)[unit.hex]
    turns = max(0, far - max(1, own.base.range)) / own.move
    value = own.base.attacks * (9 - own.base.save) * unit.strength / 1000 + 0.1 * bool(unit.effect(SURPRISE))
    return value / (1 + 0.3 * turns)


def after(pos: Position, rules: Rules, moment: Moment, use: Use, choose: Chooser | None) -> Position:
    """The position if a use succeeds, with the choices it leads to made by `choose`, or left open."""
    trial = Play(rules, pos, ())
    POWERS[use.ability].apply(trial, use, moment)
    trial = Play(rules, trial.pos, trial.stack[::-1])
    while choose and isinstance(trial.question, Choice):
        trial.choose(choose(trial))
    return trial.pos


def outlook(pos: Position, rules: Rules, side: int, units: set[int], shooting: bool) -> float:
    """The active side's attacks this turn against the other's next turn, once the effects that must end have ended."""
    active = pos.active
    later = as_turn_starts(pos, 1 - active)
    balance = blows(pos, rules, units, active, shooting) - blows(later, rules, units, 1 - active)
    return balance if side == active else -balance


def forfeit(pos: Position, rules: Rules, number: int) -> float:
    """What a leader gives up by having no attempt left for Bolster Morale this turn."""
    leader, reach, worst = pos.leaders[number], rules.council.abilities[BOLSTER].reach, 0.0
    if leader.side == pos.active or leader.hex is None:
        return 0.0
    joined = pos.joined(number)
    for unit in [joined] if joined is not None else pos.lay.fielded[leader.side]:
        if unit in pos.lay.foes and within(leader.hex, reach) >> pos.units[unit].hex & 1:
            strikes = (attack(pos, rules, pos.stand(foe), pos.stand(unit)) for foe in pos.lay.foes[unit])
            worst = max(worst, sum(forecast(pos, rules, blow, unit).breaks for blow in strikes))
    return WEIGHTS.forfeit * worst


def use_worth(pos: Position, rules: Rules, moment: Moment, use: Use, choose: Chooser) -> float:
    """What trying it gains, allowing for the roll. More than 0 is worth doing."""
    side = pos.leaders[use.leader].side
    chance = success(pos, rules, moment, use)
    involved = {n for n in (use.unit, use.other) if n is not None}
    if use.ability == BOLSTER:
        test = break_test(pos, rules, use.unit, use.leader)
        return test.chance if test else 0.0
    if moment.when == "reserve":
        own = stats(rules, pos.units[use.unit])
        if use.ability == "flank-reserve":
            return (own.move - 1.5) * own.base.attacks / 100
        return 0.2 - promise(pos, rules, use.unit) + 0.03 * own.base.attacks
    if use.ability == "ambush-reserve":
        return 0.01  # last of all, when it has seen what the enemy does
    if use.ability == "flank-reserve":
        best = max(Survey(pos, rules, side).best(use.unit, move_on(pos, rules, use.unit)).values())
        return best - 0.25 + 0.15 * max(0, pos.round - 1) + (not pos.lay.fielded[side])
    changed = after(pos, rules, moment, use, choose if use.other is None else None)
    if moment.when == "deployment":
        return chance * sum(promise(changed, rules, n) - promise(pos, rules, n) for n in involved)
    near = involved | {foe for lay in (pos.lay, changed.lay) for n in involved for foe in lay.foes.get(n, ())}
    shooting = moment.when == "shooting"
    if shooting and side != pos.active:
        near.update(pos.lay.fielded[pos.active])
    gain = outlook(changed, rules, side, near, shooting) - outlook(pos, rules, side, near, shooting)
    if moment.when == "destroyed" and use.other in changed.lay.foes:
        gain += WEIGHTS.relief
    gain += 0.08 * (changed.units[use.unit].strength - pos.units[use.unit].strength)
    return chance * gain * (2 if use.ability == "change-facing" else 1)
