"""Sorguyu hangi belgeler sağlıyor, puanları hangi listelerden gelecek?"""

import numpy as np

from erisim.query.tree import All, Blend, Combination, Maximum, Node, Words
from erisim.search.lists import ScoredList, Totals, summed, union
from erisim.search.ranking import MAX_PRUNED_LISTS
from erisim.search.requirements import Alternatives, Requirements
from erisim.search.scorer import Scorer
from erisim.search.scoring import Scoring
from erisim.support.arrays import Mask


def scored_lists(node: Node, scorer: Scorer, scoring: Scoring) -> list[ScoredList]:
    """Bir belge, listelerden birindeyse eşleşmiştir; puanı, listelerdeki puanlarının toplamıdır."""
    if isinstance(node, Words):
        if len(node.lookups) == 1:
            only = scorer.scored(node.lookups[0], scoring)
            return [only] if only.count else []
        distinct = {each: scorer.scored(each, scoring) for each in dict.fromkeys(node.lookups)}
        lists = [distinct[each] for each in node.lookups]
    elif isinstance(node, Blend):
        lists = [scorer.blended(node, scoring)]
    elif isinstance(node, All):
        lists = [
            ScoredList(np.arange(scorer.documents), np.zeros(scorer.documents), scorer.documents)
        ]
    elif isinstance(node, Maximum):
        lists = [_maximum(node, scorer, scoring)]
    else:
        lists = _combination(node, scorer, scoring)
    return [each for each in lists if each.count]


def required_lists(node: Node, scorer: Scorer, scoring: Scoring) -> list[ScoredList] | None:
    """Sorgu yalnız, her biri tek bir liste olan zorunlu koşullardan oluşuyorsa o listeler."""
    if not isinstance(node, Combination) or node.optional or node.excluded:
        return None
    lists: list[ScoredList] = []
    for clause in node.required:
        if not isinstance(clause, Words) or len(clause.lookups) > 1:
            return None
        if len(lists) == MAX_PRUNED_LISTS:
            return None
        lists.append(each := scorer.scored(clause.lookups[0], scoring))
        if not each.count:  # Hiçbir belge uyamaz; ötekilere bakmaya gerek yok.
            return [each]
    return lists


def lists_and_requirements(
    node: Node, scorer: Scorer, scoring: Scoring
) -> tuple[list[ScoredList], Requirements] | None:
    """`scored_lists` koşulları her belgeye uygular; budama ise yalnız adaylarına uygulamak ister.

    Sorguda böyle koşul yoksa ya da budanamayacak kadar çok liste varsa None.
    """
    if not isinstance(node, Combination):
        return None
    groups: list[list[Alternatives]] = [[], [], []]
    room = MAX_PRUNED_LISTS
    for group, clauses in zip(groups, (node.required, node.optional, node.excluded), strict=True):
        for clause in clauses:
            group.append(scored_lists(clause, scorer, scoring))
            room -= len(group[-1]) or 1
            if room < 0:
                return None
    required, optional, excluded = groups
    lists = [each for clause in required + optional for each in clause]
    return lists, Requirements(required, optional, excluded, node.min_optional)


def eligible(
    node: Combination, scorer: Scorer, scoring: Scoring, parts: "_Parts | None" = None
) -> Mask:
    """Zorunlu ve dışlanan koşulların elemediği belgeler. Zorunlular `parts` içine eklenir."""
    documents = scorer.documents
    allowed = np.ones(documents, np.bool_)
    for clause in node.excluded:
        allowed &= ~union(scored_lists(clause, scorer, scoring), documents)
    for clause in node.required:
        lists = scored_lists(clause, scorer, scoring)
        allowed &= union(lists, documents)
        if parts:
            parts.add(lists)
    return allowed


def _maximum(node: Maximum, scorer: Scorer, scoring: Scoring) -> ScoredList:
    best = Totals(scorer.documents)
    for option in node.options:
        lists = scored_lists(option, scorer, scoring)
        best.raise_to(lists[0] if len(lists) == 1 else summed(lists, scorer.documents).as_list())
    return best.as_list()


def _combination(node: Combination, scorer: Scorer, scoring: Scoring) -> list[ScoredList]:
    parts = _Parts(documents := scorer.documents)
    if not (node.required or node.excluded or node.min_optional):
        for clause in node.optional:
            parts.add(scored_lists(clause, scorer, scoring))
        return parts.lists()
    allowed = eligible(node, scorer, scoring, parts)
    satisfied = np.zeros(documents if node.min_optional else 0, np.int32)
    for clause in node.optional:
        lists = scored_lists(clause, scorer, scoring)
        if node.min_optional:
            satisfied += union(lists, documents)
        parts.add(lists)
    if node.min_optional:
        allowed &= satisfied >= node.min_optional
    return parts.lists() if allowed.all() else [each.only(allowed) for each in parts.lists()]


class _Parts:
    """Listeleri ayrı ayrı tutar. Budanamayacak kadar çoğalırlarsa, bellek koşul sayısıyla
    büyümesin diye, geldikçe tek bir listede toplar."""

    def __init__(self, documents: int) -> None:
        self._documents = documents
        self._apart: list[ScoredList] = []
        self._totals: Totals | None = None

    def add(self, lists: list[ScoredList]) -> None:
        self._apart += lists
        if self._totals or len(self._apart) > MAX_PRUNED_LISTS:
            self._totals = self._totals or Totals(self._documents)
            for each in self._apart:
                self._totals.add(each)
            self._apart = []

    def lists(self) -> list[ScoredList]:
        return [self._totals.as_list()] if self._totals else self._apart
