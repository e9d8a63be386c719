"""Sözcükle aramanın dış yüzü."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from erisim.columns.column import Shelf
from erisim.columns.doubts import settle
from erisim.columns.table import LocalTable, Part
from erisim.documents.nesting import check_field
from erisim.documents.records import Id, Record
from erisim.documents.snapshot import Snapshot
from erisim.keyword.boosts import Boosts
from erisim.keyword.explaining import explain
from erisim.keyword.explanation import Explanation
from erisim.keyword.inverting import index_field
from erisim.keyword.lists import ScoredList, union
from erisim.keyword.matching import lists_and_conditions, required_lists, scored_lists
from erisim.keyword.postings import Postings
from erisim.keyword.ranking import intersection, top
from erisim.keyword.resolving import Node, Resolver
from erisim.keyword.scorer import Scorer
from erisim.keyword.scoring import Scoring, checked
from erisim.query.clauses import Query
from erisim.query.filters import Where
from erisim.query.recent import UNFILTERED, Filtered, RecentFilters
from erisim.results.hits import Hit, LazyCount, Results, find, hits_of
from erisim.support.arrays import Mask
from erisim.support.checks import check_fields, check_integer, check_known
from erisim.text.analyzer import Analyze, Analyzer


@dataclass(frozen=True)
class Posting:
    """Bir geçiş: bir terimin bir belgedeki kaydı.

    Attributes:
        id: Belgenin kimliği.
        positions: Terimin alandaki konumları, sıfırdan başlayarak. Sayıları terim sıklığıdır.

    Examples:
        >>> KeywordIndex([{"id": "a", "ad": "yavaş git yavaş"}], ["ad"]).postings("yavaş", "ad")
        [Posting(id='a', positions=[0, 2])]
    """

    id: Id
    positions: list[int]


class KeywordIndex:
    """Birkaç alan üzerinde, konum bilgili ters dizin.

    Args:
        records: Her birinde benzersiz bir `"id"` bulunan sözlükler.
        fields: Metni aranacak alanlar. Olmayan ya da `None` olan alan boş sayılır; bir listenin
            bütün öğeleri aranır. İç içe alan `adres.il` diye yazılır. Süzgeçler her alanı
            kullanabilir.
        analyzer: Belgelere de sorgulara da uygulanır; verilmezse `Analyzer()`. Metin alıp
            belirteç listesi döndüren herhangi bir işlev de olabilir. Alan adından
            çözümleyiciye bir sözlük verilirse, adı geçmeyen alanlar `Analyzer()` kullanır.

    Examples:
        >>> records = [
        ...     {"id": "a", "ad": "Çocuk Öyküleri", "dil": "türkçe"},
        ...     {"id": "b", "ad": "Çocuk ve Felsefe", "dil": "türkçe"},
        ...     {"id": "c", "ad": "Çocuklara Öyküler", "dil": "almanca"},
        ... ]
        >>> index = KeywordIndex(records, fields=["ad"], analyzer=Analyzer(stem="prefix"))
        >>> index.search("çocuk öyküler", where={"dil": "türkçe"}).ids
        ['a', 'b']
        >>> len(index), index.terms("ad")["çocuk"], round(index.mean_length("ad"), 2)
        (3, 3, 2.33)
    """

    def __init__(
        self,
        records: Iterable[Record],
        fields: Sequence[str],
        analyzer: Analyze | Mapping[str, Analyze] | None = None,
    ) -> None:
        analyzers = _analyzers(fields, analyzer)
        records = Snapshot.of(records)
        for field in fields:
            check_field(records.copies, field)  # Yanlış yazılmış alan, uzun işten önce hata versin.
        postings = {field: index_field(records, field, analyzers[field]) for field in fields}
        self._records = records
        self._resolver = Resolver(analyzers)
        self._scorer = Scorer(postings)
        self._table = LocalTable([Part(Shelf(records.copies))])
        self._filters, self._boosts = RecentFilters(self._table), Boosts(self._table)

    def __len__(self) -> int:
        return len(self._records.ids)

    @property
    def records(self) -> Sequence[Record]:
        """Dizindeki kayıtlar. Başka bir dizine verilirse iki dizin aynı kopyayı paylaşır."""
        return self._records

    def search(
        self,
        query: Query,
        k: int | None = 10,
        *,
        where: Where | None = None,
        scoring: Scoring | None = None,
        prune: bool = True,
    ) -> Results:
        """Sorguyu sağlayan en yüksek puanlı belgeler.

        Args:
            query: Düz metin ya da sorgu nesnesi. Düz metinde herhangi bir sözcüğün geçmesi yeter;
                iki kez yazılan sözcük iki kez sayılır.
            k: En çok kaç sonuç döneceği; `None` hepsi demektir.
            where: Süzgeç. Kümeyi daraltır, puanları değiştirmez.
            scoring: Puanlama ayarları; verilmezse BM25.
            prune: `False` ise her geçiş okunur. Sonuç aynıdır, yalnız `cost` değişir.
        """
        documents = self._scorer.documents
        k = documents if k is None else check_integer("k", k)
        node, scoring = self._resolver.resolve(query), checked(scoring, self._scorer.fields)
        boosts, allowed = list[ScoredList](), None
        if where is not None or scoring.boosts:
            filtered = self._filters.get(where)
            boosts, allowed = self._checked_boosts(node, scoring, filtered), filtered.mask
        # Budama eşleşenlerin hepsini görmez; onlar ancak sorulursa sayılır.
        later = LazyCount(partial(self._count, node, scoring, allowed))
        if k == 0:
            return Results([], "exhaustive", _total=later)
        prune = prune and k < documents
        if prune and (required := required_lists(node, self._scorer, scoring)):
            ranking = intersection(required, boosts, allowed, k)
        else:
            apart = lists_and_conditions(node, self._scorer, scoring) if prune else None
            lists, conditions = apart or (scored_lists(node, self._scorer, scoring), None)
            ranking = top(lists, conditions, boosts, allowed, k, documents, prune)
        rows, scores, cost, candidates, plan = ranking
        total = later if plan == "pruned" else candidates
        return Results(hits_of(self._records, rows, scores), plan, cost, candidates, _total=total)

    def explain(self, query: Query, id: Id | Hit, *, scoring: Scoring | None = None) -> Explanation:
        """Bir belgenin bu sorgudaki puanını parçalarına ayırır; eşleşmiyorsa nedenini söyler.

        Args:
            query: Sorgu.
            id: Belgenin kimliği ya da bir sonuç. `collapse` sonucun kimliğini değiştirir; ondan
                sonra sonucun kendisini verin, puanı getiren parça açıklanır.
            scoring: Aramadaki puanlama ayarları.
        """
        id_, row = find(self._records.row_of, id)
        node, scoring = self._resolver.resolve(query), checked(scoring, self._scorer.fields)
        boosts = self._checked_boosts(node, scoring, UNFILTERED)
        return explain(node, id_, row, self._scorer, scoring, boosts)

    def terms(self, field: str) -> dict[str, int]:
        """Alanın sözlüğü: her terim ve belge sıklığı (df), ilk görülme sırasıyla."""
        postings = self._field(field)
        return dict(zip(postings.vocabulary, np.diff(postings.starts).tolist(), strict=True))

    def postings(self, term: str, field: str) -> list[Posting]:
        """Bir terimin geçiş listesi. Terim, `terms` içinde yazıldığı gibi verilir."""
        postings = self._field(field)
        return [
            Posting(self._records.ids[postings.rows[number]], postings.positions(number))
            for number in range(*postings.span(term))
        ]

    def mean_length(self, field: str) -> float:
        """Alanın ortalama belirteç sayısı; alanı boş olan kayıtlar da sayılır."""
        return self._field(field).mean_length

    def _field(self, field: str) -> Postings:
        check_known("dizinlenmiş alan", field, self._scorer.fields)
        return self._scorer.fields[field]

    def _checked_boosts(self, node: Node, scoring: Scoring, filtered: Filtered) -> list[ScoredList]:
        """Süzgecin ya da ek puanın okuyamadığı hücre, kaydı sorguyla eşleşiyorsa söylenir."""
        narrowing = filtered.narrowing
        boosted = [self._boosts.of(boost, narrowing.passing) for boost in scoring.boosts]
        doubts = [doubt for each in boosted for doubt in each.doubts]
        if doubts or narrowing.doubts or narrowing.notes:
            find = partial(self._table.example, among=self._matched(node, scoring))
            narrowing.check(find)
            settle(doubts, find)
        return [each.scored for each in boosted]

    def _matched(self, node: Node, scoring: Scoring) -> Mask:
        return union(scored_lists(node, self._scorer, scoring), len(self))

    def _count(self, node: Node, scoring: Scoring, allowed: Mask | None) -> int:
        matched = self._matched(node, scoring)
        return int(np.count_nonzero(matched if allowed is None else matched & allowed))


def _analyzers(
    fields: Sequence[str], given: Analyze | Mapping[str, Analyze] | None
) -> dict[str, Analyze]:
    check_fields(fields)
    analyzers: dict[str, Analyze] = dict.fromkeys(fields, Analyzer())
    if given is not None:
        chosen = given if isinstance(given, Mapping) else dict.fromkeys(fields, given)
        for field, analyze in chosen.items():
            check_known("dizinlenmiş alan", field, analyzers)
            if not callable(analyze):
                raise TypeError(
                    f"çözümleyici bir Analyzer ya da işlev olmalı; verilen: {analyze!r}"
                )
            analyzers[field] = analyze
    return analyzers
