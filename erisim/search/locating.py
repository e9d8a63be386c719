"""Yazılan sözcüklerin geçişleri, birkaç kayıt için, segmentlerden nasıl toplanır?"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from erisim.index.dictionary import united
from erisim.index.postings import TermRanges, overlaps
from erisim.index.segment import LiveSegment, Segment
from erisim.query.tree import Blend
from erisim.search.sightings import Sighted, Sightings, Tier, line_bounds, sightings, tiers_of
from erisim.support.arrays import Floats, Ints
from erisim.support.cache import Cache

REMEMBERED_WORDS = 2**13


class _InSegment(NamedTuple):
    terms: TermRanges
    scan_cost: int
    phrases: list[tuple[int, tuple[TermRanges, ...]]]


class _Word(NamedTuple):
    """Bütün segmentlerin terimleri art arda numaralanır. `edges[n - 1]` ile `edges[n]` arasındaki
    terimlerin en güçlü katı `numbers[n]` olur; hiçbir katta değillerse o sayı eksidir."""

    tiers: list[Tier]
    segments: list[_InSegment]
    edges: Ints
    numbers: Ints


class _Chosen(NamedTuple):
    """Bir segmentin seçilen satırları. İlkinin ilk metni, hepsi arasında `first` numaralıdır."""

    number: int
    segment: Segment
    rows: Ints
    first: int


class Locator:
    def __init__(self, parts: Sequence[LiveSegment]) -> None:
        self._parts, self._starts = parts, np.cumsum([0, *[part.size for part in parts]])
        self._first_terms = [0, *accumulate(len(part.segment.dictionary.keys) for part in parts)]
        self._words: Cache[_Word] = Cache(REMEMBERED_WORDS)

    def located(self, blends: Sequence[Blend], rows: Ints) -> tuple[Sightings, Ints, Ints]:
        """Geçişler, her metnin uzunluğu ve satırların sınırları. `rows` artan sıradadır."""
        words, names = list(map(self._word, blends)), list(self._parts[0].segment.fields)
        chosen = list(self._chosen(rows))
        lengths = np.concatenate(
            [each.segment.lengths.take(each.rows, 1).T.ravel() for each in chosen]
        )
        texts, positions, terms = self._places(words, chosen)
        found, first = [], 0
        for blend, word in zip(blends, words, strict=True):
            numbers = word.numbers.take(word.edges.searchsorted(terms, "right"))
            kept = (numbers >= 0).nonzero()[0]
            own = [Sighted(texts.take(kept), positions.take(kept), numbers.take(kept) + first)]
            own += _phrases(word, chosen, first)
            if blend.field is not None:
                own = [_within(each, names.index(blend.field), len(names)) for each in own]
            found += own
            first += len(word.tiers)
        bounds = line_bounds(lengths, [own for each in chosen for own in _line_starts(each)])
        return sightings(found, [word.tiers for word in words], lengths), lengths, bounds

    def lengths(self, rows: Ints) -> Floats:
        """Artan sıradaki bu kayıtların, bütün alanlarındaki sözcük sayıları."""
        found = [each.segment.lengths.take(each.rows, 1) for each in self._chosen(rows)]
        return np.concatenate([np.zeros(0), *[each.sum(axis=0, dtype=float) for each in found]])

    def _chosen(self, rows: Ints) -> Iterator[_Chosen]:
        fields = len(self._parts[0].segment.fields)
        for at, (low, high) in enumerate(pairwise(rows.searchsorted(self._starts).tolist())):
            if low < high:
                own = self._parts[at].own_rows(rows[low:high] - self._starts.item(at))
                yield _Chosen(at, self._parts[at].segment, own, low * fields)

    def _places(self, words: list[_Word], chosen: list[_Chosen]) -> tuple[Ints, ...]:
        found = []
        for at, segment, rows, first in chosen:
            wanted = united([terms for word in words for terms in word.segments[at].terms])
            cost = sum([word.segments[at].scan_cost for word in words])
            texts, positions, terms = segment.places.of_terms(wanted, cost, rows)
            found.append((texts + first, positions, terms.astype(np.int64) + self._first_terms[at]))
        return found[0] if len(found) == 1 else tuple(map(np.concatenate, zip(*found, strict=True)))

    def _word(self, blend: Blend) -> _Word:
        if known := self._words.get(key := (blend.variants, blend.alike)):
            return known
        tiers, segments, edges, numbers = tiers_of(blend), [], list[int](), [-1]
        for part, first in zip(self._parts, self._first_terms, strict=False):
            find, single, phrases = part.segment.dictionary.find, [], []
            for number, (_, patterns) in enumerate(tiers):
                single.append(
                    united([r for each in patterns if not each[1:] for r in find(each[0])])
                )
                phrases += [(number, tuple(map(find, each))) for each in patterns if each[1:]]
            for terms, among in (stretches := overlaps(single)):
                edges += [first + terms.start, first + terms.stop]
                numbers += [(among & -among).bit_length() - 1, -1]  # En düşük biti.
            every = united([terms for terms, _ in stretches])
            segments.append(_InSegment(every, part.segment.places.scan_cost(every), phrases))
        word = _Word(tiers, segments, np.array(edges, np.int64), np.array(numbers, np.intp))
        return self._words.put(key, word, len(segments))


def _phrases(word: _Word, chosen: list[_Chosen], first_tier: int) -> Iterator[Sighted]:
    for at, segment, rows, first in chosen:
        for tier, pattern in word.segments[at].phrases:
            texts, positions = segment.places.of_phrase(pattern, rows)
            yield Sighted(texts + first, positions, np.full(len(texts), first_tier + tier))


def _within(found: Sighted, field: int, fields: int) -> Sighted:
    return Sighted(*[each.compress(found.texts % fields == field) for each in found])


def _line_starts(chosen: _Chosen) -> Iterator[tuple[Ints, Ints]]:
    _, segment, rows, first = chosen
    for at, field in enumerate(segment.fields.values()):
        owners, positions = field.lines.of(rows)
        if len(owners):
            yield rows.searchsorted(owners) * len(segment.fields) + (first + at), positions
