"""How building and searching grow from 100,000 records to a million, with default settings."""

from typing import Any

from timing import build_cost, in_fresh_process, race, rate

from erisim import KeywordIndex, VectorIndex
from erisim.datasets import clustered_vectors, zipf_corpus

SIZES = (100_000, 1_000_000)
DIMENSIONS, CLUSTERS, SPREAD = 128, 100, 2.0


def measure() -> dict[str, Any]:
    return {
        "sizes": SIZES,
        "keywords": [in_fresh_process(_keywords, size) for size in SIZES],
        "vectors": [in_fresh_process(_vectors, size) for size in SIZES],
    }


def _keywords(size: int) -> dict[str, float]:
    records, queries = zipf_corpus(size, queries=3000)
    index, cost = build_cost(lambda: KeywordIndex(records, ["metin"]))
    rate(index.search, queries[:1000])
    return {**cost, "query_ms": 1000 / race({"": index.search}, queries[1000:])[""]}


def _vectors(size: int) -> dict[str, float]:
    records, vectors, queries = clustered_vectors(
        size, DIMENSIONS, clusters=CLUSTERS, spread=SPREAD, queries=350
    )
    index, cost = build_cost(lambda: VectorIndex(records, vectors))
    return {**cost, "query_ms": 1000 / race({"": index.search}, queries)[""]}
