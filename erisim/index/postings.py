"""Bir terim hangi belgelerde, kaç kez ve nerede geçiyor? Tek alanın ters dizini."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import xor
from typing import Protocol

import numpy as np

from erisim.support.arrays import Ints, Mask, run_lengths

TermRanges = tuple[range, ...]
"""Bir terim kümesi: sözlükteki numaralarının, artan ve kesişmeyen aralıkları."""

NO_ROWS: Ints = np.zeros(0, np.int32)


class IntArray(Protocol):
    """Bir NumPy dizisi ya da, istenen dilimini dosyadan çözen bir benzeri."""

    def __len__(self) -> int: ...
    def __getitem__(self, where: slice, /) -> Ints: ...
    def item(self, index: int, /) -> int: ...


@dataclass(frozen=True, eq=False)
class Postings:
    """Alanın bütün belirteçleri, terim terim, iki düz dizide art arda durur.

    İki belge, "kara kedi kedi" ve "kedi", şöyle saklanır; "kara" sıfır, "kedi" bir numaradır:

        starts     [0, 1, 4]     t terimi, starts[t]:starts[t + 1] belirteçleridir
        rows       [0, 0, 0, 1]  her belirtecin belgesi; yinelenmesi terim sıklığıdır
        positions  [0, 1, 2, 0]  belgedeki konumu
        lengths    [3, 1]        her belgenin sözcük sayısı

    Alan bir listeyse ilki dışındaki öğeleri `break_rows` belgesinin `break_positions` konumunda
    başlar; öbekler oradan geçemez. `e-posta` gibi bir bileşiğin konumu belgenin uzunluğudur; o da
    hiçbir öbeğe giremez.
    """

    starts: IntArray
    rows: IntArray
    positions: IntArray
    lengths: IntArray
    break_rows: IntArray
    break_positions: IntArray

    def count(self, terms: TermRanges) -> int:
        """Bu terimler toplam kaç kez geçiyor?"""
        return sum([span.stop - span.start for span in self.spans(terms)])

    def counts(self, terms: range, allowed: Mask | None) -> Ints:
        """Aralıktaki her terim, izin verilen belgelerde kaç kez geçiyor?"""
        starts = self.starts[terms.start : terms.stop + 1]
        if allowed is not None:
            held = allowed.take(self.rows[starts.item(0) : starts.item(-1)])
            starts = held.nonzero()[0].searchsorted(starts - starts[0])
        return starts[1:] - starts[:-1]

    def spans(self, terms: TermRanges) -> list[slice]:
        """Bu terimlerin belirteçlerinin, `rows` ve `positions` içindeki boş olmayan dilimleri."""
        at = self.starts.item
        edges = [(at(each.start), at(each.stop)) for each in terms]
        return [slice(start, stop) for start, stop in edges if start < stop]

    def occurrences(self, terms: TermRanges) -> tuple[Ints, Ints]:
        """Terimlerden en az birini içeren belgeler ve her birindeki toplam sıklık."""
        rows = gathered(self.rows, self.spans(terms))
        return run_lengths(rows if is_single(terms) else np.sort(rows))

    def lists(self) -> tuple[Ints, Ints, Ints]:
        """Bütün geçiş listeleri: her terimin listesinin sınırları, belgeler ve sıklıklar."""
        rows, starts = self.rows[:], self.starts[:]
        opens = np.ones(len(rows) + 1, np.bool_)
        opens[1:-1] = rows[1:] != rows[:-1]
        opens[starts] = True
        bounds = opens.nonzero()[0].astype(np.int32)
        return bounds.searchsorted(starts), rows[opens[:-1]], bounds[1:] - bounds[:-1]

    def term_numbers(self) -> Ints:
        """Her belirtecin terimi."""
        starts = self.starts[:]
        return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), starts[1:] - starts[:-1])


def gathered(array: IntArray, spans: Sequence[slice]) -> Ints:
    if len(spans) == 1:
        return array[spans[0]]
    return np.concatenate([NO_ROWS, *[array[span] for span in spans]])


def is_single(terms: TermRanges) -> bool:
    """Tek bir terimin belirteçleri belge ve konum sırasıyladır; birkaçınınki değildir."""
    return len(terms) == 1 and len(terms[0]) == 1


def overlaps(sets: Sequence[TermRanges]) -> list[tuple[range, int]]:
    """Kesişmeyen aralıklar ve her birini içeren kümeler; n'inci küme, sayının n'inci bitidir.

    >>> overlaps([(range(2, 4), range(8, 9)), (range(0, 5),)])
    [(range(0, 2), 2), (range(2, 4), 3), (range(4, 5), 2), (range(8, 9), 1)]
    """
    changes = defaultdict[int, int](int)
    for number, terms in enumerate(sets):
        for each in terms:
            changes[each.start] ^= 1 << number
            changes[each.stop] ^= 1 << number
    edges = sorted(changes)
    inside = accumulate(map(changes.__getitem__, edges), xor)
    return [(range(*span), own) for span, own in zip(pairwise(edges), inside, strict=False) if own]
