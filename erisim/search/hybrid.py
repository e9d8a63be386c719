"""Anlam benzerliği, sözcük puanına nasıl katılır?"""

import numpy as np

from erisim.query.tree import Combination
from erisim.search.cosines import Cosines
from erisim.search.matches import Matches
from erisim.search.matching import eligible
from erisim.search.ranking import SAFETY, Ranking
from erisim.support.arrays import Floats, Ints, Mask, best_first, kth_largest

# Sorguya en yakın kayıt, en yüksek sözcük puanının bu kadarını alır. Nasıl seçildiği: olcumler.md.
MEANING_WEIGHT = 0.2
# Sorgunun hiçbir sözcüğünü içermese de eşleşmiş sayılan, anlamca en yakın kayıtlar.
NEAREST = 100


class HybridMatches(Matches):
    """Her kayıt bir anlam payı alır; işleçlerin ve süzgecin elemediği en yakınlar da eşleşir."""

    def __init__(self, words: Matches, cosines: Cosines, passing: Mask | None) -> None:
        scorer, tree, scoring = words.scorer, words.tree, words.scoring
        plain = Matches(scorer, tree, scoring) if words.boosts else words
        self._most = MEANING_WEIGHT * (float(plain.top(1, None).scores.max(initial=0)) or 1.0)
        rows, closest = cosines.nearest(NEAREST, None)
        self._low, self._high = cosines.lowest(), float(closest.max(initial=-np.inf))
        if isinstance(tree, Combination) and (tree.required or tree.excluded):
            allowed = eligible(tree, scorer, scoring)
            passing = allowed if passing is None else passing & allowed
        if passing is not None:
            rows = cosines.nearest(NEAREST, passing)[0]
        nearest = np.zeros(scorer.documents, np.bool_)
        nearest[rows] = True
        super().__init__(scorer, tree, scoring, words.boosts, nearest)
        self._words, self._cosines = words, cosines

    def meaning_shares(self, rows: Ints) -> Floats:
        cosines, width = self._cosines.of(rows), self._high - self._low
        # Kovalarda aranan en yakın ve en uzak kayıt kaçmış olabilir.
        shares = ((cosines - self._low) / width).clip(0, 1) if width > 0 else 1 + 0 * cosines
        scores: Floats = np.nan_to_num(self._most * shares)
        return scores

    def _early_scores(self, rows: Ints) -> Floats:
        return self._words.totals.take(rows) + self.meaning_shares(rows)

    def _first(self, k: int, allowed: Mask | None, prune: bool) -> Ranking:
        """En yüksek anlam payıyla bile ilk k'ya giremeyecek kaydın vektörü okunmaz."""
        rows = self._rows(allowed)
        scores, candidates = self._words.totals.take(rows), len(rows)
        if k < candidates:
            leaders = np.sort(best_first(np.arange(candidates), scores, k)[0])
            least = kth_largest(scores[leaders] + self.meaning_shares(rows[leaders]), k)
            hopeful = (scores + self._most >= least - abs(least) * (1 - SAFETY)).nonzero()[0]
            rows, scores = rows.take(hopeful), scores.take(hopeful)
        cost = self.read + (len(self.boosts) + 1) * candidates
        best = best_first(rows, scores + self.meaning_shares(rows), k)
        return Ranking(*best, cost, candidates, "exhaustive")

    def _rows(self, allowed: Mask | None) -> Ints:
        return (self.mask if allowed is None else self.mask & allowed).nonzero()[0]
