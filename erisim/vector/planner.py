"""Kaç kova açmak yeter? Açılmamış kovalarda kalan iyi sonuçları tahmin eden planlayıcı.

Bir kovadaki puanlar, temsilcinin sorguya benzerliği dolayında bir çan eğrisiyle dağılıyor sayılır.
Eğrinin k'ıncı puanı aşan payı, kovada süzgeçten geçen kayıt sayısıyla çarpılınca, o kovada
kalması beklenen iyi sonuç sayısı çıkar. Bunların toplamı yeterince küçülene dek kova açılır.
"""

import math

import numpy as np

from erisim.arrays import Floats, Ints, best_first
from erisim.streams import bulk_random
from erisim.vector.similarity import (
    COARSE_QUERY_BITS,
    COARSE_ROW_BITS,
    QueryVector,
    on_grid,
)
from erisim.vector.store import Ranked, Selection, Store

TARGET_RECALL = 0.98
# Yan yana duran satırları taramak, aynı sayıda benzerliği kova kova hesaplamaktan çok ucuzdur.
SCANNED_PER_BUCKET = 4
FIRST_PROBES = 4
GROWTH = 8

TRIAL_QUERIES, TRIAL_K, TRIAL_THINNING = 100, 10, 16
STRETCHES = [1 + step / 10 for step in range(10)] + [2.0, 2.5, 3.0, 4.0, 6.0, 10.0]
MIN_SPREAD = 1e-3

_Z = np.arange(-4 * 16, 8 * 16) / 16
_TAIL = np.array([math.erfc(z / math.sqrt(2)) / 2 for z in _Z])


class Planner:
    def __init__(self, store: Store, representatives: Floats, closeness: Floats, seed: int) -> None:
        """`closeness`, `store` sırasıyla, her vektörün kendi temsilcisine benzerliğidir."""
        sizes = np.diff(store.bounds)
        members = np.repeat(np.arange(len(sizes)), sizes)
        tightness = np.bincount(members, closeness, len(sizes)) / np.maximum(sizes, 1)
        centres = representatives * tightness[:, np.newaxis]
        self._centres = on_grid(centres, COARSE_ROW_BITS).astype(np.float32)
        variance = (1 - tightness**2) / representatives.shape[1]
        self._spreads = np.sqrt(np.maximum(variance, MIN_SPREAD**2))
        self._spreads *= self._calibrate(store, members, seed)

    def prefers_scan(self, matches: int, k: int) -> bool:
        return matches <= SCANNED_PER_BUCKET * max(len(self._centres), k)

    def search(
        self, selection: Selection, query: QueryVector, k: int, target_recall: float
    ) -> tuple[Ranked, int, int]:
        """En iyi k sonuç, puanlanan kayıt sayısı ve açılan kova sayısı."""
        means = self._means(query.fast)
        waiting = selection.counts.copy()

        order = (-means).argsort(kind="stable")
        order = order[waiting.take(order) > 0]
        enough = waiting.take(order).cumsum().searchsorted(4 * k) + 1
        opened = order[: max(enough, FIRST_PROBES)]
        rows, scores = selection.probe(opened.tolist(), query, k)
        probes = len(opened)
        waiting[opened] = 0

        while True:
            distances = (scores[-1] - means) / self._spreads
            needed = _needed(distances, waiting, k * (1 - target_recall))
            # Eşik yükseldikçe gereken kova azalır; bu yüzden hepsi birden açılmaz.
            opened = needed[: GROWTH * probes]
            if len(opened):
                new_rows, new_scores = selection.probe(opened.tolist(), query, k)
                rows, scores = (
                    np.concatenate([rows, new_rows]),
                    np.concatenate([scores, new_scores]),
                )
                rows, scores = best_first(rows, scores, k)
                probes += len(opened)
                waiting[opened] = 0
            if len(opened) == len(needed):
                return (rows, scores), len(selection.places) - int(waiting.sum()), probes

    def _means(self, query: Floats) -> Floats:
        means: Floats = self._centres.dot(on_grid(query, COARSE_QUERY_BITS))
        return means

    def _calibrate(self, store: Store, members: Ints, seed: int) -> float:
        """Gerçek puanlar çan eğrisinden geniş dağılabilir. Eğri, deneme sorguları hedef anmaya
        ulaşana dek genişletilir: hem bütün kayıtlarda hem de süzgeç taklidi bir örneklemde."""
        shuffled = bulk_random(seed).permutation(len(members))
        queries, others = shuffled[:TRIAL_QUERIES], shuffled[TRIAL_QUERIES:]
        stretch = STRETCHES[0]
        for places in (others, others[::TRIAL_THINNING]):
            if len(places) <= TRIAL_K:
                continue
            places = np.sort(places)
            counts = np.bincount(members[places], minlength=len(self._centres))
            trials = [
                ((scores[-1] - self._means(query)) / self._spreads, members[neighbours])
                for query, (neighbours, scores) in zip(
                    store.vectors[queries], _neighbours(store, queries, places), strict=True
                )
            ]
            enough = (s for s in STRETCHES if s >= stretch and _reaches_target(trials, counts, s))
            stretch = next(enough, STRETCHES[-1])
        return stretch


def _needed(distances: Floats, counts: Ints, allowed_misses: float) -> Ints:
    """Açılması gereken kovalar, en umut verenden başlayarak. Uzaklık, standart sapma sayısıdır."""
    order = distances.argsort(kind="stable")[::-1]
    counts = counts.take(order)
    misses = (counts * np.interp(distances.take(order), _Z, _TAIL)).cumsum()
    skipped = misses.searchsorted(allowed_misses, side="right")
    needed: Ints = order[skipped:][counts[skipped:] > 0][::-1]
    return needed


def _reaches_target(trials: list[tuple[Floats, Ints]], counts: Ints, stretch: float) -> bool:
    allowed = TRIAL_K * (1 - TARGET_RECALL)
    missed = 0
    for distances, homes in trials:
        closed = np.ones(len(counts), np.bool_)
        closed[_needed(distances / stretch, counts, allowed)] = False
        missed += int(closed[homes].sum())
    return missed <= allowed * len(trials)


def _neighbours(store: Store, queries: Ints, places: Ints) -> list[Ranked]:
    asked = on_grid(store.vectors[queries], COARSE_QUERY_BITS)
    best: list[Ranked] = [(places[:0], np.empty(0, np.float32))] * len(queries)
    for part in np.array_split(places, math.ceil(len(places) / 2**15)):
        scores = asked @ on_grid(store.vectors[part], COARSE_ROW_BITS).T
        best = [
            best_first(np.concatenate([rows, part]), np.concatenate([top, new]), TRIAL_K)
            for (rows, top), new in zip(best, scores, strict=True)
        ]
    return best
