"""A lesson is a real game on scripted dice, with a note the first time each thing comes up."""

from woth_tui.engine.questions import Choice
from woth_tui.engine.values import Count, Face, Value
from woth_tui.games import find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.storage.content import Content
from woth_tui.storage.formats import convert, read_raw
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


class Lesson:
    """It starts with set-up done, and ignores house rules, which its notes could not know about."""

    def __init__(self, game_id: str, home: Home) -> None:
        bare, game = Home(home.root, content=Content()), find_game(game_id)
        path = bare.content.root / "lessons" / f"{game_id}.toml"
        self.script = script = convert(read_raw(path), Script, path)
        self.match = Match.new(game, bare, (Seat("human"), Seat("easy")), script.options, script.seed)
        self.match.script = {tag: list(dice) for tag, dice in script.dice.items()}
        while not self.turn:
            self.match.answer(game.best(self.match.play), self.match.number)
        self.match.record.undo = []
        self.waiting = list(script.notes)

    @property
    def turn(self) -> int:
        return self.match.game.status(self.match.play.pos, self.match.play.rules).turn

    @property
    def over(self) -> bool:
        return not self.waiting or self.turn > self.script.turns

    def due(self) -> list[str]:
        """The notes for the question that the learner now faces: first on what has happened, then on what is asked."""
        play = self.match.play
        asked = play.step.tag if isinstance(play.question, Choice) else None
        happened = {event.__struct_config__.tag for event in self.match.events}
        notes = [n for n in self.waiting if self.turn >= n.turn and (n.asked == asked or n.after in happened)]
        self.waiting = [note for note in self.waiting if note not in notes]
        return [note.text for note in sorted(notes, key=lambda note: bool(note.asked))]
