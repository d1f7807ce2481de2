"""What a printed sheet needs to be played from: unit cards, the abilities in use, and the turn."""

from collections.abc import Iterator

from woth_tui.game.view import SIDES, Line, Panel, Span, line
from woth_tui.games.hexbattle.rules.attacks import leadership_roll
from woth_tui.games.hexbattle.rules.habits.catalogue import HAZARD_HITS
from woth_tui.games.hexbattle.rules.state import Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.view.sentences import ground_text, habit_texts, perk_texts, profile
from woth_tui.geometry.arcs import FACING_NAMES
from woth_tui.geometry.hexes import BOARD


def _cards(pos: Position, rules: Rules, side: int) -> Iterator[Line]:
    for unit in (unit for unit in pos.units if unit.side == side):
        own = stats(rules, unit)
        counted = ", ".join(perk_texts(own.perks))
        where = f" at {BOARD.names[unit.hex]}, facing {FACING_NAMES[unit.facing]}" if unit.state == "field" else ""
        yield line(Span(unit.name, "bold"), f"{where}  Strength ", "[ ]" * unit.strength)
        yield line(f"  {profile(own)}", f" (counting {counted})" if counted else "")
        yield from (line(f"  {text}") for text in habit_texts(unit))
    for number, leader in enumerate(pos.leaders):
        if leader.side == side:
            where = "" if leader.hex is None else f" at {BOARD.names[leader.hex]}"
            abilities = "".join(f", {rules.council.abilities[key].name}" for key in leader.abilities)
            title = Span(f"{'Commander' if leader.rank else 'Warlord'} {leader.name}", "bold")
            yield line(title, f"{where}: Leadership {leadership_roll(pos, rules, number).needs}{abilities}")


def _abilities(pos: Position, rules: Rules) -> Iterator[Line]:
    bought = {key for leader in pos.leaders for key in leader.abilities}
    yield line("Each leader has one attempt in each side's turn. It works on 2D6 at or under his Leadership.")
    for key, ability in rules.council.abilities.items():
        if key in bought or not ability.list:
            notes = [*([f"reach {ability.reach}"] if ability.reach else []), *([] if ability.roll else ["no roll"])]
            yield line(
                Span(ability.name, "bold"), f" ({', '.join(notes)})" if notes else "", f": {rules.ability_text(key)}"
            )


def _turn(pos: Position, rules: Rules) -> list[str]:
    n = rules.battle
    ending = (
        f"A point for each unit destroyed, the Warlord slain and a marker held. {pos.target} or more and a lead win "
        f"as a round ends; otherwise the side ahead after round {n.rounds}, or the second player."
    )
    if pos.mission:
        ending = (
            "As a round ends: unengaged units roll their Attacks at a prop that they must destroy, hitting on 4+; a "
            f"hazard gives {HAZARD_HITS} hits, saved as usual; places are held. "
            "A carrier has half its Move, rounded up."
        )
    return [
        f"{pos.armies[pos.first].name} has the first turn of each round.",
        f"1. Movement. Each section has {n.section_orders} order, and one for each leader in it. An order moves and "
        "turns an unengaged unit, or advances a line one hex. Entering an enemy's front hex ends a move. "
        f"Leaders move {n.leader_move}, with no order.",
        "2. Shooting. Unengaged shooters fire at an unengaged enemy in range, in sight and in their front arc.",
        f"3. Melee. Each engaged unit rolls its Attacks, +{n.leader_attacks} with a leader, halved if it is flanked.",
        f"Dice hit on {n.hit}+, or {n.hit_with_advantage}+ with Advantage: on a flank or rear, from a hill, or against "
        "a ford. Each hit not saved costs 1 Strength.",
        f"4. Break Tests. A unit that lost {n.test_after} or more this turn breaks if 2D6 is over its Leadership.",
        f"A joined leader dies on {n.leader_struck} or less on 2D6 when his unit loses Strength, and on "
        f"{n.leader_falls} or less on a D6 when it is destroyed.",
        ending,
    ]


def sheet(pos: Position, rules: Rules) -> list[Panel]:
    kinds = dict.fromkeys(patch.kind for patch in pos.field.patches)
    panels = [
        *(Panel(army.name, list(_cards(pos, rules, side)), SIDES[side]) for side, army in enumerate(pos.armies)),
        Panel("Abilities", list(_abilities(pos, rules))),
        Panel("Ground", [line(ground_text(rules, kind)) for kind in kinds]),
        Panel("The turn", [line(text) for text in _turn(pos, rules)]),
    ]
    return [panel for panel in panels if panel.lines]
