"""The facts that tell one answer from another: blows and flanks, who could then charge whom, ground and leaders."""

from collections.abc import Iterator

from woth_tui.game.account import Account, Course, Fact, con, gain, harm, phrase, pro
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.ai.leading import after
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Use
from woth_tui.games.hexbattle.rules.abilities.catalogue import ABILITIES
from woth_tui.games.hexbattle.rules.abilities.defensive import HoldBack
from woth_tui.games.hexbattle.rules.abilities.universal import bolster_reach
from woth_tui.games.hexbattle.rules.combat import Blow, Shoot
from woth_tui.games.hexbattle.rules.deployment import PlaceLeader, WhoStarts
from woth_tui.games.hexbattle.rules.moves import Face, Move
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.orders import LeaderOrder, MoveLeader, Orders, ordered
from woth_tui.games.hexbattle.rules.state import Play, Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Aim, Window, success
from woth_tui.games.hexbattle.view.previews import best_blow, losses_changed, own_odds, preview
from woth_tui.games.hexbattle.view.shortcuts import arrived, best_use
from woth_tui.games.hexbattle.view.threats import Danger, dangers_to
from woth_tui.geometry.arcs import FACING_NAMES, arc, within
from woth_tui.geometry.hexes import AROUND, BOARD, DISTANCE, SECTION, SECTIONS
from woth_tui.text import percent, plural

LOSS = 0.08  # the worth of one loss, beside a unit
LATER = 0.6  # of what may happen next turn, beside what happens now
GROUND = {  # its words and its worth
    None: ("on open ground", 0),
    "hill": ("on a hill", 0.05),
    "forest": ("in a forest", 0.01),
    "rampart": ("behind a rampart", 0.04),
    "bridge": ("on a bridge", 0),
    "ford": ("in a ford", -0.05),
}


def account(course: Course[Position, Rules]) -> Account:
    play, answer = course.choices[-1]
    pos, rules, end = course.start.pos, play.rules, course.end.pos
    if isinstance(step := play.step, Window | Aim) and not isinstance(answer, Word):
        return _ability(play, step.moment, best_use(play, step.moment, step.choices(play)[answer]))
    match play.step, answer:
        case _, Blow(target=target):
            return Account(list(_blow(pos, rules, answer)), targets=(target,))
        case Shoot(), _:
            return Account([con("attack", "the rest hold their fire")])
        case Window(moment), Word():
            return Account(list(_passing(play, moment)))
        case Orders(), Word.END:
            idle = len(ordered(pos))
            words = f"leaves {plural(idle, 'unit')} without orders" if idle else "the leaders stay where they are"
            return Account([pro("steady", "nobody steps into new danger"), con("idle", words, -0.01)])
        case HoldBack(unit), int(silenced):
            losses = own_odds(pos, rules, Blow(silenced, unit)).losses
            return Account([harm("attack", ("gives up dealing ", f"{losses:.1f}", ""), -LOSS * losses)])
        case WhoStarts(), Word.THEY_START:
            return Account([pro("order", "you see the enemy's choice before you make yours", 0.02)])
        case WhoStarts(), _:
            return Account([con("order", "the enemy sees your choice before making its own")])
        case (MoveLeader(leader) | PlaceLeader(leader), _) | (Orders(), LeaderOrder(leader)):
            plan = f"to {BOARD.names[answer]}" if course.choices[1:] else ""
            cell = answer if isinstance(answer, int) else end.leaders[leader].hex
            return Account(list(_leader(pos, pos.with_leader(leader, hex=cell), rules, leader)), plan)
        case _, Word():
            return Account([Fact("effect", phrase(preview(play, answer).lines[-1]))])
    units = _shifted(pos, end, course.side)
    if isinstance(play.step, Move | Face):
        units = [play.step.unit]
    if len(units) != 1:
        line = gain("line", ("one order moves ", f"{len(units)} units", ""), 0.03 * len(units))
        return _manoeuvre(pos, end, rules, units, play.text(answer) if course.choices[1:] else "", [line])
    return _manoeuvre(pos, end, rules, units, _plan(course, units[0]), [])


def _plan(course: Course[Position, Rules], number: int) -> str:
    """Where a unit goes and how it faces, as far as the answer's own label does not say."""
    (play, answer), unit = course.choices[0], course.end.pos.units[number]
    facing = f"facing {FACING_NAMES[unit.facing]}"
    if isinstance(play.step, Face):
        return ""
    if isinstance(play.step, Move) and play.step.how == "order":
        return "" if arrived(play, answer).units[number].facing == unit.facing else f"{facing} instead"
    if isinstance(play.step, Move) or _stays(play.pos, course.end.pos, number):
        return facing
    return f"to {BOARD.names[unit.hex]}, {facing}"


def _name(pos: Position, number: int) -> str:
    unit = pos.units[number]
    return f"{unit.name} {BOARD.names[unit.hex]}" if unit.state == "field" else f"{unit.name} in reserve"


def _stays(before: Position, pos: Position, number: int) -> bool:
    return before.units[number].state == "field" and before.units[number].hex == pos.units[number].hex


def _shifted(before: Position, pos: Position, side: int) -> list[int]:
    """A side's units that have moved, turned or come on."""
    fielded = (n for n in pos.layout.fielded[side] if n < len(before.units))
    return [n for n in fielded if before.units[n].state != "field" or before.stand(n) != pos.stand(n)]


def _blow(pos: Position, rules: Rules, blow: Blow) -> Iterator[Fact]:
    odds, numbers, target = own_odds(pos, rules, blow), blow.attack(pos, rules), _name(pos, blow.target)
    verb, cell = "shoots" if blow.shooting else "hits", BOARD.names[pos.units[blow.target].hex]
    whom = f"{target}'s {numbers.advantage}" if numbers.advantage in ("flank", "rear") else target
    yield gain("attack", (f"{verb} {whom} for ", f"{odds.losses:.1f}", ""), LOSS * odds.losses)
    if odds.routs >= 0.005:
        yield gain("rout", ("", percent(odds.routs), f" to rout {cell}"), odds.routs)
    else:
        yield con("rout", f"{cell} is all but sure to stand")
    if numbers.advantage and numbers.advantage not in ("flank", "rear"):
        yield pro("advantage", f"has Advantage ({numbers.advantage})", 0.03)
    if any(modifier.reason == "flanked" for modifier in numbers.modifiers):
        yield con("flanked", "its Attacks are halved while it is flanked", -0.03)


def _manoeuvre(
    before: Position, pos: Position, rules: Rules, units: list[int], plan: str, facts: list[Fact]
) -> Account:
    """What units can do where they end up, and what can be done to them."""
    if not units:
        return Account([con("idle", "moves no unit")], plan)
    blows = [blow for number in units if (blow := best_blow(pos, rules, number))] if pos.round else []
    if blows:
        facts += _blow(pos, rules, max(blows, key=lambda blow: own_odds(pos, rules, blow).losses))
    elif pos.round:
        facts.append(con("attack", "attacks nobody"))
    facts += _exposure(before, pos, rules, units)
    if len(units) == 1:
        facts += _footing(before, pos, units[0])
    facts += _bearing(pos, units)
    return Account(facts, plan, tuple(units), tuple(blow.target for blow in blows))


def _exposure(before: Position, pos: Position, rules: Rules, units: list[int]) -> Iterator[Fact]:
    """Each enemy's worst next turn. Its worth is the change, since other units might move instead."""
    fielded = [number for number in units if before.units[number].state == "field"]
    old = {danger.enemy: danger.losses for danger in dangers_to(before, rules, fielded)} if fielded else {}
    now = {danger.enemy: danger for danger in dangers_to(pos, rules, units)}
    for enemy in pos.layout.fielded[1 - pos.units[units[0]].side] + [n for n in now if pos.units[n].state != "field"]:
        danger = now.get(enemy)
        worth = LATER * LOSS * (old.get(enemy, 0) - (danger.losses if danger else 0))
        if danger:
            yield harm("threat", (_threat(pos, danger, units), f"{danger.losses:.1f}", ""), worth, enemy)
        else:
            words = f"out of reach of {_name(pos, enemy)}" if now else "out of every enemy's reach"
            yield pro("threat", words, worth, enemy)


def _threat(pos: Position, danger: Danger, units: list[int]) -> str:
    cell = BOARD.names[pos.units[danger.target].hex]
    whom = "it" if len(units) == 1 else cell
    if danger.arc != "front":
        whom = f"its {danger.arc}" if len(units) == 1 else f"{cell}'s {danger.arc}"
    return f"{_name(pos, danger.enemy)} {danger.verb} {whom} for "


def _footing(before: Position, pos: Position, number: int) -> Iterator[Fact]:
    unit, old = pos.units[number], before.units[number]
    start = old.hex if old.state == "field" else None
    words, worth = GROUND[pos.field.ground.get(unit.hex)]
    change = worth - (0 if start is None else GROUND[pos.field.ground.get(start)][1])
    yield Fact("ground", words, change, number, tone=1 if worth > 0 else -1 if worth < 0 else 0)
    friends = (AROUND[unit.hex] & pos.layout.held[unit.side]).bit_count()
    had = 0 if start is None else (AROUND[start] & before.layout.held[unit.side]).bit_count()
    words = f"beside {plural(friends, 'friend')}" if friends else "with no friend beside it"
    yield Fact("friends", words, 0.005 * (friends - had), number)
    if not pos.mission or pos.mission.scored:
        marker = pos.armies[1 - unit.side].marker
        if unit.hex == marker:
            yield pro("marker", "on the enemy's marker, for a victory point", 0 if start == marker else 0.8, number)
        elif start is not None and start == marker:
            yield con("marker", "gives up the marker's victory point", -0.8, number)
        elif marker is not None:
            gap = DISTANCE[unit.hex][marker]
            closer = 0 if start is None else DISTANCE[start][marker] - gap
            words = f"{plural(gap, 'hex', 'hexes')} from the enemy's marker"
            yield Fact("marker", words, 0.01 * closer if gap <= 4 else 0, number)


def _bearing(pos: Position, units: list[int]) -> Iterator[Fact]:
    """The nearest enemy: how far it is, and which side is turned to it."""
    enemies = pos.layout.fielded[1 - pos.units[units[0]].side]
    if pairs := [(DISTANCE[pos.units[n].hex][pos.units[enemy].hex], n, enemy) for n in units for enemy in enemies]:
        gap, number, enemy = min(pairs)
        unit, name = pos.units[number], _name(pos, enemy)
        yield Fact("gap", f"{plural(gap, 'hex', 'hexes')} from {name}" if gap > 1 else f"next to {name}")
        side = arc(unit.hex, unit.facing, pos.units[enemy].hex)
        if side == "front":
            yield pro("facing", f"faces {name}")
        else:
            yield con("facing", f"turns its {'back' if side == 'rear' else f'{side} flank'} to {name}", -0.02)


def _leader(before: Position, pos: Position, rules: Rules, number: int) -> Iterator[Fact]:
    """Worths are the change from where he stood."""
    old = {fact.kind: fact.worth for fact in _leading(before, rules, number)}
    for fact in _leading(pos, rules, number):
        yield fact._replace(worth=fact.worth - old.get(fact.kind, 0), subject=number)


def _leading(pos: Position, rules: Rules, number: int) -> Iterator[Fact]:
    leader, unit = pos.leaders[number], pos.joined(number)
    if leader.hex is None:
        return
    friends = pos.layout.held[leader.side]
    if unit is None:
        covered = (friends & within(leader.hex, bolster_reach(rules))).bit_count()
        yield pro("joined", "safe on his own")._replace(turned="adds no Attacks on his own")
        if covered:
            yield gain("bolster", ("can bolster ", plural(covered, "unit"), ""), 0.02 * covered)
        else:
            yield con("bolster", "can bolster nobody")
    else:
        name, attacks, fighting = _name(pos, unit), rules.battle.leader_attacks, unit in pos.layout.foes
        words = f"adds {plural(attacks, 'Attack')} to {name}" if attacks else f"joins {name}"
        yield pro("joined", words + (" in its melee" if fighting else ""), 0.03 + (0.1 if fighting else 0))
        yield con("bolster", f"can bolster only {BOARD.names[leader.hex]}", 0.02)
        if (
            fighting
            and rules.battle.leader_falls
            and pos.units[unit].strength <= stats(rules, pos.units[unit]).strength / 2
        ):
            yield con("peril", f"may fall with {name}, down to {pos.units[unit].strength}", -0.2)
    for ability in (rules.council.abilities[key] for key in leader.abilities):
        if ability.reach:
            count = (friends & within(leader.hex, ability.reach)).bit_count()
            yield gain(ability.name, (f"{ability.name} reaches ", plural(count, "unit"), ""), 0.01 * count)
    sections = " or ".join(name for name, cells in zip(SECTIONS, SECTION, strict=True) if cells >> leader.hex & 1)
    yield Fact("orders", f"gives an order in the {sections}")


def _ability(play: Play, moment: Moment, use: Use) -> Account:
    pos, rules, rule = play.pos, play.rules, ABILITIES[use.ability]
    leader, chance, name = pos.leaders[use.leader], success(pos, rules, moment, use), _name(pos, use.unit)
    if test := rule.retest(pos, rules, use):
        holds = chance * test.chance
        return Account([gain("holds", (f"{name} holds ", percent(holds), ""), holds)])
    there = after(pos, rules, moment, use, policy.best)
    told = Account([])
    if shifted := _shifted(pos, there, leader.side):
        told = _manoeuvre(pos, there, rules, shifted[:1], "", [])
        unit = there.units[shifted[0]]
        turned = _stays(pos, there, shifted[0])
        how = f"facing {FACING_NAMES[unit.facing]}" if turned else f"to {BOARD.names[unit.hex]}"
        told = told._replace(plan=f"{unit.name} {how}")
    changes = (
        losses_changed(pos, there, rules, use, moment) if pos.round and pos.units[use.unit].state == "field" else []
    )
    sign = 1 if pos.units[use.unit].side == leader.side else -1
    for verb, old, new in changes:
        worth = sign * chance * LOSS * (new - old if verb == "deals" else old - new)
        told.facts.append(
            Fact(
                verb,
                f"{BOARD.names[pos.units[use.unit].hex]} {verb} {new:.1f}, not {old:.1f}",
                worth,
                tone=1 if worth > 0 else -1,
            )
        )
    if not told.facts:
        effect = phrase(rules.ability_text(use.ability).split(". ")[0].split(": ", 1)[-1])
        told.facts.append(pro("effect", f"{name}: {effect[:1].lower()}{effect[1:]}", 0.1))
    if chance < 1:
        told.facts.append(harm("works", ("the attempt fails ", percent(1 - chance), ""), -0.05 * (1 - chance)))
    if pos.round and leader.side != pos.active:
        told.facts.append(con("spent", f"{leader.name} cannot then bolster this turn", -0.04))
    elif pos.round:
        told.facts.append(con("spent", "spends the leader's attempt", -0.01))
    return told


def _passing(play: Play, moment: Moment) -> Iterator[Fact]:
    pos = play.pos
    if moment.when == "failed-test" and moment.unit is not None:
        yield con("holds", f"{_name(pos, moment.unit)} breaks")
    if not pos.round:
        yield Fact("effect", "leaves the army as it stands")
    elif play.choice.player != pos.active:
        yield pro("spent", "keeps the leaders free to bolster")
    else:
        yield pro("spent", "keeps the leaders' attempts for later this turn")
