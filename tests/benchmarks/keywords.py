"""BM25 top ten, from query text to hits."""

from collections import Counter
from math import log
from typing import Any

import numpy as np
from indexing import DOCUMENTS, Records, build_bm25s, build_erisim, build_tantivy
from timing import Search, race

from erisim.datasets import zipf_corpus

K, CHECKED, FIRST, WARMING, TIMED = 10, 50, 140, 1000, 3500


def measure() -> dict[str, Any]:
    records, queries = zipf_corpus(DOCUMENTS, queries=FIRST + WARMING + TIMED)
    ours, index = build_erisim(records), build_tantivy(records)
    engine, searcher = build_bm25s(records, "numba"), index.searcher()

    def with_tantivy(query: str) -> Any:
        return searcher.search(index.parse_query(query, ["metin"]), K, count=False).hits

    def with_bm25s(query: str) -> Any:
        return engine.retrieve([query.split()], k=K, show_progress=False).documents[0]

    with_bm25s(queries[-1])  # Compiles it.
    contenders: dict[str, Search] = {
        "erisim": ours.search,
        "tantivy": with_tantivy,
        "bm25s": with_bm25s,
    }
    first = race(contenders, queries[:FIRST])
    race(contenders, queries[FIRST:-TIMED])
    # A second index, or the exhaustive path would find every list already scored.
    other = build_erisim(records)
    contenders["exhaustive"] = lambda query: other.search(query, prune=False)
    rates = race(contenders, queries[-TIMED:])

    checked = queries[-CHECKED:]
    rankings = {
        "erisim": [ours.search(query).ids for query in checked],
        "tantivy": [[address.doc for _, address in with_tantivy(query)] for query in checked],
        "bm25s": [with_bm25s(query) for query in checked],
    }
    truths = _plain_scan(records, checked)
    right = {name: _share_in_top(found, truths) for name, found in rankings.items()}
    if right["erisim"] < 1:
        raise SystemExit("erisim's results differ from the plain scan's")
    sizes = {"documents": DOCUMENTS, "first_queries": FIRST, "timed": TIMED, "checked": CHECKED}
    return {**sizes, "rates": rates, "first_rates": first, "right": right}


def _plain_scan(records: Records, queries: list[str]) -> list[Any]:
    wanted = {term for query in queries for term in query.split()}
    counts: dict[str, dict[int, int]] = {term: {} for term in wanted}
    lengths = np.zeros(len(records))
    for row, record in enumerate(records):
        words = record["metin"].split()
        lengths[row] = len(words)
        for term, tf in Counter(filter(wanted.__contains__, words)).items():
            counts[term][row] = tf
    truths, norms = [], 1.2 * (0.25 + 0.75 * lengths / lengths.mean())
    for query in queries:
        scores = np.zeros(len(records))
        for term in query.split():
            rows, tfs = np.array(list(counts[term].items())).T
            idf = log(1 + (len(records) - len(rows) + 0.5) / (len(rows) + 0.5))
            scores[rows] += idf * tfs * 2.2 / (tfs + norms[rows])
        truths.append(scores)
    return truths


def _share_in_top(rankings: list[Any], truths: list[Any]) -> float:
    """Any document that ties with the tenth counts as right."""
    shares = []
    for rows, scores in zip(rankings, truths, strict=True):
        best = np.sort(scores[scores > 0])[-K:]
        shares.append((scores[list(rows)] >= best[0] - 1e-9).sum() / len(best))
    return float(np.mean(shares))
