"""What the battle screen says: whose decision it is, what is asked, and which keys answer it."""

from woth_tui.ai.hints import all_level, likewise
from woth_tui.engine.questions import Roll
from woth_tui.game.view import SIDES, Line, Span, dice, fitted, line
from woth_tui.text import fit, percent
from woth_tui.ui.battle.picker import Entry, Picker
from woth_tui.ui.battle.sidebar import Options, Prompt
from woth_tui.ui.battle.table import AtTable
from woth_tui.ui.typeset import key_item, width_of, wrap

BAR = 10  # columns of odds


class Listing(Options):
    """The answers worth a look, each with its odds."""

    def __init__(self, picker: Picker) -> None:
        self.picker, selected = picker, picker.selected
        self.entries = picker.listed
        if selected and selected not in picker.listed:  # it takes the first one's place, so that the rest keep still
            self.entries = (
                [selected, *picker.listed[1:]] if picker.listed[0].offer.minor else [selected, *picker.listed]
            )
        self.count, self.at = len(self.entries), self.entries.index(selected) if selected else 0

    def label(self, entry: Entry) -> str:
        key = entry.offer.key
        return entry.offer.label + (f" ({key})" if entry in self.picker.by_key.get(key, ()) else "")

    def rows(self, first: int, count: int, width: int) -> list[Line]:
        shown = self.entries[first : first + count]
        column = max((width_of(line(self.label(entry))) for entry in shown if entry.preview.brief), default=0)
        return [row for entry in shown for row in self.entry_rows(entry, column, width)]

    def entry_rows(self, entry: Entry, column: int, width: int) -> list[Line]:
        chosen, preview = entry is self.picker.selected, entry.preview
        click = f"@offer={self.picker.entries.index(entry)}"
        label, spare = self.label(entry), width - 3 - len(preview.brief)
        if preview.brief and column <= spare:
            label = fit(label, column)
        row = line(Span(f"{'>' if chosen else ' '} {label}", f"chosen {click}" if chosen else click), Span(" ", click))
        if preview.chance is not None and column + BAR < spare:
            filled = max(round(preview.chance * BAR), preview.chance > 0)
            row = line(row, Span("▄" * filled, f"bar {click}"), Span("." * (BAR - filled) + " ", f"dim {click}"))
        brief = Span(preview.brief, f"bold {click}" if chosen else f"dim {click}")
        if chosen:
            return wrap(line(row, brief), width, 2)
        return [line(row, brief) if width_of(line(row, brief)) <= width else fitted(row, width)]


class Prompter:
    def __init__(self, screen: AtTable, keys: dict[str, tuple[str, ...]]) -> None:
        self.screen, self.match, self.game, self.bound = screen, screen.match, screen.game, keys

    def keys(self, **labels: str) -> list[Line]:
        return [key_item(self.bound[action][0], label) for action, label in labels.items() if self.bound[action]]

    def prompt(self) -> Prompt:
        screen, match = self.screen, self.match
        if screen.card:
            return self.reading()
        if screen.busy:
            prompt = self.playing()
        elif match.play.result:
            verdict = self.game.tell(match.play.result, match.play.pos, match.play.rules).line
            prompt = Prompt([verdict], details=self.under_cursor(), keys=[key_item("enter", "go on")])
        elif screen.picker:
            prompt = self.choosing(screen.picker)
        elif screen.asked:
            prompt = self.rolling()
        else:
            waiting = match.record.seats[match.player].player or "the other player"
            head = line("Waiting for ", Span(waiting, SIDES[match.player]), ".")
            prompt = Prompt([head, line(Span(match.prompt, "dim"))], details=self.under_cursor())
        trouble = screen.app.home.without_paths(match.trouble)
        prompt.warnings[:0] = [line(Span(text, "warn")) for text in (screen.note, trouble) if text] + screen.notes()
        if match.remote:
            prompt.keys[1:1] = self.keys(chat="chat" if screen.mine else "talk")
        if getattr(screen.pos, "mission", None):
            prompt.keys[2:2] = self.keys(mission="mission")
        if match.withdrawal and screen.asked:
            self.add_withdrawal(prompt)
        if not screen.busy:
            self.add_news(prompt)
        prompt.keys += self.keys(quit="quit", menu="menu", zoom="zoom", log="log", info="cards", explain="help")
        [prompt.more_keys] = self.keys(explain="more")
        return prompt

    def add_withdrawal(self, prompt: Prompt) -> None:
        """It is spelt out until the fighting starts."""
        prompt.keys[3:3] = self.keys(withdraw="withdraw")
        if self.bound["withdraw"] and not self.screen.follower.has_fought(self.screen.mine):
            advice = Span(" withdraws, if it goes badly.", "dim")
            prompt.warnings.append(line(Span(self.bound["withdraw"][0], "key"), advice))

    def add_news(self, prompt: Prompt) -> None:
        screen, recap = self.screen, self.screen.recap
        prompt.recap, prompt.fresh = recap.lines, recap.fresh
        prompt.recap_title = "Since your last move" if screen.mine else "The last turn"
        if not recap.fresh:
            prompt.recap_title = "Before this turn"
        if not prompt.threats and (screen.show_threats or screen.field.roomy):
            others = [each.line for each in screen.threats if each.harm and each.cell != screen.cursor]
            prompt.threats = self.pointed_threat() + others or [line(Span("The enemy can reach nobody.", "dim"))]
            prompt.threats = prompt.threats if screen.threats else []
        elif not prompt.threats and not (screen.picker and screen.picker.selected):
            prompt.threats = self.pointed_threat()
        if not screen.picker:
            prompt.keys += self.news_keys()

    def pointed_threat(self) -> list[Line]:
        screen = self.screen
        looking = screen.asked or screen.pointing or screen.show_threats or screen.field.roomy
        if not (looking and screen.field.has_figure(screen.pos, screen.cursor)):
            return []
        return [threat.line for threat in screen.threats if threat.cell == screen.cursor]

    def news_keys(self) -> list[Line]:
        screen, play = self.screen, self.match.play
        fighting = play.question and self.game.grid and self.game.referee.status(play.pos, play.rules).turn
        keys = self.keys(threats="hide" if screen.show_threats else "threats") if fighting or screen.threats else []
        return keys + (self.keys(again="replay") if screen.recap.beats else [])

    def reading(self) -> Prompt:
        screen = self.screen
        keys = [key_item("enter", "go on" if screen.on_last_page else "more")]
        keys += [key_item("left", "back")] if screen.page else []
        keys += [] if screen.on_last_page else [key_item("escape", "skip")]
        return Prompt(keys=[*keys, *self.keys(mission="mission", info="cards", explain="rules")])

    def playing(self) -> Prompt:
        screen, side = self.screen, self.match.player if self.match.play.question else None
        head = line(Span("Watch:", "dim"))
        if screen.thinking and side is not None:
            head = line(Span(self.match.names[side], SIDES[side]), " is thinking...")
        return Prompt([head], warnings=[screen.told.line] if screen.told else [], keys=[key_item("space", "skip")])

    def question(self, words: str) -> Line:
        side = self.match.player
        if len(self.screen.mine) == 1:
            return line(Span(words, SIDES[side]))
        return line(Span(f"{self.match.names[side]}: ", SIDES[side]), Span(words, "title"))

    def undo_key(self) -> list[Line]:
        return self.keys(undo="undo") if self.match.can_undo(self.screen.you) else []

    def rolling(self) -> Prompt:
        roll, entered = self.match.play.question, self.match.record.entered
        assert isinstance(roll, Roll)
        details = [line("So far: ", dice(entered))] if entered else []
        keys = [key_item(f"1-{roll.sides}", "your die"), *self.keys(auto="roll for me"), *self.undo_key()]
        return Prompt([self.question(self.match.prompt)], details=details, keys=keys)

    def under_cursor(self) -> list[Line]:
        grid, cell = self.game.grid, self.screen.cursor
        if grid is None or cell is None:
            return []
        what = self.game.presenter.describe(self.screen.pos, self.match.play.rules, cell)[0]
        return [line(Span(f"{grid.names[cell]} {what}", "dim"))]

    def choosing(self, picker: Picker) -> Prompt:
        selected, preview, roomy = picker.selected, picker.preview, self.screen.field.roomy
        words = picker.play.step.prompt(picker.play) if picker.end is None else "And its other end?"
        prompt = Prompt([self.question(words)], Listing(picker), details=list(preview.lines), threats=preview.threats)
        prompt.steady = any(entry.offer.minor for entry in picker.entries) and not self.screen.hints
        if preview.warning:
            prompt.warnings.append(line(Span(f"! {preview.warning}", "bad")))
        if self.screen.hints:
            prompt.warnings[:0] = [(), *self.hints(picker), ()] if roomy else self.hints(picker)
            prompt.options = prompt.options if roomy else None
            if not roomy and any(picker.entry_for(hint.answer) is selected for hint in self.screen.hints):
                prompt.details, prompt.threats = [], []  # with no heading, they would read as the last hint's reason
        elif selected is None or selected.offer.cell != picker.cursor or roomy:
            prompt.details += self.under_cursor()
        prompt.keys = self.answer_keys(picker)
        return prompt

    def answer_keys(self, picker: Picker) -> list[Line]:
        switching = picker.selected and picker.selected.does == "lead"
        keys = [key_item("enter", "go" if switching else "ok")]
        shortcuts = picker.shortcuts() or picker.usual_shortcuts  # so that the row keeps still as the cursor roams
        keys += [key_item(key, shortcut.label) for key, shortcut in shortcuts.items()]
        if picker.has_other_leads:
            keys += self.keys(switch="another")
        # The first few rows of the list show their own keys, so those can wait for room.
        keyed = [(key_item(key, e.offer.key_label or e.offer.label), e) for key, (e, *_) in picker.by_key.items()]
        keys += [item for item, entry in keyed if entry not in picker.listed[:3]]
        keys += self.keys(auto=self.game.presenter.auto_label(self.match.play)) + self.news_keys()
        keys += [*self.undo_key(), key_item("tab", "next")]
        keys += [] if self.match.remote else self.keys(hint="hint")
        return keys + [item for item, entry in keyed if entry in picker.listed[:3]]

    def hints(self, picker: Picker) -> list[Line]:
        """Each with its reason. Answers that are level are said to be so, and their chance is given once."""
        level = all_level(self.screen.hints)
        lines = [line(Span(level, "good"))] if level else []
        for place, hint in enumerate(self.screen.hints, 1):
            entry = picker.entry_for(hint.answer)
            chance = "" if level or hint.chance is None else " level" if hint.level else f" wins {percent(hint.chance)}"
            pointer, tone = (">", "chosen") if entry is picker.selected else ("", "key")
            lines.append(line(Span(f"{pointer}{place}. {entry.offer.label}", tone), Span(chance, "good")))
            lines += [line(hint.told)] if hint.told else []
            lines += [line(Span(likewise(self.game, picker.play, hint), "dim"))] if hint.alike else []
        return lines
