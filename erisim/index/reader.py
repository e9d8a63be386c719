"""Birkaç segment, aramaya nasıl görünen kayıtlarından yeni kurulmuş tek bir dizin gibi gelir?

Kayıtlar, öyle bir dizinde alacakları numaraları alır. Silinmiş ya da gizli bir kayıt böylece ne
idf'yi ne de ortalama uzunluğu etkiler.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from erisim.columns.table import LocalTable, TablePart
from erisim.index.dictionary import Terms
from erisim.index.lines import Lines
from erisim.index.phrases import Phrases
from erisim.index.postings import NO_ROWS, Postings, TermRanges
from erisim.query.tree import Pattern
from erisim.support.arrays import Ints
from erisim.support.lazy import lazy

_NO_LINES = Lines(NO_ROWS, NO_ROWS)


class TextField:
    """Bir alanın tek bir segmentteki terimleri ve geçişleri."""

    def __init__(self, terms: Terms, postings: Postings, lines: Lines = _NO_LINES) -> None:
        self.terms, self.postings, self.lines = terms, postings, lines
        self.phrases = Phrases(postings)

    def occurrences(self, pattern: Pattern, gap: int) -> tuple[Ints, Ints]:
        if not all(found := self.terms_of(pattern)):
            return NO_ROWS, NO_ROWS
        if len(found) == 1:
            return self.postings.occurrences(found[0])
        return self.phrases.occurrences(found, gap)

    def terms_of(self, pattern: Pattern) -> tuple[TermRanges, ...]:
        """Kalıbın terimleri. Bir sözcüğün iki çekimi çoğu zaman aynı terimlerdir."""
        return tuple(map(self.terms.find, pattern))

    def words_in(self, part: TablePart) -> int:
        """Görünen kayıtların sözcük sayısı."""
        if part.live is None:
            return self.word_count
        return int((self.lengths * part.live).sum(dtype=np.int64))

    @lazy
    def lengths(self) -> Ints:
        return self.postings.lengths[:]

    @lazy
    def word_count(self) -> int:
        return int(self.lengths.sum(dtype=np.int32))


class FieldReader:
    """Bir alan, tablonun bütün segmentlerinde. `fields`, tablonun parçalarıyla aynı sıradadır."""

    def __init__(self, table: LocalTable, fields: Sequence[TextField]) -> None:
        self.table, self.fields = table, fields

    def occurrences(self, pattern: Pattern, gap: int = 0) -> tuple[Ints, Ints]:
        """Kalıbı içeren kayıtlar, artan sırayla, ve her birinde kaç kez geçtiği."""
        all_rows, all_tf, table = [], [], self.table
        for field, part, start in zip(self.fields, table.parts, table.starts, strict=False):
            rows, tf = field.occurrences(pattern, gap)
            if len(rows):
                if part.live is not None:
                    kept = part.live.take(rows).nonzero()[0]
                    rows, tf = part.numbers.take(rows.take(kept)), tf.take(kept)
                all_rows.append(rows + start if start else rows)
                all_tf.append(tf)
        if len(all_rows) == 1:
            return all_rows[0], all_tf[0]
        return np.concatenate([NO_ROWS, *all_rows]), np.concatenate([NO_ROWS, *all_tf])

    def terms_of(self, pattern: Pattern) -> Hashable:
        """Kalıbın her segmentteki terimleri."""
        return tuple([field.terms_of(pattern) for field in self.fields])

    @lazy
    def lengths(self) -> Ints:
        return self.table.joined(field.lengths for field in self.fields)

    @lazy
    def word_count(self) -> int:
        return sum(map(TextField.words_in, self.fields, self.table.parts))

    @lazy
    def mean_length(self) -> float:
        return self.word_count / max(len(self.table), 1)
