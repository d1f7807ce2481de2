"""The battle screen of every game: keys, clicks and typed words become answers."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from woth_tui.engine.questions import Roll
from woth_tui.game.view import Offer, Span, line
from woth_tui.text import fold, one_line
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.battlefield import Prompt, panel_rows
from woth_tui.ui.battle.match_view import MatchView
from woth_tui.ui.battle.picker import Picker
from woth_tui.ui.battle.prompts import Prompter
from woth_tui.ui.dialogs import AskText, Confirm, LineInput, Pick
from woth_tui.ui.keymap import MOVES, actions_for, key_of, keys_for, textual_keymap
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.sheet import Sheet

NOT_ASKED = "There is nothing for you to choose just now."
ANY_TIME = ("quit", "menu", "log", "info", "explain", "chat")


class BattleScreen(MatchView):
    BINDINGS = [
        Binding(keys, f"move{MOVES[action]}" if action in MOVES else action, show=False, id=action)
        for action, keys in textual_keymap(actions_for({})).items()
    ]

    def body(self) -> ComposeResult:
        self.typed = LineInput(id="typed")
        self.typed.can_focus = False
        yield from (*super().body(), self.typed)

    def prompt(self) -> Prompt:
        return Prompter(self, keys_for(self.app.settings.keys)).prompt()

    # Keys and the mouse

    def knows(self, key: str) -> bool:
        action = self.actions.get(key)
        if action == "chat":
            return self.match.remote
        if key.isdecimal() and isinstance(self.match.play.question, Roll):
            return True
        return bool(action or (self.picker and key in self.picker.by_key))

    def answers(self, key: str) -> bool:
        if self.busy:
            return False
        if self.typed.display or (key.isdecimal() and isinstance(self.match.play.question, Roll)):
            return True
        return self.actions.get(key) not in (*ANY_TIME, *MOVES, "next", "previous", "type", "hint")

    def on_screen_resume(self) -> None:
        self.app.set_keymap(textual_keymap(self.actions) if self.app.settings.keys else {})

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.typing

    def on_key(self, event: events.Key) -> None:
        """Takes the keys whose meaning depends on the moment, and lets the others go on to their bindings."""
        if self.typed.display:
            if event.key == "escape":
                self.close_prompt()
                event.stop()
            return
        self.note = ""
        key, roll = key_of(event), self.match.play.question
        action = self.actions.get(key)
        if action in ANY_TIME:
            return
        if self.busy:
            self.skip()
        elif self.asked and isinstance(roll, Roll) and key.isdecimal():
            self.enter_digit(roll, key)
        elif action:
            return
        elif self.picker and key in self.picker.by_key:
            self.take_shortcut(self.picker, key)
        elif key == "escape":  # it closes things, and one press too many must not cost a move
            keys = keys_for(self.app.settings.keys)
            self.say(f"{keys['undo'][0]} goes back a step, and {keys['quit'][0]} leaves.")
        else:
            self.draw()
        event.stop()

    def enter_digit(self, roll: Roll, digit: str) -> None:
        if roll.sides > 9:  # another digit may follow
            self.open_prompt(digit)
        else:
            self.send(partial(self.match.answer, digit))

    def say(self, note: str) -> None:
        self.note = note
        self.draw()

    def take_shortcut(self, picker: Picker, key: str) -> None:
        """A key that several answers share takes the one under the cursor, or else first shows which it would take."""
        if offer := picker.shortcuts().get(key):
            self.choose(offer)
            return
        picker.select(picker.by_key[key][0])
        self.cursor = picker.cursor
        self.say(f"{key} acts where the cursor is. Press it again for this one.")

    def skip(self) -> None:
        self.hurry = True
        self.app.spend_key()
        if self.pause:
            self.pause.stop()
            self.advance()

    def action_move(self, dx: int, dy: int) -> None:
        in_a_list = self.picker and not self.picker.by_cell and not dx  # sideways and diagonal keys still look around
        if (grid := self.game.grid) and not in_a_list:
            self.point(len(grid.names) // 2 if self.cursor is None else grid.step(self.cursor, dx, dy))
        else:
            self.cycle(dy or dx)

    def point(self, cell: int) -> None:
        self.cursor = cell
        if self.picker:
            self.picker.point(cell)
        self.draw()

    def cycle(self, step: int) -> None:
        if self.picker:
            self.picker.cycle(step)
            self.cursor = self.picker.cursor
            self.draw()
        else:
            self.say(NOT_ASKED)

    def choose(self, offer: Offer) -> None:
        assert self.picker is not None
        number = self.match.number

        def send(_: object = None) -> None:
            self.send(lambda _: self.match.choose(offer.answer, number))

        if question := self.picker.preview(offer).confirm:
            self.app.ask(Confirm(question), send)
        else:
            send()

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        if self.busy:
            self.skip()
        elif self.picker and self.cursor == event.cell and self.picker.by_cell:
            self.action_choose()
        else:
            self.point(event.cell)

    def on_sheet_clicked(self, event: Sheet.Clicked) -> None:
        if event.name == "offer" and self.picker and int(event.value) < len(self.picker.offers):
            offer = self.picker.offers[int(event.value)]
            if offer == self.picker.selected:
                self.choose(offer)
            else:
                self.picker.select(offer)
                self.cursor = self.picker.cursor
                self.draw()

    def on_mouse_scroll_up(self) -> None:
        self.action_log()

    # The actions of the keymap

    def action_next(self) -> None:
        self.cycle(1)

    def action_previous(self) -> None:
        self.cycle(-1)

    def action_choose(self) -> None:
        if self.match.play.result:
            self.finish()
        elif self.picker and self.picker.selected:
            self.choose(self.picker.selected)
        elif self.picker and self.game.grid and self.cursor is not None:
            reason = self.game.presenter.refusal(self.match.play, self.game.grid.names[self.cursor])
            self.say(reason or "Nothing can be chosen here. Tab finds an option.")
        elif self.asked:
            self.open_prompt()
        else:
            self.say(NOT_ASKED)

    def action_auto(self) -> None:
        if self.asked:
            self.send(self.match.hand_over)
        else:
            self.say(NOT_ASKED)

    def action_undo(self) -> None:
        def undo(number: int) -> None:
            text = self.match.record.history[-1].answer
            self.match.undo(number, self.mine[0] if len(self.mine) == 1 else None)
            play = self.match.play
            self.note = f"Taken back: {self.game.presenter.offer(play, play.answer_called(text)).label}."

        if self.mine:
            self.send(undo)
        else:
            self.say("You are only watching.")

    def action_hint(self) -> None:
        from woth_tui.ai.hints import Hint, hints

        def show(found: list[Hint]) -> None:
            if self.picker is picker and picker:
                self.hints, self.note = found, ""
                picker.select(picker.by_answer[found[0].answer])
                self.cursor = picker.cursor
                self.draw()

        if self.match.remote:
            self.note = "There are no hints in a game between people on a server."
        elif picker := self.picker:
            self.note = "Thinking..."
            self.app.in_background(partial(hints, self.game, self.match.play.copy()), show, self)
        else:
            self.note = NOT_ASKED
        self.draw()

    def action_type(self) -> None:
        self.open_prompt()

    def open_prompt(self, text: str = "") -> None:
        self.typed.value = text
        self.typed.placeholder = "Type an answer, such as a label or a cell. Enter alone cancels."
        self.typed.display = self.typed.can_focus = True
        self.typed.select_on_focus, self.typed.cursor_position = False, len(text)
        self.set_focus(self.typed)

    def close_prompt(self) -> None:
        self.typed.display = self.typed.can_focus = False
        self.set_focus(None)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.close_prompt()
        text = one_line(event.value)
        word = {"back": "undo", "help": "explain", "rules": "explain", "look": "info"}.get(fold(text), fold(text))
        if word in ("undo", "auto", "hint", "quit", "explain", "info", "resign", "save"):
            getattr(self, f"action_{word}")()
        elif text and self.asked:
            self.send(partial(self.match.answer, text))
        elif text:
            self.say(NOT_ASKED)

    def action_explain(self) -> None:
        play, grid, context = self.match.play, self.game.grid, []
        if self.asked:
            context.append(line(Span(self.match.prompt, "key")))
        if grid and self.cursor is not None:
            short, *long = self.game.presenter.describe(self.pos, play.rules, self.cursor)
            context += [line(Span(f"{grid.names[self.cursor]}: ", "key"), " ".join(long) or short)]
        self.app.open("help", self.game.folder, self.game.presenter.topic(play) if play.question else "", context)

    def action_info(self) -> None:
        rows = panel_rows(self.game.presenter.panels(self.pos, self.match.play.rules), self.size.width - 4)
        self.app.push_screen(Reader(f"{self.game.title}: {' v '.join(self.match.names)}", rows))

    def action_log(self) -> None:
        self.app.push_screen(Reader("The whole log", list(self.field.log_lines), at_end=True))

    def action_chat(self) -> None:
        def say(text: str) -> None:
            self.match.say(self.viewer, text)
            self.catch_up()

        if self.match.remote and self.mine:
            self.app.ask(AskText("Say:"), say)
        else:
            self.say("Chat is for the two players of a game on a server.")

    def action_menu(self) -> None:
        entries: dict[str, Callable[[], object]] = {
            "Back to the game": lambda: None,
            "Save a copy under a name": self.action_save,
            "Settings: pace, theme and keys": partial(self.app.open, "settings"),
            "Keys and rules": partial(self.app.open, "help"),
            "Resign": self.action_resign,
            "Leave for the menu": partial(self.action_quit, TO_MENU),
        }
        if not self.mine or self.match.play.result:
            del entries["Resign"]
        if self.match.remote:  # a copy would hold the secret seed
            del entries["Save a copy under a name"]
        actions = list(entries.values())
        self.app.ask(Pick(self.game.title, list(entries)), lambda n: actions[n]())

    def action_save(self) -> None:
        def save(name: str) -> None:
            self.app.tell(f"A copy is kept as {self.match.copy_to(self.app.home, name).stem}.")

        self.app.ask(AskText("The game saves itself as you play. Keep a copy of it now, called:"), save)

    def action_resign(self) -> None:
        if self.mine and self.match.play.question:
            side = self.match.player if self.match.player in self.mine else self.mine[0]
            question = Confirm(f"Resign for {self.match.names[side]}?")
            self.app.ask(question, lambda _: self.send(lambda _: self.match.resign(side)))

    def action_quit(self, outcome: str | None = None) -> None:
        if self.match.trouble:
            self.match.retry_save()
        if self.match.trouble:
            question = f"{self.app.home.without_paths(self.match.trouble)}\n\nLeave, and lose what was not saved?"
            self.app.ask(Confirm(question), lambda _: self.dismiss(outcome))
        else:
            self.dismiss(outcome)
