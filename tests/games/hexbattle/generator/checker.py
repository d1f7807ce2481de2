"""A second opinion on a scenario file. It shares nothing with the generator: it imports none of it, has a board of
its own in cube coordinates, and has the designer's numbers written in."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

ROWS = {row: "ABCDEFGHIJKLM" if row % 2 else "ABCDEFGHIJKL" for row in range(1, 10)}
CUBE = {f"{c}{row}": (i - (row - 1) // 2, row) for row, letters in ROWS.items() for i, c in enumerate(letters)}
LETTERS = {"west": ("ABCD", "ABCD"), "centre": ("DEFGHI", "EFGHI"), "east": ("IJKL", "JKLM")}  # even rows, odd rows
ORDER = list(LETTERS)
WATER = ("river", "bridge", "ford")


def row(name):
    return CUBE[name][1]


def distance(a, b):
    dq, dr = CUBE[a][0] - CUBE[b][0], CUBE[a][1] - CUBE[b][1]
    return max(abs(dq), abs(dr), abs(dq + dr))


TOUCHING = {a: {b for b in CUBE if distance(a, b) == 1} for a in CUBE}
SECTION = {section: {h for h in CUBE if h[0] in letters[row(h) % 2]} for section, letters in LETTERS.items()}
SECTOR = {
    (half, section): {h for h in SECTION[section] if row(h) in rows}
    for half, rows in (("north", range(1, 6)), ("south", range(5, 10)))
    for section in ORDER
}


def groups(items, linked):
    left, found = set(items), []
    while left:
        group, edge = set(), [left.pop()]
        while edge:
            group.add(item := edge.pop())
            edge += (new := left & set(linked(item)))
            left -= new
        found.append(group)
    return found


def side_by_side(sector):
    half, place = sector[0], ORDER.index(sector[1])
    return [(h, s) for h, s in SECTOR if (h != half) + abs(ORDER.index(s) - place) == 1]


def land_allowed(sector):
    """The pairs of forests and hills that a sector's dice allow."""
    dice = sector["dice"] if sector["roll"] < 6 else []
    assert all(1 <= die <= (6 if sector["roll"] == 1 else 4) for die in dice)
    match sector["roll"], *dice:
        case 1, again:
            return {(0, 2) if again <= 2 else (2, 0) if again <= 5 else (0, 0)}
        case 2, forests, hills:
            return {(forests - 1, hills - 1)}
        case 3, hills:
            return {(0, hills)}
        case 4, forests:
            return {(forests, 0)}
        case 5, both:
            return {(n, both - n) for n in range(both + 1)}
    return {(0, 0)}


def terrain_faults(file):
    sectors = {(s["half"], s["section"]): s for s in file["sectors"]}
    ground = {t["hex"]: t["kind"] for t in file["terrain"]}
    if len(file["sectors"]) != 6 or set(sectors) != set(SECTOR):
        yield "six sectors"
        return
    if len(ground) != len(file["terrain"]):
        yield "one terrain a hex"

    land = [t["hex"] for t in file["terrain"] if t["kind"] in ("hill", "forest") and not t.get("traded")]
    for owners in product(*([s for s in SECTOR if h in SECTOR[s]] for h in land)):
        has = Counter(zip(owners, map(ground.get, land), strict=True))
        if all((has[s, "forest"], has[s, "hill"]) in land_allowed(sectors[s]) for s in SECTOR):
            break
    else:
        yield "hills and forests match the dice"

    water = {h for h in ground if ground[h] in WATER}
    crossings = [h for h in water if ground[h] != "river"]
    wet = [s for s in SECTOR if sectors[s]["roll"] == 1]
    if water - set().union(*(SECTOR[s] for s in wet)):
        yield "rivers stay in their sectors"
    if any(len(water & SECTOR[s]) < 3 for s in wet):
        yield "three river hexes a sector"
    for system in groups(wet, side_by_side):
        river = water & set().union(*(SECTOR[s] for s in system))
        if len(groups(river, TOUCHING.get)) != 1:
            yield "adjacent rivers are one"
        if all(len(TOUCHING[h]) == 6 for h in river):
            yield "a river reaches the edge"
        t_shaped = len(system) == 4 and any(len(set(side_by_side(s)) & system) == 3 for s in system)
        if not t_shaped and any(len(TOUCHING[h] & water) > 2 for h in river):
            yield "forks only where needed"
    if any(b in TOUCHING[a] for h in water for a, b in combinations(TOUCHING[h] & water, 2)):
        yield "one hex wide"
    if len(crossings) != len(wet) or not any(
        all(h in SECTOR[s] for h, s in zip(order, wet, strict=True)) for order in permutations(crossings)
    ):
        yield "one crossing a sector"
    if len(groups(set(CUBE) - water | set(crossings), TOUCHING.get)) != 1:
        yield "all land is reachable"


def army_faults(units, allowance, priced):
    size = len(units)

    def count(**wanted):
        return sum(all(unit[key] == value for key, value in wanted.items()) for unit in units)

    price = {"human": 1, "dwarf": Fraction(3, 2) if priced else 1, "goblin": Fraction(3, 4) if priced else 1}
    rules = {
        "half blue": 2 * count(banner="blue") >= size,
        "greens for reds": all(
            count(banner="green", arm=arm) >= 2 * count(banner="red", arm=arm) for arm in ("foot", "cavalry")
        ),
        "a third cavalry": 3 * count(arm="cavalry") <= size,
        "a third ranged": 3 * count(ranged=True) <= size,
        "a third mercenaries": 3 * (size - count(people="human")) <= size,
        "whole allowance": allowance - 1 < sum(price[unit["people"]] for unit in units) <= allowance,
        "who may shoot": not count(ranged=True, arm="cavalry") and not count(ranged=True, banner="red"),
        "dwarves on foot": not count(people="dwarf", arm="cavalry"),
        "one people": not (count(people="dwarf") and count(people="goblin")),
    }
    return [rule for rule, kept in rules.items() if not kept]


def side_faults(file, half):
    army, rows = file["armies"][half], range(1, 5) if half == "north" else range(6, 10)
    ground = {t["hex"]: t["kind"] for t in file["terrain"]}
    traded = [
        t["hex"] for t in file["terrain"] if (t.get("traded") or t["kind"] == "rampart") and row(t["hex"]) in rows
    ]
    yield from army_faults(army["units"], file["allowance"] - bool(traded), "mercenary-costs" in file["variants"])
    if sorted(map(ground.get, traded)) not in ([], ["rampart"] * 2, ["hill"] * 2, ["forest"] * 3):
        yield "what a unit buys"
    back = -1 if half == "north" else 1
    behind = [h for wall in traded for h in TOUCHING[wall] if row(h) == row(wall) + back and h not in ground]
    if army.get("marker") not in ([None] if not traded else behind if ground[traded[0]] == "rampart" else traded):
        yield "the victory marker"
    for piece in army["units"] + army.get("creatures", []):
        if row(piece["hex"]) not in rows or ground.get(piece["hex"]) in WATER:
            yield "back four rows, on land"
    if any(sum(unit["hex"] in hexes for unit in army["units"]) < 3 for hexes in SECTION.values()):
        yield "three units a section"
    if sorted(c["kind"] for c in army.get("creatures", [])) != sorted(army.get("council", {}).get("creatures", [])):
        yield "every creature is placed"


def faults(file):
    """The rules that a scenario, as parsed JSON, breaks."""
    found = [*terrain_faults(file), *side_faults(file, "north"), *side_faults(file, "south")]
    if file["allowance"] not in {5: [11], 6: range(13, 19)}.get(file["victory_points"], ()):
        found.append("army size")
    if any(t.get("traded") and row(t["hex"]) == 5 for t in file["terrain"]):
        found.append("traded terrain in the middle row")
    north, south = ([p["hex"] for p in a["units"] + a.get("creatures", [])] for a in file["armies"].values())
    if len(set(north + south)) != len(north + south):
        found.append("one unit a hex")
    if any(distance(a, b) < 4 for a in north for b in south):
        found.append("four hexes apart")
    hired = [{unit["people"] for unit in army["units"]} - {"human"} for army in file["armies"].values()]
    if hired[0] & hired[1]:
        found.append("each side its own mercenaries")
    return found
