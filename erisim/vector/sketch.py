"""Bir vektörün yalnız bir bölümünü okuyarak, ilk k'ya giremeyeceği anlaşılabilir mi?

Gömmeler arasındaki farkın çoğu az sayıda yönde toplanır. Bir vektörün *taslağı*, bu yönlerdeki
bileşenleri ile geri kalanının uzunluğudur. İki taslağın çarpımı, geri kalanlar aynı yöne
bakıyormuş gibi hesaplanmış puandır; gerçek puan bunu aşamaz (Cauchy-Schwarz eşitsizliği). Taslak
yalnız eler, kalanlar kesin puanlanır: sonuç değişmez, bellekten daha az sayı okunur.
"""

import math
from typing import NamedTuple

import numpy as np

from erisim.support.arrays import Floats
from erisim.vector.similarity import CHUNK, error_margin

# Bundan az sayı tutan bir dizini okumak zaten kısa sürer.
SMALL = 2**20
# Yönler bir örneklemden bulunur; boyut başına bundan az vektör varsa örneklem yanıltır.
SAMPLE, ROWS_PER_DIMENSION = 2**14, 8
# Deneme sorguları ilk K sonucu arar; taslak, ortalama en çok bu kadar aday bırakmalıdır.
QUERIES, K, MOST_LEFT = 64, 10, 40


class Sketches(NamedTuple):
    """`table` her vektörün taslağını tutar. `directions` birbirine dik birim satırlardır; yalnız
    sonuncusu sıfırdır ve taslakta, geri kalanın uzunluğuna yer açar."""

    directions: Floats
    table: Floats

    def of(self, query: Floats) -> Floats:
        parts: Floats = self.directions.dot(query)
        parts[-1] = math.sqrt(_most(len(query)) - parts.dot(parts))
        return parts.astype(np.float32)


def sketch(vectors: Floats) -> Sketches | None:
    """Vektörler her yöne yayılıyorsa taslak bir şey elemez; o zaman None döner."""
    count, dimensions = vectors.shape
    if vectors.size < SMALL or min(count, SAMPLE) < ROWS_PER_DIMENSION * dimensions:
        return None
    directions = _fewest_directions(vectors[:: max(1, count // SAMPLE)].astype(np.float64))
    if directions is None:
        return None
    table = np.empty((count, len(directions) + 1), np.float32)
    for start in range(0, count, CHUNK):
        heads = vectors[start : start + CHUNK] @ directions.T
        table[start : start + CHUNK] = _with_rest(heads, dimensions)
    return Sketches(np.vstack([directions, np.zeros(dimensions)]), table)


def _fewest_directions(sample: Floats) -> Floats | None:
    """Örneklemde yeterince eleyen en kısa taslağın yönleri; taslak vektörün yarısını aşmaz."""
    dimensions = sample.shape[1]
    strongest_first = np.linalg.eigh(sample.T @ sample).eigenvectors.T[::-1]
    heads = sample @ strongest_first[: dimensions // 2].T
    asked = slice(None, None, len(sample) // QUERIES)
    # Sorgu kendini de bulur; eşik, ondan sonraki K'ıncı puandır.
    thresholds = np.partition(sample[asked] @ sample.T, -K - 1)[:, [-K - 1]]
    step = max(8, dimensions // 16)
    for width in range(step, dimensions // 2 + 1, step):
        table = _with_rest(heads[:, : width - 1], dimensions)
        if (table[asked] @ table.T >= thresholds).sum(axis=1).mean() <= MOST_LEFT:
            return strongest_first[: width - 1]
    return None


def _with_rest(heads: Floats, dimensions: int) -> Floats:
    return np.column_stack([heads, np.sqrt(_most(dimensions) - (heads * heads).sum(axis=1))])


def _most(dimensions: int) -> float:
    """Izgaraya yuvarlanmış bir birim vektörün uzunluğunun karesi bunu aşmaz."""
    return 1 + error_margin(dimensions)
