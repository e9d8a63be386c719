"""Bellekteki kayıtlar alanlarına göre nasıl dizilir?

Her segment kendi ilk kayıtlarını, yalnız değerlerinin sıralarına bakarak seçer. Değerlerin
kendileri yalnız bu birkaç aday için karşılaştırılır.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from erisim.columns.axis import LAST, Axis
from erisim.columns.table import LocalTable
from erisim.support.arrays import Floats, Ints


class SortKey(NamedTuple):
    field: str
    axis: str
    is_descending: bool


def contenders(table: LocalTable, rows: Ints, key: SortKey, count: int) -> Ints:
    """Yalnız bu anahtara bakınca, kendi segmentinin ilk `count` kaydına girebilecek olanlar."""
    found = []
    for own, (numbers,) in _by_segment(table, rows, [key]):
        edge = np.partition(numbers, count)[count] if count < len(numbers) else LAST
        found.append(rows[own].compress(numbers <= edge))
    return np.concatenate(found)


def leading_places(
    table: LocalTable,
    rows: Ints,
    scores: Floats,
    keys: Sequence[SortKey],
    groups: Ints | None,
    count: int,
) -> Ints:
    """Önce anahtarlara, sonra puana, sonra kayıt sırasına göre ilk `count` kaydın `rows` içindeki
    yerleri. `groups` verilirse her öbekten yalnız en öndeki kayıt alınır."""

    def first(among: Ints | slice, numbers: Sequence[Ints]) -> Ints:
        own_groups = None if groups is None else groups.take(rows[among])
        return _first_places([*numbers, -scores[among]], own_groups, count)

    candidates, ranks = [], []
    for own, numbers in _by_segment(table, rows, keys):
        places = first(own, numbers)
        if len(table.parts) == 1:
            return places
        candidates.append(own.start + (places := np.sort(places)))
        ranks.append([each.take(places) for each in numbers])
    places, axes = np.concatenate(candidates), [table.axes(key.field, key.axis) for key in keys]
    return places.take(first(places, list(map(_comparable, axes, zip(*ranks, strict=True), keys))))


def _by_segment(
    table: LocalTable, rows: Ints, keys: Sequence[SortKey]
) -> Iterator[tuple[slice, list[Ints]]]:
    """Her segmentin `rows` içindeki dilimi ve o kayıtların her anahtardaki sıraları."""
    axes = [table.axes(key.field, key.axis) for key in keys]
    for at, (low, high) in enumerate(pairwise(rows.searchsorted(table.starts).tolist())):
        own = table.parts[at].own_rows(rows[low:high] - table.starts[at])
        pairs = zip(axes, keys, strict=True)
        yield (
            slice(low, high),
            [axis[at].sort_numbers(own, key.is_descending) for axis, key in pairs],
        )


def _comparable(axes: Sequence[Axis], numbers: Sequence[Ints], key: SortKey) -> Ints:
    """Her segmentin kendi sıraları yerine, bütün adayların değerleri arasındaki sıralar."""
    values = [
        None if number == LAST else axis.values[abs(number)]
        for axis, own in zip(axes, numbers, strict=True)
        for number in own.tolist()
    ]
    ordered = sorted({each for each in values if each is not None}, reverse=key.is_descending)
    rank_of = {value: rank for rank, value in enumerate(ordered)}
    return np.array([rank_of.get(value, LAST) for value in values], np.int32)


def _first_places(keys: Sequence[Ints | Floats], groups: Ints | None, count: int) -> Ints:
    places = np.arange(len(keys[0]))
    if groups is not None:
        places = _leaders([*keys, places], groups)
    ahead, open_ = [], count
    for key in keys:  # Sınırdaki değeri paylaşanlar arasında sonraki anahtar karar verir.
        if open_ < len(places):
            values = key.take(places)
            edge = np.partition(values, open_)[open_]
            ahead.append(places[values < edge])
            places, open_ = places[values == edge], open_ - len(ahead[-1])
    places = np.concatenate([*ahead, places[:open_]])
    return places.take(np.lexsort([places, *(key.take(places) for key in keys[::-1])]))


def _leaders(keys: Sequence[Ints | Floats], groups: Ints) -> Ints:
    """Her öbeğin en önde gelen kaydının yeri."""
    places = np.arange(len(groups))
    for key in keys:
        values, own = key[places].astype(np.float64), groups[places]
        least = np.full(own.max(initial=0) + 1, np.inf)
        np.minimum.at(least, own, values)
        places = places[values == least[own]]
    return places
