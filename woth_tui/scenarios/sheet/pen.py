"""Writing SVG. Words only ever go in as an element's text, so none can become markup."""

from xml.etree.ElementTree import Element, SubElement

from woth_tui.text import clean

INK, GREY, PAPER = "#000", "#555", "#fff"
FIXED = "DejaVu Sans Mono, Menlo, Consolas, monospace"
LETTER = 0.63  # the width of one of that type's letters, as a share of its size


def add(parent: Element, tag: str, **attributes: object) -> Element:
    shown = {k.replace("_", "-"): f"{round(v, 1):g}" if isinstance(v, float) else str(v) for k, v in attributes.items()}
    return SubElement(parent, tag, shown)


def write(parent: Element, x: float, y: float, text: str, size: float, **attributes: object) -> None:
    add(parent, "text", x=x, y=y, font_size=size, **attributes).text = clean(text)


def label(parent: Element, x: float, y: float, text: str, size: float, ink: str = INK, **attributes: object) -> None:
    """Centred, in a halo. That is a text of its own, since some programs ignore `paint-order`."""
    halo = {"fill": PAPER, "stroke": PAPER, "stroke_width": size / 3, "stroke_linejoin": "round", "aria_hidden": "true"}
    write(parent, x, y, text, size, text_anchor="middle", **halo, **attributes)
    write(parent, x, y, text, size, text_anchor="middle", fill=ink, **attributes)


def at(parent: Element, x: float, y: float, scale: float = 1) -> Element:
    return add(parent, "g", transform=f"translate({x:.1f} {y:.1f}) scale({scale:.3g})")


def stroke(parent: Element, path: str, width: float, ink: str = INK, **attributes: object) -> None:
    add(parent, "path", d=path, fill="none", stroke=ink, stroke_width=width, **attributes)
