"""Puanlanmış geçiş listesi: bir terimin bir alanda, her belgeye kaç puan verdiği."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from operator import and_, or_

import numpy as np

from erisim.support.arrays import Bits, Floats, Ints, Mask, is_among, keep, unpacked_bits

# Belgelerin en az sekizde birinde geçen terimin puanları belge başına bir tabloya da yazılabilir.
DENSE_SHARE = 8
# Bir belgeyi listede ikili aramayla bulmak, tabloya aşağı yukarı bu kadar geçiş yazmaya denktir.
LOOKUP_COST = 16


class ScoredList:
    """Artan belge numaraları, puanları ve bu puanların üst sınırı.

    `label`, üst sınırları eşit listeleri sıralar. Liste başka listeler birleştirilerek kurulduysa
    `merged`, bunun için okunan geçiş sayısıdır. `documents` verilmezse tablo hiç kurulmaz.
    """

    __slots__ = (
        "_by_row",
        "_spent",
        "_table_size",
        "bound",
        "count",
        "label",
        "merged",
        "rows",
        "scores",
    )

    def __init__(
        self,
        rows: Ints,
        scores: Floats,
        documents: int | None,
        label: tuple[str, ...] = (),
        merged: int = 0,
    ) -> None:
        self.label, self.merged, self.count = label, merged, len(rows)
        self.rows, self.scores = rows.astype(np.int32, copy=False), scores
        self.bound: float = scores.item(scores.argmax()) if len(scores) else 0.0
        self._table_size = documents if documents and len(rows) * DENSE_SHARE >= documents else 0
        self._spent = 0
        self._by_row: Floats | None = None

    @property
    def size(self) -> int:
        """Bellekte tutabileceği baytlar."""
        return 12 * len(self.rows) + 8 * self._table_size

    @property
    def bits(self) -> Bits | None:
        """Liste saklıyorsa, her belge için bir bit: listede mi?"""
        return None

    def first_rows(self, count: int) -> Ints:
        return self.rows[:count]

    def add_to(self, totals: Floats) -> None:
        if self.count == len(totals):
            totals += self.scores
        else:
            np.add.at(totals, self.rows, self.scores)

    def mark(self, mask: Mask) -> None:
        mask[self.rows] = True

    def lookup(self, rows: Ints) -> Floats:
        """Yalnız bu belgelerin puanları; aradaki geçişler okunmaz. Listede olmayan sıfır alır."""
        if (table := self._table(len(rows))) is not None:
            return table.take(rows)
        places = self.rows.searchsorted(rows)
        found = self.rows.take(places, mode="clip") == rows
        scores: Floats = self.scores.take(places, mode="clip") * found
        return scores

    def holds(self, rows: Ints) -> Mask:
        """Bu belgelerin hangileri listede?"""
        if (table := self._table(len(rows))) is not None:
            return ~np.signbit(table.take(rows))
        return is_among(rows, self.rows)

    def intersect(self, rows: Ints, scores: Floats) -> tuple[Ints, Floats]:
        """Adaylardan listede olanlar ve buradaki puanları da eklenmiş toplamları."""
        if len(rows) == 1:  # Tek adayda NumPy'ı çağırmak, aramanın kendisinden uzun sürer.
            row, own_rows = rows.item(), self.rows.data
            place = bisect_left(own_rows, row)
            if place == len(own_rows) or own_rows[place] != row:
                return rows[:0], scores[:0]
            return rows, scores + self.scores.item(place)
        if (table := self._table(len(rows))) is not None:
            own = table.take(rows)
            return keep(~np.signbit(own), rows, scores + own)
        places = self.rows.searchsorted(rows)
        kept = (self.rows.take(places, mode="clip") == rows).nonzero()[0]
        if not len(kept):  # Seyrek sözcüklerde en sık böyle biter.
            return rows[:0], scores[:0]
        return rows.take(kept), scores.take(kept) + self.scores.take(places.take(kept))

    def _table(self, lookups: int) -> Floats | None:
        """Tablo, yoklamalar onu kurmak kadar tutunca kurulur; az sorulan listeye hiç gerekmez."""
        if self._by_row is None and self._table_size:
            self._spent += LOOKUP_COST * lookups
            if self._spent >= self._table_size:
                # Eksi sıfır toplamı değiştirmez, ama listede olup sıfır puan alandan ayırt edilir.
                table = np.full(self._table_size, -0.0)
                table[self.rows] = self.scores
                self._by_row = table
        return self._by_row

    def only(self, mask: Mask) -> "ScoredList":
        """Üst sınır değişmez; listeler süzülse de süzülmese de aynı sırayla toplanır."""
        rows, scores = keep(mask.take(rows := self.rows), rows, self.scores)
        narrowed = ScoredList(rows, scores, self._table_size, self.label, self.merged)
        narrowed.bound = self.bound
        return narrowed


class Totals:
    """Belge başına bir puan. Kaç liste eklenirse eklensin kapladığı yer aynıdır."""

    def __init__(self, documents: int) -> None:
        self.scores, self.matched = np.zeros(documents), np.zeros(documents, np.bool_)
        self.read = 0

    def add(self, each: ScoredList) -> None:
        each.add_to(self.scores)
        self._count(each)

    def raise_to(self, each: ScoredList) -> None:
        self.scores[each.rows] = np.maximum(self.scores[each.rows], each.scores)
        self._count(each)

    def as_list(self) -> ScoredList:
        rows = self.matched.nonzero()[0]
        return ScoredList(rows, self.scores[rows], len(self.scores), merged=self.read)

    def _count(self, each: ScoredList) -> None:
        each.mark(self.matched)
        self.read += each.merged or each.count


def summed(lists: list[ScoredList], documents: int) -> Totals:
    totals = Totals(documents)
    for each in lists:
        totals.add(each)
    return totals


def union(lists: Sequence[ScoredList], documents: int) -> Mask:
    dense = [bits for each in lists if (bits := each.bits) is not None]
    mask = unpacked_bits(reduce(or_, dense), documents) if dense else np.zeros(documents, np.bool_)
    for each in lists:
        if each.bits is None:
            each.mark(mask)
    return mask


def common(lists: Sequence[ScoredList], documents: int) -> Ints:
    """Listelerin hepsinde bulunan belgeler, artan sırayla."""
    dense = [bits for each in lists if (bits := each.bits) is not None]
    if len(dense) == len(lists):
        return unpacked_bits(reduce(and_, dense), documents).nonzero()[0]
    shortest, *others = sorted(lists, key=lambda each: each.count)
    rows = shortest.rows
    for each in others:
        rows = rows.compress(each.holds(rows))
    return rows
