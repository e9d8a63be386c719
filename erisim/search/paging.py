"""Eşleşen kayıtlardan bir sonuç sayfasına: seç, say, diz ve kes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from erisim.columns.conditions import ALWAYS, Condition
from erisim.columns.counting import counted_cells, facet_of
from erisim.columns.grouping import group_count, group_numbers
from erisim.columns.sorting import contenders, leading_places
from erisim.columns.table import LocalTable
from erisim.documents.nesting import copy_of
from erisim.documents.records import Record
from erisim.index.postings import NO_ROWS
from erisim.query.dropping import kept_words
from erisim.query.page import Layout, Request
from erisim.query.tree import Blend, Combination
from erisim.query.typed.interpreting import Understood
from erisim.results.hits import Hit, LazyCount, Results, group_id, hit_with
from erisim.results.snippet import Snippet
from erisim.search.lists import common
from erisim.search.matches import Matches
from erisim.search.ranking import Ranking
from erisim.support.arrays import Floats, Ints, Mask


class Page:
    """`passing`, uygulamanın süzgecinden geçen kayıtlardır; süzgeç yoksa None olur."""

    def __init__(
        self,
        table: LocalTable,
        matches: Matches,
        question: Understood,
        request: Request,
        layout: Layout,
        passing: Mask | None,
    ) -> None:
        self._table, self._matches, self._corrected = table, matches, question.corrected
        self._request, self._layout = request, layout
        self._groups = None if request.collapse is None else group_numbers(table, request.collapse)
        self._fullest: Mask | None = None
        self._dropped: list[str] = []
        if question.plain_words and (request.match == "all" or layout.keys):
            self._fullest, dropped = _fullest(matches, question.plain_words, passing)
            self._dropped = dropped if request.match == "all" else []

    def matched(self, condition: Condition = ALWAYS) -> Mask:
        """Sorguyla eşleşen ve koşula uyan kayıtlar."""
        mask = self._matches.mask
        if self._fullest is not None and self._request.match == "all":
            mask = self._fullest
        return mask if condition is ALWAYS else mask & self._table.mask(condition)

    def results(self, cut: Callable[[Record], Snippet]) -> Results:
        request, size = self._request, len(self._table)
        end = size if request.k is None else min(request.offset + request.k, size)
        rows, scores, cost, candidates, plan = self._ranking(end)
        shown = zip(rows[request.offset :].tolist(), scores[request.offset :].tolist(), strict=True)
        is_counted = plan == "exhaustive" and self._groups is None
        return Results(
            [self._hit(row, score, cut) for row, score in shown],
            plan,
            cost,
            candidates,
            _total=candidates
            if is_counted
            else LazyCount(partial(self._count, self._layout.shown)),
            facets=self._facets(),
            corrected=self._corrected,
            dropped=self._dropped,
        )

    def _ranking(self, end: int) -> Ranking:
        table, layout, groups = self._table, self._layout, self._groups
        if end and not layout.keys and groups is None:
            if self._fullest is not None:
                return self._matches.top(end, self.matched(layout.shown))
            return self._matches.top(
                end, None if layout.shown is ALWAYS else table.mask(layout.shown)
            )
        shown = self.matched(layout.shown)
        rescored = self._matches.rescored_rows(shown) if end else NO_ROWS

        def first(among: Mask, count: int) -> tuple[Ints, Floats]:
            rows = among.nonzero()[0]
            if layout.keys and groups is None:
                rows = contenders(table, rows, layout.keys[0], count)
            if not (count and len(rows)):
                return rows[:0], np.zeros(0)
            scores = self._matches.scores(rows, rescored)
            places = leading_places(table, rows, scores, layout.keys, groups, count)
            return rows.take(places), scores.take(places)

        # Bütün sözcükleri içeren kayıtlar, sıralamada ötekilerden önce gelir.
        rows, scores = first(shown if self._fullest is None else shown & self._fullest, end)
        if self._fullest is not None and len(rows) < end:
            rest = shown & ~self._fullest
            if groups is not None:
                rest &= ~np.isin(groups, groups[rows])
            more = first(rest, end - len(rows))
            rows, scores = np.concatenate([rows, more[0]]), np.concatenate([scores, more[1]])
        return Ranking(rows, scores, self._matches.read, group_count(shown, None), "exhaustive")

    def _facets(self) -> dict[str, dict[Any, int]]:
        facets: dict[str, dict[Any, int]] = {}
        for name, facet in self._layout.facets.items():
            counted = counted_cells(self._table, name, self.matched(facet.among), self._groups)
            facets[name] = facet_of(counted, facet.column)
        for name, ranges in self._layout.ranges.items():
            facets[name] = {edges: self._count(each) for edges, each in ranges.items()}
        return facets

    def _count(self, condition: Condition) -> int:
        return group_count(self.matched(condition), self._groups)

    def _hit(self, row: int, score: float, cut: Callable[[Record], Snippet]) -> Hit:
        own, collapse = self._table.record(row), self._request.collapse
        record = copy_of(own)  # Kullanıcı onu değiştirse de dizin değişmez.
        id_ = None if collapse is None else group_id(record, collapse)
        return hit_with(partial(cut, own), record["id"] if id_ is None else id_, score, row, record)


def _fullest(
    matches: Matches, words: Sequence[Blend], passing: Mask | None
) -> tuple[Mask, list[str]]:
    """Eşleşenlerden, düz sözcüklerin hepsini içerenler ve bunun için vazgeçilen sözcükler."""
    lists = [matches.scorer.blended(word, matches.scoring) for word in words]
    matched, with_all = matches.mask, np.zeros_like(matches.mask)
    with_all[common(lists, len(matched))] = True
    with_all &= matched
    if (with_all if passing is None else with_all & passing).any():
        return with_all, []
    holders = np.zeros((len(words), len(matched)), np.bool_)
    for own, each in zip(holders, lists, strict=True):
        each.mark(own)
    held = holders.sum(axis=0, dtype=np.int16) * (matched if passing is None else matched & passing)
    most = int(held.max(initial=0))
    if not most and not (isinstance(matches.tree, Combination) and matches.tree.required):
        return np.zeros_like(matched), []
    fullest = holders[:, held == most]

    def exists(some: list[int], least: int) -> bool:
        return least <= most and bool(fullest[some].all(axis=0).any())

    kept = kept_words(len(words), exists)
    dropped = [word.text for at, word in enumerate(words) if at not in kept]
    return matched & holders[kept].all(axis=0), dropped
