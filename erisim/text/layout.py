"""Bir metnin kaçıncı sözcüğü nerede duruyor? Yalnız sorulan sözcüklerin yeri hesaplanır."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from erisim.text.cutting import Span
from erisim.text.spelling import PLAIN_WORD, Written, chunks, key_of, spaced_pieces

REMEMBERED_PIECES = 2**16


class Unit(NamedTuple):
    """Bir sözcük ya da bileşik. `word`, parçanın kaçıncı sözcüğünde başladığıdır."""

    written: Written
    word: int
    is_compound: bool


class TextLayout:
    """Metin, her biri tek bir boşlukla biten *parçalara* bölünür. Uzunluğu, sözcük sayısıdır."""

    def __init__(self, text: str) -> None:
        self._pieces = spaced_pieces(text)
        glances = list(map(_glance, self._pieces))
        self._firsts = [0, *accumulate(map(itemgetter(0), glances))]
        self._keys = "\n".join(map(itemgetter(1), glances))
        self._letters = [0, *accumulate(map(len, self._pieces))]

    def __len__(self) -> int:
        return self._firsts[-1]

    def pieces_with(self, beginnings: Iterable[str]) -> Iterator[tuple[str, int, int]]:
        """Anahtarı böyle başlayan bir birimi olan parçalar; ilk sözcükleri ve ilk karakterleri."""
        keys, found = self._keys, []
        for beginning in beginnings:
            at, sought = -1, f" {beginning}"
            while (at := keys.find(sought, at + 1)) >= 0:
                found.append(at)
        number, done, last = 0, 0, -1
        for at in sorted(found):
            number, done = number + keys.count("\n", done, at), at
            if number != last:
                yield (
                    self._pieces[last := number],
                    self._firsts[number],
                    self._letters[number] + number,
                )

    def word(self, number: int) -> tuple[str, int, int]:
        """Yazılışı ve metindeki dilimi."""
        piece = bisect_right(self._firsts, number) - 1
        text, start, end = _words(self._pieces[piece])[number - self._firsts[piece]]
        shift = self._letters[piece] + piece
        return text, start + shift, end + shift

    def span(self, first: int, last: int) -> Span:
        return self.word(first)[1], self.word(last)[2]


def units(piece: str) -> Iterator[Unit]:
    done = 0
    for chunk in chunks(piece):
        if chunk.is_compound:
            yield Unit(chunk.whole, done, is_compound=True)
        for word in chunk.words:
            yield Unit(word, done, is_compound=False)
            done += 1


@lru_cache(maxsize=REMEMBERED_PIECES)
def _glance(piece: str) -> tuple[int, str]:
    """Parçanın kaç sözcüğü olduğu ve, her birinin önünde bir boşlukla, birimlerinin anahtarları."""
    if PLAIN_WORD.fullmatch(piece):
        return 1, f" {key_of(piece)}"
    found = chunks(piece)
    words = [word.text for chunk in found for word in chunk.words]
    wholes = [chunk.whole.text for chunk in found if chunk.is_compound]
    return len(words), " ".join(["", *map(key_of, words + wholes)])


@lru_cache(maxsize=REMEMBERED_PIECES // 4)
def _words(piece: str) -> tuple[tuple[str, int, int], ...]:
    if PLAIN_WORD.fullmatch(piece):
        return ((piece, 0, len(piece)),)
    return tuple([word[:] for chunk in chunks(piece) for word in chunk.words])
