"""Sorgu ağacı: okurun metninden de sorgu nesnelerinden de çıkan, her arka ucun aldığı düz veri.

Ağaçta hiçbir dizinin numarası yoktur. Her segment onu kendi sözlüğünde arar; bir sunucu ise kendi
diline çevirir.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from erisim.query.clauses import Query
from erisim.query.features import WORD


class Prefix(Struct, frozen=True, cache_hash=True, gc=False):
    """Anahtarı böyle başlayan bütün sözcükler."""

    text: str


class Spelled(Struct, frozen=True, cache_hash=True, gc=False):
    """Bu anahtarlı sözcüklerden, küçük harfle tam böyle yazılanlar: "açı", ama "acı" değil."""

    key: str
    text: str


class Lemma(Struct, frozen=True, cache_hash=True, gc=False):
    """Bir sözlük maddesinin bütün biçimleri: "koltuk", "koltuğu", "koltuklarımız"."""

    text: str


Form = str | Prefix | Spelled | Lemma
"""Bir sözcük kümesi. Metin, tek bir terim ya da anahtardır."""

Slot = tuple[Form, ...]
"""Metindeki bir konumda bunlardan biri bulunmalıdır."""

Pattern = tuple[Slot, ...]
"""Yan yana konumlar."""


class Lookup(NamedTuple):
    """Bir alanda bir terim ya da öbek. Üstündeki koşulların ağırlıkları buraya iner."""

    field: str
    terms: tuple[str, ...]
    gap: int
    weight: float

    @property
    def pattern(self) -> Pattern:
        return tuple([(term,) for term in self.terms])


@dataclass(slots=True)
class Words:
    """Biri yeter; puanları toplanır. Her birinin idf'si kendi alanından gelir."""

    source: Query
    lookups: list[Lookup]


class Variant(NamedTuple):
    """Yazılan bir sözcüğün belgedeki karşılıklarından biri. `how`, türünün adıdır."""

    label: str
    how: str
    pattern: Pattern
    weight: float = 1.0


class Blend(Struct, frozen=True):
    """Okurun yazdığı bir sözcük ya da öbek. Karşılıklarından biri yeter; belge en yükseğini alır.

    idf ortaktır: karşılıklardan ya da `rivals` kalıplarından birini, hangi alanda olursa olsun,
    içeren belgelerin sayısından gelir. Seyrek bir eş anlamlı, seyrek olduğu için öne geçemez.
    `start`, sözcüğün sorgudaki yeri; `feature`, puanının hangi öznitelik olduğudur. `alike`
    sözcükleri hiçbir belgeyi eşleştirmez; yalnız sözcüklerin yerlerine bakılırken sayılırlar.
    """

    text: str
    variants: tuple[Variant, ...]
    field: str | None = None
    rivals: tuple[Pattern, ...] = ()
    start: int = 0
    feature: str = WORD
    alike: Slot = ()


@dataclass(slots=True)
class Combination:
    """`bonuses` hiçbir belgeyi eşleştirmez; eşleşmiş olanlara puan ekler. Yalnız kökte bulunur."""

    source: Query
    required: list["Node"]
    optional: list["Node"]
    excluded: list["Node"]
    min_optional: int = 0
    bonuses: Sequence[Blend] = ()


@dataclass(slots=True)
class Maximum:
    source: Query
    options: list["Node"]


@dataclass(slots=True)
class All:
    source: Query


Node = Words | Blend | Combination | Maximum | All


def wanted_leaves(node: Node) -> Iterator[Words | Blend]:
    """Dışlananlar ve ek puanlar dışındaki yapraklar."""
    if isinstance(node, (Words, Blend)):
        yield node
    elif not isinstance(node, All):
        for part in node.options if isinstance(node, Maximum) else node.required + node.optional:
            yield from wanted_leaves(part)


def ranked_words(node: Node) -> list[Blend]:
    """Okurun yazdığı sözcüklerden aranan şeyi söyleyenler, sorgudaki sırayla."""
    if not isinstance(node, Combination) or not node.bonuses:
        return []
    words = [each for each in node.required + node.optional if isinstance(each, Blend)]
    return sorted((each for each in words if each.feature == WORD), key=lambda each: each.start)
