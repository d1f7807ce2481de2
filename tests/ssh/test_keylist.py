"""What a list of keys means: the same as it does to sshd, and a cause wherever a key is not admitted."""

import logging
import shutil
import subprocess
import textwrap
import time
from base64 import b64encode

import asyncssh
import pytest

from tests.ssh.sshd import SSHD, sshd
from woth_tui.errors import UserError
from woth_tui.ssh.keylist import key_text, read_keys
from woth_tui.ssh.keys import Listed, Own, read_key
from woth_tui.ssh.options import read_options

KEY, OTHER, LAST = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(3))
ANN, BOB, CAT = map(key_text, (KEY, OTHER, LAST))
BODY = ANN.split()[1]
RSA = asyncssh.generate_private_key("ssh-rsa", key_size=2048)
BLOCK = KEY.export_public_key("rfc4716").decode()

# Options, and why a client at 127.0.0.1 is refused; no cause if it is admitted.
OPTIONS = {
    "": "",
    "no-pty,restrict": "",
    "RESTRICT,Pty,No-X11-Forwarding,user-rc,no-agent-forwarding,port-forwarding": "",
    "no-touch-required,verify-required": "",
    "restrict,,pty,": "",
    'command="echo \\"a, b\\" ssh-rsa AAAA",pty': "",
    'command="é\\\\ x"': "",
    'environment="A=b c",environment="A="': "",
    'permitopen="a:80",permitopen="[::1]:*",permitlisten="8080",tunnel="0"': "",
    'FROM="127.0.0.1"': "",
    'from="10.0.0.1,127.0.0.0/8"': "",
    'from="127.0.0.?"': "",
    'from="127.1"': "",
    'from="*,!10.*,!::1"': "",
    'from="0.0.0.0/0"': "",
    'from="nonsense/8,127.*"': "",
    'expiry-time="29990101"': "",
    'Expiry-Time="29990231235959z"': "",
    'expiry-time="299901011200UTC"': "",
    'From="10.0.0.1"': "does not allow 127.0.0.1",
    'from="*,!127.0.0.1"': "does not allow",
    'from="!127.0.0.0/8,127.0.0.1"': "does not allow",
    'from="127.0.0.0/8,!127.*"': "does not allow",
    'from="*,!0x7f.1"': "does not allow",
    'from="!10.0.0.1"': "does not allow",
    'from="localhost"': "never host names",
    'from="127.0.0.[1]"': "does not allow",
    'from="10.0.0.1, 127.0.0.1"': "does not allow",
    'from="127.0.0.0/255.0.0.0"': "does not allow",
    'from="::/0"': "does not allow",
    'from="127.0.0.1/8"': "mask",
    'from="*,10.0.0.0/33"': "mask",
    'from="127.0.0.1,"': "empty pattern",
    'from=""': "empty pattern",
    'from="127.0.0.1",FROM="127.0.0.1"': "from= is given twice",
    'command="a",command="a"': "given twice",
    'form="10.0.0.1"': "unknown option 'form'",
    "no-restrict": "unknown option",
    "ptyx": "unknown option",
    'pty="yes"': "takes no value",
    "from": "double quotes",
    "from=127.0.0.1": "double quotes",
    "from='127.0.0.1'": "double quotes",
    "from=“127.0.0.1”": "straight double quotes",
    'from="127.0.0.1"pty': "double quotes",
    'from="127.0.0.1': "quote is not closed",
    'command="a\\"': "quote is not closed",
    'restrict, from="127.0.0.1"': "no spaces",
    "Ann's key:": "not options",
    'expiry-time="200101011230Z"': "has passed",
    'EXPIRY-TIME="20010101",expiry-time="29990101"': "has passed",
    'expiry-time="29990101",expiry-time="20010101"': "has passed",
    'expiry-time="00000101"': "has passed",
    'expiry-time="2999"': "YYYYMMDD",
    'expiry-time="2999010112"': "YYYYMMDD",
    'expiry-time="29991301"': "YYYYMMDD",
    'expiry-time="2999-01-01"': "YYYYMMDD",
    'environment="A"': "malformed",
    'environment="A-B=c"': "malformed",
    'permitopen="a"': "malformed",
    'permitopen="a:0"': "malformed",
    'permitlisten="70000"': "malformed",
    'tunnel="x"': "malformed",
    "Cert-Authority": "cert-authority is not supported",
    'principals="ann"': "certificates",
    "@revoked": "unknown option",
    "#": "in a comment",
}
# Whole files on which sshd agrees. Any cause is on line 1.
AGREED = {f"{options} {ANN} ann@home\n".encode(): cause for options, cause in OPTIONS.items()} | {
    f"{ANN} renée@desk\r\n".encode(): "",
    f"{ANN} renée@desk\n".encode("cp1252"): "",
    f'\t pty\tssh-ed25519 \t{BODY}\tan "odd quote'.encode(): "",
    f'from="10.0.0.1" {ANN}\nfrom="127.0.0.1" {ANN}\n'.encode(): "",
    f'form="x" {ANN}\n{ANN}\n'.encode(): "",
    f"{BOB[:40]}\n{ANN}\n".encode(): "",
    f"{ANN} ann@home{BOB} bob@home\n".encode(): "",
    f"{BOB} bob@home{ANN} ann@home\n".encode(): "a second key",
    f'{BOB} bob@homefrom="10.0.0.1" {ANN}\n'.encode(): "a second key",
    f"{BOB}{ANN}\n".encode(): "joined with no newline",
    f"ssh-rsa {BODY}\n".encode(): "another type",
    f"{ANN[:-4]}\n".encode(): "cut short",
    f"{ANN[:30]}!{ANN[30:]}\n".encode(): "altered",
    f"{BODY}\n".encode(): "type is missing",
    KEY.export_private_key(): "private key",
}
# These mean nothing to sshd, and only one thing to a person.
MENDED = {
    **{code: f"{ANN} č上\r\n".encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "RFC 4716": BLOCK.replace("\n", '\nComment: "a long \\\none, renée"\n', 1).replace("\n", "\r\n").encode(),
    "RFC 4716 with no last newline": BLOCK.strip().encode(),
    "UTF-16 with no last newline": f"{ANN} ann".encode("utf-16"),
    "PEM": KEY.export_public_key("pkcs8-pem"),
    "wrapped": "\n".join(textwrap.wrap(f"{ANN} ann@home", 30, break_on_hyphens=False)).encode() + b"\n",
    "wrapped after the type": f"ssh-ed25519\n{BODY} ann\n".encode(),
    "wrapped and joined again": f"{ANN[:40]} {ANN[40:]} ann\n".encode(),
    "non-breaking spaces": f"{ANN} ann\n".replace(" ", "\xa0").encode(),
    "non-breaking spaces in cp1252": f"{ANN} ann\n".replace(" ", "\xa0").encode("cp1252"),
    "invisible marks": f"\u200e{ANN[:40]}\u200b{ANN[40:]}\n".encode(),
    "old Mac": f"# ann\r{ANN} ann\r".encode(),
}


def verdict(path, data, caplog, key=KEY):
    """Whether the key is admitted, and all that the host would be told."""
    path.write_bytes(data)
    with caplog.at_level(logging.INFO):
        admitted = (guests := Listed(path)).admits(key, "127.0.0.1")
    return admitted, [*caplog.messages, *guests.objections(key, "127.0.0.1")]


@pytest.mark.parametrize(("data", "cause"), AGREED.items(), ids=range(len(AGREED)))
def test_a_line_is_admitted_or_its_cause_is_given(tmp_path, caplog, data, cause):
    admitted, said = verdict(tmp_path / "keys", data, caplog)
    assert admitted == (not cause)
    if cause:
        assert any(": line 1: " in words and cause in words for words in said), said


@pytest.mark.skipif(not SSHD, reason="needs OpenSSH's sshd")
async def test_sshd_gives_the_same_verdicts(tmp_path):
    cases = [(data, KEY) for data in AGREED]
    cases += [(f"{kind} {key_text(RSA).split()[1]}".encode(), RSA) for kind in ("ssh-rsa", "rsa-sha2-512", "SSH-RSA")]
    path, differences = tmp_path / "keys", []
    async with sshd(tmp_path, path) as admits:
        for data, key in cases:
            path.write_bytes(data)
            if (theirs := await admits(key)) != Listed(path).admits(key, "127.0.0.1"):
                differences.append((data, theirs))
    assert differences == []


@pytest.mark.parametrize("form", MENDED)
def test_a_key_as_people_send_it_is_read_alone_and_between_others(tmp_path, form):
    (path := tmp_path / "key.pub").write_bytes(MENDED[form])
    assert read_key(str(path)) == ANN
    found = read_keys(f"{BOB} bob\n".encode() + MENDED[form] + f"{CAT} cat\n".encode())
    assert ([entry.key for entry in found.entries], found.problems) == ([BOB, ANN, CAT], [])


@pytest.mark.parametrize(
    "bad",
    [
        b"\x81\xff\x00 caf\xe9",
        b"\xff\xfex\0",
        b'command="never closed',
        ANN[:40].encode(),
        b"ssh-ed25519",
        BLOCK[:70].encode(),
        b"---- BEGIN SSH2 PUBLIC KEY ----\nComment: goes on \\",
        KEY.export_private_key()[:200],
        b"x" * 100_000,
        "cut".encode("utf-32")[:-2],
    ],
    ids=range(10),
)
def test_a_bad_line_affects_no_other(bad):
    found = read_keys(f"{BOB}\n".encode() + bad + f"\n{CAT}\n".encode())
    assert [entry.key for entry in found.entries] == [BOB, CAT]
    assert [problem.number for problem in found.problems] == [2]


@pytest.mark.parametrize(
    "data",
    [
        f'from="10.0.0.1"\n{BLOCK}'.encode(),
        f'from="10.0.0.1" {BLOCK}'.encode(),
        f'from="10.0.0.1"\nssh-ed25519\n{BODY}\n'.encode(),
        f'from="10.0.0.1" ssh-ed25519\n{BODY}\n'.encode(),
        f'from="10.0.0.1"\xa0{ANN}\n'.encode("utf-16"),
        f"# č {ANN}\n".encode("utf-16-be"),
    ],
    ids=range(6),
)
def test_mending_a_key_never_loses_its_restriction(tmp_path, caplog, data):
    admitted, said = verdict(tmp_path / "keys", data, caplog)
    assert not admitted
    assert ": line 1: " in said[0]


def test_a_private_key_is_named_once_and_never_shown(tmp_path, caplog):
    admitted, said = verdict(tmp_path / "keys", b"# friends\n" + KEY.export_private_key(), caplog)
    assert not admitted
    (words,) = said
    assert "line 2: this is a private key" in words
    assert KEY.export_private_key().decode().split("\n")[1][:12] not in words


@pytest.mark.skipif(not shutil.which("puttygen"), reason="needs PuTTY's puttygen")
def test_puttys_own_files(tmp_path):
    RSA.write_private_key(tmp_path / "key")
    for form in ("public", "private"):
        subprocess.run(["puttygen", "key", "-O", form, "-o", form], cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    assert read_key(str(tmp_path / "public")) == key_text(RSA)
    (problem,) = read_keys((tmp_path / "private").read_bytes()).problems
    assert "private key" in problem.text


def test_keys_that_cannot_be_honoured_are_named():
    def packed(*parts):
        return b64encode(b"".join(len(part).to_bytes(4) + part for part in parts)).decode()

    kind = "sk-ssh-ed25519@openssh.com"
    hardware = f"{kind} {packed(kind.encode(), KEY.public_data[-32:], b'ssh:')}"
    lines = {
        f"verify-required {hardware}": "verify-required is not supported",
        f"no-touch-required {hardware}": "only with a touch",
        f"ssh-rsa {packed(b'ssh-rsa', bytes([1, 0, 1]), b'q' * 96)}": "at least 1024 bits",
        OTHER.generate_user_certificate(KEY, "ann").export_certificate().decode().strip(): "certificate",
    }
    found = read_keys("\n".join(lines).encode())
    assert [entry.line for entry in found.entries] == [2]
    for problem, cause in zip(found.problems, lines.values(), strict=True):
        assert cause in problem.text


@pytest.mark.parametrize(
    ("patterns", "address", "allowed"),
    [
        ("2001:DB8::/32", "2001:db8::1", True),
        ("2001:DB8:*", "2001:db8::1", True),
        ("*,!0:0:0:0:0:0:0:1", "::1", False),
        ("*,!10.0.0.0/8", "::ffff:10.1.2.3", False),
        ("0.0.0.0/0", "::1", False),
        ("*", "", False),
    ],
)
def test_from_with_other_addresses(patterns, address, allowed):
    assert (not read_options(f'from="{patterns}"').objection(address)) == allowed


def test_expiry_is_in_local_time_unless_it_says_z(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-9")
        time.tzset()
        local, utc = (read_options(f'expiry-time="19700102{zone}"').expires for zone in ("", "Z"))
    time.tzset()
    assert (local, utc) == (15 * 3600, 24 * 3600)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (f"{ANN}\n{BOB}", "it holds 2 keys"),
        (f'from="10.0.0.1" {ANN}', "options belong"),
        (KEY.export_private_key().decode(), "line 1: this is a private key"),
    ],
    ids=range(3),
)
def test_a_players_key_is_one_bare_public_key(given, cause):
    assert read_key(f"{key_text(RSA)} renée") == key_text(RSA)
    with pytest.raises(UserError, match=cause):
        read_key(given)


@pytest.mark.parametrize(
    ("options", "admitted"), [("", True), ("restrict,pty", True), ('Command="backup"', False), ("No-Pty", False)]
)
def test_own_keys_include_those_that_log_in_but_not_a_services(tmp_path, options, admitted):
    assert "none yet" in Own(tmp_path).describe()
    (tmp_path / "authorized_keys").write_text(f"{options} {ANN}\n")
    assert Own(tmp_path).admits(KEY, "127.0.0.1") == admitted
