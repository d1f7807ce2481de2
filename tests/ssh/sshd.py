"""A real sshd on loopback, with a configuration, host key and list of keys of its own."""

import asyncio
import getpass
import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

import asyncssh

from tests.ssh.rig import PATIENCE, until

SSHD = shutil.which("sshd", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"]))


@asynccontextmanager
async def sshd(folder, keys):
    """Gives a function that says whether sshd lets a key log in, by the list at `keys` as it then is."""
    host_key = asyncssh.generate_private_key("ssh-ed25519")
    (folder / "sshd_key").touch(0o600)
    (folder / "sshd_key").write_bytes(host_key.export_private_key())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (config := folder / "sshd_config").write_text(
        f'ListenAddress 127.0.0.1:{port}\nHostKey "{folder}/sshd_key"\nAuthorizedKeysFile "{keys}"\n'
        "PidFile none\nStrictModes no\nUsePAM no\nAuthenticationMethods publickey\nMaxSessions 0\n"
        "DisableForwarding yes\nLogLevel VERBOSE\n"
    )
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(0o755, exist_ok=True)  # root's sshd needs it, and only its service makes it
    command = [SSHD, "-D", "-e", "-f", config]
    if subprocess.run([SSHD, "-t", "-f", config, "-oPerSourcePenalties=no"], capture_output=True).returncode == 0:
        command.append("-oPerSourcePenalties=no")  # from 9.8, it would shut us out for failing so often
    with (log := folder / "sshd_log").open("wb") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    async def admits(key):
        connecting = asyncssh.connect(
            "127.0.0.1",
            port,
            username=getpass.getuser(),
            client_keys=[key],
            known_hosts=([host_key.convert_to_public()], [], []),
            kex_algs=["curve25519-sha256"],
            config=None,
            agent_path=None,
            x509_trusted_certs=None,
            gss_host=None,
        )
        try:
            (await asyncio.wait_for(connecting, PATIENCE)).abort()
        except asyncssh.PermissionDenied:
            return False
        return True

    try:
        await until(lambda: b"Server listening" in log.read_bytes() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield admits
    finally:
        process.terminate()
        process.wait()
