"""Tek bir sorgunun eşleşmeleri. Yalnız istenen hesaplanır: ilk k kayıt, hepsi ya da sayıları."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from erisim.index.postings import NO_ROWS
from erisim.query.features import ALL_WORDS
from erisim.query.tree import Combination, Node, ranked_words
from erisim.search.closeness import closeness
from erisim.search.lists import LOOKUP_COST, ScoredList, common, union
from erisim.search.matching import lists_and_requirements, required_lists, scored_lists
from erisim.search.profiled import ProfiledList
from erisim.search.ranking import Ranking, by_falling_bound, intersection, is_prunable, pruned
from erisim.search.rescoring import RESCORED, rescored
from erisim.search.scorer import Scorer
from erisim.search.scoring import Scoring, all_words_value
from erisim.search.summing import summed_top
from erisim.support.arrays import Floats, Ints, Mask, best_first, is_among
from erisim.support.lazy import lazy


class Matches:
    """Süzgeç hiçbir listeyi değiştirmez; yalnız hangi kayıtların ilk sonuçlar olacağını belirler.

    Args:
        boosts: Her kayda bir ek puan veren listeler.
        also: Ağacı sağlamasa da eşleşmiş sayılan kayıtlar.
    """

    def __init__(
        self,
        scorer: Scorer,
        tree: Node,
        scoring: Scoring,
        boosts: Sequence[ScoredList] = (),
        also: Mask | None = None,
    ) -> None:
        self.scorer, self.tree, self.scoring = scorer, tree, scoring
        self.boosts, self.also = boosts, also
        self.bonuses = tree.bonuses if isinstance(tree, Combination) else ()

    @lazy
    def lists(self) -> list[ScoredList]:
        """Bir kayıt, bunlardan birindeyse ağacı sağlar."""
        return scored_lists(self.tree, self.scorer, self.scoring)

    @lazy
    def summands(self) -> list[ScoredList]:
        """`lists` ve ağacın ek puanları, toplanacakları sırayla."""
        bonuses: list[ScoredList] = [
            self.scorer.blended(each, self.scoring) for each in self.bonuses
        ]
        rows, values = self.all_words
        bonuses.append(ScoredList(rows, self.scoring.feature_weight(ALL_WORDS) * values, None))
        return by_falling_bound(self.lists + [each for each in bonuses if each.count])

    @lazy
    def all_words(self) -> tuple[Ints, Floats]:
        """Yazılan sözcüklerin, derlemde geçenlerinin hepsini içeren kayıtlar ve öznitelikleri."""
        scorer, scoring = self.scorer, self.scoring
        if len(words := [each for each in self.words if each.count]) < 2:
            return NO_ROWS, np.zeros(0)
        rows = common(words, scorer.documents)
        # Öznitelik ağırlıkları sıfırlansa da sözcük sayılır; alanının ağırlığı sıfırsa sayılmaz.
        for word in () if min(scoring.weights.values(), default=1) else ranked_words(self.tree):
            if (own := scorer.blended(word, replace(scoring, features={}))).count:
                rows = rows.compress(own.lookup(rows) > 0)
        rarest = max([each.rarity for each in words])
        return rows, all_words_value(rarest, scorer.locator.lengths(rows))

    @lazy
    def words(self) -> list[ProfiledList]:
        """`ranked_words` sözcüklerinin listeleri."""
        return [self.scorer.blended(each, self.scoring) for each in ranked_words(self.tree)]

    @lazy
    def mask(self) -> Mask:
        mask = union(self.lists, self.scorer.documents)
        return mask if self.also is None else mask | self.also

    @lazy
    def totals(self) -> Floats:
        """Her kaydın puanı; eşleşmeyeninki anlamsızdır."""
        totals = np.zeros(self.scorer.documents)
        for each in (*self.summands, *self.boosts):
            each.add_to(totals)
        return totals

    @property
    def read(self) -> int:
        """Her kaydı puanlamak için okunan geçişler."""
        return sum([each.merged or each.count for each in self.summands])

    def meaning_shares(self, rows: Ints) -> Floats | None:
        """Yalnız melez aramada vardır. `rows` artan sıradadır."""
        return None

    def count(self, allowed: Mask | None) -> int:
        return int(np.count_nonzero(self.mask if allowed is None else self.mask & allowed))

    def top(self, k: int, allowed: Mask | None, prune: bool = True) -> Ranking:
        if not self.bonuses:
            return self._first(k, allowed, prune)
        first = self._first(max(k, RESCORED), allowed, prune)
        rows, scores = first.rows[:RESCORED], first.scores[:RESCORED]
        rows, scores = best_first(rows, rescored(scores, self.late(rows), self.scoring), k)
        return first._replace(
            rows=np.concatenate([rows, first.rows[RESCORED:k]]),
            scores=np.concatenate([scores, first.scores[RESCORED:k]]),
        )

    def scores(self, rows: Ints, rescored_rows: Ints) -> Floats:
        """Artan sıradaki bu eşleşmelerin, `top` işlevinin vereceği puanları."""
        scores = self._early_scores(rows)
        if len(own := is_among(rows, rescored_rows).nonzero()[0]):
            scores[own] = rescored(scores[own], self.late(rows[own]), self.scoring)
        return scores

    def rescored_rows(self, allowed: Mask | None) -> Ints:
        """Yeniden puanlanan kayıtlar, artan sırayla."""
        return np.sort(self._first(RESCORED, allowed, prune=True).rows) if self.bonuses else NO_ROWS

    def late(self, rows: Ints) -> dict[str, Floats]:
        """Bu kayıtların, yalnız ilk sonuçlar için hesaplanan öznitelikleri."""
        if not self.words or not len(rows):
            return {}
        order, rarities = rows.argsort(), np.array([each.rarity for each in self.words])
        found = self.scorer.locator.located(ranked_words(self.tree), rows.take(order))
        table, back = closeness(*found, rarities, self.scorer.fields, self.scoring), order.argsort()
        return {name: values.take(back) for name, values in table.items()}

    def _early_scores(self, rows: Ints) -> Floats:
        """Yeniden puanlamadan önceki puanlar."""
        lists = [*self.summands, *self.boosts]
        if LOOKUP_COST * len(rows) * len(lists) > self.read:
            return self.totals.take(rows)
        return sum([each.lookup(rows) for each in lists], np.zeros(len(rows)))

    def _first(self, k: int, allowed: Mask | None, prune: bool) -> Ranking:
        prune = prune and k < self.scorer.documents
        # Yazılan metinde her sözcüğün birkaç listesi vardır; birini ötekilerde aramak pahalıdır.
        if prune and not self.bonuses and (ranking := self._pruned(k, allowed)):
            return ranking
        mask, lists = self.mask if allowed is None else self.mask & allowed, self.summands
        ranking = summed_top([*lists, *self.boosts], mask, k, prune and bool(self.bonuses))
        if ranking.plan == "pruned":
            return ranking
        return ranking._replace(cost=self.read + len(self.boosts) * ranking.candidates)

    def _pruned(self, k: int, allowed: Mask | None) -> Ranking | None:
        tree, scorer, scoring, boosts = self.tree, self.scorer, self.scoring, self.boosts
        if required := required_lists(tree, scorer, scoring):
            return intersection(required, boosts, allowed, k)
        if apart := lists_and_requirements(tree, scorer, scoring):
            return pruned(by_falling_bound(apart[0]), apart[1], boosts, allowed, k)
        lists = self.summands
        return pruned(lists, None, boosts, allowed, k) if is_prunable(lists) else None
