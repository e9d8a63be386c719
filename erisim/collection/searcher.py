"""Koleksiyonun bir anki hâlinde arama. Yazan yenisini kurar; arayan elindekiyle bitirir."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import log
from typing import NamedTuple

import numpy as np

from erisim.collection.encoder import Encoder
from erisim.collection.nonsense import has_turkish_word
from erisim.columns.conditions import Condition, Example
from erisim.columns.doubts import Doubt, settle
from erisim.columns.table import LocalTable
from erisim.documents.nesting import name_digest
from erisim.documents.records import Id
from erisim.index.building import batches, built
from erisim.index.reader import FieldReader
from erisim.index.segment import LiveSegment
from erisim.index.vocabulary import LocalVocabulary
from erisim.query.clauses import Query
from erisim.query.filters import Filter, Where, filter_key
from erisim.query.narrowing import Narrowing
from erisim.query.page import Layout, Request
from erisim.query.recent import RecentFilters, passing_mask
from erisim.query.settings import Settings
from erisim.query.tree import Combination, Node, Pattern
from erisim.query.typed.completion import completed
from erisim.query.typed.interpreting import Understood
from erisim.query.understanding import understood
from erisim.query.vocabulary import MOST_NOTES
from erisim.results.excerpts import highlighted, snippet
from erisim.results.hits import Hit, Results, find
from erisim.results.marking import Marker
from erisim.results.snippet import Snippet
from erisim.search import hybrid
from erisim.search.boosts import Boosts
from erisim.search.cosines import Cosines
from erisim.search.explaining import NO_WORD, explained
from erisim.search.explanation import Explanation
from erisim.search.feature_table import early_features
from erisim.search.matches import Matches
from erisim.search.matching import eligible
from erisim.search.paging import Page
from erisim.search.scorer import Scorer
from erisim.search.scoring import DEFAULT, Scoring, checked
from erisim.support.arrays import Floats, Ints, Mask
from erisim.support.cache import Cache
from erisim.support.lazy import lazy

CACHED_SCOPES, CACHED_SEARCHERS = 64, 64


class _Scope(NamedTuple):
    """Bir süzgecin bıraktıkları. Sorgu, yalnız onların sözcüklerine bakılarak anlaşılır."""

    narrowing: Narrowing
    mask: Mask | None
    vocabulary: LocalVocabulary


class Searcher:
    """`former`, silinen kayıtların alan adlarının özetleridir; o alanlar geçerli kalır."""

    def __init__(
        self,
        parts: Sequence[LiveSegment],
        former: Collection[str],
        settings: Settings,
        encoder: Encoder | None,
        is_narrowed: bool = False,
    ) -> None:
        self._parts = parts or [LiveSegment(built(next(batches([])), settings.fields))]
        self._settings, self._encoder, self._is_narrowed = settings, encoder, is_narrowed
        self.table = LocalTable(self._parts, {*former, *map(name_digest, settings.fields)})
        self._filters, self._boosts = RecentFilters(self.table), Boosts(self.table)
        self._scopes: Cache[_Scope] = Cache(CACHED_SCOPES)
        self._narrowed: Cache[Searcher] = Cache(CACHED_SEARCHERS)

    def search(
        self,
        query: Query,
        request: Request,
        where: Where | None,
        is_partial: bool,
        scoring: Scoring | None,
    ) -> Results:
        scope, table = self._scope(where), self.table
        question = understood(query, scope.vocabulary, self._settings, is_partial)
        layout = Layout(request, table, scope.narrowing)
        matches, doubts = self._matches(question, scoring, scope)
        page = Page(table, matches, question, request, layout, scope.mask)

        def example(field: str, condition: Condition) -> Example | None:
            return table.example(field, condition, page.matched())

        layout.check(example)
        settle(doubts, example)
        marker = Marker(question.tree, partial(self._worth, scope))
        return page.results(partial(snippet, fields=self._settings.fields, marker=marker))

    def explain(
        self,
        query: Query,
        wanted: Id | Hit,
        where: Where | None,
        is_partial: bool,
        scoring: Scoring | None,
    ) -> Explanation:
        scope, (id_, row) = self._scope(where), find(self.row_of, wanted)
        question = understood(query, scope.vocabulary, self._settings, is_partial)
        matches, _ = self._matches(question, scoring, scope)
        if scope.mask is not None and not scope.mask[row]:
            return Explanation(id_, 0.0, (), False, "belge süzgeçten geçmiyor")
        why = explained(
            matches, id_, row, scope.mask, wanted.score if isinstance(wanted, Hit) else None
        )
        if why.matched or why.reason not in ("", NO_WORD) or not isinstance(query, str):
            return why
        far = f"; anlamca en yakın {hybrid.NEAREST} kayıt arasında da değil"
        return replace(why, reason=NO_WORD + far * (matches.also is not None))

    def features(self, query: str, k: int) -> tuple[list[Id], Floats]:
        """Varsayılan ayarlarla ilk `k` sonuç; her biri için, `WEIGHTS` sırasıyla bir satır."""
        tree = understood(query, self._scope(None).vocabulary, self._settings, False).tree
        matches = Matches(self._scorer, tree, DEFAULT)
        rows = matches.top(k, None).rows
        table = early_features(matches, rows) | matches.late(rows)
        return self._ids(rows), np.column_stack([*table.values()])

    def first_ids(self, query: str, k: int, scoring: Scoring) -> list[Id]:
        """Kesit ve sayım olmadan, `search` ne getirirse."""
        question = understood(query, (scope := self._scope(None)).vocabulary, self._settings, False)
        return self._ids(self._matches(question, scoring, scope)[0].top(k, None).rows)

    def complete(self, text: str, k: int, where: Where | None) -> list[str]:
        scope = self._scope(where)

        def starting(prefix: str, field: str | None, among: Node | None) -> Iterator[str]:
            if among is None:
                return scope.vocabulary.starting(prefix, field, [None] * len(self._parts))
            if isinstance(among, Combination):  # Her sözcüğü zorunludur; puanları gerekmez.
                mask = eligible(among, self._scorer, DEFAULT)
            else:
                mask = Matches(self._scorer, among, DEFAULT).mask
            allowed = self.table.split(mask if scope.mask is None else mask & scope.mask)
            return scope.vocabulary.starting(prefix, field, allowed)

        return completed(text, k, scope.vocabulary, self._settings, starting)

    def highlight(self, query: Query, text: str, where: Where | None, is_partial: bool) -> Snippet:
        scope = self._scope(where)
        tree = understood(query, scope.vocabulary, self._settings, is_partial).tree
        return highlighted(text, Marker(tree, partial(self._worth, scope)))

    def within(self, key: Hashable, tree: Filter) -> "Searcher":
        """Yalnız süzgeçten geçen kayıtlardan kurulmuş gibi davranan arayıcı."""
        if (known := self._narrowed.get(key)) is None:
            parts = self._only(passing_mask(tree, self.table))
            narrowed = Searcher(parts, (), self._settings, self._encoder, is_narrowed=True)
            known = self._narrowed.put(key, narrowed, 1)
        return known

    def row_of(self, id_: Id) -> int | None:
        for part, start in zip(self._parts, self.table.starts, strict=False):
            for row, record in part.relatives({key := str(id_)}):
                if str(record["id"]) == key:
                    return start + (row if part.live is None else int(part.rows.searchsorted(row)))
        return None

    @lazy
    def _scorer(self) -> Scorer:
        fields = {
            name: FieldReader(self.table, [part.segment.fields[name] for part in self._parts])
            for name in self._settings.fields
        }
        return Scorer(fields, len(self.table), parts=self._parts)

    def _scope(self, where: Where | None) -> _Scope:
        if known := self._scopes.get(key := None if where is None else filter_key(where)):
            return known
        narrowing, mask = self._filters.get(where)
        if mask is None:
            vocabulary = LocalVocabulary(self._parts)
        else:  # Süzgeçler çoktur ve her biri az sorgu görür.
            vocabulary = LocalVocabulary(self._only(mask), MOST_NOTES // CACHED_SCOPES)
        return self._scopes.put(key, _Scope(narrowing, mask, vocabulary), 1)

    def _ids(self, rows: Ints) -> list[Id]:
        return [self.table.record(row)["id"] for row in rows.tolist()]

    def _only(self, mask: Mask) -> list[LiveSegment]:
        pairs = zip(self._parts, self.table.split(mask), strict=True)
        return [LiveSegment(part.segment, live) for part, live in pairs]

    def _matches(
        self, question: Understood, scoring: Scoring | None, scope: _Scope
    ) -> tuple[Matches, list[Doubt]]:
        scoring = checked(scoring, self._settings.fields)
        boosts, doubts = self._boosts.of(scoring.boosts, scope.narrowing.passing)
        matches = Matches(self._scorer, question.tree, scoring, boosts)
        if self._encoder and question.prose:
            is_unknown = not (has_turkish_word(question.prose) or matches.count(scope.mask))
            if is_unknown and self._encoder.finds_nonsense(question.prose, self._parts):
                return matches, doubts
            vector = self._encoder.of_query(question.prose, self._parts)
            # Kovaları gizli kayıtlar da biçimlendirmiştir; `within` onlardan etkilenmemelidir.
            cosines = Cosines(self._parts, vector, may_probe=not self._is_narrowed)
            matches = hybrid.HybridMatches(matches, cosines, scope.mask)
        return matches, doubts

    def _worth(self, scope: _Scope, patterns: Sequence[Pattern]) -> float:
        """Seyrek sözcüğü göstermek, yaygınını göstermekten değerlidir."""
        count = sum(min(map(scope.vocabulary.count, pattern)) for pattern in patterns)
        return log(1 + scope.vocabulary.word_count / count) if count else 0.0
