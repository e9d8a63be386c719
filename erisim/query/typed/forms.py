"""Yazılan bir sözcük, belgelerdeki hangi sözcük kümelerine karşılık gelir?"""

from collections.abc import Iterator
from functools import lru_cache

from erisim.query.tree import Lemma, Prefix, Slot, Spelled
from erisim.query.vocabulary import Vocabulary
from erisim.text.lemmas import sought
from erisim.text.normalising import normalise
from erisim.text.spelling import key_of

# Ek almış bu uzunlukta bir sözcükle başlayan her sözcük, yine onun bir biçimi sayılabilir.
SAFE_BEGINNING = 6


def own_forms(typed: str, vocabulary: Vocabulary) -> Slot:
    """Sözcük ve bütün çekimleri. Derlemde böyle yazılmıyorsa okur harflerini düz yazmıştır."""
    own, others = _lemmas(typed)
    if not own:
        return (key_of(typed),)
    return own if others and vocabulary.has(own) else (key_of(typed), *own, *others)


def other_forms(typed: str, vocabulary: Vocabulary) -> Slot:
    """Yalnız Türkçe harfleriyle ayrılan başka sözcükler: "masa" için "maşa" ve "maşalar"."""
    own, others = _lemmas(typed)
    if not (others and vocabulary.has(own)):
        return ()
    # Başka okunuş daha çok ek gerektiriyorsa zorlamadır: "isim", "iş" aramaz.
    longest = max(len(each.text) for each in own)
    likely = [each for each in others if typed.isascii() and len(each.text) >= longest]
    return key_of(typed), *likely


def longer_forms(typed: str, vocabulary: Vocabulary) -> Slot:
    """Yalnız sözcük ve ekli biçimleri; kendi eki atılmaz."""
    key = key_of(typed)
    bare = tuple(form for form in own_forms(typed, vocabulary) if _is_lemma_of(form, key))
    if bare or len(key) < SAFE_BEGINNING or not key.isalpha():
        return (*as_typed(typed, vocabulary), *bare)
    return (Prefix(key),)


def as_typed(typed: str, vocabulary: Vocabulary) -> Slot:
    """Türkçe harfle yazan okur ne yazdığını biliyordur: "açı" varken "acı" istemez."""
    if not typed.isascii() and vocabulary.has(own := spelled(typed)):
        return own
    return (key_of(typed),)


def spelled(typed: str) -> Slot:
    return (Spelled(key_of(typed), normalise(typed)),)


def evidence(typed: str) -> Iterator[Slot]:
    """Buradaki işlevlerin bu sözcük için derleme sorabilecekleri."""
    yield (key_of(typed),)
    yield from _lemmas(typed)
    yield spelled(typed)


@lru_cache(maxsize=2**12)
def _lemmas(typed: str) -> tuple[tuple[Lemma, ...], tuple[Lemma, ...]]:
    own, others = sought(typed)
    return tuple(map(Lemma, own)), tuple(map(Lemma, others))


def _is_lemma_of(form: object, key: str) -> bool:
    return isinstance(form, Lemma) and key_of(form.text) == key
