"""Bellekteki kayıtlar bir alana göre nasıl dizilir ve öbeklenir?

Her bölüt kendi değerlerini bir kez sıralar. Bir değişiklikten sonra yalnız yeni bölütün değerleri,
ötekilerin arasında aranır.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from erisim.columns.column import Axis
from erisim.columns.table import LocalTable
from erisim.support.arrays import Floats, Ints, Mask, best_first

_LAST = np.iinfo(np.int32).max


class SortKey(NamedTuple):
    field: str
    axis: str
    is_descending: bool


def sort_numbers(table: LocalTable, key: SortKey) -> Ints:
    """Her kayıt için bir sayı; küçüğü öne gelir. Değeri olmayan kayıt iki yönde de sondadır."""
    axes, numbers = table.axes(key.field, key.axis), []
    for axis, ranks, part in zip(axes, common_ranks(axes), table.parts, strict=True):
        own = np.full(len(part.shelf), _LAST, np.intp)
        np.minimum.at(own, axis.rows, (-ranks if key.is_descending else ranks).take(axis.ranks))
        numbers.append(own)
    return table.joined(numbers)


def group_numbers(table: LocalTable, field: str) -> Ints:
    """Alanı aynı yazılan kayıtlara aynı sayı. Tek bir değeri olmayan kayıt kendi başınadır."""
    axes, numbers = table.axes(field, "text"), []
    for axis, ranks, part in zip(axes, common_ranks(axes), table.parts, strict=True):
        own = np.full(len(part.shelf), -1, np.intp)
        own[axis.rows] = ranks.take(axis.ranks)
        own[axis.rows[1:][axis.rows[1:] == axis.rows[:-1]]] = -1
        numbers.append(own)
    groups: Ints = table.joined(numbers)
    return np.where(groups < 0, groups.max(initial=0) + 1 + np.arange(len(groups)), groups)


def common_ranks(axes: Sequence[Axis]) -> list[Ints]:
    """Her sütunun her değerinden küçük, bütün sütunlarda toplam kaç değer var?"""
    ranks = [np.arange(len(axis.values)) for axis in axes]
    for (first, older), (second, newer) in combinations(enumerate(axes), 2):
        below, upto = newer.places_in(older)
        ranks[second] += below
        ranks[first] += np.bincount(upto, minlength=len(older.values) + 1).cumsum()[:-1]
    return ranks


def first_rows(matched: Mask, scores: Floats, keys: Sequence[Ints], count: int) -> Ints:
    """Önce anahtarlara, sonra puana, sonra kayıt sırasına göre ilk `count` kayıt."""
    rows = matched.nonzero()[0]
    if not keys:
        return best_first(rows, scores.take(rows), count)[0] if count else rows[:0]
    ahead, open_ = [], count
    for key in keys:  # Sınırdaki değeri paylaşanlar arasında sonraki anahtar karar verir.
        if open_ < len(rows):
            values = key.take(rows)
            edge = np.partition(values, open_)[open_]
            ahead.append(rows[values < edge])
            rows, open_ = rows[values == edge], open_ - len(ahead[-1])
    rows = np.concatenate([*ahead, rows])
    return rows[np.lexsort([rows, -scores[rows], *(key[rows] for key in keys[::-1])])[:count]]


def leaders(matched: Mask, scores: Floats, keys: Sequence[Ints], groups: Ints) -> Mask:
    """Her öbeğin, `first_rows` sırasında en önde gelen kaydı."""
    rows = matched.nonzero()[0]
    for key in (*keys, -scores, np.arange(len(matched))):
        values, own = key[rows].astype(np.float64), groups[rows]
        least = np.full(own.max(initial=0) + 1, np.inf)
        np.minimum.at(least, own, values)
        rows = rows[values == least[own]]
    mask = np.zeros(len(matched), np.bool_)
    mask[rows] = True
    return mask
