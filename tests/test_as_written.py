"""`--option rules=as-written`: the designers' own rules, laid over the tables."""

import re
from functools import reduce

import pytest

from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.deadwars.forces import warbands
from woth_tui.storage import rulebook

WRITTEN = {"rules": "as-written"}
each_game = pytest.mark.parametrize("game_id", GAMES)


def leaves(table, place=()):
    for key, value in table.items():
        yield from leaves(value, (*place, key)) if isinstance(value, dict) else [((*place, key), value)]


def value_at(rules, place):
    return reduce(lambda table, key: table[key] if isinstance(table, dict) else getattr(table, key), place, rules)


def differences(content, game_id):
    """The rulebook's table: for each key that it names, what it says of the standard rules and of those as written."""
    lines = rulebook.sections(content, game_id)["As written"].splitlines()
    rows = [line.strip("|").split("|") for line in lines if line.startswith("|")][2:]
    assert all("`" in keys for *_, keys in rows), "a row names no key of the tables"
    return {key: (standard, written) for _, standard, written, keys in rows for key in re.findall("`(.+?)`", keys)}


@each_game
def test_the_rulebook_lists_every_difference_and_no_other(home, game_id):
    game, listed = find_game(game_id), differences(home.content, game_id)
    changes = dict(leaves(home.content.original(game_id).tables))
    assert sorted(listed) == sorted(".".join(place) for place in changes)
    for place in changes:
        values = [value_at(game.rules_for(home.content, options), place) for options in ({}, WRITTEN)]
        assert values[0] != values[1], place
        for value, words in zip(values, listed[".".join(place)], strict=True):
            if type(value) is int and value:
                assert str(abs(value)) in re.findall(r"\d+", words), place


@each_game
def test_each_passage_to_be_replaced_is_in_the_rulebook_once(home, game_id):
    standard, written = (rulebook.book(home.content, game_id, way) for way in (False, True))
    for each in home.content.original(game_id).rulebook:
        assert len(rulebook.passage(each.standard).findall(standard)) == 1, each.standard
        assert each.written in written
    assert list(rulebook.split(written)) == list(rulebook.split(standard))


def test_the_ready_made_warbands_are_legal_at_the_designers_prices(home):
    rules = find_game("deadwars").rules_for(home.content, WRITTEN)
    for item in warbands.library(home).items():
        assert warbands.points(rules, item.value.figures) <= rules.limits.points, item.name
