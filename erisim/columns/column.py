"""Değişmeyen bir kayıt listesinin tek bir alanı, hızla süzülecek ve dizilecek biçimde."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from itertools import count, repeat
from typing import Any

import numpy as np

from erisim.columns.axis import Axis
from erisim.columns.cell import PRESENT, Cell, read_cell
from erisim.documents.cells import cells_of, is_blank
from erisim.documents.nesting import value_of
from erisim.documents.records import NO_ORIGIN, Record, origin_of
from erisim.support.arrays import Ints, Mask
from erisim.support.cache import Cache
from erisim.support.lazy import lazy

CACHED_COLUMNS, CACHED_AXES = 64, 8

_TOLD_BY_REPR = (bool, float, Decimal, date, datetime)


@dataclass(eq=False)
class Column:
    """Dolu hücreler: `i` numaralısı `rows[i]` kaydınındır ve `cells[codes[i]]` olur.

    Aynı hücre kaç kayıtta geçerse geçsin bir kez okunur. `present`, alanı içeren kayıtlardır.
    """

    present: Mask
    rows: Ints
    codes: Ints
    cells: Sequence[Cell]
    _axes: Cache[Axis] = field(default_factory=lambda: Cache(CACHED_AXES), init=False)

    def axis(self, name: str) -> Axis:
        if (known := self._axes.get(name)) is None:
            values, ranks = self.ranked(name)
            axis = Axis(values, self.rows, ranks.take(self.codes), self.codes, len(self.present))
            known = self._axes.put(name, axis, 1)
        return known

    def ranked(self, axis: str) -> tuple[Sequence[Any], Ints]:
        """Eksendeki ayrı değerler, küçükten büyüğe; her hücrenin oradaki sırası ya da -1."""
        own = [cell.on(axis) for cell in self.cells]
        rank_of = dict.fromkeys(own, -1)
        values = sorted([value for value in rank_of if value is not None])
        rank_of.update(zip(values, count(), strict=False))
        return values, np.fromiter(map(rank_of.__getitem__, own), np.int32, len(own))

    def fact_sets(self) -> tuple[Sequence[frozenset[str]], Ints]:
        """Hücrelerin ayrı olgu kümeleri ve her hücrenin kümesinin numarası."""
        numbers: dict[frozenset[str], int] = {}
        own = [numbers.setdefault(cell.facts, len(numbers)) for cell in self.cells]
        return list(numbers), np.array(own, np.int32)

    def cells_at(self, row: int) -> list[Cell]:
        start, stop = self.rows.searchsorted([row, row + 1])
        return [self.cells[code] for code in self.codes[start:stop].tolist()]

    def census(self, among: Mask | None) -> Mapping[str, int]:
        """Her olguyu bu kayıtların kaçı taşıyor? Kayıtlar verilmezse hepsine bakılır."""
        if among is None:
            return self._whole_census
        return {fact: int(np.count_nonzero(mask & among)) for fact, mask in self.facts.items()}

    @lazy
    def _whole_census(self) -> Mapping[str, int]:
        return {fact: int(np.count_nonzero(mask)) for fact, mask in self.facts.items()}

    @lazy
    def facts(self) -> dict[str, Mask]:
        """Her olgu ve onu taşıyan kayıtlar."""
        sets, numbers = self.fact_sets()
        by_cell = numbers.take(self.codes) if sets[1:] else None
        masks: dict[str, Mask] = defaultdict(lambda: np.zeros(len(self.present), np.bool_))
        for number, facts in enumerate(sets):
            holders = np.zeros(len(self.present), np.bool_)
            holders[self.rows if by_cell is None else self.rows[by_cell == number]] = True
            for fact in facts:
                masks[fact] |= holders
        return {PRESENT: self.present, **masks}


def column_of(records: Sequence[Record], name: str) -> Column:
    if isinstance(records, list) and (column := _plain_column(records, name)):
        return column
    present, cells = np.zeros(len(records), np.bool_), list[Cell]()
    code_of: dict[Hashable, int] = {}
    rows, codes = [], []
    for row, record in enumerate(records):
        if (value := value_of(record, name)) is None and name not in record:
            continue
        present[row], origin = True, origin_of(record)
        for cell in cells_of(value):
            # Aynı yazılış, ondalık ayırıcısı başka olan bir dosyada başka bir sayıdır.
            key = _identity(cell), origin.decimal, origin.day_first
            if (code := code_of.setdefault(key, len(code_of))) == len(cells):
                cells.append(read_cell(cell, origin))
            rows.append(row)
            codes.append(code)
    return Column(present, np.array(rows, np.int32), np.array(codes, np.int32), cells)


def _plain_column(records: list[Record], name: str) -> Column | None:
    """En sık gelen sütun: her kayıtta, bir dosyadan okunmamış tek bir metin ya da tam sayı."""
    if set(map(type, records)) != {dict}:
        return None
    values = [record.get(name) for record in records]
    if not {str, int}.issuperset(map(type, values)):
        return None
    code_of = dict(zip(dict.fromkeys(values), count(), strict=False))
    if any(map(is_blank, code_of)):
        return None
    codes = np.fromiter(map(code_of.__getitem__, values), np.int32, len(values))
    cells = list(map(read_cell, code_of, repeat(NO_ORIGIN)))
    return Column(
        np.ones(len(codes), np.bool_), np.arange(len(codes), dtype=np.int32), codes, cells
    )


class Shelf:
    """Değişmeyen bir kayıt listesi. Bir alanın sütunu, ilk sorulduğunda kurulur.

    `records` dizinin kendi kopyalarıdır; dışarıya verilmezler.
    """

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self._columns: Cache[Column] = Cache(CACHED_COLUMNS)

    def __len__(self) -> int:
        return len(self.records)

    def column(self, name: str) -> Column:
        return self._columns.get(name) or self._columns.put(name, self._column(name), 1)

    def _column(self, name: str) -> Column:
        return column_of(self.records, name)


def _identity(cell: object) -> Hashable:
    """Eşitlik yetmez: 1, 1.0 ve True eşittir, ama aynı hücre değildir."""
    if type(cell) is str or type(cell) is int:
        return cell
    return (type(cell), repr(cell)) if type(cell) in _TOLD_BY_REPR else object()
