"""Tek bir hücre ne diyor? Okunuşu başka hiçbir kayda bağlı değildir."""

import re
import unicodedata
from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, Literal
from uuid import UUID

from msgspec import Struct

from erisim.documents import dates
from erisim.documents.cells import whole
from erisim.documents.nesting import cells_in
from erisim.documents.numbers import exact, read_amount
from erisim.documents.records import Origin, Record, origin_of
from erisim.text.alphabet import alphabetical

Kind = Literal["number", "date", "time", "month", "boolean", "text"]

# Her dolu hücre `FILLED` ile birlikte türünün adını ya da şu dördünden birini taşır: rakamsız söz,
# "12A" gibi harfli numara, okunamayan başka bir şey, "değer yok" demek olan bir yazı.
WORD, NUMBERED, STRAY, PLACEHOLDER = "word", "numbered", "stray", "placeholder"
# Alanı içeren kayıt; dolu hücre; metin olmayan hücre; sözlük gibi, yazılışı olmayan hücre.
PRESENT, FILLED, TYPED, OPAQUE = "present", "filled", "typed", "opaque"
# Yalnız rakamlardan oluşmayan sayı; sürüm numarası da olabilen tarih; birimi yazılı sayı.
FORMATTED, LOOSE, UNIT = "formatted", "loose", "unit "
# Ardından türün adı gelir: iki türlü okunan, yalnız Türkçe ya da yalnız İngilizce yazımla okunan.
AMBIGUOUS, TURKISH, ENGLISH = "ambiguous ", "turkish ", "english "

LONGEST_VALUE, MAX_INTEGER_BITS = 100, 1000

# str.lower'dan geçmiş hâlleriyle; "YANLIŞ" orada "yanliş" olur.
_TRUTHS = dict.fromkeys(["true", "doğru", "evet"], True)
_TRUTHS |= dict.fromkeys(["false", "yanlış", "yanliş", "hayır", "hayir"], False)
_DASHES = re.compile(r"[-–—−?._*]+")
_NOTHING = re.compile(
    r"#?n/?a|n\.a\.|nan|nat|null|none|nil|#?yok|boş|bilinmiyor|belirsiz|belirtilmemiş|tanımsız"
)
_DIGIT = re.compile(r"\d")
_NUMBERED = re.compile(r"\d+\s?[-/]?\s?[^\W\d_]{1,2}")


class Cell(Struct, eq=False, gc=False):  # Milyonlarcası olabilir; çöp toplayıcı onları gezmesin.
    """`spelling`, hücrenin metin olarak yazılışıdır; sözlük gibi bir değerin yazılışı olmaz.

    `facts`, sütunun türü belirlenirken sayılan olgulardır.
    """

    given: Any
    spelling: str | None
    kind: Kind
    facts: frozenset[str]
    turkish: Any
    english: Any
    _collated: str | None = None

    def on(self, axis: str) -> Any:
        """Hücrenin bir eksendeki değeri; orada değeri yoksa None.

        | eksen | değer |
        | --- | --- |
        | `text` | Yazılışı |
        | `alphabet`, `words` | Abecedeki yeri; ikincisinde yalnız başka türden olmayan metinlerin |
        | Bir türün adı | Hücre o türdense değeri. Önünde `ENGLISH` varsa İngilizce yazımla |
        """
        if axis == "text":
            return self.spelling
        if axis == self.kind:
            return self.turkish
        if axis == ENGLISH + self.kind:
            return self.english
        if axis == "boolean":
            return self.turkish if self.kind == "number" and self.turkish in (0, 1) else None
        if axis == "alphabet" or (
            axis == "words" and self.kind == "text" and PLACEHOLDER not in self.facts
        ):
            if self._collated is None and self.spelling and not _DASHES.fullmatch(self.spelling):
                self._collated = alphabetical(self.spelling)
            return self._collated
        return None


def cells_at(record: Record, field: str) -> list[Cell]:
    return [read_cell(each, origin_of(record)) for each in cells_in(record, field)]


def read_cell(given: Any, origin: Origin) -> Cell:
    """
    >>> [read_cell(each, Origin("")).kind for each in ["₺250", "1 Mar 2024", "9:30", "Madde 2"]]
    ['number', 'date', 'time', 'text']
    """
    if isinstance(given, str):
        return _written(given, origin)
    if isinstance(given, bool):
        return _cell(given, str(given).lower(), "boolean", (), given)
    if type(given) is int and 0 <= given < 2**63:  # En sık gelen: kimlikler ve adetler.
        return _cell(given, str(given), "number", (), given)
    if isinstance(given, (int, float, Real, Decimal)):
        return _number(given)
    if isinstance(given, date):
        try:
            return _cell(given, given.isoformat(), "date", (), dates.moment_of(given))
        except OverflowError:
            return _cell(given, given.isoformat(), "text", (STRAY,))
    if isinstance(given, (time, timedelta)):
        return _cell(given, str(given), "time", (), dates.seconds_of(given))
    if isinstance(given, UUID):
        return _cell(given, str(given), "text", (STRAY,))
    return _cell(given, None, "text", (OPAQUE,))


def _number(given: Any) -> Cell:
    value = exact(given) if isinstance(given, Decimal) else given
    if isinstance(value, int) and value.bit_length() > MAX_INTEGER_BITS:
        return _cell(given, None, "text", (OPAQUE,))
    if not isinstance(value, int):
        value = whole(float(value))
    is_plain = isinstance(value, int) and value >= 0
    return _cell(given, str(value), "number", () if is_plain else (FORMATTED,), value)


def _written(given: str, origin: Origin) -> Cell:
    text = unicodedata.normalize("NFC", given).strip()
    if not _DIGIT.search(text):
        return _wordy(given, text)
    if len(text) > LONGEST_VALUE:
        return _cell(given, text, "text", (STRAY,))
    if text.isdecimal():
        return _cell(given, text, "number", (), int(text))
    if amount := read_amount(text):
        facts = (FORMATTED, UNIT + amount.unit) if amount.unit else (FORMATTED,)
        is_turkish = None if origin.decimal is None else origin.decimal == ","
        return _two_way(given, text, "number", facts, amount[:2], is_turkish)
    if moment := dates.read_moment(text):
        loose = (LOOSE,) if moment.is_loose and origin.day_first is None else ()
        return _two_way(given, text, "date", loose, moment[:2], origin.day_first)
    if (seconds := dates.read_seconds(text)) is not None:
        return _cell(given, text, "time", (), seconds)
    return _cell(given, text, "text", (NUMBERED if _NUMBERED.fullmatch(text) else STRAY,))


def _wordy(given: str, text: str) -> Cell:
    lower = text[:LONGEST_VALUE].replace("İ", "i").lower()
    if lower in _TRUTHS:
        return _cell(given, text, "boolean", (), _TRUTHS[lower])
    if month := dates.read_month(lower):
        return _cell(given, text, "month", (), month)
    is_nothing = _DASHES.fullmatch(lower) or _NOTHING.fullmatch(lower)
    return _cell(given, text, "text", (PLACEHOLDER if is_nothing else WORD,))


def _two_way(
    given: str,
    text: str,
    kind: Kind,
    facts: tuple[str, ...],
    readings: tuple[Any, ...],
    is_turkish: bool | None,
) -> Cell:
    """`is_turkish`, hücrenin okunduğu dosya için biliniyorsa belirsizliği giderir."""
    turkish, english = readings
    if turkish is None or english is None:
        facts += ((TURKISH if english is None else ENGLISH) + kind,)
    elif turkish != english and is_turkish is None:
        facts += (AMBIGUOUS + kind,)
    else:
        turkish = english = turkish if is_turkish else english
    return _cell(given, text, kind, facts, turkish, english)


def _cell(
    given: Any,
    spelling: str | None,
    kind: Kind,
    facts: tuple[str, ...],
    turkish: Any = None,
    english: Any = None,
) -> Cell:
    """Tek bir yazımla okunabilen hücrenin değeri, iki yazımda da odur."""
    usual = _with_usual(facts, kind, isinstance(given, str))
    turkish = english if turkish is None else turkish
    return Cell(given, spelling, kind, usual, turkish, turkish if english is None else english)


@lru_cache(maxsize=2**10)
def _with_usual(facts: tuple[str, ...], kind: Kind, is_text: bool) -> frozenset[str]:
    """Aynı olguları taşıyan hücreler tek bir kümeyi paylaşır."""
    return frozenset([FILLED, *facts, *[kind] * (kind != "text"), *[TYPED] * (not is_text)])
