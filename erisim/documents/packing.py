"""Bir kayıt, türlerini yitirmeden nasıl bayt olur ve nasıl geri gelir?

Yazılış MessagePack'tir. Orada karşılığı olmayan değer, türünün `_TYPES` içindeki sırasıyla
numaralanmış bir uzantıdır.

>>> unpacked(packed({"gun": date(2026, 5, 19), "boyut": (3, 4)}))
{'gun': datetime.date(2026, 5, 19), 'boyut': (3, 4)}
"""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from io import BytesIO
from typing import Any
from uuid import UUID

import msgspec
import numpy as np
from msgspec.msgpack import Decoder, Ext, encode

from erisim.documents.frames import from_pandas
from erisim.documents.nesting import MAX_DEPTH
from erisim.documents.records import FileRecord, Origin, Record

_NATIVE = frozenset([str, bytes, float, bool, type(None)])
_AS_TEXT, _AS_ISO, _AS_ITEMS = (int, Decimal, UUID), (date, datetime, time), (tuple, set, frozenset)
_UNREADABLE = (
    msgspec.DecodeError,
    ValueError,
    TypeError,
    LookupError,
    ArithmeticError,
    RecursionError,
)
# Sıra, kayıtlı dosyalardaki numaralardır; yeni bir tür ancak sona eklenir.
_TYPES = (*_AS_TEXT, *_AS_ISO, *_AS_ITEMS, timedelta, dict, FileRecord, np.ndarray, np.generic)


def packed(value: object) -> bytes:
    return encode(value if _is_plain(value) else _packable(value, MAX_DEPTH))


def packed_record(record: Record) -> bytes:
    """Saklanamayan değerde hata, kaydı ve alanı adıyla söyler."""
    try:
        return packed(record)
    except ValueError:
        for name, value in record.items():
            try:
                packed({name: value})
            except ValueError as error:
                is_text = isinstance(error, UnicodeError)
                reason = "geçerli Unicode olmayan bir karakter içeriyor" if is_text else error
                raise ValueError(
                    f"{record['id']!r} kaydının {name!r} alanı saklanamıyor: {reason}"
                ) from None
        raise


def unpacked(data: bytes | memoryview | msgspec.Raw) -> Any:
    try:
        return _DECODER.decode(data)
    except _UNREADABLE:
        raise ValueError(f"kayıt okunamıyor: {bytes(data)[:60]!r}") from None


def _is_plain(value: object) -> bool:
    """En sık gelen: yalnız metinlerden ve küçük sayılardan oluşan bir kayıt."""
    if type(value) is not dict or not _NATIVE.issuperset(map(type, value)):
        return False
    for each in value.values():
        if type(each) not in _NATIVE and (type(each) is not int or each.bit_length() >= 64):
            return False
    return True


def _packable(value: Any, depth: int) -> Any:
    """msgspec demeti liste, tarihi metin diye yazardı; bunları ona uzantı olarak veririz."""
    kind = type(value)
    if kind in _NATIVE or (kind is int and value.bit_length() < 64):
        return value
    if kind in _AS_TEXT or kind in _AS_ISO:
        return _extension(kind, str(value))
    if kind is timedelta:
        return _extension(kind, value)
    if kind is not dict and (own := from_pandas(value)) is not value:
        return _packable(own, depth)
    if not depth:
        raise ValueError(f"kendini içeriyor ya da {MAX_DEPTH} düzeyden derin")
    if kind is dict or isinstance(value, Mapping):
        return _packable_mapping(value, depth - 1)
    if kind is list or kind in _AS_ITEMS:
        items = [_packable(item, depth - 1) for item in value]
        if kind in (set, frozenset):
            items.sort(key=encode)  # Aynı küme her çalıştırmada aynı baytları versin.
        return items if kind is list else _extension(kind, items)
    if kind is np.ndarray or isinstance(value, np.generic):
        if value.dtype.hasobject:
            raise ValueError(f"NumPy'ın {value.dtype} türü desteklenmiyor; listeye çevirin")
        np.save(file := BytesIO(), value, allow_pickle=False)
        return _extension(np.ndarray if kind is np.ndarray else np.generic, file.getvalue())
    raise ValueError(
        f"{kind.__name__} türü desteklenmiyor; metne, sayıya, tarihe, listeye ya da sözlüğe çevirin"
    )


def _packable_mapping(value: Mapping[Any, Any], depth: int) -> Any:
    fields: Any
    if _NATIVE.issuperset(map(type, value)):
        fields = {name: _packable(each, depth) for name, each in value.items()}
    else:
        fields = _extension(dict, [[_packable(x, depth) for x in pair] for pair in value.items()])
    if not isinstance(value, FileRecord):
        return fields
    place = value.origin.place.encode(errors="backslashreplace").decode()
    return _extension(FileRecord, [fields, place, value.origin.decimal, value.origin.day_first])


def _extension(kind: type, content: object) -> Ext:
    return Ext(_TYPES.index(kind), encode(content))


def _restored(number: int, data: memoryview) -> Any:
    kind: Any = _TYPES[number]
    content = _DECODER.decode(data)
    if kind in _AS_ISO:
        return kind.fromisoformat(content)
    if kind is timedelta:
        return msgspec.convert(content, timedelta)
    if kind is FileRecord:
        return FileRecord(content[0], Origin(*content[1:]))
    if kind in (np.ndarray, np.generic):
        array = np.lib.format.read_array(BytesIO(content), allow_pickle=False)
        return array if kind is np.ndarray else array[()]
    return kind(content)


_DECODER = Decoder(ext_hook=_restored)
