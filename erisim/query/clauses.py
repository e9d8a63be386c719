"""Ne aranıyor? Sorgu nesneleri. Düz bir metin hiçbir zaman işleç olarak okunmaz."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from erisim.query.limits import check_size
from erisim.support.checks import check_integer, check_not_text, check_number


@dataclass(frozen=True)
class Term:
    """Tek bir sözcük. `raw` verilmezse dizinin çözümleyicisinden geçer.

    Attributes:
        text: Sözcük. Birden çok belirtece ayrılıyorsa arama hata verir.
        field: Aranacak alan; `None` dizinlenmiş bütün alanlar demektir.
        raw: `text` çözümlenmez, dizinde yazıldığı gibi aranır. `terms` ile alınan bir terim için
            gerekir: bir gövde yeniden gövdelenirse başka bir terime dönüşebilir.
        weight: Koşulun puanı bununla çarpılır.

    Examples:
        >>> from erisim import KeywordIndex
        >>> records = [{"id": "a", "ad": "kedi"}, {"id": "b", "ozet": "kedi"}]
        >>> KeywordIndex(records, ["ad", "ozet"]).search(Term("Kedi", field="ozet")).ids
        ['b']
    """

    text: str
    _: KW_ONLY
    field: str | None = None
    raw: bool = False
    weight: float = 1.0

    def __post_init__(self) -> None:
        _settle_weight(self)


@dataclass(frozen=True)
class Phrase:
    """Aynı alanda, bu sırayla ve yan yana geçmesi gereken sözcükler.

    Tek bir terim gibi puanlanır: sıklığı öbeğin başladığı yerlerin sayısı, idf'si
    sözcüklerininkinin toplamıdır. Alan bir listeyse öbek, tek bir öğenin içinde kalmalıdır.

    Attributes:
        text: Öbek.
        field: Aranacak alan; `None` dizinlenmiş bütün alanlar demektir.
        gap: Sözcüklerin arasına toplam en çok kaç başka sözcük girebileceği. Sıra değişemez.
        weight: Koşulun puanı bununla çarpılır.

    Examples:
        >>> from erisim import KeywordIndex
        >>> texts = ["öykü kısa", "kısa öykü", "kısa bir öykü"]
        >>> index = KeywordIndex([{"id": text, "ad": text} for text in texts], ["ad"])
        >>> index.search(Phrase("kısa öykü")).ids, index.search(Phrase("kısa öykü", gap=1)).ids
        (['kısa öykü'], ['kısa öykü', 'kısa bir öykü'])
    """

    text: str
    _: KW_ONLY
    field: str | None = None
    gap: int = 0
    weight: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "gap", check_integer("gap", self.gap))
        _settle_weight(self)


@dataclass(frozen=True, kw_only=True)
class Boolean:
    """Koşulları birleştirir. Puan, belgenin sağladığı koşulların puanları toplamıdır.

    Her koşul bir sorgu nesnesi ya da düz metindir. Düz metin, herhangi bir sözcüğü geçiyorsa
    sağlanır; `e-posta` gibi bitişik yazılmış parçalar yan yana aranır. `"&"` gibi, içinde sözcük
    olmayan koşul yok sayılır. Yalnız dışlanan koşulları olan sorgu, geri kalan her belgeyi sıfır
    puanla bulur.

    Attributes:
        required: Zorunlu koşullar: hepsi sağlanmalıdır.
        optional: Seçimlik koşullar: sağlanan her biri puan ekler.
        excluded: Dışlanan koşullar: hiçbiri sağlanmamalıdır.
        min_optional: En az kaç seçimlik koşul sağlanmalı. Zorunlu koşul yoksa biri hep gerekir.
        weight: Toplam puan bununla çarpılır.

    Examples:
        >>> from erisim import KeywordIndex
        >>> texts = ["kedi", "kara kedi", "kara kedi köpek", "kara"]
        >>> index = KeywordIndex([{"id": text, "ad": text} for text in texts], ["ad"])
        >>> index.search(Boolean(required=["kedi"], optional=["kara"], excluded=["köpek"])).ids
        ['kara kedi', 'kedi']
    """

    required: Sequence["Query"] = ()
    optional: Sequence["Query"] = ()
    excluded: Sequence["Query"] = ()
    min_optional: int = 0
    weight: float = 1.0

    def __post_init__(self) -> None:
        _settle_clauses(self, "required", "optional", "excluded")
        _settle_weight(self)
        object.__setattr__(self, "min_optional", check_integer("min_optional", self.min_optional))
        if self.min_optional > len(self.optional):
            raise ValueError(
                f"min_optional {self.min_optional}, oysa {len(self.optional)} seçimlik koşul var"
            )


@dataclass(frozen=True)
class BestOf:
    """Koşullardan biri sağlanmalıdır. Puanları toplanmaz; belge, en yükseğini alır.

    Aynı şeyi birkaç yoldan aramaya yarar: bir sözcüğü iki alanda ya da eş anlamlısıyla birlikte.

    Attributes:
        options: Koşullar.
        weight: Puan bununla çarpılır.

    Examples:
        >>> from erisim import KeywordIndex, Scoring
        >>> index = KeywordIndex([{"id": "a", "ad": "klasör dizin dizin"}], ["ad"])
        >>> index.search(BestOf(["klasör", "dizin"]), scoring=Scoring("tf")).scores
        [2.0]
    """

    options: Sequence["Query"]
    _: KW_ONLY
    weight: float = 1.0

    def __post_init__(self) -> None:
        _settle_clauses(self, "options")
        _settle_weight(self)


@dataclass(frozen=True)
class Everything:
    """Her belgeyi sıfır puanla bulur; yalnız süzmek ya da ek puanla sıralamak için.

    Examples:
        >>> from erisim import KeywordIndex
        >>> records = [{"id": "a", "ad": "kedi", "yil": 1990}, {"id": "b", "yil": 2020}]
        >>> KeywordIndex(records, ["ad"]).search(Everything(), where={"yil": 2020}).ids
        ['b']
    """


Query = str | Term | Phrase | Boolean | BestOf | Everything
"""Sorgu: düz metin ya da bir sorgu nesnesi. Düz metin işleç içermez."""


def _settle_weight(query: Term | Phrase | Boolean | BestOf) -> None:
    object.__setattr__(query, "weight", check_number("weight", query.weight))


def _settle_clauses(query: Boolean | BestOf, *names: str) -> None:
    """Ağaç, büyüklüğünü kurulurken öğrenir; sınırı aşanı reddetmek için gezmek gerekmez."""
    depth = count = 0
    for name in names:
        clauses = getattr(query, name)
        if type(clauses) is not tuple:
            check_not_text(name, clauses)
            object.__setattr__(query, name, clauses := tuple(clauses))
        count += len(clauses)
        for clause in clauses:
            if size := getattr(clause, "_size", None):
                depth, count = max(depth, size[0]), count + size[1]
    check_size("sorgu", depth + 1, count)
    object.__setattr__(query, "_size", (depth + 1, count))
