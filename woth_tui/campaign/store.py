"""A campaign on disk: a folder with its roster, and a save for each recent battle and aftermath.

The roster alone says how far the campaign has come, and each stage ends with one atomic write of it. A save is
only ever progress within a stage: it is known by its seed, and can be made again from the roster.
"""

import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from woth_tui.aftermath.camp import Camp
from woth_tui.aftermath.progression import Progression
from woth_tui.campaign import course
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.founding import problems, rules_for
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.roster import ROSTER, Force, Roster
from woth_tui.engine.dice import fresh_seed
from woth_tui.errors import Damaged, FileError, OurFault, UserError
from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, on_server
from woth_tui.storage import files
from woth_tui.storage.formats import checking
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold, one_line, pick, tidy_name

FILE = "roster.json"
RESTART = "Start it again, with the same dice? The roster is safe, and the damaged file is kept."
BATTLES_KEPT = 10  # for replays


class MustRestart(FileError):
    """The save of the battle or aftermath at hand is damaged, and has no good copy."""


def load(home: Home, path: Path) -> tuple[Roster, Progression]:
    """Read a roster, which anyone may have edited, and the rules that it is played by."""
    roster = ROSTER.load(path)
    with checking(path):
        try:
            rules = rules_for(home.content, roster.definition)
        except Damaged as error:  # our tables, not this file
            raise OurFault(path, error) from error
        _check(rules, roster)
    return roster, rules


def _check(rules: Progression, roster: Roster) -> None:
    definition = roster.definition
    if found := problems(rules, definition, None):
        raise UserError(f"in its definition, {found[0]}")
    if set(roster.forces) != set(definition.forces) or any(key != force.key for key, force in roster.forces.items()):
        raise UserError("its forces are not those of its definition")
    pick(
        roster.at,
        (*definition.battles, *(definition.endings if roster.stage == "over" and roster.log else ())),
        "battle",
    )
    for fought in roster.log:
        pick(fought.battle, definition.battles, "battle")
        pick(fought.opponent, roster.forces, "force")
    if (roster.report is not None) != (roster.stage == "aftermath"):
        raise UserError("it must have a report during an aftermath, and only then")
    for key in (key for showing in (roster.report.showings if roster.report else ()) for key in showing.rolls):
        pick(key, rules.growth.rolls, "table")
    for grave in roster.graves:
        pick(grave.force, roster.forces, "force")
        pick(grave.fighter.rank, rules.ranks, "rank")
        rules.check_fighter(grave.fighter)
    ids = [fighter.id for force in roster.forces.values() for fighter in force.fighters]
    if len(set(ids)) < len(ids):
        raise UserError("two fighters have the same id")
    for key, _, number in (each.rpartition("-") for each in ids):
        if key in roster.forces and number.isdecimal() and int(number) > roster.forces[key].enlisted:
            raise UserError(f"{roster.forces[key].name} cannot have a fighter {key}-{number}: it has enlisted fewer")
    for force in roster.forces.values():
        pick(force.kind, rules.kinds(), "kind")
        if len(force.ranked("leader")) != 1:
            raise UserError(f"{force.name} must have exactly one leader")
        for fighter in force.fighters:
            pick(fighter.born, roster.forces, "force")
            rules.check_fighter(fighter)
    for scenario in roster.maps.values():
        rules.check_map(scenario)
    for battle in definition.battles.values():
        for key in rules.map_names(rules.settle(battle.options)):
            pick(key, roster.maps, "map")


def check_roster(home: Home, path: Path) -> str:
    roster, _ = load(home, path)
    return f"campaign roster, {roster.name}: {roster.progress}"


class Campaign:
    """Every change is made under the roster's lock, to what the file holds at that moment.

    Only the content of `home` is used, so the folder may be anywhere and shared by two players.
    """

    def __init__(self, home: Home, folder: Path) -> None:
        self.home, self.folder, self.path = home, folder, folder / FILE
        self.notice = ""  # what had to be done about a damaged save, for whoever shows the campaign
        self._stamp = files.stamp(self.path)
        self.roster, self.rules = load(home, self.path)

    @classmethod
    def create(cls, home: Home, definition: Definition, terms: course.Terms, seed: int | None = None) -> "Campaign":
        """Start one among the player's own. A name that was asked for must be free."""
        parent = rosters(home)
        roster = course.found(home, definition, terms, fresh_seed() if seed is None else seed)
        home.check_room()
        with files.locked(parent / "naming"):
            taken = {fold(folder.name) for folder in files.entries(parent) if not _is_leftover(folder)}
            names = (roster.name, *(f"{roster.name[: NAME_LIMIT - 5]} {n}" for n in range(2, len(taken) + 2)))
            name = next(name for name in names if fold(files.file_stem(name)) not in taken)
            if name != roster.name and terms.name.strip():
                raise UserError(f"There is already a campaign called '{roster.name}'. Play it, or pick another name.")
            folder = parent / files.file_stem(name)
            if files.listing(folder, ".json"):  # saves whose roster has gone
                files.move(folder, _hidden(folder))
            files.write_atomic(folder / FILE, ROSTER.dumps(replace(roster, name=name)))
        return cls(home, folder)

    # Reading and writing the roster

    def refresh(self) -> bool:
        """Take up what another program has saved; say whether there was anything."""
        if (stamp := files.stamp(self.path)) == self._stamp:
            return False
        roster = None if _missing(self.path) else load(self.home, self.path)[0]
        if roster is None or roster.seed != self.roster.seed:
            raise FileError(f"Another program has deleted or moved the campaign '{self.roster.name}'.")
        self.roster, self._stamp = roster, stamp
        return True

    @contextmanager
    def _holding(self) -> Iterator[Roster]:
        self.refresh()  # first, since locking a deleted campaign would remake its folder
        with files.locked(self.path):
            self.refresh()
            yield self.roster

    def _write(self, roster: Roster) -> None:
        files.write_atomic(self.path, ROSTER.dumps(roster), keep_previous=True, private=on_server(roster.seats))
        self.roster, self._stamp = roster, files.stamp(self.path)

    # Playing

    def fight(self, sides: Iterable[int] | None = None) -> None:
        """Say that these sides, by default both, are ready. The battle starts when every person is."""
        with self._holding() as roster:
            if roster.stage == "briefing":
                willing = {*((0, 1) if sides is None else sides), *(side for side in (0, 1) if roster.ready[side])}
                stage = "battle" if willing >= set(roster.people) else roster.stage
                self._write(replace(roster, stage=stage, ready=(0 in willing, 1 in willing)))

    def save_of(self, stage: str, number: int) -> Path:
        return self.folder / f"{stage}-{number}.json"

    def match(self, restart: bool = False) -> Match | None:
        """The battle or aftermath at hand, which may have ended; None at a briefing, and at the end.

        Raises MustRestart if its progress is lost, unless the player has agreed to `restart`.
        """
        with self._holding() as roster:
            if roster.stage not in ("battle", "aftermath"):
                return None
            path, seed = self.save_of(roster.stage, roster.number), course.seed_for(roster, roster.stage)
            if match := self._reopen(path, seed, restart):
                return match
            if roster.stage == "battle":
                game, play = find_game(self.rules.game), course.battle_play(self.home, self.rules, roster)
            else:
                game, play = aftermath_game(self.rules.game), course.camp_play(self.rules, roster)
            match = Match.begin(game, play, roster.seats, seed)
            match.keep(path)
            return match

    def _reopen(self, path: Path, seed: int, restart: bool) -> Match | None:
        """A save that is damaged, or is some other game's, costs only its own progress, and is kept."""
        stage, copy = self.roster.stage, files.previous_copy(path)
        if match := _opened(path, seed):
            return match
        if _opened(copy, seed):
            files.restore_previous(path)
            self.notice = f"The {stage}'s save was damaged, so it goes on from the move before."
            return Match.open(path)
        if damaged := next((each for each in (path, copy) if not _missing(each)), None):
            if not restart:
                raise MustRestart(f"The {stage}'s save, {path.name}, is damaged, and has no good copy.")
            files.move(damaged, files.unused(self.folder, path.name, ".damaged"))
        return None

    def finish(self, match: Match) -> None:
        """Take an ended battle or aftermath into the roster. However often it is called, that happens once."""
        with self._holding() as roster:
            if match.play.result is None or match.record.seed != str(course.seed_for(roster, roster.stage)):
                return
            if roster.stage == "battle":
                self._write(course.after_battle(self.rules, roster, match.play, match.events))
            else:
                self._write(course.after_camp(self.rules, roster, _played_out(match)))
                self._tidy(roster.number)

    def _tidy(self, latest: int) -> None:
        """The latest aftermath stays, since the other player may still be watching it."""
        for path in files.listing(self.folder, ".json"):
            if found := re.fullmatch(r"(battle|aftermath)-(\d+)", path.stem):
                stale = latest - int(found[2]) >= (BATTLES_KEPT if found[1] == "battle" else 1)
                with suppress(FileError):
                    files.remove(path if stale else files.previous_copy(path))

    def retire(self) -> None:
        """End a league where it stands."""
        with self._holding() as roster:
            if not roster.definition.league or roster.stage != "briefing":
                raise UserError("Only a league can be retired, and only between battles.")
            self._write(replace(roster, stage="over"))

    def skirmish(
        self, side: int, seats: tuple[Seat, Seat], rival: Force | None = None, seed: int | None = None
    ) -> Match:
        """A one-off battle for one side's force. Nothing is written until the match is kept."""
        seed, force = fresh_seed() if seed is None else seed, self.roster.sides[side]
        play = course.skirmish_play(self.home, self.rules, force, rival, seed)
        return Match.begin(find_game(self.rules.game), play, seats, seed)

    # Changing the forces

    def rename(self, key: str, who: str | None, name: str) -> None:
        """Rename a fighter of the force with that key or, with no `who`, the force itself."""
        if not (name := tidy_name(name)):
            raise UserError("It needs a name.")
        with self._holding() as roster:
            force = roster.forces[key]
            if who is None:
                self._write(roster.with_forces(replace(force, name=name)))
            elif (fighter := force.find(who)) is None:
                raise UserError(f"That fighter is no longer with {force.name}.")
            elif any(fold(other.name) == fold(name) for other in force.without(who).fighters):
                raise UserError(f"There is already a {name} in {force.name}.")
            else:
                self._write(roster.with_forces(force.changed(fighter.renamed(name, len(roster.log)))))

    def refit(self, side: int, change: Callable[[Force], Force]) -> None:
        with self._holding() as roster:
            if roster.stage != "briefing":
                raise UserError("A force can be changed only between battles.")
            self._write(roster.with_forces(change(roster.sides[side])))


def _missing(path: Path) -> bool:
    """Certainly not there, as against out of reach."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _opened(path: Path, seed: int) -> Match | None:
    with suppress(Damaged):
        if (match := Match.open(path)).record.seed == str(seed):
            return match
    return None


def _played_out(match: Match) -> Camp:
    """Resigning an aftermath dodges nothing: it leaves the rest of the choices to the computer."""
    if not match.play.pos.closed:
        record, computer = match.record, Seat("normal")
        match = Match.begin(match.game, record.start.resume(record.rules), (computer, computer), int(record.seed))
        for entry in record.history:
            if entry.by in ("p1", "p2"):
                match.answer(entry.answer, match.number)
        match.run_computer()
    camp: Camp = match.play.pos
    return camp


# The list of campaigns


def rosters(home: Home) -> Path:
    return home.root / "rosters"


def _has_roster(folder: Path) -> bool:
    return not (_missing(folder / FILE) and _missing(files.previous_copy(folder / FILE)))


def _is_leftover(folder: Path) -> bool:
    return not _has_roster(folder) and folder.is_dir()


def _hidden(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}-{time.time_ns()}")


def _folders(parent: Path) -> list[Path]:
    """The most recently played first."""

    def age(folder: Path) -> int:
        with suppress(OSError):
            return -folder.stat().st_mtime_ns
        return 0

    return sorted(filter(_has_roster, files.entries(parent)), key=age)


@dataclass(frozen=True)
class Listed:
    """A campaign's folder. One that cannot be opened has a `problem` and no `campaign`."""

    folder: Path
    campaign: Campaign | None
    problem: str = ""

    @property
    def name(self) -> str:
        return self.campaign.roster.name if self.campaign else one_line(self.folder.name)


def listed(home: Home, folder: Path) -> Listed:
    try:
        return Listed(folder, Campaign(home, folder))
    except FileError as error:
        return Listed(folder, None, str(error))


def list_campaigns(home: Home) -> list[Listed]:
    return [listed(home, folder) for folder in _folders(rosters(home))]


def find_folder(home: Home, typed: str) -> Path:
    folders = {one_line(folder.name): folder for folder in _folders(rosters(home))}
    for name, folder in folders.items():
        if fold(name) in (fold(typed), fold(files.file_stem(typed))):
            return folder
    if (path := home.typed_path(typed)) and path.name == FILE:
        return path.parent
    return folders[pick(typed, folders, "campaign")]


def can_restore(home: Home, folder: Path) -> bool:
    """Is the roster damaged, and its previous copy sound? Only its own content makes it damaged."""
    try:
        load(home, folder / FILE)
    except FileError as error:
        with suppress(FileError):
            return isinstance(error, Damaged) and bool(load(home, files.previous_copy(folder / FILE)))
    return False


def restore(home: Home, folder: Path) -> None:
    with files.locked(folder / FILE):
        if not can_restore(home, folder):
            raise UserError(f"{folder / FILE} is not damaged, or has no previous good copy.")
        files.restore_previous(folder / FILE)


def delete(folder: Path) -> None:
    """It vanishes in one step, so that a program which has it open never finds half of it."""
    try:
        files.rename(folder, hidden := _hidden(folder))
        if hidden.is_symlink():
            hidden.unlink()
        else:
            shutil.rmtree(hidden)
    except OSError as error:
        raise FileError(f"Cannot delete {folder}: {files.reason(error)}") from error
