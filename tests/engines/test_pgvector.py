"""Pgvector's neighbours, held to a plain scan; and its manners in a shared database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import fmean

import numpy as np
import psycopg
import pytest

from checker.needs import require
from erisim import VectorIndex
from erisim.datasets import clustered_vectors
from erisim.engines import Pgvector
from erisim.engines.postgres import planning
from erisim.engines.postgres.tables import Tables
from servers.postgres import URL


@pytest.fixture
def database():
    require("postgres")
    with psycopg.connect(URL, autocommit=True) as connection:
        yield connection


def test_a_small_table_gives_the_scans_scores_ties_and_zero_vectors(engines):
    records, vectors, queries = clustered_vectors(200, 8, queries=5)
    vectors[[3, 150]] = 0
    vectors[90] = vectors[7]
    near, truth = engines.vectors(8), VectorIndex(records, vectors)
    near.add(iter(records), iter(vectors))
    for query in [*queries, vectors[7], np.zeros(8)]:
        found, expected = near.search(query, None), truth.search(query, None, plan="scan")
        assert (found.ids, found.total) == (expected.ids, expected.total)
        assert found.scores == pytest.approx(expected.scores, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("clusters", [100, 0])
def test_recall_holds_and_the_list_is_full_at_every_selectivity(engines, clusters, monkeypatch):
    records, vectors, queries = clustered_vectors(12_000, 64, clusters=clusters, queries=20)
    sides = vectors @ queries[0] < 0
    records = [{**each, "uzak": bool(side)} for each, side in zip(records, sides, strict=True)]
    near, truth = engines.vectors(64), VectorIndex(records, vectors, buckets=1)
    near.add(records, vectors)
    # As in a table a hundred times the size, where even narrow filters are walked.
    monkeypatch.setattr(planning, "SCANNED", 50)
    plans = set()
    for where in [
        None,
        {"uzak": True},
        *({"kura": {"$lt": n}} for n in (6000, 1200, 120, 60, 12, 4)),
    ]:
        recalls = []
        for query in queries:
            found = near.search(query, where=where)
            expected = truth.search(query, where=where, plan="scan")
            assert (len(found), found.total) == (len(expected), expected.total)
            recalls.append(len(set(found.ids) & set(expected.ids)) / len(expected))
            plans.add(found.plan)
        assert fmean(recalls) >= 0.95, where
    assert plans == {"in-index", "scan"}


def test_a_walk_that_comes_up_short_falls_back_to_the_scan(engines, monkeypatch):
    for name, value in {"SCANNED": 20, "BEAM": 10, "SPARE": 0, "MOST_VISITED": 1}.items():
        monkeypatch.setattr(planning, name, value)
    records, vectors, (query,) = clustered_vectors(600, 8, queries=1)
    near = engines.vectors(8)
    near.add(records, vectors)
    assert near.search(query).plan == "in-index"
    farthest = VectorIndex(records, vectors).search(query, None).ids[-30:]
    page = near.search(query, where={"id": farthest})
    assert (page.ids, page.plan, page.total) == (farthest[:10], "scan", 30)


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        ([[1, 0]], "2 kayıt için 1 vektör"),
        (iter([[1, 0]]), "'b' kaydına gelindiğinde vektörler bitti"),
        ([[1, 0], [np.nan, 1]], "'b' kaydının vektörü NaN"),
        ([[1, 0], [1, 2, 3]], r"'b' kaydının vektörünün biçimi \(3,\).*2 boyutlu"),
        ([[1, 0], ["1", "2"]], "'b' kaydının vektörü gerçel"),
    ],
)
def test_a_bad_vector_is_reported_by_id_and_its_batch_is_not_loaded(engines, vectors, message):
    near = engines.vectors(2)
    with pytest.raises((TypeError, ValueError), match=message):
        near.add([{"id": "a"}, {"id": "b"}], vectors)
    assert len(near) == 0


def test_what_the_engine_cannot_do_is_refused_by_name(engines):
    near = engines.vectors(2)
    for call, message in [
        (lambda: engines.vectors(2001), "2000 boyutu"),
        (lambda: Pgvector(URL, near._name, 3), "'dimensions': 2.*istenen boyut 3"),
        (lambda: near.search([1, 0], plan="post-filter"), "bilinmeyen plan"),
        (lambda: near.search([1, 0], target_recall=0.9), "target_recall"),
        (lambda: near.search([1, 0, 0]), "2 boyutlu"),
        (lambda: near.add([{"id": 1}], iter([[1, 0], [0, 1]])), "kayıtlardan fazla"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            call()


def test_a_strangers_table_is_never_written_or_dropped(engines, database):
    near = engines.vectors(2)
    near.drop()
    for call in (lambda: near.add([{"id": 1}], [[1, 0]]), lambda: near.search([1, 0])):
        with pytest.raises(LookupError, match="silinmiş"):
            call()
    database.execute(f'CREATE TABLE "{near._name}" AS SELECT 1 AS id')
    try:
        for call in (lambda: Pgvector(URL, near._name, 2), lambda: near.delete([1]), near.drop):
            with pytest.raises(ValueError, match="dokunulmadı"):
                call()
        assert database.execute(f'TABLE "{near._name}"').fetchall() == [(1,)]
    finally:
        database.execute(f'DROP TABLE "{near._name}"')


def test_credentials_and_tls_settings_reach_the_client(engines):
    name, bare = engines.vectors(2)._name, URL.replace(":erisim@", "@")
    near = Pgvector(bare, name, 2, password="erisim")
    assert (len(near), "erisim" in repr(engines.vectors(2))) == (0, False)
    near.close()
    with pytest.raises(ConnectionError, match="password authentication failed") as caught:
        Pgvector(bare, name, 2, password="yanlis")
    assert "yanlis" not in str(caught.value)
    with pytest.raises(ConnectionError, match="SSL was required"):
        Pgvector(URL, name, 2, sslmode="require")


def test_a_lost_connection_and_a_time_out_are_named_and_the_next_call_works(engines, database):
    label = engines.name()
    near = engines.vectors(2, application_name=label, options="-c lock_timeout=2000")
    near.add([{"id": 1}], [[1, 0]])
    ours = "FROM pg_stat_activity WHERE application_name = %s"
    database.execute(f"SELECT pg_terminate_backend(pid, 10000) {ours}", [label])
    with pytest.raises(ConnectionError, match="bağlantı"):
        near.search([1, 0])
    with database.transaction():
        database.execute(f'LOCK "{near._name}"')
        with pytest.raises(TimeoutError, match="zamanında"):
            near.search([1, 0])
    assert near.search([1, 0]).ids == [1]


def test_a_reader_does_not_wait_for_the_index_to_be_built(engines, monkeypatch):
    monkeypatch.setattr(planning, "SCANNED", 1)
    near, build, found = engines.vectors(2, build_memory="96MB"), Tables.build_graph, []

    def build_and_look(tables, memory):
        build(tables, memory)
        names = ("maintenance_work_mem", "max_parallel_maintenance_workers")
        found.extend(tables.value("SELECT current_setting(%s)", [name]) for name in names)
        found.append(pool.submit(near.search, [1, 0]).result(10).ids)

    monkeypatch.setattr(Tables, "build_graph", build_and_look)
    with ThreadPoolExecutor(1) as pool:
        near.add([{"id": 1}, {"id": 2}], [[1, 0], [0, 1]])
    assert found == ["96MB", "0", [1, 2]]
    with pytest.raises(ValueError, match="build_memory"):
        engines.vectors(2, build_memory="çok")


@pytest.mark.parametrize(("version", "waits"), [((0, 8, 1), True), ((0, 8, 4), False)])
def test_where_pgvector_could_corrupt_its_graph_no_insert_runs_beside_a_vacuum(
    engines, database, monkeypatch, version, waits
):
    monkeypatch.setattr(Tables, "_pgvector_version", lambda _: version)
    near = engines.vectors(2, options="-c lock_timeout=300")
    with database.transaction(), suppress(TimeoutError):
        database.execute(f'LOCK "{near._name}" IN SHARE UPDATE EXCLUSIVE MODE')  # As VACUUM does.
        near.add([{"id": 1}], [[1, 0]])
    assert len(near) == (not waits)


def test_writers_on_several_connections_and_threads_lose_nothing(engines):
    near = engines.vectors(2)
    other = Pgvector(URL, near._name, 2)

    def write(number):
        (near, other)[number % 2].add([{"id": "ortak"}, {"id": number}], [[1, 0], [0, 1]])
        return near.search([1, 0], 1).ids

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(write, range(20))) == [["ortak"]] * 20
    other.close()
    assert len(near) == 21
