"""Metin olarak yazılmış bir sayı kaçtır? Para, yüzde ve ölçü de sayıdır."""

import re
from decimal import Decimal
from typing import NamedTuple

_CURRENCIES = {"₺": "₺ TL TRY lira", "$": "$ USD dolar", "€": "€ EUR euro avro", "£": "£ GBP"}
_MEASURES = "mg g gr kg ton ml cl l lt litre mm cm m km m2 m² m3 m³ KB MB GB TB"
_UNITS = {name.lower(): sign for sign, names in _CURRENCIES.items() for name in names.split()}
_UNITS |= {name.lower(): name for name in _MEASURES.split()}
_UNITS |= {"gr": "g", "lt": "l", "litre": "l", "m2": "m²", "m3": "m³", "%": "%", "yüzde": "%"}
_SCALES = {"bin": 10**3, "milyon": 10**6, "milyar": 10**9}

_SIGN = r"[-+−–]"
_BEFORE = r"[₺$€£%]|tl|try|usd|eur|gbp|yüzde"
# "12L" ve "3M" birer koddur; tek harfli ölçünün önünde boşluk olmalıdır.
_AFTER = "|".join(
    rf"(?<=\s){unit}" if unit in "glm" else re.escape(unit) for unit in sorted(_UNITS, key=len)
)
_AMOUNT = re.compile(
    rf"(?P<sign>{_SIGN})?(?:(?P<before>{_BEFORE})\s?(?P<inner>{_SIGN})?)?"
    rf"(?P<digits>\d(?:[\d.,]|\s(?=\d))*(?:e[-+]?\d\d?)?)"
    rf"(?:\s?(?P<scale>{'|'.join(_SCALES)}))?(?:\s?(?P<after>{_AFTER})\.?)?"
)
# Üslü yazımda (1,25E+01) binlik ayırıcısı olmaz.
_DIGITS = [
    re.compile(
        rf"\d+([{decimal}]\d+)?(e[-+]?\d\d?)?"
        rf"|[1-9]\d{{0,2}}(([{thousands}]\d{{3}})+|(\s\d{{3}})+)([{decimal}]\d+)?"
    )
    for decimal, thousands in (",.", ".,")
]


class Amount(NamedTuple):
    """Ondalık ayırıcısı virgülse `turkish`, noktaysa `english`. Okunamayan taraf None olur."""

    turkish: int | float | None
    english: int | float | None
    unit: str


def read_amount(text: str) -> Amount | None:
    """
    >>> read_amount("1.250,00 TL"), read_amount("1.250")
    (Amount(turkish=1250, english=None, unit='₺'), Amount(turkish=1250, english=1.25, unit=''))
    """
    found = _AMOUNT.fullmatch(text.replace("İ", "i").lower())
    if not found or (found["before"] and found["after"]) or (found["sign"] and found["inner"]):
        return None
    digits, unit = found["digits"], _UNITS.get(found["before"] or found["after"], "")
    scale = _SCALES.get(found["scale"], 1) * (1 if found["sign"] in (None, "+") else -1)
    scale *= 1 if found["inner"] in (None, "+") else -1
    turkish, english = (
        exact(Decimal(re.sub(rf"[\s{thousands}]", "", digits).replace(",", ".")) * scale)
        if spelling.fullmatch(digits)
        else None
        for spelling, thousands in zip(_DIGITS, ".,", strict=True)
    )
    if turkish is None and english is None:
        return None
    # Lirada noktadan, dolarda virgülden sonraki üç basamak kuruş olamaz.
    if turkish is not None and unit == "₺" and "." in digits:
        english = None
    if english is not None and unit in ("$", "£") and "," in digits:
        turkish = None
    return Amount(turkish, english, unit)


def exact(number: Decimal) -> int | float:
    is_whole = number.is_finite() and number == number.to_integral_value()
    return int(number) if is_whole else float(number)
