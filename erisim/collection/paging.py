"""Eşleşen kayıtlardan bir sonuç sayfasına: seç, say, diz ve kes."""

from functools import partial
from typing import Any

import numpy as np

from erisim.collection.marking import Marker
from erisim.collection.plan import Plan
from erisim.collection.snippets import snippet
from erisim.collection.view import Scope, View
from erisim.columns.conditions import ALWAYS, Condition
from erisim.columns.counting import counted_cells, facet_of
from erisim.columns.doubts import settle
from erisim.columns.sorting import first_rows, group_numbers, leaders
from erisim.documents.nesting import copy_of
from erisim.keyword.scoring import Scoring
from erisim.query.dropping import kept_words
from erisim.query.narrowing import known_facts
from erisim.query.page import Layout, Request
from erisim.results.hits import Hit, Results, group_id, hit_with
from erisim.support.arrays import Ints, Mask


def page(
    view: View,
    scope: Scope,
    query: str,
    plan: Plan,
    scoring: Scoring,
    request: Request,
    collapse: str | None,
) -> Results:
    table = view.table
    layout, groups = Layout(request, table, scope.narrowing), None
    if collapse is not None:
        known_facts(table, collapse, lambda: scope.narrowing.passing)
        groups = group_numbers(table, collapse)
    found = view.matching(query, plan, scoring, scope)
    matched, keys, dropped = found.mask, [view.sort_numbers(key) for key in layout.keys], []
    if request.match == "all" or keys:
        fullest, missing = _fullest(view, scope, plan, scoring, matched)
        if request.match == "all":
            matched, dropped = fullest, missing
        elif fullest is not matched:
            keys.insert(0, (~fullest).astype(np.int8))
    find = partial(table.example, among=matched)
    layout.check(find)
    settle(found.doubts, find)

    def among(condition: Condition) -> Mask:
        return matched if condition is ALWAYS else matched & table.mask(condition)

    facets: dict[str, dict[Any, int]] = {
        name: facet_of(counted_cells(table, name, among(facet.among), groups), facet.column)
        for name, facet in layout.facets.items()
    }
    for name, ranges in layout.ranges.items():
        facets[name] = {edges: _count(among(each), groups) for edges, each in ranges.items()}
    shown = among(layout.shown)
    candidates = _count(shown, None)
    if groups is not None:
        shown = leaders(shown, found.scores, keys, groups)
    end = len(shown) if request.k is None else min(request.offset + request.k, len(shown))
    rows = first_rows(shown, found.scores, keys, end)[request.offset :]
    marker = Marker(plan, scope.lexicon)
    return Results(
        [_hit(view, row, found.scores.item(row), marker, collapse) for row in rows.tolist()],
        "exhaustive",
        cost=found.cost,
        candidates=candidates,
        _total=_count(shown, None),
        facets=facets,
        corrected=plan.corrected,
        dropped=dropped,
    )


def _fullest(
    view: View, scope: Scope, plan: Plan, scoring: Scoring, matched: Mask
) -> tuple[Mask, list[str]]:
    """Eşleşenlerden, düz sözcüklerin hepsini içerenler ve bunun için vazgeçilen sözcükler."""
    words = [clause for clause in plan.clauses if clause.role == "optional"]
    if not words:
        return matched, []
    holders = np.zeros((len(words), len(matched)), np.bool_)
    for own, clause in zip(holders, words, strict=True):
        own[view.scorer.best(clause, scoring).rows] = True
    held = holders.sum(axis=0, dtype=np.int16) * (
        matched if scope.mask is None else matched & scope.mask
    )
    most = int(held.max(initial=0))
    if not most and not any(clause.role == "required" for clause in plan.clauses):
        return np.zeros_like(matched), []
    fullest = holders[:, held == most]

    def exists(some: list[int], least: int) -> bool:
        return least <= most and bool(fullest[some].all(axis=0).any())

    kept = kept_words(len(words), exists)
    dropped = [clause.text for at, clause in enumerate(words) if at not in kept]
    return matched & holders[kept].all(axis=0), dropped


def _count(mask: Mask, groups: Ints | None) -> int:
    return int(np.count_nonzero(mask if groups is None else np.bincount(groups[mask])))


def _hit(view: View, row: int, score: float, marker: Marker, collapse: str | None) -> Hit:
    own = view.table.record(row)
    record = copy_of(own)  # Kullanıcı onu değiştirse de dizin değişmez.
    id_ = record["id"] if collapse is None else group_id(record, collapse)
    cut = partial(snippet, own, view.fields, marker)
    return hit_with(cut, record["id"] if id_ is None else id_, score, row, record)
