"""The table as tiles, and the figures on it as counters."""

import unicodedata
from functools import lru_cache

from msgspec.structs import replace

from woth_tui.game.view import SIDES, Line, Span, Tile, line
from woth_tui.games.deadwars.rules.ground import HARD, OPEN, SOFT, WALL
from woth_tui.games.deadwars.rules.profiles import Profile, profile
from woth_tui.games.deadwars.rules.shrines import claimants, holder, surroundings, zones
from woth_tui.games.deadwars.rules.state import OFF, Figure, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view.log import label
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import SIZE

_GROUND = {WALL: ("#", "wall"), HARD: ("=", "cover"), SOFT: ('"', "forest"), OPEN: ("", "open")}
_TOP, _BOTTOM, _CONTESTED = "/\\", "\\/", "}{"


@lru_cache(maxsize=8)
def _scenery(terrain: tuple[str, ...], near_shrines: tuple[int, ...]) -> dict[int, Tile]:
    tiles = {}
    for cell, kind in enumerate("".join(terrain)):
        text, tone = _GROUND[kind]
        if kind == OPEN and any(zone >> cell & 1 for zone in near_shrines):
            text, tone = ":", "zone"
        tiles[cell] = Tile(tone, text)
    return tiles


def shrine_sign(pos: Position, zone: int, sign: str = _TOP) -> Line:
    """In its holder's colour, or cracked when it is contested."""
    if (side := holder(pos, zone)) is not None:
        return line(Span(sign, f"{SIDES[side]}-counter"))
    return line(Span(_CONTESTED, "site") if claimants(pos, zone) else Span(sign, "site"))


def tiles(pos: Position, rules: Rules, counter: Size) -> dict[int, Tile]:
    found = dict(_scenery(pos.terrain, zones(pos, rules)))
    indent = " " * ((counter.columns - 2) // 2)
    for site, zone in zip(surroundings(pos, 0), zones(pos, rules), strict=True):
        for cell in cells_of(site):
            lower_half = counter.rows == 1 and site << SIZE >> cell & 1
            signs = (_BOTTOM,) if lower_half else (_TOP, _BOTTOM)[: counter.rows]
            found[cell] = Tile("site", "", tuple(line(indent, shrine_sign(pos, zone, sign)) for sign in signs))
    for who, figure in enumerate(pos.figures):
        if figure.cell != OFF:
            found[figure.cell] = replace(found[figure.cell], rows=counter_rows(pos, rules, who, counter), solid=True)
    return found


# Counters

# Three letters and a word for each weapon. The first two letters differ too.
_WEAPONS = {
    "basic gun": ("gun", "gun"), "Upgraded Pistol / Bow": ("pis", "pistol"), "SMG / Shotgun": ("smg", "smg"),
    "Rifle": ("rif", "rifle"), "Assault Rifle": ("ar", "a.rifle"), "Auto Shotgun": ("sho", "shotgun"),
    "MG": ("mg", "mg"), "Sniper Rifle": ("snp", "sniper"), "Flamethrower": ("flm", "flamer"),
    "Missile Launcher": ("msl", "missile"), "Energy Gun": ("en", "energy"), "Melee Weapon": ("mel", "melee"),
    "Dual Melee Weapon": ("dua", "dual"), "Two Handed Melee Weapon": ("two", "2-hand"),
    "Power Melee Weapon": ("pow", "power"),
}  # fmt: skip


def _ascii(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text).lower() if c.isascii() and c.isalpha())


def weapon_word(kit: Profile, width: int) -> str:
    """The dearer of a figure's two weapons, in no more than so many letters."""
    weapon = kit.melee if kit.melee.points > kit.gun.points else kit.gun
    own = _ascii(weapon.name.split()[0]) or weapon.kind  # of a weapon from house rules
    code, word = _WEAPONS.get(weapon.name, (own[:3], own))
    return word if len(word) <= width else code[: max(width, 0)]


def near_death(figure: Figure, kit: Profile) -> bool:
    """Is it down to its last life, or in enough danger to lose them all?"""
    return len(figure.danger) >= figure.lives or figure.lives == 1 < kit.lives


def letters(figure: Figure, width: int) -> str:
    """As much of the name as fits. It always begins with the label, which no other figure has."""
    rest = _ascii(figure.name)[1:].partition(figure.label[1])[2]  # Dagna, labelled dg, is dgna
    text = (figure.label + rest)[:width]
    return text if figure.side else text.upper()


def counter_rows(pos: Position, rules: Rules, who: int, size: Size) -> tuple[Line, ...]:
    figure, width = pos.figures[who], size.columns
    if not figure.lives:
        return _lying(pos, who, size)
    kit, own = profile(rules, figure), f"{SIDES[figure.side]}-counter"
    health = f"{own} hurt" if figure.lives < kit.lives or figure.danger else own
    if near_death(figure, kit):
        health = f"{own} alarm"
    lives = str(figure.lives) if figure.lives < 10 else "+"
    waiting = f"!{len(figure.danger)}" if figure.danger else ""
    danger = Span(waiting if len(waiting) <= width - 2 else "!!", f"{own} alarm")
    if width == 2:
        return (line(Span(label(figure)[0], own), Span(label(figure)[1], health)),)
    if size.rows == 1:
        return (line(Span(label(figure), own), Span("!" if figure.danger else lives, health)),)
    room = width - len(danger.text)
    if size.rows == 2:
        weapon = Span(weapon_word(kit, width - 2).rjust(width - 1), own)
        return line(Span(letters(figure, room).ljust(room), own), danger), line(Span(lives, health), weapon)
    return (
        line(Span(letters(figure, width).ljust(width), own)),
        line(Span(weapon_word(kit, width).ljust(width), own)),
        line(Span((f"{lives}/{kit.lives}" if kit.lives < 10 else str(figure.lives)).ljust(room), health), danger),
    )


def _lying(pos: Position, who: int, size: Size) -> tuple[Line, ...]:
    """Grey, and only one row high. In two columns the `_` takes a letter's place, if that confuses no two figures."""
    figure = pos.figures[who]
    text = letters(figure, max(size.columns - 1, 2))
    namesakes = sum(other.side == figure.side and other.label[0] == figure.label[0] for other in pos.figures)
    if size.columns == 2 and namesakes == 1:
        text = text[0]
    return (*[()] * (size.rows - 1), line(Span(text.ljust(size.columns, "_"), "down-counter")))
