"""What an answer would do."""

from fractions import Fraction

from woth_tui.engine.values import total
from woth_tui.game.view import Line, Mark, Preview, Span, line, terms
from woth_tui.games.woth.ai import policy
from woth_tui.games.woth.rules import deployment, odds, turn
from woth_tui.games.woth.rules.blood import limit, spattered
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight, free_within, modifiers, save_result
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import Play, change, helpless
from woth_tui.games.woth.rules.steps import Pick
from woth_tui.games.woth.view.offers import ACTOR, REACH
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE, ray
from woth_tui.text import percent

PATH, DANGER = Mark("path", "*"), Mark("danger", "!")


def _kill_chance(kills: Fraction) -> Span:
    return Span(f"kill {percent(kills)}", "good")


def _risk(name: str, dies: Fraction, how: str) -> str:
    return f"{name} dies {percent(dies)} ({how})" if dies else ""


def _backlash(play: Play, who: int, target: int) -> str:
    """How a hit on `target` may kill whoever dealt it."""
    rules, attacker, victim = play.rules, play.pos.figures[who], play.pos.figures[target]
    added = total(modifiers(victim, "save"))
    saves = set() if helpless(play.pos, victim) else {save_result(rules, die, added) for die in odds.FACES}
    ways = {
        "Block": "block" in saves and attacker.blood >= limit(rules, attacker),
        "Counter": bool(saves & {"counter", "super-counter"}),
    }
    return ", ".join(way for way, possible in ways.items() if possible) or "too much Blood"


def _lob(play: Play, who: int, target: int) -> Preview:
    pos, rules = play.pos, play.rules
    thrower, victim = pos.figures[who], pos.figures[target]
    hits = Fraction(odds.lob_sixths(pos, rules, thrower, victim), 6)
    kills, dies = odds.hit_deaths(pos, rules, who, target)
    added = turn.lob_modifiers(rules, thrower, turn.cover(pos, victim), pos.weather)
    needs = f"{rules.numbers.lob_needs}+ on D6{terms(added)}"
    lines = [line(f"hit {percent(hits)}  ", _kill_chance(hits * kills)), line(Span(needs, "dim"))]
    if turn.hidden(pos, thrower, victim):
        lines.append(line(Span("half hidden: a 2 misses", "dim")))
    marks = dict.fromkeys(ray(thrower.cell, victim.cell)[:-1], PATH) | {thrower.cell: ACTOR}
    return Preview(lines, marks, _risk(thrower.name, hits * dies, _backlash(play, who, target)))


def _scrap(play: Play, who: int, target: int, fought: turn.Pairs) -> Preview:
    pos, scrap = play.pos, turn.scrap_between(who, target, fought)
    attacker, defender = pos.figures[who], pos.figures[target]
    kills, dies = odds.scrap_deaths(pos, play.rules, scrap)
    if helpless(pos, defender):
        lines = [line("helpless: sure hit  ", _kill_chance(kills))]
    else:
        mine, theirs = scrap.modifiers(pos, play.rules)
        wins, ties, _ = (percent(Fraction(n, 36)) for n in odds.scrap_throws(total(mine) - total(theirs)))
        lines = [
            line(f"win {wins} tie {ties} ", _kill_chance(kills)),
            line(Span(f"D6{terms(mine)} v D6{terms(theirs)}", "dim")),
        ]
    return Preview(lines, {attacker.cell: ACTOR, defender.cell: DANGER}, _risk(attacker.name, dies, "hit back"))


def _token(play: Play, who: int) -> Preview:
    pos, figure = play.pos, play.pos.figures[who]
    most = limit(play.rules, figure)
    if figure.blood < most:
        rise = f"Blood {figure.blood} to {figure.blood + 1}, safe up to {most}"
        return Preview([line(rise), line(Span("+1 to all it does", "dim"))])
    caught = [pos.figures[other] for other in spattered(pos, play.rules, who, "explodes")]
    names = ", ".join(other.name for other in caught)
    marks = {other.cell: DANGER for other in caught}
    lines = [line(f"A blast would catch {names}")] if names else []
    return Preview(lines, marks, _risk(figure.name, odds.token_death(play.rules, figure), "too much Blood"))


def _move(play: Play, who: int, cell: int) -> Preview:
    figure, after = play.pos.figures[who], play.copy()
    change(after, who, cell=cell)
    lines: list[Line] = []
    if cell != figure.cell:
        for piece in raided_from(play.pos, figure.side, cell):
            lines.append(line(Span(f"raids piece {piece + 1}: +{play.rules.numbers.raid_points}", "good")))
    for other in turn.opponents(after.pos, who, ()):
        name = play.pos.figures[other].name
        if isinstance(play.step, turn.Rush):
            kills, dies = odds.scrap_deaths(after.pos, play.rules, turn.scrap_between(who, other, ()))
            lines.append(line(f"v {name}: ", _kill_chance(kills), " ", Span(f"die {percent(dies)}", "bad")))
        else:
            lines.append(line(f"in contact with {name}"))
    return Preview(lines, {figure.cell: ACTOR})


def _throw(play: Play, step: Thrown, aim: int) -> Preview:
    pos, thrown = play.pos, play.pos.figures[step.who]
    landing, struck = flight(pos, step.who, aim)
    lines = [line(f"lands at {TABLE.names[landing]}")]
    lines += [line(Span(f"which raids piece {n + 1}", "warn")) for n in raided_from(pos, thrown.side, landing)]
    marks = dict.fromkeys(ray(thrown.cell, landing), PATH) | {thrown.cell: ACTOR}
    warning = ""
    if struck is not None:
        victim = pos.figures[struck]
        kills, dies = odds.hit_deaths(pos, play.rules, step.who if step.by is None else step.by, struck)
        lines.append(line(f"hits {victim.name}: ", _kill_chance(kills)))
        marks[victim.cell] = DANGER
        if victim.side == play.choice.player:
            warning = _risk(victim.name, kills, "your own")
        elif step.by is not None and not pos.figures[step.by].dead:
            warning = _risk(pos.figures[step.by].name, dies, _backlash(play, step.by, struck))
    return Preview(lines, marks, warning)


def _headed(heading: str, preview: Preview) -> Preview:
    return Preview([line(heading), *preview.lines], preview.marks, preview.warning)


def preview(play: Play, answer: Pick | deployment.Role) -> Preview:
    pos, rules = play.pos, play.rules
    match play.step, answer:
        case turn.Enrage() | Block(), int(who):
            return _token(play, who)
        case turn.Lobs(), int(who):
            target = policy.best_first(policy.lob_scores(pos, rules, who))[0]
            return _headed(f"best at {pos.figures[target].name}:", _lob(play, who, target))
        case turn.Aim(who), int(target):
            return _lob(play, who, target)
        case turn.Rushes(), int(who):
            inches = turn.rush_inches(rules, pos.figures[who])
            cells = cells_of(free_within(pos, pos.figures[who], inches))
            return Preview([line(f'up to {inches}"')], dict.fromkeys(cells, REACH))
        case turn.Rush(who) | Dodge(who), _:
            return _move(play, who, answer if isinstance(answer, int) else pos.figures[who].cell)
        case turn.Scraps(fought), int(who):
            target = policy.best_first(policy.scrap_scores(pos, rules, who, fought))[0]
            return _headed(f"v {pos.figures[target].name}:", _scrap(play, who, target, fought))
        case turn.PickFight(who, fought), int(target):
            return _scrap(play, who, target, fought)
        case Thrown() as step, int(cell):
            return _throw(play, step, cell)
        case deployment.PickFigure(), _ if pos.deployment == "home":
            return Preview([line(Span("a D6 picks its piece", "dim"))])
    return Preview()
