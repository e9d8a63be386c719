"""Bir alanın metni hangi konumlarda yeni bir satıra geçiyor? Listenin her öğesi de bir satırdır."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from erisim.index.postings import NO_ROWS, IntArray, gathered
from erisim.support.arrays import Ints, offsets, spread
from erisim.support.lazy import lazy

# Bu kadar satırı olan bir alandan yalnız istenen kayıtların dilimleri çözülür.
SLICED_FROM = 2**17


@dataclass(frozen=True, eq=False)
class Lines:
    """İlk satır sayılmaz. Üç ve bir satırlık iki belge şöyle saklanabilir:

    counts     [2, 0]
    positions  [4, 9]  ikinci ve üçüncü satırın ilk sözcüğünün konumu
    """

    counts: IntArray
    positions: IntArray

    @classmethod
    def selected(cls, chosen: Sequence[tuple["Lines", Ints]]) -> "Lines":
        """Her parçanın seçilen belgeleri, art arda."""
        counts = [lines.counts[:][rows] for lines, rows in chosen]
        positions = [
            lines.positions[:][spread(lines._starts[rows], own)]
            for (lines, rows), own in zip(chosen, counts, strict=True)
        ]
        return cls(np.concatenate(counts), np.concatenate(positions))

    def of(self, rows: Ints) -> tuple[Ints, Ints]:
        """Bu belgelerdeki her satır başının belgesi ve konumu."""
        if not len(self.positions):
            return NO_ROWS, NO_ROWS
        starts, stops = self._starts.take(rows), self._starts.take(rows + 1)
        sizes = (stops - starts).astype(np.intp)
        if len(self.positions) < SLICED_FROM:
            return rows.repeat(sizes), self.positions[:][spread(starts, sizes)]
        spans = [slice(a, b) for a, b in zip(starts.tolist(), stops.tolist(), strict=True) if a < b]
        return rows.repeat(sizes), gathered(self.positions, spans)

    @lazy
    def _starts(self) -> Ints:
        return offsets(self.counts[:])
