"""The cards and rules that a printed scenario needs."""

from woth_tui.game.view import SIDES, Line, Panel, Span, line
from woth_tui.games.deadwars.rules.mission import BLOWS, HAZARD_DANGER, fighter_of, with_figure
from woth_tui.games.deadwars.rules.movement import BURDEN
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.rounds import DIES, GETS_UP
from woth_tui.games.deadwars.rules.state import OFF, Figure, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view import tricks
from woth_tui.games.deadwars.view.cards import item_effects, item_notes, kit_line, stat_line
from woth_tui.games.deadwars.view.log import label
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.rules.steps import HITS_PROP


def sheet(pos: Position, rules: Rules) -> list[Panel]:
    cards = [[_card(pos, rules, figure) for figure in pos.figures if figure.side == side] for side in (0, 1)]
    for trigger in pos.mission.plan.triggers if pos.mission else ():
        for arrival in trigger.bring:
            side = SIDES.index(arrival.side)
            for _ in range(arrival.count):
                pos = with_figure(pos, rules, fighter_of(rules, arrival, pos.figures), side, OFF, arrival.hurt)
                cards[side].append(_card(pos, rules, pos.figures[-1], ", a reinforcement"))
    items = {item.name: item for figure in pos.figures for item in profile(rules, figure).items}
    kit = [
        line(Span(f"{name}: ", "bold"), " ".join([f"{item_effects(item)}.", *item_notes(rules, item)]))
        for name, item in sorted(items.items())
    ]
    return [
        *(Panel(pos.names[side], [row for card in cards[side] for row in card], SIDES[side]) for side in (0, 1)),
        *([Panel("Kit (its bonuses are in the cards already)", kit)] if kit else []),
        Panel("A round", [line(text) for text in _sequence(pos, rules)]),
    ]


def _card(pos: Position, rules: Rules, figure: Figure, note: str = "") -> list[Line]:
    kit = profile(rules, figure)
    where = note if figure.cell == OFF else f", at {TABLE.names[figure.cell]}"
    return [
        line(Span(f"{label(figure)} {figure.name}", "bold"), f", {kit.race.name}{where}. Lives ", "[ ]" * figure.lives),
        line(f"{stat_line(kit, pos.aimed_shots)}. Has {kit_line(kit)}."),
        *map(line, tricks.notes(rules, figure)),
    ]


def _sequence(pos: Position, rules: Rules) -> list[str]:
    battle = rules.battle
    found = [
        "1. Put every figure in a bag, and draw them one at a time.",
        f"2. The figure declares an action, may add gods' dice, and rolls {battle.dice} dice and those. "
        "Each that reaches its stat is 1 AP. A 6 always does, and a 1 never.",
        f'Sprint: 1 AP moves {battle.sprint}". Charge: 1 AP moves {battle.charge}" or attacks in contact. '
        f'Assault: 2 AP move {battle.assault}" and shoot. Shoot: 1 AP is a shot at anyone in sight. '
        f"In any action 1 AP blocks 1 danger; in a Dodge, {battle.dodge}.",
        f"Each attack is 1 danger. Hard cover saves a shot on {battle.hard_cover}+, and soft on {battle.soft_cover}+; "
        "then armour saves. Walls stop movement and sight.",
        "Only a Sprint leaves contact, and each 1 rolled for it costs a life.",
        "3. Each danger that it has not blocked costs it a life. With none, it is knocked out: "
        f"when drawn, it dies on a {DIES}, and gets up with 1 life on a {GETS_UP}.",
        f"4. When the bag is empty, a side alone within {battle.shrine_reach}\" of a shrine earns a gods' die.",
    ]
    if pos.mission is None:
        return [*found, f"After round {battle.rounds}, whoever has earned more wins. With nobody standing, you lose."]
    if any(prop.hits for prop in pos.mission.plan.props):
        found.append(
            f"Then each figure beside a prop that it must destroy, and out of contact, rolls {BLOWS} dice, or "
            f"{BLOWS + 1} with a melee weapon or Blast. Each {HITS_PROP}+ is a hit."
        )
    if pos.mission.plan.hazards:
        found.append(f"Then each figure in a hazard takes {HAZARD_DANGER} danger, with no saves.")
    if any(prop.carried for prop in pos.mission.plan.props):
        found.append(f"A carrier's moves are each {BURDEN}\" shorter. It drops its prop when it is knocked out.")
    return found
