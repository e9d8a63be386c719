"""Bir arama ne döndürür? Dizinlerin, sunucuların ve birleştirmenin ortak sonuç türü."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, overload

from erisim.columns.cell import cells_at
from erisim.documents.records import Id, Record, is_id
from erisim.documents.snapshot import Snapshot
from erisim.results.plain import as_json
from erisim.results.snippet import Snippet
from erisim.support.arrays import Floats, Ints
from erisim.support.tables import Cells, Tabular

SHOWN_HITS = 50

LazySnippet = Snippet | Callable[[], Snippet] | None


class _Cuttable:
    """Kesit bir veri alanı değildir; `dataclasses.asdict(hit)` yalnız düz değerler verir."""

    __slots__ = ("_snippet",)

    def _keep(self, snippet: LazySnippet) -> None:
        self._snippet = snippet


@dataclass(slots=True)
class Hit(_Cuttable):
    """Bulunan bir kayıt.

    Attributes:
        id: Kaydın kimliği.
        score: Puanı; büyük olan öne geçer.
        row: Dizine verilen kayıtlar arasındaki yeri, sıfırdan başlayarak. `Collection`'da
            silinenler sayılmaz. Sonuç bir sunucudan ya da `fuse` işlevine verilen bir kimlik
            listesinden geliyorsa `None`.
        record: Kaydın kendisi.

    Examples:
        >>> from erisim import KeywordIndex
        >>> hit = KeywordIndex([{"id": "a", "ad": "Kedi"}], ["ad"]).search("kedi")[0]
        >>> hit.id, round(hit.score, 3), hit.record["ad"]
        ('a', 0.288, 'Kedi')
    """

    id: Id
    score: float
    row: int | None
    record: Record = field(repr=False)

    @property
    def snippet(self) -> Snippet | None:
        """Kaydın sorguyla en ilgili bölümü. `Collection` ve `OpenSearch` dışında `None`.

        Eşleşme içeren alanların en uzunundan, ilk sorulduğunda kesilir.
        """
        if callable(cut := pending_snippet(self)):
            self._keep(cut := cut())
        return cut

    def __reduce__(self) -> tuple[Callable[..., "Hit"], tuple[object, ...]]:
        """Saklanan sonuç, yanında bütün dizini götürmesin."""
        return hit_with, (self.snippet, self.id, self.score, self.row, self.record)


def hit_with(snippet: LazySnippet, id_: Id, score: float, row: int | None, record: Record) -> Hit:
    hit = Hit(id_, score, row, record)
    hit._keep(snippet)
    return hit


def pending_snippet(hit: Hit) -> LazySnippet:
    return getattr(hit, "_snippet", None)


class LazyCount:
    """İlk sorulduğunda hesaplanan sayı. Kopyalanır ya da saklanırsa düz bir sayıya dönüşür."""

    __slots__ = ("_count",)

    def __init__(self, count: Callable[[], int]) -> None:
        self._count: Callable[[], int] | int = count

    def __int__(self) -> int:
        count = self._count
        self._count = known = count if isinstance(count, int) else count()
        return known

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)


@dataclass(slots=True, repr=False)
class Results(Tabular, Sequence[Hit]):
    """En iyisi başta olmak üzere sonuçlar ve onları bulmak için yapılan iş.

    Liste gibi kullanılır, tablo olarak basılır. Eşit puanlar kayıt sırasıyla dizilir.

    Attributes:
        plan: İzlenen yol. Sözcükle aramada `"pruned"` ya da `"exhaustive"`; vektörle aramada
            `"scan"`, `"in-index"` ya da `"post-filter"`; birleştirmede `"rrf"` ya da `"sum"`;
            ayrıca `"rerank"` ve `"opensearch"`.
        cost: Yapılan iş. Sözcükle aramada okunan ve aranan geçiş sayısı; vektörle aramada
            temsilciler dahil hesaplanan benzerlik sayısı; birleştirmede parçaların toplamı;
            yeniden sıralamada okunan çift sayısı. Sunucular işlerini bildirmez; onlarda bu alan
            da sonraki ikisi de sıfırdır.
        candidates: Puanlanmaya başlanan kayıt sayısı. Yazılan bir metin budanmışsa, uzun
            listelerde aranacak kadar umut veren kayıtlar.
        probes: Açılan kova sayısı.
        facets: Aramada `facets` ile istenen her alan için, değerden eşleşen kayıt sayısına giden
            bir sözlük. En kalabalık değer baştadır. `ranges` ile istenen alanda anahtarlar,
            küçükten büyüğe `(alt, üst)` çiftleridir; açık uç `None` olur.
        corrected: `Collection` ya da `OpenSearch` sorguyu düzelttiyse ya da kısalttıysa aradığı
            biçimi; yoksa `None`. Sonuçlar, bu metin yazılsa gelecek olanlardır.
        dropped: `match="all"` ile aranan sözcüklerin hepsini içeren kayıt yoksa, vazgeçilenler.

    Examples:
        >>> from erisim import KeywordIndex
        >>> records = [{"id": "a", "ad": "kara kedi"}, {"id": "b", "ad": "kedi"}]
        >>> results = KeywordIndex(records, ["ad"]).search("kedi")
        >>> results
          sıra  id      puan
        ------  ----  ------
             1  b     0.2111
             2  a     0.1604
        >>> results.ids, results.cost
        (['b', 'a'], 2)
    """

    _hits: list[Hit]
    plan: str
    cost: int = 0
    candidates: int = 0
    probes: int = 0
    _total: int | LazyCount | None = field(default=None, compare=False, kw_only=True)
    facets: dict[str, dict[Any, int]] = field(default_factory=dict, kw_only=True)
    corrected: str | None = field(default=None, kw_only=True)
    dropped: list[str] = field(default_factory=list, kw_only=True)

    @property
    def total(self) -> int | None:
        """Eşleşen bütün kayıtların sayısı; `k` ve dilimleme onu değiştirmez.

        Vektörle aramada süzgeçten geçen her kayıt, birleştirmede listelerdeki her belge eşleşmiş
        sayılır. `Results.collapse` sonrasında bilinmez ve `None` olur; `Collection.search`
        işlevinin `collapse` seçeneği ise belgeleri sayar.

        Examples:
            >>> from erisim import KeywordIndex
            >>> index = KeywordIndex([{"id": n, "ad": "kedi"} for n in range(25)], ["ad"])
            >>> len(index.search("kedi")), index.search("kedi").total
            (10, 25)
        """
        return None if self._total is None else int(self._total)

    @property
    def ids(self) -> list[Id]:
        """Kimlikler, sırayla."""
        return [hit.id for hit in self._hits]

    @property
    def scores(self) -> list[float]:
        """Puanlar, sırayla."""
        return [hit.score for hit in self._hits]

    def collapse(self, field: str) -> "Results":
        """Parçalardan belgelere: alanın her değeri için en iyi sonuç kalır ve o değeri kimlik alır.

        Alanında tek bir değer olmayan kayıt, kendi kimliğiyle kalır.

        Examples:
            >>> from erisim import KeywordIndex
            >>> parts = [{"id": n, "kitap": "a", "metin": "kedi " * n} for n in (1, 2)]
            >>> books = KeywordIndex(parts, ["metin"]).search("kedi").collapse("kitap")
            >>> books.ids, books[0].record["id"]
            (['a'], 2)
        """
        best: dict[str | int, Hit] = {}
        for rank, hit in enumerate(self._hits):
            if (group := group_id(hit.record, field)) is None:
                best[rank] = hit
            elif str(group) not in best:
                snippet = pending_snippet(hit)
                best[str(group)] = hit_with(snippet, group, hit.score, hit.row, hit.record)
        return replace(self, _hits=list(best.values()), _total=None, facets={})

    def to_dict(self) -> dict[str, Any]:
        """Sayfa, `json.dumps` işlevine hazır bir sözlük olarak.

        Tarih ve saat ISO yazılışıyla, süre saniye, `Decimal` ve `UUID` metin, NaN `None` olur.
        `cost` ile `row` yazılmaz; ikisi de süzgecin gizlediği kayıtları sayar.

        Examples:
            >>> from erisim import Collection
            >>> docs = Collection([{"id": 1, "ad": "kedi", "yil": 2024}], ["ad"])
            >>> page = docs.search("kedi", facets=["yil"]).to_dict()
            >>> list(page)
            ['hits', 'total', 'facets', 'corrected', 'dropped']
            >>> list(page["hits"][0])
            ['id', 'score', 'record', 'snippet']
            >>> page["facets"], page["hits"][0]["snippet"]["html"]
            ({'yil': [{'value': 2024, 'count': 1}]}, '<mark>kedi</mark>')
        """
        hits = [
            {
                "id": hit.id,
                "score": hit.score,
                "record": hit.record,
                "snippet": hit.snippet and {**asdict(hit.snippet), "html": hit.snippet.html},
            }
            for hit in self._hits
        ]
        facets = {
            name: [{"value": value, "count": count} for value, count in counts.items()]
            for name, counts in self.facets.items()
        }
        page = {"hits": hits, "total": self.total, "facets": facets}
        return dict(as_json(page | {"corrected": self.corrected, "dropped": self.dropped}))

    def __len__(self) -> int:
        return len(self._hits)

    def __iter__(self) -> Iterator[Hit]:
        return iter(self._hits)

    @overload
    def __getitem__(self, index: int) -> Hit: ...
    @overload
    def __getitem__(self, index: slice) -> "Results": ...
    def __getitem__(self, index: int | slice) -> "Hit | Results":
        if isinstance(index, slice):
            return replace(self, _hits=self._hits[index])
        return self._hits[index]

    def _table(self) -> tuple[dict[str, str], Cells]:
        shown = enumerate(self._hits[:SHOWN_HITS], 1)
        rows = [[str(rank), str(hit.id), f"{hit.score:.4f}"] for rank, hit in shown]
        return {"sıra": "right", "id": "left", "puan": "right"}, rows

    def _footnote(self) -> str:
        if len(self) > SHOWN_HITS:
            return f"... ve {len(self) - SHOWN_HITS} sonuç daha"
        return "" if self else "(sonuç yok)"


def group_id(record: Record, field: str) -> Id | None:
    """Kaydın, `collapse` ile katıldığı öbeğin kimliği; alanında tek bir değer yoksa None."""
    cells = {cell.spelling: cell.given for cell in cells_at(record, field) if cell.spelling}
    if len(cells) != 1:
        return None
    ((spelling, given),) = cells.items()
    return given if is_id(given) and not isinstance(given, (str, bool)) else spelling


def hits_of(records: Snapshot, rows: Ints, scores: Floats) -> list[Hit]:
    ids, originals = records.ids, records.originals
    pairs = zip(rows.tolist(), scores.tolist(), strict=True)
    return [Hit(ids[row], score, row, originals[row]) for row, score in pairs]


def find(row_of: Callable[[Id], int | None], wanted: Id | Hit) -> tuple[Id, int]:
    """Bir kimliğin ya da bir sonucu getiren kaydın kimliği ve yeri."""
    id_ = wanted.record.get("id", wanted.id) if isinstance(wanted, Hit) else wanted
    row = row_of(id_)
    if row is None:
        raise ValueError(
            f"dizinde {id_!r} kimlikli bir kayıt yok. Kimlik collapse sonucundan geliyorsa "
            "sonucun kendisini verin: explain(sorgu, sonuçlar[0])"
        )
    return id_, row
