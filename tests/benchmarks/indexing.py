"""Building a keyword index from raw text, each engine in a process of its own."""

from collections.abc import Callable
from typing import Any

import bm25s
import tantivy
from timing import build_cost, in_fresh_process

from erisim import KeywordIndex
from erisim.datasets import zipf_corpus

DOCUMENTS = 200_000
REPEATS = 3

Records = list[dict[str, Any]]


def build_erisim(records: Records) -> KeywordIndex:
    return KeywordIndex(records, ["metin"])


def build_bm25s(records: Records, backend: str = "numpy") -> Any:
    texts = [record["metin"] for record in records]
    engine = bm25s.BM25(k1=1.2, b=0.75, backend=backend, auto_compile=backend == "numba")
    engine.index(bm25s.tokenize(texts, stopwords=None, show_progress=False), show_progress=False)
    return engine


def build_tantivy(records: Records) -> Any:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("metin")
    index = tantivy.Index(schema.build())
    # Room for a single segment: the fastest to search, and it keeps the record order.
    writer = index.writer(heap_size=1_000_000_000, num_threads=1)
    for record in records:
        writer.add_document(tantivy.Document(metin=record["metin"]))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


BUILDERS: dict[str, Callable[[Records], Any]] = {
    "erisim": build_erisim,
    "bm25s": build_bm25s,
    "tantivy": build_tantivy,
}


def measure() -> dict[str, Any]:
    runs = [{name: in_fresh_process(_cost, name) for name in BUILDERS} for _ in range(REPEATS)]
    costs = {name: sorted((run[name] for run in runs), key=_seconds) for name in BUILDERS}
    return {"documents": DOCUMENTS, **{name: each[REPEATS // 2] for name, each in costs.items()}}


def _seconds(cost: dict[str, float]) -> float:
    return cost["seconds"]


def _cost(name: str) -> dict[str, float]:
    records, _ = zipf_corpus(DOCUMENTS)
    return build_cost(lambda: BUILDERS[name](records))[1]
