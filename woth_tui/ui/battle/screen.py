"""The battle screen of every game: keys, clicks and typed words become answers."""

from contextlib import suppress
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from woth_tui.engine.dice import seal
from woth_tui.engine.questions import Answer, Roll
from woth_tui.errors import IllegalAnswer
from woth_tui.game.view import Ask, Line, Plan, Span, line
from woth_tui.match.answers import read_choice
from woth_tui.storage.rulebook import MISSIONS
from woth_tui.text import fold, one_line
from woth_tui.ui.battle.battlefield import panel_rows
from woth_tui.ui.battle.game_menu import GameMenu
from woth_tui.ui.battle.picker import Entry, Picker
from woth_tui.ui.battle.prompts import Prompter
from woth_tui.ui.battle.sidebar import Prompt
from woth_tui.ui.dialogs import Confirm, LineInput
from woth_tui.ui.keymap import MOVES, actions_for, key_of, keys_for, textual_keymap
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.typeset import flow
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.sheet import Sheet

NOT_ASKED = "There is nothing for you to choose just now."
LOOKING = ("next", "previous", "switch", "type", "hint", "threats", "again")
ANY_TIME = ("quit", "menu", "log", "info", "explain", "chat", "zoom", "mission", "withdraw")
TYPED = ("undo", "auto", "hint", "threats", "quit", "explain", "info", "resign", "withdraw", "save", "mission")


class BattleScreen(GameMenu):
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
        if action == "withdraw":
            return self.match.withdrawal is not None
        if self.card and key == "escape":
            return True
        if key.isdecimal() and isinstance(self.match.play.question, Roll):
            return True
        return bool(action or (self.picker and (key in self.picker.by_key or key in self.picker.shortcuts())))

    def answers(self, key: str) -> bool:
        if self.card:
            return key == "escape" or key == "click" or self.actions.get(key) == "choose"
        if self.busy:
            return False
        if self.typed.display or (key.isdecimal() and isinstance(self.match.play.question, Roll)):
            return True
        return self.actions.get(key) not in (*ANY_TIME, *MOVES, *LOOKING)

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
        self.stop_motion()
        if self.card:
            self.read_card(action or key)
        elif self.busy:
            self.skip()
        elif self.asked and isinstance(roll, Roll) and key.isdecimal():
            self.enter_digit(roll, key)
        elif action:
            return
        elif self.picker and key in self.picker.by_key:
            self.take_shortcut(self.picker, key)
        elif self.picker and (shortcut := self.picker.shortcuts().get(key)):
            self.answer(self.picker.answers(), shortcut.plan)
        elif self.picker and key in self.picker.usual_shortcuts:
            self.say(f"{key} needs the cursor on an option. Tab finds one.")
        elif key == "escape":  # it closes things, and one press too many must not cost a move
            keys = keys_for(self.app.settings.keys)
            self.say(f"{keys['undo'][0]} goes back a step, and {keys['quit'][0]} leaves.")
        else:
            self.draw()
        event.stop()

    def read_card(self, action: str) -> None:
        if action == "escape" or (action == "choose" and self.on_last_page):
            self.close_card()
            return
        if action in ("choose", "right", "down", "next") and not self.on_last_page:
            self.page += 1
        elif action in ("left", "up", "previous", "undo"):
            self.page = max(self.page - 1, 0)
        self.draw()

    def enter_digit(self, roll: Roll, digit: str) -> None:
        if roll.sides > 9:  # another digit may follow
            self.open_prompt(digit)
        else:
            self.send(partial(self.match.answer, digit))

    def take_shortcut(self, picker: Picker, key: str) -> None:
        """A key that several answers share takes the one under the cursor, or else first shows which it would take."""
        if entry := picker.keyed(key):
            self.choose(entry)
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
        self.cursor, self.pointing = cell, True
        if self.picker:
            self.picker.point(cell)
        self.draw()

    def cycle(self, step: int) -> None:
        if self.picker:
            self.picker.cycle(step)
            self.follow_picker()
        else:
            self.say(NOT_ASKED)

    def follow_picker(self) -> None:
        assert self.picker is not None
        self.cursor, self.pointing = self.picker.cursor, False
        self.draw()

    def choose(self, entry: Entry) -> None:
        assert self.picker is not None
        if entry.does != "answer":
            self.picker.follow(entry)
            self.hints = []
            self.follow_picker()
            return
        send = partial(self.answer, self.picker.answers(entry), None, self.match.number)
        if entry.preview.confirm:
            self.app.ask(Confirm(entry.preview.confirm), lambda _: send())
        else:
            send()

    def answer(self, answers: list[Answer], plan: Plan | None, asked: int | None = None) -> None:
        """Give these answers, and then follow a shortcut's plan. `asked` is the question that they were chosen for."""

        def give(number: int) -> None:
            number = number if asked is None else asked
            if answers:
                self.match.choose_all(answers, number)
                number = self.match.number
            if plan:
                self.plan = plan
                if (first := plan(self.match.play)) not in (None, Ask.THE_PLAYER):
                    self.match.choose(first, number)

        self.send(give)

    def answer_typed(self, text: str) -> None:
        """Words answer the question that is shown, or else the one that it stands in for."""
        if self.picker and self.picker.lead:
            with suppress(IllegalAnswer):
                self.answer([*self.picker.answers(), read_choice(self.game, self.picker.play, text)], None)
                return
        self.send(partial(self.match.answer, text))

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        if self.card:
            self.read_card("choose")
        elif self.busy:
            self.skip()
        elif self.picker and self.cursor == event.cell and self.picker.by_cell:
            self.action_choose()
        else:
            self.point(event.cell)

    def on_sheet_clicked(self, event: Sheet.Clicked) -> None:
        if event.name == "offer" and self.picker and int(event.value) < len(self.picker.entries):
            entry = self.picker.entries[int(event.value)]
            if entry is self.picker.selected:
                self.choose(entry)
            else:
                self.picker.select(entry)
                self.follow_picker()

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
            reason = self.game.presenter.refusal(self.picker.play, self.game.grid.names[self.cursor])
            self.say(reason or "Nothing can be chosen here. Tab finds an option.")
        elif self.asked:
            self.open_prompt()
        else:
            self.say(NOT_ASKED)

    def action_auto(self) -> None:
        if self.asked:
            self.plan = None
            self.send(self.match.hand_over)
        else:
            self.say(NOT_ASKED)

    def action_switch(self) -> None:
        if self.picker and self.picker.next_lead():
            self.hints = []
            self.follow_picker()
        else:
            self.say("There is no other figure to pick just now.")

    def action_threats(self) -> None:
        self.show_threats = not self.show_threats
        self.say("" if self.threats else "Nobody can attack yet.")

    def action_again(self) -> None:
        if self.recap.beats:
            self.show_again()
        else:
            self.say("The enemy has not had a turn yet.")

    def action_mission(self) -> None:
        briefing = self.briefing()
        if briefing is None:
            self.say("This battle has no mission: it is won as the game's own rules say.")
        elif self.card == briefing:
            self.close_card()
        else:
            self.open_card(briefing)

    def action_zoom(self) -> None:
        self.say(self.field.zoom())

    def action_undo(self) -> None:
        if self.picker and self.picker.end is not None:
            self.picker.drop_end()
            self.follow_picker()
        elif self.mine:
            self.send(self.take_back)
        else:
            self.say("You are only watching.")

    def take_back(self, number: int) -> None:
        """Undo all that one key answered: back past routine questions, and past a figure's own to who is to act."""
        match, presenter = self.match, self.game.presenter
        labels: list[str] = []
        self.plan = None
        while True:
            text = match.record.history[-1].answer
            match.undo(number, self.you)
            number, answer = match.number, match.play.answer_called(text)
            labels.insert(0, presenter.offer(match.play, answer).label)
            if not match.can_undo(self.you):
                break
            led = match.play.choice.continues and presenter.leads(match.record.undo[-1][1].resume(match.play.rules))
            if not led and presenter.routine(match.play) is None:
                break
        self.taken_back = number, answer
        self.note = f"Taken back: {', '.join(labels[:2])}."

    def action_hint(self) -> None:
        from woth_tui.ai.hints import Hint, hints

        def show(found: list[Hint]) -> None:
            if self.picker is picker and picker and picker.play is shown:
                self.hints, self.note = found, ""
                picker.select(picker.entry_for(found[0].answer))
                self.cursor = picker.cursor
                self.draw()

        if self.match.remote:
            self.note = "There are no hints in a game between people on a server."
        elif picker := self.picker:
            self.note = "Thinking..."
            shown = picker.play
            self.app.in_background(partial(hints, self.game, shown.copy()), show, self)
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
        if word in TYPED:
            getattr(self, f"action_{word}")()
        elif text and self.asked:
            self.answer_typed(text)
        elif text:
            self.say(NOT_ASKED)

    def action_explain(self) -> None:
        play, grid = self.picker.play if self.picker else self.match.play, self.game.grid
        context: list[Line] = []
        if self.card:
            self.open_help(MISSIONS)
            return
        if self.asked:
            context.append(line(Span(play.step.prompt(play), "key")))
            context += flow(self.prompt().keys, max(self.size.width - 40, 20))
        for shortcut in self.picker.shortcuts().values() if self.picker else ():
            context.append(line(Span(shortcut.key, "key"), f" {shortcut.about or shortcut.label}"))
        if grid and self.cursor is not None:
            short, *long = self.game.presenter.describe(self.pos, play.rules, self.cursor)
            context += [line(Span(f"{grid.names[self.cursor]}: ", "key"), " ".join(long) or short)]
        self.open_help(self.game.folder, self.game.presenter.topic(play) if play.question else "", context)

    def action_info(self) -> None:
        rows = panel_rows(self.game.presenter.panels(self.pos, self.match.play.rules), self.size.width - 4)
        self.app.push_screen(Reader(f"{self.game.title}: {' v '.join(self.match.names)}", rows))

    def action_log(self) -> None:
        seed, sealed = self.match.record.seed, []
        if self.match.remote:
            sealed.append(line(Span(f"Dice seed hash: {seal(int(seed))}", "dim")))
        if self.match.play.result and not self.match.record.manual_dice:
            sealed.append(line(Span(f"Seed {seed}", "dim")))
        self.app.push_screen(Reader("The whole log", [*sealed, *self.field.log_lines], at_end=True))
