"""Yazılan bir metnin ilk k kaydı, yaygın sözcüklerin uzun listeleri okunmadan nasıl bulunur?

Listeler, üst sınırı büyük olandan başlayarak toplanır. Kalanların verebileceği puan küçülünce, ilk
k'ya hâlâ girebilecek birkaç kayıt onlarda yalnız aranır (Turtle ve Flood, 1995). Toplama sırası
değişmediği için puanlar, düz toplamınkilerle son bitine dek aynıdır.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from erisim.search.lists import LOOKUP_COST, ScoredList
from erisim.search.ranking import SAFETY, Ranking
from erisim.support.arrays import Floats, Ints, Mask, best_first, keep, kth_largest

# Bundan kısa bir listeyi toplamak, atlanıp atlanamayacağına bakmaktan ucuzdur.
LONG_FROM = 2**12
# Kalan listelerin üst sınırı eşiğin bu kadarına inince adaylar yeterince azalmış olur.
CUT_SHARE = 0.4
# Eşik, güçlü bir listenin en çok bu kadar kaydına bakılarak bulunur.
SAMPLED = 2**13


def summed_top(lists: Sequence[ScoredList], matched: Mask, k: int, prune: bool) -> Ranking:
    """Yalnız `matched` kayıtları sonuç olabilir."""
    remaining = [*accumulate([each.bound for each in reversed(lists)], initial=0.0)][::-1]
    totals, cost, floor = np.zeros(len(matched)), 0, _Floor(matched, k)
    for at, each in enumerate(lists):
        # Eşik, toplanmış listelerin üst sınırını aşamaz.
        may_cut = remaining[at] < CUT_SHARE * (remaining[0] - remaining[at])
        if prune and may_cut and each.count >= LONG_FROM:
            least = floor.of(totals, lists[:at])
            if remaining[at] < CUT_SHARE * least:
                rows = _reaching(totals, least - remaining[at], matched)
                if LOOKUP_COST * len(rows) < sum([rest.count for rest in lists[at:]]):
                    return _finished(lists[at:], remaining[at + 1 :], rows, totals, k, cost)
                prune = False
        each.add_to(totals)
        cost += each.merged or each.count
    candidates = int(np.count_nonzero(matched))
    least = floor.of(totals, lists) if candidates > LONG_FROM else 0
    rows = _reaching(totals, least, matched) if least else matched.nonzero()[0]
    return Ranking(*best_first(rows, totals.take(rows), k), cost, candidates, "exhaustive")


class _Floor:
    """k'ıncı kaydın puanı için bir alt sınır: güçlü bir listedeki k'ıncı kaydın şimdiki puanı."""

    def __init__(self, matched: Mask, k: int) -> None:
        self._matched, self._k = matched, k
        self._rows: Ints = np.zeros(0, np.intp)

    def of(self, totals: Floats, added: Sequence[ScoredList]) -> float:
        for each in added if len(self._rows) < self._k else ():
            if each.count >= self._k:
                rows = each.first_rows(SAMPLED).astype(np.intp)
                self._rows = rows.compress(self._matched.take(rows))
                if len(self._rows) >= self._k:
                    break
        return max(kth_largest(totals.take(self._rows), self._k), 0) * SAFETY


def _reaching(totals: Floats, least: float, matched: Mask) -> Ints:
    reaching = totals >= least
    reaching &= matched
    return reaching.nonzero()[0]


def _finished(
    lists: Sequence[ScoredList],
    remaining: list[float],
    rows: Ints,
    totals: Floats,
    k: int,
    cost: int,
) -> Ranking:
    scores, candidates, left = totals.take(rows), len(rows), remaining[0] + lists[0].bound
    for each, after in zip(lists, remaining, strict=True):
        if len(rows) > 2 * k:
            rows, scores = keep(scores >= kth_largest(scores, k) * SAFETY - left, rows, scores)
        scores, cost, left = scores + each.lookup(rows), cost + len(rows), after
    return Ranking(*best_first(rows, scores, k), cost, candidates, "pruned")
