"""Metindeki bir sözcük, sorgu ağacındaki bir konumu doldurur mu? Hiçbir dizine bakılmaz."""

from collections.abc import Sequence
from functools import lru_cache

from erisim.query.tree import Form, Lemma, Prefix, Slot, Spelled
from erisim.text.lemmas import lemmas
from erisim.text.normalising import normalise
from erisim.text.spelling import key_of


def fills(spelling: str, slot: Sequence[Form]) -> bool:
    key = key_of(spelling)
    for form in slot:
        if isinstance(form, Lemma):
            fits = form.text in lemmas(spelling)
        elif isinstance(form, Prefix):
            fits = key.startswith(form.text)
        elif isinstance(form, Spelled):
            fits = key == form.key and normalise(spelling) == form.text
        else:
            fits = key == form
        if fits:
            return True
    return False


@lru_cache(maxsize=2**12)
def beginnings(forms: Slot) -> tuple[str, ...]:
    """Anahtarı bunlardan biriyle başlamayan sözcük için sözlüğe bakmak gerekmez."""
    return tuple(set(map(_beginning_of, forms)))


def _beginning_of(form: Form) -> str:
    if isinstance(form, Lemma):  # Kökün sonu değişebilir: oğul, oğlu; de, diyor.
        return key_of(form.text)[: max(len(form.text) - 2, 1)]
    if isinstance(form, Spelled):
        return form.key
    return form if isinstance(form, str) else form.text
