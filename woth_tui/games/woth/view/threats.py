"""What the enemy could do in its next turn: Rush and then Scrap, or Lob."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from woth_tui.engine.values import total
from woth_tui.game.view import Line, Span, Threat, line
from woth_tui.games.woth.rules import odds, turn
from woth_tui.games.woth.rules.blood import in_blast, limit
from woth_tui.games.woth.rules.habits import Habit, on_the_table
from woth_tui.games.woth.rules.hits import free_within, in_range, laden, rush_inches, rush_range
from woth_tui.games.woth.rules.state import OFF, PIECES, Figure, Piece, Position, Terrain, moved, occupied, tribe
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view import tricks
from woth_tui.games.woth.view.names import listed, named
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CELLS, CONTACT, gap2, spread
from woth_tui.text import percent

_BARE = Terrain((Piece("none"),) * PIECES)


class Attack(NamedTuple):
    kills: float
    who: int
    target: int


@lru_cache(maxsize=4096)
def _kills(rules: Rules, attacker: Figure, target: Figure, scrap: bool) -> float:
    pos = Position(tribes=("a", "b"), figures=(attacker, target), terrain=_BARE)
    kills = odds.hit_deaths(pos, rules, 0, 1)[0]
    if not scrap or target.discombobulated:
        return float(kills)
    # Ten times as fast as `scrap_deaths`, since the two hits of a tie are each followed alone.
    _, countered = odds.hit_deaths(pos, rules, 1, 0)
    mine, theirs = turn.scrap_between(0, 1, ()).modifiers(pos, rules)
    wins, ties, losses = odds.scrap_throws(total(mine) - total(theirs))
    return float(wins * kills + losses * countered + ties * (kills + countered - kills * countered)) / 36


def kill_chance(rules: Rules, attacker: Figure, target: Figure, scrap: bool) -> float:
    """By a Scrap, or by a rock that has hit. It is remembered for like figures, wherever they stand."""
    cell = 1 if scrap or in_blast(rules, attacker, target) else CELLS[-1]
    return _kills(rules, odds.anonymous(attacker, 0, 0), odds.anonymous(target, 1, cell, target.discombobulated), scrap)


def _enemies(pos: Position, side: int) -> list[int]:
    """Those that will not miss their next turn."""
    return [who for who in tribe(pos, 1 - side) if not pos.figures[who].discombobulated]


def _in_the_way(pos: Position, side: int) -> int:
    """The cells that will stay taken. An enemy that can move may make room for another."""
    return occupied(pos) & ~bits(pos.figures[who].cell for who in _enemies(pos, side) if pos.figures[who].cell != OFF)


def _rushes(pos: Position, rules: Rules, who: int, taken: int) -> list[tuple[Figure, int]]:
    """The enemy and the cells that it could Rush to: as it is, and then Enraged, which is an inch further."""
    enemy = pos.figures[who]
    forms = [enemy, replace(enemy, blood=enemy.blood + 1)] if enemy.blood < limit(rules, enemy) else [enemy]
    ranges = ((form, laden(pos, rules, who, rush_inches(rules, form))) for form in forms)
    return [(form, in_range(pos, form.cell, inches) & ~taken) for form, inches in ranges]


def scraps(pos: Position, rules: Rules, attackers: list[int], targets: list[int], taken: int) -> list[Attack]:
    """Every Scrap that these could start, the deadliest first."""
    found = []
    for who in attackers:
        rushes = _rushes(pos, rules, who, taken)
        for target in targets:
            victim = pos.figures[target]
            if form := next((form for form, cells in rushes if cells & CONTACT[victim.cell]), None):
                found.append(Attack(kill_chance(rules, form, victim, scrap=True), who, target))
    return sorted(found, key=lambda attack: -attack.kills)


def best_lob(pos: Position, rules: Rules, attackers: list[int], targets: list[int]) -> Attack | None:
    calm = replace(pos, weather=None)  # this turn's will have passed
    found = []
    for who in attackers:
        thrower = pos.figures[who]
        for target in () if thrower.blinded else targets:
            if sixths := odds.lob_sixths(calm, rules, thrower, pos.figures[target]):
                kills = sixths / 6 * kill_chance(rules, thrower, pos.figures[target], scrap=False)
                found.append(Attack(kills, who, target))
    return max(found, key=lambda attack: attack.kills, default=None)


def _harm(attack: Attack) -> Span:
    return Span(f"kills {percent(attack.kills)}", "bad")


def threats(pos: Position, rules: Rules, side: int) -> list[Threat]:
    if not pos.turn:
        return []
    own, taken, found = tribe(pos, side), _in_the_way(pos, side), []
    for who in tribe(pos, 1 - side):
        enemy, name = pos.figures[who], named(pos, who)
        if enemy.discombobulated:
            found.append(Threat(enemy.cell, 0, line(name, " will miss its turn.")))
            continue
        fights, lob = scraps(pos, rules, [who], own, taken), best_lob(pos, rules, [who], own)
        if fights and not (lob and lob.kills > fights[0].kills):
            words, harm = line(" can Scrap ", named(pos, fights[0].target), ": ", _harm(fights[0])), fights[0].kills
        elif lob:
            words, harm = line(" can Lob ", named(pos, lob.target), ": ", _harm(lob)), lob.kills
        else:
            words, harm = line(" can reach nobody."), 0
        _, furthest = _rushes(pos, rules, who, taken)[-1]
        found.append(Threat(enemy.cell, spread(furthest), line(name, words, tricks.warning(enemy)), harm))
    return sorted(found, key=lambda threat: -threat.harm)


def _within_a_rush(pos: Position, rules: Rules, boss: int, habit: Habit, who: int) -> list[int]:
    """Whom a habit would catch, if its figure Rushed straight at this one."""
    start = pos.figures[boss].cell
    reach = free_within(pos, pos.figures[boss], rush_range(pos, rules, boss))
    after = moved(pos, boss, min((start, *cells_of(reach)), key=lambda cell: gap2(cell, pos.figures[who].cell)))
    beyond = cells_of(reach & CONTACT[pos.figures[who].cell])
    trampled = [victim for cell in beyond for victim in habit.runs_down(pos, boss, cell)]
    return habit.strikes(after, boss) + habit.sways(after, boss) + trampled


def attacks_on(pos: Position, rules: Rules, who: int) -> tuple[list[Attack], Attack | None]:
    """The Scraps that enemies could start with a figure where it stands, and the best Lob at it."""
    side = pos.figures[who].side
    enemies = _enemies(pos, side)
    return scraps(pos, rules, enemies, [who], _in_the_way(pos, side)), best_lob(pos, rules, enemies, [who])


def threats_to(pos: Position, rules: Rules, who: int) -> tuple[int, list[Line]]:
    """How many enemies could Scrap with a figure where it stands; and in words, those and the best Lob at it."""
    enemies = _enemies(pos, pos.figures[who].side)
    fights, lob = attacks_on(pos, rules, who)
    lines = [line(named(pos, fight.who), " can Scrap it: ", _harm(fight)) for fight in fights[:2]]
    if fights[2:]:
        lines.append(line("So can ", listed((named(pos, fight.who) for fight in fights[2:]), 2), "."))
    if lob:
        worst = not fights or lob.kills > fights[0].kills
        lines.insert(0 if worst else len(lines), line(named(pos, lob.who), " can Lob at it: ", _harm(lob)))
    for boss, habit in on_the_table(pos):
        if boss in enemies and who in _within_a_rush(pos, rules, boss, habit, who):
            lines.insert(0, line(named(pos, boss), Span(f" {habit.name}, and can reach it.", "bad")))
    return len(fights), lines or [line(Span("No enemy can attack it.", "good"))]
