import pytest

from tests.ui.harness import press, running
from woth_tui.errors import FileError
from woth_tui.storage.files import write_atomic
from woth_tui.ui.keymap import keys_for
from woth_tui.ui.settings import Settings, load_settings, save_settings

HEAD = 'format = "woth-settings"\nversion = 1\n'
MINE = f"""# From my dotfiles
{HEAD}Theme = "dark"   # for the evening
colors = 256

[keys]
# as in my editor
undo = "F5"  # handy
hint = "z"
"""


def written(home, text):
    write_atomic(home.settings, text.encode())
    return load_settings(home)


async def test_a_change_keeps_comments_a_link_and_what_was_changed_meanwhile(home, tmp_path):
    (real := tmp_path / "dotfile.toml").write_text(MINE)
    home.settings.parent.mkdir(parents=True, exist_ok=True)
    home.settings.symlink_to(real)
    async with running(home, "settings") as pilot:
        real.write_text(since := MINE.replace("256", "16").replace('"z"', '"y"'))
        await press(pilot, "right")
    assert home.settings.is_symlink()
    assert real.read_text() == since.replace('"dark"', '"light"')


async def test_an_action_takes_several_keys_and_a_reset_keeps_comments(home):
    written(home, MINE)
    async with running(home, "settings") as pilot:
        await press(pilot, "down down down down right down enter =b_F6 enter")
        settings, problem = load_settings(home)
        assert (keys_for(settings.keys)["left"], settings.colours, problem) == (("b", "f6"), "auto", "")
        await press(pilot, "r")
    assert keys_for(load_settings(home)[0].keys) == keys_for({})
    assert all(comment in home.settings.read_text() for comment in ("# handy", "# as in my editor"))


@pytest.mark.parametrize("keys", ["", 'keys = { undo = "z" }', 'keys.undo = "z"', '[Keys]\nUndo = ["z", "y"]'])
def test_a_setting_is_added_to_a_file_of_any_shape(home, keys):
    before, _ = written(home, HEAD + keys)
    after = Settings(pace="slow", keys={"hint": ("f2", "f3")})
    save_settings(home, after, before)
    assert load_settings(home) == (after, "")


def test_a_key_that_the_file_has_since_given_to_another_action_is_not_written(home):
    written(home, MINE)
    with pytest.raises(FileError, match="both"):
        save_settings(home, Settings(keys={"auto": "z"}), Settings())
    assert home.settings.read_text() == MINE


@pytest.mark.parametrize(
    "line, settings",
    [
        ('theme = "color-blind"', Settings("colour-blind")),
        ('THEME = "Colorblind"', Settings("colour-blind")),
        ('theme = "16 colors"', Settings("16-colour")),
        ("colours = 16", Settings(colours="16")),
        ('Colors = "256"', Settings(colours="256")),
        ('keys.undo = ["F5", "Ctrl+E"]', Settings(keys={"undo": ("F5", "Ctrl+E")})),
    ],
)
def test_other_spellings_are_accepted(home, line, settings):
    assert written(home, HEAD + line) == (settings, "")


@pytest.mark.parametrize(
    "line, cause",
    [("colors = 16\ncolours = 256", "given twice"), ("colours = 88", "'88'"), ('keys.undo = ["z", "h"]', "both")],
)
def test_a_mistake_is_named(home, line, cause):
    assert cause in written(home, HEAD + line)[1]
