"""Bir sözcük belgede nasıl yazılmış? Hangi yazılışlar aynı sözcüktür?"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from string import ascii_letters, digits
from typing import NamedTuple

from erisim.text.analyzer import Analyzer, Token
from erisim.text.normalising import fold, normalise

# Daha uzun bir bileşik (bir adres gibi) dizine yalnız parçalarıyla girer.
LONGEST_COMPOUND = 40

# Satır sonunda bölünen sözcük tek parça kalır.
_BROKEN_WORD = re.compile(r"[-\u00ad\u2010][ \t]*\r?\n[ \t]*")
PIECE = re.compile(rf"(?:{_BROKEN_WORD.pattern}|\S)+")
_LINE = re.compile(rf"(?:{_BROKEN_WORD.pattern}|[^\n])+")
_SPACED = re.compile(rf"((?:{_BROKEN_WORD.pattern}|\S)*)(?:\s|$)")
_UNBROKEN = re.compile(r"\S+")
_USUAL = ascii_letters + digits + "ÇĞİÖŞÜÂÎÛçğıöşüâîû"
PLAIN_WORD = re.compile(f"[{_USUAL}]+")
_USUAL_KEYS = str.maketrans(_USUAL, fold(normalise(_USUAL)))
_JOINERS = dict.fromkeys("-\u2010\u2011\u2013", "-") | {each: each for each in [*"./_@", "://"]}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_FRACTION = re.compile(r"\d+[.,]\d{1,3}[^\W\d]*")
_DROPPED_JOINER = re.compile(r"(?<=[^\d-])[-./_']|(?<=\d)[-./_'](?!\d)")
_OPTION_DASHES = re.compile(r"(?<![\w-])--?\Z")
_ANALYZER = Analyzer()


class Written(NamedTuple):
    """Bir yazılış ve, kesmeden sonraki ekiyle birlikte, kapladığı dilim."""

    text: str
    start: int
    end: int


class Chunk(NamedTuple):
    """Boşluksuz yazılmış bir birim: `kedi`, `e-posta`, `2.500`, `--help`."""

    whole: Written
    words: tuple[Written, ...]

    @property
    def is_compound(self) -> bool:
        return self.whole is not self.words[0]


def pieces(text: str) -> Iterator[re.Match[str]]:
    return (PIECE if "\n" in text else _UNBROKEN).finditer(text)


def breaks_words(text: str) -> bool:
    """Satır sonunda bölünen bir sözcük var mı?"""
    return "\n" in text and bool(_BROKEN_WORD.search(text))


def lines(text: str) -> list[str]:
    """Metnin satırları. Sonunda bir sözcüğün bölündüğü satır, sonrakiyle birlikte sayılır."""
    return _LINE.findall(text) if breaks_words(text) else text.split("\n")


def piece_texts(text: str) -> list[str]:
    """`pieces` ile aynı parçalar, yerleri hesaplanmadan."""
    return PIECE.findall(text) if "\n" in text else text.split()


def spaced_pieces(text: str) -> list[str]:
    """Aralarında hep tek bir karakter bulunan parçalar; boş olabilir, sekme içerebilirler."""
    return _SPACED.findall(text) if breaks_words(text) else text.replace("\n", " ").split(" ")


@lru_cache(maxsize=2**15)
def chunks(piece: str) -> tuple[Chunk, ...]:
    """
    >>> [(c.whole.text, len(c.words)) for c in chunks("(AB-300'ün,Işık)")]
    [('AB-300', 2), ('Işık', 1)]
    """
    if PLAIN_WORD.fullmatch(piece):
        word = Written(piece, 0, len(piece))
        return (Chunk(word, (word,)),)
    groups: list[list[Written]] = []
    for word in (_as_written(piece, token) for token in _ANALYZER.tokens(piece)):
        if groups and _joiner(piece, groups[-1][-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    return tuple(Chunk(_whole(piece, words), _parts(piece, words)) for words in groups)


@lru_cache(maxsize=2**15)
def key_of(spelling: str) -> str:
    """Aynı sayılan yazılışların ortak biçimi. Rakamların arasındaki im sayının parçasıdır.

    >>> [key_of(each) for each in ["T.B.M.M", "e-Devlet", "AB-300", "2.500", "2,5", "Çığ", "-l"]]
    ['tbmm', 'edevlet', 'ab300', '2500', '2,5', 'cig', '-l']
    """
    if spelling.isascii() and spelling.isalnum():
        return spelling.lower()
    if PLAIN_WORD.fullmatch(spelling):
        return spelling.translate(_USUAL_KEYS)
    key = normalise(spelling)
    if not key.isalnum():
        key = key.replace(".", "") if _THOUSANDS.fullmatch(key) else _DROPPED_JOINER.sub("", key)
    return key if key.isascii() else fold(key)


def word_keys(text: str) -> list[str]:
    """Metnin sözcüklerinin anahtarları; `Analyzer(fold=True)` gibi, ekleri atmaz."""
    found = (chunk for piece in piece_texts(text) for chunk in chunks(piece))
    return [key_of(word.text) for chunk in found for word in chunk.words]


def by_word(counts: Mapping[str, int]) -> defaultdict[tuple[str, str], Counter[str]]:
    """Yalnız büyük harfleriyle ayrılan yazılışlar tek sözcüktür: anahtarı ve küçük harflisi."""
    words = defaultdict[tuple[str, str], Counter[str]](Counter)
    for spelling, count in counts.items():
        words[key_of(spelling), normalise(spelling)][spelling] = count
    return words


def usual_spelling(counts: Mapping[str, int]) -> str:
    """Okura gösterilecek yazılış: küçük harflisi de geçiyorsa o, geçmiyorsa en sık olanı."""
    return min(counts, key=lambda each: (not each.islower(), -counts[each], normalise(each), each))


def _as_written(piece: str, token: Token) -> Written:
    """Büyük harfler korunur; yoksa "LINUX" okura "lınux" diye gösterilirdi."""
    for length in (len(token.term), len(token.term) + 1):  # Kur'an bir karakter uzundur.
        text = piece[token.start : token.start + length]
        if normalise(text).replace("'", "") == token.term:
            return Written(text, token.start, token.end)
    return Written(token.term, token.start, token.end)


def _joiner(piece: str, before: Written, after: Written) -> str | None:
    between = piece[before.end : after.start]
    if between in (",", ":"):
        return between if before.text[-1].isdigit() and after.text[0].isdigit() else None
    return _JOINERS.get(between)


def _parts(piece: str, words: list[Written]) -> tuple[Written, ...]:
    """Kesir kendi başına bir sayı değildir: "5 lt" arayan, "1,5 lt" ya da "1.5 lt" istemez."""
    first, last = words[0], words[-1]
    if len(words) == 2 and _FRACTION.fullmatch(piece, first.start, last.start + len(last.text)):
        return first, last._replace(text=f",{last.text}")
    return tuple(words)


def _whole(piece: str, words: list[Written]) -> Written:
    start = words[0].start
    dashes = _OPTION_DASHES.search(piece, max(start - 2, 0), start)
    if len(words) == 1 and not dashes:
        return words[0]
    text = [dashes[0] if dashes else "", words[0].text]
    for before, after in pairwise(words):
        text += [_joiner(piece, before, after) or "", after.text]
    return Written("".join(text), dashes.start() if dashes else start, words[-1].end)
