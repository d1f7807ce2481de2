"""A campaign on disk: a folder with its roster, and a save for each recent battle and aftermath.

The roster alone says how far the campaign has come, and each stage ends with one atomic write of it. A save is
only ever progress within a stage: it is known by its seed, and can be made again from the roster.
"""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.state import Aftermath
from woth_tui.campaign import course, folders
from woth_tui.campaign.checks import load_roster
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.expedition import hall, unlocks
from woth_tui.campaign.expedition.checks import check_before_starting
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.journey import roads, squad, stops, withdrawal
from woth_tui.campaign.roster import ROSTER, Roster
from woth_tui.engine.dice import fresh_seed
from woth_tui.errors import Damaged, FileError, UserError
from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, on_server
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.text import fold, one_line, pick, tidy_name

RESTART = "Start it again, with the same dice? The roster is safe, and the damaged file is kept."
BATTLES_KEPT = 10  # for replays


class MustRestart(FileError):
    """The save of the battle or aftermath at hand is damaged, and has no good copy."""


class Campaign:
    """Every change is made under the roster's lock, to what the file holds at that moment.

    Only the content of `home` is used, so the folder may be anywhere and shared by two players.
    """

    def __init__(self, home: Home, folder: Path) -> None:
        self.home, self.folder, self.path = home, folder, folder / folders.FILE
        self.notice = ""  # what had to be done about a damaged save, for whoever shows the campaign
        self._stamp = files.stamp(self.path)
        self.roster, self.rules = load_roster(home, self.path)

    @classmethod
    def create(cls, home: Home, definition: Definition, terms: course.Terms, seed: int | None = None) -> "Campaign":
        """Start one among the player's own. A name that was asked for must be free."""
        check_before_starting(home, definition)
        _refuse_locked(home, definition, terms)
        roster = course.found(home, definition, terms, fresh_seed() if seed is None else seed)
        folder = folders.create(home, roster, keep_name=bool(terms.name.strip()))
        try:
            return cls(home, folder)
        except Damaged as error:  # by house rules that are sound one by one, but not as they were dealt
            folders.delete(folder)
            problem = str(error).removeprefix(f"{folder / folders.FILE}: ")
            raise UserError(f"{definition.name} cannot be started: {problem}") from error

    # Reading and writing the roster

    def refresh(self) -> bool:
        """Take up what another program has saved; say whether there was anything."""
        if (stamp := files.stamp(self.path)) == self._stamp:
            return False
        roster = None if folders.missing(self.path) else load_roster(self.home, self.path)[0]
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
        if entry := self.entry():
            with suppress(FileError):  # it is tried again whenever the hall is read, and before any deleting
                self.notice = hall.keep(self.home, entry) or self.notice

    def entry(self) -> hall.Entry | None:
        """For the hall of fame, once it is over. A server's league is in nobody's."""
        if self.roster.stage != "over" or on_server(self.roster.seats):
            return None
        return hall.entry_of(self.rules, self.roster, self._stamp[1] / 1e9 if self._stamp else time.time())

    # Playing

    def fight(self, sides: Iterable[int] | None = None) -> None:
        """Say that these sides, by default both, are ready. The battle starts when every person is."""
        with self._holding() as roster:
            if roster.stage == "briefing":
                willing = {*((0, 1) if sides is None else sides), *(side for side in (0, 1) if roster.ready[side])}
                stage = "battle" if willing >= set(roster.people) else roster.stage
                self._write(replace(roster, stage=stage, ready=(0 in willing, 1 in willing)))

    def go(self, road: str, fork: Roster | None = None) -> None:
        """Take a road. With `fork`, the roster that it was chosen from, only if no other program has moved on since."""
        with self._holding() as roster:
            if roster.stage == "road" and (fork is None or roads.fork_of(fork) == roads.fork_of(roster)):
                self._write(course.go(self.rules, roster, road))

    def bench(self, ids: Iterable[str]) -> None:
        """Say who sits out the battle at hand."""
        with self._holding() as roster:
            if roster.stage != "briefing":
                raise UserError("Who fights can be changed only before the battle.")
            self._write(squad.benching(roster, ids))

    def save_of(self, stage: str, number: int) -> Path:
        return self.folder / f"{stage}-{number}.json"

    def match(self, restart: bool = False) -> Match | None:
        """The battle, aftermath or stop at hand, which may have ended; None at a briefing, a fork and the end.

        Raises MustRestart if its progress is lost, unless the player has agreed to `restart`.
        """
        with self._holding() as roster:
            if roster.stage not in ("battle", "aftermath", "stop"):
                return None
            number = len(roster.visits) + 1 if roster.stage == "stop" else roster.number
            path, seed = self.save_of(roster.stage, number), course.seed_for(roster, roster.stage)
            match = self._reopen(path, seed, restart) or self._begin(path, seed)
            if roster.stage == "battle" and squad.may_withdraw(roster):
                match.withdrawal = partial(withdrawal.terms, self.rules, roster)
            return match

    def _begin(self, path: Path, seed: int) -> Match:
        roster = self.roster
        if roster.stage == "battle":
            game, play = find_game(self.rules.game), course.battle_play(self.home, self.rules, roster)
        else:
            begin = stops.stop_play if roster.stage == "stop" else course.aftermath_play
            game, play = aftermath_game(self.rules.game), begin(self.rules, roster)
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
        if damaged := next((each for each in (path, copy) if not folders.missing(each)), None):
            if not restart:
                raise MustRestart(f"The {stage}'s save, {path.name}, is damaged, and has no good copy.")
            files.move(damaged, files.unused(self.folder, path.name, ".damaged"))
        return None

    def finish(self, match: Match) -> None:
        """Take an ended battle, aftermath or stop into the roster. However often it is called, that happens once."""
        with self._holding() as roster:
            if match.play.result is None or match.record.seed != str(course.seed_for(roster, roster.stage)):
                return
            if roster.stage == "battle":
                resigned = any(entry.answer == "resign" for entry in match.record.history[-1:])
                self._write(course.after_battle(self.rules, roster, match.play, match.events, resigned))
            elif roster.stage == "stop":
                self._write(course.after_stop(self.rules, roster, _played_out(match)))
            else:
                self._write(course.after_aftermath(self.rules, roster, _played_out(match)))
                self._tidy(roster.number)

    def _tidy(self, latest: int) -> None:
        """The latest aftermath stays, since the other player may still be watching it."""
        for path in files.listing(self.folder, ".json"):
            if found := re.fullmatch(r"(battle|aftermath)-(\d+)", path.stem):
                stale = latest - int(found[2]) >= (BATTLES_KEPT if found[1] == "battle" else 1)
                with suppress(FileError):
                    files.remove(path if stale else files.previous_copy(path))
            elif re.fullmatch(r"stop-\d+", path.stem):
                with suppress(FileError):
                    files.remove(path)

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
        seed = fresh_seed() if seed is None else seed
        force = self.roster.sides[side]
        if side == 0 and self.roster.definition.company:
            force = squad.without(force, self.roster.benched or squad.suggested(self.rules, self.roster))
        for each in (force, rival or force):
            if not each.ranked("leader"):
                raise UserError(f"{each.name} have no leader left, and cannot take the field.")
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
            if roster.definition.company:
                raise UserError("On this journey, things are bought only at markets.")
            self._write(roster.with_forces(change(roster.sides[side])))


def _opened(path: Path, seed: int) -> Match | None:
    with suppress(Damaged):
        if (match := Match.open(path)).record.seed == str(seed):
            return match
    return None


def _played_out(match: Match) -> Aftermath:
    """Resigning an aftermath dodges nothing: it leaves the rest of the choices to the computer."""
    if not match.play.pos.closed:
        record, computer = match.record, Seat("normal")
        match = Match.begin(match.game, record.start.resume(record.rules), (computer, computer), int(record.seed))
        for entry in record.history:
            if entry.by in ("p1", "p2"):
                match.answer(entry.answer, match.number)
        match.run_computer()
    aftermath: Aftermath = match.play.pos
    return aftermath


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
    return [listed(home, folder) for folder in folders.by_recency(home)]


def delete(home: Home, folder: Path) -> None:
    """A finished one is deleted only once the hall of fame has it."""
    if (campaign := listed(home, folder).campaign) and (entry := campaign.entry()):
        try:
            hall.keep(home, entry)
        except FileError as error:
            raise FileError(f"{error}. '{entry.name}' is not in the hall of fame yet, so it is not deleted.") from error
    folders.delete(folder)


def hall_of_fame(home: Home, mend: bool = True) -> hall.Hall:
    """It takes in any finished campaign that it lacks: one from 1.0.0, or whose program was killed at the end."""
    entries = (each.campaign.entry() for each in list_campaigns(home) if each.campaign)
    return hall.read(home, filter(None, entries), mend)


def games_won(home: Home) -> set[str]:
    return unlocks.games_won(hall_of_fame(home, mend=False).entries)


def _refuse_locked(home: Home, definition: Definition, terms: course.Terms) -> None:
    def chosen(won: set[str]) -> Iterator[unlocks.Offer]:
        levels = unlocks.difficulties(home, won)
        yield levels[pick(terms.difficulty, levels, "difficulty")]
        if definition.unrolled and terms.origins[0]:
            origins = unlocks.origins(home, definition.game, won)
            yield origins[pick(terms.origins[0], origins, "origin")]

    if any(offer.lock for offer in chosen(set())):  # only then is the hall worth reading
        for offer in chosen(games_won(home)):
            if offer.lock:
                raise UserError(offer.refusal)
