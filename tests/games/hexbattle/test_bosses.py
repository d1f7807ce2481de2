import tomllib

import pytest

from tests.conformance import HUMANS, Conformance, check_lines, walk
from woth_tui.campaign.missions import decoded
from woth_tui.engine.values import Perk
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.events import Acted
from woth_tui.games.hexbattle.rules.habits.catalogue import HABITS
from woth_tui.match.match import Match
from woth_tui.match.record import encode
from woth_tui.storage.content import Content

BOSSES = tomllib.loads(Content().text("expeditions/hex-bosses.toml"))["expeditions"]["hex"]["bosses"]


def test_each_boss_has_a_habit_of_its_own():
    found = []
    for key, boss in BOSSES.items():
        (figure,) = decoded("hex", {"name": key} | boss["battle"]["scenario"], key).mission.figures
        found += [trait for trait in figure.traits if trait in HABITS]
    assert len(set(found)) == len(found) == len(BOSSES)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_battle_with_every_habit_on_both_sides_is_shown_saved_and_finished(home, tmp_path, seed):
    start = Match.new(GAME, home, HUMANS, {}, seed).play
    pos, rules, keys = start.pos, start.rules, list(HABITS)
    for side in (0, 1):
        own = [n for n, unit in enumerate(pos.units) if unit.side == side]
        for place, number in enumerate(own):
            pos = pos.with_unit(number, perks=tuple(Perk("Gift", key, 2) for key in keys[place :: len(own)]))
    match, checks = Match.begin(GAME, GAME.start(rules, pos), HUMANS, seed, {}, False), Conformance()
    for count, answer in enumerate(walk(match, seed)):
        GAME.referee.check(match.play.pos, rules)
        if count % 20 == 0:
            checks.check_position(GAME, match.play.pos, rules)
            checks.check_choice(GAME, match.play, match.play.answer_called(answer))
    (tmp_path / "end.json").write_bytes(encode(match.record))
    assert Match.open(tmp_path / "end.json").play.pos == match.play.pos
    check_lines(GAME.tell(event, match.play.pos, rules).line for event in match.events)
    assert len({event.habit for event in match.events if isinstance(event, Acted)}) >= 2
