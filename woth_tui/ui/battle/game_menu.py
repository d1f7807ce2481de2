"""What a player can do about a game, apart from playing it: chat, hand it over, copy it, draw, resign and leave."""

from collections.abc import Callable
from functools import partial

from woth_tui.game.view import Line, Span, line
from woth_tui.match.match import TO_THE_END
from woth_tui.match.table import acts
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.table import AtTable
from woth_tui.ui.dialogs import AskText, Confirm, Pick

Entries = dict[str, Callable[[], object]]


class GameMenu(AtTable):
    def say(self, note: str) -> None:
        self.note = note
        self.draw()

    def open_help(self, book: str = "", topic: str = "", context: list[Line] | None = None) -> None:
        self.app.open("help", book, topic, context, self.game.folder if self.match.play.rules.as_written else "")

    def action_chat(self) -> None:
        def say(text: str) -> None:
            self.match.say(self.viewer or self.match.record.seats[self.you or 0].player, text)
            self.catch_up()

        if not self.match.remote:
            self.say("Chat is for a game between people on a server.")
        elif self.mine or self.match.play.result:
            self.app.ask(AskText("Say:"), say)
        else:
            self.app.ask(AskText("Say to the other spectators. The players see it when the game is over:"), say)

    def action_menu(self) -> None:
        entries: Entries = {"Back to the game": lambda: None}
        playing = bool(self.mine) and not self.match.play.result
        if self.offered_a_draw:
            entries |= self._draw_entries()
        if playing and self.you is not None and self.match.record.timing.by_turns:
            entries["Standing orders"] = partial(self.open_orders, self.you)
        if not self.match.remote:  # a copy would hold the secret seed
            entries["Save a copy under a name"] = self.action_save
        entries["Settings: pace, theme and keys"] = partial(self.app.open, "settings")
        entries["Keys and rules"] = self.open_help
        if notifier := self.app.notifier:
            entries["Hear the lobby's chat" if notifier.muted else "Mute the lobby's chat"] = notifier.toggle_mute
        if playing:
            handed = any(self.match.record.handed[side] == TO_THE_END for side in self.mine)
            label = "Take the battle back" if handed else "Finish the battle for me"
            entries[label] = partial(self.finish_for_me, not handed)
            entries |= self._draw_entries()
            entries["Withdraw" if self.match.withdrawal else "Resign"] = self.action_resign
        entries["Leave for the menu"] = partial(self.action_quit, TO_MENU)
        actions = list(entries.values())
        self.app.ask(Pick(self.game.title, list(entries)), lambda n: actions[n]())

    def _draw_entries(self) -> Entries:
        match, you = self.match, self.you

        def do(act: Callable[..., None], *arguments: int) -> None:
            self.send(lambda _: act(match, you, *arguments))

        def accept() -> None:
            self.app.ask(Confirm("End the game as a draw?"), lambda _: do(acts.accept_draw))

        if you is None or not acts.may_draw(match):
            return {}
        if self.offered_a_draw:
            return {"Accept the draw": accept, "Decline the draw": partial(do, acts.refuse_draw, 1 - you)}
        if match.record.draw_offer == you:
            return {"Take back the offer of a draw": partial(do, acts.refuse_draw, you)}
        return {"Offer a draw": partial(do, acts.offer_draw)}

    def open_orders(self, side: int) -> None:
        from woth_tui.ui.battle.orders import OrdersScreen

        self.app.push_screen(OrdersScreen(self.match, side))

    def finish_for_me(self, wanted: bool) -> None:
        def hand_over(_: object = None) -> None:
            for side in self.mine:
                acts.hand_over(self.match, side, wanted)
            self.plan = None
            self.catch_up()

        if wanted:
            self.app.ask(Confirm("Let the computer play on for you? This menu takes the battle back."), hand_over)
        else:
            hand_over()

    def action_save(self) -> None:
        def save(name: str) -> None:
            self.app.tell(f"A copy is kept as {self.match.copy_to(self.app.home, name).stem}.")

        self.app.ask(AskText("The game saves itself as you play. Keep a copy of it now, called:"), save)

    def action_resign(self) -> None:
        if self.mine and self.match.play.question:
            side = self.match.player if self.match.player in self.mine else self.mine[0]
            name, terms = self.match.names[side], self.match.withdrawal
            question = [line(f"Resign for {name}?")]
            if terms:
                *risks, price = terms(self.match)
                question = [line(Span(f"Withdraw {name}?", "title")), (), *map(line, risks), (), line(price)]
            self.app.ask(Confirm(question), lambda _: self.send(lambda _: self.match.resign(side)))

    def action_withdraw(self) -> None:
        if self.match.withdrawal:
            self.action_resign()
        else:
            self.say("There is no withdrawing from this battle.")

    def action_quit(self, outcome: str | None = None) -> None:
        if self.match.trouble:
            self.match.retry_save()
        if self.match.trouble:
            question = f"{self.app.home.without_paths(self.match.trouble)}\n\nLeave, and lose what was not saved?"
            self.app.ask(Confirm(question), lambda _: self.dismiss(outcome))
        else:
            self.dismiss(outcome)
