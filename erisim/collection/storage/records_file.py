"""Bir bölütün kayıtları dosyada nasıl durur?

İlk satır kimliklerdir; dizin açılırken öteki satırları çözmek gerekmez. Ardından her kayıt için bir
satır, en sonda da birkaç kayıtta geçen uzun değerler gelir: bir belgenin her pasajı, belgenin
bütün HTML'ini taşıyor olabilir.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from erisim.collection.segments.batch import Batch
from erisim.documents.cells import LISTS
from erisim.documents.lines import SHARED_TAG, Shared, from_line, record_line, to_line
from erisim.documents.records import Record, changed, is_id

SHARED_FROM = 1000


def write_records(records: Batch) -> bytes:
    long = [{} if isinstance(each, bytes) else dict(_long_values(each)) for each in records.kept]
    counts = Counter(value for values in long for value in values.values())
    shared, tail = dict[str | bytes, int](), list[bytes]()
    for value in (value for value, count in counts.items() if count > 1):
        with suppress(ValueError):  # Saklanamayan değeri `record_line` adıyla söyler.
            tail.append(value if isinstance(value, bytes) else to_line(value))
            shared[value] = len(shared)
    lines = [to_line(records.ids)]
    for each, values in zip(records.kept, long, strict=True):
        if not isinstance(each, bytes):
            links = {name: Shared(shared[v]) for name, v in values.items() if v in shared}
            each = record_line(changed(each, links) if links else each)
        lines.append(each)
    return b"\n".join([*lines, *tail, b""])


def read_records(data: bytes, count: int) -> Batch:
    first, *lines, rest = data.split(b"\n")
    ids, shared = from_line(first), list(map(from_line, lines[count:]))
    if not isinstance(ids, list) or not len(ids) == count <= len(lines) or rest:
        raise ValueError("kayıt sayısı")
    kept: list[Any] = lines[:count]
    if shared:  # Bu satırlar, başka bir bölüte olduğu gibi kopyalanamaz.
        kept = [from_line(line, shared) if SHARED_TAG.encode() in line else line for line in kept]
    batch = Batch(ids, kept)
    if not all(map(is_id, ids)) or len(batch.rows) != count:
        raise ValueError("kimlikler")
    return batch


def _long_values(record: Record) -> Iterator[tuple[str, str | bytes]]:
    """Metin kendisiyle, öteki değerler satırlarıyla karşılaştırılır."""
    for name, value in record.items():
        if type(value) is str:
            if len(value) >= SHARED_FROM:
                yield name, value
        elif isinstance(value, (dict, bytes, *LISTS)):
            with suppress(ValueError):
                if len(line := to_line(value)) >= SHARED_FROM:
                    yield name, line
