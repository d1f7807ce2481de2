"""A definition or a roster with one thing changed either loads and plays, or is refused in one clear line."""

import copy
import json
import os
import random
import tomllib

import pytest
import tomli_w

from tests.campaign.kit import SHIPPED, STORIES, play_off, play_stage, play_to, start
from woth_tui.aftermath import cards
from woth_tui.campaign import course, export, library, pages
from woth_tui.campaign.journey import chronicle
from woth_tui.campaign.route import route
from woth_tui.campaign.store import Campaign
from woth_tui.errors import UserError
from woth_tui.storage.content import shipped

ROUNDS = int(os.environ.get("WOTH_MUTATIONS", "14"))
ODD = [0, 1, -1, 2, 7, 30, 999, 10**9, 0.5, True, False, "", " ", "x", "{", "{us}", "[/]\x1b", "名" * 40, [], {}]
WORDS = ["leader", "officer", "ranker", "over", "battle", "aftermath", "briefing"]


def places(node):
    for key, child in list(node.items() if isinstance(node, dict) else enumerate(node)):
        yield node, key
        if isinstance(child, dict | list) and key not in ("history", "briefing"):
            yield from places(child)


def mutated(raw, chance, skip=()):
    """Values are often borrowed from elsewhere in the file, since those get past the types."""
    raw = copy.deepcopy(raw)
    found = [*((raw, key) for key in raw), *places({key: value for key, value in raw.items() if key not in skip})]
    parent, key = chance.choice(found)
    alike = [node[name] for node, name in found if type(node[name]) is type(parent[key])]
    keys = [name for _, name in found if isinstance(name, str)]
    match chance.randrange(7):
        case 0:
            del parent[key]
        case 1:
            parent[key] = chance.choice(ODD)
        case 2 if isinstance(parent, list):
            parent.append(parent[key])
        case 3 if isinstance(parent[key], str):
            parent[key] = chance.choice(keys + WORDS)
        case 4:
            parent[key] = copy.deepcopy(chance.choice([node[name] for node, name in found if name == key]))
        case _:
            parent[key] = copy.deepcopy(chance.choice(alike))
    return raw


def show_and_play(home, campaign):
    """On to the next briefing. A battle is given up after its first few moves, to save time."""
    roster, rules = campaign.roster, campaign.rules
    assert (
        pages.briefing(rules, roster) + chronicle.graveyard(rules, roster) + chronicle.chronicle(roster) + route(roster)
    )
    assert export.markdown(rules, roster)
    assert all(cards.card(rules, fighter, 0) for force in roster.met for fighter in force.fighters)
    while campaign.roster.number == roster.number and campaign.roster.stage != "over":
        if campaign.roster.stage == "battle":
            match = play_off(campaign.match(), until=lambda match: len(match.record.history) > 30)
            if match.play.question:
                match.resign(1)
            campaign.finish(match)
        else:
            play_stage(campaign)
    assert Campaign(home, campaign.folder).roster == campaign.roster


def check_refusal(error, path):
    assert str(error).startswith(f"{path}: ")
    assert str(error).isprintable()


@pytest.mark.parametrize("name", SHIPPED)
def test_a_mutated_definition(home, tmp_path, name):
    raw, path, played = tomllib.loads((shipped("campaigns") / f"{name}.toml").read_text()), tmp_path / "odd.toml", 0
    for seed in range(ROUNDS if name in STORIES.values() else ROUNDS // 4):
        path.write_text(tomli_w.dumps(mutated(raw, random.Random(seed))))
        try:
            definition = library.read(home, path)
        except UserError as error:
            check_refusal(error, path)
        else:
            show_and_play(home, Campaign.create(home, definition, course.Terms(), seed))
            played += 1
    assert played or name not in STORIES.values()


@pytest.mark.parametrize("name", STORIES.values())
def test_a_mutated_roster(home, tmp_path, name):
    campaign, played = start(home, name), 0
    rosters = [json.loads(play_to(campaign, stage, 2).path.read_text()) for stage in ("briefing", "aftermath")]
    for seed in range(ROUNDS):
        path = tmp_path / str(seed) / "roster.json"
        path.parent.mkdir()
        path.write_text(json.dumps(mutated(rosters[seed % 2], random.Random(seed), skip=["definition"] * (seed % 5))))
        try:
            campaign = Campaign(home, path.parent)
        except UserError as error:
            check_refusal(error, path)
        else:
            show_and_play(home, campaign)
            played += 1
    assert 0 < played < ROUNDS
