"""What a sheet says, whatever it is printed on."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from woth_tui.game import AnyGame
from woth_tui.game.presenter import Presenter
from woth_tui.game.view import Tile, plain
from woth_tui.geometry.grid import Grid
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.referee import ScenarioReferee
from woth_tui.scenarios.rules.mission import PLAYERS, Arrival, Goals, Hazard, Mission, Prop, Trigger
from woth_tui.scenarios.rules.objectives import Escape
from woth_tui.scenarios.rules.situation import Situation
from woth_tui.scenarios.rules.state import NOTICE, cells_in, situation, with_arrival
from woth_tui.scenarios.rules.steps import orders
from woth_tui.scenarios.view.presenter import MissionPresenter
from woth_tui.storage.home import Home
from woth_tui.text import fold, one_line, plural


class Section(NamedTuple):
    title: str
    rows: list[str]


class Sheet:
    def __init__(self, game: AnyGame, home: Home, scenario: Scenario) -> None:
        assert isinstance(game.referee, ScenarioReferee)
        assert isinstance(game.presenter, MissionPresenter)
        self.game, self.home, self.scenario, self.director = game, home, scenario, game.referee.director
        self.bare: Presenter[Any, Any] = game.presenter.classic  # draws the board without the mission
        self.rules, self.pos = game.referee.rules(home.content), game.referee.start_of(home, scenario)
        self.grid: Grid = self.director.facts.grid
        self.tiles = self.bare.tiles(self.pos, self.rules, self.grid.scales[0].counter)
        self.names = game.referee.names(self.pos)
        self.status = game.referee.status(self.pos, self.rules)
        self.turn = self.status.turn_word.lower()

    @property
    def headline(self) -> str:
        goal = f" {self.status.goal[0].upper()}{self.status.goal[1:]}." if self.status.goal else ""
        return f"{self.game.title}: {self.names[0]} (p1) against {self.names[1]} (p2).{goal}"

    def key(self) -> list[tuple[Tile, str]]:
        """Each kind of ground on the map, and what it does."""
        found: dict[str, tuple[Tile, str]] = {}
        for cell, tile in self.tiles.items():
            if not tile.solid and (tile.ground != "open" or tile.rows):
                name, *about = self.bare.describe(self.pos, self.rules, cell)
                named = about and about[0].lower().removeprefix("a ").startswith(name.lower())
                found.setdefault(name, (tile, about[0] if named else ": ".join([name, *about[:1]])))
        return [found[name] for name in sorted(found)]

    def sections(self, cards: bool = True) -> list[Section]:
        panels = self.director.sheet(self._everyone(), self.rules) if cards else []
        panels += self.director.record(self.home, self.scenario)
        own = (Section(panel.title, [plain(row) for row in panel.lines]) for panel in panels)
        mission = self._mission(self.scenario.mission) if self.scenario.mission else []
        return [section for section in (*mission, self._set_up(), *own) if section.rows]

    def _everyone(self) -> Any:
        """The start with all reinforcements on it, since they need cards too."""
        pos = self.pos
        for trigger in self.scenario.mission.triggers if self.scenario.mission else ():
            for arrival in trigger.bring:
                pos = with_arrival(pos, self.rules, arrival)
        return pos

    def _footing(self, cell: int) -> str:
        """A figure's cell, with any ground that its counter hides."""
        ground = self.tiles[cell].ground
        if ground == "open":
            return self.grid.names[cell]
        alike = (other for other, tile in self.tiles.items() if tile.ground == ground and not tile.rows)
        name = next((self.bare.describe(self.pos, self.rules, other)[0] for other in alike), ground)
        return f"{self.grid.names[cell]} ({name.rstrip(' 0123456789')})"  # that other piece's number is not this one's

    def _set_up(self) -> Section:
        rows, figures = [], self.director.facts.figures(self.pos)
        for side, name in enumerate(self.names):
            own = [figure for figure in figures if figure.side == side]
            if placed := [f"{each.name} {self._footing(each.cell)}" for each in own if each.state == "standing"]:
                rows.append(f"{name} ({PLAYERS[side]}): {', '.join(placed)}.")
            if waiting := [each.name for each in own if each.state != "standing"]:
                rows.append(f"{name} ({PLAYERS[side]}), to deploy as the rules say: {', '.join(waiting)}.")
        return Section("Set-up", rows)

    # The mission

    def _mission(self, plan: Mission) -> list[Section]:
        now = situation(self.pos)
        goals = [row for side, each in enumerate((plan.p1, plan.p2)) for row in self._goals(now, side, each)]
        places = [f"{name}: {self._where(area)}." for name, area in plan.places.items()]
        things = [*places, *(self._prop(now, prop) for prop in plan.props), *map(self._hazard, plan.hazards)]
        briefing = [one_line(plan.briefing)] if plan.briefing else []
        track = f"{self.status.turn_word}s: " + " ".join(f"[{turn}]" for turn in range(1, plan.turns + 1))
        return [
            Section("Mission", [*briefing, *goals, self._limit(plan), track]),
            Section("Places, props and hazards", things),
            Section("Triggers, each once", [self._trigger(now, trigger) for trigger in plan.triggers]),
            Section("Mission rules", list(self._rules(plan))),
        ]

    def _name(self, player: str) -> str:
        return self.names[PLAYERS.index(player)]

    def _where(self, area: Iterable[str]) -> str:
        edges = ("north", "south", "east", "west")
        area = tuple(area)
        if len(area) > 4:  # such as a generated place, which lists every cell
            area = self.grid.blocks(cells_in(self.grid, self.pos.mission.plan, area))
        return ", ".join(f"the {fold(spot)} edge" if fold(spot) in edges else spot for spot in area)

    def _goals(self, now: Situation, side: int, goals: Goals) -> Iterator[str]:
        yield f"{self.names[side]}: {orders(goals, now) or 'Stop the enemy'}."
        if goals.bonus:
            yield f"Bonus for {self.names[side]}: {goals.bonus.goal(now)}."

    def _limit(self, plan: Mission) -> str:
        outcomes = {"draw": "it is a draw", "points": "the side with more points wins"}
        rule = self.pos.mission.at_limit
        outcome = outcomes.get(rule) or f"victory goes to {self._name(rule)}"
        return f"If it is undecided after {self.turn} {plan.turns}, {outcome}."

    def _prop(self, now: Situation, prop: Prop) -> str:
        if prop.carried:
            about = "can be carried" + (f", only by {self._name(prop.only)}." if prop.only else ".")
        elif prop.hits:
            about = f"is in the way until it has taken {plural(prop.hits, 'hit')}: " + "[ ]" * prop.hits
        else:
            about = "is in the way."
        return f"{prop.name}, at {self.grid.names[now.prop_cell(prop.name)]}, {about}"

    def _hazard(self, hazard: Hazard) -> str:
        starts = f", from {self.turn} {hazard.starts}" if hazard.starts > 1 else ""
        pace = plural(hazard.spreads, self.turn).removeprefix("1 ")
        spreads = f" It spreads by {self.grid.length(1)} every {pace}." if hazard.spreads else ""
        return f"{hazard.name}, a hazard: {self._where(hazard.cells)}{starts}.{spreads}"

    def _arrival(self, arrival: Arrival) -> str:
        kinds = self.director.facts.kinds(self.rules)
        kind = kinds.get(arrival.kind, arrival.kind) if arrival.kind else next(iter(kinds.values()))
        who = f"{arrival.name} ({kind})" if arrival.name else kind
        count = f"{arrival.count} x " if arrival.count > 1 else ""
        return f"{count}{who} for {self._name(arrival.side)} at {self._where([arrival.at])}"

    def _trigger(self, now: Situation, trigger: Trigger) -> str:
        who = self._name(trigger.by) if trigger.by else "anyone"
        if trigger.turn:
            when = f"As {self.turn} {trigger.turn} starts"
        elif trigger.falls:
            when = f"When {now.name_of(trigger.falls)} falls"
        else:
            when = f"When {who} enters {trigger.enters}" if trigger.enters else f"When {who} takes {trigger.taken}"
        effects = [f'"{one_line(trigger.say)}"'] if trigger.say else []
        if trigger.bring:
            wait = "" if trigger.turn else f", {plural(NOTICE, self.turn)} later"
            effects.append(f"Reinforcements{wait}: {'; '.join(map(self._arrival, trigger.bring))}.")
        effects += [f"The ground at {self._where(area)} becomes {kind}." for kind, area in trigger.ground.items()]
        for side, goals in enumerate((trigger.p1, trigger.p2)):
            effects += [f"New orders for {' '.join(self._goals(now, side, goals))}"] if goals else []
        return f"[ ] {when}: {' '.join(effects) or 'nothing happens.'}"

    def _rules(self, plan: Mission) -> Iterator[str]:
        """Those that this mission calls on. The game's own cards give its numbers."""
        yield "A side loses if it has nobody left, or can no longer do its task. If both succeed at once, they draw."
        if any(prop.carried for prop in plan.props):
            yield "End a move on a prop to pick it up. It slows its carrier, and drops when that one falls."
        if plan.hazards:
            yield f"A hazard hits whoever ends a {self.turn} on it."
        if any(isinstance(each, Escape) for _, goals in plan.all_goals() for each in goals.everything):
            yield "A figure that is to get away leaves the table on reaching its way out."
        if any(trigger.bring for trigger in plan.triggers):
            yield f"Reinforcements come as a {self.turn} starts, on the nearest free cells."
