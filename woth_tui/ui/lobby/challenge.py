"""Offering a challenge, and accepting one. Each player sets their own side's options, from their own files."""

import secrets
from collections.abc import Mapping

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.errors import UserError
from woth_tui.game.referee import as_written
from woth_tui.game.view import SIDES
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.lobby.challenges import SCENARIO, Challenge, Setup, belongs_to, own, swapped
from woth_tui.lobby.lobby import AlreadyOffered, Lobby, new_key
from woth_tui.match.table.timing import TIMINGS, UNTIMED
from woth_tui.ui.dialogs import Confirm
from woth_tui.ui.lobby.challenge_opponent import PickOpponent
from woth_tui.ui.lobby.preview import PreviewScreen
from woth_tui.ui.lobby.preview_words import SIDE_NAMES, TASK_FOR, about_timing, labelled
from woth_tui.ui.menus.new_game import TITLES, held
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form

ANYONE, ONE_BATTLE, BY_LOT = "(anyone)", "one battle", "by lot"
ABOUT_SIDES = {
    SIDE_NAMES[0]: "You are P1: a scenario's first force, and North in a hex battle.",
    SIDE_NAMES[1]: "You are P2: a scenario's second force, and South in a hex battle.",
    BY_LOT: "It is drawn as you offer the game, and then shown to you both.",
}
ABOUT_TIMINGS = {words: about_timing(timing) for words, timing in TIMINGS.items()}
TASKS = ("you", "your opponent")


class ChallengeScreen(Page[str]):
    """Dismisses with the challenge's id."""

    heading = "New challenge"
    BINDINGS = [Binding("v", "preview", "see the map"), Binding("question_mark", "rules", "rules")]

    def __init__(self, to: str | None = None) -> None:
        super().__init__()
        self.key = new_key()  # it seeds the map, so the one that is seen is the one that is offered
        self.others = self.lobby.others()
        self.values = {
            "game": next(iter(TITLES)),
            "league": ONE_BATTLE,
            "to": to if to in self.others else ANYONE,
            "timing": str(UNTIMED),
            "side": SIDE_NAMES[0],
            TASK_FOR: TASKS[0],
        }

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.app.lobby
        return lobby

    @property
    def game_id(self) -> str:
        return TITLES[self.values["game"]]

    @property
    def league(self) -> str | None:
        return None if self.values["league"] == ONE_BATTLE else self.values["league"]

    def side(self) -> int:
        """Until a lot is drawn, the side that leaves me more to choose."""
        if self.values["side"] != BY_LOT:
            return SIDE_NAMES.index(self.values["side"])
        free = {option.key: "" for option in self.options if option.key not in self.fixed}
        return max((0, 1), key=lambda side: len(own(side, free)))

    def option_rows(self, side: int) -> list[Field]:
        rows = labelled((option for option in self.options if not belongs_to(1 - side, option.key)), self.values)
        for row in rows:
            if row.key == TASK_FOR:
                row.choices = TASKS
        return rows

    def fields(self) -> list[Field]:
        values, lobby, online = self.values, self.lobby, self.lobby.server_home.online()
        self.options = lobby.options(self.game_id, self.league)
        self.fixed = {} if self.league else find_game(self.game_id).referee.fixed(lobby.home, values)
        where = {
            name: "On now." if name in online else "Away: they will see it when they come." for name in self.others
        }
        leagues = {name: f"A league. {about}" for name, about in lobby.leagues(self.game_id).items()}
        lengths = {ONE_BATTLE: "Or a league, in which your forces grow and die from battle to battle."} | leagues
        blurbs = {listing.title: listing.blurb for listing in GAMES.values()}
        who = "Who may accept. Enter finds a player by name."
        timing = Field("timing", "Timing", "", values["timing"], list(TIMINGS), ABOUT_TIMINGS)
        return [
            Field("offer", "Offer it", "Enter offers the game as it is set out below.", button=True),
            Field("game", "Game", "", values["game"], list(TITLES), blurbs),
            Field("league", "Length", "", values["league"], list(lengths), lengths),
            Field("to", "Opponent", who, values["to"], [ANYONE, *self.others], where, opens=True),
            *([] if self.league else [timing]),
            Field("side", "Your side", "The rules say who moves first.", values["side"], [*ABOUT_SIDES], ABOUT_SIDES),
            *held(self.option_rows(self.side()), self.fixed),
        ]

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        yield Vertical(self.form, classes="centred")

    def on_form_changed(self, event: Form.Changed) -> None:
        field = event.field
        with self.app.reporting():
            if field.button:
                self.offer()
            elif field.opens and field.value == self.values["to"]:  # pressed, and not turned
                picker = PickOpponent([ANYONE, *self.others], self.lobby.server_home.online())
                self.app.ask(picker, lambda name: self.change("to", name))
            elif field.key not in self.fixed:
                self.change(field.key, field.value)

    def change(self, key: str, value: str) -> None:
        self.values |= {key: value} | swapped({key: value})  # my force goes with me to either side
        if key == "game":
            self.values["league"] = ONE_BATTLE
            self.values.pop(SCENARIO, None)
        self.form.fill(self.fields())
        self.refresh_bindings()

    def made(self, side: int) -> Challenge:
        options = {row.key: row.value for row in self.option_rows(side) if row.key not in self.fixed}
        if TASK_FOR in options:
            options[TASK_FOR] = SIDES[side if options[TASK_FOR] == TASKS[0] else 1 - side]
        to = None if self.values["to"] == ANYONE else self.values["to"]
        timing = UNTIMED if self.league else TIMINGS[self.values["timing"]]
        return Challenge(self.lobby.name, self.game_id, 0, options, to, self.league, side, timing)

    def offer(self) -> None:
        by_lot = self.values["side"] == BY_LOT
        side = secrets.randbelow(2) if by_lot else self.side()
        self.dismiss(self.lobby.offer(self.made(side), self.key))
        if by_lot:
            self.app.tell(f"The lot gives you the {SIDE_NAMES[side]} side.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "preview" or not self.league

    def action_preview(self) -> None:
        screen = PreviewScreen(self.key, self.made(self.side()))
        if self.values["side"] == BY_LOT:
            screen.heading = f"If you draw {SIDE_NAMES[self.side()]}"
        self.app.push_screen(screen)

    def action_rules(self) -> None:
        book = find_game(self.game_id).folder
        self.app.open("help", book, "", None, book if as_written(self.values) and not self.league else "")


class AcceptScreen(PreviewScreen):
    """Dismisses with the id of the game that has begun. `chosen` are my own options to start with."""

    button = Field("accept", "Accept", "Enter begins this game.", button=True)

    def __init__(self, key: str, challenge: Challenge, chosen: Mapping[str, str] | None = None) -> None:
        super().__init__(key, challenge)
        self.values = dict(chosen or challenge.rematch or {})
        self.heading = f"{challenge.by} offers {challenge.offer}"

    def set_up(self) -> Setup:
        self.challenge = self.lobby.standing(self.key)  # it may have been offered afresh under the same id
        self.values = own(self.side, self.values)
        return self.lobby.preview(self.key, self.values)

    def agree(self) -> None:
        if self.setup is None:
            raise UserError(self.trouble)
        self.lobby.accept(self.key, self.values, self.setup)
        self.dismiss(self.key)


class OwnChallengeScreen(PreviewScreen):
    """One that I have made. Dismisses with None, also when I withdraw it."""

    BINDINGS = [Binding("d", "withdraw", "withdraw")]

    def __init__(self, key: str, challenge: Challenge) -> None:
        super().__init__(key, challenge)
        self.heading = f"You offer {challenge.offer}"

    def set_up(self) -> Setup:
        return self.lobby.preview(self.key)

    def action_withdraw(self) -> None:
        def withdraw(_: object) -> None:
            self.dismiss(None)
            self.lobby.withdraw(self.key)

        self.app.ask(Confirm("Withdraw your challenge?"), withdraw)


class FixtureScreen(PreviewScreen):
    """A challenge that lacks only my own force. Dismisses with its id, once it is offered or has begun."""

    button = Field("offer", "Offer it", "Enter offers this game.", button=True)

    def __init__(self, key: str, challenge: Challenge) -> None:
        super().__init__(key, challenge)
        self.values = own(challenge.side, challenge.options)
        self.heading = f"{challenge.title} v {challenge.to}"

    def made(self) -> Challenge:
        return replace(self.challenge, options=self.challenge.options | self.values)

    def set_up(self) -> Setup:
        return self.lobby.draft(self.key, self.made())

    def agree(self) -> None:
        try:
            self.lobby.offer(self.made(), self.key)
        except AlreadyOffered:
            if (theirs := self.lobby.challenges().get(self.key)) and theirs.by != self.lobby.name:
                self.app.ask(AcceptScreen(self.key, theirs, self.values), self.dismiss)
                self.app.tell(f"{theirs.by} has just offered this game. Accept it to begin.")
                return
        self.dismiss(self.key)
