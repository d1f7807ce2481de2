"""A remote player's files: pasted in, viewed and copied out, and theirs alone."""

import re
from base64 import b64decode

import pytest
from msgspec.structs import replace

from tests.ssh.rig import until
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.scenarios import all_scenarios

COPIED = re.compile(rb"\x1b\]52;c;([^\a]*)\a")


async def to_library(client, downs):
    client.send("jjjjjj\r")
    await client.sees("War councils")
    client.send("j" * downs + "\r")
    await client.sees("p paste")


def paste(client, text):
    """As a terminal sends it."""
    client.send("\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~")


@pytest.mark.parametrize(
    ("downs", "shelf_of"),
    [(0, warbands.library), (1, all_scenarios), (2, councils.CouncilLibrary)],
    ids=["warband", "scenario", "council"],
)
async def test_pasting_in_and_copying_out(server, downs, shelf_of):
    owner, other = (server.lobby(f"{name}{downs}") for name in ("owner", "other"))
    shelf, theirs = shelf_of(owner.home), shelf_of(other.home)
    value = replace(shelf.items()[-1].value, name=f"../../{other.name}/x")
    private = theirs.add(replace(value, name="Private"))
    client = await server.login(owner.name)
    await to_library(client, downs)

    client.send("p")
    await client.sees("JSON now")
    paste(client, str(private.path))
    await client.sees("the pasted text")
    client.send("\r")
    await until(lambda: "the pasted text" not in client.text)
    client.send("p")
    await client.sees("JSON now")
    paste(client, shelf.form.dumps(value).decode())
    await client.sees(value.name)
    assert [(item.path.parent, item.value) for item in shelf.items() if not item.shipped] == [(shelf.folder, value)]
    assert [item.name for item in theirs.items() if not item.shipped] == ["Private"]

    client.send("v")
    await client.sees('"format"')
    client.send("c")
    copied = await until(lambda: COPIED.search(client.output))
    assert shelf.paste(b64decode(copied[1]).decode()) == value
    assert "Private" not in client.said and str(server.folder) not in client.said


async def test_a_dropped_line_keeps_what_was_being_edited(server):
    home = server.lobby("editor").home
    client = await server.login("editor")
    await to_library(client, 0)
    client.send("g")
    await until(lambda: "p paste" not in client.text and "points" in client.text, lambda: client.text)
    client.send("w")
    await client.sees("The warband's name")
    client.send("Cut off\r")
    await client.sees("Warband: Cut off")
    client.drop()
    assert "Cut off" in (home.root / "drafts/warband/1.json").read_text()
