"""The aftermath of a battle, in order. The fallen roll before anyone chooses anything, so no choice can save them."""

from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.camp import (
    Ask,
    Camp,
    FighterStep,
    Headed,
    Item,
    Learned,
    Narrated,
    Noted,
    Phase,
    Play,
    announce,
    befall,
    distinct,
    fighter_items,
    set_fighter,
    set_force,
)
from woth_tui.aftermath.fates import Advance, RollOn
from woth_tui.aftermath.spoils import Market, Spoils, TakeRest, join
from woth_tui.campaign.roster import MOST, Fighter, Showing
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


def opening(camp: Camp) -> list[Step]:
    """After a campaign's last battle there is nothing to prepare for."""
    phases = list(HEADINGS) if camp.roads else ["fallen", "ranks", "experience"]
    return [Result(), *(Begin(phase) for phase in HEADINGS if phase in phases), Close()]


def showings(camp: Camp) -> list[tuple[int, Fighter, Showing]]:
    """Those who fought and are still in a force, p1's first."""
    shown = {showing.id: showing for showing in camp.report.showings}
    return [(side, f, shown[f.id]) for side in (0, 1) for f in camp.forces[side].fighters if f.id in shown]


class Result(Step, frozen=True, tag="result"):
    def run(self, play: Play) -> None:
        camp, report = play.pos, play.pos.report
        verdict = "a draw" if report.winner is None else f"victory to {camp.forces[report.winner].name}"
        play.emit(Headed(f"{camp.name}: {verdict}, {report.score[0]}-{report.score[1]}"))
        for paragraph in camp.story.splitlines():
            play.emit(Narrated(paragraph))
        for side, fighter, showing in showings(camp):
            deeds = [f"Brought down {showing.tally}."] if showing.victims else []
            deeds += [f"{showing.fell[0].upper()}{showing.fell[1:]}."] if showing.fell else []
            fighter = replace(
                fighter,
                traits=tuple(trait for trait in fighter.traits if not trait.fleeting),
                battles=min(fighter.battles + 1, MOST),
                kills=min(fighter.kills + len(showing.victims), MOST),
            )
            set_fighter(play, side, fighter.remembering(camp.number, " ".join([f"Fought at {camp.name}.", *deeds])))


class Begin(Step, frozen=True, tag="phase"):
    """A phase with nothing in it passes without a word."""

    phase: Phase

    def run(self, play: Play) -> None:
        if steps := self.steps(play):
            play.pos = replace(play.pos, phase=self.phase)
            play.emit(Headed(HEADINGS[self.phase]))
            play.then(*steps)

    def steps(self, play: Play) -> list[Step]:
        camp, rules, sides = play.pos, play.rules, (0, 1)
        match self.phase:
            case "fallen":
                return [
                    *(RollOn(side, f.id, table, s.fell, s.luck) for side, f, s in showings(camp) for table in s.rolls),
                    *(Mend(side, f.id) for side, f, s in showings(camp) if not s.fell and s.losses + f.losses),
                    *(Desert(side, f.id) for side, f, s in showings(camp) if s.turned),
                ]
            case "ranks":
                short = [
                    side
                    for side, force in enumerate(camp.forces)
                    if rules.lacks(force) or surplus(play, side) or not force.ranked("leader")
                ]
                return [step for side in short for step in (FillRanks(side), Succession(side))]
            case "experience":
                return [Learn(side) for side in sides]
            case "spoils":
                return [Spoils(), *(TakeRest(side) for side in sides)]
            case "advances":
                return [
                    Advance(side, fighter.id)
                    for side in sides
                    for fighter in camp.forces[side].fighters
                    for needed in rules.growth.levels[fighter.level :]
                    if fighter.experience >= needed
                ]
            case "market":
                return [Market(side) for side in sides if camp.forces[side].purse]
            case _:
                return [PickRoad(0)] if len(camp.roads) > 1 else []


class Mend(FighterStep, frozen=True, tag="mend"):
    """A unit that held the field gets back half of what it is short of, rounded up."""

    def run(self, play: Play) -> None:
        fighter = self.fighter(play)
        short = fighter.losses + next(s.losses for s in play.pos.report.showings if s.id == self.who)
        left = min(short // 2, 30)
        set_fighter(play, self.side, replace(fighter, losses=left))
        text = f"gets back {short - left} of {short} Strength."
        play.emit(Noted(self.side, fighter.name, text, "warn" if left else "dim", fighter.id, minor=True))


class Desert(FighterStep, frozen=True, tag="desert"):
    def run(self, play: Play) -> None:
        fighter, (old, new) = self.fighter(play), play.pos.forces[:: -1 if self.side else 1]
        text = f"comes home to {new.name}" if fighter.born == new.key else f"stays with {new.name}"
        befall(play, self.side, fighter, f"{text}, and no longer knows anyone in {old.name}.", "warn", both=True)
        moved = replace(self.fighter(play), rank="ranker")
        set_force(play, self.side, play.pos.forces[self.side].without(self.who))
        set_force(play, 1 - self.side, new.having((*new.fighters, moved)))


def surplus(play: Play, side: int) -> list[Fighter]:
    """Those for whom there is no room: the least seasoned."""
    rankers = sorted(play.pos.forces[side].ranked("ranker"), key=lambda f: (-f.experience, -len(f.traits)))
    return rankers[play.rules.growth.most :]


class FillRanks(Step, frozen=True, tag="fill-ranks"):
    side: Side

    def run(self, play: Play) -> None:
        side = self.side
        for fighter in surplus(play, side):
            befall(play, side, fighter, "is one mouth too many, and wanders off.", "dim")
            set_force(play, side, play.pos.forces[side].without(fighter.id))
        if wanted := play.rules.lacks(play.pos.forces[side]):
            fighter = join(play, side, wanted)
            play.then(self)
            if "recruits" in play.rules.growth.rolls and play.pos.roads:
                play.then(RollOn(side, fighter.id, "recruits", "is looked over"))


def crown(play: Play, side: int, fighter: Fighter) -> None:
    befall(play, side, replace(fighter, rank="leader"), f"is the new {play.rules.ranks['leader']}.", "good")


class Succession(Ask, frozen=True, tag="succession"):
    topic: ClassVar[str] = "Closing the ranks"

    def menu(self, play: Play) -> list[Item]:
        force = play.pos.forces[self.side]
        heirs = [] if force.ranked("leader") else force.ranked("officer") or force.ranked("ranker")
        return fighter_items(play.rules, ((f, f.level + sum(t.worth for t in f.traits)) for f in heirs))

    def prompt(self, play: Play) -> str:
        return f"The {play.rules.noun} has no {play.rules.ranks['leader']}. Who steps forward?"

    def take(self, play: Play, item: Item) -> None:
        heir = play.pos.fighter(self.side, item.who)
        if step := play.rules.challenge(self.side, play.pos.forces[self.side], heir):
            play.then(step)
        else:
            crown(play, self.side, heir)


class Learn(Step, frozen=True, tag="learn"):
    """Experience for a side's survivors, and its pay."""

    side: Side

    def run(self, play: Play) -> None:
        for side, fighter, showing in showings(play.pos):
            if side == self.side and (gained := total(showing.experience)) > 0:
                now = min(fighter.experience + gained, MOST)
                set_fighter(play, side, replace(fighter, experience=now))
                play.emit(Learned(side, fighter.name, showing.experience, now, play.rules.next_level(fighter)))
        income = play.pos.report.income[self.side]
        if total(income) > 0 and play.pos.roads:
            set_force(play, self.side, play.pos.forces[self.side].paid(total(income)))
            announce(play, self.side, f"earn {play.rules.coins(total(income))} ({terms(income).strip()}).", "good")


class PickRoad(Ask, frozen=True, tag="pick-road"):
    topic: ClassVar[str] = "Stories and leagues"

    def menu(self, play: Play) -> list[Item]:
        """No road is the better one, so the computer lets the number of rolls made decide."""
        roads, turn = play.pos.roads, play.pos.rolls
        answers = distinct(road.key for road in roads)
        return [Item(answers[n], road.name, (road.teaser,), n == turn % len(roads)) for n, road in enumerate(roads)]

    def prompt(self, play: Play) -> str:
        return "The road forks. Which way?"

    def take(self, play: Play, item: Item) -> None:
        road = play.pos.roads[self.menu(play).index(item)]
        play.pos = replace(play.pos, road=road.key)
        announce(play, self.side, f"take the road to {road.name}.")


class Close(Step, frozen=True, tag="close"):
    def run(self, play: Play) -> None:
        camp = play.pos
        play.pos = replace(camp, closed=True, road=camp.road or next((road.key for road in camp.roads), None))
        play.finish(camp.report.winner, "The aftermath is over.")
