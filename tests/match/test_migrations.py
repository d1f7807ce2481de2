import json
import shutil
from pathlib import Path

import pytest

from woth_tui.engine.asking import Asking
from woth_tui.errors import Damaged
from woth_tui.match.match import Match

SAMPLE = Path(__file__).with_name("v1-abilities-on-request.json")  # as 1.0.0 wrote it, just after "abilities"


def test_how_a_player_liked_to_be_asked_moves_from_the_position_to_the_seat(tmp_path):
    match = Match.open(Path(shutil.copy(SAMPLE, tmp_path)))
    assert match.play.asking == (Asking(on_request=True, asked="useful"), Asking())
    assert match.options[-2:] == ["end", "always offer"]
    match.undo(match.number)
    assert match.options[-3:] == ["end", "abilities", "always offer"]
    saved = json.loads(match.file.path.read_bytes())
    assert (saved["version"], saved["now"]["asking"]) == (2, [{"on_request": True}, {}])
    assert "on_request" not in json.dumps(saved["now"]["position"])


@pytest.mark.parametrize("damage", [{"now": 3}, {"undo": [[], 7]}, {"start": {"position": {"armies": [{"asked": 1}]}}}])
def test_a_damaged_version_1_save_is_still_named_as_damaged(tmp_path, damage):
    (path := tmp_path / "game.json").write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | damage))
    with pytest.raises(Damaged, match=r"game\.json"):
        Match.open(path)
