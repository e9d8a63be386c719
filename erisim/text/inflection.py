"""Sözlüğün bilmediği bir sözcük hangi köklerin çekimi olabilir? Katlanmış harflerle küçük bir ek
dilbilgisi.

Yalnız çekim eklerini tanır: "sonnotlarımızda" "sonnot"tur, "sonnotçu" değildir.
"""

import re
from functools import cache, lru_cache
from typing import Literal

WordClass = Literal["noun", "verb"]

LONGEST_WORD = 70
# Ünlü uyumu bundan uzun köklerde aranmaz: saat-i, kontrol-ü.
LONGEST_HARMONIC = 3

# A geniş, I dar ünlüdür; D, d ya da t'dir. <y> yalnız ünlüden, <I> yalnız ünsüzden sonra gelir.
_CASE = "(<y>I|<y>A|DAn?|<[ny]>In|<y>lA)"
_CASE_AFTER_OWNER = "(n(I|A|dAn?|In)|ylA)"
_RELATIVE = f"((?<=[aen])ki(lAr{_CASE}?|{_CASE_AFTER_OWNER})?)"
_COPULA = "((DIr|<y>(DI|mIs|sA|ken))(lAr)?)"
_OWNED = f"(<[sy]>I{_CASE_AFTER_OWNER}?|(?<=[^aeiou][iu])n(I|A|dAn?)|(<I>(m|[mn]Iz))?{_CASE}?)"
_NOUN = f"(lAr)?{_OWNED}{_RELATIVE}?{_COPULA}?"
_PERSON = "(lAr|<y>I[mz]|sIn(Iz)?)"
_TENSE = "(mIs|<I>yor|<y>AcA[kg]|(<A>|<I>)r|(?<=m[ae])z|mAktA|mAlI)"
_FINITE = f"({_TENSE}{_PERSON}?{_COPULA}?|(DI|sA)([mnk]|nIz|lAr)?|<y>In(Iz)?|sIn(lAr)?)"
_NONFINITE = f"((mA[kg]?|DI[kg]|<y>AcA[kg]|<y>An){_NOUN}|<y>(ArAk|Ip|IncA))"
_VERB = f"((?<![aeioul])Il|<I>n(Il)?)?(<y>Abil|(<y>A)?m(A|(?=Iyor)))?({_FINITE}|{_NONFINITE})"

_HARDENED = {"b": "p", "d": "t", "g": "k"}
_VOWEL = re.compile("[aeiou]")
_LETTER_CLASSES = str.maketrans({"A": "[ae]", "I": "[iu]", "D": "[dt]"})
_DISHARMONY = {"ae", "au", "ea", "eu", "iu", "oi", "ui"}


@lru_cache(maxsize=2**12)
def roots(key: str, kind: WordClass = "noun") -> tuple[str, ...]:
    """Ekleri atılınca kalabilecek kökler, uzundan kısaya. Sözcüğün kendisi sayılmaz.

    >>> roots("kitabimiz")
    ('kitabi', 'kitap', 'kitab')
    """
    found, cut, search = list[str](), 1, _endings(kind).search
    while len(key) <= LONGEST_WORD and (ending := search(key, cut + 1)):
        stem = key[: (cut := ending.start())]
        if cut > LONGEST_HARMONIC or _vowel(stem[::-1]) + _vowel(ending[0]) not in _DISHARMONY:
            found.append(stem)
            if cut > 2 and stem[-1] in _HARDENED and _VOWEL.match(key, cut):
                found.append(stem[:-1] + _HARDENED[stem[-1]])
    return tuple(found[::-1])


def _vowel(text: str) -> str:
    return found[0] if (found := _VOWEL.search(text)) else ""


@cache
def _endings(kind: WordClass) -> re.Pattern[str]:
    pattern = f"(?=.)({_NOUN if kind == 'noun' else _VERB})$"
    pattern = re.sub("<([AI])>", r"((?<![aeiou])\1|(?<=[aeiou]))", pattern)
    pattern = re.sub(r"<(y|\[.y\])>", r"((?<=[aeiou])\1|(?<![aeiou]))", pattern)
    return re.compile(re.sub(r"\((?!\?)", "(?:", pattern).translate(_LETTER_CLASSES))
