"""Bir terimin geçiş listesi, bu derlemde ve bu ayarlarla kaç puan eder?"""

from collections.abc import Mapping

import numpy as np

from erisim.keyword.lists import ScoredList
from erisim.keyword.postings import Postings
from erisim.keyword.resolving import Lookup
from erisim.keyword.scoring import DEFAULT, Scoring, idf, term_scores
from erisim.support.arrays import Floats
from erisim.support.cache import Cache

CHUNK = 2**15


class Scorer:
    """Varsayılan BM25 puanları kurulumda hesaplanır; ilk sorgu da bininci kadar hızlı olur.

    Öbeklerin ve başka ayarların puanları ilk sorulduklarında hesaplanır ve saklanır.
    """

    def __init__(self, fields: Mapping[str, Postings]) -> None:
        self.fields = fields
        self.documents = len(next(iter(fields.values())).lengths)
        self._ready = {name: _default_scores(postings) for name, postings in fields.items()}
        postings = sum(len(field.rows) for field in fields.values())
        self._cache: Cache[ScoredList] = Cache(max(4 * postings, 2**20))

    def scored(self, lookup: Lookup, scoring: Scoring) -> ScoredList:
        field, terms, gap, weight = lookup
        weight *= scoring.weights.get(field, 1.0)
        formula = scoring.model, scoring.k1, scoring.b
        key = (field, terms, gap, weight, formula)
        if cached := self._cache.get(key):
            return cached
        postings = self.fields[field]
        if len(terms) == 1 and formula == (DEFAULT.model, DEFAULT.k1, DEFAULT.b):
            start, end = postings.span(terms[0])
            rows, scores = postings.rows[start:end], self._ready[field][start:end]
        else:
            rows, tf = postings.occurrences(terms, gap)
            relative_lengths = postings.lengths.take(rows) / postings.mean_length
            scores = term_scores(scoring, tf, self.rarity(field, terms), relative_lengths)
        scores = scores if weight == 1 else weight * scores
        scored = ScoredList(rows, scores, self.documents, (field, *terms))
        return self._cache.put(key, scored, scored.size + 64)  # Boş listenin de bir yükü var.

    def rarity(self, field: str, terms: tuple[str, ...]) -> float:
        """Terimin idf'si; öbekte sözcüklerininkinin toplamı."""
        spans = map(self.fields[field].span, terms)
        return sum(idf(end - start, self.documents) for start, end in spans)


def _default_scores(postings: Postings) -> Floats:
    """Her geçişin puanı, `postings.rows` ile aynı sırada."""
    frequencies = np.diff(postings.starts)
    distinct, which = np.unique(frequencies, return_inverse=True)
    rarities = np.array([idf(df, len(postings.lengths)) for df in distinct.tolist()])
    scores = np.repeat(rarities[which], frequencies)
    for start in range(0, len(scores), CHUNK):  # Parça parça, ara diziler küçük kalsın diye.
        part, tf = slice(start, start + CHUNK), np.diff(postings.bounds[start : start + CHUNK + 1])
        relative_lengths = postings.lengths.take(postings.rows[part]) / postings.mean_length
        scores[part] = term_scores(DEFAULT, tf, scores[part], relative_lengths)
    return scores
