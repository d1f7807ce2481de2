"""A lesson is a few tiny scenarios on fixed dice, each judged by its own mission.

The stage in hand is saved as any game is, and a bookmark says which save and which stage that is. All else follows from
the game as it stands: the dice, the enemy's orders and the coach's note.
"""

from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from woth_tui.engine.questions import Answer
from woth_tui.engine.values import Count, Face, Name, Value
from woth_tui.errors import FileError, IllegalAnswer
from woth_tui.game.referee import Request
from woth_tui.games.catalogue import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, Tick
from woth_tui.scenarios.referee import ScenarioReferee
from woth_tui.storage import files
from woth_tui.storage.content import Content
from woth_tui.storage.formats import Format, blaming, convert, read_raw
from woth_tui.storage.home import Home

SEATS = Seat("human"), Seat("normal")
FIRST_SEED = 7001  # each stage has its own, so that a bookmark fits no other's save


class Note(Value, frozen=True):
    """Of a list of notes, the last whose conditions all hold is shown."""

    text: str
    asked: str = ""  # the tag of the step whose question is on show
    after: str = ""  # the tag of an event that has happened
    turn: Count = 0  # and not before this turn


class Stage(Value, frozen=True, kw_only=True):
    title: Name
    scenario: dict[str, Any] = {}  # as in a scenario file; with none, an ordinary battle with set-up done
    options: dict[str, str] = {}
    dice: dict[str, Annotated[tuple[Face, ...], Meta(min_length=1)]] = {}  # by a step's tag
    enemy: tuple[str, ...] = ()  # it gives the first of these answers that it can, or else thinks for itself
    notes: tuple[Note, ...] = ()
    won: str
    lost: tuple[Note, ...]

    def faces(self, tag: str, count: int) -> list[int]:
        """Every roll of a step shows the same faces, repeated if it has more dice."""
        return list(islice(cycle(self.dice.get(tag, ())), count))


class Script(Value, frozen=True):
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1)]


class Bookmark(Value, frozen=True):
    save: str  # the name of a file among the saves
    seed: str  # to tell the lesson from another game that has taken its name
    stage: Count | None = None  # with none, it is from before lessons had stages, and its save is an ordinary game
    read: tuple[Count, ...] = ()  # only such a bookmark has these two
    read_at: Tick = 0


BOOKMARK = Format("woth-lesson", Bookmark)


def _bookmark_path(home: Home, game_id: str) -> Path:
    return home.root / "lessons" / f"{game_id}.json"


def _script_path(game_id: str) -> Path:
    return Content().root / "lessons" / f"{game_id}.toml"


def _bookmark(home: Home, game_id: str) -> Bookmark | None:
    with suppress(FileError):
        return BOOKMARK.load(_bookmark_path(home, game_id))
    return None


def stage_of(match: Match, home: Home) -> int | None:
    """The stage of its game's lesson that a save holds; None for an ordinary game."""
    mark = _bookmark(home, match.game.id)
    if mark is None or match.file is None:
        return None
    marked = (match.file.path.absolute(), match.record.seed) == ((home.saves / mark.save).absolute(), mark.seed)
    return mark.stage if marked else None


def unfinished(home: Home, game_id: str) -> Match | None:
    """The game of a lesson that was left."""
    if mark := _bookmark(home, game_id):
        with suppress(FileError):
            match = Match.open(home.saves / Path(mark.save).name)
            if stage_of(match, home) is not None and not match.play.result:
                return match
    return None


def resumed(match: Match, home: Home) -> "Lesson | None":
    number = stage_of(match, home)
    return None if number is None else Lesson(match.game.id, home, number, match)


class Lesson:
    """One try at one stage. Its house rules are those in a folder beside its script, and never the player's."""

    def __init__(self, game_id: str, home: Home, number: int = 0, saved: Match | None = None) -> None:
        self.game, self.home, self.path = find_game(game_id), home, _script_path(game_id)
        self.stages = convert(read_raw(self.path), Script, self.path).stages
        self.number = min(number, len(self.stages) - 1)
        self.stage = self.stages[self.number]
        self.match = saved or self._begin()
        self.match.script = self.stage.faces

    def _begin(self) -> Match:
        game, referee, stage, seed = self.game, self.game.referee, self.stage, FIRST_SEED + self.number
        bare = Home(self.home.root, content=Content(self.path.parent))
        rules = referee.rules(bare.content)
        if not stage.scenario:
            pos = referee.setup(rules, Request(game.settle(rules, (bare, bare), stage.options), seed, (bare, bare)))
        elif isinstance(referee, ScenarioReferee):
            kind = referee.director.scenario_type
            with blaming(self.path):
                raw = kind.longhand({"name": stage.title, **stage.scenario})
            scenario = convert(raw, kind, self.path)
            pos = referee.staged(rules, scenario, referee.plain_request(bare, seed, stage.options))
        else:
            raise FileError(f"{self.path}: a stage has a scenario, but {game.title} has no scenarios")
        match = Match.begin(game, game.start(rules, pos), SEATS, seed, script=stage.faces)
        match.set_up()
        return match

    # Playing

    def _fitting(self, notes: tuple[Note, ...], asked: str = "") -> str:
        play = self.match.play
        turn = self.game.referee.status(play.pos, play.rules).turn
        happened = {"", *(event.__struct_config__.tag for event in self.match.events)}
        fitting = [n.text for n in notes if n.asked in ("", asked) and n.after in happened and turn >= n.turn]
        return fitting[-1] if fitting else ""

    def note(self, asked: str) -> str:
        """What the coach says beside the question of the step with this tag."""
        return self._fitting(self.stage.notes, asked)

    @property
    def insists(self) -> bool:
        """Is there a note on the very question that is pending? Then the screen must not answer it unasked."""
        play = self.match.play
        return play.question is not None and any(note.asked == play.step.tag for note in self.stage.notes)

    def enemy_answer(self, its_own: Answer) -> Answer:
        """What the stage has the enemy do, in place of what the computer thought of."""
        for text in self.stage.enemy if self.match.player == 1 else ():
            with suppress(IllegalAnswer):
                return self.match.play.answer_called(text)
        return its_own

    @property
    def won(self) -> bool:
        return self.match.play.result is not None and self.match.play.result.winner == 0

    @property
    def last(self) -> bool:
        return self.number == len(self.stages) - 1

    @property
    def verdict(self) -> str:
        """Why the stage ended as it did."""
        return self.stage.won if self.won else self._fitting(self.stage.lost)

    # Saving

    def keep(self, replacing: Match | None = None) -> None:
        """Start saving, perhaps in place of another stage."""
        if replacing and replacing.file:
            self.match.keep(replacing.file.path)
        else:
            self.home.check_room()
            with files.locked(self.home.saves / "naming"):
                self.match.keep(files.unused(self.home.saves, f"lesson-{self.game.id}"))
        assert self.match.file
        mark = Bookmark(self.match.file.path.name, self.match.record.seed, self.number)
        files.write_atomic(_bookmark_path(self.home, self.game.id), BOOKMARK.dumps(mark))

    def follow_with(self, number: int) -> "Lesson | None":
        """A fresh try at a stage, which takes over the save. Past the last there is none, and the save goes."""
        following = Lesson(self.game.id, self.home, number) if number < len(self.stages) else None
        if self.match.file and stage_of(self.match, self.home) is not None:
            with suppress(FileError):  # the next move reports a full disk
                if following:
                    following.keep(replacing=self.match)
                else:
                    files.remove(self.match.file.path)
                    files.remove(_bookmark_path(self.home, self.game.id))
        return following
