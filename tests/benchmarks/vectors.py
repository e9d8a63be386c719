"""Filtered top ten at a recall of 0.95, against each way that Faiss offers to do it."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import faiss
import numpy as np
from threadpoolctl import threadpool_limits
from timing import Search, overlap, race, rate

from erisim import VectorIndex
from erisim.datasets import clustered_vectors

SIZE, DIMENSIONS, K, RECALL = 200_000, 128, 10, 0.95
# A short turn would mostly time the refilling of the processor's cache after the last contender.
QUERIES, TRIAL, NEW_FILTERS = 2100, 40, 420
# Clusters and spread. In the second set one bucket can hold a query's whole answer, so little is
# left to measure but the fixed cost of a call.
DATA = {"overlapping": (100, 2.0), "separated": (1000, 1.25)}
SHARES = (1, 0.5, 0.1, 0.01, 0.001)
LISTS = (256, 512, 1024, 2048)
TARGETS = [step / 100 for step in range(50, 101)]

# Takes where the filter's range starts, and returns a search under that filter.
Maker = Callable[[int], Search]


class Contest:
    def __init__(self, clusters: int, spread: float) -> None:
        records, self.vectors, self.queries = clustered_vectors(
            SIZE, DIMENSIONS, clusters=clusters, spread=spread, queries=QUERIES
        )
        faiss.normalize_L2(self.vectors)
        faiss.normalize_L2(self.queries)
        self.lots = np.array([record["kura"] for record in records], np.int32)
        self.peers: dict[int, Any] = {}
        with threadpool_limits(2):  # Building is not timed here.
            self.ours = VectorIndex(records, self.vectors)
            for lists in (0, *LISTS):
                layout = f"IVF{lists},Flat" if lists else "Flat"
                index = faiss.index_factory(DIMENSIONS, layout, faiss.METRIC_INNER_PRODUCT)
                index.train(self.vectors)
                index.add(self.vectors)
                self.peers[lists] = index

    def erisim(self, width: int, low: int, **options: Any) -> Search:
        where = {"kura": {"$gte": low, "$lt": low + width}} if width < SIZE else None
        return partial(self.ours.search, where=where, **options)

    def faiss(self, width: int, low: int, lists: int, probes: int, by_id: bool = False) -> Search:
        settings = faiss.SearchParametersIVF(nprobe=probes) if lists else faiss.SearchParameters()
        selector = None
        if width < SIZE:
            selector = _selector((self.lots >= low) & (self.lots < low + width), by_id)
        settings.sel, index = selector, self.peers[lists]
        # The default argument keeps the selector alive: Faiss holds only a pointer to it.
        return lambda query, _=selector: index.search(query[np.newaxis], K, params=settings)[1][0]

    def run(self, share: float) -> dict[str, Any]:
        width = round(share * SIZE)
        passing = np.flatnonzero(self.lots < width)
        exact = self.vectors[passing].astype(np.float64)
        truths = [passing[np.argpartition(-(exact @ query), K)[:K]] for query in self.queries]

        def recall(make: Maker) -> float:
            results: list[Any] = list(map(make(0), self.queries))
            return overlap((getattr(each, "ids", each) for each in results), truths)

        def ours(step: int) -> Maker:
            return partial(self.erisim, width, target_recall=TARGETS[step - 1])

        def fixed(probes: int) -> Maker:
            return partial(self.erisim, width, plan="in-index", probes=probes)

        def peer(lists: int, probes: int, by_id: bool = False) -> Maker:
            return partial(self.faiss, width, lists=lists, probes=probes, by_id=by_id)

        step = _least(lambda step: recall(ours(step)), len(TARGETS))
        probes = _least(lambda probes: recall(fixed(probes)), len(self.ours.representatives))
        settings = {f"target_recall={TARGETS[step - 1]}": ours(step), f"{probes=}": fixed(probes)}
        own_speeds = race({name: make(0) for name, make in settings.items()}, self.queries)
        setting = max(own_speeds, key=own_speeds.__getitem__)
        speeds = {(0, 0): rate(peer(0, 0)(0), self.queries[:TRIAL])}
        for lists in LISTS:
            probes = _least(lambda probes, lists=lists: recall(peer(lists, probes)), lists)
            speeds[lists, probes] = rate(peer(lists, probes)(0), self.queries)
        best = max(speeds, key=speeds.__getitem__)
        makers = {
            "erisim": settings[setting],
            "default": partial(self.erisim, width),
            "faiss": peer(*best),
        }
        if share <= 0.1:  # With more rows than that it is far behind the IVF index.
            makers["faiss_ids"] = peer(0, 0, by_id=True)
        reused = {name: make(0) for name, make in makers.items()}
        row = {"share": share, "setting": setting, "lists_and_probes": best}
        row["recall"] = {name: recall(make) for name, make in makers.items()}
        row["reused"] = race(reused, self.queries)
        if share < 1:
            fresh = {name: _anew(make) for name, make in makers.items() if name != "default"}
            row["new"] = race(fresh, self.queries[:NEW_FILTERS])
        return row


def measure() -> dict[str, Any]:
    results = {name: list(map(Contest(*shape).run, SHARES)) for name, shape in DATA.items()}
    sizes = {"size": SIZE, "dimensions": DIMENSIONS, "queries": QUERIES, "data": DATA}
    return {**sizes, "recall": RECALL, "lists": LISTS, **results}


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
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if recall(middle) >= RECALL else (middle, high)
    return high
