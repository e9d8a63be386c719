"""Bellekteki kayıtlar, kaç segmente dağılmış olurlarsa olsunlar, tek bir tablo."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from erisim.columns.axis import Axis
from erisim.columns.column import Shelf
from erisim.columns.conditions import (
    ALWAYS,
    Condition,
    Example,
    Has,
    Joined,
    OneOf,
)
from erisim.columns.kinds import Census
from erisim.documents.nesting import field_names, name_digest
from erisim.documents.records import Record, locate_by_id
from erisim.support.arrays import Ints, Mask
from erisim.support.cache import Cache
from erisim.support.lazy import lazy

CACHED_ANSWERS = 64

Array = NDArray[Any]


class TablePart:
    """Bir kayıt listesi ve hangi satırlarının tabloya girdiği. Hepsi giriyorsa `live` None olur."""

    def __init__(self, shelf: Shelf, live: Mask | None = None) -> None:
        self.shelf, self.size = shelf, len(shelf) if live is None else int(np.count_nonzero(live))
        self.live = None if self.size == len(shelf) else live

    @lazy
    def rows(self) -> Ints:
        return np.arange(self.size) if self.live is None else self.live.nonzero()[0]

    @lazy
    def numbers(self) -> Ints:
        """`rows` dizisinin tersi; tabloya girmeyen satırın değeri anlamsızdır."""
        numbers = np.empty(len(self.shelf), np.int32)
        numbers[self.rows] = np.arange(self.size, dtype=np.int32)
        return numbers

    def own_rows(self, numbers: Ints) -> Ints:
        return numbers if self.live is None else self.rows.take(numbers)

    def records(self) -> Iterable[Record]:
        records = self.shelf.records
        if 8 * self.size < len(records):
            return map(records.__getitem__, self.rows.tolist())
        return records if self.live is None else compress(records, self.live.tolist())


class LocalTable:
    """`former`, silinen kayıtların alan adlarının özetleridir (`name_digest`)."""

    def __init__(self, parts: Sequence[TablePart], former: Collection[str] = ()) -> None:
        self.parts, self._former = parts, former
        self.starts = [0, *accumulate(part.size for part in parts)]
        self._masks: Cache[Mask] = Cache(CACHED_ANSWERS)
        self._censuses: Cache[Census] = Cache(CACHED_ANSWERS)

    def __len__(self) -> int:
        return self.starts[-1]

    def __iter__(self) -> Iterator[Record]:
        return chain.from_iterable(part.records() for part in self.parts)

    def mask(self, condition: Condition) -> Mask:
        """Dönen dizi paylaşılır; değiştirilmemelidir."""
        if (known := self._masks.get(condition)) is None:
            masks = [_passing(condition, part.shelf) for part in self.parts]
            known = self._masks.put(condition, self.joined(masks), 1)
        return known

    def facts(self, field: str) -> Census:
        return self.census(field, ALWAYS)

    def census(self, field: str, scope: Condition) -> Census:
        if (known := self._censuses.get((field, scope))) is None:
            counts: Census = Counter()
            masks = (
                [p.live for p in self.parts] if scope is ALWAYS else self.split(self.mask(scope))
            )
            for part, wanted in zip(self.parts, masks, strict=True):
                counts.update(part.shelf.column(field).census(wanted))
            known = self._censuses.put((field, scope), +counts, 1)
        return known

    def names(self, scope: Condition) -> Iterator[str]:
        for row in map(int, self.mask(scope).nonzero()[0]):
            yield from field_names(self.record(row))

    def forgives(self, field: str) -> bool:
        return not len(self) or name_digest(field) in self._former

    def example(self, field: str, condition: Condition, among: Mask | None) -> Example | None:
        mask = self.mask(condition) if among is None else self.mask(condition) & among
        if not mask.any():
            return None
        shelf, row = self.source(int(mask.argmax()))
        return Example(locate_by_id(shelf.records[row]), shelf.column(field).cells_at(row))

    def source(self, row: int) -> tuple[Shelf, int]:
        at = bisect_right(self.starts, row) - 1
        part, own = self.parts[at], row - self.starts[at]
        return part.shelf, own if part.live is None else part.rows.item(own)

    def record(self, row: int) -> Record:
        shelf, own = self.source(row)
        return shelf.records[own]

    def axes(self, field: str, axis: str) -> list[Axis]:
        return [part.shelf.column(field).axis(axis) for part in self.parts]

    def joined(self, arrays: Iterable[Array]) -> Array:
        """Parçaların kendi satırlarıyla dizilmiş değerleri, tablonun satırlarıyla."""
        pairs = zip(arrays, self.parts, strict=True)
        own = [array if part.live is None else array.take(part.rows) for array, part in pairs]
        return np.concatenate(own) if own[1:] else own[0]

    def split(self, array: Array) -> Iterator[Array]:
        """`joined` işlevinin tersi. Tabloya girmeyen satırlar sıfır olur."""
        for part, (start, stop) in zip(self.parts, pairwise(self.starts), strict=True):
            own = array[start:stop]
            if part.live is not None:
                own = np.zeros(len(part.shelf), array.dtype)
                own[part.rows] = array[start:stop]
            yield own


def _passing(condition: Condition, shelf: Shelf) -> Mask:
    """Parçalar tek bir dizide birikir; bellek, koşul sayısıyla büyümez."""
    if isinstance(condition, Joined):
        mask = np.full(len(shelf), condition.how == "all")
        join = np.logical_and if condition.how == "all" else np.logical_or
        for part in condition.parts:
            join(mask, _passing(part, shelf), out=mask)
        return ~mask if condition.how == "none" else mask
    column = shelf.column(condition.field)
    if isinstance(condition, Has):
        return column.facts.get(condition.fact, np.zeros(len(shelf), np.bool_))
    if isinstance(condition, OneOf):
        return column.axis(condition.axis).among(condition.values)
    return column.axis(condition.axis).within(condition.bounds)
