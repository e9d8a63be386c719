"""Bir bölütün vektörleri. Modele sığmayan metnin her penceresinin kendi vektörü vardır."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from erisim.support.arrays import Floats, Ints, offsets, spread
from erisim.vector.similarity import CHUNK


class Vectors(NamedTuple):
    """`r` kaydınınkiler `values[starts[r]:starts[r + 1]]` satırlarıdır; en az bir satır vardır.

    Metni olmayan kaydın vektörü sıfırdır. Hiçbirinde metin yoksa vektörler sıfır boyutludur.
    """

    values: Floats
    starts: Ints

    @classmethod
    def joined(cls, blocks: Sequence[Floats], counts: Ints) -> "Vectors":
        width = max((block.shape[1] for block in blocks), default=0)
        filled = [
            each if each.size else np.zeros((len(each), width), np.float32) for each in blocks
        ]
        return cls(np.concatenate([np.zeros((0, width), np.float32), *filled]), offsets(counts))

    def of(self, row: int) -> Floats:
        return self.values[self.starts[row] : self.starts[row + 1]]

    def counts(self, rows: Ints) -> Ints:
        counts: Ints = self.starts[rows + 1] - self.starts[rows]
        return counts

    def places(self, rows: Ints) -> Ints:
        return spread(self.starts[rows], self.counts(rows))

    def similarities(self, rows: Ints, query: Floats) -> Floats:
        """Her kaydın, sorguya en yakın penceresinin kosinüsü; vektörü olmayan kayıtta NaN."""
        if not self.values.size or not query.any() or not len(rows):
            return np.full(len(rows), np.nan)
        places, found = self.places(rows), []
        for start in range(0, len(places), CHUNK):
            own = places[start : start + CHUNK]
            is_run = own[-1] - own[0] == len(own) - 1
            block = self.values[own[0] : own[-1] + 1] if is_run else self.values[own]
            found.append(cosines := block @ query)
            zeros = (cosines == 0).nonzero()[0]
            cosines[zeros[~block[zeros].any(axis=1)]] = np.nan
        best: Floats = np.fmax.reduceat(np.concatenate(found), offsets(self.counts(rows))[:-1])
        return best
