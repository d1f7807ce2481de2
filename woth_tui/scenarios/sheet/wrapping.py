"""Breaking a sheet's rows, whose letters may be wide and whose boxes must stay whole."""

import re

from rich.cells import cell_len, chop_cells

from woth_tui.text import clean

_WORD = re.compile(r"\s*(?:(?:\w+:? )?\[ \](?: ?\[ \]){0,8}|\S+)")  # a row of boxes keeps its label


def wrapped(text: str, columns: int, hanging: str = "") -> list[str]:
    """No rows for no text. Each after the first begins with `hanging`."""
    rows = [""]
    for whole in _WORD.findall(clean(text).replace("\n", " ")):
        for word in chop_cells(whole, columns - len(hanging)):
            if cell_len(rows[-1] + word) > columns:
                rows.append(hanging + word.lstrip())
            else:
                rows[-1] += word
    return rows if rows != [""] else []
