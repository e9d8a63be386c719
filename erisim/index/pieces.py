"""Metinlerden belirteçlere. Metin yalnız boşluklarından bölünür; her ayrı *parça*, kaç kez geçerse
geçsin bir kez çözümlenir: "(e-posta)" iki sözcük ve bir bileşiktir. Gerisini NumPy yapar.

Metinler bayt olarak, topluca bölünür. Kayıtların, metinlerin ve satırların arasına, UTF-8'de
geçemeyen birer bayttan oluşan parçalar konur.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from erisim.index.inverting import Tokens, check_token_count
from erisim.index.lines import Lines
from erisim.index.numbering import Numbering
from erisim.support.arrays import Ints, run_starts
from erisim.text.spelling import (
    LONGEST_COMPOUND,
    PLAIN_WORD,
    breaks_words,
    chunks,
    lines,
    piece_texts,
)

BYTES_AT_ONCE = 2**17

# İlk üç parça numarası onlarındır.
_RECORD_END, _TEXT_END, _LINE_END = _ENDS = b" \xff ", b" \xfe ", b" \xfd "
# Satır sonunda bölünen bir sözcüğün içindeki boşluklar, metin bölünürken böyle gizlenir.
_SPACES, _HIDDEN = b" \t\r\n", b"\xf8\xf9\xfa\xfb"
_HIDING, _SHOWING = bytes.maketrans(_SPACES, _HIDDEN), bytes.maketrans(_HIDDEN, _SPACES)


def encoded(text: str) -> bytes:
    if not breaks_words(text):
        return text.encode("utf-8", "surrogatepass").replace(b"\n", _LINE_END)
    found = (
        [each.encode("utf-8", "surrogatepass") for each in piece_texts(line)]
        for line in lines(text)
    )
    return _LINE_END.join(b" ".join(each.translate(_HIDING) for each in line) for line in found)


def tokens_of(documents: Iterable[list[bytes]]) -> tuple[dict[str, int], Tokens, Lines]:
    """Yazılışların numaraları, belirteçler ve satırlar. Metinler `encoded` ile yazılmıştır."""
    texts, pieces = _numbered(documents)
    numbers: dict[str, int] = defaultdict(count().__next__)
    split = [((), ())] * len(_ENDS) + list(map(_split, texts[len(_ENDS) :]))
    words, sizes = _replaced(pieces, [own for own, _ in split], numbers)
    has_compounds = np.array([bool(own) for _, own in split])
    holders = has_compounds.take(pieces).nonzero()[0]
    compounds, compound_sizes = _replaced(pieces.take(holders), [own for _, own in split], numbers)
    marks = (pieces < len(_ENDS)).nonzero()[0]
    kinds, before = pieces.take(marks), sizes.cumsum(dtype=np.int32)
    ends = marks[kinds == 0]
    check_token_count(len(words) + len(compounds) + len(ends))
    firsts = np.append(np.int32(0), before.take(ends))
    lengths = np.diff(firsts)

    def inner(at: Ints) -> tuple[Ints, Ints]:
        """Bu sınırlardan, bir kaydın iki sözcüğünün arasına düşenler; her biri bir kez."""
        rows = ends.searchsorted(at).astype(np.int32)
        positions = before[at] - firsts[rows]
        kept = (positions > 0) & (positions < lengths[rows])
        rows, positions = rows[kept], positions[kept]
        kept = run_starts(rows) | run_starts(positions)
        return rows[kept], positions[kept]

    line_rows, line_positions = inner(marks[kinds > 0])
    own_lines = Lines(np.bincount(line_rows, minlength=len(ends)).astype(np.int32), line_positions)
    # Bir bileşiğin konumu, kaydın uzunluğudur.
    rows = (
        np.arange(len(ends), dtype=np.int32).repeat(lengths),
        ends.searchsorted(holders).astype(np.int32).repeat(compound_sizes),
    )
    positions = (
        np.arange(len(words), dtype=np.int32) - firsts[:-1].repeat(lengths),
        lengths[rows[1]],
    )
    narrow = np.int16 if lengths.max(initial=0) < 2**15 else np.int32
    terms, all_rows = np.concatenate([words, compounds]), np.concatenate(rows)
    all_positions: Ints = np.concatenate(positions, dtype=narrow)
    tokens = Tokens(terms, all_rows, all_positions, lengths, *inner(marks[kinds == 1]))
    return dict(numbers), tokens, own_lines


def _numbered(documents: Iterable[list[bytes]]) -> tuple[list[bytes], Ints]:
    """Ayrı parçalar, ilk görülme sırasıyla, ve metinlerdeki her parçanın oradaki numarası."""
    numbering, found, waiting = Numbering(map(bytes.strip, _ENDS)), array("i"), bytearray()
    for texts in documents:
        waiting += _TEXT_END.join(texts)
        waiting += _RECORD_END
        if len(waiting) >= BYTES_AT_ONCE:
            found.frombytes(numbering.of(bytes(waiting)).tobytes())
            waiting.clear()
    found.frombytes(numbering.of(bytes(waiting)).tobytes())
    return list(numbering.numbers), np.asarray(found)


def _replaced(
    pieces: Ints, spellings: list[Sequence[str]], numbers: dict[str, int]
) -> tuple[Ints, Ints]:
    """Her parçanın yerinde onun yazılışlarının numaraları; her parçanın kaç tane verdiği."""
    terms = np.array([numbers[each] for own in spellings for each in own], np.int32)
    counts = np.array(list(map(len, spellings)), np.int32)
    sizes = counts.take(pieces)
    # `spread` gibi; ama segmentin bütün belirteçleri için dörder baytla.
    places = counts.cumsum(dtype=np.int32).take(pieces)
    check_token_count(int(sizes.sum(dtype=np.int64)))
    places -= sizes.cumsum(dtype=np.int32)
    places = places.repeat(sizes)
    places += np.arange(len(places), dtype=np.int32)
    return terms.take(places), sizes


def _split(data: bytes) -> tuple[Sequence[str], Sequence[str]]:
    """Sözcükleri ve bileşikleri. Baytlar yalnız ASCII boşluklarından bölünmüştür."""
    if PLAIN_WORD.fullmatch(text := data.translate(_SHOWING).decode("utf-8", "surrogatepass")):
        return (text,), ()
    found = [chunk for piece in piece_texts(text) for chunk in chunks(piece)]
    wholes = [chunk.whole.text for chunk in found if chunk.is_compound]
    return (
        tuple([word.text for chunk in found for word in chunk.words]),
        tuple([whole for whole in wholes if len(whole) <= LONGEST_COMPOUND]),
    )
