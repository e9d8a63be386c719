"""Bir sütunun türü nedir? Bellekteki dizinler de sunucular da bunu buraya sorar."""

from collections import Counter
from typing import NamedTuple

from erisim.columns.cell import (
    AMBIGUOUS,
    ENGLISH,
    FORMATTED,
    LOOSE,
    NUMBERED,
    STRAY,
    TURKISH,
    UNIT,
    WORD,
    Kind,
)

Census = Counter[str]
"""Her olgu (`Cell.facts`), sütunun kaç kaydında var?"""

VALUE_KINDS: tuple[Kind, ...] = ("number", "date", "time")
# "Sorunuz" gibi sözler değerlerin bu katını aşarsa, değerler de birer başlıktır.
WORDS_PER_VALUE = 9


class ColumnType(NamedTuple):
    """`axes`: değerlerin okunacağı eksen; iki yazım arasında seçim yapılamıyorsa ikisi de.

    `units`, sütundaki birimlerin olguları; en yaygını baştadır. `strays`, sütunun türünde
    okunamayan, ama bir değere benzeyen hücrelerin olgularıdır.
    """

    kind: Kind
    axes: tuple[str, ...]
    units: tuple[str, ...] = ()
    strays: tuple[str, ...] = ()


def column_type(census: Census, kind: Kind | None = None, *, trusting: bool = True) -> ColumnType:
    """`kind` verilirse sütun o türde okunur; aralık süzgecinde türü sınır belirler.

    `1.250` gibi bir hücrenin yazımını, tek türlü okunan hücreler gösterir. `trusting` değilse
    onlara bakılmaz.

    >>> column_type(Counter(number=3, formatted=3, placeholder=5, word=1)).kind
    'number'
    >>> column_type(Counter(number=1, word=40, stray=2)).kind
    'text'
    """
    kind = kind or _kind(census)
    if kind not in VALUE_KINDS:
        return ColumnType(kind, ("alphabet" if kind == "text" else kind,))
    axes: tuple[str, ...] = (kind,)
    if census[AMBIGUOUS + kind]:
        turkish, english = (trusting and census[way + kind] > 0 for way in (TURKISH, ENGLISH))
        if turkish == english:
            axes = (kind, ENGLISH + kind)
        elif english:
            axes = (ENGLISH + kind,)
    units = [fact for fact in census if kind == "number" and fact.startswith(UNIT) and census[fact]]
    units.sort(key=lambda fact: (-census[fact], fact))
    return ColumnType(kind, axes, tuple(units), _strays(census, kind))


def _kind(census: Census) -> Kind:
    kind = max(VALUE_KINDS, key=census.__getitem__)
    values, strays = census[kind], sum(census[fact] for fact in _strays(census, kind))
    words = census[WORD] + census["boolean"] + census["month"]
    for own in ("month", "boolean"):
        if census[own] == words > 0 and not strays and census[own] > values:
            return own
    if not values or strays > values:
        return "text"
    if kind == "date" and census[LOOSE] == values and strays:  # 1.2.10, 1.2.3 ve 1.3
        return "text"
    if kind == "number" and not census[FORMATTED]:
        # Yalın sayıları metin sırası da değerleriyle dizer; 12A orada 12 ile 13'ün arasına girer.
        return "text" if census[NUMBERED] or strays + words > values else kind
    return "text" if words > WORDS_PER_VALUE * values else kind


def _strays(census: Census, kind: Kind) -> tuple[str, ...]:
    return tuple(fact for fact in (STRAY, NUMBERED, *VALUE_KINDS) if fact != kind and census[fact])
