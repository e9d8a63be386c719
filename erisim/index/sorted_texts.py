"""Sıralı bir metin listesinde bir aralık, listenin tamamı okunmadan nasıl bulunur?"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from erisim.support.lazy import lazy

# Metinler dosyada bu kadarlık bloklarla durur; birini bulmak tek bir bloğu çözer.
TEXTS_PER_BLOCK = 256

_LAST_CHARACTER = "\U0010ffff"


class SortedTexts:
    """`heads`, her bloğun ilk metnidir."""

    def __init__(self, texts: Sequence[str], heads: Sequence[str] | None = None) -> None:
        self.texts, self.heads = texts, texts[::TEXTS_PER_BLOCK] if heads is None else heads

    def equal_to(self, text: str) -> range:
        return self._between(text, text + "\0")

    def starting_with(self, text: str) -> range:
        return self._between(text, text + _LAST_CHARACTER)

    def at(self, numbers: Iterable[int]) -> list[str]:
        """Artan sıradaki bu yerlerde duran metinler."""
        found, start, block = [], 0, self.texts[:0]
        for number in numbers:
            if number >= start + len(block):
                start = number - number % TEXTS_PER_BLOCK
                block = self.texts[start : start + TEXTS_PER_BLOCK]
            found.append(block[number - start])
        return found

    @lazy
    def _heads(self) -> Sequence[str]:
        return self.heads[:]

    def _between(self, low: str, high: str) -> range:
        start, block = self._block_before(low)
        first = start + bisect_left(block, low)
        if block and block[-1] < high:
            start, block = self._block_before(high)
        return range(first, start + bisect_left(block, high))

    def _block_before(self, text: str) -> tuple[int, Sequence[str]]:
        start = max(bisect_left(self._heads, text) - 1, 0) * TEXTS_PER_BLOCK
        return start, self.texts[start : start + TEXTS_PER_BLOCK]
