"""A lesson is a real game on scripted dice, with a note the first time each thing comes up.

It is saved as any game is. A bookmark says which save is the lesson, and which notes have been read.
"""

from contextlib import suppress
from itertools import dropwhile
from pathlib import Path

from woth_tui.engine.questions import Choice
from woth_tui.engine.values import Count, Face, Value
from woth_tui.errors import FileError, UserError
from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, Tick
from woth_tui.match.trial import replay_entry
from woth_tui.storage import files
from woth_tui.storage.content import Content
from woth_tui.storage.formats import Format, convert, read_raw
from woth_tui.storage.home import Home


class Note(Value, frozen=True):
    text: str
    asked: str = ""  # a step's tag
    after: str = ""  # an event's tag
    turn: Count = 0  # and not before this turn


class Script(Value, frozen=True):
    seed: Count
    turns: Count  # the lesson ends after this many, even if some notes never came up
    intro: str
    outro: str
    notes: tuple[Note, ...]
    dice: dict[str, tuple[Face, ...]]
    options: dict[str, str] = {}


class Bookmark(Value, frozen=True):
    save: str  # the name of a file among the saves
    seed: str  # to tell the lesson from another game that has taken its name
    read: tuple[Count, ...] = ()  # places in `Lesson.texts`
    read_at: Tick = 0  # the question at which the last was read


BOOKMARK = Format("woth-lesson", Bookmark)


def _bookmark_path(home: Home, game_id: str) -> Path:
    return home.root / "lessons" / f"{game_id}.json"


def _bookmark(home: Home, game_id: str) -> Bookmark | None:
    """Without one, the save is an ordinary game."""
    with suppress(FileError):
        return BOOKMARK.load(_bookmark_path(home, game_id))
    return None


def is_lesson(match: Match, home: Home) -> bool:
    mark = _bookmark(home, match.game.id)
    if mark is None or match.file is None:
        return False
    return (match.file.path.absolute(), match.record.seed) == ((home.saves / mark.save).absolute(), mark.seed)


def unfinished(home: Home, game_id: str) -> Match | None:
    """The game of a lesson that was left."""
    if mark := _bookmark(home, game_id):
        with suppress(FileError):
            match = Match.open(home.saves / Path(mark.save).name)
            if is_lesson(match, home) and not match.play.result:
                return match
    return None


class Lesson:
    """It starts with set-up done, and ignores house rules, which its notes could not know about.

    Give it the `saved` game of a lesson to go on with that.
    """

    def __init__(self, game_id: str, home: Home, saved: Match | None = None) -> None:
        bare, game = Home(home.root, content=Content()), find_game(game_id)
        path = bare.content.root / "lessons" / f"{game_id}.toml"
        self.home, self.script = home, convert(read_raw(path), Script, path)
        self.match = saved or Match.new(
            game, bare, (Seat("human"), Seat("easy")), self.script.options, self.script.seed
        )
        self.match.script = self._unused_dice()
        if saved is None:
            self.match.set_up()
        mark = _bookmark(home, game_id) if saved else None
        self.texts = [self.script.intro, *(note.text for note in self.script.notes)]
        self.read, self.read_at = (set(mark.read), mark.read_at) if mark else (set(), 0)
        self.waiting = [note for place, note in enumerate(self.script.notes, 1) if place not in self.read]
        self.unread = [] if 0 in self.read else [self.script.intro]

    def _unused_dice(self) -> dict[str, list[int]]:
        """The script's dice, less those that the history shows were thrown."""
        dice, record = {tag: list(faces) for tag, faces in self.script.dice.items()}, self.match.record
        play = record.start.resume(record.rules)
        # Rolls before the first choice were made as the match began, without the script.
        unscripted = len(record.history) - len(list(dropwhile(lambda e: e.by in ("match", "dice"), record.history)))
        try:
            for place, entry in enumerate(record.history):
                if entry.by == "dice" and place >= unscripted:
                    del dice.get(play.step.tag, [])[: len(entry.answer.split())]
                replay_entry(play, entry)
        except UserError:  # the rules have changed since, so the script no longer fits
            return {}
        return dice

    def keep(self, replacing: Match | None = None) -> None:
        """Start saving a new lesson, perhaps in place of one that was left."""
        if replacing and replacing.file:
            self.match.keep(replacing.file.path)
        else:
            self.home.check_room()
            with files.locked(self.home.saves / "naming"):
                self.match.keep(files.unused(self.home.saves, f"lesson-{self.match.game.id}"))
        self._write_bookmark()

    def mark_read(self) -> None:
        """The first unread note has been read."""
        self.read.add(self.texts.index(self.unread.pop(0)))
        self.read_at = self.match.number
        with suppress(FileError):  # at worst a note is shown again, and the save reports a full disk
            self._write_bookmark()

    def _write_bookmark(self) -> None:
        if file := self.match.file:
            mark = Bookmark(file.path.name, self.match.record.seed, tuple(sorted(self.read)), self.read_at)
            files.write_atomic(_bookmark_path(self.home, self.match.game.id), BOOKMARK.dumps(mark))

    def end(self) -> None:
        """Its save becomes an ordinary game."""
        if is_lesson(self.match, self.home):
            files.remove(_bookmark_path(self.home, self.match.game.id))

    @property
    def turn(self) -> int:
        return self.match.game.referee.status(self.match.play.pos, self.match.play.rules).turn

    @property
    def over(self) -> bool:
        """Not until the last note's question has been answered."""
        return (not self.waiting or self.turn > self.script.turns) and self.match.number != self.read_at

    def due(self, shown: str = "") -> list[str]:
        """The notes for the question that the learner now faces: first on what has happened, then on what is asked.

        `shown` is the tag of a step whose question the screen puts in its place.
        """
        play = self.match.play
        asked = play.step.tag if isinstance(play.question, Choice) else None
        happened = {event.__struct_config__.tag for event in self.match.events}
        notes = [
            n
            for n in self.waiting
            if self.turn >= n.turn and ((n.asked and n.asked in (asked, shown)) or n.after in happened)
        ]
        self.waiting = [note for note in self.waiting if note not in notes]
        return [note.text for note in sorted(notes, key=lambda note: bool(note.asked))]
