"""Raw data is walked beside its type before decoding: to forgive letter case and stray spaces, to bound every
number and text, and to say where a mistake is in the file's own terms."""

import re
from functools import cache
from math import isfinite
from typing import Any

from msgspec import inspect

from woth_tui.errors import UserError
from woth_tui.text import clean, fold, one_line, pick

NUMBER_LIMIT = 1_000_000  # for numbers whose type sets no bound of its own
TEXT_LIMIT = 4_000
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")  # in text copied from a terminal
_NAMING_KEYS = ("hex", "name", "id", "cell")
_Sequence = inspect.ListType | inspect.VarTupleType | inspect.FrozenSetType | inspect.SetType


class Misplaced(UserError):
    """A mistake, gathering its place as it rises through the data."""

    def __init__(self, problem: str) -> None:
        self.problem = problem
        self.place: list[str] = []

    def __str__(self) -> str:
        place = "".join(reversed(self.place)).lstrip(".")
        return f"at {place}: {self.problem}" if place else self.problem


@cache
def _shape(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def tidy(raw: Any, kind: Any, sizes: dict[str, int] | None = None) -> Any:
    """`sizes` gives the length of each list that an `index_of` field may point into."""
    return _Walk(sizes or {}).value(raw, _shape(kind))


def _shown(raw: Any) -> str:
    if isinstance(raw, dict | list):
        return "a table" if isinstance(raw, dict) else "a list"
    if isinstance(raw, str):
        return f"the text '{one_line(raw)[:40]}'"
    return "nothing" if raw is None else str(raw)[:40]


def _expect(raw: Any, kinds: tuple[type, ...], wanted: str) -> None:
    if type(raw) not in kinds:
        raise Misplaced(f"expected {wanted}, found {_shown(raw)}")


def _count(count: int, shape: _Sequence | inspect.DictType) -> None:
    if shape.max_length is not None and count > shape.max_length:
        raise Misplaced(f"there are {count}, and the most allowed is {shape.max_length}")
    if shape.min_length is not None and count < shape.min_length:
        raise Misplaced(f"it needs at least {shape.min_length}, and has {count}")


def _pick(typed: Any, choices: Any, what: str) -> str:
    try:
        return pick(str(typed), choices, what)
    except UserError as error:
        raise Misplaced(str(error)) from None


class _Walk:
    def __init__(self, sizes: dict[str, int]) -> None:
        self.sizes = sizes
        self.fields: dict[type, dict[str, inspect.Field]] = {}

    def value(self, raw: Any, shape: inspect.Type) -> Any:
        match shape:
            case inspect.IntType() | inspect.FloatType():
                return self.number(raw, shape)
            case inspect.StrType():
                return self.text(raw, shape)
            case inspect.Metadata():
                return self.marked(raw, shape)
            case inspect.StructType():
                return self.struct(raw, shape)
            case inspect.UnionType():
                return self.union(raw, shape)
            case inspect.LiteralType() if type(raw) is bool or raw not in shape.values:
                by_text = {str(value): value for value in shape.values}
                return by_text[_pick(raw, by_text, "value")]
            case inspect.BoolType():
                if isinstance(raw, str) and fold(raw) in ("true", "false"):
                    return fold(raw) == "true"
                _expect(raw, (bool,), "true or false")
            case inspect.DictType():
                return self.table(raw, shape)
            case inspect.TupleType():
                _expect(raw, (list,), "a list")
                if len(raw) != len(shape.item_types):
                    raise Misplaced(f"expected {len(shape.item_types)} items, found {len(raw)}")
                return [self.inside(i, item, shape.item_types[i]) for i, item in enumerate(raw)]
            case _ if isinstance(shape, _Sequence):
                _expect(raw, (list,), "a list")
                _count(len(raw), shape)
                return [self.inside(i, item, shape.item_type) for i, item in enumerate(raw)]
        return raw

    def inside(self, where: int | str, raw: Any, shape: inspect.Type) -> Any:
        try:
            return self.value(raw, shape)
        except Misplaced as mistake:
            if isinstance(where, str):
                mistake.place.append(f".{one_line(where)[:40]}")
            else:
                names = [raw[k] for k in _NAMING_KEYS if isinstance(raw.get(k), str)] if isinstance(raw, dict) else []
                mistake.place.append(f"[{where}]" + (f" ({one_line(names[0])[:40]})" if names else ""))
            raise

    def number(self, raw: Any, shape: inspect.IntType | inspect.FloatType) -> Any:
        whole = isinstance(shape, inspect.IntType)
        if whole and type(raw) is float and isfinite(raw) and raw.is_integer():
            raw = int(raw)
        _expect(raw, (int,) if whole else (int, float), "a whole number" if whole else "a number")
        step = 1 if whole else 0
        low = -NUMBER_LIMIT if shape.gt is None else shape.gt + step
        if shape.ge is not None:
            low = shape.ge
        high = NUMBER_LIMIT if shape.lt is None else shape.lt - step
        if shape.le is not None:
            high = shape.le
        if not low <= raw <= high:
            raise Misplaced(f"{_shown(raw)} is out of range; use {low} to {high}")
        return raw

    def text(self, raw: Any, shape: inspect.StrType) -> str:
        _expect(raw, (str,), "text in quotes")
        text = clean(_COLOURS.sub("", raw)).strip()
        if len(text) > (limit := shape.max_length or TEXT_LIMIT):
            raise Misplaced(f"too long; the limit is {limit} characters")
        if shape.min_length and not text:
            raise Misplaced("must not be empty")
        if len(text) < (shape.min_length or 0):
            raise Misplaced(f"too short; it needs {shape.min_length} characters")
        if shape.pattern and not re.search(shape.pattern, text):
            raise Misplaced(f"{_shown(text)} is not of the right form")
        return text

    def marked(self, raw: Any, shape: inspect.Metadata) -> Any:
        marks = shape.extra or {}
        if isinstance(raw, str) and marks:
            raw = _COLOURS.sub("", raw)
            raw = fold(one_line(raw)) if "key" in marks else one_line(raw)
        value = self.value(raw, shape.type)
        if (field := marks.get("index")) in self.sizes and value >= self.sizes[field]:
            raise Misplaced(f"there is no number {value} among the {self.sizes[field]} {field}")
        return value

    def union(self, raw: Any, shape: inspect.UnionType) -> Any:
        if raw is None and shape.includes_none:
            return None
        members = [member for member in shape.types if not isinstance(member, inspect.NoneType)]
        first = members[0]
        if len(members) > 1 and isinstance(first, inspect.StructType) and first.tag_field:
            _expect(raw, (dict,), "a table")
            tagged = {str(member.tag): member for member in members if isinstance(member, inspect.StructType)}
            tag = str(raw.get(first.tag_field))
            return self.struct(raw, tagged.get(tag) or tagged[_pick(tag, tagged, first.tag_field)])
        for member in members[1:]:
            try:
                return self.value(raw, member)
            except Misplaced:
                if isinstance(raw, list) and isinstance(getattr(member, "type", member), _Sequence):
                    raise  # this is the member that was meant
        return self.value(raw, first)

    def table(self, raw: Any, shape: inspect.DictType) -> dict[Any, Any]:
        _expect(raw, (dict,), "a table")
        _count(len(raw), shape)
        result = {}
        for key, item in raw.items():
            name = self.inside(key, key, shape.key_type)
            if name in result:
                raise Misplaced(f"'{name}' is given twice")
            result[name] = self.inside(key, item, shape.value_type)
        return result

    def struct(self, raw: Any, shape: inspect.StructType) -> dict[str, Any]:
        _expect(raw, (dict,), "a table")
        if shape.cls not in self.fields:
            self.fields[shape.cls] = {field.encode_name: field for field in shape.fields}
        fields = self.fields[shape.cls]
        result: dict[str, Any] = {shape.tag_field: shape.tag} if shape.tag_field else {}
        for key, item in raw.items():
            if key == shape.tag_field or (key not in fields and not shape.forbid_unknown_fields):
                continue
            name = key if key in fields else _pick(key, fields, "key")
            if name in result:
                raise Misplaced(f"'{name}' is given twice")
            result[name] = self.inside(name, item, fields[name].type)
        for name, field in fields.items():
            if field.required and name not in result:
                raise Misplaced(f"'{name}' is missing")
        return result
