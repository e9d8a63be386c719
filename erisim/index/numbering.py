"""Milyonlarca parça, her biri için bir Python nesnesi kurulmadan nasıl numaralanır?

Kısa bir parçanın baytları iki sayıya sığar. Son görülenler, özetlerinin gösterdiği gözde durur;
orada bulunmayan parçaya Python'un sözlüğü bakar.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from erisim.support.arrays import Ints

# Bundan kısa bir metin için tabloyu kurmaya değmez.
TABLE_FROM, SLOT_BITS = 2**16, 17

_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")
_LOW_BYTES = np.array([256**size - 1 for size in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Numbering:
    """Parçalar ASCII boşluklarıyla ayrılır ve, `first` parçalarından başlayarak, ilk görülme
    sırasıyla numaralanır.

    >>> Numbering([b"ve"]).of(b"kedi ve kara kedi").tolist()
    [1, 0, 2, 1]
    """

    def __init__(self, first: Iterable[bytes]) -> None:
        known = dict(zip(first, count(), strict=False))
        self.numbers = defaultdict(count(len(known)).__next__, known)
        self._slots = np.zeros((0, 3), np.uint64)

    def of(self, data: bytes) -> Ints:
        if len(data) < TABLE_FROM:
            return self._looked_up(data.split())
        if not len(self._slots):
            self._slots = np.zeros((2**SLOT_BITS, 3), np.uint64)
        # Boşluk sıfıra çevrilir; parçanın kendi baytları böylece dolgusuyla karışmaz.
        letters = np.frombuffer(b" %b%16b" % (data.translate(_SPACES), b""), np.uint8) ^ ord(" ")
        is_letter = letters > 0
        edges = (is_letter[1:] != is_letter[:-1]).nonzero()[0]
        starts, sizes = edges[::2], edges[1::2] - edges[::2]
        eights = np.ndarray(len(letters) - 8, "<u8", letters, offset=1, strides=(1,))
        heads = eights[starts] & _LOW_BYTES.take(sizes, mode="clip")
        tails = eights[starts + 8] & _LOW_BYTES.take(sizes - 8, mode="clip")
        places = ((heads * _MIXER + tails) * _MIXER >> 64 - SLOT_BITS).astype(np.intp)
        held, is_long = self._slots.take(places, axis=0), sizes > 16
        new = ((held[:, 0] != heads) | (held[:, 1] != tails) | is_long).nonzero()[0]
        spans = map(slice, starts[new].tolist(), (starts[new] + sizes[new]).tolist())
        numbers: Ints = held[:, 2].astype(np.int32)
        numbers[new] = self._looked_up(list(map(data.__getitem__, spans)))
        new = new[~is_long[new]]
        own = heads[new], tails[new], numbers[new].astype(np.uint64)
        self._slots[places[new]] = np.column_stack(own)
        return numbers

    def _looked_up(self, pieces: list[bytes]) -> Ints:
        return np.fromiter(map(self.numbers.__getitem__, pieces), np.int32, len(pieces))
