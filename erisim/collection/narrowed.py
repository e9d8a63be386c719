"""Dizinin, kayıtların yalnız bir bölümünü gören hâli. Hiçbir şey yeniden dizinlenmez."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from erisim.collection.lexicon import Forms, Lexicon
from erisim.collection.occurrences import Pattern, SearchedField
from erisim.support.arrays import Ints, Mask
from erisim.support.cache import Cache
from erisim.support.lazy import lazy

REMEMBERED_COUNTS = 2**12


@dataclass(frozen=True, eq=False)
class NarrowedLexicon(Lexicon):
    """Numaralar `whole` içindekilerdir; yalnız gizli kayıtlarda geçen yazılış sıfır kez geçer."""

    whole: Lexicon
    fields: Sequence[SearchedField]
    visible: Mask

    @classmethod
    def of(cls, whole: Lexicon, fields: Iterable[SearchedField], visible: Mask) -> Lexicon:
        shared = whole.spellings, whole.keys, whole.find, whole.counts, whole.word_starts
        return cls(*shared, whole, list(fields), visible)

    @lazy
    def total(self) -> int:
        return sum(int(f.lengths.sum(where=self.visible, dtype=np.int64)) for f in self.fields)

    def counts_of(self, numbers: range) -> Ints:
        if not numbers:
            return np.zeros(0, np.int64)
        counts: Ints = np.sum([f.counts_within(numbers, self.visible) for f in self.fields], axis=0)
        return counts

    def count(self, forms: Forms) -> int:
        if (known := self._counts.get(forms)) is None:
            found = [field.occurrences(((forms,),)) for field in self.fields]
            total = sum(int(tf.sum(where=self.visible.take(rows))) for rows, tf in found)
            known = self._counts.put(forms, total, len(forms) + 1)
        return known

    def has(self, forms: Forms) -> bool:
        return any(forms) and self.count(forms) > 0

    def resembling(self, key: str, typos: int) -> list[str]:
        return self.whole.resembling(key, typos)

    @lazy
    def _counts(self) -> Cache[int]:
        return Cache(REMEMBERED_COUNTS)


class NarrowedField:
    """Görünen kayıtlar, yalnız onlardan kurulan bir dizinde alacakları numaraları alır."""

    def __init__(self, whole: SearchedField, visible: Mask, rows: Ints) -> None:
        self._whole, self._visible, self._rows = whole, visible, rows
        self.word_counts = whole.word_counts.take(rows)
        self.posting_count = whole.posting_count * len(rows) // max(len(visible), 1)

    @property
    def lengths(self) -> Ints:
        return self._whole.lengths.take(self._rows)

    def occurrences(self, patterns: tuple[Pattern, ...]) -> tuple[Ints, Ints]:
        rows, tf = self._whole.occurrences(patterns)
        kept = self._visible.take(rows).nonzero()[0]
        return self._rows.searchsorted(rows.take(kept)), tf.take(kept)

    def counts_within(self, numbers: range, allowed: Mask) -> Ints:
        widened = np.zeros(len(self._visible), np.bool_)
        widened[self._rows] = allowed
        return self._whole.counts_within(numbers, widened)
