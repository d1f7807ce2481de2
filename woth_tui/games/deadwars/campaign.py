"""Dead Wars' progression: shrines pay for recruits and equipment, veterans improve, and the knocked out carry scars."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.forces import Fighter, Force, Performance, Report
from woth_tui.aftermath.game import AftermathReferee, aftermath_of
from woth_tui.aftermath.progression import Progression, Purchase, stations
from woth_tui.aftermath.tables import Enlistment, Ground, Trait
from woth_tui.engine.dice import Stream
from woth_tui.engine.events import Event
from woth_tui.errors import UserError
from woth_tui.game.referee import Option
from woth_tui.games.deadwars.ai.estimates import firepower
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.deadwars.forces.muster import muster
from woth_tui.games.deadwars.game import GAME as BATTLES
from woth_tui.games.deadwars.rules import state
from woth_tui.games.deadwars.rules.events import KnockedOut, ShrineHeld
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, PERK_STATS, Profile, check_kit, clash, profile, stat
from woth_tui.games.deadwars.rules.tables import ACTIONS, Action, Item, Rules, TrickKey
from woth_tui.games.deadwars.scenario import DeadWarsScenario, on_table
from woth_tui.storage.home import Home

HIRE = "hire"
SHRINE_ROUNDS = 2  # the most that earn a figure experience
POINTS_PER_ADVANCE = 3
MOST_TRICKS = {"leader": 3, "ranker": 2}
ADVANCE = 0.3  # about what an ordinary one adds to `power`
COUNTRY: dict[Ground, tuple[str, ...]] = {
    "open": ("wastes", "streets"),
    "forest": ("woods", "woods", "graveyard"),
    "hill": ("crags", "crags", "ruins"),
    "river": ("canal",),
}


class Warbands(Progression, frozen=True, eq=False, kw_only=True):
    game: ClassVar[str] = "deadwars"
    stats: ClassVar[Mapping[str, str]] = (
        {action: f"{{:+}} to {name}" for action, name in ACTIONS.items()}
        | {
            "lives": "{:+} to lives",
            "save": "{:+} to armour saves",
        }
        | {key: f"once a battle, {trick.text}" for key, trick in TRICKS.items()}
    )
    tricks: ClassVar[tuple[str, ...]] = tuple(TRICKS)
    tables: ClassVar[tuple[str, ...]] = ("injuries", "slain", "advances")
    counts: ClassVar[tuple[str, ...]] = (
        *("fighting", "knock-outs", "shrines", "standing"),
        *("wages-pay", "shrines-pay", "victory-pay", "fewest"),
    )
    ranks: ClassVar[Mapping[str, str]] = {"leader": "Captain", "ranker": "fighter"}
    noun: ClassVar[str] = "warband"
    origin_word: ClassVar[str] = "figures"
    sections: ClassVar[Mapping[str, str]] = {HIRE: "Hire a fighter"}
    builder: ClassVar[str] = "refit"
    map_options: ClassVar[tuple[str, ...]] = ("place",)

    battle: Rules

    def origins(self, home: Home) -> dict[str, str]:
        library = warbands.library(home)
        return {item.name: item.value.about for item in library.items() if item.value} | library.offered()

    def founders(self, home: Home, origin: str, stream: Stream) -> list[Enlistment]:
        figures = warbands.choose(self.battle, home, origin, stream).figures
        return [Enlistment(f.name, f.race, "ranker" if n else "leader", kit=f.items) for n, f in enumerate(figures)]

    def kinds(self) -> Iterable[str]:
        return self.battle.races

    def items(self) -> Iterable[str]:
        return self.battle.items

    def check_fighter(self, fighter: Fighter) -> None:
        Progression.check_fighter(self, fighter)
        check_kit(self.battle, self.figure(fighter))

    def names(self, force: Force, kind: str) -> Iterable[str]:
        race = self.battle.races[kind]
        return self.in_turn(force, race.names + self.growth.names or (race.name,))

    def options(self) -> list[Option]:
        places = {key: f"Fought in the {place.name.lower()}." for key, place in self.battle.places.items()}
        return [
            Option("place", "Place", "", ("any", *places), places),
            Option("aimed-shots", "Aimed shots", "Shoot actions succeed on one less."),
        ]

    def figure(self, fighter: Fighter) -> state.Fighter:
        return state.Fighter(fighter.name, fighter.kind, fighter.kit, fighter.id, self.perks(fighter, PERK_STATS))

    def numbers(self, fighter: Fighter) -> Profile:
        return profile(self.battle, self.figure(fighter))

    def field(
        self,
        forces: tuple[Force, Force],
        options: Mapping[str, str],
        seed: int,
        scenario: DeadWarsScenario | None = None,
    ) -> state.Position:
        first, second = ([self.figure(fighter) for fighter in force.fighters] for force in forces)
        place = options["place"] if options["place"] in self.battle.places else ""
        names, aimed = (forces[0].name, forces[1].name), options["aimed-shots"] == "true"
        if scenario:
            spots = stations(scenario, 0, len(first)), stations(scenario, 1, len(second))
            return on_table(self.battle, scenario, names, (first, second), aimed, spots)
        return muster(self.battle, names, (first, second), seed, aimed_shots=aimed, place=place)

    def table_for(self, ground: Ground, seed: int) -> tuple[dict[str, str], int]:
        return {"table": Stream(seed, "country").pick(COUNTRY[ground])}, seed

    def killed(self, performance: Performance) -> bool:
        return "slain" in performance.rolls

    def report(self, forces: tuple[Force, Force], play: state.Play, events: Sequence[Event]) -> Report:
        pos, figures = play.pos, play.pos.figures
        falls = [event for event in events if isinstance(event, KnockedOut)]
        held = Counter(who for event in events if isinstance(event, ShrineHeld) for who in event.figures)
        performances = []
        for who, figure in enumerate(figures[: len(forces[0].fighters) + len(forces[1].fighters)]):
            victims = [figures[f.figure].name for f in falls if f.by == who and figures[f.figure].side != figure.side]
            deeds = {"fighting": pos.round > 0, "knock-outs": len(victims), "shrines": min(held[who], SHRINE_ROUNDS)}
            fall = next((fall for fall in reversed(falls) if fall.figure == who), None)
            performance = Performance(
                figure.id, self.earned(deeds | {"standing": pos.round > 0 and not fall}), tuple(victims)
            )
            if fall:
                blame = " while breaking away" if fall.cause == "break-away" else " by a hazard"
                if fall.by is not None:
                    blame = f" by {figures[fall.by].name}"
                fell, table = ("was left for dead", "slain") if figure.dead else ("was knocked out", "injuries")
                performance = replace(performance, fell=fell + blame, rolls=(table,))
            performances.append(performance)
        assert play.result is not None
        ours, theirs = (
            self.earned(
                {"wages-pay": pos.round > 0, "shrines-pay": pos.earned[side], "victory-pay": play.result.winner == side}
            )
            for side in (0, 1)
        )
        return Report(play.result.winner, pos.earned, tuple(performances), (ours, theirs))

    def power(self, fighter: Fighter) -> float:
        """Roughly the harm it does times the harm it can take, for choosing advances and equipment."""
        kit = self.numbers(fighter)

        def points(action: Action) -> float:
            needs, weapon = stat(kit, action), kit.weapon(action)
            chances = 7 - needs if needs >= 2 else 5 + 0.35 * (2 - needs)
            if weapon and "deadly" in weapon.traits:
                return chances * 1.25
            return chances * 0.7 if weapon and weapon.range else chances

        best = max(points("sh"), 0.85 * points("ch"), 0.65 * points("as"))
        rest = 0.06 * sum(points(action) for action in ACTIONS) + 0.05 * kit.heals
        return (best + rest) * (kit.lives + 2) * (1 + 0.17 * (NO_SAVE - kit.save)) / 20

    def suits(self, fighter: Fighter, trait: Trait) -> bool:
        """Stats stop at -1+ and 6+, and lives at one. A fighter learns only a few tricks."""
        bare = replace(fighter, traits=tuple(other for other in fighter.traits if other.name != trait.name))
        if self.profile(bare) != self.profile(bare.given(trait)):
            return True
        room = len(self.numbers(bare).tricks) < MOST_TRICKS[fighter.rank] or fighter.has(trait)
        return room and any(self.knack_for(bare, key) for key in self.taught(bare, trait))

    def taught(self, fighter: Fighter, trait: Trait) -> list[TrickKey]:
        """The tricks that it would be new to."""
        return [key for key in self.numbers(fighter.given(trait)).tricks if key not in self.numbers(fighter).tricks]

    def knack_for(self, fighter: Fighter, key: TrickKey) -> float:
        """How much use it would get from a trick: 1 is the usual, and 0 is none."""
        kit = self.numbers(fighter)
        guns, melee = firepower(self.battle, kit)
        spare_lives = min((kit.lives - 1) / 2, 1.4)
        close = 1.2 if melee > guns or kit.gun.range else 0.7
        return {
            "overwatch": 1.1 if stat(kit, "sh") <= 3 and not kit.gun.range else 0.5,
            "quick-draw": min(max(guns, melee) / 4.5, 1.4),
            "grenade": close,
            "bodyguard": (spare_lives + (7 - max(stat(kit, "do"), 2)) / 4) / 2,
            "pass-the-buck": close,
            "transfusion": spare_lives * (1.3 if kit.heals else 1),
            "meat-hook": 1.4 if melee > guns + 1 else 0.4,
            "both-ends": spare_lives,
            "silver-bullet": 0.7 if "deadly" in (*kit.gun.traits, *kit.melee.traits) else 1.1,
        }[key]

    def worth_to(self, fighter: Fighter, trait: Trait) -> float:
        knack = sum(self.knack_for(fighter, key) for key in self.taught(fighter, trait))
        return self.power(fighter.given(trait)) - self.power(fighter) + ADVANCE * knack * min(trait.worth, 1.2)

    def free_recruit(self, force: Force) -> Enlistment | None:
        short = len(force.fighters) < min(max(self.growth.numbers["fewest"], 1), self.growth.most)
        return Enlistment(about="A drifter, who asks only to be fed.") if short else None

    def salvage(self, fighter: Fighter) -> int:
        return sum(item.points for item in self.numbers(fighter).items)

    @property
    def most(self) -> int:
        """How many a force may keep, with its Captain. Only a company goes past a warband's limit."""
        return self.growth.most + 1 if self.company else self.battle.limits.most

    def purchases(self, force: Force, other: Force) -> Iterator[Purchase]:
        rules = self.battle
        if len(force.fighters) < self.most:
            for key, race in rules.races.items():
                hired, fighter = self.enlist(force, Enlistment(kind=key), (other,))
                worth = 9 + self.power(fighter) + (1 if key == force.kind else 0)
                deed = f"is hired: {race.name}."
                yield Purchase(HIRE, key, race.name, self.profile(fighter), race.points, worth, hired, fighter.id, deed)
        saving = len(force.fighters) < min(self.most, force.size)  # the computer replaces its dead first
        for fighter in force.fighters:
            power = self.power(fighter)
            for key, item in rules.items.items():
                if key in fighter.kit:
                    continue
                traded = [own for own in fighter.kit if clash(rules, own, key)]
                armed = replace(fighter, kit=(*(own for own in fighter.kit if own not in traded), key))
                cost = item.points - sum(rules.items[own].points for own in traded)
                if cost > force.purse:
                    continue
                gained = self.power(armed) - power
                unarmed = not any(rules.items[own].kind in ("gun", "melee") for own in fighter.kit)
                worth = gained / (max(cost, 0) + 3) if gained > 0.1 and (unarmed or not saving) else -1
                text = self.item_words(item) + "".join(f"; trades in {rules.items[own].name}" for own in traded)
                deed = f"takes up: {item.name}."
                yield Purchase(fighter.id, key, item.name, text, cost, worth, force.changed(armed), fighter.id, deed)

    def price(self, force: Force, figures: Sequence[state.Fighter]) -> int:
        """What it costs to turn a force into these figures. Equipment trades in at its price; people do not."""
        hired = sum(self.battle.races[figure.race].points for figure in figures if not force.find(figure.id))
        carried = sum(self.battle.items[key].points for figure in figures for key in figure.items)
        return hired + carried - sum(map(self.salvage, force.fighters))

    def refit(self, force: Force, figures: Sequence[state.Fighter], battle: int) -> Force:
        """The force as the warband builder left it. Whatever that says, a veteran keeps its race and its scars."""
        most = max(self.most, len(force.fighters))
        if not 1 <= len(figures) <= most:
            raise UserError(f"A warband has 1 to {most} figures.")
        for figure in figures:
            check_kit(self.battle, figure)
        if (price := self.price(force, figures)) > force.purse:
            raise UserError(f"That costs {self.coins(price)}, and the purse holds {force.purse}.")
        kept = {figure.id: figure for figure in figures}
        band = force.having(
            replace(f.renamed(kept[f.id].name, battle), kit=kept[f.id].items) for f in force.fighters if f.id in kept
        )
        for figure in figures:
            if not force.find(figure.id):
                band, fighter = self.enlist(band, Enlistment(figure.name, figure.race, kit=figure.items))
                band = band.changed(fighter.remembering(battle, f"Is hired: {self.title(fighter)}."))
        if not band.ranked("leader"):
            band = band.changed(replace(band.champion, rank="leader"))
        return band.paid(-price)

    def base_might(self, fighter: Fighter) -> float:
        return self.numbers(fighter).points / POINTS_PER_ADVANCE

    def title(self, fighter: Fighter) -> str:
        race = self.battle.races[fighter.kind].name
        return f"{race} {self.ranks['leader']}" if fighter.rank == "leader" else race

    def profile(self, fighter: Fighter) -> str:
        kit = self.numbers(fighter)
        stats = " ".join(f"{action.upper()} {stat(kit, action)}+" for action in ACTIONS)
        return f"{stats}, lives {kit.lives}" + (f", save {kit.save}+" if kit.save < NO_SAVE else "")

    def item_words(self, item: Item) -> str:
        words = [f"{value:+} {action.upper()}" for action, value in item.bonus.items()]
        if item.save:
            words.append(f"save {item.save}+")
        if item.range:
            words.append(f'range {item.range}"')
        return ", ".join(words + [trait.title() for trait in item.traits])

    def kit(self, fighter: Fighter) -> list[tuple[str, str]]:
        return [(item.name, self.item_words(item)) for item in self.numbers(fighter).items]


GAME = aftermath_of(AftermathReferee(Warbands, BATTLES))
