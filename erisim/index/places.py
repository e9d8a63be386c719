"""Birkaç terim, birkaç kaydın neresinde duruyor?

Bir kaydın bir alanına *metin* diyoruz; metinler kayıt kayıt, sıfırdan numaralanır. Terimlerin
listeleri taranır ya da, daha ucuzsa, kayıtların kendi terimleri düz dizinden okunur.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from erisim.index.forward import ForwardIndex, building_steps
from erisim.index.postings import NO_ROWS, TermRanges
from erisim.index.reader import TextField
from erisim.support.arrays import Ints, Mask, is_among
from erisim.support.cache import LIST_OVERHEAD, Cache, SharingCache

# Taranan bir belirtece göre bedeller: bir listeyi açmak, düz dizinden bir belirteç okumak ve oraya
# bir belirteç yazmak. Düz dizin, taramalar aşağı yukarı onun kadar tutunca kurulmaya başlar.
LIST_COST, READING_COST, WRITING_COST = 2**14, 4, 8


class Places(NamedTuple):
    """Her geçişin metni, konumu ve terimi. Bir bileşiğin konumu, metnin uzunluğu ya da ötesidir."""

    texts: Ints
    positions: Ints
    terms: Ints


class PlaceFinder:
    """`rows` hep artan sıradadır; dönen metinler, o kayıtlar arasında numaralanır."""

    def __init__(self, fields: Sequence[TextField], documents: int) -> None:
        self.fields, self.documents = fields, documents
        self.tokens, self._spent = sum(len(field.postings.rows) for field in fields), 0
        self._forward: ForwardIndex | None = None
        self._idle_steps = [building_steps([field.postings for field in fields])]
        self._phrases: Cache[tuple[Ints, Ints]] = SharingCache(0)

    def __reduce__(self) -> tuple[type["PlaceFinder"], tuple[Sequence[TextField], int]]:
        """Kopya, düz dizinini gerekirse kendisi kurar."""
        return PlaceFinder, (self.fields, self.documents)

    def of_terms(self, terms: TermRanges, scan_cost: int, rows: Ints) -> Places:
        """`scan_cost`, aynı adlı işlevin bu terimler için verdiği sayıdır."""
        forward = self._forward_for(scan_cost)
        if forward and (found := forward.of(terms, rows, scan_cost // READING_COST)):
            return Places(*found)
        return self._scanned(terms, rows)

    def counts(self, terms: range, only: int | None, allowed: Mask | None) -> Ints:
        """Aralıktaki her terim, izin verilen kayıtlarda kaç kez geçiyor? `only`, bir alandır."""
        chosen = [each.postings for at, each in enumerate(self.fields) if only in (None, at)]
        cost = 0 if allowed is None else sum([each.count((terms,)) for each in chosen])
        if allowed is not None and cost > LIST_COST and (forward := self._forward_for(cost)):
            is_few = int(np.count_nonzero(allowed)) * self.tokens < cost * self.documents
            if is_few and (found := forward.of((terms,), allowed.nonzero()[0], cost)):
                texts, _, own = found
                own = own if only is None else own[texts % len(self.fields) == only]
                return np.bincount(own.astype(np.intp) - terms.start, minlength=len(terms))
        first, *others = (each.counts(terms, allowed) for each in chosen)
        return sum(others, first)

    def followers(self, before: TermRanges, among: range) -> tuple[Ints, Ints]:
        """`before` terimlerinin hemen ardından gelen `among` terimleri ve kayıtları."""
        found = [(NO_ROWS, NO_ROWS)]
        for at, field in enumerate(self.fields):
            own, cost = field.postings.count(before), field.postings.count((among,))
            if READING_COST * own < cost and (forward := self._forward_for(cost)):
                rows, positions = field.phrases.next_places(before)
                terms = forward.terms_at(at, rows, positions).astype(np.int32, copy=False)
                kept = (terms >= among.start) & (terms < among.stop)
                found.append((terms[kept], rows[kept]))
            elif own:
                found.append(field.phrases.followers(before, among))
        terms, rows = map(np.concatenate, zip(*found, strict=True))
        return terms, rows

    def scan_cost(self, terms: TermRanges) -> int:
        spans = [span for field in self.fields for span in field.postings.spans(terms)]
        return sum([span.stop - span.start + LIST_COST for span in spans])

    def of_phrase(self, pattern: tuple[TermRanges, ...], rows: Ints) -> tuple[Ints, Ints]:
        """Öbeğin başladığı metinler ve konumlar."""
        texts, positions = [], []
        for at in range(len(self.fields)):
            known = self.starts(at, pattern)
            kept = is_among(known[0], rows).nonzero()[0]
            texts.append(rows.searchsorted(known[0].take(kept)) * len(self.fields) + at)
            positions.append(known[1].take(kept))
        return np.concatenate(texts), np.concatenate(positions)

    def starts(self, field: int, pattern: tuple[TermRanges, ...]) -> tuple[Ints, Ints]:
        """Öbeğin bu alanda başladığı her yerin kaydı ve konumu."""
        if (known := self._phrases.get((field, pattern))) is None:
            terms_at = partial(self._forward.terms_at, field) if self._forward else None
            known = self.fields[field].phrases.starts(pattern, 0, terms_at)
            self._phrases.put((field, pattern), known, 12 * len(known[0]) + LIST_OVERHEAD)
        return known

    def _forward_for(self, scan_cost: int) -> ForwardIndex | None:
        """Kurma sırası geldiyse bir adım atar."""
        self._spent += scan_cost
        if self._forward is None and self._spent > WRITING_COST * self.tokens:
            try:
                steps = self._idle_steps.pop()
            except IndexError:  # Başka bir iş parçacığında ya da bir hatayla yarıda kalmış.
                return None
            self._forward = next(steps)
            if self._forward is None:
                self._idle_steps.append(steps)
        return self._forward

    def _scanned(self, terms: TermRanges, rows: Ints) -> Places:
        is_chosen = np.zeros(self.documents, np.bool_)
        numbers = np.empty(self.documents, np.int32)
        is_chosen[rows], numbers[rows] = True, np.arange(len(rows)) * len(self.fields)
        found = [(NO_ROWS, NO_ROWS, NO_ROWS)]
        for at, postings in enumerate([field.postings for field in self.fields]):
            for each in terms:
                starts = postings.starts[each.start : each.stop + 1]
                own = postings.rows[span := slice(starts.item(0), starts.item(-1))]
                if len(own) and len(kept := is_chosen.take(own).nonzero()[0]):
                    edges = kept.searchsorted(starts - span.start)
                    own_terms = np.arange(each.start, each.stop).repeat(edges[1:] - edges[:-1])
                    texts = numbers.take(own.take(kept)) + at
                    found.append((texts, postings.positions[span].take(kept), own_terms))
        return Places(*map(np.concatenate, zip(*found, strict=True)))
