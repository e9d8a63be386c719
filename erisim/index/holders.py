"""Birkaç kalıp, bir segmentin kaç kaydında birlikte geçiyor? Yazım düzeltme bunu sorar."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

import numpy as np

from erisim.index.places import PlaceFinder
from erisim.index.postings import NO_ROWS, TermRanges
from erisim.support.arrays import (
    Bits,
    Ints,
    Mask,
    bits_at,
    is_among,
    packed_bits,
    run_lengths,
    unpacked_bits,
)
from erisim.support.cache import LIST_OVERHEAD, Cache, SharingCache

# Kayıtların bu kadarda birinden çok geçen bir kalıp için, kayıt başına bir bit daha az yer tutar.
BITS_SHARE = 32


class Holders:
    """Son sorulan kalıpları herhangi bir alanında içeren kayıtlar: satırları ya da bitleri."""

    def __init__(self, places: PlaceFinder) -> None:
        self._fields, self._places, self._documents = places.fields, places, places.documents
        self._cache: Cache[tuple[Ints, Bits | None]] = SharingCache(2 * places.tokens)

    def count(self, patterns: Sequence[tuple[TermRanges, ...]], live: Mask | None) -> int:
        if not all(map(all, patterns)):
            return 0
        found = list(map(self._holding, patterns))
        dense = [bits for _, bits in found if bits is not None]
        if len(dense) == len(found):
            mask = unpacked_bits(reduce(and_, dense), self._documents)
            return int(np.count_nonzero(mask if live is None else mask & live))
        rows, *others = sorted([rows for rows, bits in found if bits is None], key=len)
        for bits in dense:
            rows = rows.compress(bits_at(bits, rows))
        for other in others:
            rows = rows.compress(is_among(rows, other))
        return len(rows) if live is None else int(np.count_nonzero(live.take(rows)))

    def _holding(self, pattern: tuple[TermRanges, ...]) -> tuple[Ints, Bits | None]:
        if (known := self._cache.get(pattern)) is not None:
            return known
        if pattern[1:]:
            found = [self._places.starts(at, pattern)[0] for at in range(len(self._fields))]
        else:
            every = [field.postings for field in self._fields]
            found = [each.rows[span] for each in every for span in each.spans(pattern[0])]
        if BITS_SHARE * len(rows := np.concatenate([NO_ROWS, *found])) < self._documents:
            rows = run_lengths(np.sort(rows))[0]
            return self._cache.put(pattern, (rows, None), rows.nbytes + LIST_OVERHEAD)
        mask = np.zeros(self._documents, np.bool_)
        mask[rows] = True
        bits = packed_bits(mask)
        return self._cache.put(pattern, (NO_ROWS, bits), bits.nbytes + LIST_OVERHEAD)
