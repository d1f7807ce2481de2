"""What an answer would do."""

from fractions import Fraction
from math import prod

from msgspec.structs import replace

from woth_tui.engine.values import total
from woth_tui.game.view import Line, Mark, Preview, Span, line, terms
from woth_tui.games.woth.ai import policy
from woth_tui.games.woth.ai.moves import best_first
from woth_tui.games.woth.ai.tricks import best_aim
from woth_tui.games.woth.rules import deployment, odds, turn
from woth_tui.games.woth.rules.blood import limit, spattered
from woth_tui.games.woth.rules.habits import BROODS, GORGES, habits_of, on_the_table, shielded
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight, free_within, modifiers, rush_range, save_result
from woth_tui.games.woth.rules.lobs import HEAVE, Heave, Lob, hidden, lob_hits
from woth_tui.games.woth.rules.scoring import bounty, points_matter, raided_from
from woth_tui.games.woth.rules.state import Play, Position, helpless, moved, passed
from woth_tui.games.woth.rules.steps import Decline, Pick, Use
from woth_tui.games.woth.rules.tricks.kinds import GRAVEL, HURL, LASSO, ROAR, SHED, TRICKS
from woth_tui.games.woth.rules.tricks.steps import TrickAt, TrickTo
from woth_tui.games.woth.view.names import listed, named
from woth_tui.games.woth.view.offers import ACTOR, REACH
from woth_tui.games.woth.view.threats import threats_to
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE, ray
from woth_tui.text import percent, plural

PATH, DANGER = Mark("path"), Mark("danger")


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


def _prize(play: Play, target: int) -> str:
    if lives := play.pos.figures[target].lives:
        return f" A kill takes 1 of its {lives + 1} lives."
    points = bounty(play.pos, play.rules, play.pos.figures[target]) if points_matter(play.pos) else 0
    return f" A kill scores {points}." if points else ""


def _habit_notes(pos: Position, target: int, lobbed: bool = False) -> list[Line]:
    """What a habit or a trick adds to an attack on this figure."""
    notes = []
    if shielded(pos, target):
        notes.append("It is curled up: no harm." if pos.figures[target].curled else "No harm, until two touch it.")
    for boss, habit in on_the_table(pos):
        if habit is BROODS and lobbed and boss == target and BROODS.has_more(pos, boss):
            notes.append("Hit or miss, it wakes a cub.")
        elif habit is GORGES and GORGES.would_eat(pos, boss, target) and not pos.figures[target].lives:
            notes.append(f"A kill gives {named(pos, boss).text} a life.")
    return [line(Span(note, "warn")) for note in notes]


def _lob(play: Play, who: int, target: int, heaved: bool = False) -> Preview:
    pos, rules = play.pos, play.rules
    thrower, victim = pos.figures[who], pos.figures[target]
    sixths = odds.lob_sixths(pos, rules, thrower, victim, HEAVE.value if heaved else 0)
    hits = Fraction(sixths, 6)
    kills, dies = (odds.heave_deaths if heaved else odds.hit_deaths)(pos, rules, who, target)
    needs = {0: "It cannot hit.", 1: "Needs a 6."}.get(sixths, f"Needs {7 - sixths}+.")
    lines = [*_habit_notes(pos, target, lobbed=True), line(needs, _prize(play, target) if sixths else "")]
    if added := (Heave if heaved else Lob)(who, target).modifiers(pos, rules):
        lines.append(line(Span(f"{rules.numbers.lob_needs}+ on D6{terms(added)}", "dim")))
    if hidden(pos, thrower, victim) and lob_hits(rules, 2, total(added), is_hidden=False):
        lines.append(line(Span("Half hidden, so a 2 misses.", "dim")))
    marks = dict.fromkeys(ray(thrower.cell, victim.cell)[:-1], PATH) | {thrower.cell: ACTOR}
    warning = _risk(thrower.name, hits * dies, "too much Blood" if heaved else _backlash(play, who, target))
    return Preview(lines, marks, warning, brief=f"hit {percent(hits)} kill {percent(hits * kills)}", chance=float(hits))


def _scrap(play: Play, who: int, target: int, fought: turn.Pairs) -> Preview:
    pos, scrap = play.pos, turn.scrap_between(who, target, fought)
    attacker, defender = pos.figures[who], pos.figures[target]
    kills, dies = odds.scrap_deaths(pos, play.rules, scrap)
    if helpless(pos, defender):
        lines = [line("It is helpless: a sure hit.")]
    else:
        mine, theirs = scrap.modifiers(pos, play.rules)
        wins, ties, losses = (percent(Fraction(n, 36)) for n in odds.scrap_throws(total(mine) - total(theirs)))
        lines = [
            line(f"win {wins} tie {ties} lose {losses}"),
            line(Span(f"D6{terms(mine)} v D6{terms(theirs)}", "dim")),
        ]
    lines[:0] = _habit_notes(pos, target)
    if prize := _prize(play, target):
        lines.append(line(Span(prize.strip(), "dim")))
    marks, warning = {attacker.cell: ACTOR, defender.cell: DANGER}, _risk(attacker.name, dies, "hit back")
    return Preview(lines, marks, warning, brief=f"kill {percent(kills)}", chance=float(kills))


def _token(play: Play, who: int) -> Preview:
    pos, figure = play.pos, play.pos.figures[who]
    most = limit(play.rules, figure)
    if figure.blood < most:
        full = figure.blood + 1 == most
        room = Span("Then one more may burst it.", "warn") if full else Span(f"It is safe up to {most}.", "dim")
        brief = f"Blood {figure.blood} to {figure.blood + 1}" + (", full" if full else "")
        return Preview([line("+1 to its rolls and its Rush."), line(room)], brief=brief)
    caught = [pos.figures[other] for other in spattered(pos, play.rules, who, "explodes")]
    names = ", ".join(other.name for other in caught)
    marks = {other.cell: DANGER for other in caught}
    lines = [line(f"A blast would catch {names or 'nobody'}.")]
    dies = odds.token_death(play.rules, figure)
    return Preview(lines, marks, _risk(figure.name, dies, "too much Blood"), brief=f"bursts {percent(dies)}")


def _raids(play: Play, who: int, cell: int) -> list[int]:
    figure = play.pos.figures[who]
    return [] if cell == figure.cell else raided_from(play.pos, figure.side, cell)


def _fights(play: Play, who: int, cell: int) -> dict[int, tuple[Fraction, Fraction]]:
    """For each enemy that it would touch there, the chances of killing it and of dying."""
    after = moved(play.pos, who, cell)
    scraps = (turn.scrap_between(who, other, ()) for other in turn.opponents(after, who, ()))
    return {scrap.target: odds.scrap_deaths(after, play.rules, scrap) for scrap in scraps}


def gains_at(play: Play, who: int, cell: int) -> list[Line]:
    """The raids and the Scraps that a move would lead to."""
    points = play.rules.numbers.raid_points
    lines = [line(Span(f"Raids piece {piece + 1}: +{points}", "good")) for piece in _raids(play, who, cell)]
    for other, (kills, dies) in _fights(play, who, cell).items():
        name = named(play.pos, other)
        if isinstance(play.step, turn.Rush):
            lines.append(line("v ", name, ": ", _kill_chance(kills), " ", Span(f"die {percent(dies)}", "bad")))
        else:
            lines.append(line("In contact with ", name))
    return lines


def _move(play: Play, who: int, cell: int) -> Preview:
    start = play.pos.figures[who].cell
    hunters, threats = threats_to(moved(play.pos, who, cell), play.rules, who)
    points = len(_raids(play, who, cell)) * play.rules.numbers.raid_points
    fights = _fights(play, who, cell) if isinstance(play.step, turn.Rush) else {}
    chance = None
    if fights:
        chance = float(max(kills for kills, _ in fights.values()))
        brief = f"kill {percent(chance)}" + (f", +{points}" if points else "")
    elif points:
        brief = f"+{plural(points, 'point')}"
    else:
        brief = f"{hunters} can reach" if hunters else "out of reach"
    lines = gains_at(play, who, cell)
    for habit in habits_of(play.pos.figures[who]) if isinstance(play.step, turn.Rush) else ():
        after = moved(play.pos, who, cell)
        if victims := habit.runs_down(play.pos, who, cell) + habit.strikes(after, who) + habit.sways(after, who):
            lines.insert(0, line(f"{habit.name}: ", listed((named(play.pos, victim) for victim in victims), 3)))
    return Preview(lines, {start: ACTOR}, brief=brief, chance=chance, threats=threats)


def _place(play: Play, cell: int) -> Preview:
    pos = play.pos
    if pos.deployment == "brawl" or not points_matter(pos):
        return Preview()
    held = deployment.touched_by(pos, play.choice.player)
    opened = [n + 1 for n, cells in enumerate(pos.terrain.touching) if n not in held and cells >> cell & 1]
    lines = [line(f"The enemy can raid piece {number}.") for number in opened]
    return Preview(lines, brief="half hidden" if cell in pos.terrain.piece_at else "in full view")


def _throw(play: Play, step: Thrown, aim: int) -> Preview:
    pos, thrown = play.pos, play.pos.figures[step.who]
    landing, struck = flight(pos, step.who, aim)
    lines = [line(f"Lands at {TABLE.names[landing]}")]
    lines += [line(Span(f"which raids piece {n + 1}", "warn")) for n in raided_from(pos, thrown.side, landing)]
    marks = dict.fromkeys(ray(thrown.cell, landing), PATH) | {thrown.cell: ACTOR}
    warning, brief = "", "hits nobody"
    if struck is not None:
        victim = pos.figures[struck]
        kills, dies = odds.hit_deaths(pos, play.rules, step.who if step.by is None else step.by, struck)
        lines.append(line("and hits ", named(pos, struck)))
        brief = f"kill {percent(kills)}"
        marks[victim.cell] = DANGER
        if victim.side == play.choice.player:
            warning = _risk(victim.name, kills, "your own")
        elif step.by is not None and not pos.figures[step.by].gone:
            warning = _risk(pos.figures[step.by].name, dies, _backlash(play, step.by, struck))
    return Preview(lines, marks, warning, brief=brief)


def _headed(heading: str, preview: Preview) -> Preview:
    return replace(preview, lines=[line(heading), *preview.lines])


def _each(pos: Position, outcomes: dict[int, Fraction], side: int, word: str = "kill") -> Preview:
    """Several figures' chances of dying, each taken alone. Those of this side's own are a warning."""
    lines = [line(named(pos, who), f": {word} {percent(chance)}") for who, chance in outcomes.items()]
    spared = prod(1 - chance for who, chance in outcomes.items() if pos.figures[who].side != side)
    risks = (
        _risk(pos.figures[n].name, chance, "your own") for n, chance in outcomes.items() if pos.figures[n].side == side
    )
    marks = {pos.figures[who].cell: DANGER for who in outcomes}
    kills = Fraction(1 - spared)
    return Preview(lines, marks, "; ".join(filter(None, risks)), brief=f"{word} {percent(kills)}", chance=float(kills))


def _bowled(play: Play, who: int, cell: int, victims: list[int]) -> Preview:
    """A figure arrives in a cell, and hits these."""
    after, figure = moved(play.pos, who, cell), play.pos.figures[who]
    deaths = {victim: odds.hit_deaths(after, play.rules, who, victim) for victim in victims}
    shown = _each(after, {victim: kills for victim, (kills, _) in deaths.items()}, figure.side)
    dies = Fraction(1 - prod(1 - dies for _, dies in deaths.values()))
    return replace(
        shown,
        marks={**dict.fromkeys(ray(figure.cell, cell), PATH), **shown.marks},
        warning="; ".join(filter(None, (shown.warning, _risk(figure.name, dies, "Counter")))),
        brief=shown.brief if victims else "hits nobody",
        threats=threats_to(after, play.rules, who)[1],
    )


def _aimed(play: Play, use: Use, target: int, cell: int) -> Preview:
    pos, rules, who = play.pos, play.rules, use.who
    figure, victim = pos.figures[who], pos.figures[target]
    match use.trick:
        case "roar":
            hearers = ROAR.hearers(pos, who)
            full = {n: chance for n in hearers if (chance := odds.token_death(rules, pos.figures[n]))}
            gain = line(listed((named(pos, n) for n in hearers), 3), ": +1 Blood.")
            marks = {pos.figures[n].cell: REACH for n in hearers}
            return Preview([gain], marks, _each(pos, full, figure.side).warning, brief=f"+{len(hearers)} Blood")
        case "taunt" | "shed":
            tokens = SHED.tokens(figure) if use.trick == "shed" else 1
            shown = _each(pos, {target: odds.token_death(rules, victim, tokens)}, figure.side, "bursts")
            room = f" has {victim.blood} of {limit(rules, victim)} Blood, and gains {tokens}."
            return replace(shown, lines=[line(named(pos, target), room)])
        case "boulder":
            return _lob(play, who, target, heaved=True)
        case "gravel":
            hits = {
                n: Fraction(odds.lob_sixths(pos, rules, figure, pos.figures[n]), 6) for n in GRAVEL.sprayed(pos, target)
            }
            deaths = {n: odds.hit_deaths(pos, rules, who, n) for n in hits}
            shown = _each(pos, {n: hits[n] * deaths[n][0] for n in hits}, figure.side)
            dies = Fraction(1 - prod(1 - hits[n] * deaths[n][1] for n in hits))
            notes = dict.fromkeys(note for n in hits for note in _habit_notes(pos, n, lobbed=True))
            return replace(shown, lines=[*notes, *shown.lines], warning=_risk(figure.name, dies, "Counter"))
        case "lasso":
            landing = LASSO.landing(pos, who, target)
            assert landing is not None
            kills, dies = _fights(Play(rules, moved(pos, target, landing), ()), who, figure.cell)[target]
            lines = [line(named(pos, target), f" lands at {TABLE.names[landing]}.")]
            lines.append(line("A Scrap then: ", _kill_chance(kills), " ", Span(f"die {percent(dies)}", "bad")))
            marks = dict.fromkeys(ray(victim.cell, landing), PATH) | {victim.cell: DANGER}
            return Preview(lines, marks, brief=f"to {TABLE.names[landing]}")
        case "charge":
            return _bowled(play, who, cell, passed(pos, who, cell))
        case "hurl":
            shown = _bowled(play, target, cell, HURL.struck(pos, who, cell))
            return replace(shown, lines=[line(named(pos, target), f" lands at {TABLE.names[cell]}."), *shown.lines])
        case "curl":
            return Preview(brief="safe for a turn")


def _trick(play: Play, use: Use, target: int | None = None, cell: int | None = None) -> Preview:
    """As it is aimed, or for what is still to be chosen, as the computer would aim it."""
    aim = best_aim(play, use, target) if target is None or cell is None else (target, cell)
    shown, trick = _aimed(play, use, *aim), TRICKS[use.trick]
    lines = [*shown.lines, line(Span(f"Once a battle, it {trick.about}.", "magic"))]
    if target is None and use.trick == "boulder":
        lines.insert(0, line("At ", named(play.pos, aim[0]), ":"))
    return replace(shown, lines=lines, marks={**shown.marks, play.pos.figures[use.who].cell: ACTOR})


def preview(play: Play, answer: Pick | deployment.Role) -> Preview:
    pos, rules = play.pos, play.rules
    match play.step, answer:
        case _, Use() as use:
            return _trick(play, use)
        case TrickAt() as picking, int(target):
            return _trick(play, picking.use, target)
        case TrickTo() as placing, int(cell):
            return _trick(play, placing.use, placing.target, cell)
        case turn.Enrage() | Block(), int(who):
            return _token(play, who)
        case turn.Lobs(), int(who):
            target, *others = best_first(policy.lob_scores(pos, rules, who))
            return _headed(f"{'Best at' if others else 'At'} {pos.figures[target].name}:", _lob(play, who, target))
        case turn.Aim(who), int(target):
            return _lob(play, who, target)
        case turn.Rushes(), int(who):
            inches = rush_range(pos, rules, who)
            cells = cells_of(free_within(pos, pos.figures[who], inches))
            return Preview([], dict.fromkeys(cells, REACH), brief=f'up to {inches}"')
        case turn.Rush(who) | Dodge(who), _:
            return _move(play, who, answer if isinstance(answer, int) else pos.figures[who].cell)
        case turn.Scraps(fought), int(who):
            target, *others = best_first(policy.scrap_scores(pos, rules, who, fought))
            shown = _scrap(play, who, target, fought)
            return _headed(f"Best against {pos.figures[target].name}:", shown) if others else shown
        case turn.PickFight(who, fought), int(target):
            return _scrap(play, who, target, fought)
        case Thrown() as step, int(cell):
            return _throw(play, step, cell)
        case deployment.Place(), int(cell):
            return _place(play, cell)
        case _, Decline.END:
            return Preview([line(f"Nobody else will {pos.phase.title()}.")])
        case deployment.PickFigure(), _ if pos.deployment == "home":
            return Preview([line(Span("A D6 picks its piece.", "dim"))])
    return Preview()
