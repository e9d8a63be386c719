"""Bir metin, sınırı aşmayan bölümlere nasıl ayrılır?"""

from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import pairwise
from unicodedata import combining

from erisim.text.breaks import Break, Word, words_and_breaks

Span = tuple[int, int]
Fits = Callable[[int, int], bool]


def cut(text: str, size: int, length: Callable[[str], int]) -> Iterator[Span]:
    """Bölümlerin başlangıç ve bitişleri. Aralarında yalnız boşluk kalır."""

    def fits(start: int, end: int) -> bool:
        return length(text[start:end]) <= size

    words = words_and_breaks(text)
    sections = [n for n, word in enumerate(words) if n == 0 or word.before is Break.HEADING]
    for first, stop in pairwise([*sections, len(words)]):
        while first < stop:
            start = words[first].start
            if taken := _words_to_take(words, first, stop, fits):
                first += taken
                yield start, words[first - 1].end
                continue
            while (end := _inside_word(text, start, words[first].end, fits)) < words[first].end:
                if end == start:
                    raise ValueError(
                        f"size={size} çok küçük: tek başına {text[start]!r} bile "
                        f"{length(text[start])} tutuyor"
                    )
                yield start, end
                start = end
            words[first] = words[first]._replace(start=start)  # Kalanı, sonraki bölümü başlatır.


def windows(text: str, size: int, length: Callable[[str], int]) -> list[str]:
    """Bir modele sığan metin olduğu gibi kalır; sığmayan, sığan bölümlere ayrılır."""
    if length(text) <= size:
        return [text]
    return [text[start:end] for start, end in cut(text, size, length)] or [""]


def _words_to_take(words: list[Word], first: int, stop: int, fits: Fits) -> int:
    """Sığan sözcüklerin ardındaki en doğal araya, eşitlikte en uzaktakine kadar."""

    def fitting(count: int) -> bool:
        return fits(words[first].start, words[first + count - 1].end)

    most = _longest(stop - first, fitting)
    if first + most == stop:
        return most
    counts = sorted(range(1, most + 1), key=lambda n: (words[first + n].before, n), reverse=True)
    # Kısalan metnin belirteç sayısı artabilir; seçilen bölüm bu yüzden yeniden ölçülür.
    return next(filter(fitting, counts), 0)


def _inside_word(text: str, start: int, end: int, fits: Fits) -> int:
    """Tek sözcük bile sığmıyorsa harflerin arasından kesilir."""
    cut_at = start + _longest(end - start, lambda count: fits(start, start + count))
    for whole in range(cut_at, start, -1):  # Ayrı yazılmış çengel, harfinde kalsın.
        if (whole == end or not combining(text[whole])) and fits(start, whole):
            return whole
    return cut_at


def _longest(most: int, fitting: Callable[[int], bool]) -> int:
    """Sığan en büyük sayı. İkiye katlayarak arar; uzun metnin tamamı her seferinde ölçülmez."""
    low, high = 0, 1
    while high <= most and fitting(high):
        low, high = high, 2 * high
    return low + bisect(range(low + 1, min(high, most + 1)), False, key=lambda n: not fitting(n))
