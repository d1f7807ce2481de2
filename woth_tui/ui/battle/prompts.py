"""What the battle screen says: whose decision it is, what is asked, and which keys answer it."""

from woth_tui.engine.questions import Roll
from woth_tui.game.view import SIDES, Line, Offer, Span, line, plain
from woth_tui.text import one_line, percent
from woth_tui.ui.battle.battlefield import ALWAYS_LISTED, Prompt
from woth_tui.ui.battle.match_view import MatchView
from woth_tui.ui.battle.picker import Picker
from woth_tui.ui.typeset import key_item

COMPARED = 12  # on a large screen, up to this many options show their odds side by side


class Prompter:
    def __init__(self, screen: MatchView, keys: dict[str, tuple[str, ...]]) -> None:
        self.screen, self.match, self.game, self.bound = screen, screen.match, screen.game, keys

    def keys(self, **labels: str) -> list[Line]:
        return [key_item(self.bound[action][0], label) for action, label in labels.items()]

    def who(self, side: int) -> Span:
        return Span(self.match.names[side], SIDES[side])

    def prompt(self) -> Prompt:
        screen, match = self.screen, self.match
        if screen.busy:
            prompt = self.playing()
        elif match.play.result:
            verdict = self.game.tell(match.play.result, match.play.pos, match.play.rules).line
            prompt = Prompt(
                [verdict], details=self.under_cursor(), keys=[key_item("enter", "go on"), *self.keys(log="log")]
            )
        elif screen.picker:
            prompt = self.choosing(screen.picker)
        elif screen.asked:
            prompt = self.rolling()
        else:
            waiting = match.record.seats[match.player].player or "the other player"
            head = line("Waiting for ", Span(waiting, SIDES[match.player]), ".")
            lines = [head, line(Span(match.prompt, "dim"))]
            prompt = Prompt(lines, details=self.under_cursor(), keys=self.keys(log="log"))
        prompt.details += [line(Span(text, "warn")) for text in (screen.note, self.trouble()) if text]
        prompt.keys += self.keys(chat="chat") if match.remote and screen.mine else []
        prompt.keys += self.keys(explain="help", menu="menu", quit="quit")
        prompt.rule = self.rule() if screen.field.roomy and screen.asked else []
        prompt.more_keys = self.keys(info="cards", log="whole log", type="type an answer")
        return prompt

    def trouble(self) -> str:
        return self.screen.app.home.without_paths(self.match.trouble)

    def playing(self) -> Prompt:
        screen = self.screen
        head = line(self.who(self.match.player), " is thinking...") if screen.thinking else line(Span("Watch:", "dim"))
        return Prompt([head], details=[screen.told.line] if screen.told else [], keys=[key_item("space", "skip")])

    def question(self) -> Line:
        return line(self.who(self.match.player), ": ", Span(self.match.prompt, "title"))

    def undo_key(self) -> list[Line]:
        mine = self.screen.mine
        return self.keys(undo="undo") if self.match.can_undo(mine[0] if len(mine) == 1 else None) else []

    def rolling(self) -> Prompt:
        roll, entered = self.match.play.question, self.match.record.entered
        assert isinstance(roll, Roll)
        details = [line(Span(f"So far: {' '.join(map(str, entered))}", "dice"))] if entered else []
        keys = [key_item(f"1-{roll.sides}", "your die"), *self.keys(auto="roll for me"), *self.undo_key()]
        return Prompt([self.question()], details=details, keys=keys)

    def under_cursor(self) -> list[Line]:
        grid, cell = self.game.grid, self.screen.cursor
        if grid is None or cell is None:
            return []
        return [
            line(
                Span(
                    grid.names[cell]
                    + " "
                    + self.game.presenter.describe(self.screen.pos, self.match.play.rules, cell)[0],
                    "dim",
                )
            )
        ]

    def option(self, picker: Picker, offer: Offer) -> Line:
        click = f"@offer={picker.offers.index(offer)}"
        label = f"  {offer.label}" + (f" ({offer.key})" if offer.key in picker.by_key else "")
        if offer == picker.selected:
            return line(Span(f">{label[1:]} ", f"chosen {click}"))
        if not self.screen.field.roomy or len(picker.listed) > COMPARED:
            return line(Span(label, click))
        brief = "; ".join(plain(spans).strip(" :") for spans in picker.preview(offer).lines[:2])
        return line(Span(f"{label:<20} ", click), Span(brief, f"dim {click}"))

    def rule(self) -> list[Line]:
        """The first paragraph of the rulebook on this question."""
        topic = self.game.presenter.topic(self.match.play)
        first = self.screen.rulebook.get(topic, "").partition("\n\n")[0]
        if not first or first[0] in "|-":
            return []
        return [line(Span(f"{topic}. ", "bold"), Span(one_line(first).replace("*", "").replace("`", ""), "dim"))]

    def choosing(self, picker: Picker) -> Prompt:
        selected, preview = picker.selected, picker.preview(picker.selected)
        listed = picker.listed if selected is None or selected in picker.listed else [selected, *picker.listed]
        options = [self.option(picker, offer) for offer in listed]
        details = list(preview.lines) + ([line(Span(f"! {preview.warning}", "bad"))] if preview.warning else [])
        if selected is None:
            options.insert(0, line(Span("  (no answer here)", "dim")))
        if self.screen.hints:
            details = self.hints(picker) + (details if self.screen.field.roomy else [])
            if selected and not self.screen.field.roomy and selected.answer in [h.answer for h in self.screen.hints]:
                options = []
        elif selected is None or selected.cell != picker.cursor or selected.minor or self.screen.field.roomy:
            details += self.under_cursor()
        keys = [key_item("enter", "ok"), key_item("tab", "next")]
        listing = sum(offer.cell is None for offer in listed) > 1 and (selected is None or selected.cell is None)
        in_list = listing and len(listed) <= ALWAYS_LISTED  # then the list shows its own keys
        keys += [
            key_item(key, o.key_label or o.label)
            for key, o in picker.shortcuts().items()
            if not (in_list and o in listed)
        ]
        keys += self.keys(auto=self.game.presenter.auto_label(self.match.play)) + self.undo_key()
        keys += [] if self.match.remote else self.keys(hint="hint")
        return Prompt([self.question()], options, listed.index(selected) if selected else 0, listing, details, keys)

    def hints(self, picker: Picker) -> list[Line]:
        """A small screen has room for one reason, and it comes last so that every chance shows."""
        lines, last = [], []
        for place, hint in enumerate(self.screen.hints, 1):
            offer = picker.by_answer[hint.answer]
            chance = "" if hint.chance is None else f" wins {percent(hint.chance)}"
            tone = "chosen" if offer == picker.selected else "key"
            lines.append(line(Span(f"{'>' * (tone == 'chosen')}{place}. {offer.label}", tone), Span(chance, "good")))
            if self.screen.field.roomy:
                lines.append(line(hint.reason))
            elif offer == picker.selected:
                last = [line(hint.reason)]
        return lines + last
