"""What the first release left on a server opens whole, in order, and follows today's rules."""

import json
from pathlib import Path

import psycopg
import pytest
from opensearchpy import OpenSearch as Client

from checker.needs import require
from erisim import passages
from erisim.engines import OpenSearch, Pgvector
from erisim.engines.opensearch import server, writing
from servers import opensearch, postgres

# Written by that release, and never again.
OLD = json.loads(Path(__file__).with_name("format_1.json").read_bytes())
SHORTER = passages([{"id": "k", "metin": "kedi"}], "metin")


def test_an_opensearch_index_is_migrated_in_place_even_after_a_failed_try(engines, monkeypatch):
    require("opensearch")
    name, write = engines.name(), server.Server.write
    with Client(opensearch.URL) as client:
        client.indices.create(index=name, body=OLD["opensearch"]["definition"])
        for key, document in OLD["opensearch"]["documents"].items():
            client.index(index=name, id=key, body=document)

    def write_and_fail(*arguments):
        write(*arguments)
        raise TimeoutError

    monkeypatch.setattr(server, "SCANNED_AT_ONCE", 1)
    monkeypatch.setattr(writing, "BATCH_RECORDS", 1)
    with monkeypatch.context() as failing, pytest.raises(TimeoutError):  # noqa: PT012
        failing.setattr(server.Server, "write", write_and_fail)
        OpenSearch(opensearch.URL, name, ["metin"])
    words = OpenSearch(opensearch.URL, name, ["metin"])
    engines.callback(words.drop)
    assert [hit.record for hit in words.search()] == OLD["records"]
    assert words.search("deri", sort="fiyat").ids == ["a", "b"]
    words.add(SHORTER)
    assert words.search().ids == ["b", "a", "k#1"]


def test_a_pgvector_table_is_migrated_in_place(engines):
    require("postgres")
    name, old = (made := engines.vectors(2))._name, OLD["postgres"]
    with psycopg.connect(postgres.URL) as database:
        for place, key, line, vector in old["main"]:
            row = [place, key.encode(), line.encode(), vector]
            database.execute(f'INSERT INTO "{name}" VALUES (%s, %s, %s, %s)', row)
        for place, cell in old["cells"]:
            database.execute(f'INSERT INTO "{name}.cells" VALUES (%s, %s)', [place, cell.encode()])
        for table in (name, f"{name}.cells"):
            database.execute(f"COMMENT ON TABLE \"{table}\" IS '{old['comment']}'")
    made.close()
    near = Pgvector(postgres.URL, name, 2)
    page = near.search([1, 0])
    assert ([hit.record for hit in page], page.scores) == (OLD["records"], [1, 1, 0, -1])
    assert near.search([1, 0], where={"fiyat": {"$lt": 100}}).ids == ["a"]
    near.add(SHORTER, [[0, 1]])
    assert near.search([1, 0]).ids == ["b", "a", "k#1"]
    near.close()
