"""Random missions of every game: those that pass the checks play to an end, saved and loaded at every step."""

import json
import random
from xml.etree import ElementTree

import msgspec
import pytest

from tests.cli.command import woth
from woth_tui.ai.players import PLAYERS
from woth_tui.engine.dice import Stream, throw
from woth_tui.engine.questions import Roll
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.scenarios import referee_of
from woth_tui.geometry.grid import cells_of
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, Snapshot, encode, record_type
from woth_tui.scenarios.rules.mission import Mission
from woth_tui.scenarios.sheet.exports import EXPORTS

KINDS = ("hold", "slay", "carry", "escape", "survive", "destroy", "points")
SIDES = ("p1", "p2")
LONGEST = 20_000  # answers


def small_scenario(home, game_id, seed):
    """A generated table with three figures a side, close together so that things happen."""
    referee = referee_of(game_id)
    director, rules, grid = referee.director, referee.rules(home.content), referee.director.facts.grid
    scenario = referee.generate(rules, referee.plain_request(home, seed))
    free = director.facts.open_cells(referee.start_of(home, scenario))
    near = sorted(cells_of(free), key=lambda cell: grid.distance(cell, grid.cell_near(0.5, 0.5)))[:45]
    names = [grid.names[cell] for cell in sorted(near)]
    for side, cells in enumerate((names[:3], names[-3:])):
        kept = zip(director.recruits(scenario, side), cells, strict=False)
        scenario = director.with_recruits(home, scenario, side, [msgspec.structs.replace(r, at=at) for r, at in kept])
    return scenario, names[3:-3]


def random_mission(chance, facts, rules, cells, kind):
    """It has an objective of this kind, and may well have mistakes."""
    turns, heroes = chance.randint(3, 5), {"p1": "Ann", "p2": "Bo"}
    spots = iter(chance.sample(cells, 4))

    def area():
        return chance.choice([chance.sample(cells, 5), ["-".join(chance.sample(cells, 2))]])

    def objective(side, kind=None):
        kind, place = kind or chance.choice(KINDS), chance.choice(["camp", "ford"])
        own, enemy = heroes[side], heroes[SIDES[side == "p1"]]
        choices = {
            "hold": [{"place": place, "turns": chance.randint(0, turns)}],
            "slay": [{"figure": enemy}, {"figure": f"{SIDES[side == 'p1']}-leader"}],
            "carry": [{"prop": "egg", "place": place}],
            "escape": [{"place": place, "count": chance.randint(1, 4)}, {"place": place, "figure": own}],
            "survive": [{"turns": chance.randint(0, turns)}, {"figure": own}],
            "destroy": [{"prop": "idol"}],
            "points": [{"points": chance.randint(1, 4)}],
        }
        return {"kind": kind, **chance.choice(choices[kind])}

    def goals(side, *kinds):
        objectives = [objective(side, each) for each in (*kinds, *[None] * chance.randint(0, 2))]
        return {"objectives": objectives, "need": chance.choice(["all", "all", "any"]), "bonus": objective(side)}

    def arrival(side, **more):
        kind, lives = chance.choice(list(facts.kinds(rules))), chance.randint(0, 2)
        return {"side": side, "at": chance.choice([*cells, "camp"]), "kind": kind, "lives": lives, **more}

    def trigger():
        side = chance.choice(SIDES)
        whens = [{"turn": chance.randint(1, turns)}, {"falls": heroes[side]}, {"enters": "ford"}, {"taken": "egg"}]
        effects = [
            ("say", "Hark!"),
            ("bring", [arrival(side, count=chance.randint(1, 2))]),
            ("ground", {chance.choice(facts.grounds(rules)): area()}),
            (side, goals(side)),
        ]
        return chance.choice(whens) | dict(chance.sample(effects, chance.randint(1, 4)))

    task = chance.choice(SIDES)
    raw = {
        "turns": turns,
        "at_limit": chance.choice(["p1", "p2", "draw", "points"]),
        "places": {"camp": area(), "ford": area()},
        "props": [
            {"name": "egg", "at": next(spots), "carried": True, "only": chance.choice([None, None, task])},
            {"name": "idol", "at": next(spots), "hits": chance.randint(1, 4)},
            {"name": "stump", "at": next(spots)},
        ],
        "hazards": [{"name": "lava", "cells": area(), "starts": chance.randint(1, 3), "spreads": chance.randint(0, 2)}],
        "figures": [arrival(side, name=name) for side, name in heroes.items()],
        "triggers": [trigger() for _ in range(chance.randint(1, 3))],
        **{side: goals(side, *([kind] if side == task else [])) for side in SIDES},
    }
    return msgspec.convert(raw, Mission)


def valid_scenario(home, game_id, kind, seed):
    referee, chance = referee_of(game_id), random.Random(f"{game_id} {kind} {seed}")
    scenario, cells = small_scenario(home, game_id, chance.randrange(1000))
    for _ in range(50):
        mission = random_mission(chance, referee.director.facts, referee.rules(home.content), cells, kind)
        if not list(referee.mistakes(home, found := msgspec.structs.replace(scenario, mission=mission))):
            return found
    pytest.fail(f"no valid mission, for example: {list(referee.mistakes(home, found))}")


def play_through(home, tmp_path, game_id, kind, seed):
    game, scenario = find_game(game_id), valid_scenario(home, game_id, kind, seed)
    (path := tmp_path / "random.json").write_text(EXPORTS["json"](game, home, scenario))
    assert game.referee.library(home).read(path) == scenario
    match = Match.new(game, home, (Seat("human"), Seat("human")), {"scenario": str(path)}, seed, manual_dice=True)
    stored = next(field.type for field in msgspec.structs.fields(record_type(game)) if field.name == "now")
    whim, facts = Stream(seed, "whim"), game.referee.director.facts
    for step in range(LONGEST):
        play = match.play
        twin = msgspec.json.decode(msgspec.json.encode(Snapshot.of(play)), type=stored).resume(play.rules)
        assert (Snapshot.of(twin), twin.question) == (Snapshot.of(play), play.question)
        game.referee.check(twin.pos, twin.rules)
        cells = [figure.cell for figure in facts.figures(play.pos) if figure.state == "standing"]
        assert len(set(cells)) == len(cells)
        assert not set(cells) & set(cells_of(play.pos.mission.blocked))
        if step % 60 == 10 or play.question is None:
            (save := tmp_path / "save.json").write_bytes(encode(match.record))
            assert encode(Match.open(save).record) == encode(match.record)
            assert game.presenter.look(play.pos, play.rules)
            assert "objectives" in json.loads(json.dumps(game.presenter.public(play.pos, play.rules)))
        if play.question is None:
            assert play.pos.mission.turn <= scenario.mission.turns
            assert all(game.tell(event, play.pos, play.rules) for event in match.events)
            return
        if isinstance(play.question, Roll):
            twin.roll(dice := throw(seed, step, play.question))
            match.answer(" ".join(map(str, dice)), match.number)
        else:
            twin.choose(answer := PLAYERS["normal" if whim.random() < 0.6 else "random"](game, play, whim))
            match.choose(answer, match.number)
        assert Snapshot.of(twin) == Snapshot.of(match.play)
    pytest.fail("the mission did not end")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game_id", GAMES)
def test_a_valid_mission_plays_to_its_end_saved_and_loaded_at_every_step(home, tmp_path, game_id, kind, seed):
    play_through(home, tmp_path, game_id, kind, seed)


@pytest.mark.parametrize("game_id", GAMES)
def test_text_in_a_scenario_stays_text(home, tmp_path, game_id):
    odd = "[red]<b>&lt;{0}%s龍"
    scenario = valid_scenario(home, game_id, "carry", 0)
    text = EXPORTS["json"](find_game(game_id), home, scenario)
    for name in ("egg", "idol", "camp", "lava", "Ann"):
        text = text.replace(f'"{name}"', json.dumps(f"{odd} {name}\x1b\x07"))
    raw = json.loads(text) | {"name": f"{odd} name", "notes": f"{odd} notes\x9b"}
    raw["mission"]["briefing"] = f"{odd} briefing \x1b]0;title\x07"
    raw["mission"]["triggers"].append({"turn": 1, "say": f"{odd} said\u202e"})
    (path := tmp_path / "odd.json").write_text(json.dumps(raw))
    woth("scenario", "export", path, "-o", tmp_path / "odd.svg")
    sheet = ElementTree.parse(tmp_path / "odd.svg")
    shown = {
        "name notes briefing said egg idol camp lava Ann": [
            woth("scenario", "export", path).out,
            " ".join(element.text for element in sheet.findall(".//{*}text")),
        ],
        "briefing said egg": [woth("play", game_id, "--scenario", path, "--plain", "--seed", 1, lines=["look"]).out],
        "name": [woth("check", path).out, woth("simulate", game_id, "--scenario", path, "--games", 1).out],
    }
    for names, outputs in shown.items():
        for output in outputs:
            assert [name for name in names.split() if f"{odd} {name}" not in " ".join(output.split())] == []
            assert not set(output) & set("\x1b\x07\x9b\u202e")
    assert sheet.findall(".//{*}b") == []
