"""Bir bölütün kayıtları: eklendikleri andaki değerleriyle."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from erisim.columns.column import Shelf
from erisim.documents.lines import from_line
from erisim.documents.nesting import copy_of, value_of
from erisim.documents.records import Id, Record, rows_by_id
from erisim.documents.versions import check_versions, document_key
from erisim.support.arrays import Ints
from erisim.support.lazy import lazy


class Batch(Shelf):
    """`kept`, kayıtların kopyaları ya da, diskten geldilerse, henüz çözülmemiş satırlarıdır."""

    def __init__(self, ids: list[Id], kept: Sequence[Record | bytes]) -> None:
        super().__init__(())
        self.ids, self.kept = ids, kept

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Batch":
        kept = [copy_of(record) for record in records]
        rows_by_id(kept)
        check_versions(kept)
        return cls([record["id"] for record in kept], kept)

    @classmethod
    def joined(cls, parts: Iterable[tuple["Batch", Ints]]) -> "Batch":
        """Her parçanın seçilen satırları, art arda."""
        chosen = [(batch, rows.tolist()) for batch, rows in parts]
        return cls(
            [batch.ids[row] for batch, rows in chosen for row in rows],
            [batch.kept[row] for batch, rows in chosen for row in rows],
        )

    def __len__(self) -> int:
        return len(self.ids)

    @lazy
    def rows(self) -> dict[str, int]:
        return {str(id_): row for row, id_ in enumerate(self.ids)}

    def relatives(self, key: str) -> list[int]:
        """Bu kimlikli kaydın ve pasajlarının satırları."""
        own = [self.rows[key]] if key in self.rows else []
        if not (numbered := self._numbered.get(key)):
            return own
        return own + [row for row in numbered if document_key(self.copy(row)) == key]

    def copy(self, row: int) -> Record:
        return _decoded(self.kept[row])

    def copies(self) -> list[Record]:
        self.kept = copies = [_decoded(each) for each in self.kept]
        return copies

    def values(self, field: str) -> list[Any]:
        return [value_of(record, field) for record in self.copies()]

    @lazy
    def _numbered(self) -> dict[str, list[int]]:
        """Kimliği bir pasajınkine benzeyen kayıtlar; bulmak için hiçbir kayıt çözülmez."""
        numbered = defaultdict(list)
        for row, id_ in enumerate(self.ids):
            if isinstance(id_, str) and "#" in id_:
                numbered[id_.rpartition("#")[0]].append(row)
        return dict(numbered)


def _decoded(kept: Record | bytes) -> Record:
    if not isinstance(kept, bytes):
        return kept
    record = from_line(kept)
    if not isinstance(record, dict) or "id" not in record:
        raise ValueError(f"kayıt satırı bir kayıt değil: {kept[:60]!r}")
    return record
