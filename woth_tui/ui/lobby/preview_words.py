"""A challenge's terms, forces and mission, in words for one of its two players."""

from collections.abc import Iterable, Mapping, Sequence

from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.referee import Option
from woth_tui.game.view import SIDES, Line, Span, heading, line
from woth_tui.games.catalogue import find_game
from woth_tui.lobby.challenges import Setup, common, is_a_sides, own
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.scenarios.referee import ScenarioReferee
from woth_tui.scenarios.rules.situation import Figure
from woth_tui.text import one_line, plural
from woth_tui.ui.battle.battlefield import panel_rows
from woth_tui.ui.widgets.form import Field, option_fields

MISSION, TASK_FOR = "mission", "mission-side"
ON_OFF = {"true": "on", "false": "off"}
SIDE_NAMES = ("first", "second")
UNNAMED = ("any", "scenario", "the scenario's")  # forces that only their figures can describe


def about_timing(timing: Timing) -> str:
    if timing.minutes:
        gain = f", and {timing.increment} s more each time play passes" if timing.increment else ""
        return f"Live: {timing.minutes} min each{gain}. Run out, and lose."
    if not timing.by_turns:
        return "No time limit. You answer every question yourself."
    limit = f"Move within {plural(timing.days, 'day')}, or lose." if timing.days else "There is no time limit."
    return f"Standing orders react for you. {limit}"


def labelled(options: Iterable[Option], values: Mapping[str, str], whose: str = "Your") -> list[Field]:
    """Options as rows, where a side's own are called `Your warband` rather than `P1 warband`."""
    fields = option_fields(list(options), values)
    for field in fields:
        if is_a_sides(field.key):
            field.label = f"{whose} {field.key[3:].replace('-', ' ')}".strip().capitalize()
    return fields


def _term(label: str, value: str) -> Line:
    return line(Span(f"{label} ", "dim"), one_line(ON_OFF.get(value, value)))


def _figures(game: AnyGame, play: AnyPlay) -> list[Figure]:
    return game.referee.director.facts.figures(play.pos) if isinstance(game.referee, ScenarioReferee) else []


def _forces(game: AnyGame, setup: Setup, players: Sequence[str], side: int) -> list[Line]:
    """A line for each side: who plays it, how many they field, and the force that they chose."""
    figures = _figures(game, setup.play) if setup.play else []
    counts, rows = [sum(figure.side == each for figure in figures) for each in (0, 1)], []
    for each, tone in enumerate(SIDES):
        facts = [SIDE_NAMES[each]]
        if all(counts):  # in a brawl they are yet to be dealt
            facts.append(f"{counts[each]} strong")
        chosen = own(each, setup.options | setup.fixed).values()
        facts += [one_line(value) for value in chosen if value not in UNNAMED]
        name = "You" if each == side else players[each]
        rows.append(line(Span(f" {name} ", f"{tone}-counter"), " ", ", ".join(facts)))
    return rows


def _mission(game: AnyGame, play: AnyPlay, side: int) -> list[Line]:
    if briefing := game.presenter.briefing(play.pos, play.rules, side):
        return [row for row in briefing.lines if row]
    status = game.referee.status(play.pos, play.rules)
    length = f", in {plural(status.turns, status.turn_word.lower())}" if status.turns else ""
    return [line(f"A classic battle: {status.goal}{length}." if status.goal else "A classic battle.")]


def _terms(setup: Setup, options: Sequence[Option]) -> list[Line]:
    """But for those that the mission and the forces have told. A battle's usual ones would crowd out its forces."""
    values = common(setup.options | setup.fixed)
    told = {MISSION, TASK_FOR}
    if setup.play:
        told |= {option.key for option in options if values.get(option.key) == option.choices[0]}
    shown = [option for option in options if option.key in values and option.key not in told]
    return [_term(field.label, field.value) for field in option_fields(shown, values)]


def described(setup: Setup, options: Sequence[Option], players: Sequence[str], side: int, width: int) -> list[Line]:
    """What matters most comes first, as a small window shows no more."""
    challenge, play, game = setup.challenge, setup.play, find_game(setup.challenge.game)
    rows = [line(Span(one_line(challenge.fixture), "title"))] if challenge.fixture else []
    rows += [*_forces(game, setup, players, side), _term("Timing", str(challenge.timing))]
    if play is None:
        return [*rows, _term("League", challenge.league or ""), *_terms(setup, options)]
    if not any(figure.state == "standing" for figure in _figures(game, play)):
        rows.append(line(Span("Figures are placed once it begins.", "dim")))
    rows += [heading("Mission", width), *_mission(game, play, side)]
    terms = _terms(setup, options)
    if challenge.timing != UNTIMED:
        terms.append(line(Span(about_timing(challenge.timing), "dim")))
    if terms:
        rows += [heading("Terms", width), *terms]
    return [*rows, *panel_rows(game.presenter.panels(play.pos, play.rules), width)]
