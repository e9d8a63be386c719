"""Hangi sözcükler tek bir sözcüğün biçimleridir? Sözlük bilir; onun bilmediğine kurallar bakar.

Bir sözcüğün *maddesi*, sözlükte altında aranacağı başlıktır: "koltuğu" için "koltuk". Belgedeki
sözcük de sorgudaki de aynı yoldan geçer; ortak bir maddeleri varsa eşleşirler.
"""

import re
from functools import lru_cache
from operator import eq
from typing import NamedTuple

from erisim.text.inflection import LONGEST_WORD, roots
from erisim.text.lexicon import Entry, entries
from erisim.text.normalising import normalise
from erisim.text.spelling import key_of

# Bu kadar biçimi bilinen bir maddeyi yazan okur onu arıyordur: "kalıp", "kalmak" değildir.
COMMON_SIZE = 60
# Düz harfle yazılmış bir belgede, bu kadar kat yaygın olan sözcük de kastedilmiş olabilir.
LIKELIER = 2
# Sözlüğün bilmediği bir sözcükte bundan kısa bir kök, uzun bir eki yoksa rastlantıdır.
SAFE_ROOT, LONG_SUFFIX = 4, 3

# Sözlük, yapım ekli sözcükleri de köklerine bağlar; oysa "şekersiz" arayan "şeker" istemez.
_DERIVATION = re.compile(r"(l[iu][kg]?|s[iu]z|(([dt]?[iu]r|t)?[iu]|y[iu])?c[iu]|l[ae][sn])+")
_GENITIVE = re.compile("[aeiou]n[iu]n$")


class Sought(NamedTuple):
    """`own`, sözcük yazıldığı gibi okununca; `others`, harfleri Türkçe harf olabileceği için."""

    own: tuple[str, ...]
    others: tuple[str, ...] = ()


@lru_cache(maxsize=2**16)
def lemmas(spelling: str) -> tuple[str, ...]:
    """Bir belgede böyle yazılmış sözcüğün olası maddeleri. Sayıların ve kodların maddesi yoktur.

    >>> [lemmas(each) for each in ["Koltuğu", "kadın", "hakkı", "KOLTUGU", "sonnotlar", "A4"]]
    [('koltuk',), ('kadın',), ('hak', 'hakkı'), ('koltuk',), ('sonnotlar', 'sonnot'), ()]
    """
    return _lemmas(_lower(spelling), key) if has_lemmas(key := key_of(spelling)) else ()


@lru_cache(maxsize=2**4)
def _lemmas(word: str, key: str) -> tuple[str, ...]:
    """Sözlük kurulurken "Kedi" ile "kedi" art arda sorulur."""
    exact, others = _known(word, key)
    if not exact:
        return _distinct(others) or _by_rule(word, key)
    if others and word.isascii():
        least = LIKELIER * max(each.size for each in exact)
        exact += [each for each in others if each.size >= least]
    return _distinct(exact + _overlooked(word, key, exact))


@lru_cache(maxsize=2**12)
def sought(spelling: str) -> Sought:
    """Böyle yazan okurun aradığı maddeler.

    >>> sought("masa"), sought("kalıp")
    (Sought(own=('masa',), others=('maşa',)), Sought(own=('kalıp',), others=()))
    """
    if not has_lemmas(key := key_of(spelling)):
        return Sought(())
    exact, others = _known(word := _lower(spelling), key)
    if not exact:
        return Sought(lemmas(spelling))
    exact = list(filter(_is_common, exact)) or exact
    own = _distinct(exact + _overlooked(word, key, exact))
    other_letters = [each for each in others if each.lemma not in own]
    return Sought(own, _distinct(other_letters))


def is_known(spelling: str) -> bool:
    """Sözlükte böyle yazılan ya da düz harfle böyle yazılabilen bir sözcük var mı?"""
    exact, others = _known(word := _lower(spelling), key_of(spelling))
    return bool(exact or (others and word.isascii()))


def has_lemmas(key: str) -> bool:
    return key.isalpha() and 1 < len(key) <= LONGEST_WORD


def _lower(spelling: str) -> str:
    return _unmarked(normalise(spelling))


def _unmarked(word: str) -> str:
    """Düzeltme imi çoğu zaman yazılmaz: "kâğıt" ile "kağıt" aynı sözcüktür."""
    return word.replace("â", "a").replace("î", "i").replace("û", "u")


def _known(word: str, key: str) -> tuple[list[Entry], list[Entry]]:
    """Sözlükte tam böyle yazılanlar ve yalnız anahtarı aynı olanlar."""
    if not (found := _entries(key)):
        return [], []
    return [e for e in found if e.form == word], [e for e in found if e.form != word]


@lru_cache(maxsize=2**13)
def _entries(key: str) -> tuple[Entry, ...]:
    found = []
    for each in entries(key):
        form, lemma = _unmarked(each.form), _unmarked(each.lemma)
        if form.startswith(lemma) and (derived := _DERIVATION.match(key, len(lemma))):
            lemma = re.sub("ğ$", "k", form[: derived.end()])
        found.append(Entry(form, lemma, each.size))
    return tuple(found)


def _overlooked(word: str, key: str, exact: list[Entry]) -> list[Entry]:
    """Sözlük her biçime tek bir madde verir; oysa "girişi" hem "gir" hem "giriş" olabilir."""
    longest = max(len(each.lemma) for each in exact)
    if longest == len(word):  # "resmi" bir maddedir; "resim" de olduğunu "resmini" gösterir.
        owned = _known(f"{word}n{word[-1]}", f"{key}n{key[-1]}")[0] if key[-1] in "iu" else []
        return [each for each in owned if len(each.lemma) <= len(word)]
    others = [root for root in roots(key) if len(root) > longest] if len(key) > longest + 1 else []
    if len(key) == longest + 2 and _GENITIVE.search(key):  # "sorunun": sorun-un ya da soru-nun.
        others.append(key[:-3])
    found = (each for root in others for each in _at_root(word, root) if _is_common(each))
    # Bu sözcüğün harfleri bellidir: "konusu", "konuş" ile; "aldı", "alt" ile başlamaz.
    return [each for each in found if word.startswith((each.form, re.sub("k$", "ğ", each.form)))]


def _by_rule(word: str, key: str) -> tuple[str, ...]:
    """Sözcüğün kendisi ve, sözlükteki ilk köke varana dek, ekleri atılmış biçimleri."""
    found = [key]
    for root in roots(key):
        if len(root) >= SAFE_ROOT and (known := _at_root(word, root)):
            return (*found, *_distinct(known))
        if len(root) >= SAFE_ROOT or (len(key) - len(root) >= LONG_SUFFIX and not entries(root)):
            found.append(root)
    for root in roots(key, "verb"):  # Yeni adlar her gün çıkar; fiillerin kökü ise sözlüktedir.
        infinitives = _at_root(word, f"{root}mak") + _at_root(word, f"{root}mek")
        if infinitives and len(key) - len(root) >= LONG_SUFFIX:
            return key, *_distinct(infinitives)
    return tuple(found)


def _at_root(word: str, key: str) -> list[Entry]:
    """Bu anahtarlı sözcüklerden, Türkçe harfleri bizimkine en çok uyanlar."""
    if len(found := _entries(key)) < 2:
        return list(found)
    shared = [sum(map(eq, word, each.form)) for each in found]
    return [each for each, own in zip(found, shared, strict=True) if own == max(shared)]


def _is_common(entry: Entry) -> bool:
    return entry.form == entry.lemma and entry.size >= COMMON_SIZE


def _distinct(found: list[Entry]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([each.lemma for each in found]))
