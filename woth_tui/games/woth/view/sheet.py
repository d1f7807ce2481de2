"""What a printed sheet needs of W.O.T.H: a card for each figure, the turn, and the tables."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from woth_tui.engine.values import bonus, total
from woth_tui.game.view import SIDES, Panel, line
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.hits import rush_inches
from woth_tui.games.woth.rules.lobs import fighting_modifiers
from woth_tui.games.woth.rules.odds import plain_perks
from woth_tui.games.woth.rules.scoring import points_matter
from woth_tui.games.woth.rules.state import Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view import tricks
from woth_tui.games.woth.view.log import title
from woth_tui.games.woth.view.sentences import conditions, perk_text

EFFECTS = {
    "slumped": "It loses all its Blood.",
    "crippled": '+1 Blood (+2 if Crippled already), and it Rushes {crippled_rush}".',
    "thrown": '+1 Blood. The attacker may move it {thrown}"; a figure in its way is hit.',
    "discombobulated": "+1 Blood. It misses its next turn; till then it loses Scraps and saves in enemy turns.",
    "enraged": "+D3 Blood.",
    "blinded": "It never Lobs again.",
    "confused": "+1 Blood, and it changes sides.",
    "dead": "It dies. Its closest ally gains 1 Blood.",
    "butchered": "It dies. All its allies gain 1 Blood.",
    "berserk": 'It dies. Its enemies within {blast}" gain 1 Blood.',
    "explodes": 'It dies. Everyone within {blast}" gains 1 Blood.',
    "burn-out": "It dies.",
    "cool-off": "It loses all its Blood.",
    "block": "Its owner may give 1 Blood to it or to the attacker.",
    "dodge": 'It may move {dodge}".',
    "counter": "The attacker takes damage, with no save.",
    "super-counter": "The attacker dies: roll for how.",
}
IN_MISSIONS = (
    "A turn is one tribe's. A carrier Rushes {burden} inches less, and drops its load if Thrown or Confused.",
    "No move ends on or crosses a prop that is in the way.",
    "As its turn ends, a figure beside a prop to destroy, and touching no enemy, rolls 1 + Blood dice: each 4+ hits.",
    "As its turn ends, a figure in a hazard is hit.",
    "A boss that would die crosses off a spare life and loses all its Blood instead.",
    "A boss, or a figure that an objective names, never changes sides.",
)


def _panel(heading: str, rows: Iterable[str]) -> Panel:
    return Panel(heading, [line(row) for row in rows])


def _card(pos: Position, rules: Rules, figure: Figure) -> Panel:
    calm = replace(figure, blood=0)
    lob, scrap = (total(fighting_modifiers(rules, calm, stat)) for stat in ("lob", "scrap"))
    to_lob, save = "never" if figure.blinded else f"{lob:+}", bonus(figure.perks, "save")
    rows = [
        f"{figure.rank} of {pos.tribes[figure.side]}",
        f'Lob {to_lob}, Scrap {scrap:+}, save {save:+}, Rush {rush_inches(rules, calm)}"',
        "Blood " + " ".join("[x]" if n < figure.blood else "[ ]" for n in range(limit(rules, figure))),
    ]
    if figure.lives:
        rows.append("Spare lives" + " [ ]" * figure.lives)
    rows += [*conditions(figure), *map(perk_text, plain_perks(figure.perks)), *tricks.sentences(figure)]
    return Panel(figure.name, [line(row) for row in rows], SIDES[figure.side])


def _table(rules: Rules, heading: str, rows: Mapping[str, str]) -> Panel:
    numbers = {name: getattr(rules.numbers, name) for name in rules.numbers.__struct_fields__}
    ordered = sorted(rows.items(), key=lambda row: int(row[0]))
    return _panel(heading, (f"{roll} {title(key)}: {EFFECTS[key].format(**numbers)}" for roll, key in ordered))


def _turn(pos: Position, rules: Rules) -> Panel:
    numbers = rules.numbers
    rows = [
        "Blood adds to a figure's Lobs, Scraps, saves and inches of Rush.",
        "1. Enrage: one of your figures gains 1 Blood.",
        f"2. Lob: each may throw at any enemy, and hits on {numbers.lob_needs}+ on a D6.",
        "   A natural 1 misses, and so does a natural 2 if the target is not wholly visible.",
        "3. Rush: each may move.",
        "4. Scrap: each may fight each enemy that it touches. Both roll a D6; the lower is hit, or on a tie both.",
        "   Each earlier Scrap in this phase is -1.",
        "A figure that is hit rolls a save. On a natural 1, or a total too low for the table, roll damage.",
    ]
    if points_matter(pos):
        rows.append(
            f"Points: a Chief {rules.chief.points}, any other {rules.grunt.points}, "
            f"touching a piece that an enemy started at {numbers.raid_points}."
        )
    if pos.mission is None:
        rows.append(f"At {numbers.target_score} points you win, unless the enemy gets there too in one more turn.")
    return _panel("A turn", rows)


def sheet(pos: Position, rules: Rules) -> list[Panel]:
    return [
        *(_card(pos, rules, figure) for figure in pos.figures),
        _turn(pos, rules),
        _table(
            rules,
            "Saves (D6 + Blood)",
            {str(lowest): save for save, lowest in rules.saves.items() if lowest and save != "failed"},
        ),
        _table(rules, "Damage (2D6)", rules.damage),
        _table(rules, "Too much Blood (D6, for a token with no box)", rules.too_much_blood),
        _panel("Super Counter (D6)", [", ".join(f"{die} {title(how)}" for die, how in rules.super_counter.items())]),
        *(
            [_panel("In a mission", (row.format(burden=rules.numbers.burden) for row in IN_MISSIONS))]
            if pos.mission
            else []
        ),
    ]
