"""Sütunlar dosyada nasıl durur? İlk süzgeç, faset ya da sıralama böylece hiçbir kaydı çözmez.

Her ayrı hücre bir kez yazılır; yanına da yazılışının ve kendi türündeki değerinin sırası. Burada
bulunmayan sütun ya da eksen, ilk sorulduğunda kayıtlardan ya da hücrelerden kurulur.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

import msgspec
import numpy as np

from erisim.columns.cell import OPAQUE, Cell, read_cell
from erisim.columns.column import Column, Shelf, column_of
from erisim.columns.kinds import column_type
from erisim.documents.nesting import cells_in, field_names, has_field
from erisim.documents.packing import packed, unpacked
from erisim.documents.records import Origin, Record, origin_of
from erisim.index.file.blocks import BlockFile, BlockWriter
from erisim.index.file.records import StoredRecords
from erisim.index.file.sequences import StoredInts, StoredItems, in_blocks, write_ints, write_items
from erisim.index.postings import NO_ROWS
from erisim.support.arrays import Ints, first_places
from erisim.support.cache import Cache
from erisim.support.lazy import lazy

# En çok kayıtta geçen bu kadar alanın sütunu yazılır. Ortalaması bundan uzun olan alan düzyazıdır;
# onun sütunu, kayıtları ikinci kez yazmak olurdu.
MOST_COLUMNS, LONGEST_MEAN = 128, 200
SAMPLED_RECORDS = 200
# Bir fasetin değerleri her sayfada yeniden okunmasın.
REMEMBERED_CELLS = 2**12

_NESTING = frozenset([dict, list, tuple])
_NOTATIONS = list(product((None, ",", "."), (None, True, False)))


def write_columns(writer: BlockWriter, records: Sequence[Record]) -> None:
    tops = Counter(chain.from_iterable(records))
    counts = Counter({name: count for name, count in tops.items() if isinstance(name, str)})
    write_items(writer, "names", [list(map(str, counts))])
    for record in records:
        if not _NESTING.isdisjoint(map(type, record.values())):
            counts.update(name for name in field_names(record) if name not in record)
    for name, _ in counts.most_common(MOST_COLUMNS):
        if _is_short(records, name) and OPAQUE not in (column := column_of(records, name)).facts:
            _write_column(writer, f"column {name} ", column, records)


def _is_short(records: Sequence[Record], name: str) -> bool:
    step = len(records) // SAMPLED_RECORDS + 1
    spread = records if step == 1 else chain(records[::step], records)
    holders = islice((each for each in spread if has_field(each, name)), SAMPLED_RECORDS)
    sizes = [sum(len(str(cell)) for cell in cells_in(each, name)) for each in holders]
    return sum(sizes) <= LONGEST_MEAN * len(sizes)


def _write_column(
    writer: BlockWriter, prefix: str, column: Column, records: Sequence[Record]
) -> None:
    holders = column.rows[first_places(column.codes, len(column.cells))].tolist()
    origins = map(origin_of, map(records.__getitem__, holders))
    notations = [_NOTATIONS.index((each.decimal, each.day_first)) for each in origins]
    sets, numbers = column.fact_sets()
    write_items(writer, prefix + "cells", in_blocks(packed(cell.given) for cell in column.cells))
    write_items(writer, prefix + "fact_sets", [[sorted(each) for each in sets]] if sets else [])
    write_ints(writer, prefix + "facts", numbers)
    write_ints(writer, prefix + "notations", np.array(notations, np.int32), sliced=True)
    write_ints(writer, prefix + "present", column.present.astype(np.int8))
    write_ints(writer, prefix + "rows", column.rows, rising=True)
    write_ints(
        writer, prefix + "codes", column.codes, rising=_is_unique(column.codes, column.cells)
    )
    own = column_type(Counter(column.census(None)))
    is_mixed = own.kind != "text" and any(cell.kind == "text" for cell in column.cells)
    for axis in ("text", *own.axes, *["words"] * is_mixed):
        write_ints(writer, prefix + _ranks(axis), column.ranked(axis)[1] + 1, rising=True)


def _is_unique(codes: Ints | StoredInts, cells: Sequence[Cell]) -> bool:
    """Hücreler ilk görülme sırasıyla numaralanır; çoğu bir kez geçiyorsa numaraları birer artar."""
    return 2 * len(cells) > len(codes)


def _ranks(axis: str) -> str:
    return "ranks:" + axis.replace(" ", "_")


class StoredShelf(Shelf):
    def __init__(self, file: BlockFile) -> None:
        super().__init__(StoredRecords(file))
        self._file = file

    def _column(self, name: str) -> Column:
        if isinstance(name, str):
            if f"column {name} cells" in self._file.sections:
                return _StoredColumn(self._file, f"column {name} ", len(self))
            if self._names.isdisjoint([name, name.partition(".")[0]]):
                return Column(np.zeros(len(self), np.bool_), NO_ROWS, NO_ROWS, [])
        return super()._column(name)

    @lazy
    def _names(self) -> set[str]:
        return set(StoredItems(self._file, "names", str))


class _StoredColumn(Column):
    def __init__(self, file: BlockFile, prefix: str, size: int) -> None:
        self._file, self._prefix = file, prefix
        cells = _StoredCells(file, prefix)
        rows = StoredInts(file, prefix + "rows", size, rising=True)
        codes = StoredInts(file, prefix + "codes", len(cells), rising=_is_unique(rows, cells))
        super().__init__(StoredInts(file, prefix + "present", 2)[:] > 0, rows[:], codes[:], cells)

    def ranked(self, axis: str) -> tuple[Sequence[Any], Ints]:
        if (name := self._prefix + _ranks(axis)) not in self._file.sections:
            return super().ranked(axis)
        ranks = StoredInts(self._file, name, len(self.cells) + 1, rising=True)[:] - 1
        return _StoredValues(self.cells, axis, ranks), ranks

    def fact_sets(self) -> tuple[Sequence[frozenset[str]], Ints]:
        sets = list(StoredItems(self._file, self._prefix + "fact_sets", frozenset[str]))
        return sets, StoredInts(self._file, self._prefix + "facts", len(sets))[:]


class _StoredCells(Sequence[Cell]):
    def __init__(self, file: BlockFile, prefix: str) -> None:
        self._file, self._given = file, StoredItems(file, prefix + "cells", msgspec.Raw)
        self._notations = StoredInts(file, prefix + "notations", len(_NOTATIONS))
        self._known: Cache[Cell] = Cache(REMEMBERED_CELLS)

    def __len__(self) -> int:
        return len(self._given)

    def __getitem__(self, code: Any) -> Any:
        if (cell := self._known.get(code)) is None:
            cell = self._known.put(
                code, self._cell(self._given[code], self._notations.item(code)), 1
            )
        return cell

    def __iter__(self) -> Iterator[Cell]:
        return map(self._cell, self._given, self._notations[:].tolist())

    def _cell(self, data: msgspec.Raw, notation: int) -> Cell:
        with self._file.decoding():
            return read_cell(unpacked(data), Origin("", *_NOTATIONS[notation]))


class _StoredValues(Sequence[Any]):
    """Bir eksenin sıralı değerleri; her biri, ilk sorulduğunda bir hücresinden okunur."""

    def __init__(self, cells: Sequence[Cell], axis: str, ranks: Ints) -> None:
        self._cells, self._axis, self._ranks = cells, axis, ranks
        self._known: dict[int, Any] = {}
        codes = np.zeros(ranks.max(initial=-1) + 2, np.int32)
        codes[ranks] = np.arange(len(ranks))  # Değeri olmayanlar sondaki fazlalığa düşer.
        self._codes = codes[:-1]

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, rank: Any) -> Any:
        if (known := self._known.get(rank)) is None:
            known = self._known[rank] = self._cells[self._codes.item(rank)].on(self._axis)
        return known

    def __iter__(self) -> Iterator[Any]:
        values = [cell.on(self._axis) for cell in self._cells]
        return (values[code] for code in self._codes.tolist())
