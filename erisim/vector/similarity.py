"""İki vektör ne kadar benzer? Her işlemcide son bitine dek aynı çıkan kosinüs.

Kayan noktalı toplamın sonucu toplama sırasına bağlıdır; BLAS da sırayı satırın yerine göre
değiştirir. Bu yüzden birim vektörler bir ızgaraya yuvarlanır: ızgaradaki sayıların çarpımları ve
ara toplamları yuvarlanmadan saklanabilir, sıra önemini yitirir, özdeş vektörler eşit puan alır.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from erisim.support.arrays import Floats

# 24 + 28 bit float64'e, 11 + 12 bit float32'ye tam sığar.
ROW_BITS, QUERY_BITS = 24, 28
COARSE_ROW_BITS, COARSE_QUERY_BITS = 11, 12
CHUNK = 2048
# Bu kadar büyük bir sayıyla toplanan değerin, ızgaradan ince basamakları yuvarlanır.
_QUERY_ROUNDER = np.array(1.5 * 2.0 ** (52 - QUERY_BITS))


@dataclass(slots=True)
class QueryVector:
    exact: Floats
    sketch: Floats | None = None  # İlk gerektiğinde çıkarılır.

    @property
    def fast(self) -> Floats:
        return self.exact.astype(np.float32)


def on_grid(values: Floats, bits: int) -> Floats:
    """İkinin `-bits` kuvvetinin en yakın katına yuvarlar."""
    scaled = values * 2.0**bits
    np.rint(scaled, out=scaled)
    scaled *= 2.0**-bits
    return scaled


def unit_rows(vectors: ArrayLike) -> Floats:
    """Uzunluğu bir olan satırlardan yeni bir dizi. Sıfır satırı sıfır kalır."""
    given = _numbers(vectors, "vectors")
    if given.ndim != 2 or given.shape[1] == 0:
        raise ValueError(f"vectors (kayıt, boyut) biçiminde olmalı; verilen biçim: {given.shape}")
    units = np.empty(given.shape, np.float32)
    for start in range(0, len(given), CHUNK):
        rows = given[start : start + CHUNK].astype(np.float64, order="C")
        largest = np.abs(rows).max(axis=1, keepdims=True)
        if not np.isfinite(largest).all():
            row = start + int(np.isfinite(largest).argmin())
            raise ValueError(f"vectors[{row}] NaN ya da sonsuz içeriyor")
        rows /= np.where(largest > 0, largest, 1)  # Kareler taşmasın.
        rows /= np.maximum(np.sqrt((rows * rows).sum(axis=1, keepdims=True)), 1)
        units[start : start + CHUNK] = on_grid(rows, ROW_BITS)
    return units


def unit_query(
    vector: ArrayLike, dimensions: int, name: str = "sorgu vektörü"
) -> QueryVector | None:
    """Sıfır vektörünün yönü yoktur; onun için None döner."""
    given = _numbers(vector, name)
    if given.shape != (dimensions,):
        raise ValueError(f"{name}nün biçimi {given.shape}, oysa dizindekiler {dimensions} boyutlu")
    length = math.hypot(*given.tolist())
    if not math.isfinite(length):
        raise ValueError(f"{name} NaN ya da sonsuz içeriyor")
    if length == 0:
        return None
    exact = given.astype(np.float64)
    exact /= length
    exact += _QUERY_ROUNDER  # `on_grid` ile aynı sonuç, daha az adımda.
    exact -= _QUERY_ROUNDER
    return QueryVector(exact)


def error_margin(dimensions: int) -> float:
    """Hızlı float32 çarpımı, iki satırın sırasını bundan büyük bir farkla karıştıramaz."""
    return 4 * dimensions * 2.0**-23


def _numbers(values: Any, name: str) -> Floats:
    try:
        array = np.asarray(values)
    except ValueError:
        shapes = [np.asarray(row, object).shape for row in values]
        for row, shape in enumerate(shapes):
            if shape != shapes[0]:
                raise ValueError(
                    f"{name}[{row}] {shape} biçiminde, oysa ilk satır {shapes[0]} biçiminde"
                ) from None
        raise
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} gerçel sayılardan oluşmalı; verilen: {values!r:.60}")
    return array
