"""A running server keeps the club with nobody connected."""

import json

from tests.club.test_notify import program
from tests.lobby.people import id_of
from tests.ssh.rig import until


async def test_it_records_results_and_runs_the_hosts_program(rig):
    heard = rig.folder / "heard"
    rig.start("--notify", str(program(rig.folder / "tell", f"cat > '{heard}.new'; mv '{heard}.new' '{heard}'")))
    assert json.loads((rig.server_home.root / "address.json").read_text()) == {"host": "127.0.0.1", "port": rig.port}
    (match := rig.game("ann", "bob")).resign(1)
    rig.lobby("ann").challenge("woth", {}, "bob")
    await until(lambda: heard.exists() and json.loads(heard.read_text())["event"] == "challenge")
    await until(lambda: id_of(match) in rig.server_home.results.all())
