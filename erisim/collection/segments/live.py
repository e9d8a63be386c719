"""Silinmemiş kayıtlar, hangi bölütte dururlarsa dursunlar, tek bir tablo."""

from collections.abc import Collection, Iterator, Sequence

from erisim.collection.segments.segment import LiveSegment
from erisim.columns.table import LocalTable, Part
from erisim.documents.nesting import copy_of
from erisim.documents.records import Id, Record


class LiveTable(LocalTable):
    def __init__(self, segments: Sequence[LiveSegment], former: Collection[str] = ()) -> None:
        self.segments = segments
        parts = [Part(s.segment.records, None if s.is_whole else s.rows) for s in segments]
        super().__init__(parts, former)

    def row_of(self, id_: Id) -> int | None:
        for each, start in zip(self.segments, self.starts, strict=False):
            if (row := each.row_of(str(id_))) is not None:
                return start + (row if each.is_whole else int(each.rows.searchsorted(row)))
        return None

    def get(self, id_: Id) -> Record | None:
        return None if (row := self.row_of(id_)) is None else copy_of(self.record(row))

    def __iter__(self) -> Iterator[Record]:
        for each in self.segments:
            yield from map(copy_of, map(each.segment.records.copy, each.rows.tolist()))
