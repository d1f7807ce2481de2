"""A cell, or the whole position, in sentences."""

from woth_tui.game.view import Span
from woth_tui.games.deadwars.rules.ground import HARD, OPEN, SOFT, WALL, ground
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS
from woth_tui.games.deadwars.rules.movement import engaged
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import claimants, holder, shrine_name, shrines, surroundings
from woth_tui.games.deadwars.rules.state import OFF, Position, last_round
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.games.deadwars.view import tricks
from woth_tui.games.deadwars.view.cards import item_notes, kit_line, stat_line
from woth_tui.games.deadwars.view.log import ap_words, gods_dice, label, lives, side_name
from woth_tui.geometry.square import TABLE, XY, gap2

_GROUND_NAMES = {WALL: "wall", HARD: "hard cover", SOFT: "soft cover", OPEN: "open ground"}


def shrine_state(pos: Position, zone: int) -> Span:
    if (side := holder(pos, zone)) is not None:
        return side_name(pos, side)
    return Span("contested", "warn") if claimants(pos, zone) else Span("empty")


def _condition(pos: Position, who: int) -> str:
    figure = pos.figures[who]
    if figure.escaped:
        return "escaped"
    if not figure.lives:
        return "dead" if figure.dead else "knocked out"
    return lives(figure.lives) + (f", {len(figure.danger)} danger" if figure.danger else "")


def describe(pos: Position, rules: Rules, cell: int) -> list[str]:
    x, y = XY[cell]
    kind, battle = pos.terrain[y][x], rules.battle
    head, notes = _GROUND_NAMES[kind], []
    if kind == WALL:
        return [head, "A wall blocks movement and sight."]
    if kind != OPEN:
        save = battle.hard_cover if kind == HARD else battle.soft_cover
        notes.append(f"{head.capitalize()} saves on {save}+ against shots, for a figure on it or just behind it.")
    for number, site, zone in shrines(pos, rules):
        if zone >> cell & 1:
            if kind == OPEN:
                head = "shrine" if sum(surroundings(pos, 0)) >> cell & 1 else "near a shrine"
            state = shrine_state(pos, zone).text
            if holder(pos, zone) is not None:
                state = f"held by {state}"
            notes.append(f'Within {battle.shrine_reach}" of {shrine_name(number, site)}, which is {state}.')
    if (who := pos.at(cell)) is None:
        return [head, *notes]
    figure, kit = pos.figures[who], profile(rules, pos.figures[who])
    card = [f"{kit.race.name} of {pos.names[figure.side]}: {stat_line(kit, pos.aimed_shots)}.", f"Has {kit_line(kit)}."]
    card += [note for item in kit.items for note in item_notes(rules, item)]
    card += tricks.notes(rules, figure)
    if not figure.lives:
        card.append("When drawn, it dies on a 1 and gets up on a 6.")
    elif figure.danger:
        card.append("Each danger not blocked by the end of its next activation costs a life.")
    if who in pos.bag:
        card.append("Still in the bag this round.")
    return [f"{figure.name}: {_condition(pos, who)}", *card, *notes]


def _figure(pos: Position, rules: Rules, who: int) -> str:
    figure, table = pos.figures[who], ground(pos.terrain)
    kit = profile(rules, figure)
    facts = [f"{figure.name} ({label(figure)}), {kit.race.name} with {kit_line(kit)}", _condition(pos, who)]
    if figure.cell != OFF:
        facts.append(f"at {TABLE.names[figure.cell]}" + (", in the bag" if who in pos.bag else ""))
        if pos.act and pos.act.figure != who:
            facts.append(f"{TABLE.way(pos.actor.cell, figure.cell)} of {pos.actor.name}")
            cover = table.cover(pos.actor.cell, figure.cell)
            sight = f"in {cover} cover" if cover else "in plain sight"
            facts.append(sight if table.sees(pos.actor.cell, figure.cell) else "out of sight")
        if figure.standing and (enemies := engaged(pos, who)):
            facts.append(f"in contact with {' and '.join(pos.figures[other].name for other in enemies)}")
    if figure.used:
        facts.append(f"has used {' and '.join(TRICKS[key].name for key in figure.used)}")
    return " ".join(["; ".join(facts) + ".", *tricks.notes(rules, figure)])


def look(pos: Position, rules: Rules) -> list[str]:
    stage = f"Round {pos.round} of {last_round(pos, rules)}" if pos.round else "Set-up"
    found = [f"{stage}. The table: {pos.place}."]
    active = pos.actor if pos.act else None
    for side in (0, 1):
        edge = f", from the {pos.edges[side]}" if pos.edges else ""
        found.append(f"{pos.names[side]}{edge}: {pos.earned[side]} earned, {gods_dice(pos.gods[side])} to spend.")
        found += [_figure(pos, rules, who) for who, figure in enumerate(pos.figures) if figure.side == side]
    for number, cell, zone in shrines(pos, rules):
        way = f", {TABLE.way(active.cell, cell)} of {active.name}" if active and gap2(active.cell, cell) else ""
        found.append(f"T{shrine_name(number, cell)[1:]}{way}: {shrine_state(pos, zone).text}.")
    if pos.act and pos.act.action and pos.act.dice:
        found.append(f"{pos.actor.name} has {ap_words(pos.act.ap, pos.act.deadly)} left to {ACTIONS[pos.act.action]}.")
    return found
