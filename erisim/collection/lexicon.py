"""Derlemde hangi yazılışlar var, hangileri bir sorgu sözcüğüne uyar?"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from erisim.collection.bigrams import Bigrams
from erisim.support.arrays import Ints
from erisim.support.lazy import lazy
from erisim.text.normalising import normalise
from erisim.text.spelling import key_of

Forms = tuple[range, ...]
"""Bir yazılış kümesi: sözlükteki numaralarının, artan ve kesişmeyen aralıkları."""

_LAST_CHARACTER = "\U0010ffff"


class Usage(Protocol):
    """Sorguyu okuyanların derleme sordukları. Derlem bir sunucuda da durabilir."""

    def frequency(self, key: str) -> int: ...
    def has_start(self, prefix: str) -> bool: ...
    def resembling(self, key: str, typos: int) -> list[str]: ...


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Bütün alanların yazılışları, anahtarlarına (`key_of`) göre sıralı.

    Aynı anahtarı ya da aynı başlangıcı paylaşan yazılışlar yan yanadır; geçiş listeleri de öyle.

        spellings    ["acı", "Açı", "açı"]
        keys         ["aci", "aci", "aci"]
        find         "Açı" için 1; olmayan yazılış için None
        counts       [4, 1, 2]   her yazılış derlemde kaç kez geçiyor
        word_starts  [0, 1, 3]   yalnız büyük harfleriyle ayrılan yazılışlar tek sözcüktür
    """

    spellings: Sequence[str]
    keys: Sequence[str]
    find: Callable[[str], int | None]
    counts: Ints
    word_starts: Ints

    @lazy
    def total(self) -> int:
        return int(self.counts.sum())

    def number(self, spelling: str) -> int:
        """Derlemde böyle yazılmamışsa aynı anahtarlı bir yazılışın numarası; o da yoksa -1."""
        number = self.find(spelling)
        return next(iter(self.with_key(key_of(spelling))), -1) if number is None else number

    def with_key(self, key: str) -> range:
        start = bisect_left(self.keys, key)
        return range(start, bisect_right(self.keys, key, start))

    def starting(self, prefix: str) -> range:
        start = bisect_left(self.keys, prefix)
        return range(start, bisect_left(self.keys, prefix + _LAST_CHARACTER, start))

    def frequency(self, key: str) -> int:
        numbers = self.with_key(key)
        return self.count((numbers,)) if numbers else 0

    def has_start(self, prefix: str) -> bool:
        return self.has((self.starting(prefix),))

    def resembling(self, key: str, typos: int) -> list[str]:
        """O kadar düzenlemeyle varılabilecek anahtarların hepsi ve fazlası, sırayla."""
        return self._bigrams.candidates(key, typos)

    def closest_spelled(self, typed: str, numbers: range) -> Forms:
        """Türkçe harfle yazan okur ne yazdığını biliyordur: "açı" varken "acı" istemez."""
        if not typed.isascii():
            lower = normalise(typed)
            same = united(range(n, n + 1) for n in numbers if normalise(self.spellings[n]) == lower)
            if self.has(same):
                return same
        return united([numbers])

    def counts_of(self, numbers: range) -> Ints:
        return self.counts[numbers.start : numbers.stop]

    def count(self, forms: Forms) -> int:
        return sum(int(self.counts_of(each).sum()) for each in forms)

    def has(self, forms: Forms) -> bool:
        return any(forms)

    def shown(self, numbers: range) -> str:
        """Okura gösterilecek yazılış: küçük harflisi de geçiyorsa o, geçmiyorsa en sık olanı."""
        spellings = self.spellings[numbers.start : numbers.stop]
        counted = zip(spellings, self.counts_of(numbers).tolist(), strict=True)
        return max(counted, key=lambda each: (each[1] > 0, each[0].islower(), each[1]))[0]

    @lazy
    def _bigrams(self) -> Bigrams:
        return Bigrams(self.keys)


def united(ranges: Iterable[range]) -> Forms:
    """
    >>> united([range(5, 7), range(0), range(1, 3), range(2, 5), range(9, 10)])
    (range(1, 7), range(9, 10))
    """
    merged: list[range] = []
    for each in sorted(filter(None, ranges), key=lambda each: each.start):
        if merged and each.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, each.stop))
        else:
            merged.append(each)
    return tuple(merged)
