"""Bir kaydın hücreleri, sunucunun yalnız bayt bayt karşılaştıracağı metinlere nasıl dönüşür?

Bir alanın türü bütün kayıtlara bakılarak belirlenir; oysa kayıtlar birer birer gelir. Bu yüzden her
hücre, değeri olan her eksene olgularıyla birlikte yazılır. Alanın adı yerine özeti yazıldığından,
hiçbir ad sorgu sözdizimine karışmaz.
"""

import math
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any

from erisim.columns.cell import ENGLISH, PRESENT, cells_at
from erisim.columns.conditions import Between, Has, OneOf
from erisim.documents.nesting import field_names, name_digest
from erisim.documents.records import Record
from erisim.documents.versions import document_key

FILTER_AXES = ("text", "number", ENGLISH + "number", "date", ENGLISH + "date", "time", "boolean")
SORT_AXES = ("month", "alphabet", "words")
# Hücrelerin olguları; kaydın ve, pasajsa, belgesinin kimliği.
FACTS, DOCUMENT = "facts", "document"
# Daha uzun metnin yerine özeti yazılır ve kayıt `LONG` olgusunu alır.
LONGEST_TEXT, LONG = 256, "long"
# Sıralama anahtarı `LONGEST_TEXT` boyunda kesilir; o, metnin en az bu kadar karakteridir.
SORTED_LETTERS = 64
# `LAST` her sayıdan ve andan sonra gelir; sonuna `NEXT` eklenen değer, kendisinden hemen sonra.
LAST, NEXT = "~", " "

_LETTERS = dict(zip((*FILTER_AXES, *SORT_AXES, FACTS, DOCUMENT), "tnNdDsbaowfk", strict=True))


def column(field: str, axis: str) -> str:
    return _LETTERS[axis] + name_digest(field)


def encoded(value: Any, axis: str) -> str:
    """Sayıların ve anların yazılışları, kendileriyle aynı sıradadır.

    >>> numbers = [-math.inf, -2.5, 0, True, 2.0**53, 2**53 + 1, 2**53 + 2, 10**300]
    >>> sorted(numbers, key=lambda number: encoded(number, "number")) == numbers
    True
    """
    if axis in ("alphabet", "words"):
        return str(value[:LONGEST_TEXT])
    if isinstance(value, str):
        if len(value) <= LONGEST_TEXT and value.encode(errors="replace").decode() == value:
            return value
        return " " + sha256(value.encode(errors="surrogatepass")).hexdigest()
    if isinstance(value, datetime):
        return value.isoformat(timespec="microseconds")
    return _number(value)


def columns_of(record: Record, axes: Sequence[str]) -> dict[str, set[str]]:
    columns: dict[str, set[str]] = defaultdict(set)
    keys = (str(record["id"]), document_key(record))
    columns[column("id", DOCUMENT)] = {encoded(key, DOCUMENT) for key in keys}
    for field in field_names(record):
        (facts := columns[column(field, FACTS)]).add(PRESENT)
        for cell in cells_at(record, field):
            facts |= cell.facts
            if len(cell.spelling or "") > LONGEST_TEXT:
                facts.add(LONG)
            for axis in axes:
                if (value := cell.on(axis)) is not None:
                    columns[column(field, axis)].add(encoded(value, axis))
    return columns


def relatives_of(keys: Iterable[str]) -> OneOf:
    """Bu kimlikli kayıtlar ve pasajları."""
    return OneOf("id", DOCUMENT, tuple(keys))


def terms_of(test: Has | OneOf) -> tuple[str, list[str]]:
    """Koşulun baktığı sütun ve orada aranacak değerler."""
    if isinstance(test, Has):
        return column(test.field, FACTS), [test.fact]
    return column(test.field, test.axis), [encoded(each, test.axis) for each in test.values]


def edges_of(test: Between) -> tuple[str, str, str]:
    """Koşulun baktığı sütun, aralığın dahil olan alt ve hariç olan üst sınırı."""
    low, high = "", LAST
    for operator, bound in test.bounds:
        edge = encoded(bound, test.axis) + NEXT * (operator in ("$gt", "$lte"))
        if operator in ("$gte", "$gt"):
            low = max(low, edge)
        else:
            high = min(high, edge)
    return column(test.field, test.axis), low, high


def _number(value: Any) -> str:
    """Sayının altındaki en yakın float64'ün bitleri ve, büyük tam sayılarda, ondan kalan."""
    if (below := float(value)) > value:
        below = math.nextafter(below, -math.inf)
    (bits,) = struct.unpack(">Q", struct.pack(">d", below + 0.0))  # Eksi sıfır da sıfırdır.
    text = f"{bits ^ (2**64 - 1 if bits >> 63 else 2**63):016x}"
    if below == value or not isinstance(value, int):
        return text
    rest = f"{value - int(below):x}"
    return f"{text}{len(rest):02x}{rest}"
