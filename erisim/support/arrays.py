"""Dizi türleri ve iki dizinin de kullandığı dizi işlemleri."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
"""Tam sayılardan oluşan bir NumPy dizisi."""

Floats = NDArray[np.floating[Any]]
"""Ondalıklı sayılardan oluşan bir NumPy dizisi."""

Mask = NDArray[np.bool_]

Bits = NDArray[np.uint8]
"""Her öğesi bir bit tutan bir maske."""


def bits_for(count: int) -> int:
    """Sıfırdan başlayan bu kadar numara kaç bite sığar?"""
    return max(count - 1, 0).bit_length()


def offsets(sizes: Ints) -> Ints:
    """Art arda dizilen parçaların sınırları: 2, 3 için 0, 2, 5."""
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(sizes, dtype=np.int64)])


def spread(starts: Ints, sizes: Ints) -> Ints:
    """Dilimlerin bütün yerleri, uç uca: 5'ten 2 ve 0'dan 1 tane için 5, 6, 0."""
    shifts: Ints = (starts + sizes - sizes.cumsum(dtype=np.int64)).repeat(sizes)
    return shifts + np.arange(len(shifts))


def first_places(numbers: Ints, count: int) -> Ints:
    """`count`tan küçük her sayının dizide ilk geçtiği yer; hiç geçmiyorsa dizinin uzunluğu."""
    firsts = np.full(count, len(numbers), np.intp)
    np.minimum.at(firsts, numbers, np.arange(len(numbers), dtype=np.intp))
    return firsts


def run_starts(numbers: Ints) -> Mask:
    """Hangi sayılar öncekinden farklı?"""
    opens = np.empty(len(numbers), np.bool_)
    opens[:1] = True
    np.not_equal(numbers[1:], numbers[:-1], out=opens[1:])
    return opens


def run_bounds(numbers: Ints) -> Ints:
    """Aynı sayıların oluşturduğu dilimlerin sınırları: 7, 7, 9 için 0, 2, 3."""
    opens = np.empty(len(numbers) + 1, np.bool_)
    opens[0] = opens[-1] = True
    np.not_equal(numbers[1:], numbers[:-1], out=opens[1:-1])
    return opens.nonzero()[0]


def run_lengths(numbers: Ints) -> tuple[Ints, Ints]:
    """Sıralı bir dizinin ayrı sayıları ve her birinin kaç kez geçtiği."""
    bounds = run_bounds(numbers)
    return numbers.take(bounds[:-1]), np.subtract(
        bounds[1:], bounds[:-1], dtype=np.int32, casting="unsafe"
    )


def is_among(numbers: Ints, ordered: Ints) -> Mask:
    """`np.isin` gibi, ama `ordered` artan sıradadır."""
    if not len(ordered):
        return np.zeros(len(numbers), np.bool_)
    found: Mask = ordered.take(ordered.searchsorted(numbers), mode="clip") == numbers
    return found


def packed_bits(mask: Mask) -> Bits:
    return np.packbits(mask, bitorder="little")


def unpacked_bits(bits: Bits, count: int) -> Mask:
    return np.unpackbits(bits, count=count, bitorder="little").view(np.bool_)


def bits_at(bits: Bits, places: Ints) -> Mask:
    found: Mask = bits.take(places >> 3) >> (places & 7).astype(np.uint8) & 1 > 0
    return found


def keep(mask: Mask, rows: Ints, scores: Floats) -> tuple[Ints, Floats]:
    """`rows[mask], scores[mask]` ile aynı sonuç; ama maskeyi bir kez okuduğu için daha hızlı."""
    kept = mask.nonzero()[0]
    return rows.take(kept), scores.take(kept)


def kth_largest(values: Floats | Ints, k: int) -> float:
    """Büyükten küçüğe k'ıncı değer; o kadar değer yoksa eksi sonsuz."""
    if len(values) < k:
        return -np.inf
    values = values.copy()
    values.partition(len(values) - k)
    return float(values.item(-k))


def best_first(rows: Ints, scores: Floats, k: int) -> tuple[Ints, Floats]:
    """En iyi k satır. Eşitlik kuralı buradadır: eşit puanlar kayıt sırasıyla dizilir."""
    if len(rows) < 2:
        return rows[:k], scores[:k]
    if len(rows) > 8 * k:
        contenders = (scores >= kth_largest(scores, k)).nonzero()[0]
        rows, scores = rows[contenders], scores[contenders]
    order = np.lexsort((rows, -scores))[:k]
    return rows.take(order), scores.take(order)
