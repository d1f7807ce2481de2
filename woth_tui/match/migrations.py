"""Older versions of the save format. Each migration works on raw data, which may be damaged in any way."""

from typing import Any

from woth_tui.storage.formats import Raw


def _inside(raw: Any, key: str, kind: type) -> Any:
    """A part of the expected kind, or else an empty one: decoding will say what is wrong."""
    part = raw.get(key) if isinstance(raw, dict) else None
    return part if isinstance(part, kind) else kind()


def asking_to_seats(save: Raw) -> Raw:
    """Version 1 kept how each player likes to be asked inside the position, among a hex battle's armies."""
    snapshots: list[Any] = [save.get("start"), save.get("now")]
    snapshots += [entry[-1] for entry in _inside(save, "undo", list) if isinstance(entry, list) and entry]
    for snapshot in snapshots:
        armies = _inside(_inside(snapshot, "position", dict), "armies", list)
        asking = [
            {key: army.pop(key) for key in ("on_request", "hushed", "asked") if key in army}
            for army in armies
            if isinstance(army, dict)
        ]
        if any(asking):
            snapshot["asking"] = asking
    return save
