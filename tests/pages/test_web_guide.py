"""The guide's application, as printed, under a real forking server: two workers and two users."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from flask import Flask

from lesson.structure import read

GUIDE = (Path(__file__).parents[2] / "docs" / "web-uygulamasi.md").read_text("utf-8")
INDEX, APPLICATION, _, CHANGE, _ = (block.body for block in read(GUIDE).blocks)
SECRET = "yalnız bu test için"


def run(code, folder):
    prelude = "from erisim import Collection\ndef ask(*_): pass\n"
    subprocess.run([sys.executable, "-c", prelude + code], cwd=folder, check=True)


@pytest.fixture
def ask(tmp_path):
    pytest.importorskip("gunicorn")  # It does not run on Windows.
    run(INDEX, tmp_path)
    (tmp_path / "uygulama.py").write_text(APPLICATION, "utf-8")
    (command,) = re.findall(r"(?m)^\.venv/bin/(gunicorn .*)", GUIDE)
    signer = Flask(__name__)
    signer.secret_key = SECRET
    cookies = signer.session_interface.get_signing_serializer(signer)
    with socket.create_server(("127.0.0.1", 0)) as port:

        def get(user, query):
            headers = {"Cookie": f"session={cookies.dumps({'kullanici': user})}"} if user else {}
            address = f"http://127.0.0.1:{port.getsockname()[1]}/ara?{query}"
            try:
                answer = build_opener(ProxyHandler({})).open(
                    Request(address, headers=headers), timeout=60
                )
            except HTTPError as error:
                answer = error
            with answer:
                return answer.status, answer.read().decode()

        logging = ["--access-logfile", "access.log", "--access-logformat", "%(p)s %(q)s"]
        with subprocess.Popen(
            [sys.executable, "-m", *shlex.split(command), *logging, f"--bind=fd://{port.fileno()}"],
            cwd=tmp_path,
            env=os.environ | {"OTURUM_ANAHTARI": SECRET, "HOME": str(tmp_path)},
            pass_fds=[port.fileno()],
        ) as server:
            try:
                yield get
            finally:
                server.terminate()


def test_each_user_gets_their_own_records_from_both_workers_before_and_after_a_change(
    ask, tmp_path
):
    def seen(stage):
        """Asks until both workers have answered both users."""

        def one(user):
            page = json.loads(ask(user, f"q=kira+losemy&{stage}={user}")[1])
            return user, *sorted(hit["id"] for hit in page["hits"]), page["corrected"]

        found = set()
        with ThreadPoolExecutor(4) as pool:
            for _ in range(100):
                found.update(pool.map(one, ["ayse", "ali"] * 20))
                lines = (tmp_path / "access.log").read_text().splitlines()
                if len({line for line in lines if stage in line}) == 4:
                    return found
        pytest.fail("one worker took every request")

    assert seen("once") == {("ayse", 1, 2, None), ("ali", 3, "kira lösemi")}
    run(CHANGE, tmp_path)
    assert seen("sonra") == {("ayse", 1, None), ("ali", 2, 3, "kira lösemi")}
    assert ask(None, "q=kira")[0] == 401
    assert [ask("ayse", query)[0] for query in ("sira=yok", "sira=-tur&tur=ev", "q=%00%22")] == [
        400,
        200,
        200,
    ]
    assert json.loads(ask("yeni", "q=kira")[1])["total"] == 0
