"""Plana hangi belgeler uyar, kaç puanla? Toplam ve yüzeyler hepsini istediği için budama yoktur."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from erisim.collection.occurrences import Pattern, SearchedField
from erisim.collection.plan import Clause, Plan, Signal
from erisim.keyword.scoring import Scoring, idf, term_scores
from erisim.support.arrays import Floats, Ints, Mask
from erisim.support.cache import Cache


class Scored(NamedTuple):
    """Artan belge numaraları ve bütün alanlardan topladıkları puanlar."""

    rows: Ints
    scores: Floats


class Share(NamedTuple):
    """Bir işaretin tek bir alandan aldığı puanlar ve nereden geldikleri."""

    field: str
    rows: Ints
    tf: Ints
    rarity: float
    scores: Floats


class Matches(NamedTuple):
    """Eşleşen belgeler, her belgenin puanı ve okunan geçişler. Eşleşmeyenin puanı anlamsızdır.

    `allowed`, zorunlu ve dışlanan sözcüklerin elemediği belgelerdir.
    """

    mask: Mask
    scores: Floats
    cost: int
    allowed: Mask


class Scorer:
    def __init__(self, fields: Mapping[str, SearchedField], documents: int) -> None:
        self.fields, self.documents = fields, documents
        self._mean_lengths = {
            name: float(field.word_counts.sum(dtype=np.int64)) / max(documents, 1)
            for name, field in fields.items()
        }
        postings = sum(field.posting_count for field in fields.values())
        # Bir geçiş hem sözcüğün hem de ek puanların listesinde durur.
        self._cache: Cache[Scored] = Cache(max(2 * postings, 2**18))

    def matching(self, plan: Plan, scoring: Scoring) -> Matches:
        scores, cost = np.zeros(self.documents), 0
        roles = {clause.role for clause in plan.clauses}
        wanted = np.full(self.documents, "required" in roles or plan.starts_from_everything)
        allowed = np.ones(self.documents, np.bool_)
        for clause in plan.clauses:
            rows, best = self.best(clause, scoring)
            cost += len(rows)
            if clause.role == "excluded":
                allowed[rows] = False
                continue
            np.add.at(scores, rows, best)
            if clause.role == "required":
                present = np.zeros(self.documents, np.bool_)
                present[rows] = True
                allowed &= present
            else:
                wanted[rows] = True
        for hint in plan.hints:
            rows, extra = self.scored(hint, scoring)
            np.add.at(scores, rows, extra)
            cost += len(rows)
        return Matches(wanted & allowed, scores, cost, allowed)

    def best(self, clause: Clause, scoring: Scoring) -> Scored:
        return self._best(clause.ways, scoring)

    def scored(self, signal: Signal, scoring: Scoring) -> Scored:
        return self._best((signal,), scoring)

    def shares(self, signals: Sequence[Signal], scoring: Scoring) -> list[list[Share]]:
        """idf'si ortak olan işaretlerin her birinin payları."""
        found = [
            {name: field.occurrences(each.patterns) for name, field in self.fields.items()}
            if any(map(all, each.patterns))
            else {}
            for each in signals
        ]
        others = tuple(p for each in signals for p in each.rivals if all(p))
        rarity = self._rarity([rows for own in found for rows, _ in own.values()], others)
        return [
            list(self._shares(signal, own, rarity, scoring))
            for signal, own in zip(signals, found, strict=True)
        ]

    def _best(self, signals: Sequence[Signal], scoring: Scoring) -> Scored:
        key = (
            *(s[2:] for s in signals),
            scoring.model,
            scoring.k1,
            scoring.b,
            *scoring.weights.items(),
        )
        if (known := self._cache.get(key)) is None:
            ways = [
                self._combined([Scored(each.rows, each.scores) for each in shares], np.add)
                for shares in self.shares(signals, scoring)
                if shares
            ]
            known = self._combined(ways, np.maximum)
            # Boş listenin de bir yükü var.
            self._cache.put(key, known, len(known.rows) + 64 * len(signals))
        return known

    def _shares(
        self,
        signal: Signal,
        found: Mapping[str, tuple[Ints, Ints]],
        rarity: float,
        scoring: Scoring,
    ) -> Iterator[Share]:
        for name, (rows, tf) in found.items():
            if len(rows) and signal.field in (None, name):
                field, weight = self.fields[name], signal.weight * scoring.weights.get(name, 1.0)
                relative_lengths = field.word_counts.take(rows) / self._mean_lengths[name]
                scores = weight * term_scores(scoring, tf, rarity, relative_lengths)
                yield Share(name, rows, tf, rarity, scores)

    def _rarity(self, found: list[Ints], others: tuple[Pattern, ...]) -> float:
        """Belge sıklığı alana bakmaz: yaygın bir sözcük, başlıklarda seyrek diye değer kazanmaz."""
        if others:
            found = found + [field.occurrences(others)[0] for field in self.fields.values()]
        if len(found) == 1:
            return idf(len(found[0]), self.documents)
        present = np.zeros(self.documents, np.bool_)
        for rows in found:
            present[rows] = True
        return idf(int(np.count_nonzero(present)), self.documents)

    def _combined(self, lists: list[Scored], how: np.ufunc) -> Scored:
        if len(lists) == 1:
            return lists[0]
        if 16 * sum(len(each.rows) for each in lists) < self.documents and lists:
            # Belge başına bir sayaç tutmaya değmez.
            every, given = (np.concatenate(each) for each in zip(*lists, strict=True))
            rows, places = np.unique(every, return_inverse=True)
            how.at(totals := np.zeros(len(rows)), places, given)
            return Scored(rows, totals)
        totals, present = np.zeros(self.documents), np.zeros(self.documents, np.bool_)
        for rows, scores in lists:
            how.at(totals, rows, scores)
            present[rows] = True
        rows = present.nonzero()[0]
        return Scored(rows, totals[rows])
