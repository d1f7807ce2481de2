"""A match: answers go in and are saved; `follow` turns its history into beats to show."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from woth_tui.ai.players import PLAYERS
from woth_tui.engine.dice import Stream, derive, fresh_seed, throw
from woth_tui.engine.events import Event
from woth_tui.engine.questions import Answer, Choice, Roll
from woth_tui.engine.values import Dice, put
from woth_tui.errors import Damaged, FileError, IllegalAnswer, StaleAnswer, TooNew, UserError
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.referee import Request
from woth_tui.game.view import SIDES
from woth_tui.match.answers import read_choice, read_dice
from woth_tui.match.record import AnyRecord, Entry, Record, Seat, Snapshot, on_server
from woth_tui.match.savefile import SaveFile
from woth_tui.match.summary import Summary, new_save
from woth_tui.match.table import timekeeping
from woth_tui.match.table.clock import Clock
from woth_tui.match.table.orders import standing_answer
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.text import one_line, tidy_name

TO_THE_END = "the whole game"  # handed over in place of one stage
UNDO_DEPTH = 60
TRIES_AGAIN = " Play goes on, and each move tries again."
GONE = "Not saved: another program has deleted or moved this game."
Script = Callable[[str, int], Sequence[int]]  # for a step's tag and a number of dice, faces to use before the seed's


class Match:
    """With automatic dice a match rests only at a choice or at its end.

    Changes take the pending question's `number`; one that is out of date is refused.
    """

    def __init__(self, game: AnyGame, record: AnyRecord, file: SaveFile | None = None) -> None:
        self.game, self.record, self.file = game, record, file
        self.play: AnyPlay = record.now.resume(record.rules)
        self.trouble = ""  # why the last autosave failed, if it did
        self.script: Script | None = None
        self.uptime: Callable[[], float] | None = None  # the server's time, in a single battle there
        self.chart: Callable[[], list[str]] | None = None  # draws a campaign's map, where there is no board
        # Set by a campaign in which p1's resigning is a withdrawal: says what that would cost as things stand.
        self.withdrawal: Callable[[Match], list[str]] | None = None

    @classmethod
    def begin(
        cls,
        game: AnyGame,
        play: AnyPlay,
        seats: tuple[Seat, Seat],
        seed: int,
        options: Mapping[str, str] | None = None,
        manual_dice: bool = False,
        script: Script | None = None,
        timing: Timing = UNTIMED,
        orders: tuple[dict[str, str], dict[str, str]] = ({}, {}),
    ) -> "Match":
        """Start from any game in progress: `game.start(rules, pos)`, or the middle of a replay."""
        start = Snapshot.of(play)
        record: AnyRecord = Record(
            summary=Summary(game.id, game.referee.names(play.pos), ("", ""), 0, 0),
            seats=seats,
            options=dict(options or {}),
            seed=str(seed),
            manual_dice=manual_dice,
            timing=timing,
            orders=orders,
            rules=play.rules,
            start=start,
            now=start,
            history=[Entry("match", "start", tuple(play.events))],
        )
        match = cls(game, record)
        match.script = script
        with match.changing():
            match._roll_on()
            match._obey_orders()
        return match

    @classmethod
    def new(
        cls,
        game: AnyGame,
        home: Home | tuple[Home, Home],
        seats: tuple[Seat, Seat],
        given: Mapping[str, str] | None = None,
        seed: int | None = None,
        names: tuple[str, str] = ("", ""),
        manual_dice: bool = False,
        timing: Timing = UNTIMED,
    ) -> "Match":
        """Start from options as a player gives them. Nothing is written until `keep`."""
        homes = home if isinstance(home, tuple) else (home, home)
        seed = fresh_seed() if seed is None else seed
        options = game.settle(game.referee.rules(homes[0].content), homes, given or {})
        rules = game.rules_for(homes[0].content, options)
        request = Request(options, derive(seed, "setup"), homes, (tidy_name(names[0]), tidy_name(names[1])))
        play = game.start(rules, game.referee.setup(rules, request))
        return cls.begin(game, play, seats, seed, options, manual_dice, timing=timing)

    @classmethod
    def open(cls, path: Path) -> "Match":
        file = SaveFile(path)
        return cls(*file.read(), file)

    def keep(self, path: Path) -> None:
        """Autosave to this path from now on, replacing what it holds."""
        self.file = SaveFile(path)
        with files.locked(path):
            self._save()

    def keep_in(self, home: Home) -> None:
        """Autosave under a fresh name."""
        home.check_room()
        with files.locked(home.saves / "naming"):
            self.keep(files.unused(home.saves, f"{self.game.id}-{time.strftime('%m%d-%H%M')}"))

    def copy_to(self, home: Home, name: str) -> Path:
        """A named save of the game as it stands. The autosave goes on where it was."""
        if self.remote and self.play.result is None:
            raise UserError("A game on a server cannot be copied until it is over: the copy would hold its dice.")
        home.check_room()
        SaveFile(path := new_save(home, name)).write(replace(self.record, orders=({}, {})))  # they are secret
        return path

    def retry_save(self) -> None:
        with self.changing():
            pass

    def rematch(self, home: Home) -> "Match":
        """The same sides and options with new dice, and a new table if the options made one."""
        record = self.record
        if record.options:
            return Match.new(self.game, home, record.seats, record.options, None, self.names, record.manual_dice)
        again = record.start.resume(record.rules)
        return Match.begin(self.game, again, record.seats, fresh_seed(), manual_dice=record.manual_dice)

    # Reading

    @property
    def number(self) -> int:
        return self.record.number

    @property
    def names(self) -> tuple[str, str]:
        return self.game.referee.names(self.play.pos)

    @property
    def events(self) -> list[Event]:
        return [event for entry in self.record.history for event in entry.events]

    @property
    def remote(self) -> bool:
        """Is it between people on a server?"""
        return on_server(self.record.seats)

    @property
    def unplayed(self) -> bool:
        """Has nobody chosen anything yet?"""
        return self.play.result is None and not any(e.by in SIDES and not e.ordered for e in self.record.history)

    @property
    def computer(self) -> str | None:
        """The level that must answer the pending question, if no person is to."""
        question = self.play.question
        if not isinstance(question, Choice):
            return None
        kind = self.record.seats[question.player].kind
        if kind != "human":
            return kind
        return "normal" if self.record.handed[question.player] else None

    @property
    def player(self) -> int:
        """Who is asked. Real dice are asked of their owner, or of a person if that is the computer."""
        if isinstance(self.play.question, Choice):
            return self.play.question.player
        owner = self.play.step.roller(self.play, len(self.record.entered)) or 0
        return owner if self.record.seats[owner].kind == "human" else 1 - owner

    @property
    def prompt(self) -> str:
        text, question = self.play.step.prompt(self.play), self.play.question
        if isinstance(question, Roll):
            which = f", die {len(self.record.entered) + 1} of {question.count}" if question.count > 1 else ""
            return f"{text} ({question}{which})"
        return text

    @property
    def options(self) -> Sequence[str]:
        """Real dice are entered one at a time, so a roll's options are one die's faces."""
        question = self.play.question
        if isinstance(question, Roll):
            return [str(face) for face in range(1, question.sides + 1)]
        return [self.play.text(answer) for answer in question.options] if question else ()

    def can_undo(self, player: int | None = None) -> bool:
        undo = self.record.undo
        return bool(undo) and self.play.result is None and player in (None, undo[-1][0])

    def thinker(self) -> Callable[[], Answer]:
        """The computer's answer, as a call that shares nothing with the match and so may run on any thread."""
        assert self.computer is not None
        player, play = PLAYERS[self.computer], self.play.copy()
        whim = Stream(int(self.record.seed), "whim", len(self.record.history))
        return lambda: player(self.game, play, whim)

    # Changing

    def answer(self, text: str, number: int) -> None:
        """Answer with an option as typed, or with one or more real dice."""
        with self.changing(number):
            if isinstance(self.play.question, Roll):
                self._enter_dice(self.play.question, read_dice(text))
            else:
                self._choose(read_choice(self.game, self.play, text))

    def choose(self, answer: Answer, number: int) -> None:
        self.choose_all([answer], number)

    def choose_all(self, answers: Sequence[Answer], number: int) -> None:
        """One player's answers in a row, saved once."""
        with self.changing(number):
            for answer in answers:
                self._choose(answer)

    def run_computer(self) -> None:
        """Let the computer answer until a person must."""
        while self.computer:
            try:
                self.choose(self.thinker()(), self.number)
            except StaleAnswer:  # another program on this save answered first
                continue

    def set_up(self) -> None:
        """Make both sides' choices up to the first turn. They cannot be undone."""
        while self.play.question and not self.game.referee.status(self.play.pos, self.play.rules).turn:
            self.choose(self.game.evaluator.best(self.play), self.number)
        self.record.undo = []

    def hand_over(self, number: int) -> None:
        """Let the computer choose for the asked player until this stage ends, or throw the pending real dice."""
        with self.changing(number):
            question, record = self.play.question, self.record
            if isinstance(question, Roll):
                self._enter_dice(question, self._throw(question)[len(record.entered) :])
            else:
                handed = put(record.handed, self.player, self.game.referee.stage(self.play))
                record.handed = (handed[0], handed[1])

    def hand_over_battle(self, player: int, wanted: bool = True) -> None:
        """Let the computer choose for a player to the end of the game, or take that back."""
        with self.changing():
            handed = put(self.record.handed, player, TO_THE_END if wanted else "")
            self.record.handed = (handed[0], handed[1])

    def undo(self, number: int, player: int | None = None) -> None:
        with self.changing(number):
            if not self.can_undo(player):
                raise IllegalAnswer("Nothing to undo: a roll or your opponent's choice cannot be taken back.")
            record = self.record
            _, snapshot = record.undo.pop()
            record.history.pop()
            record.entered, record.handed = (), ("", "")
            record.number += 1
            self.play = snapshot.resume(record.rules)

    def resign(self, player: int, how: str = "", number: int | None = None) -> None:
        with self.changing(number):
            if self.play.result:
                raise IllegalAnswer("The game is over.")
            how = how or ("withdrew" if self.withdrawal and player == 0 else "resigned")
            self.end(1 - player, f"{self.names[player]} {how}", "resign")

    def end(self, winner: int | None, reason: str, cause: str) -> None:
        """End it otherwise than by the rules, as part of a change."""
        self.play.finish(winner, reason)
        self._note("match", cause)

    def say(self, who: str, text: str) -> None:
        """Whoever has no seat in a game on a server is heard by the other spectators."""
        watching = self.remote and all(seat.player != who for seat in self.record.seats)
        if text := one_line(text):
            with self.changing():
                self.record.remark(who, text, watching)

    def refresh(self) -> bool:
        """Take up what another program has saved; say whether there was anything."""
        if self.file is None or not self.file.changed():
            return False
        game, record = self.file.read(self.game)
        if (game.id, record.seed) != (self.game.id, self.record.seed):
            self.file.supplanted = True
            return False
        record.rules = self.record.rules  # the same object, since all that is worked out is remembered by it
        self.record = record
        self.play = self.record.now.resume(self.record.rules)
        return True

    def keep_time(self) -> None:
        """Set the clock going if it is new, and end the game if time has run out."""
        if self.uptime and (timekeeping.unwound(self.record) or timekeeping.out_of_time(self.record, self.uptime())):
            self.retry_save()  # any change looks at the clock first

    @contextmanager
    def changing(self, number: int | None = None) -> Iterator[None]:
        """Make a change whole or not at all, to the newest state, and save it before anyone sees it."""
        with self.file.held() if self.file else nullcontext():
            self._catch_up()
            if self.uptime and (late := timekeeping.out_of_time(self.record, self.uptime())):
                loser, how = late
                with self._whole():
                    self.end(1 - loser, f"{self.names[loser]} {how}", "time")
                if number is not None:
                    raise IllegalAnswer("Time has run out, so that came too late.")
            if number is not None and number != self.number:
                raise StaleAnswer("That answer was for an earlier question; the game has moved on.")
            if number is not None and self.play.result:
                raise IllegalAnswer("The game is over.")
            with self._whole():
                yield

    @contextmanager
    def _whole(self) -> Iterator[None]:
        before = self.record, self.play
        self.record, self.play = copy(self.record), self.play.copy()
        self.record.history, self.record.undo = self.record.history.copy(), self.record.undo.copy()
        try:
            if self.uptime and timekeeping.unwound(self.record):
                self.record.clock = Clock.wound(self.record.timing, self.player, self.uptime())
            yield
            if self.number != before[0].number:
                new, asked = self.record.history[len(before[0].history) :], self.player if self.play.question else None
                timekeeping.press(self.game, self.record, self.play, asked, new, self.uptime() if self.uptime else None)
        except BaseException:
            self.record, self.play = before
            raise
        self._save(moved=self.number != before[0].number)

    def _catch_up(self) -> None:
        try:
            self.refresh()
        except (Damaged, TooNew) as error:  # something has put a file that we cannot read in our place
            assert self.file is not None
            if not self.remote:  # leave it be, and carry on beside it
                self.file = SaveFile(files.unused(self.file.path.parent, self.file.path.stem))
            elif isinstance(error, Damaged):  # on a server, another name would be another game
                self.file.replace_damaged(self.record)
            else:
                raise

    def _choose(self, answer: Answer) -> None:
        record, player = self.record, self.player
        own = record.undo if record.undo and record.undo[-1][0] == player else []
        by_a_person = record.seats[player].kind == "human"
        record.undo = [*own, (player, Snapshot.of(self.play))][-UNDO_DEPTH:] if by_a_person else []
        rival, status = 1 - player, self.game.referee.status
        if record.draw_offer == rival and status(self.play.pos, self.play.rules).active != rival:  # no mere reaction
            record.draw_offer = None
            record.announce(player, "plays on, and so declines the draw")
        self._give(answer)
        seen = put(record.seen, player, len(record.history))
        record.seen = (seen[0], seen[1])
        self._obey_orders()

    def _give(self, answer: Answer, ordered: bool = False) -> None:
        player, asked = self.player, self.play.copy()
        self.play.choose(answer)
        self._note(SIDES[player], asked.text(answer), ordered)
        self._roll_on()

    def _obey_orders(self) -> None:
        record = self.record
        while record.timing.by_turns and (answer := standing_answer(self.game, self.play, record.orders)) is not None:
            record.undo = []
            self._give(answer, ordered=True)

    def set_orders(self, player: int, orders: Mapping[str, str]) -> None:
        with self.changing():
            both = put(self.record.orders, player, dict(orders))
            self.record.orders = (both[0], both[1])

    def _enter_dice(self, roll: Roll, dice: Dice) -> None:
        record = self.record
        entered = record.entered + dice
        if len(entered) > roll.count or not all(1 <= die <= roll.sides for die in dice):
            left = roll.count - len(record.entered)
            raise IllegalAnswer(f"Give {'one die' if left == 1 else f'up to {left} dice'}, from 1 to {roll.sides}.")
        if len(entered) == roll.count:
            self._roll(entered)
        else:
            record.entered, record.undo = entered, []
            record.number += 1

    def _throw(self, roll: Roll) -> Dice:
        scripted = (
            [min(face, roll.sides) for face in self.script(self.play.step.tag, roll.count)] if self.script else []
        )
        return (*scripted, *throw(int(self.record.seed), self.record.rolls, roll)[len(scripted) :])

    def _roll_on(self) -> None:
        while not self.record.manual_dice and isinstance(self.play.question, Roll):
            self._roll(self._throw(self.play.question))

    def _roll(self, dice: Dice) -> None:
        self.play.roll(dice)
        self.record.rolls += 1
        self.record.entered, self.record.undo = (), []
        self._note("dice", " ".join(map(str, dice)))

    def _note(self, by: Any, answer: str, ordered: bool = False) -> None:
        record, events = self.record, tuple(self.play.events)
        self.play.events.clear()
        record.history.append(Entry(by, answer, events, ordered))
        record.number += 1
        if self.play.result:
            record.draw_offer = None
        if any(record.handed):
            stage = self.game.referee.stage(self.play) if self.play.question else ""
            first, second = (until if until in (stage, TO_THE_END) else "" for until in record.handed)
            record.handed = first, second

    def _save(self, moved: bool = True) -> None:
        record, play = self.record, self.play
        record.now = Snapshot.of(play)
        saved, since = record.summary.saved, record.summary.since
        if moved:  # chat must not keep an abandoned game alive
            saved, since = int(time.time()), self.uptime() if self.uptime else None
        record.summary = record.summed_up(self.game, play, self.player if play.question else None, saved, since)
        if self.file and self.file.gone():
            self.trouble = GONE
        elif self.file:
            try:
                self.file.write(record)
                self.trouble = ""
            except FileError as error:
                self.trouble = f"Not saved. {error}.{TRIES_AGAIN if play.question else ''}"
