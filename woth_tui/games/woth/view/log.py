"""Events in words. The flourishes are picked by the event's own numbers, so they use up no dice."""

from collections import Counter
from collections.abc import Sequence

from woth_tui.engine.events import Event
from woth_tui.engine.values import Modifier, total
from woth_tui.game.view import SIDES, Line, Span, Told, dice, line, terms
from woth_tui.games.woth.rules import events as e
from woth_tui.games.woth.rules.scoring import points_matter
from woth_tui.games.woth.rules.state import Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view import tricks
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE, gap2, ray, within
from woth_tui.text import plural

MISSES = ("", " It kills a fern.", "", " A distant pterodactyl squawks.", "", " Good rock, wasted.", "")
HURTS = {
    "slumped": "It sits down and loses all its Blood.",
    "crippled": "That knee never used to bend that way.",
    "thrown": "Briefly, a bird.",
    "discombobulated": "It counts the stars, and will miss a turn.",
    "enraged": "That only made it cross.",
    "blinded": "It will never Lob again.",
    "confused": "Which tribe was it, again?",
}
DEATHS = {
    "dead": ("drops dead", "is brained", "stops evolving"),
    "butchered": ("is Butchered", "is Butchered, thoroughly", "is Butchered into handy portions"),
    "berserk": ("goes Berserk and dies screaming", "goes Berserk and bursts a vein"),
    "explodes": ("Explodes", "Explodes. It rains hominid"),
    "burn-out": ("Burns Out", "Burns Out, and smoulders"),
}
BLASTS = ("berserk", "explodes")
REASONS = {"dead": "a friend is Dead", "butchered": "a friend is Butchered", "explodes": "the explosion"}
REASONS |= {why: why for why in ("the roar", "the insult", "the nosebleed")}


def title(key: str) -> str:
    return key.replace("-", " ").title()


def _sum(die: int, added: Sequence[Modifier], succeeds: bool) -> Line:
    return line(
        dice([die], "die" if succeeds else "dull-die"), f"{terms(added)} = {die + total(added)}" if added else ""
    )


def tell(event: Event, pos: Position, rules: Rules) -> Told:
    def name(who: int) -> Span:
        figure = pos.figures[who]
        return Span(figure.name, "bold" if pos.undealt else SIDES[figure.side])

    def tribe(side: int) -> Span:
        return Span(pos.tribes[side], SIDES[side])

    def at(*figures: int) -> tuple[int, ...]:
        return tuple(pos.figures[who].cell for who in figures if pos.figures[who].cell >= 0)

    def blast(words: Line, who: int) -> Told:
        middle = pos.figures[who].cell
        cells = sorted(cells_of(within(middle, rules.numbers.blast)), key=lambda cell: gap2(middle, cell))
        return Told(words, tuple(cells), motion="blast")

    match event:
        case e.SetUpRolled(subject, faces, result, again):
            ending = ", taken. Again." if again else "."
            return Told(line(f"{subject}: ", dice(faces), f" {result}", ending), minor=True)
        case e.Placed(who, cell):
            return Told(line(name(who), f" stands at {TABLE.names[cell]}."), (cell,), minor=True)
        case e.Posted(who, piece):
            return Told(line(name(who), f" will guard piece {piece + 1}."), minor=True)
        case e.TurnBegan(turn, side):
            return Told(line(Span(f"-- Turn {turn}: ", "title"), tribe(side), Span(" --", "title")), minor=True)
        case e.Gained(who, blood, why):
            reason = REASONS.get(why) or title(why)
            words = line(name(who), " gains ", Span("Blood", "blood"), f" ({reason}): now {blood}.")
            return Told(words, at(who), minor=why != "enrage")
        case e.Calmed(who, blood):
            return Told(line(name(who), f" is down to {blood} Blood."), at(who), minor=True)
        case e.Lobbed(who, target, die, added, hidden, hit):
            why = ""
            if die + total(added) >= rules.numbers.lob_needs:
                why = " (not wholly visible)" if hidden else " (natural 1)"
            verdict = Span("hit!", "warn") if hit else f"miss{why}.{MISSES[(3 * who + target + die) % len(MISSES)]}"
            ends = at(who, target)
            cells = (ends[0], *ray(*ends)) if len(ends) == 2 else ends
            words = line(name(who), " Lobs at ", name(target), ": ", _sum(die, added, hit), ", ", verdict)
            return Told(words, cells, motion="shot")
        case e.Moved(who, start, end, way):
            verb = {"rush": "Rushes", "dodge": "Dodges", "thrown": "is Thrown", "dragged": "is dragged"}[way]
            cells = (start, *ray(start, end))
            words = line(name(who), f" {verb} {TABLE.names[start]} to {TABLE.names[end]}.")
            return Told(words, cells, motion="move", side=pos.figures[who].side)
        case e.Collided(who, into):
            return Told(line(name(who), " slams into ", name(into), "!"), at(who, into), motion="shot")
        case e.Scrapped(who, target, None):
            words = line(name(who), " Scraps with the helpless ", name(target), " and wins.")
            return Told(words, at(who, target), motion="shot")
        case e.Scrapped(who, target, (mine, theirs), added, winner):
            outcome = Span("Both are hit!", "warn") if winner is None else line(name(winner), " wins.")
            attack = line(name(who), " ", _sum(mine, added[0], winner != target))
            defence = line(name(target), " ", _sum(theirs, added[1], winner != who))
            return Told(line("Scrap: ", attack, " v ", defence, ". ", outcome), at(who, target), motion="shot")
        case e.Saved(who, _, None):
            return Told(line(name(who), " is too Discombobulated to save."), at(who), minor=True)
        case e.Saved(who, _, int(die), added, saved):
            verdict = "fails." if saved == "failed" else Span(f"{title(saved)}!", "good")
            words = line(name(who), " saves: ", _sum(die, added, saved != "failed"), ", ", verdict)
            return Told(words, at(who), minor=saved == "failed")
        case e.Damaged(who, _, faces, hurt):
            roll = line(dice(faces), f" = {sum(faces)}" if len(faces) > 1 else "")
            flourish = f" {HURTS[hurt]}" if hurt in HURTS else ""
            verdict = Span(f"{title(hurt)}.", "bad")
            words = line("Damage to ", name(who), ": ", roll, ", ", verdict, flourish)
            return blast(words, who) if hurt in BLASTS else Told(words, at(who), minor=hurt in DEATHS, motion="hit")
        case e.Enraged(who, die):
            return Told(line(name(who), " rages: D3 ", dice([die]), " Blood."), at(who), minor=True)
        case e.Overflowed(who, die, why, overflow):
            verdict = Span(f" {title(overflow)}.", "good" if overflow == "cool-off" else "bad")
            reason = REASONS.get(why) or title(why)
            words = line(name(who), f" has too much Blood ({reason}): ", dice([die]), verdict)
            return blast(words, who) if overflow in BLASTS else Told(words, at(who))
        case e.Switched(who, side):
            return Told(line(name(who), " now fights for ", tribe(side), "."), at(who))
        case e.Killed(who, _, how, scorer, points):
            death = Span(f" {DEATHS[how][who % len(DEATHS[how])]}.", "bad")
            words = line(
                name(who), death, line(" ", tribe(scorer), f" +{points}.") if points and points_matter(pos) else ""
            )
            return Told(words, at(who), motion="fall")
        case e.LifeLost(who, _, left):
            spare = f"{plural(left, 'life', 'lives')} to spare" if left else "It will not do that again"
            return Told(
                line(name(who), Span(" gets up again, with no Blood.", "warn"), f" {spare}."), at(who), motion="hit"
            )
        case e.Tricked() | e.HabitActed():
            return tricks.tell(event, pos)
        case e.Unharmed(who):
            return Told(line("It bounces off ", name(who), "."), at(who))
        case e.Unswayed(who):
            return Told(line(name(who), " remembers, and stays with ", tribe(pos.figures[who].side), "."), at(who))
        case e.Raided(who, piece, scorer, points):
            return Told(line(name(who), f" raids piece {piece + 1}. ", tribe(scorer), f" +{points}."), at(who))
        case e.EndBegan(side, last):
            return Told(line(tribe(side), Span(f" has {rules.numbers.target_score}! Turn {last} is the last.", "warn")))
        case e.Foretold(faces):
            omen = rules.events[str(sum(faces))]
            return Told(line("Event: ", dice(faces), Span(f" {omen.name}.", "warn"), f" {omen.about}"))
        case e.Singled(who, die, among):
            roll = line(f"D{among} ", dice([die]), ": ") if among > 1 else ()
            return Told(line(roll, "It is ", name(who), "."), at(who))
        case e.Rockfall(piece):
            fallen = tuple(cell for cell, number in pos.terrain.piece_at.items() if number == piece)
            return Told(line(dice([piece + 1]), f" Piece {piece + 1} caves in."), fallen)
    raise TypeError(event)


def story(events: Sequence[Event], pos: Position, rules: Rules) -> list[tuple[str, str, str]]:
    sides = [figure.side for figure in pos.figures]
    for event in reversed(events):  # back to the sides they started on
        if isinstance(event, e.Switched):
            sides[event.who] = 1 - event.side
    counts: Counter[tuple[str, int]] = Counter()
    killers: Counter[int] = Counter()
    for event in events:
        match event:
            case e.Lobbed(who, hit=hit):
                counts["lobs", sides[who]] += 1
                counts["hits", sides[who]] += hit
            case e.Scrapped(winner=int(winner)):
                counts["Scraps won", sides[winner]] += 1
            case e.Saved(who, result=result) if result != "failed":
                counts["Hits stopped", sides[who]] += 1
            case e.Gained(who):
                counts["Blood gained", sides[who]] += 1
            case e.Overflowed(who, result=result) if result != "cool-off":
                counts["Died of too much Blood", sides[who]] += 1
            case e.Switched(who, side):
                sides[who] = side
                counts["Turncoats won over", side] += 1
            case e.Killed(_, by, _, scorer):
                counts["Enemies dead", scorer] += 1
                if by is not None and sides[by] == scorer:
                    killers[by] += 1
            case e.Raided(scorer=scorer):
                counts["Pieces raided", scorer] += 1

    def row(what: str) -> tuple[str, str, str]:
        return what, str(counts[what, 0]), str(counts[what, 1])

    def deadliest(side: int) -> str:
        for who, kills in killers.most_common():
            if sides[who] == side:
                return f"{pos.figures[who].name}, {plural(kills, 'kill')}"
        return "-"

    hits = [f"{counts['hits', side]} of {counts['lobs', side]}" for side in (0, 1)]
    return [
        ("Points", str(pos.score[0]), str(pos.score[1])),
        row("Enemies dead"),
        row("Pieces raided"),
        ("Lobs that hit", hits[0], hits[1]),
        *map(row, ("Scraps won", "Hits stopped", "Blood gained", "Died of too much Blood", "Turncoats won over")),
        ("Deadliest", deadliest(0), deadliest(1)),
    ]
