"""The XQuAD loader and the script for NIST's files, against a server on loopback."""

import hashlib
import json
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pooch
import pytest

import nist_files
from checker.needs import require
from erisim.datasets import load_xquad, xquad

PARAGRAPHS = [
    {"context": "Kedi uyur.", "qas": [{"id": "s1", "question": "Kim uyur?"}]},
    {"context": "Kuş öter.", "qas": [{"id": "s2", "question": "Kim öter?"}]},
]
CONTENT = json.dumps({"data": [{"title": "Hayvanlar", "paragraphs": PARAGRAPHS}]}).encode()
DIGEST = hashlib.sha256(CONTENT).hexdigest()
LOADED = (
    [
        {"id": "P001", "makale": "Hayvanlar", "metin": "Kedi uyur."},
        {"id": "P002", "makale": "Hayvanlar", "metin": "Kuş öter."},
    ],
    ({"s1": "Kim uyur?", "s2": "Kim öter?"}, {"s1": {"P001": 1}, "s2": {"P002": 1}}),
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Stands in for both sources, with an empty cache in `tmp_path`."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requested, server.status, server.content = [], 200, CONTENT
        base = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.delenv("ERISIM_DATA", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / name)
        monkeypatch.setattr(xquad, "URL", base + "xquad.tr.json")
        monkeypatch.setattr(xquad, "SHA256", DIGEST)
        monkeypatch.setattr(nist_files, "BASE_URL", base)
        monkeypatch.setattr(nist_files, "SHA256", {"qrels": DIGEST, "results": DIGEST})
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_xquad_is_downloaded_once_with_a_bar(server, capsys):
    assert load_xquad() == LOADED
    assert load_xquad() == LOADED
    assert server.requested == ["/xquad.tr.json"]
    out, err = capsys.readouterr()
    assert out == ""
    assert "100%" in err


@pytest.mark.parametrize(
    ("status", "error", "cause"), [(200, ValueError, "SHA-256"), (404, OSError, "indirilemedi")]
)
def test_a_bad_download_is_refused_and_not_cached(server, status, error, cause):
    server.status, server.content = status, b"something else"
    with pytest.raises(error, match=cause):
        load_xquad()
    server.status, server.content = 200, CONTENT
    assert load_xquad() == LOADED


def test_offline_it_says_what_to_fetch_and_where_to_put_it(server, monkeypatch, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, but not listening.
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/xquad.tr.json"
        monkeypatch.setattr(xquad, "URL", url)
        with pytest.raises(OSError, match="indirilemedi") as caught:
            load_xquad()
    path = tmp_path / "erisim" / "xquad-tr" / "xquad.tr.json"
    assert url in str(caught.value)
    assert str(path) in str(caught.value)
    path.write_bytes(CONTENT)
    assert load_xquad() == LOADED


def test_the_data_folder_is_checked_and_never_downloaded_into(server, monkeypatch, tmp_path):
    monkeypatch.setenv("ERISIM_DATA", str(tmp_path))
    path = tmp_path / "xquad-tr" / "xquad.tr.json"
    with pytest.raises(FileNotFoundError, match="ERISIM_DATA") as caught:
        load_xquad()
    assert str(path) in str(caught.value)
    path.parent.mkdir()
    path.write_bytes(CONTENT[:-1])
    with pytest.raises(ValueError, match="SHA-256"):
        load_xquad()
    path.write_bytes(CONTENT)
    assert load_xquad() == LOADED
    assert server.requested == []


def test_the_real_xquad_has_its_published_size():
    require("xquad")
    paragraphs, (questions, _) = load_xquad()
    articles = {paragraph["makale"] for paragraph in paragraphs}
    assert (len(articles), len(paragraphs), len(questions)) == (48, 240, 1190)


def test_nist_files_are_fetched_once_to_where_the_tests_look(server):
    nist_files.fetch()
    nist_files.fetch()
    assert server.requested == ["/qrels", "/results"]
    try:
        require("trec_eval")
    except pytest.skip.Exception:
        pytest.fail("the tests would still be skipped")
