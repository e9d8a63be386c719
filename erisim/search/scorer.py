"""Sorgu ağacının bir yaprağı, bu derlemde ve bu ayarlarla hangi belgeye kaç puan verir?"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from erisim.index.reader import FieldReader
from erisim.index.segment import LiveSegment
from erisim.query.features import HELD, QUESTION_WORD, WORD
from erisim.query.tree import Blend, Lookup
from erisim.search.blending import Occurrences
from erisim.search.lists import ScoredList
from erisim.search.locating import Locator
from erisim.search.profiled import ProfiledList
from erisim.search.ready import ReadyScores
from erisim.search.scoring import DEFAULT, Scoring, idf, term_scores
from erisim.support.arrays import Floats, Ints
from erisim.support.cache import LIST_OVERHEAD, Cache
from erisim.support.lazy import lazy

# Puanlanmış listelerin önbelleği derlemle büyür, ama bu kadar baytı aşmaz.
CACHED_PER_WORD, LEAST_CACHED, MOST_CACHED = 32, 2**23, 2**29


class Share(NamedTuple):
    """Bir kalıbın tek bir alandan aldığı puanlar ve nereden geldikleri."""

    rows: Ints
    tf: Ints
    rarity: float
    scores: Floats


class Scorer:
    """Bir yaprağın puanları ilk sorulduğunda hesaplanır ve saklanır.

    `parts`, alanların geldiği segmentlerdir; yalnız yazılan metin için gerekir.
    """

    def __init__(
        self,
        fields: Mapping[str, FieldReader],
        documents: int,
        ready: Mapping[str, ReadyScores] | None = None,
        parts: Sequence[LiveSegment] = (),
    ) -> None:
        self._parts = parts
        self.fields, self.documents, self._ready = fields, documents, ready or {}
        words = sum(field.word_count for field in fields.values())
        self._cache: Cache[ScoredList] = Cache(
            min(max(CACHED_PER_WORD * words, LEAST_CACHED), MOST_CACHED)
        )
        # Karşılıkların terimleri, metin olarak: bir metnin özeti yalnız bir kez hesaplanır.
        self._sought: Cache[str] = Cache(LEAST_CACHED)

    def scored(self, lookup: Lookup, scoring: Scoring) -> ScoredList:
        field, terms, gap, weight = lookup
        weight *= scoring.weights.get(field, 1.0)
        formula = scoring.model, scoring.k1, scoring.b
        key = (field, terms, gap, weight, formula)
        if cached := self._cache.get(key):
            return cached
        if self._ready and not terms[1:] and formula == (DEFAULT.model, DEFAULT.k1, DEFAULT.b):
            rows, scores = self._ready[field].of(terms[0])
            scores = scores if weight == 1 else weight * scores
        else:
            rows, _, _, scores = self.share(lookup, scoring)
        scored = ScoredList(rows, scores, self.documents, (field, *terms))
        return self._cache.put(key, scored, scored.size + LIST_OVERHEAD)

    def blended(self, blend: Blend, scoring: Scoring) -> ProfiledList:
        """Öznitelik ağırlıkları uygulanmış puanlar."""
        if (sought := self._sought.get(blend.variants)) is None:
            terms = next(iter(self.fields.values())).terms_of  # Alanların sözlüğü ortaktır.
            own = repr([(terms(each.pattern), each.weight) for each in blend.variants])
            sought = self._sought.put(blend.variants, own, len(own) + LIST_OVERHEAD)
        weight = scoring.feature_weight(blend.feature)
        held_weight = scoring.feature_weight(HELD) if blend.feature == WORD else 0
        formula = scoring.model, scoring.k1, scoring.b, weight, held_weight
        key = sought, blend.rivals, blend.field, formula, *scoring.weights.items()
        if isinstance(cached := self._cache.get(key), ProfiledList):
            return cached
        scored = self.occurrences(blend, scoring).merged(weight, held_weight)
        if blend.feature in (WORD, QUESTION_WORD):
            scored.keep_bits()
        self._cache.put(key, scored, scored.size + len(sought) + LIST_OVERHEAD)
        return scored

    def share(self, lookup: Lookup, scoring: Scoring) -> Share:
        """Bir öbeğin idf'si, sözcüklerininkinin toplamıdır."""
        name, terms, gap, weight = lookup
        field, weight = self.fields[name], weight * scoring.weights.get(name, 1.0)
        rows, tf = field.occurrences(lookup.pattern, gap)
        counts = [self._holders(name, term) for term in terms] if terms[1:] else [len(rows)]
        rarity = sum(idf(count, self.documents) for count in counts)
        scores = term_scores(scoring, rarity, rows, tf, field.lengths, field.mean_length)
        if weight != 1:
            scores *= weight
        return Share(rows, tf, rarity, scores)

    def occurrences(self, blend: Blend, scoring: Scoring) -> Occurrences:
        return Occurrences(blend, self.fields, self._parts, scoring)

    @lazy
    def locator(self) -> Locator:
        return Locator(self._parts)

    def _holders(self, name: str, term: str) -> int:
        if self._ready:
            return len(self._ready[name].of(term)[0])
        return len(self.fields[name].occurrences(((term,),))[0])
