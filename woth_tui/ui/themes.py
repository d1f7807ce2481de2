"""What each tone looks like in each theme. Colours are from the 256-colour cube, which most terminals show exactly."""

from typing import NamedTuple

MONO = {
    "p1": "bold", "p2": "bold", "bold": "bold", "title": "bold", "key": "bold", "chosen": "reverse", "warn": "bold",
    "bad": "bold", "cursor": "reverse", "p1-counter": "bold reverse", "p2-counter": "bold underline",
    "counter": "bold", "alarm": "bold not reverse", "leader": "bold", "pointed": "bold reverse underline",
    "p1-engaged": "not reverse", "p2-engaged": "reverse",
    "flash": "not reverse not bold", "die": "bold", "fallen": "bold",
    "prop": "bold italic", "quarry": "bold italic", "hazard": "bold", "label": "italic",
}  # fmt: skip
_ON_COUNTERS = {
    "p1-engaged": "bold #ffffff on #af5f00", "p2-engaged": "bold #ffffff on #005faf",
    "alarm": "bold #ffffff on #d70000", "hurt": "#870000", "leader": "bold #000000 on #ffffff",
    "green-banner": "bold #ffffff on #008700", "blue-banner": "bold #ffffff on #0000af",
    "red-banner": "bold #ffffff on #870000", "p1-counter": "bold #000000 on #ffaf00",
    "p2-counter": "bold #000000 on #5fafff", "counter": "bold #000000 on #d0d0d0",
    "down-counter": "not bold #d0d0d0 on #585858", "flash": "bold #ffffff on #ff0000", "choosable": "underline",
    "prop": "bold #000000 on #ffff5f", "quarry": "bold #ffffff on #d700af", "label": "italic",
}  # fmt: skip
DARK = _ON_COUNTERS | {
    "p1": "bold #ffaf00", "p2": "bold #5fafff", "dim": "#8a8a8a", "bold": "bold", "title": "bold #ffffff",
    "key": "bold #ffd787", "chosen": "bold #121212 on #ffffd7", "good": "#87d787", "bad": "bold #ff5f5f",
    "warn": "bold #ffd75f", "blood": "#ff5f5f", "magic": "#d7afff", "green": "#5fd75f", "blue": "#5f87ff",
    "red": "#ff5f5f", "die": "bold #000000 on #ffffff", "dull-die": "#bcbcbc on #444444",
    "magic-die": "bold #000000 on #d7afff", "bar": "#87d787", "seam": "#6c6c6c", "ruler": "#9e9e9e",
    "forest": "#00af00", "hill": "#d7af5f", "water": "#5fafd7", "rock": "#d7af87", "cover": "#d7af87",
    "ford": "#afd7d7", "bridge": "#ffd7af", "rampart": "#d0d0d0", "site": "bold #ffffff", "zone": "#af5faf",
    "path": "bold #ffffaf", "fallen": "bold #ff5f5f", "pointed": "bold #000000 on #ffffff",
    "place": "bold #afffff", "hazard": "bold #ffd75f", "omen": "bold #ff875f",
}  # fmt: skip
LIGHT = _ON_COUNTERS | {
    "p1": "bold #af5f00", "p2": "bold #005faf", "dim": "#767676", "bold": "bold", "title": "bold #000000",
    "key": "bold #875f00", "chosen": "bold #ffffff on #444444", "good": "#008700", "bad": "bold #d70000",
    "warn": "bold #af5f00", "blood": "#d70000", "magic": "#8700af", "green": "#008700", "blue": "#0000d7",
    "red": "#d70000", "die": "bold #ffffff on #303030", "dull-die": "#6c6c6c on #dadada",
    "magic-die": "bold #ffffff on #8700af", "bar": "#008700", "seam": "#9e9e9e", "ruler": "#6c6c6c",
    "forest": "#008700", "hill": "#875f00", "water": "#005faf", "rock": "#875f5f", "cover": "#875f00",
    "ford": "#005f87", "bridge": "#5f0000", "rampart": "#303030", "site": "bold #5f005f", "zone": "#af5faf",
    "path": "bold #5f0087", "fallen": "bold #d70000", "pointed": "bold #ffffff on #000000",
    "place": "bold #005f5f", "hazard": "bold #870000", "omen": "#d70000",
}  # fmt: skip
# Nothing here sets red against green: pairs differ along the blue-yellow axis, or in lightness.
COLOUR_BLIND = DARK | {
    "good": "#87d7ff", "bad": "bold #ff8700", "blood": "#ff87d7", "green": "#ffffaf", "red": "#ff5f00",
    "forest": "#00d7af", "bar": "#87d7ff", "alarm": "bold #ffffff on #000000", "hurt": "#5f005f",
    "green-banner": "bold #000000 on #ffffd7", "fallen": "bold #ff87d7",
}  # fmt: skip
SIXTEEN = MONO | {
    "p1-engaged": "reverse", "p2-engaged": "reverse",
    "p1": "bold yellow", "p2": "bold cyan", "key": "bold yellow", "good": "green", "bad": "bold red",
    "warn": "bold yellow", "blood": "red", "magic": "magenta", "green": "green", "blue": "bright_blue", "red": "red",
    "forest": "green", "hill": "yellow", "water": "bright_blue", "rock": "yellow", "cover": "yellow", "ford": "cyan",
    "site": "bold magenta", "zone": "magenta", "reach": "green", "path": "bold yellow", "bar": "green",
    "threat": "red", "reach-threat": "bold yellow", "danger": "bold red", "blast": "bold red", "fallen": "bold red",
    "p1-counter": "black on yellow", "p2-counter": "black on cyan", "counter": "black on white",
    "alarm": "bold bright_white on red", "leader": "black on bright_white", "flash": "bold bright_white on red",
    "green-banner": "black on green", "blue-banner": "bright_white on blue", "red-banner": "bright_white on red",
    "pointed": "black on bright_white", "choosable": "underline", "lit": "underline", "die": "bold reverse",
    "place": "bold bright_green", "hazard": "bold bright_red", "omen": "red", "prop": "black on bright_white",
    "quarry": "bold bright_white on magenta",
}  # fmt: skip
DARK_16 = SIXTEEN | {"chosen": "bold reverse yellow"}
# Only black, red, blue and magenta can be read on white, so the other colours go behind the ink.
LIGHT_16 = SIXTEEN | {
    "p1": "bold magenta", "p2": "bold blue", "key": "bold blue", "chosen": "bold bright_white on blue", "good": "blue",
    "warn": "bold magenta", "green": "black on bright_green", "blue": "blue", "forest": "black on bright_green",
    "hill": "black on bright_yellow", "water": "blue on bright_cyan", "ford": "blue", "rock": "red", "cover": "red",
    "wall": "black on white", "reach": "blue", "path": "bold magenta", "bar": "blue", "reach-threat": "bold magenta",
    "p1-counter": "bold bright_white on magenta", "p2-counter": "bold bright_white on blue",
    "leader": "black on white", "blue-banner": "black on bright_cyan", "pointed": "bold bright_white on black",
    "place": "bold blue", "hazard": "bold red", "prop": "black on bright_yellow", "quarry": "bright_white on red",
}  # fmt: skip
COLOUR_BLIND_16 = DARK_16 | {
    "good": "bright_cyan", "bad": "bold bright_magenta", "blood": "bright_magenta", "green": "bright_white",
    "red": "yellow", "forest": "cyan", "reach": "bright_cyan", "bar": "bright_cyan", "green-banner": "black on white",
    "place": "bold bright_white", "omen": "magenta",
    **dict.fromkeys(("threat", "danger", "blast", "fallen", "hazard"), "bold bright_magenta"),
    **dict.fromkeys(("alarm", "flash", "red-banner"), "bold bright_white on magenta"),
}  # fmt: skip


class Paint(NamedTuple):
    """The backgrounds of a board."""

    grounds: dict[str, tuple[str, ...]]  # each in one or more shades
    tinted: dict[str, dict[str, tuple[str, ...]]]  # by tint and ground; under "", every ground that is not named
    counters: dict[str, dict[str, str]]  # for each state of a counter, what its colours become


_COUNTERS = {
    "darker": {"#ffaf00": "#ff8700", "#5fafff": "#5f87ff", "#d0d0d0": "#b2b2b2"},
    "lit": {"#ffaf00": "#ffd787", "#5fafff": "#afd7ff", "#d0d0d0": "#ffffff", "#585858": "#808080"},
}
DARK_PAINT = Paint(
    {
        "paper": ("#121212",), "open": ("#1c1c1c", "#262626", "#303030"), "forest": ("#005f00",), "hill": ("#875f00",),
        "water": ("#005f87",), "ford": ("#5f8787",), "bridge": ("#875f5f",), "rampart": ("#585858",),
        "rock": ("#875f5f",), "cover": ("#875f5f",), "wall": ("#8a8a8a",), "wall-face": ("#626262",),
        "zone": ("#5f005f",), "site": ("#8700af",), "p1-base": ("#af5f00",), "p2-base": ("#005faf",),
        "place": ("#005f5f",), "hazard": ("#af0000", "#d70000"), "omen": ("#5f0000",),
    },
    {
        "place": {"forest": ("#00875f",), "hill": ("#878700",), "water": ("#0087af",), "ford": ("#5fafaf",),
                  "bridge": ("#5f8787",), "rampart": ("#5f8787",), "rock": ("#5f8787",), "cover": ("#5f8787",)},
        "reach": {
            "open": ("#4e4e4e", "#585858", "#626262"), "forest": ("#5f875f",), "hill": ("#af875f",),
            "water": ("#5f87af",), "ford": ("#87afaf",), "zone": ("#875f87",), "site": ("#af5fd7",),
            "rampart": ("#808080",), "place": ("#008787",), "hazard": ("#d75f5f",), "omen": ("#875f5f",),
            "": ("#af8787",),
        },
        "threat": {
            "open": ("#5f0000",), "forest": ("#5f5f00",), "hill": ("#af5f00",), "water": ("#5f5f87",),
            "ford": ("#875f87",), "zone": ("#87005f",), "site": ("#af0087",), "wall": ("#8a8a8a",), "": ("#af5f5f",),
        },
        "reach-threat": {"open": ("#af0000",), "forest": ("#878700",), "zone": ("#af005f",), "": ("#d75f5f",)},
        "target": {"open": ("#87875f",), "": ("#afaf5f",)},
        "actor": {"open": ("#585858",)},
        "danger": {"open": ("#870000",), "wall": ("#8a8a8a",), "": ("#af5f5f",)},
        "blast": {"": ("#ff5f00", "#ff8700")},
        "beacon": {"place": ("#008787",), "wall": ("#8a8a8a",), "hazard": ("#d70000",), "": ("#5f5f00",)},
        "cursor": {"": ("#ffffd7",)},
    },
    _COUNTERS,
)  # fmt: skip
LIGHT_PAINT = Paint(
    {
        "paper": ("#ffffff",), "open": ("#eeeeee", "#e4e4e4", "#dadada"), "forest": ("#87d787",), "hill": ("#d7d787",),
        "water": ("#87d7d7",), "ford": ("#afd7d7",), "bridge": ("#d7af87",), "rampart": ("#a8a8a8",),
        "rock": ("#d7afaf",), "cover": ("#d7af87",), "wall": ("#6c6c6c",), "wall-face": ("#444444",),
        "zone": ("#d7afff",), "site": ("#af87ff",), "p1-base": ("#d78700",), "p2-base": ("#0087d7",),
        "place": ("#afffff",), "hazard": ("#ff875f", "#ffaf5f"), "omen": ("#ffd7af",),
    },
    {
        "place": {"forest": ("#5fd7af",), "hill": ("#afd7af",), "water": ("#5fd7ff",), "ford": ("#87ffff",),
                  "bridge": ("#afd7d7",), "rampart": ("#87afaf",), "rock": ("#afd7d7",), "cover": ("#afd7d7",)},
        "reach": {"open": ("#ffffaf", "#ffffd7"), "forest": ("#afff87",), "water": ("#afffd7",), "zone": ("#ffd7ff",),
                  "place": ("#d7ffd7",), "hazard": ("#ffaf87",), "omen": ("#ffffaf", "#ffffd7"), "": ("#ffd787",)},
        "threat": {"open": ("#ffd7d7",), "forest": ("#afaf87",), "wall": ("#6c6c6c",), "": ("#d78787",)},
        "reach-threat": {"open": ("#ffaf87",), "": ("#ff8787",)},
        "target": {"": ("#ffff5f",)},
        "actor": {"open": ("#bcbcbc",)},
        "danger": {"wall": ("#6c6c6c",), "": ("#ff8787",)},
        "blast": {"": ("#ff5f00", "#ff8700")},
        "beacon": {"place": ("#5fffff",), "wall": ("#6c6c6c",), "hazard": ("#ff875f",), "": ("#ffff87",)},
        "cursor": {"": ("#303030",)},
    },
    _COUNTERS,
)  # fmt: skip
COLOUR_BLIND_PAINT = DARK_PAINT._replace(
    grounds=DARK_PAINT.grounds | {"forest": ("#005f5f",), "water": ("#0000af",), "place": ("#5f5faf",)},
    tinted=DARK_PAINT.tinted | {
        "threat": {"open": ("#5f5f00",), "wall": ("#8a8a8a",), "": ("#878700",)},
        "reach-threat": {"open": ("#878700",), "": ("#afaf00",)},
    },
)  # fmt: skip
