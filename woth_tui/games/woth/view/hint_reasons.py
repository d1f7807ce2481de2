"""The facts that tell one answer from another: kills and risks, Blood, raids, and who could then attack whom."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from woth_tui.engine.values import put
from woth_tui.game.account import Account, Course, Fact, con, gain, harm, phrase, previewed, pro
from woth_tui.game.view import Preview
from woth_tui.games.woth.rules import deployment, odds, turn
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.habits import habits_of
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight, free_within, rush_range
from woth_tui.games.woth.rules.scoring import bounty, points_matter, raided_from
from woth_tui.games.woth.rules.state import OFF, Play, Position, moved, tribe
from woth_tui.games.woth.rules.steps import Decline, Use
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.tricks.kinds import TRICKS
from woth_tui.games.woth.rules.tricks.steps import TrickAt, TrickStep, TrickTo
from woth_tui.games.woth.view import threats
from woth_tui.games.woth.view.previews import preview
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CONTACT, SIZE, TABLE, rectangle, spread
from woth_tui.text import percent, plural

RAID = 0.5  # the worth of a raid, beside a Grunt's life
MIDDLE = rectangle(SIZE // 2 - 1, SIZE // 2 - 1, 2, 2)
LATER = 0.5  # of what may happen next turn, beside what happens now


def account(course: Course[Position, Rules]) -> Account:
    play, answer = course.choices[-1]
    pos, rules = play.pos, play.rules
    plan = ", ".join(filter(None, (_leg(*choice) for choice in course.choices[1:])))
    match play.step, answer:
        case (_, Use(trick=key)) | (TrickStep(trick=key), _):
            return Account(list(_trick(preview(play, answer), TRICKS[key].name)), plan)
        case turn.Enrage() | Block(), int(who):
            return Account(list(_token(play, who)))
        case Block(), _:
            return Account([Fact("blood", "nobody gains Blood"), Fact("burst", "nobody can burst")])
        case turn.Lobs() | turn.Rushes() | turn.Scraps(), Decline.END:
            return Account(list(_ending(play)))
        case turn.Aim(who), int(target):
            return Account(list(_lob(pos, rules, who, target)), targets=(target,))
        case turn.Lobs(), int(who):
            target = tribe(pos, 1 - course.side)[0]
            return Account(list(_lob(pos, rules, who, target)), targets=(target,))
        case turn.PickFight(who, fought), int(target):
            return Account(list(_scrap(pos, rules, who, target, fought)), targets=(target,))
        case turn.Scraps(fought), int(who):
            target = turn.opponents(pos, who, fought)[0]
            return Account(list(_scrap(pos, rules, who, target, fought)), targets=(target,))
        case turn.Rush(who) | Dodge(who), int(cell):
            return _move(play, who, cell, plan)
        case (turn.Rush(who) | Dodge(who), _) | (turn.Rushes(), int(who)):
            return _move(play, who, pos.figures[who].cell, plan)
        case Thrown() as step, _:
            return Account(list(_throw(play, step, answer)))
        case deployment.Place(who), int(cell):
            return Account(list(_place(play, who, cell)), actors=(who,))
        case deployment.PickFigure(), int(who):
            return Account([Fact("order", _placed_next(pos, who))], plan)
        case deployment.PickRole(), deployment.Role.DEFEND:
            return Account([Fact("role", "your figures start in the terrain pieces")])
        case deployment.PickRole(), _:
            return Account([Fact("role", "your figures come on from the edges, once the defenders are placed")])
        case deployment.Post(_, posts), int(piece):
            guards = f"joins {plural(posts.count(piece), 'guard')}" if piece in posts else "the first guard"
            return Account([Fact("post", f"{guards} at piece {piece + 1}")])
    return Account(list(previewed(preview(play, answer))), plan)


def _leg(play: Play, answer: object) -> str:
    """A later half of a split choice, unless the facts name it anyway."""
    if isinstance(answer, Use):
        return TRICKS[answer.trick].name
    if not isinstance(answer, int):
        return "staying put"
    if isinstance(play.step, turn.Rush | TrickTo):
        return f"to {TABLE.names[answer]}"
    return f"at {play.pos.figures[answer].name}" if isinstance(play.step, TrickAt) else ""


def _life(pos: Position, who: int) -> float:
    return 2 if pos.figures[who].chief and points_matter(pos) else 1


def _blow(pos: Position, who: int, target: int, deed: str, kills: Fraction, dies: Fraction) -> Iterator[Fact]:
    victim, name = pos.figures[target], pos.figures[who].name
    whom = f"Chief {victim.name}" if victim.chief else victim.name
    result = f" to take a life from {whom}" if victim.lives else f" to kill {whom}"
    yield gain("kill", ("", percent(kills), result + deed), float(kills) * _life(pos, target))
    if dies:
        yield harm("risk", (f"{name} dies ", percent(dies), ""), -float(dies) * _life(pos, who))
    else:
        yield pro("risk", "at no risk")


def _lob(pos: Position, rules: Rules, who: int, target: int) -> Iterator[Fact]:
    thrower, victim = pos.figures[who], pos.figures[target]
    hits = Fraction(odds.lob_sixths(pos, rules, thrower, victim), 6)
    kills, dies = odds.hit_deaths(pos, rules, who, target)
    yield from _blow(pos, who, target, "", hits * kills, hits * dies)
    yield gain("hit", ("hits ", percent(hits), ""), 0.05 * float(hits))
    yield from _quarry(pos, rules, target)


def _scrap(pos: Position, rules: Rules, who: int, target: int, fought: turn.Pairs) -> Iterator[Fact]:
    scrap = turn.scrap_between(who, target, fought)
    yield from _blow(pos, who, target, "", *odds.scrap_deaths(pos, rules, scrap))
    if earlier := scrap.earlier[1]:
        yield pro("tired", f"{pos.figures[target].name} is at -{earlier} for earlier Scraps", 0.02 * earlier)
    yield from _quarry(pos, rules, target)


def _quarry(pos: Position, rules: Rules, target: int) -> Iterator[Fact]:
    victim = pos.figures[target]
    if points_matter(pos) and not victim.lives and (points := bounty(pos, rules, victim)):
        yield gain("prize", ("a kill scores ", str(points), ""), 0.01 * points)
    if victim.blood >= limit(rules, victim):
        yield pro("full", f"one more Blood may burst {victim.name}", 0.02)


def _ending(play: Play) -> Iterator[Fact]:
    idle = [play.pos.figures[who].name for who in play.choice.options if isinstance(who, int)]
    whom = " and ".join(idle) if 0 < len(idle) <= 2 else "the rest"
    if isinstance(play.step, turn.Rushes):
        yield pro("steady", "nobody steps into new danger")
        yield con("idle", f"leaves {whom} unmoved", -0.01)
    else:
        deed = "Lob" if isinstance(play.step, turn.Lobs) else "Scrap"
        yield con("kill", f"no {deed} for {whom}")
        yield pro("risk", "risks no blow in return")


def _trick(shown: Preview, name: str) -> Iterator[Fact]:
    if shown.chance is not None:
        yield Fact("kill", shown.brief, shown.chance)
    else:
        yield pro("effect", phrase(shown.lines[0]) if len(shown.lines) > 1 else shown.brief, 0.15)
    if shown.warning:
        yield con("risk", phrase(shown.warning), -0.2)
    yield con("spent", f"uses up {name}", -0.1)


def _token(play: Play, who: int) -> Iterator[Fact]:
    pos, rules, figure = play.pos, play.rules, play.pos.figures[who]
    name = "it" if isinstance(play.step, turn.Enrage) else figure.name  # so that like figures are seen to be alike
    room = limit(rules, figure) - figure.blood - 1
    sign = 1 if figure.side == play.choice.player else -1
    if room < 0:
        dies = odds.token_death(rules, figure)
        yield Fact("burst", f"{name} bursts {percent(dies)}", -sign * float(dies) * _life(pos, who), tone=-sign)
        return
    yield Fact("blood", f"{name} then rolls at +{figure.blood + 1}", sign * (0.1 + 0.02 * figure.blood), tone=sign)
    if room:
        yield Fact("burst", f"{name} has room for {room} more Blood", sign * 0.01 * min(room, 2), tone=sign)
    else:
        yield Fact("burst", f"one more Blood may burst {name}", -sign * 0.15, tone=-sign)
    if isinstance(play.step, turn.Enrage):
        yield from _enraged(pos, rules, who)


def _enraged(pos: Position, rules: Rules, who: int) -> Iterator[Fact]:
    """What a figure can do this turn with its new token."""
    figure = pos.figures[who]
    if figure.sitting_out:
        yield con("use", "it misses this turn", -0.1)
        return
    pos = replace(pos, figures=put(pos.figures, who, replace(figure, blood=figure.blood + 1)))
    reach = free_within(pos, figure, rush_range(pos, rules, who)) | 1 << figure.cell
    near = [other for other in tribe(pos, 1 - figure.side) if reach & CONTACT[pos.figures[other].cell]]
    if near:
        kills, target = max((threats.kill_chance(rules, pos.figures[who], pos.figures[n], True), n) for n in near)
        words = f"can then reach {pos.figures[target].name} (", percent(kills), " to kill)"
        yield gain("use", words, 0.02 + 0.3 * kills)
    else:
        yield con("use", "can reach no enemy")


def _move(play: Play, who: int, cell: int, plan: str) -> Account:
    pos, rules, figure = play.pos, play.rules, play.pos.figures[who]
    there, facts = moved(pos, who, cell), []
    raids = raided_from(pos, figure.side, cell) if cell != figure.cell else []
    if raids:
        points = plural(len(raids) * rules.numbers.raid_points, "point")
        facts.append(pro("raid", f"raids piece {raids[0] + 1} for {points}", RAID * len(raids)))
    elif pos.raids[figure.side]:
        facts.append(con("raid", "raids nothing"))
    targets: tuple[int, ...] = ()
    if not isinstance(play.step, Dodge):
        fights = {
            other: odds.scrap_deaths(there, rules, turn.scrap_between(who, other, ()))
            for other in turn.opponents(there, who, ())
        }
        if fights:
            target = max(fights, key=lambda n: fights[n][0] * _life(pos, n) - fights[n][1] * _life(pos, who))
            facts += _blow(pos, who, target, " in a Scrap", *fights[target])
            targets = (target,)
        else:
            facts += [con("kill", "starts no Scrap"), pro("risk", "takes no risk this turn")]
        for habit in habits_of(figure):
            if victims := habit.runs_down(pos, who, cell) + habit.strikes(there, who) + habit.sways(there, who):
                names = " and ".join(pos.figures[victim].name for victim in victims)
                facts.append(pro("habit", f"{habit.name}: catches {names}", 0.2 * len(victims)))
    facts += _exposure(pos, there, rules, who)
    facts += _next_raid(pos, rules, who, cell, [piece for piece in pos.raids[figure.side] if piece not in raids])
    facts += _nearest_enemy(there, who)
    return Account(facts, plan, (who,), targets)


def _exposure(pos: Position, there: Position, rules: Rules, who: int) -> Iterator[Fact]:
    """What each enemy could do to a figure next turn. Its worth is the change, since another figure might move."""
    weight, side = LATER * _life(pos, who), pos.figures[who].side
    (old_fights, old_lob), (fights, lob) = (threats.attacks_on(each, rules, who) for each in (pos, there))
    before, now = ({fight.who: fight.kills for fight in each} for each in (old_fights, fights))
    for enemy in tribe(pos, 1 - side):
        name, worth = pos.figures[enemy].name, weight * (before.get(enemy, 0) - now.get(enemy, 0))
        if enemy in now:
            yield harm("threat", (f"{name} can Scrap it (kills ", percent(now[enemy]), ")"), worth, enemy)
        elif not pos.figures[enemy].discombobulated:
            yield pro("threat", f"out of {name if now else 'every enemy'}'s reach", worth, enemy)
    worth = weight * ((old_lob.kills if old_lob else 0) - (lob.kills if lob else 0))
    if lob:
        yield harm("lob", (f"{pos.figures[lob.who].name}'s rock kills it ", percent(lob.kills), ""), worth, who)
    else:
        yield pro("lob", "safe from rocks", worth, who)
    was, hidden = (each.figures[who].cell in pos.terrain.piece_at for each in (pos, there))
    if hidden:
        yield pro("cover", "half hidden in terrain", 0 if was else 0.01, who)
    else:
        yield con("cover", "in the open", -0.01 if was else 0, who)


def _gap(cell: int, cells: int) -> int:
    return min(TABLE.distance(cell, other) for other in cells_of(cells))


def _next_raid(pos: Position, rules: Rules, who: int, cell: int, pieces: list[int]) -> Iterator[Fact]:
    if gaps := [(_gap(cell, pos.terrain.touching[n]), n) for n in pieces if pos.terrain.touching[n]]:
        gap, piece = min(gaps)
        closer = min(_gap(pos.figures[who].cell, pos.terrain.touching[n]) for _, n in gaps) - gap
        there = moved(pos, who, cell)
        if free_within(there, there.figures[who], rush_range(pos, rules, who)) & pos.terrain.touching[piece]:
            yield pro("next-raid", f"one Rush from raiding piece {piece + 1}", 0.01 * closer + 0.05, who)
        else:
            yield Fact("next-raid", f'{gap}" from raiding piece {piece + 1}', 0.01 * closer, who)


def _nearest_enemy(pos: Position, who: int) -> Iterator[Fact]:
    figure = pos.figures[who]
    enemies = [pos.figures[other] for other in tribe(pos, 1 - figure.side) if pos.figures[other].cell != OFF]
    if enemies and not pos.undealt:
        gap, name = min((TABLE.distance(figure.cell, enemy.cell), enemy.name) for enemy in enemies)
        yield Fact("gap", f'{gap}" from {name}', subject=who)


def _throw(play: Play, step: Thrown, aim: int | Decline) -> Iterator[Fact]:
    pos, rules, side, thrown = play.pos, play.rules, play.choice.player, play.pos.figures[step.who]
    landing, struck = flight(pos, step.who, aim) if isinstance(aim, int) else (thrown.cell, None)
    if struck is None:
        yield con("kill", f"{thrown.name} hits nobody")._replace(turned="hurts none of your own")
    else:
        kills, _ = odds.hit_deaths(pos, rules, step.who if step.by is None else step.by, struck)
        name, worth = pos.figures[struck].name, float(kills) * _life(pos, struck)
        if pos.figures[struck].side == side:
            yield harm("kill", (f"hits your own {name}, who dies ", percent(kills), ""), -worth)
        else:
            yield gain("kill", (f"hits {name}, who dies ", percent(kills), ""), worth)
    sign, left = 1 if thrown.side == side else -1, pos.raids[thrown.side]
    if landing != thrown.cell and (raids := raided_from(pos, thrown.side, landing)):
        yield Fact("raid", f"{thrown.name} lands raiding piece {raids[0] + 1}", sign * RAID)
    elif gaps := [(_gap(landing, pos.terrain.touching[n]), n) for n in left if pos.terrain.touching[n]]:
        gap, piece = min(gaps)
        yield Fact("raid", f'leaves {thrown.name} {gap}" from raiding piece {piece + 1}', -sign * 0.005 * gap)
    for near in _nearest_enemy(moved(pos, step.who, landing), step.who):
        yield near._replace(words=f"leaves {thrown.name} {near.words}")


def _place(play: Play, who: int, cell: int) -> Iterator[Fact]:
    pos, side = play.pos, play.choice.player
    in_terrain = cell in pos.terrain.piece_at
    yield pro("cover", "half hidden in terrain", 0.1) if in_terrain else con("cover", "in the open")
    if pos.deployment != "brawl" and points_matter(pos):
        held = deployment.touched_by(pos, side)
        opened = [n for n, cells in enumerate(pos.terrain.touching) if n not in held and cells >> cell & 1]
        if opened:
            yield con("raid", f"lets the enemy raid piece {opened[0] + 1}", -RAID * len(opened))
        else:
            yield pro("raid", "gives the enemy no new piece to raid")
        if theirs := deployment.touched_by(pos, 1 - side):
            gap, piece = min((_gap(cell, pos.terrain.touching[n]), n) for n in theirs)
            yield harm("next-raid", ("", f'{gap}"', f" from raiding piece {piece + 1}"), -0.01 * gap)
    placed = bits(each.cell for each in pos.figures if each.cell != OFF and not each.gone)
    if spread(placed) >> cell & 1:
        yield con("crowd", "touching another figure", -0.03)
    yield from _nearest_enemy(moved(pos, who, cell), who)
    gap = _gap(cell, MIDDLE)
    yield harm("middle", ("", f'{gap}"', " from the middle of the table"), -0.005 * gap)


def _placed_next(pos: Position, who: int) -> str:
    chiefs = [n for n in deployment.waiting(pos, pos.figures[who].side) if pos.figures[n].chief]
    if who in chiefs:
        return "the Chief takes a place while there is most room"
    return "keeps the Chief back until more enemies are placed" if chiefs else f"{pos.figures[who].name} is next"
