"""A custom game: its seats and its options."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.ai import SEATS
from woth_tui.errors import UserError
from woth_tui.game import AnyGame
from woth_tui.game.referee import as_written
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form, option_fields

ABOUT_SEATS = {
    "human": "A person at this keyboard.",
    "random": "The computer, picking anything at all.",
    "easy": "The computer, making human mistakes.",
    "normal": "The computer, taking the best odds it sees.",
    "hard": "The computer, thinking ahead.",
}
ABOUT_DICE = {"auto": "The program rolls.", "manual": "You roll real dice, for both sides, and type them in."}
TITLES = {listing.title: game_id for game_id, listing in GAMES.items()}


def read_seed(text: str) -> int | None:
    if text and not re.fullmatch(r"-?[0-9]{1,39}", text):
        raise UserError("The seed must be a whole number of up to 39 digits, or left empty.")
    return int(text) if text else None


def held(fields: list[Field], fixed: Mapping[str, str]) -> list[Field]:
    """A row that the scenario overrides shows the scenario's value, and has no other."""
    return [
        replace(field, value=fixed[field.key], choices=(fixed[field.key],), about=None, help="The scenario sets this.")
        if field.key in fixed
        else field
        for field in fields
    ]


class NewGameScreen(Page[None]):
    heading = "Custom game"
    BINDINGS = [Binding("s", "start", "start"), Binding("question_mark", "rules", "rules")]

    def __init__(self, game_id: str = "woth", given: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.values = {"game": GAMES[game_id].title, "p1": "human", "p2": "normal", "dice": "auto", **(given or {})}

    @property
    def game(self) -> AnyGame:
        return find_game(TITLES[self.values["game"]])

    def fields(self) -> list[Field]:
        value, home = self.values.get, self.app.home
        self.options = self.game.referee.options(self.game.rules_for(home.content, self.values), home)
        self.fixed = self.game.referee.fixed(home, self.values)
        blurbs = {listing.title: listing.blurb for listing in GAMES.values()}
        rows = [
            Field("start", "Start", "Enter starts the game as it is set out below.", button=True),
            Field("game", "Game", "", value("game", ""), list(TITLES), blurbs),
        ]
        for side in ("p1", "p2"):
            rows += [
                Field(side, f"{side.upper()} seat", "", value(side, ""), SEATS, ABOUT_SEATS),
                Field(
                    f"{side} name",
                    f"{side.upper()} name",
                    "What this side is called.",
                    value(f"{side} name", ""),
                    blank="(any)",
                ),
            ]
        return [
            *rows,
            *held(option_fields(self.options, self.values), self.fixed),
            Field("dice", "Dice", "", value("dice", ""), list(ABOUT_DICE), ABOUT_DICE),
            Field(
                "seed", "Seed", "The same number gives the same table and dice.", value("seed", ""), blank="(random)"
            ),
        ]

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        yield Vertical(self.form, classes="centred")

    def on_mount(self) -> None:
        self.app.tell_skipped()

    def on_form_changed(self, event: Form.Changed) -> None:
        if event.field.button:
            self.action_start()
            return
        if event.field.key not in self.fixed:
            self.values[event.field.key] = event.field.value
        if event.field.key == "game":  # a scenario is for one game
            self.values.pop("scenario", None)
        with self.app.reporting():
            self.form.fill(self.fields())

    def action_start(self) -> None:
        values: dict[str, Any] = self.form.values
        with self.app.reporting():
            match = Match.new(
                self.game,
                self.app.home,
                (Seat(values["p1"]), Seat(values["p2"])),
                {option.key: values[option.key] for option in self.options if option.key not in self.fixed},
                read_seed(values["seed"]),
                (values["p1 name"], values["p2 name"]),
                values["dice"] == "manual",
            )
            if self.is_active:
                match.keep_in(self.app.home)
                self.dismiss()
                self.app.open_match(match)

    def action_rules(self) -> None:
        self.app.open("help", self.game.folder, "", None, self.game.folder if as_written(self.values) else "")
