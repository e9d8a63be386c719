"""Bir yazılış kümesi ya da böyle kümelerden bir öbek, hangi belgelerde kaç kez geçiyor?"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from erisim.collection.lexicon import Forms
from erisim.keyword.postings import Postings
from erisim.support.arrays import Ints, Mask, offsets, spread
from erisim.support.lazy import lazy

Pattern = tuple[Forms, ...]
"""Yan yana sözcükler; her biri kendi kümesindeki yazılışlardan biri olmalıdır."""


class SearchedField(Protocol):
    """Aramanın bir alandan bekledikleri; alan tek bölütte de olabilir, birkaçına dağılmış da."""

    @property
    def word_counts(self) -> Ints: ...
    @property
    def lengths(self) -> Ints:
        """Her belgenin, bileşikler dahil belirteç sayısı."""

    @property
    def posting_count(self) -> int: ...
    def occurrences(self, patterns: tuple[Pattern, ...]) -> tuple[Ints, Ints]: ...
    def counts_within(self, numbers: range, allowed: Mask) -> Ints: ...


@dataclass(frozen=True, eq=False)
class TextField:
    """Bir alanın ters dizini, her yerdeki yazılışın numarası ve belgelerin sözcük sayıları."""

    postings: Postings
    terms: Ints
    word_counts: Ints

    @property
    def lengths(self) -> Ints:
        return self.postings.lengths

    @property
    def posting_count(self) -> int:
        return len(self.postings.rows)

    def counts(self) -> Ints:
        """Her yazılış bu alanda kaç kez geçiyor?"""
        return np.diff(self.postings.bounds[self.postings.starts]).astype(np.int64)

    def terms_in(self, rows: Ints) -> Ints:
        """Bu belgelerin yazılışları, uç uca."""
        return self.terms[spread(self._first_places[rows], self.postings.lengths[rows])]

    def occurrences(self, patterns: tuple[Pattern, ...]) -> tuple[Ints, Ints]:
        """Kalıplardan en az birini içeren belgeler ve her birindeki toplam sıklık."""
        parts = [part for pattern in patterns for part in self._parts(pattern) if len(part[0])]
        if not parts:
            return np.zeros(0, np.intp), np.zeros(0, np.intp)
        rows, tf = (np.concatenate(each, dtype=np.intp) for each in zip(*parts, strict=True))
        if (rows[1:] > rows[:-1]).all():  # Tek bir yazılışın listesinde toplanacak bir şey yoktur.
            return rows, tf
        if 16 * len(rows) < len(self.word_counts):  # Belge başına bir sayaç tutmaya değmez.
            order = rows.argsort()
            rows, tf = rows.take(order), tf.take(order)
            firsts = np.append(True, rows[1:] > rows[:-1]).nonzero()[0]
            return rows.take(firsts), np.add.reduceat(tf, firsts)
        totals = np.zeros(len(self.word_counts), np.intp)
        np.add.at(totals, rows, tf)
        rows = (totals > 0).nonzero()[0]
        return rows, totals.take(rows)

    def counts_within(self, numbers: range, allowed: Mask) -> Ints:
        """Aralıktaki her yazılış, izin verilen belgelerde kaç kez geçiyor?"""
        rows, tf = self._postings(numbers)
        starts = self.postings.starts[numbers.start : numbers.stop + 1]
        counts: Ints = np.diff(offsets(tf * allowed[rows])[starts - starts[0]])
        return counts

    def _parts(self, pattern: Pattern) -> list[tuple[Ints, Ints]]:
        if len(pattern) == 1:
            return [self._postings(numbers) for numbers in pattern[0]]
        rows = self._first_places.searchsorted(self._beginnings(pattern), side="right") - 1
        return [(rows, np.ones_like(rows))]

    def _postings(self, numbers: range) -> tuple[Ints, Ints]:
        start, end = self.postings.starts[numbers.start], self.postings.starts[numbers.stop]
        bounds = self.postings.bounds
        return self.postings.rows[start:end], bounds[start + 1 : end + 1] - bounds[start:end]

    def _beginnings(self, pattern: Pattern) -> Ints:
        """En seyrek sözcüğün yerlerinden başlar, komşu yerlerde ne yazdığına bakar."""
        places = [[self._places(numbers) for numbers in forms] for forms in pattern]
        rarest = min(range(len(pattern)), key=lambda at: sum(map(len, places[at])))
        beginnings: Ints = np.concatenate([self.terms[:0], *places[rarest]]) - rarest
        for distance, forms in enumerate(pattern):
            if distance != rarest:
                wanted = np.zeros(len(self.postings.starts), np.bool_)
                for numbers in forms:
                    wanted[numbers.start : numbers.stop] = True
                beside = self.terms.take(beginnings + distance, mode="clip")
                beginnings = beginnings[wanted.take(beside)]
        beginnings = np.sort(beginnings[beginnings >= 0])
        ends = self.postings.item_ends
        return beginnings[beginnings + len(pattern) <= ends[ends.searchsorted(beginnings, "right")]]

    def _places(self, numbers: range) -> Ints:
        starts, bounds = self.postings.starts, self.postings.bounds
        return self.postings.places[bounds[starts[numbers.start]] : bounds[starts[numbers.stop]]]

    @lazy
    def _first_places(self) -> Ints:
        return offsets(self.postings.lengths)
