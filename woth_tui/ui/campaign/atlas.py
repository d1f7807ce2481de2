"""The map page: the land, the roads that are open, and what is known of the place that is picked."""

from itertools import zip_longest

from textual.binding import Binding
from textual.message import Message

from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Road
from woth_tui.campaign import pages
from woth_tui.campaign.chart.drawing import CHASER, Drawing, width_for
from woth_tui.campaign.chart.survey import Note, Survey, last_enemy, pursuer
from woth_tui.campaign.journey import nemesis, roads
from woth_tui.campaign.roster import Roster
from woth_tui.game.view import Line, Span, fitted, heading, line
from woth_tui.ui.typeset import flow, key_item, width_of, wrap, wrap_all
from woth_tui.ui.widgets.sheet import Sheet

PANEL = 31  # columns beside the map, in a small window
NOTES_BELOW = 9  # rows under it, in a large one
BELOW_FROM = 106, 26  # the columns and rows from which the land is whole, with the notes under it
TALLEST = 4  # rows to a hex
GAP = 2


def road_note(road: Road) -> Note:
    """A fact's label is bold."""
    facts = []
    for fact in road.facts:
        label, colon, rest = fact.partition(": ")
        facts.append(line(Span(label + colon, "bold"), rest) if colon else line(fact))
    teaser: list[Line] = [line(road.teaser), ()] if road.teaser else []
    return Note(road.name, teaser + facts if facts else teaser[:1], "p1")


def _written(notes: list[Note], width: int, airy: bool = True) -> list[Line]:
    rows: list[Line] = []
    for title, lines, tone in notes:
        rows += [()] if rows and airy else []
        name = line(Span(title, tone))
        rows += [heading(title, width, tone)] if width_of(name) <= width - 3 else wrap(name, width)
        rows += wrap_all((spans for spans in lines if spans or airy), width)
    return rows


def _columns(*columns: tuple[list[Line], int]) -> list[Line]:
    rows = zip_longest(*(rows for rows, _ in columns), fillvalue=())
    widths = [width + GAP for _, width in columns]
    return [line(*(fitted(spans, width) for spans, width in zip(row, widths, strict=True))) for row in rows]


class Atlas(Sheet, can_focus=True):
    """`picked` is the open road that would be taken. `looking` is that, or any other place on the map."""

    BINDINGS = [
        Binding("enter", "take", "go"),
        Binding("enter", "come_back", "back to the fork"),
        Binding("tab", "next_road(1)", "next road"),
        Binding("shift+tab", "next_road(-1)", show=False),
        Binding("right,l", "along(1)", "look", key_display="arrows"),
        Binding("left,h", "along(-1)", show=False),
        Binding("down,j", "across(1)", show=False),
        Binding("up,k", "across(-1)", show=False),
        Binding("end", "far(True)", show=False),
        Binding("home", "far(False)", show=False),
    ]
    survey: Survey | None = None

    class Taken(Message):
        def __init__(self, road: str, fork: Roster) -> None:
            super().__init__()
            self.road, self.fork = road, fork

    def __init__(self, leads: bool, id: str | None = None) -> None:
        super().__init__(id=id)
        self.leads = leads  # a spectator does not
        self.roads: dict[str, Road] = {}
        self.picked = self.looking = ""
        self.leaf = 0  # of notes that are too long for their panel

    def follow(self, rules: Progression, roster: Roster) -> None:
        """The pick is kept for as long as the fork is the same."""
        before = self.survey.roster if self.survey else None
        if roster is not before:
            self.survey = survey = Survey(roster)
            found = roads.open_roads(rules, roster) if roster.stage == "road" else ()
            order = {key: number for number, key in enumerate(survey.near)}
            self.roads = {road.key: road for road in sorted(found, key=lambda road: order.get(road.key, len(order)))}
            if before is None or (before.stage, roads.fork_of(before)) != (roster.stage, roads.fork_of(roster)):
                self.picked = next(iter(self.roads), "")
                self.looking, self.leaf = self.picked or survey.here, 0
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "take":
                return self.leads and not self.astray
            case "come_back":
                return bool(self.roads) and self.astray
            case "next_road":
                return bool(self.roads)
        return True

    def action_take(self) -> None:
        assert self.survey
        self.post_message(self.Taken(self.picked, self.survey.roster))

    def action_come_back(self) -> None:
        self.look_at(self.picked)
        self.app.spend_key()

    def on_sheet_clicked(self, clicked: Sheet.Clicked) -> None:
        """A click picks a road, and another takes it."""
        clicked.stop()
        key = self.meeting if clicked.value == CHASER else clicked.value
        if key == self.looking and self.check_action("take", ()):
            self.action_take()
        else:
            self.look_at(key)

    # Looking

    @property
    def astray(self) -> bool:
        """Is the player looking at something that is not an open road?"""
        return self.looking not in self.roads

    @property
    def meeting(self) -> str:
        """The road back to the nemesis, if one is open."""
        assert self.survey
        return next((key for key in self.roads if key == nemesis.next_battle(self.survey.roster)), "")

    def _days(self) -> list[list[str]]:
        """All that the arrows reach, from west to east."""
        assert self.survey
        ahead = [list(self.roads), *self.survey.days] if self.roads else self.survey.days
        days, seen = [], {self.survey.here}
        for day in ahead:
            if fresh := [key for key in day if key not in seen or (day is ahead[0] and key in self.roads)]:
                days.append(fresh)
                seen.update(fresh)
        behind = [[key] for key in dict.fromkeys(self.survey.walked) if key not in seen]
        here = [] if self.survey.here in self.roads else [[self.survey.here]]
        return [*behind, *here, *days]

    def _row_of(self, key: str) -> int:
        assert self.survey
        spots = self.survey.land.spots
        return spots.get(key, spots[self.survey.here])[1]

    def look_at(self, key: str) -> None:
        assert self.survey
        if key in self.roads or key in self.survey.places:
            self.looking, self.leaf = key, 0
            self.picked = key if key in self.roads else self.picked
            self.draw()
            self.refresh_bindings()

    def action_along(self, step: int) -> None:
        """East it keeps to the roads, and west it comes back by the way that is lit."""
        assert self.survey
        days = self._days()
        now = next((n for n, day in enumerate(days) if self.looking in day), None)
        if now is None:
            self.look_at(self.picked or self.survey.here)
            return
        day = days[min(max(now + step, 0), len(days) - 1)]
        lit, row = (self.picked, *self._way()), self._row_of(self.looking)
        joined = {end for start, end in self.survey.roads if start == self.looking}
        self.look_at(min(day, key=lambda key: (key not in lit, key not in joined, abs(self._row_of(key) - row))))

    def action_across(self, step: int) -> None:
        day = next((day for day in self._days() if self.looking in day), [self.looking])
        self.look_at(day[(day.index(self.looking) + step) % len(day)])

    def action_far(self, to_the_end: bool) -> None:
        """To the end, or back to the fork."""
        assert self.survey
        last = self.survey.ends or self._days()[-1]
        self.look_at(last[0] if to_the_end else self.picked or self.survey.here)

    def action_next_road(self, step: int) -> None:
        keys = list(self.roads)
        self.look_at(self.picked if self.astray else keys[(keys.index(self.picked) + step) % len(keys)])

    def turn_leaf(self, step: int) -> None:
        self.leaf += step
        self.draw()

    # Drawing

    def _way(self) -> list[str]:
        assert self.survey
        if self.looking == self.meeting:
            return self.survey.walked[max(self.survey.chased_from or 0, 0) :][::-1]
        return self.survey.way_to(self.looking, self.picked)

    def _land(self, width: int, height: int) -> list[Line]:
        assert self.survey
        painted, survey = self.app.palette.painted, self.survey
        drawing = Drawing(survey, width_for(survey, width), max(height, 1), painted, not self.app.ascii_only)
        sign = self.looking
        if sign not in survey.places:
            sign = survey.here if sign == nemesis.FLEE else CHASER
        left = drawing.left_for(sign if sign in drawing.signs else survey.here, width)
        return drawing.rows(sign, self._way(), left, width)

    def _road_row(self, width: int) -> list[Line]:
        assert self.survey
        items = []
        for key, road in self.roads.items():
            kind = f": {self.survey.kind(key).word}" if key in self.survey.places else ""
            if key == self.picked:
                items.append(line(Span(f"> {road.name}{kind} ", f"{'bold' if self.astray else 'chosen'} @place={key}")))
            else:
                items.append(line(Span(f"  {road.name}", f"@place={key}"), Span(f"{kind} ", f"dim @place={key}")))
        return flow(items, width, gap=1)

    def _panel(self, notes: list[Note], width: int, height: int) -> list[Line]:
        """What is too long for it comes a leaf at a time, and says so."""
        for airy in (True, False):
            if len(rows := _written(notes, width, airy)) <= height:
                return rows
        room = max(height - 1, 1)
        leaves = [rows[n : n + room] for n in range(0, len(rows), room)]
        number = self.leaf % len(leaves)
        blank: list[Line] = [()] * (room - len(leaves[number]))
        return [*leaves[number], *blank, key_item("space", f"more ({number + 1} of {len(leaves)})")]

    def draw(self) -> None:
        survey, (width, height) = self.survey, self.size
        if survey is None or not width or not height:
            return
        roster = survey.roster
        subject = [survey.note(self.looking) if self.astray else road_note(self.roads[self.looking])]
        clock = [Note("The clock", [line(f"There is {words}")], "warn")] if (words := pages.time_left(roster)) else []
        behind = pursuer(roster) + clock
        ends = [last_enemy(roster, key) for key in survey.ends if roster.stage != "over"]
        row = self._road_row(width)
        if width >= BELOW_FROM[0] and height >= BELOW_FROM[1]:
            tall = min(height - len(row) - NOTES_BELOW - 2, TALLEST * len(survey.land.rows))
            top = [*self._land(width, tall), (), *row, *([()] if row else [])]
            shares = [(subject, 5), *(each for each in ((behind, 2), (ends, 3)) if each[0])]
            unit = (min(width, 180) - GAP * (len(shares) - 1)) / max(sum(share for _, share in shares), 8)
            widths = [(notes, int(unit * share)) for notes, share in shares]
            self.show(top + _columns(*((self._panel(notes, w, height - len(top)), w) for notes, w in widths)))
            return
        side = min(max(PANEL, width // 3), width // 2)
        subjects = [road_note(road) for road in self.roads.values()] or [survey.note(survey.here)]
        crowded = any(len(_written([each, *behind, *ends], side)) > height - len(row) for each in subjects)
        foot = wrap_all(map(pages.in_a_line, ends[:1]), width) if crowded and height >= 18 else []
        beside = subject + behind + ends[1 if foot else 0 :]
        tall, wide = height - len(row) - len(foot), width - side - GAP
        land = self._land(wide, min(tall, TALLEST * len(survey.land.rows)))
        top = _columns((land, wide), (self._panel(beside, side, tall), side))
        self.show([*top, *[()] * (tall - len(top)), *foot, *row])
