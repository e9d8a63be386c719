"""İç içe değerler: kopyaları nasıl alınır, `adres.il` gibi bir ad neyi gösterir?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from typing import Any

from erisim.documents.cells import LISTS, cells_of
from erisim.documents.records import FileRecord, Record
from erisim.support.checks import unknown

# Noktalı bir ad bundan derine inmez.
MAX_LEVELS = 16
# Bundan derini kopyalanmaz ve saklanmaz.
MAX_DEPTH = 100
# Bilinmeyen bir alanın hatası, ilk kayıtlarda gördüğü adlardan en çok bu kadarını sayar.
LISTED_NAMES, SAMPLED_NAMES = 100, 100_000

_CONTAINERS = (Mapping, *LISTS)
_FLAT = frozenset([str, int, float, bool, type(None)])


def copy_of(record: Record) -> Record:
    """Kaydın, türleri ve okunduğu yer korunmuş bir kopyası."""
    if type(record) is dict and _FLAT.issuperset(map(type, record.values())):
        return record.copy()
    copied: Record = _copy(record, MAX_DEPTH, {})
    return copied


def value_of(record: Record, field: str) -> Any:
    """Adı aynen geçen alan, iç içe olandan önce gelir. İkisi de yoksa None."""
    value = record.get(field)
    if value is None and "." in str(field):
        top, *path = str(field).split(".", MAX_LEVELS)
        return nested(record.get(top), path)
    return value


def cells_in(record: Record, field: str) -> list[Any]:
    """Kaydın bu alandaki dolu hücreleri."""
    return cells_of(value_of(record, field))


def follow(value: Any, path: list[str]) -> list[Any]:
    """Yolun sonundaki değerler. Yoldaki bir liste, her öğesi için ayrı ayrı izlenir."""
    found = [value]
    for name in path:
        found = [item[name] for item in _items(found) if isinstance(item, Mapping) and name in item]
    return found


def nested(value: Any, path: list[str]) -> list[Any] | None:
    """Yolun sonundaki değerler, tek bir listede; böyle bir yol yoksa None."""
    found = follow(value, path)
    return list(_items(found)) if found else None


def inner_names(values: list[Any]) -> list[str]:
    """Bu değerlerin içindeki sözlüklerin anahtarları."""
    mappings = (item for item in _items(values) if isinstance(item, Mapping))
    return list(dict.fromkeys(str(name) for mapping in mappings for name in mapping))


def has_field(record: Record, field: str) -> bool:
    return field in record or value_of(record, field) is not None


def field_names(record: Record) -> Iterator[str]:
    """İç içe alanların noktalı adları da dahil."""
    names = [name for name in record if isinstance(name, str)]
    for name in names:  # Liste, gezilirken uzar.
        value = value_of(record, name)
        if name in record or value is not None:
            yield name
        if isinstance(value, (Mapping, list, tuple)) and name.count(".") < MAX_LEVELS:
            inner = (f"{name}.{each}" for each in inner_names([value]))
            names += [each for each in inner if each not in record]


def check_field(records: Sequence[Record], field: str) -> None:
    """Kayıtların hiçbirinde olmayan alanın adı yanlış yazılmıştır."""
    if records and not any(has_field(record, field) for record in records):
        raise unknown_field(field, (name for record in records for name in field_names(record)))


def unknown_field(field: str, names: Iterable[str]) -> ValueError:
    known = dict.fromkeys(islice(names, SAMPLED_NAMES))
    return unknown("alan", field, islice(known, LISTED_NAMES))


@lru_cache(maxsize=2**10)
def name_digest(field: object) -> str:
    """Bir alan adının yerine, adın kendisini ele vermeden saklanabilir."""
    return sha256(str(field).encode(errors="surrogatepass")).hexdigest()[:16]


def _items(values: list[Any]) -> Iterator[Any]:
    for value in values:
        yield from value if isinstance(value, LISTS) else [value]


def _copy(value: Any, levels: int, done: dict[int, Any]) -> Any:
    if isinstance(value, (str, int, float)) or not isinstance(value, _CONTAINERS) or not levels:
        return value
    if id(value) not in done:
        done[id(value)] = value  # Kendini içeren değerde döngü burada kapanır.
        if isinstance(value, Mapping):
            items = {name: _copy(each, levels - 1, done) for name, each in value.items()}
            origin = value.origin if isinstance(value, FileRecord) else None
            done[id(value)] = FileRecord(items, origin) if origin else items
        elif isinstance(value, list):
            done[id(value)] = [_copy(each, levels - 1, done) for each in value]
        elif isinstance(value, tuple):
            done[id(value)] = tuple(_copy(each, levels - 1, done) for each in value)
        else:
            done[id(value)] = copy(value)
    return done[id(value)]
