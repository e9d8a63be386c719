"""Düz dizin, ters dizinin tersidir: her kaydın terimleri, metindeki sıralarıyla."""

from collections.abc import Sequence

import numpy as np

from erisim.index.postings import Postings, TermRanges
from erisim.support.arrays import Ints, offsets, run_lengths, spread

# Belirteçler bu kadarlık parçalarla yerleştirilir; büyük ara diziler gerekmez.
CHUNK = 2**18


class ForwardIndex:
    """`t` metninin terimleri `terms[starts[t]:starts[t + 1]]` dilimidir; bileşikleri sondadır."""

    def __init__(self, fields: Sequence[Postings]) -> None:
        self._fields, self._term_count = np.arange(len(fields)), len(fields[0].starts) - 1
        all_rows = [each.rows[:] for each in fields]
        sizes = [np.bincount(rows, minlength=len(fields[0].lengths)) for rows in all_rows]
        self._starts = offsets(np.stack(sizes, axis=1).ravel())
        self._terms = np.zeros(self._starts.item(-1), _term_type(fields))
        for at, (postings, rows) in enumerate(zip(fields, all_rows, strict=True)):
            self._fill(self._starts[at : -1 : len(fields)].astype(np.intp), postings, rows)

    @staticmethod
    def size(fields: Sequence[Postings]) -> int:
        """Bellekte tutacağı baytlar."""
        width = _term_type(fields).itemsize
        return sum(width * len(each.rows) + 8 * len(each.lengths) for each in fields)

    def of(self, wanted: TermRanges, rows: Ints, most: int) -> tuple[Ints, Ints, Ints] | None:
        """Geçişlerin metinleri, konumları ve terimleri. Kayıtlar `most` belirteçten uzunsa None."""
        texts = (rows[:, None] * len(self._fields) + self._fields).ravel()
        starts = self._starts.take(texts)
        sizes = self._starts.take(texts + 1) - starts
        if (ends := sizes.cumsum())[-1:].sum() > most:
            return None
        is_wanted = np.zeros(self._term_count, np.bool_)
        for each in wanted:
            is_wanted[each.start : each.stop] = True
        terms = self._terms.take(spread(starts, sizes.astype(np.intp)).astype(np.intp, copy=False))
        kept = is_wanted.take(terms).nonzero()[0]
        numbers = ends.searchsorted(kept, "right")
        return numbers, kept - (ends - sizes).take(numbers), terms.take(kept)

    def terms_at(self, field: int, rows: Ints, positions: Ints) -> Ints:
        texts = rows.astype(np.intp) * len(self._fields) + field
        places = self._starts.take(texts, mode="clip") + positions
        return self._terms.take(places.astype(np.intp, copy=False), mode="clip")

    def _fill(self, firsts: Ints, postings: Postings, rows: Ints) -> None:
        terms, positions, lengths = (
            postings.term_numbers(),
            postings.positions[:],
            postings.lengths[:],
        )
        found = [np.zeros(0, np.intp)]
        for start in range(0, len(rows), CHUNK):
            own = rows[part := slice(start, start + CHUNK)].astype(np.intp)
            self._terms.put(firsts.take(own) + positions[part], terms[part], mode="clip")
            found.append((positions[part] == lengths.take(own)).nonzero()[0] + start)
        # Bir kaydın bütün bileşikleri aynı konumdadır; oradan başlayarak art arda yazılırlar.
        compounds = np.concatenate(found)
        compounds = compounds.take(rows.take(compounds).argsort())
        holders, counts = run_lengths(rows.take(compounds))
        places = spread(firsts.take(holders) + lengths.take(holders), counts).astype(np.intp)
        self._terms.put(places, terms.take(compounds), mode="clip")


def _term_type(fields: Sequence[Postings]) -> np.dtype[np.int16 | np.int32]:
    return np.dtype(np.int16 if len(fields[0].starts) < 2**15 else np.int32)
