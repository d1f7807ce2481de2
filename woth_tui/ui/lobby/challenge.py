"""Offering a challenge, and accepting one. Each player sets their own side's options, from their own files."""

from collections.abc import Iterable, Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.game.referee import RULES, Option, as_written
from woth_tui.game.view import Line, Span, line
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.lobby import Lobby, second_players
from woth_tui.scenarios.referee import CLASSIC
from woth_tui.text import fit, one_line
from woth_tui.ui.menus.new_game import held
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form, option_fields
from woth_tui.ui.widgets.passage import Passage

ANYONE, ONE_BATTLE = "(anyone)", "one battle"
TASK_FOR = "mission-side"
ON_OFF = {"true": "on", "false": "off"}
TITLES = {listing.title: game_id for game_id, listing in GAMES.items()}


def labelled(options: Iterable[Option], values: Mapping[str, str], whose: str) -> list[Field]:
    """Options as rows, where a side's own are called `Your warband` rather than `P1 warband`."""
    fields = option_fields(list(options), values)
    for field in fields:
        if field.key[:3] in ("p1-", "p2-"):
            field.label = f"{whose} {field.key[3:].replace('-', ' ')}"
        elif field.key == TASK_FOR:
            field.about = {"p1": "You have the task.", "p2": "Your opponent has the task."}
    return fields


class TermsScreen(Page[str]):
    """A form whose first row is the button that calls `agree`. Dismisses with the challenge's id."""

    BINDINGS = [Binding("question_mark", "rules", "rules")]

    def __init__(self, game_id: str, league: str | None = None) -> None:
        super().__init__()
        self.values = {"game": GAMES[game_id].title, "league": league or ONE_BATTLE}
        self.fixed: dict[str, str] = {}  # the options that the chosen scenario overrides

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

    def options(self, second: bool) -> list[Option]:
        """Those of whoever accepts, or those of the challenger."""
        options = self.lobby.options(self.game_id, self.league)
        return [option for option in options if second_players(option.key) == second]

    def chosen(self, second: bool) -> dict[str, str]:
        keys = [option.key for option in self.options(second) if option.key not in self.fixed]
        return {key: self.form.values[key] for key in keys}

    def terms(self) -> list[Line]:
        return []

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def agree(self) -> str:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        terms = [Passage(*lines, classes="note")] if (lines := self.terms()) else []
        yield Vertical(*terms, self.form, classes="centred")

    def on_form_changed(self, event: Form.Changed) -> None:
        with self.app.reporting():
            if not event.field.button:
                if event.field.key not in self.fixed:
                    self.values[event.field.key] = event.field.value
                if event.field.key == "game":
                    self.values["league"] = ONE_BATTLE
                    self.values.pop("scenario", None)
                self.form.fill(self.fields())
            else:
                self.dismiss(self.agree())

    def action_rules(self) -> None:
        book = find_game(self.game_id).folder
        self.app.open("help", book, "", None, book if as_written(self.values) and not self.league else "")


class ChallengeScreen(TermsScreen):
    heading = "New challenge"

    def __init__(self) -> None:
        super().__init__(next(iter(GAMES)))
        self.others = self.lobby.others()

    def fields(self) -> list[Field]:
        others, online = self.others, self.lobby.server_home.online()
        about = {name: "On now." if name in online else "Away: they will see it when they come." for name in others}
        leagues = {name: f"A league. {about}" for name, about in self.lobby.leagues(self.game_id).items()}
        lengths = {ONE_BATTLE: "Or a league, in which your forces grow and die from battle to battle."} | leagues
        self.fixed = {} if self.league else find_game(self.game_id).referee.fixed(self.lobby.home, self.values)
        blurbs = {listing.title: listing.blurb for listing in GAMES.values()}
        return [
            Field("offer", "Offer it", "Enter offers the game as it is set out below.", button=True),
            Field("game", "Game", "", self.values["game"], list(TITLES), blurbs),
            Field("league", "Length", "", self.values["league"], list(lengths), lengths),
            Field("to", "Opponent", "Who may accept.", self.values.get("to", ANYONE), [ANYONE, *others], about),
            *held(labelled(self.options(second=False), self.values, "Your"), self.fixed),
        ]

    def agree(self) -> str:
        to = self.form.values["to"]
        return self.lobby.challenge(self.game_id, self.chosen(second=False), None if to == ANYONE else to, self.league)


class AcceptScreen(TermsScreen):
    def __init__(self, challenge_id: str, challenge: Challenge) -> None:
        super().__init__(challenge.game, challenge.league)
        self.challenge_id, self.challenge = challenge_id, challenge
        self.values[RULES.key] = challenge.options.get(RULES.key, "")  # for the rulebook
        self.heading = f"{challenge.by} offers {challenge.offer}"

    def terms(self) -> list[Line]:
        terms = dict(self.lobby.terms(self.challenge))
        terms[TASK_FOR] = {"p1": self.challenge.by, "p2": "you"}.get(terms.get(TASK_FOR, "p1"), "-")
        fields = labelled(self.options(second=False), terms, "Their")
        if terms.get("mission", CLASSIC) == CLASSIC or terms[TASK_FOR] == "-":
            fields = [field for field in fields if field.key != TASK_FOR]
        fields[:0] = [Field("league", "League", value=self.league)] if self.league else []
        width = max((len(field.label) for field in fields), default=0) + 4
        return [
            line("  ", Span(fit(field.label, width), "dim"), one_line(ON_OFF.get(field.value, field.value)))
            for field in fields
        ] + [()]

    def fields(self) -> list[Field]:
        accept = Field("accept", "Accept", "Enter begins the game on these terms.", button=True)
        return [accept, *labelled(self.options(second=True), self.values, "Your")]

    def agree(self) -> str:
        self.lobby.accept(self.challenge_id, self.chosen(second=True))
        return self.challenge_id
