"""Bir kayıt, türlerini yitirmeden nasıl tek bir JSON satırı olur ve nasıl geri gelir?

JSON'da karşılığı olmayan değer, tek anahtarı `$` ile başlayan bir nesnedir:

>>> to_line({"id": 1, "gun": date(2026, 5, 19), "boyut": (3, 4)})
b'{"id":1,"gun":{"$date":"2026-05-19"},"boyut":{"$tuple":[3,4]}}'
"""

import json
import math
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np

from erisim.documents.frames import from_pandas
from erisim.documents.nesting import MAX_DEPTH
from erisim.documents.records import FileRecord, Origin, Record

# Uzun çift duyarlıklı sayılar her işlemcide başka türlü saklanır; nesne dizileri pickle ister.
_PORTABLE_DTYPE = re.compile(r"[<|]([biu][1248]|f[248]|c8|c16|[SU]\d+|[mM]8(\[\d*[a-zA-Z]+\])?)")
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)

SHARED_TAG = "$shared"


class Shared(NamedTuple):
    """Bir değerin yerine yazılır; değerin kendisi, bu numarayla başka bir yerde durur."""

    number: int


_WRITERS: dict[type, tuple[str, Callable[[Any], Any]]] = {
    float: ("$float", repr),
    Decimal: ("$decimal", str),
    date: ("$date", date.isoformat),
    datetime: ("$datetime", datetime.isoformat),
    time: ("$time", time.isoformat),
    timedelta: ("$timedelta", lambda span: [span.days, span.seconds, span.microseconds]),
    bytes: ("$bytes", lambda data: b64encode(data).decode()),
    UUID: ("$uuid", str),
    Shared: (SHARED_TAG, lambda link: link.number),
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "$float": float,
    "$decimal": Decimal,
    "$date": date.fromisoformat,
    "$datetime": datetime.fromisoformat,
    "$time": time.fromisoformat,
    "$timedelta": lambda parts: timedelta(*parts),
    "$bytes": b64decode,
    "$uuid": UUID,
    "$tuple": tuple,
    "$set": set,
    "$frozenset": frozenset,
    "$dict": dict,
    "$file": lambda parts: FileRecord(parts[0], Origin(*parts[1:])),
    "$array": lambda parts: _array(*parts),
    "$scalar": lambda parts: _array(*parts)[()],
}


def to_line(value: object) -> bytes:
    return _ENCODER.encode(_tagged(value, MAX_DEPTH)).encode()


def record_line(record: Record) -> bytes:
    """Saklanamayan değerde hata, kaydı ve alanı adıyla söyler."""
    try:
        return to_line(record)
    except ValueError:
        for name, value in record.items():
            try:
                to_line({name: value})
            except ValueError as error:
                is_text = isinstance(error, UnicodeError)
                reason = "geçerli Unicode olmayan bir karakter içeriyor" if is_text else error
                raise ValueError(
                    f"{record['id']!r} kaydının {name!r} alanı saklanamıyor: {reason}"
                ) from None
        raise


def from_line(line: bytes, shared: Sequence[Any] = ()) -> Any:
    decoder = (
        json.JSONDecoder(object_hook=partial(_untagged, shared=shared)) if shared else _DECODER
    )
    try:
        return decoder.decode(line.decode())
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError):
        raise ValueError(f"kayıt satırı okunamıyor: {line[:60]!r}") from None


def _tagged(value: Any, depth: int) -> Any:
    kind = type(value)
    if kind in (str, int, bool) or value is None or (kind is float and math.isfinite(value)):
        return value
    if kind in _WRITERS:
        tag, write = _WRITERS[kind]
        return {tag: write(value)}
    if (own := from_pandas(value)) is not value:
        return _tagged(own, depth)
    if not depth:
        raise ValueError(f"kendini içeriyor ya da {MAX_DEPTH} düzeyden derin")
    if isinstance(value, Mapping):
        return _tagged_mapping(value, depth - 1)
    if kind in (list, tuple, set, frozenset):
        items = [_tagged(item, depth - 1) for item in value]
        if kind in (set, frozenset):
            items.sort(key=repr)  # Aynı küme her çalıştırmada aynı baytları versin.
        return items if kind is list else {f"${kind.__name__}": items}
    if kind is np.ndarray or isinstance(value, np.generic):
        array = np.asarray(value)
        if _PORTABLE_DTYPE.fullmatch(dtype := array.dtype.newbyteorder("<").str):
            data = b64encode(array.astype(dtype).tobytes()).decode()
            return {"$array" if kind is np.ndarray else "$scalar": [dtype, array.shape, data]}
        raise ValueError(f"NumPy'ın {array.dtype} türü desteklenmiyor; listeye çevirin")
    raise ValueError(
        f"{kind.__name__} türü desteklenmiyor; metne, sayıya, tarihe, listeye ya da sözlüğe çevirin"
    )


def _tagged_mapping(value: Mapping[Any, Any], depth: int) -> dict[str, Any]:
    if all(type(name) is str and name[:1] != "$" for name in value):
        fields = {name: _tagged(each, depth) for name, each in value.items()}
    else:
        fields = {"$dict": [[_tagged(each, depth) for each in pair] for pair in value.items()]}
    if not isinstance(value, FileRecord):
        return fields
    place = value.origin.place.encode(errors="backslashreplace").decode()
    return {"$file": [fields, place, value.origin.decimal, value.origin.day_first]}


def _untagged(found: dict[str, Any], shared: Sequence[Any] = ()) -> Any:
    if len(found) == 1:
        ((tag, value),) = found.items()
        if tag.startswith("$"):
            return shared[value] if tag == SHARED_TAG else _READERS[tag](value)
    return found


def _array(dtype: str, shape: list[int], data: str) -> np.ndarray[Any, Any]:
    if not _PORTABLE_DTYPE.fullmatch(dtype):
        raise ValueError(dtype)
    return np.frombuffer(b64decode(data), dtype).reshape(shape).copy()


_DECODER = json.JSONDecoder(object_hook=_untagged)
