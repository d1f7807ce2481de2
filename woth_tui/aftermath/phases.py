"""The aftermath of a battle, in order. The fallen roll before anyone chooses anything, so no choice can save them."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.events import Headed, Learned, Narrated, Noted
from woth_tui.aftermath.forces import MOST, Fighter, Performance
from woth_tui.aftermath.market import Market
from woth_tui.aftermath.rolls import Advance, RivalFalls, RollOn
from woth_tui.aftermath.spoils import Spoils, TakeRest, join
from woth_tui.aftermath.state import Aftermath, Phase, Play, Road, announce, record_change, set_fighter, set_force
from woth_tui.aftermath.steps import Ask, FighterStep, Item, distinct, fighter_item
from woth_tui.aftermath.stops.encounters import Arrive
from woth_tui.aftermath.stops.toll import Hurt, SitOut, Straggle, Toll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Side, total
from woth_tui.game.view import terms

HEADINGS: dict[Phase, str] = {
    "fallen": "The fallen",
    "ranks": "Closing the ranks",
    "experience": "Experience",
    "spoils": "Spoils and rest",
    "advances": "Advances",
    "market": "Spending",
    "road": "The road ahead",
}


def opening(pos: Aftermath) -> list[Step]:
    """After a campaign's last battle there is nothing to prepare for."""
    if pos.visit:
        market = [Market(0)] if pos.visit.wares or pos.visit.stock else []
        return [Arrive(), *market, Begin("ranks"), Begin("advances"), Close()]
    phases = list(HEADINGS) if pos.goes_on else ["fallen", "ranks", "experience"]
    toll = [Toll()] if pos.company and (pos.goes_on or pos.trek.heart == 1) else []
    return [Result(), *toll, *(Begin(phase) for phase in HEADINGS if phase in phases), Close()]


def performances(pos: Aftermath) -> list[tuple[int, Fighter, Performance]]:
    """Those who fought and are still in a force, p1's first."""
    shown = {performance.id: performance for performance in pos.report.showings}
    return [(side, f, shown[f.id]) for side in (0, 1) for f in pos.forces[side].fighters if f.id in shown]


class Result(Step, frozen=True, tag="result"):
    def run(self, play: Play) -> None:
        pos, report = play.pos, play.pos.report
        verdict = "a draw" if report.winner is None else f"victory to {pos.forces[report.winner].name}"
        verdict = f"{pos.forces[0].name} withdraw" if report.withdrew else verdict
        score = f", {report.score[0]}-{report.score[1]}" if report.scored else ""
        play.emit(Headed(f"{pos.name}: {verdict}{score}"))
        for paragraph in pos.story.splitlines():
            play.emit(Narrated(paragraph))
        if report.bonus:
            note = f"Bonus objective met: {report.bonus}."
            play.emit(Narrated(note))
            play.pos = replace(pos, notes=(*pos.notes, note))
        for side, fighter, performance in performances(pos):
            deeds = [f"Brought down {performance.tally}."] if performance.victims else []
            if performance.fell:
                deeds.append(f"{performance.fell[0].upper()}{performance.fell[1:]}.")
            fighter = replace(
                fighter,
                traits=fighter.lasting_traits,
                battles=min(fighter.battles + 1, MOST),
                kills=min(fighter.kills + len(performance.victims), MOST),
            )
            set_fighter(play, side, fighter.remembering(pos.number, " ".join([f"Fought at {pos.name}.", *deeds])))


class Begin(Step, frozen=True, tag="phase"):
    """A phase with nothing in it passes without a word."""

    phase: Phase

    def run(self, play: Play) -> None:
        if steps := self.steps(play):
            play.pos = replace(play.pos, phase=self.phase)
            play.emit(Headed(HEADINGS[self.phase]))
            play.then(*steps)

    def steps(self, play: Play) -> list[Step]:
        pos, rules = play.pos, play.rules
        match self.phase:
            case "fallen":
                return list(_fates(pos))
            case "ranks":
                short = [
                    side
                    for side in pos.sides
                    if rules.free_recruit(force := pos.forces[side])
                    or surplus(play, side)
                    or not force.ranked("leader")
                ]
                return [step for side in short for step in (FillRanks(side), Succession(side))]
            case "experience":
                return [Learn(side) for side in pos.sides]
            case "spoils":
                return [Spoils(), *(TakeRest(side) for side in pos.sides if not pos.company)]
            case "advances":
                return [
                    Advance(side, fighter.id)
                    for side in pos.sides
                    for fighter in pos.forces[side].fighters
                    for needed in rules.growth.levels[fighter.level :]
                    if fighter.experience >= needed
                ]
            case "market":
                return [Market(side) for side in pos.sides if pos.forces[side].purse and not pos.company]
            case _:
                return [PickRoad(0)] if len(pos.roads) > 1 else []


def _fates(pos: Aftermath) -> Iterator[Step]:
    everyone = performances(pos)
    ours = [(side, fighter, shown) for side, fighter, shown in everyone if side in pos.sides]
    for side, fighter, shown in everyone:
        if fighter.id == pos.named:
            yield from [RivalFalls(side, fighter.id)] if shown.fell else []
        elif side in pos.sides:
            yield from (RollOn(side, fighter.id, table, shown.fell, shown.luck) for table in shown.rolls)
    yield from (Mend(side, f.id) for side, f, shown in ours if not shown.fell and shown.losses + f.losses)
    yield from (Straggle(side, f.id, shown.caught_on) for side, f, shown in ours if shown.caught_on)
    if pos.company and pos.goes_on:
        yield from (Hurt(0, f.id) for side, f, shown in ours if side == 0 and shown.fell)
        yield SitOut()
    yield from (Desert(side, f.id) for side, f, shown in everyone if shown.turned and f.id != pos.named)


class Mend(FighterStep, frozen=True, tag="mend"):
    """A fighter that held the field gets back half of what it is short of, rounded up."""

    def run(self, play: Play) -> None:
        fighter = self.fighter(play)
        short = fighter.losses + next(s.losses for s in play.pos.report.showings if s.id == self.who)
        left = min(short // 2, 30)
        set_fighter(play, self.side, replace(fighter, losses=left))
        text = f"gets back {short - left} of {short} {play.rules.loss_word}."
        play.emit(Noted(self.side, fighter.name, text, "warn" if left else "dim", fighter.id, minor=True))


class Desert(FighterStep, frozen=True, tag="desert"):
    def run(self, play: Play) -> None:
        fighter = self.fighter(play)
        old, new = play.pos.forces[self.side], play.pos.forces[1 - self.side]
        text = f"comes home to {new.name}" if fighter.born == new.key else f"stays with {new.name}"
        record_change(play, self.side, fighter, f"{text}, and no longer knows anyone in {old.name}.", "warn", both=True)
        moved = replace(self.fighter(play), rank="ranker")
        set_force(play, self.side, play.pos.forces[self.side].without(self.who))
        set_force(play, 1 - self.side, new.having((*new.fighters, moved)))
        if self.side == 0 and play.pos.strangers:
            play.pos = replace(play.pos, parted=(*play.pos.parted, moved))


def surplus(play: Play, side: int) -> list[Fighter]:
    """Those for whom there is no room: the least seasoned."""
    rankers = sorted(play.pos.forces[side].ranked("ranker"), key=lambda f: (-f.experience, -len(f.traits)))
    return rankers[play.rules.growth.most :]


class FillRanks(Step, frozen=True, tag="fill-ranks"):
    side: Side

    def run(self, play: Play) -> None:
        side = self.side
        for fighter in surplus(play, side):
            record_change(play, side, fighter, "is one mouth too many, and wanders off.", "dim")
            if side == 0 and (play.pos.travels or play.pos.company):
                play.pos = replace(play.pos, parted=(*play.pos.parted, play.pos.fighter(0, fighter.id)))
            set_force(play, side, play.pos.forces[side].without(fighter.id))
        if wanted := play.rules.free_recruit(play.pos.forces[side]):
            fighter = join(play, side, wanted)
            play.then(self)
            if "recruits" in play.rules.growth.rolls and play.pos.goes_on:
                play.then(RollOn(side, fighter.id, "recruits", "is looked over"))


def crown(play: Play, side: int, fighter: Fighter) -> None:
    record_change(play, side, replace(fighter, rank="leader"), f"is the new {play.rules.ranks['leader']}.", "good")


class Succession(Ask, frozen=True, tag="succession"):
    topic: ClassVar[str] = "Closing the ranks"

    def menu(self, play: Play) -> list[Item[Fighter]]:
        force = self.force(play)
        if force.ranked("leader"):
            return []
        heirs = force.ranked("officer") or force.ranked("ranker")
        return distinct(fighter_item(play.rules, f, f.level + sum(t.worth for t in f.traits)) for f in heirs)

    def prompt(self, play: Play) -> str:
        return f"The {play.rules.noun} has no {play.rules.ranks['leader']}. Who steps forward?"

    def chosen(self, play: Play, answer: Item[Fighter]) -> None:
        if step := play.rules.challenge(self.side, self.force(play), answer.value):
            play.then(step)
        else:
            crown(play, self.side, answer.value)


class Learn(Step, frozen=True, tag="learn"):
    """Experience for a side's survivors, and its pay."""

    side: Side

    def run(self, play: Play) -> None:
        for side, fighter, performance in performances(play.pos):
            if side == self.side and (gained := total(performance.experience)) > 0:
                now = min(fighter.experience + gained, MOST)
                set_fighter(play, side, replace(fighter, experience=now))
                play.emit(Learned(side, fighter.name, performance.experience, now, play.rules.next_level(fighter)))
        income = play.pos.report.income[self.side]
        if total(income) > 0 and play.pos.goes_on:
            set_force(play, self.side, play.pos.forces[self.side].paid(total(income)))
            announce(play, self.side, f"earn {play.rules.coins(total(income))} ({terms(income).strip()}).", "good")


class PickRoad(Ask, frozen=True, tag="pick-road"):
    topic: ClassVar[str] = "Stories and leagues"

    def menu(self, play: Play) -> list[Item[Road]]:
        """Where no road is the better one, the computer lets the number of rolls made decide."""
        roads = play.pos.roads
        favoured = roads[play.pos.rolls % len(roads)] if roads else None
        return distinct(
            Item(road, road.key, road.name, (road.teaser, *road.facts), road.worth + (0.01 if road is favoured else 0))
            for road in roads
        )

    def prompt(self, play: Play) -> str:
        return "The road forks. Which way?"

    def chosen(self, play: Play, answer: Item[Road]) -> None:
        play.pos = replace(play.pos, road=answer.value.key)
        announce(play, self.side, f"take the road to {answer.value.name}.")


class Close(Step, frozen=True, tag="close"):
    def run(self, play: Play) -> None:
        pos = play.pos
        play.pos = replace(pos, closed=True, road=pos.road or next((road.key for road in pos.roads), None))
        play.finish(pos.report.winner, "Onward." if pos.visit else "The aftermath is over.")
