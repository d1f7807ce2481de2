"""What a mission reports. Each carries the names that it needs, since any game may be telling it."""

from woth_tui.engine.events import Event
from woth_tui.engine.values import Count, Face, Side


class MissionEvent(Event, frozen=True):
    pass


class Deed(MissionEvent, frozen=True):
    name: str
    side: Side
    cell: Count


class Said(MissionEvent, frozen=True, tag="said"):
    text: str


class PickedUp(Deed, frozen=True, tag="picked-up"):
    prop: str


class Dropped(Deed, frozen=True, tag="dropped"):
    prop: str


class Delivered(Deed, frozen=True, tag="delivered"):
    prop: str


class PropStruck(Deed, frozen=True, tag="prop-struck"):
    prop: str
    prop_cell: Count
    dice: tuple[Face, ...]
    left: Count  # the hits that it can still take


class Escaped(Deed, frozen=True, tag="escaped"):
    place: str


class Reinforced(Deed, frozen=True, tag="reinforced"):
    pass


class Caught(Deed, frozen=True, tag="caught-in-hazard"):
    hazard: str


class PlaceHeld(MissionEvent, frozen=True, tag="place-held"):
    side: Side
    place: str
    turns: Count


class GroundChanged(MissionEvent, frozen=True, tag="ground-changed"):
    kind: str
    cells: tuple[Count, ...]


class GoalsChanged(MissionEvent, frozen=True, tag="goals-changed"):
    side: Side
    goal: str
