"""The one drawing of a unit's counter, at every size, for the battle, the generator, the editor and the library.

North is upper case and south lower case. A counter's arrow is drawn in the row and at the end that it points to.
"""

from typing import NamedTuple

from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.games.hexbattle.rules.troops import Troop
from woth_tui.geometry.layout import Size
from woth_tui.text import labels

MARKER = "$"
WEIGHTS = {"green": "LGT", "blue": "MED", "red": "HVY"}  # a banner's letter is the first of these
# Each type's names, the longest first.
WORDS = {
    "foot": ("foot",),
    "archers": ("archers", "archer", "bows"),
    "crossbows": ("crossbow", "xbows", "xbow"),
    "horse": ("horse", "hors"),
}
CLIPPED = {"dwarf": "dwf", "goblin": "gob", "light": "lgt", "heavy": "hvy"}
SHORT = {
    "human": {"foot": "inf", "archers": "bow", "crossbows": "bow", "horse": "cav"},
    "dwarf": {"foot": "dwf", "archers": "dbw", "crossbows": "dbw", "horse": "dcv"},
    "goblin": {"foot": "gob", "archers": "gbw", "crossbows": "gbw", "horse": "gcv"},
}
# By facing, clockwise from north.
SMALL_ARROWS = "^/\\v/\\"
ARROWS = ("/\\", "-/", "-\\", "\\/", "/-", "\\-")
ENGAGED_ARROWS = ("//\\\\", "-//", "-\\\\", "\\\\//", "//-", "\\\\-")
ALIGNED = "^>>^<<"
UPWARD = (0, 1, 5)


class Kind(NamedTuple):
    """What sort of unit a counter shows."""

    banner: str
    short: str  # three letters
    words: tuple[str, ...]  # the longest first
    people: str = ""  # of a mercenary
    weight: str = ""  # `light` or `heavy`, where its name says so


class Face(NamedTuple):
    """All that is on a counter. In a scenario, a unit has no Strength yet."""

    kind: Kind
    side: int
    facing: int
    strength: int | None = None
    full: int = 0
    ordinal: str = ""  # `3rd`
    leader: str = ""  # his sign
    engaged: bool = False


def cased(text: str, side: int) -> str:
    return text.lower() if side else text.upper()


def troop_kind(troop: Troop) -> Kind:
    if troop.arm == "cavalry":
        name = "horse"
    elif troop.ranged:
        name = "archers" if troop.banner == "green" else "crossbows"
    else:
        name = "foot"
    people = "" if troop.people == "human" else troop.people
    weight = "" if troop.ranged else {"green": "light", "blue": "", "red": "heavy"}[troop.banner]
    return Kind(troop.banner, SHORT[troop.people][name], WORDS[name], people, weight)


def creature_kind(name: str, banner: str) -> Kind:
    """It goes by the word that says what it is: `Cave bear` is a bear, and `Wolf pack` a wolf."""
    words = [word for word in name.lower().split() if word.isascii() and word.isalpha() and word != "pack"]
    word = words[-1] if words else labels([name])[0]
    return Kind(banner, word[:3].ljust(3), (word,))


def health(strength: int, full: int) -> str:
    """The tone of a Strength: `alarm` with two fifths or less left."""
    if 5 * strength <= 2 * full:
        return "alarm"
    return "hurt" if strength < full else ""


def _on(side: int, text: str, patch: str = "") -> Span:
    return Span(text, f"{SIDES[side]}-counter {patch}".strip())


def _banner(kind: Kind, side: int) -> Span:
    return _on(side, WEIGHTS[kind.banner][0], f"{kind.banner}-banner")


def code(kind: Kind, side: int) -> str:
    """`M INF`."""
    return f"{WEIGHTS[kind.banner][0]} {cased(kind.short, side)}"


def badge(kind: Kind, side: int) -> Line:
    """Its code, in the colours of its counter."""
    return _banner(kind, side), _on(side, code(kind, side)[1:])


def _small_state(face: Face) -> Line:
    """Strength, facing and banner in three columns."""
    kind, side = face.kind, face.side
    if face.strength is None:
        return _banner(kind, side), _on(side, WEIGHTS[kind.banner][1:].lower())
    strength = _on(side, str(min(face.strength, 99)), health(face.strength, face.full))
    # Most units are blue, so leaving their letter plain keeps a melee from being all patches.
    banner = _on(side, WEIGHTS["blue"][0]) if kind.banner == "blue" else _banner(kind, side)
    rest, patch = [strength, banner], ""
    if face.strength > 9:  # the arrow takes the banner's place, and its colour
        rest, patch = [strength], f"{kind.banner}-banner"
    arrow = _on(side, SMALL_ARROWS[face.facing], f"{SIDES[side]}-engaged" if face.engaged else patch)
    rest.insert({"<": 0, "^": 1, ">": 2}[ALIGNED[face.facing]], arrow)
    return tuple(rest)


def _small(face: Face, beneath: Line) -> tuple[Line, ...]:
    """The fourth column parts it from its neighbour. The top of that is kept for the picture's marks if it can be."""
    name, state = line(_on(face.side, cased(face.kind.short, face.side))), _small_state(face)
    top, bottom = (state, name) if face.facing in UPWARD else (name, state)
    return line(top, beneath), line(bottom, _on(face.side, face.leader, "leader"))


def _word(kind: Kind, width: int) -> str:
    return next((word for word in kind.words if len(word) <= width), kind.words[-1][:width])


def _names(face: Face, counter: Size) -> list[Line]:
    """The type, with the unit's number; the largest counter has a row for its number and its people or weight."""
    kind, side, width = face.kind, face.side, counter.columns
    if counter.rows > 3:
        sort = kind.people or kind.weight
        if len(f"{face.ordinal} {sort}".strip()) > width:
            sort = CLIPPED[sort]
        rows = [f"{face.ordinal} {cased(sort, side)}".strip(), cased(_word(kind, width), side)]
    else:
        number = face.ordinal[:-2]
        rows = [cased(_word(kind, width - len(number)), side) + number]
    return [line(_on(side, row.center(width))) for row in rows]


def _state(face: Face, counter: Size) -> Line:
    side, roomy = face.side, counter.rows > 3
    people = "" if roomy else cased(face.kind.people[:1], side)
    left = line(_banner(face.kind, side), _on(side, people), _on(side, face.leader, "leader"))
    width = counter.columns - len(left)
    if face.strength is None:
        return line(left, _on(side, " " * width))
    strength = f"{face.strength}/{face.full}" if roomy else str(face.strength)
    return line(left, _on(side, strength.rjust(width), health(face.strength, face.full)))


def _arrow(face: Face, width: int, marker: bool) -> Line:
    text, aligned = (ENGAGED_ARROWS if face.engaged else ARROWS)[face.facing], ALIGNED[face.facing]
    arrow, spare = Span(text, SIDES[face.side]), width - len(text)
    before = {"<": 0, "^": spare // 2, ">": spare}[aligned]
    if not marker:
        return line(" " * before, arrow)
    sign = Span(MARKER, "site")
    if aligned == ">":
        return line(sign, " " * (before - 1), arrow)
    return line(" " * before, arrow, " " * (spare - before - 1), sign)


def counter_rows(face: Face, counter: Size, ground: Span | None = None, marker: bool = False) -> tuple[Line, ...]:
    """`ground` is the glyph of the terrain that it stands in."""
    if counter.rows < 3:
        hidden = line(ground) if ground and face.leader else ()
        return _small(face, line(Span(MARKER, "site")) if marker else hidden)
    names, state, arrow = _names(face, counter), _state(face, counter), _arrow(face, counter.columns, marker)
    return (arrow, *names, state) if face.facing in UPWARD else (state, *names, arrow)
