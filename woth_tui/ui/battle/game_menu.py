"""What a player can do about a game, apart from playing it: chat, hand it over, copy it, resign and leave."""

from collections.abc import Callable
from functools import partial

from woth_tui.game.view import Line, Span, line
from woth_tui.match.match import TO_THE_END
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.match_view import MatchView
from woth_tui.ui.dialogs import AskText, Confirm, Pick


class GameMenu(MatchView):
    def say(self, note: str) -> None:
        self.note = note
        self.draw()

    def open_help(self, book: str = "", topic: str = "", context: list[Line] | None = None) -> None:
        self.app.open("help", book, topic, context, self.game.folder if self.match.play.rules.as_written else "")

    def action_chat(self) -> None:
        def say(text: str) -> None:
            self.match.say(self.viewer, text)
            self.catch_up()

        if self.match.remote and self.mine:
            self.app.ask(AskText("Say:"), say)
        else:
            self.say("Chat is for the two players of a game on a server.")

    def action_menu(self) -> None:
        handed = any(self.match.record.handed[side] == TO_THE_END for side in self.mine)
        give_up = "Withdraw" if self.match.withdrawal else "Resign"
        entries: dict[str, Callable[[], object]] = {
            "Back to the game": lambda: None,
            "Save a copy under a name": self.action_save,
            "Settings: pace, theme and keys": partial(self.app.open, "settings"),
            "Keys and rules": self.open_help,
            "Take the battle back" if handed else "Finish the battle for me": partial(self.finish_for_me, not handed),
            give_up: self.action_resign,
            "Leave for the menu": partial(self.action_quit, TO_MENU),
        }
        if not self.mine or self.match.play.result:
            del entries[give_up]
            entries.pop("Finish the battle for me", None)
            entries.pop("Take the battle back", None)
        if self.match.remote:  # a copy would hold the secret seed
            del entries["Save a copy under a name"]
        actions = list(entries.values())
        self.app.ask(Pick(self.game.title, list(entries)), lambda n: actions[n]())

    def finish_for_me(self, wanted: bool) -> None:
        def hand_over(_: object = None) -> None:
            for side in self.mine:
                self.match.hand_over_battle(side, wanted)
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
