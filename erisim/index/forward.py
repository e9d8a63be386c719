"""Düz dizin, ters dizinin tersidir: her kaydın terimleri, metindeki sıralarıyla."""

from collections.abc import Iterator, Sequence

import numpy as np

from erisim.index.postings import Postings, TermRanges
from erisim.support.arrays import Ints, offsets, run_lengths, spread
from erisim.support.cache import reserved

# Kurarken her adımda bu kadar belirteç okunur; hiçbir arama kurulumun tamamını beklemez.
CHUNK = 2**17


class ForwardIndex:
    """`t` metninin terimleri `terms[starts[t]:starts[t + 1]]` dilimidir; bileşikleri sondadır."""

    def __init__(self, starts: Ints, terms: Ints, fields: int, term_count: int) -> None:
        self._starts, self._terms = starts, terms
        self._fields, self._term_count = np.arange(fields), term_count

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


def building_steps(fields: Sequence[Postings]) -> Iterator[ForwardIndex | None]:
    """Son adım düz dizini verir. Bellekte yer yoksa, yer açılana dek hiçbir adım iş yapmaz."""
    count, term_count = len(fields), len(fields[0].starts) - 1
    kind = np.dtype(np.int16 if term_count < 2**15 else np.int32)
    size = sum(kind.itemsize * len(each.rows) + 8 * len(each.lengths) for each in fields)
    while not reserved(fields[0], size):
        yield None
    lengths = np.stack([each.lengths[:] for each in fields], axis=1).ravel()
    found = [np.zeros(0, np.int64)]
    for texts, positions, terms in _tokens(fields):
        kept = (positions == lengths.take(texts)).nonzero()[0]
        found.append(texts.take(kept).astype(np.int64) << 32 | terms.take(kept))
        yield None
    compounds = np.sort(np.concatenate(found))
    holders, counts = run_lengths((compounds >> 32).astype(np.intp))
    sizes = lengths.astype(np.int32)
    sizes[holders] += counts
    starts = offsets(sizes)
    table = np.empty(starts.item(-1), kind)
    for start in range(0, len(table), 8 * CHUNK):  # Belleğe ilk dokunuş da adımlara bölünür.
        table[start : start + 8 * CHUNK] = 0
        yield None
    for texts, positions, terms in _tokens(fields):
        table.put((starts.take(texts) + positions).astype(np.intp, copy=False), terms, mode="clip")
        yield None
    # Bir metnin bütün bileşikleri aynı konumdadır; oradan başlayarak art arda yazılırlar.
    places = spread(starts.take(holders) + lengths.take(holders), counts).astype(np.intp)
    table.put(places, compounds.astype(kind), mode="clip")
    yield ForwardIndex(starts, table, count, term_count)


def _tokens(fields: Sequence[Postings]) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Bütün belirteçlerin metinleri, konumları ve terimleri; parça parça."""
    for at, postings in enumerate(fields):
        starts = postings.starts[:]
        for start in range(0, len(postings.rows), CHUNK):
            rows = postings.rows[part := slice(start, start + CHUNK)]
            stop = start + len(rows)
            low, high = starts.searchsorted(np.array([start + 1, stop], starts.dtype)).tolist()
            edges = starts[low - 1 : high + 1].clip(start, stop)
            terms = np.arange(low - 1, high, dtype=np.int32).repeat(edges[1:] - edges[:-1])
            yield rows.astype(np.intp) * len(fields) + at, postings.positions[part], terms
