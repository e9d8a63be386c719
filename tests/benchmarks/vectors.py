"""Filtered top ten with default settings, against Faiss's quickest way to a recall of 0.95."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any

import faiss
import numpy as np
from threadpoolctl import threadpool_limits
from timing import Search, overlap, profile, race, rate
from vector_sets import DIMENSIONS, SHAPES, SIZE, VectorSet, sentences, vector_set

from erisim import VectorIndex

K, RECALL = 10, 0.95
# A short turn would mostly time the refilling of the processor's cache after the last contender.
QUERIES, TRIAL, NEW_FILTERS = 1400, 100, 420
DATA = ("few_directions", "overlapping", "separated")
SHARES = (1, 0.5, 0.1, 0.01, 0.001)
LISTS, FEW_LISTS = (256, 512, 1024, 2048), (32, 64, 128, 256)
STEPS = {
    "filter": ["erisim.vector.index.VectorIndex._select"],
    "scoring": ["erisim.vector.store.Selection.scan", "erisim.vector.store.Selection.probe"],
    "edges": ["erisim.vector.index.unit_query", "erisim.vector.index.hits_of"],
}

# Takes where the filter's range starts, and returns a search under that filter.
Maker = Callable[[int], Search]


class Contest:
    """With `reduced`, Faiss keeps only that many of the vectors' strongest directions."""

    def __init__(self, data: VectorSet, lists: Sequence[int] = LISTS, reduced: int = 0) -> None:
        records, self.vectors, self.queries = data
        faiss.normalize_L2(self.vectors)
        faiss.normalize_L2(self.queries)
        self.lots, self.lists = np.array([record["kura"] for record in records], np.int32), lists
        self.kept, self.as_rows = self.vectors, lambda query: query[np.newaxis]
        if reduced:
            strongest = np.linalg.eigh(self.vectors.T @ self.vectors).eigenvectors[:, -reduced:]
            strongest = np.ascontiguousarray(strongest)
            self.kept = self.vectors @ strongest
            self.as_rows = lambda query: query[np.newaxis].dot(strongest)
        self.peers: dict[int, Any] = {}
        with threadpool_limits(2):  # Building is not timed here.
            self.ours = VectorIndex(records, self.vectors)
            for size in (0, *lists):
                layout = f"IVF{size},Flat" if size else "Flat"
                index = faiss.index_factory(self.kept.shape[1], layout, faiss.METRIC_INNER_PRODUCT)
                index.train(self.kept)
                index.add(self.kept)
                self.peers[size] = index

    def erisim(self, width: int, low: int) -> Search:
        where = {"kura": {"$gte": low, "$lt": low + width}} if width < len(self.lots) else None
        return partial(self.ours.search, where=where)

    def selecting(self, width: int, low: int, lists: int, probes: int, by_id: bool) -> Search:
        """Faiss skips, in its whole index, the rows that a bitmap or a list of ids leaves out."""
        settings = faiss.SearchParametersIVF(nprobe=probes) if lists else faiss.SearchParameters()
        selector = _selector(self._passing(width, low), by_id) if width < len(self.lots) else None
        settings.sel, index, as_rows = selector, self.peers[lists], self.as_rows
        # The default argument keeps the selector alive: Faiss holds only a pointer to it.
        return lambda query, _=selector: index.search(as_rows(query), K, params=settings)[1][0]

    def copying(self, width: int, low: int) -> Search:
        """Faiss scans a flat index of the passing rows alone."""
        rows = np.flatnonzero(self._passing(width, low))
        index, as_rows = faiss.IndexFlatIP(self.kept.shape[1]), self.as_rows
        index.add(self.kept.take(rows, axis=0))
        return lambda query: rows.take(index.search(as_rows(query), K)[1][0])

    def run(self, share: float) -> dict[str, Any]:
        width = round(share * len(self.lots))
        passing = np.flatnonzero(self._passing(width, 0))
        table = self.queries @ self.vectors[passing].T
        truths = [passing[np.argpartition(-scores, K)[:K]] for scores in table]

        def recall(make: Maker) -> float:
            results: list[Any] = list(map(make(0), self.queries))
            return overlap((getattr(each, "ids", each) for each in results), truths)

        def buckets(lists: int, probes: int) -> Maker:
            return partial(self.selecting, width, lists=lists, probes=probes, by_id=False)

        ways: dict[str, Maker] = {"copy": partial(self.copying, width), "bitmap": buckets(0, 0)}
        if recall(ways["copy"]) < RECALL:
            raise SystemExit("Faiss was left too few directions to reach the recall")
        if share <= 0.1:
            ways["ids"] = partial(self.selecting, width, lists=0, probes=0, by_id=True)
        for lists in self.lists if share >= 0.1 else ():  # Below that, most buckets are needed.
            probes = _least(lambda probes, lists=lists: recall(buckets(lists, probes)), lists)
            ways[f"{probes} of {lists} buckets"] = buckets(lists, probes)
        ours = partial(self.erisim, width)
        row = {"share": share, "recall": recall(ours)}
        row["reused"] = _against_the_best(ours, ways, lambda make: make(0), self.queries)
        if share < 1:
            row["new"] = _against_the_best(ours, ways, _anew, self.queries[:NEW_FILTERS])
        return row

    def _passing(self, width: int, low: int) -> Any:
        return (self.lots >= low) & (self.lots < low + width)


def measure() -> dict[str, Any]:
    results: dict[str, Any] = {}
    for name in DATA:
        results[name] = list(map(Contest(vector_set(name, QUERIES)).run, SHARES))
    # Our sketches read only the strong directions; Faiss can be set up to do so too.
    reduced = Contest(vector_set(DATA[0], QUERIES), reduced=SHAPES[DATA[0]][0])
    results["reduced"] = list(map(reduced.run, SHARES))
    real = Contest(sentences(QUERIES), FEW_LISTS)
    results["sentences"] = {**real.run(1), "shape": real.vectors.shape}
    contests = {DATA[0]: reduced, "sentences": real}
    widths = {name: contest.ours._everything.width for name, contest in contests.items()}
    sizes = {"size": SIZE, "dimensions": DIMENSIONS, "queries": QUERIES, "widths": widths}
    return {**sizes, "recall": RECALL, "lists": LISTS, **results}


def _against_the_best(
    ours: Maker, ways: dict[str, Maker], using: Callable[[Maker], Search], queries: Any
) -> dict[str, Any]:
    """A short trial picks Faiss's likeliest ways; the quickest of them in the race is the peer."""
    trial = {name: rate(using(make), queries[:TRIAL]) for name, make in ways.items()}
    finalists = sorted(trial, key=trial.__getitem__)[-3:]
    search = using(ours)
    rates = race({"erisim": search, **{n: using(ways[n]) for n in finalists}}, queries)
    best = max(finalists, key=rates.__getitem__)
    steps = profile(search, queries, STEPS)
    return {"erisim": rates["erisim"], "faiss": rates[best], "way": best, "profile": steps}


def _anew(make: Maker) -> Search:
    starts = count(1)
    return lambda query: make(next(starts))(query)


def _selector(mask: Any, by_id: bool) -> Any:
    if by_id:
        return faiss.IDSelectorArray(np.flatnonzero(mask))
    return faiss.IDSelectorBitmap(np.packbits(mask, bitorder="little"))


def _least(recall: Callable[[int], float], most: int) -> int:
    """The smallest setting, from 1 to `most`, that reaches the recall."""
    low, high = 0, 1
    while high < most and recall(high) < RECALL:
        low, high = high, min(2 * high, most)
    while high - low > max(1, high // 50):
        middle = (low + high) // 2
        low, high = (low, middle) if recall(middle) >= RECALL else (middle, high)
    return high
