"""Abilities act through hooks, so little outside their own folder may tell one from another."""

import ast
from pathlib import Path

from woth_tui.games import hexbattle
from woth_tui.games.hexbattle.rules.abilities.catalogue import ABILITIES
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey

ROOT = Path(hexbattle.__file__).parent
CLASSES = {kind.__name__ for rule in ABILITIES.values() for kind in type(rule).__mro__[:-2]}
SPELLINGS = set(AbilityKey) - {"push"}  # which is also one of the ways in which a unit is Moved


def names_an_ability(node):
    match node:
        case ast.Constant(value):
            return value in SPELLINGS
        case ast.Attribute(ast.Name("AbilityKey")):
            return True
        case ast.Name(name):
            return name in CLASSES
        case ast.Call(ast.Attribute(attr="effect"), [ast.Constant()]):
            return True
        case ast.Compare(ast.Attribute(attr="key" | "ability"), comparators=[ast.Constant()]):
            return True
    return False


def test_only_the_computers_tables_name_abilities_outside_their_folder():
    files = [path for part in ("rules", "view", "ai") for path in (ROOT / part).glob("*.py")]
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in files
        if any(map(names_an_ability, ast.walk(ast.parse(path.read_text(encoding="utf-8")))))
    }
    assert naming == {"ai/outlook.py", "ai/weights.py", "ai/leading.py"}


def test_every_key_has_a_rule():
    assert set(ABILITIES) == set(AbilityKey)
