"""Sketches only rule vectors out: they never change a result."""

import numpy as np
import pytest

from erisim import VectorIndex
from erisim.datasets import clustered_vectors
from erisim.vector.similarity import unit_query, unit_rows
from erisim.vector.sketch import sketch

SIZE, STRONG, DIMENSIONS = 12_000, 12, 96
RECORDS, POINTS, ASKED = clustered_vectors(SIZE, STRONG, clusters=100, queries=12)
RANDOM = np.random.RandomState(0)
BASIS = np.linalg.qr(RANDOM.standard_normal((DIMENSIONS, DIMENSIONS)))[0]
VECTORS = POINTS @ BASIS[:STRONG] + 0.06 * RANDOM.standard_normal((SIZE, DIMENSIONS))
VECTORS[100:400] = VECTORS[0]  # More ties than a short list holds.
VECTORS[400:700] = VECTORS[1] + 1e-6 * RANDOM.standard_normal((300, DIMENSIONS))
VECTORS[700:720] = RANDOM.standard_normal((20, DIMENSIONS - STRONG)) @ BASIS[STRONG:]
VECTORS[720:730] = 0
# Like the records; records themselves, the odd ones too; and wholly outside the strong directions.
QUERIES = [*ASKED @ BASIS[:STRONG], *VECTORS[[0, 1, 2, 700]], -VECTORS[3], *BASIS[-3:]]


@pytest.fixture(scope="module")
def index():
    made = VectorIndex(RECORDS, VECTORS)
    assert made._everything.width <= DIMENSIONS // 4
    return made


def test_two_sketches_never_understate_a_score():
    units = unit_rows(VECTORS)
    sketches = sketch(units)
    for query in QUERIES:
        exact = unit_query(query, DIMENSIONS).exact
        assert (sketches.table @ sketches.of(exact) >= units @ exact).all()


@pytest.mark.parametrize("matches", [SIZE, 5000, 500])
@pytest.mark.parametrize("k", [1, 10, 350])
def test_a_scan_equals_a_sort_of_every_score(index, matches, k):
    rows = np.flatnonzero([record["kura"] < matches for record in RECORDS] & VECTORS.any(axis=1))
    units = unit_rows(VECTORS[rows]).astype(np.float64)
    for query in QUERIES:
        scores = units @ unit_query(query, DIMENSIONS).exact
        expected = rows[np.argsort(-scores, kind="stable")[:k]].tolist()
        assert index.search(query, k, where={"kura": {"$lt": matches}}, plan="scan").ids == expected


@pytest.mark.parametrize(
    "plan",
    [{"plan": "in-index"}, {"plan": "in-index", "probes": 9}, {"plan": "post-filter", "probes": 9}],
    ids=str,
)
def test_buckets_give_what_they_give_without_sketches(index, plan, monkeypatch):
    monkeypatch.setattr("erisim.vector.index.sketch", lambda vectors: None)
    plain = VectorIndex(RECORDS, VECTORS)
    for where in (None, {"kura": {"$lt": 5000}}, {"kume": {"$lt": 30}}, {"kura": {"$lt": 50}}):
        for query in QUERIES:
            assert index.search(query, where=where, **plan) == plain.search(
                query, where=where, **plan
            )


@pytest.mark.parametrize("clusters", [0, 10], ids=["every direction", "tight clusters"])
def test_there_is_no_sketch_where_it_would_rule_out_too_little(clusters):
    _, vectors, _ = clustered_vectors(SIZE, DIMENSIONS, clusters=clusters, spread=0.2)
    assert sketch(unit_rows(vectors)) is None
