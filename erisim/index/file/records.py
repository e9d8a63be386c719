"""Kayıtlar dosyada nasıl durur?

Uzun bir değer ayrı bir listeye, bir kez yazılır: bir belgenin her pasajı, belgenin bütün HTML'ini
taşıyor olabilir. Öyle değerleri olan kayıt, kalan alanları ve o değerlerin numaralarıyla yazılır.
"""

from collections.abc import Iterator, Sequence
from typing import Any, overload

import msgspec

from erisim.documents.packing import packed, packed_record, unpacked
from erisim.documents.records import Record, changed, is_id
from erisim.index.file.blocks import BlockFile, BlockWriter
from erisim.index.file.sequences import StoredItems, in_blocks, write_items
from erisim.support.cache import Cache

LONG_FROM = 2**12
# Her sayfa başka kayıtlar gösterir; blokları, sözlüğünkileri önbellekten atmasın diye ayrı durur.
CACHED_BYTES = 2**20
# Büyük bir segmentte gösterilen her kayıt için bir blok çözülür. Blokları bu yüzden bu kadar kat
# küçüktür ve, örnek kayıtlardan öğrenilen ortak bir sözlükle sıkıştırılır.
SHARING_FROM, SMALLER, SAMPLES = 2**13, 4, 2**10


def write_records(writer: BlockWriter, records: Sequence[Record]) -> None:
    long: dict[bytes, int] = {}
    if len(records) < SHARING_FROM:
        write_items(writer, "records", in_blocks(_each_packed(records, long)))
    else:
        sampled = records[:: max(len(records) // SAMPLES, 1)]
        samples = [each[:LONG_FROM] for each in _each_packed(sampled, {})]
        write_items(writer, "records", in_blocks(_each_packed(records, long), SMALLER), samples)
    write_items(writer, "long", in_blocks(long))


def _each_packed(records: Sequence[Record], long: dict[bytes, int]) -> Iterator[bytes]:
    for record in records:
        if len(data := packed_record(record)) >= LONG_FROM:
            values = {name: packed(value) for name, value in record.items()}
            links = {
                name: long.setdefault(value, len(long))
                for name, value in values.items()
                if len(value) >= LONG_FROM
            }
            data = packed([changed(record, dict.fromkeys(links)), links])
        yield data


class StoredRecords(Sequence[Record]):
    def __init__(self, file: BlockFile) -> None:
        self._file = file
        self._records = StoredItems(file, "records", msgspec.Raw, Cache(CACHED_BYTES))
        self._long = StoredItems(file, "long", msgspec.Raw)

    def __len__(self) -> int:
        return len(self._records)

    @overload
    def __getitem__(self, row: int) -> Record: ...
    @overload
    def __getitem__(self, row: slice) -> list[Record]: ...
    def __getitem__(self, row: int | slice) -> Record | list[Record]:
        if isinstance(row, slice):
            return list(map(self._record, self._records[row]))
        return self._record(self._records[row])

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, self._records)

    def _record(self, data: msgspec.Raw) -> Record:
        try:
            record = unpacked(data)
            if type(record) is list:
                record, links = record
                record.update({name: self._long_value(number) for name, number in links.items()})
            if not is_id(record["id"]):
                raise ValueError("kimlik")
        except Exception:
            with self._file.decoding():
                raise
        return record  # type: ignore[no-any-return]

    def _long_value(self, number: int) -> Any:
        """Art arda okunan pasajlar, değeri bellekte de paylaşır."""
        if (known := self._file.texts.get(("value", number))) is None:
            data = self._long[number]
            known = self._file.texts.put(("value", number), unpacked(data), len(data))
        return known
