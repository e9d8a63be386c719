"""Sorgunun sözcükleri bir kayıtta nerede duruyor: başta mı, aynı satırda mı, yan yana mı?"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from erisim.query.features import EARLY, IN_TITLE, NEAR, SAME_LINE, WITH_TITLE
from erisim.search.scoring import DEFAULT, Scoring
from erisim.search.sightings import ALIKE, POSITION_BITS, Sightings
from erisim.support.arrays import Floats, Ints, run_starts

# Alanın bu konumundaki sözcük, en baştakinin yarısı kadar "başta"dır.
HALF_EARLY = 5
# Başlık, kısa bir alandır. Bu kadar sözcüklük bir alan yarı yarıya başlık sayılır.
HALF_TITLE = 12
# Sorgudakinin tersi sırayla duran iki sözcük bu kadar daha uzak sayılır.
REVERSED = 0.5


class _Lines(NamedTuple):
    """Sorgudan bir sözcük içeren satırlar. Bir satırda yinelenen sözcük bir kez sayılır.

    Attributes:
        counted: Her satırın her sözcüğünün ilk geçişi.
        worth: O sözcüğün, satırdaki en yüksek değeri.
        numbers: Satırın numarası.
        firsts: Her satırın bir geçişi.
        filled: Her satırın ne kadarının sorgunun sözcükleri olduğu.
    """

    counted: Ints
    worth: Floats
    numbers: Ints
    firsts: Ints
    filled: Floats

    def summed(self, values: Floats) -> Floats:
        """Sayılan geçişlerin değerlerinden satırlarınki."""
        return np.bincount(self.numbers, values).astype(np.float64, copy=False)


def closeness(
    found: Sightings,
    lengths: Ints,
    bounds: Ints,
    rarities: Floats,
    fields: Collection[str],
    scoring: Scoring,
) -> dict[str, Floats]:
    """Her kaydın öznitelikleri. `lengths` metinlerin uzunlukları, `bounds` satırların sınırları,
    `rarities` sözcüklerin idf değerleridir."""
    count, words = len(lengths) // len(fields), len(rarities)
    texts = (found.places >> POSITION_BITS).astype(np.intp, copy=False)
    records, worth, nearness = texts // len(fields), found.strengths, _nearness(found, texts)
    if scoring.weights:
        weights = np.array([scoring.weights.get(name, 1.0) for name in fields])[texts % len(fields)]
        worth, nearness = weights * worth, weights * nearness
    # Her kayıt ve sözcük çifti için bir hücre.
    cells = records * words + found.words
    earliest, in_title, near = by_word = np.zeros((3, count * words))
    np.maximum.at(in_title, cells, worth / (1 + (lengths.take(texts) / HALF_TITLE) ** 2))
    positions = found.places & 2**POSITION_BITS - 1
    np.maximum.at(earliest, cells, worth * HALF_EARLY / (HALF_EARLY + positions))
    np.add.at(near, cells, nearness)
    np.divide(near * (DEFAULT.k1 + 1), near + DEFAULT.k1, out=near)
    same_line, with_title = np.zeros((2, count))
    lines = _lines(found, worth, bounds, words)
    owners, rarity = records.take(lines.firsts), rarities.take(found.words.take(lines.counted))
    np.maximum.at(same_line, owners, lines.summed(lines.worth * rarity) * np.sqrt(lines.filled))
    beyond_title = np.maximum(lines.worth - in_title.take(cells.take(lines.counted)), 0)
    np.maximum.at(with_title, owners, lines.summed(beyond_title * rarity))
    early, title, close = (by_word.reshape(3, count, words) * rarities).sum(axis=2)
    return {
        EARLY: early,
        IN_TITLE: title,
        SAME_LINE: same_line,
        WITH_TITLE: with_title + title,
        NEAR: close,
    }


def _nearness(found: Sightings, texts: Ints) -> Floats:
    """Her geçiş, iki yanındaki başka sorgu sözcüklerinden, uzaklıkla azalan bir pay alır.

    Büttcher, Clarke ve Lushman'ın (2006) yakınlık puanının yalınlaştırılmış biçimi.
    """
    (places, words, strengths), total = found, np.zeros(len(found.places))
    distances = places[1:] - places[:-1]
    # Bitişik yazılmış iki sözcük aynı yerdedir; yalnız başlangıçları benzeyenler sayılmaz.
    is_joined = (distances == 0) & (np.minimum(strengths[1:], strengths[:-1]) > ALIKE)
    is_pair = (words[1:] != words[:-1]) & (is_joined | (distances > 0))
    is_pair &= texts[1:] == texts[:-1]
    apart = np.maximum(distances, 1) + REVERSED * (words[1:] < words[:-1])
    shares = is_pair * strengths[1:] * strengths[:-1] / apart
    total[1:] += shares
    total[:-1] += shares
    return total


def _lines(found: Sightings, worth: Floats, bounds: Ints, words: int) -> _Lines:
    lines = bounds.searchsorted(found.places, "right")
    order = (keys := lines * words + found.words).argsort(kind="stable")
    starts = run_starts(keys.take(order)).nonzero()[0]
    best, counted = np.maximum.reduceat(worth.take(order), starts), order.take(starts)
    opens = run_starts(lines := lines.take(counted))
    numbers, lines = opens.cumsum().astype(np.intp) - 1, lines[opens]
    filled = np.minimum(np.bincount(numbers) / (bounds.take(lines) - bounds.take(lines - 1)), 1)
    return _Lines(counted, best, numbers, counted[opens], filled)
