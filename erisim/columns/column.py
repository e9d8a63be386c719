"""Değişmeyen bir kayıt listesinin tek bir alanı, hızla süzülecek ve dizilecek biçimde."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import numpy as np

from erisim.columns.cell import PRESENT, Cell, read_cell
from erisim.documents.cells import cells_of
from erisim.documents.nesting import value_of
from erisim.documents.records import Record, origin_of
from erisim.support.arrays import Ints, Mask
from erisim.support.cache import Cache
from erisim.support.lazy import lazy

CACHED_COLUMNS, CACHED_AXES = 64, 8

_TOLD_BY_REPR = (bool, float, Decimal, date, datetime)


class Axis:
    """Her hücrenin yerine, değerinin sütunun ayrı değerleri arasındaki sırası tutulur.

    Böylece her karşılaştırma küçük tam sayılarla yapılır ve büyük sayılarda da kesin kalır.
    `rows[i]` kaydının, değeri `values[ranks[i]]` olan bir hücresi vardır: `cells[codes[i]]`.
    Bir kayıtta yinelenen değer bir kez yazılır.
    """

    def __init__(self, column: "Column", name: str) -> None:
        own = [cell.on(name) for cell in column.cells]
        self.values = sorted(set(own) - {None})
        rank_of = {value: rank for rank, value in enumerate(self.values)}
        ranks = np.array([rank_of.get(value, -1) for value in own], np.int32)[column.codes]
        kept = (ranks >= 0).nonzero()[0]
        if (column.rows[1:] == column.rows[:-1]).any():
            pairs = column.rows[kept].astype(np.int64) * len(self.values) + ranks[kept]
            kept = kept[np.sort(np.unique(pairs, return_index=True)[1])]
        self.rows, self.ranks, self.codes = column.rows[kept], ranks[kept], column.codes[kept]
        self.cells, self._size = column.cells, column.size
        self._is_one_per_record = np.array_equal(self.rows, np.arange(self._size))
        self._places: Cache[tuple[Ints, Ints]] = Cache(CACHED_AXES)

    def among(self, values: Iterable[Any]) -> Mask:
        spans = [(bisect_left(self.values, v), bisect_right(self.values, v)) for v in values]
        if len(spans) == 1:
            return self._between(*spans[0])
        wanted = np.zeros(len(self.values), np.bool_)
        for low, high in spans:
            wanted[low:high] = True
        return self._by_record(wanted.take(self.ranks))

    def within(self, bounds: Iterable[tuple[str, Any]]) -> Mask:
        low, high = 0, len(self.values)
        for operator, bound in bounds:
            edge = (bisect_left if operator in ("$gte", "$lt") else bisect_right)(
                self.values, bound
            )
            if operator in ("$gte", "$gt"):
                low = max(low, edge)
            else:
                high = min(high, edge)
        return self._between(low, high)

    def places_in(self, other: "Axis") -> tuple[Ints, Ints]:
        """Her değerden küçük olan, ve küçük ya da eşit olan kaç değer var öteki sütunda?"""
        if (known := self._places.get(other)) is None:
            below, upto = (
                np.array([find(other.values, value) for value in self.values], np.intp)
                for find in (bisect_left, bisect_right)
            )
            known = self._places.put(other, (below, upto), 1)
        return known

    def _between(self, low: int, high: int) -> Mask:
        return self._by_record((self.ranks >= low) & (self.ranks < high))

    def _by_record(self, passing: Mask) -> Mask:
        if self._is_one_per_record:
            return passing
        mask = np.zeros(self._size, np.bool_)
        mask[self.rows[passing]] = True
        return mask


class Column:
    """Dolu hücreler: `i` numaralısı `rows[i]` kaydınındır ve `cells[codes[i]]` olur.

    Aynı hücre kaç kayıtta geçerse geçsin bir kez okunur.
    """

    def __init__(self, records: Sequence[Record], field: str) -> None:
        self.cells: list[Cell] = []
        self.size, self._present = len(records), np.zeros(len(records), np.bool_)
        code_of: dict[Hashable, int] = {}
        rows, codes = [], []
        for row, record in enumerate(records):
            if (value := value_of(record, field)) is None and field not in record:
                continue
            self._present[row], origin = True, origin_of(record)
            for cell in cells_of(value):
                # Aynı yazılış, ondalık ayırıcısı başka olan bir dosyada başka bir sayıdır.
                key = _identity(cell), origin.decimal, origin.day_first
                if (code := code_of.setdefault(key, len(code_of))) == len(self.cells):
                    self.cells.append(read_cell(cell, origin))
                rows.append(row)
                codes.append(code)
        self.rows, self.codes = np.array(rows, np.intp), np.array(codes, np.intp)
        self._axes: Cache[Axis] = Cache(CACHED_AXES)

    def axis(self, name: str) -> Axis:
        return self._axes.get(name) or self._axes.put(name, Axis(self, name), 1)

    def cells_at(self, row: int) -> list[Cell]:
        start, stop = self.rows.searchsorted([row, row + 1])
        return [self.cells[code] for code in self.codes[start:stop].tolist()]

    @lazy
    def facts(self) -> dict[str, Mask]:
        """Her olgu ve onu taşıyan kayıtlar."""
        numbers: dict[frozenset[str], int] = {}
        sets = [numbers.setdefault(cell.facts, len(numbers)) for cell in self.cells]
        by_cell = np.array(sets, np.intp)[self.codes]
        masks: dict[str, Mask] = defaultdict(lambda: np.zeros(self.size, np.bool_))
        for facts, number in numbers.items():
            rows = self.rows[by_cell == number]
            for fact in facts:
                masks[fact][rows] = True
        return {PRESENT: self._present, **masks}


class Shelf:
    """Değişmeyen bir kayıt listesi. Bir alanın sütunu, ilk sorulduğunda kurulur."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        self._columns: Cache[Column] = Cache(CACHED_COLUMNS)

    def __len__(self) -> int:
        return len(self._records)

    def copy(self, row: int) -> Record:
        """Dizinin kendi kopyası; dışarıya verilmez."""
        return self._records[row]

    def copies(self) -> Sequence[Record]:
        return self._records

    def column(self, field: str) -> Column:
        return self._columns.get(field) or self._columns.put(field, Column(self.copies(), field), 1)


def _identity(cell: object) -> Hashable:
    """Eşitlik yetmez: 1, 1.0 ve True eşittir, ama aynı hücre değildir."""
    if type(cell) is str or type(cell) is int:
        return cell
    return (type(cell), repr(cell)) if type(cell) in _TOLD_BY_REPR else object()
