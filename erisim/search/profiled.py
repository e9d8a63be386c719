"""Her kaydın puanı yerine profilinin numarasını tutan bir geçiş listesi; üçte biri yer tutar."""

from typing import NamedTuple

import numpy as np

from erisim.index.postings import NO_ROWS
from erisim.index.profiles import Packed
from erisim.search.lists import ScoredList
from erisim.support.arrays import Bits, Floats, Ints, Mask, bits_at, is_among, packed_bits

# Kayıtların en az bu kadarda birinde geçen sözcük için, kayıt başına bir bit de saklanır.
BITS_SHARE = 128


class Stretch(NamedTuple):
    """Listenin, `start:stop` kayıtlarını tutan segmente düşen bölümü.

    `records` ile `bits`, `Profiles` sınıfındakilerdir. `table`, puanlar ve bir sıfırdır.
    """

    start: int
    stop: int
    records: Packed
    bits: int
    table: Floats

    @property
    def rows(self) -> Ints:
        return (self.records >> self.bits).astype(np.intp)

    @property
    def scores(self) -> Floats:
        return self.table.take((self.records & (1 << self.bits) - 1).astype(np.intp))

    def numbers(self, rows: Ints) -> Ints:
        """Bu kayıtların profilleri; listede olmayanınki, tablonun sonundaki sıfırın yeridir."""
        lows = (rows - self.start if self.start else rows).astype(self.records.dtype)
        lows <<= self.bits
        # Başka bir kayda düşülmüşse fark, işaretsiz olduğu için, her profilden büyüktür.
        found = self.records.take(self.records.searchsorted(lows), mode="clip") - lows
        numbers: Ints = np.minimum(found, len(self.table) - 1).astype(np.intp)
        return numbers


class ProfiledList(ScoredList):
    """`rows` ile `scores` her sorulduğunda açılır; öteki işlemler onları açmaz."""

    __slots__ = ("_bits", "_documents", "_stretches", "rarity")

    def __init__(self, stretches: list[Stretch], documents: int, bound: float, rarity: float):
        self._stretches, self._documents, self.rarity = stretches, documents, rarity
        self.count = sum([len(each.records) for each in stretches])
        self.label, self.merged, self.bound = (), 0, bound
        self._table_size, self._by_row = 0, None
        self._bits: Bits | None = None

    @property
    def rows(self) -> Ints:  # type: ignore[override]
        return self.first_rows(self.count)

    @property
    def scores(self) -> Floats:  # type: ignore[override]
        return np.concatenate([np.zeros(0), *[each.scores for each in self._stretches]])

    @property
    def size(self) -> int:
        own = sum([each.records.nbytes + each.table.nbytes for each in self._stretches])
        return own + (0 if self._bits is None else self._bits.nbytes)

    @property
    def bits(self) -> Bits | None:
        return self._bits

    def keep_bits(self) -> None:
        """Eşleştiren bir liste için; birleşimleri ve kesişimleri hızlandırır."""
        if BITS_SHARE * self.count >= self._documents:
            self.mark(mask := np.zeros(self._documents, np.bool_))
            self._bits = packed_bits(mask)

    def first_rows(self, count: int) -> Ints:
        found = [NO_ROWS]
        for start, _, records, bits, _ in self._stretches:
            if count > 0:
                found.append((records[:count] >> bits).astype(np.int32) + start)
                count -= len(records)
        return found[1] if len(found) == 2 else np.concatenate(found)

    def add_to(self, totals: Floats) -> None:
        for each in self._stretches:
            np.add.at(totals[each.start :], each.rows, each.scores)

    def mark(self, mask: Mask) -> None:
        for each in self._stretches:
            mask[each.start :][each.rows] = True

    def lookup(self, rows: Ints) -> Floats:
        """`rows` artan sıradadır."""
        scores = np.zeros(len(rows))
        for each, own in self._shares(rows):
            scores[own] = each.table.take(each.numbers(rows[own]))
        return scores

    def holds(self, rows: Ints) -> Mask:
        return is_among(rows, self.rows) if self._bits is None else bits_at(self._bits, rows)

    def _shares(self, rows: Ints) -> list[tuple[Stretch, slice]]:
        stretches = self._stretches
        if stretches and stretches[0].stop - stretches[0].start == self._documents:
            return [(stretches[0], slice(None))]
        edges = np.array([each[:2] for each in stretches], rows.dtype).reshape(-1, 2)
        pairs = zip(stretches, rows.searchsorted(edges).tolist(), strict=True)
        return [(each, slice(low, high)) for each, (low, high) in pairs if low < high]
