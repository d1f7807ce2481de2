"""W.O.T.H's progression: tribes that mutate, lose limbs, swap members and fight over who is Chief."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, cast

from msgspec.structs import replace

from woth_tui.aftermath.events import Rolled
from woth_tui.aftermath.forces import Fighter, Force, Id, Performance, Report
from woth_tui.aftermath.game import AftermathReferee, aftermath_of
from woth_tui.aftermath.phases import crown
from woth_tui.aftermath.progression import Progression, Purchase, need_no_kit, stations
from woth_tui.aftermath.rolls import RollOn
from woth_tui.aftermath.state import Play
from woth_tui.aftermath.steps import FighterStep
from woth_tui.aftermath.tables import Enlistment, Ground, Trait
from woth_tui.engine.dice import Stream
from woth_tui.engine.events import Event
from woth_tui.engine.questions import D6_EACH, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Modifier, bonus, total
from woth_tui.game.referee import Option
from woth_tui.games.woth.forces.muster import recruit
from woth_tui.games.woth.game import DEPLOYMENTS, starting_position
from woth_tui.games.woth.game import GAME as BATTLES
from woth_tui.games.woth.generator.terrain import COUNTRY
from woth_tui.games.woth.rules import state
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.events import Killed, Raided
from woth_tui.games.woth.rules.hits import rush_inches
from woth_tui.games.woth.rules.lobs import fighting_modifiers
from woth_tui.games.woth.rules.recruits import PERKS
from woth_tui.games.woth.rules.state import Deployment, Figure, Position
from woth_tui.games.woth.rules.tables import STATS, Rules
from woth_tui.games.woth.rules.tricks.kinds import TRICKS
from woth_tui.games.woth.scenario import WothScenario, position_on
from woth_tui.geometry.square import TABLE
from woth_tui.storage.home import Home
from woth_tui.text import pick

CONDITIONS = {"crippled": "starts Crippled", "blinded": "cannot Lob"}  # each is also the table that says if it lasts
MOST_TRICKS = 2  # that a fighter can learn; a treasure may bring another
HIRE, WAGE = "hire", 3  # the market's section, and the figs that a Grunt asks
# The stat that makes a trick better or worse, and by what share of its worth for each point.
KNACKS = {
    "roar": ("lob", -0.15),  # a good arm has better things to do
    "boulder": ("rush", -0.05),
    "gravel": ("lob", 0.4),
    "lasso": ("scrap", 0.2),
    "charge": ("rush", 0.06),
    "hurl": ("scrap", -0.12),
    "curl": ("save", -0.25),
    "shed": ("blood", 0.4),
}
DEATHS = {
    "dead": "was brained",
    "butchered": "was Butchered",
    "berserk": "went Berserk",
    "explodes": "Exploded",
    "burn-out": "Burned Out",
}


class Tribes(Progression, frozen=True, eq=False, kw_only=True):
    game: ClassVar[str] = "woth"
    stats: ClassVar[Mapping[str, str]] = (
        {stat: f"{{:+}} {words}" for stat, words in STATS.items()}
        | CONDITIONS
        | {key: f"once a battle, it {trick.about}" for key, trick in TRICKS.items()}
    )
    tricks: ClassVar[tuple[str, ...]] = tuple(TRICKS)
    tables: ClassVar[tuple[str, ...]] = ("fallen", "advances", "scars", *CONDITIONS)
    counts: ClassVar[tuple[str, ...]] = ("fighting", "kills", "raids", "surviving", "butchered", "explodes")
    ranks: ClassVar[Mapping[str, str]] = {"leader": "Chief", "ranker": "Grunt"}
    noun: ClassVar[str] = "tribe"
    origin_word: ClassVar[str] = "faction"
    coin: ClassVar[tuple[str, str]] = ("fig", "figs")
    sections: ClassVar[Mapping[str, str]] = {HIRE: "Hire a Grunt"}
    map_options: ClassVar[tuple[str, ...]] = ("deployment",)

    battle: Rules

    def origins(self, home: Home) -> dict[str, str]:
        return {key: faction.about for key, faction in self.battle.factions.items()}

    def founders(self, home: Home, origin: str, stream: Stream) -> list[Enlistment]:
        kind = pick(origin, self.battle.factions, "faction")
        figures = recruit(self.battle, self.battle.factions[kind], 0, [])
        return [Enlistment(kind=kind, rank="ranker" if n else "leader") for n in range(len(figures))]

    def kinds(self) -> Iterable[str]:
        return self.battle.factions

    def check_fighter(self, fighter: Fighter) -> None:
        Progression.check_fighter(self, fighter)
        need_no_kit(fighter)

    def names(self, force: Force, kind: str) -> Iterable[str]:
        return self.in_turn(force, self.battle.names.figures + self.growth.names)

    def options(self) -> list[Option]:
        ways = {key: text for key, text in DEPLOYMENTS.items() if key != "brawl"}  # a brawl has no tribes
        return [
            Option("deployment", "Set-up", "", list(ways), ways | {"home": ""}),
            Option("events", "Events", "Beasts, weather and worse, at the end of each turn."),
        ]

    def figure(self, fighter: Fighter, side: int = 0) -> Figure:
        has = {stat for trait in fighter.traits for stat in trait.effects}
        perks = self.battle.factions[fighter.kind].perks + self.perks(fighter, PERKS)
        chief = fighter.rank == "leader"
        return Figure(
            fighter.id, fighter.name, side, chief, crippled="crippled" in has, blinded="blinded" in has, perks=perks
        )

    def field(
        self, forces: tuple[Force, Force], options: Mapping[str, str], seed: int, scenario: WothScenario | None = None
    ) -> Position:
        figures = [self.figure(fighter, side) for side in (0, 1) for fighter in forces[side].fighters]
        names, how = (forces[0].name, forces[1].name), cast(Deployment, options["deployment"])
        events = options["events"] == "true"
        if scenario is None:
            return starting_position(self.battle, names, figures, Stream(seed), how, True, events)
        spots = (spot.at for side in (0, 1) for spot in stations(scenario, side, len(forces[side].fighters)))
        for who, spot in enumerate(spots):
            if spot:
                figures[who] = replace(figures[who], cell=TABLE.middle(TABLE.area((spot,))))
        ours, theirs = (self.battle.factions[force.kind].perks for force in forces)
        return replace(position_on(self.battle, scenario, names, figures, True, events), factions=(ours, theirs))

    def table_for(self, ground: Ground, seed: int) -> tuple[dict[str, str], int]:
        return {COUNTRY: ground}, seed

    def report(self, forces: tuple[Force, Force], play: state.Play, events: Sequence[Event]) -> Report:
        figures = play.pos.figures
        deaths = {event.who: event for event in events if isinstance(event, Killed)}
        raids = Counter(event.who for event in events if isinstance(event, Raided))
        before = {f.id: self.figure(f, side) for side in (0, 1) for f in forces[side].fighters}
        performances = []
        for who, figure in enumerate(figures[: len(before)]):
            was, death = before[figure.id], deaths.get(who)
            victims = tuple(figures[d.who].name for d in deaths.values() if d.by == who and d.scorer == figure.side)
            deeds = {"fighting": play.pos.turn > 0, "kills": len(victims), "raids": raids[who]}
            earned = self.earned(deeds | {"surviving": play.pos.turn > 0 and not death})
            if death:
                link = " by" if death.how in ("dead", "butchered") else ", thanks to"
                blame = "" if death.by is None else f"{link} {figures[death.by].name}"
                mess = self.growth.numbers.get(death.how, 0)
                luck = (Modifier(mess, "the mess"),) if mess else ()
                performances.append(
                    Performance(figure.id, earned, victims, DEATHS[death.how] + blame, ("fallen",), luck)
                )
            else:
                new = tuple(key for key in CONDITIONS if getattr(figure, key) and not getattr(was, key))
                performances.append(Performance(figure.id, earned, victims, rolls=new, turned=figure.side != was.side))
        assert play.result is not None
        return Report(play.result.winner, play.pos.score, tuple(performances))

    def suits(self, fighter: Fighter, trait: Trait) -> bool:
        blind = any("blinded" in other.effects for other in fighter.traits)
        if not self.only_tricks(trait):
            return not (blind and set(trait.effects) == {"lob"})
        others = [other for other in fighter.traits if other.name != trait.name]
        known = {stat for other in others for stat in other.effects}
        usable = (key for key, trick in TRICKS.items() if key not in known and not (blind and trick.phase == "lob"))
        return not set(trait.effects).isdisjoint(usable) and sum(map(self.only_tricks, others)) < MOST_TRICKS

    def only_tricks(self, trait: Trait) -> bool:
        return all(stat in TRICKS for stat in trait.effects)

    def worth_to(self, fighter: Fighter, trait: Trait) -> float:
        """A trick is worth more to one who has the knack for it, and less as a second."""
        if not self.is_trick(trait):
            return trait.worth
        perks, worth = self.figure(fighter).perks, trait.worth
        for stat, share in (KNACKS[key] for key in trait.effects if key in KNACKS):
            worth *= min(max(1 + share * bonus(perks, stat), 0.5), 1.6)
        if fighter.rank == "leader" and "curl" in trait.effects:
            worth *= 1.4
        return 0.8 * worth if any(map(self.is_trick, fighter.traits)) else worth

    def purchases(self, force: Force, other: Force) -> Iterator[Purchase]:
        """Only a tribe that keeps more Grunts than it can field has any reason to pay for one."""
        grunts = len(force.ranked("ranker"))
        if not self.company or grunts >= self.growth.most:
            return
        for key, faction in self.battle.factions.items():
            hired, fighter = self.enlist(force, Enlistment(kind=key), (other,))
            worth = (0.3 if grunts < force.size else 0.15) + (0.01 if key == force.kind else 0)
            deed = f"joins for {self.coins(WAGE)}."
            yield Purchase(HIRE, key, faction.name, self.profile(fighter), WAGE, worth, hired, fighter.id, deed)

    def challenge(self, side: int, force: Force, heir: Fighter) -> Step | None:
        rivals = force.without(heir.id)
        return Challenge(side, heir.id, rivals.champion.id) if rivals.fighters else None

    def free_recruit(self, force: Force) -> Enlistment | None:
        """A tribe with no Chief needs one more, since a Grunt is about to be promoted."""
        full = len(force.fighters) > force.size or len(force.ranked("ranker")) >= self.growth.most
        return None if full else Enlistment()

    def base_might(self, fighter: Fighter) -> float:
        return 2

    def title(self, fighter: Fighter) -> str:
        return f"{self.battle.factions[fighter.kind].name} {self.ranks[fighter.rank]}"

    def profile(self, fighter: Fighter) -> str:
        rules, figure = self.battle, self.figure(fighter)
        lob, scrap = (total(fighting_modifiers(rules, figure, stat)) for stat in ("lob", "scrap"))
        most = limit(rules, figure)
        return (
            f"Lob {'never' if figure.blinded else f'{lob:+}'}, Scrap {scrap:+}, save {bonus(figure.perks, 'save'):+}, "
            f'Rush {rush_inches(rules, figure)}", Blood {min(max(bonus(figure.perks, "blood"), 0), most)}/{most}'
        )

    def kit(self, fighter: Fighter) -> list[tuple[str, str]]:
        faction = self.battle.factions[fighter.kind]
        return [(faction.name, faction.about)] if faction.perks else []


class Challenge(FighterStep, frozen=True, tag="challenge"):
    """The tribe's champion disputes the claim. The winner is Chief, and the loser rolls for a scar."""

    rival: Id

    def ask(self, play: Play) -> Roll:
        return D6_EACH

    def prompt(self, play: Play) -> str:
        return f"Who is Chief? {self.fighter(play).name}'s die, then {play.pos.fighter(self.side, self.rival).name}'s."

    def rolled(self, play: Play, dice: Dice) -> None:
        heir, rival = self.fighter(play), play.pos.fighter(self.side, self.rival)
        claims = (Modifier(1, "your backing"), Modifier(heir.level, "level")), (Modifier(rival.level, "level"),)
        lead = dice[0] + total(claims[0]) - dice[1] - total(claims[1])
        verdict = "Both fall over; again" if lead == 0 else f"{(heir if lead > 0 else rival).name} gets up first"
        turns = (heir, "claims the big rock", "A roar"), (rival, "disagrees, with a femur", verdict)
        for (fighter, why, result), die, added in zip(turns, dice, claims, strict=True):
            play.emit(
                Rolled(self.side, fighter.name, fighter.id, why, (die,), tuple(m for m in added if m.value), result)
            )
        if lead == 0:
            play.then(self)
        else:
            winner, loser = (heir, rival) if lead > 0 else (rival, heir)
            crown(play, self.side, winner)
            play.then(RollOn(self.side, loser.id, "scars", "lost the argument"))


GAME = aftermath_of(AftermathReferee(Tribes, BATTLES))
