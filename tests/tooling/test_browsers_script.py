"""CI asks apt only for packages that the system has."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="CI runs on Linux")


@pytest.mark.parametrize(
    ("system", "chromium", "status", "asked"),
    [
        ("debian", "yok", 0, "update -qq\ninstall -y -qq chromium\n"),
        ("ubuntu", "yok", 1, ""),
        ("ubuntu", "sh", 0, ""),
    ],
)
def test_what_is_installed(system, chromium, status, asked, tmp_path, pytestconfig):
    (log := tmp_path / "log").touch()
    (release := tmp_path / "os-release").write_text(f"ID={system}\nID_LIKE=debian\n")
    for name, body in {"apt-get": f'echo "$@" >> {log}', "sudo": '"$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    settings = {"PATH": f"{tmp_path}:{os.defpath}", "OS_RELEASE": str(release)}
    settings |= {"ERISIM_CHROMIUM": chromium, "ERISIM_FIREFOX": "sh"}
    script = pytestconfig.rootpath / ".ci" / "browsers"
    done = subprocess.run(["bash", script], env=settings, capture_output=True, text=True)
    assert (done.returncode, log.read_text()) == (status, asked)
    assert ("ERISIM_CHROMIUM" in done.stderr) == bool(status)
