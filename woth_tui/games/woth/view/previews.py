"""The pending choice as a player sees it: each option, and what it would do."""

from fractions import Fraction

from woth_tui.engine.values import total
from woth_tui.game.view import Line, Mark, Offer, Preview, Span, line, plain, terms
from woth_tui.games.woth.ai import policy
from woth_tui.games.woth.ai.prospects import striking
from woth_tui.games.woth.rules import deployment, odds
from woth_tui.games.woth.rules.blood import FigureStep, limit, spattered
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight, free_within, modifiers, save_result
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import OFF, Play, change, helpless, labelled, standing_at, tribe
from woth_tui.games.woth.rules.turn import (
    Aim,
    Enrage,
    Lobs,
    Pairs,
    PickFight,
    Rush,
    Rushes,
    Scraps,
    hidden,
    lob_modifiers,
    opponents,
    rush_inches,
    scrap_between,
)
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE, ray, within
from woth_tui.text import percent, plural

REACH, PATH, DANGER, ACTOR = Mark("reach", "+"), Mark("path", "*"), Mark("danger", "!"), Mark("actor")
WORDS = {"end": ("end phase", "e"), "neither": ("nobody", "n"), "defend": ("defend", "d"), "attack": ("attack", "c")}


def offers(play: Play) -> list[Offer]:
    pos, step, result = play.pos, play.step, []
    figures = {figure.label: figure for figure in pos.figures}
    for answer in play.choice.options:
        if answer in TABLE.index:
            cell = TABLE.index[answer]
            struck = standing_at(pos, cell) if isinstance(step, Thrown) else None
            label = answer if struck is None else f"into {pos.figures[struck].name}"
            result.append(Offer(answer, label, cell, mark=REACH, minor=struck is None))
        elif figure := figures.get(answer):
            label = f"{figure.name}, Chief" if figure.chief else figure.name
            result.append(Offer(answer, label, None if figure.cell == OFF else figure.cell))
        elif answer == "stay" and isinstance(step, FigureStep):
            result.append(Offer(answer, "stay put", pos.figures[step.who].cell, "s", mark=ACTOR))
        else:
            label, key = WORDS.get(answer, (answer, ""))
            result.append(Offer(answer, label, key=key))
    return result


def _stakes(kills: Fraction) -> Span:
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
    sum_ = f"{rules.numbers.lob_needs}+ on D6{terms(lob_modifiers(pos, rules, thrower, victim))}"
    lines = [line(f"hit {percent(hits)}  ", _stakes(hits * kills)), line(Span(sum_, "dim"))]
    if hidden(pos, thrower, victim):
        lines.append(line(Span("half hidden: a 2 misses", "dim")))
    marks = dict.fromkeys(ray(thrower.cell, victim.cell)[:-1], PATH) | {thrower.cell: ACTOR}
    return Preview(lines, marks, _risk(thrower.name, hits * dies, _backlash(play, who, target)))


def _scrap(play: Play, who: int, target: int, fought: Pairs) -> Preview:
    pos, scrap = play.pos, scrap_between(who, target, fought)
    attacker, defender = pos.figures[who], pos.figures[target]
    kills, dies = odds.scrap_deaths(pos, play.rules, scrap)
    if helpless(pos, defender):
        lines = [line("helpless: sure hit  ", _stakes(kills))]
    else:
        mine, theirs = scrap.modifiers(pos, play.rules)
        wins, ties, _ = (percent(Fraction(n, 36)) for n in odds.scrap_throws(total(mine) - total(theirs)))
        lines = [
            line(f"win {wins} tie {ties} ", _stakes(kills)),
            line(Span(f"D6{terms(mine)} v D6{terms(theirs)}", "dim")),
        ]
    return Preview(lines, {attacker.cell: ACTOR, defender.cell: DANGER}, _risk(attacker.name, dies, "hit back"))


def _token(play: Play, who: int) -> Preview:
    pos, figure = play.pos, play.pos.figures[who]
    most = limit(play.rules, figure)
    if figure.blood < most:
        return Preview(
            [
                line(f"Blood {figure.blood} to {figure.blood + 1}, safe up to {most}"),
                line(Span("+1 to all it does", "dim")),
            ]
        )
    caught = {pos.figures[other].cell: DANGER for other in spattered(pos, play.rules, who, "explodes")}
    names = ", ".join(pos.figures[other].name for other in spattered(pos, play.rules, who, "explodes"))
    lines = [line(f"A blast would catch {names}")] if names else []
    return Preview(lines, caught, _risk(figure.name, odds.token_death(play.rules, figure), "too much Blood"))


def _move(play: Play, who: int, cell: int) -> Preview:
    figure, after = play.pos.figures[who], play.copy()
    change(after, who, cell=cell)
    lines: list[Line] = []
    if cell != figure.cell:
        lines += [
            line(Span(f"raids piece {n + 1}: +{play.rules.numbers.raid_points}", "good"))
            for n in raided_from(play.pos, figure.side, cell)
        ]
    for other in opponents(after.pos, who, ()):
        name = play.pos.figures[other].name
        if isinstance(play.step, Rush):
            kills, dies = odds.scrap_deaths(after.pos, play.rules, scrap_between(who, other, ()))
            lines.append(line(f"v {name}: ", _stakes(kills), " ", Span(f"die {percent(dies)}", "bad")))
        else:
            lines.append(line(f"in contact with {name}"))
    return Preview(lines, {figure.cell: ACTOR})


def _throw(play: Play, step: Thrown, aim: int) -> Preview:
    pos, thrown = play.pos, play.pos.figures[step.who]
    landing, struck = flight(pos, step.who, aim)
    lines = [line(f"lands at {TABLE.names[landing]}")]
    lines += [line(Span(f"which raids piece {n + 1}", "warn")) for n in raided_from(pos, thrown.side, landing)]
    marks, warning = dict.fromkeys(ray(thrown.cell, landing), PATH) | {thrown.cell: ACTOR}, ""
    if struck is not None:
        victim = pos.figures[struck]
        kills, dies = odds.hit_deaths(pos, play.rules, step.who if step.by is None else step.by, struck)
        lines.append(line(f"hits {victim.name}: ", _stakes(kills)))
        marks[victim.cell] = DANGER
        if victim.side == play.choice.player:
            warning = _risk(victim.name, kills, "your own")
        elif step.by is not None and not pos.figures[step.by].dead:
            warning = _risk(pos.figures[step.by].name, dies, _backlash(play, step.by, struck))
    return Preview(lines, marks, warning)


def _likeliest(play: Play, scores: policy.Scores) -> int:
    return labelled(play.pos, max(scores, key=scores.__getitem__))


def _headed(heading: str, preview: Preview) -> Preview:
    return Preview([line(heading), *preview.lines], preview.marks, preview.warning)


def preview(play: Play, answer: str) -> Preview:
    pos, rules = play.pos, play.rules
    if answer in WORDS:
        return Preview()
    match play.step:
        case Enrage() | Block():
            return _token(play, labelled(pos, answer))
        case Lobs():
            who = labelled(pos, answer)
            target = _likeliest(play, policy.lob_scores(pos, rules, who))
            return _headed(f"best at {pos.figures[target].name}:", _lob(play, who, target))
        case Aim(who):
            return _lob(play, who, labelled(pos, answer))
        case Rushes():
            figure = pos.figures[labelled(pos, answer)]
            inches = rush_inches(rules, figure)
            return Preview([line(f'up to {inches}"')], dict.fromkeys(cells_of(free_within(pos, figure, inches)), REACH))
        case Rush(who) | Dodge(who):
            return _move(play, who, TABLE.index.get(answer, pos.figures[who].cell))
        case Scraps(fought):
            who = labelled(pos, answer)
            target = _likeliest(play, policy.fight_scores(pos, rules, who, fought))
            return _headed(f"v {pos.figures[target].name}:", _scrap(play, who, target, fought))
        case PickFight(who, fought):
            return _scrap(play, who, labelled(pos, answer), fought)
        case Thrown() as step if answer != "stay":
            return _throw(play, step, TABLE.index[answer])
        case deployment.PickFigure() if pos.deployment == "home":
            return Preview([line(Span("a D6 picks its piece", "dim"))])
    return Preview()


def merits(play: Play, answer: str) -> list[str]:
    """For the answers whose preview says too little."""
    pos, step, side = play.pos, play.step, play.choice.player
    if answer in ("end", "neither"):
        return ["the rest do nothing, and risk nothing" if answer == "end" else "nobody gains Blood"]
    if isinstance(step, Thrown) and answer == "stay":
        return ["leaves it where it stands"]
    if isinstance(step, deployment.Place):
        cell, held = TABLE.index[answer], deployment.touched_by(pos, side)
        fresh = any(cells >> cell & 1 for piece, cells in enumerate(pos.terrain.touching) if piece not in held)
        return ["in terrain" * (cell in pos.terrain.piece_at), "leaves every other piece to raid" * (not fresh)]
    if not isinstance(step, Rush | Dodge):
        return []
    cell = TABLE.index.get(answer, pos.figures[step.who].cell)
    enemies = [pos.figures[n] for n in tribe(pos, 1 - side)]
    hunters = sum(bool(striking(each.cell, rush_inches(play.rules, each)) >> cell & 1) for each in enemies)
    reach = within(cell, rush_inches(play.rules, pos.figures[step.who]))
    deeds = [plain(spans) for spans in _move(play, step.who, cell).lines[:2]]
    raids = [f"one Rush from piece {piece + 1}" for piece in pos.raids[side] if reach & pos.terrain.touching[piece]]
    return [*(deeds or raids[:1]), f"{plural(hunters, 'enemy', 'enemies') if hunters else 'no enemy'} can reach it"]
