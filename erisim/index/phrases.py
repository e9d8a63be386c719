"""Birkaç sözcük hangi belgelerde, kaç kez art arda geçiyor?

Bir belirtecin *yeri*, üst bitleri belgesi, alt bitleri konumu olan tek bir sayıdır.
"""

from collections.abc import Callable, Sequence

import numpy as np

from erisim.index.postings import NO_ROWS, Postings, TermRanges, gathered, is_single
from erisim.support.arrays import Ints, Mask, is_among, offsets, run_lengths
from erisim.support.cache import LIST_OVERHEAD, Cache, SharingCache
from erisim.support.lazy import lazy

# Sık sorulan sözcüklerin sıralı yerleri saklanır; alanın her belirteci için en çok bu kadar bayt.
CACHED_PER_TOKEN = 2
# Bir yeri ikili aramayla bulmak, tabloya aşağı yukarı bu kadar belirteç yazmaya denktir.
LOOKUP_COST = 4

TermsAt = Callable[[Ints, Ints], Ints]
"""Bu belgelerin bu konumlarında duran terimler; bir düz dizin verir."""


class Phrases:
    def __init__(self, postings: Postings) -> None:
        self._postings, self._spent = postings, 0
        self._cache: Cache[Ints] = SharingCache(CACHED_PER_TOKEN * len(postings.rows))

    def prepare(self) -> None:
        """Tabloyu beklemeden kurar; ilk öbek de bininci kadar hızlı olur."""
        self._spent, _ = len(self._postings.rows), self._table

    def occurrences(self, pattern: Sequence[TermRanges], gap: int = 0) -> tuple[Ints, Ints]:
        """Belgeler ve öbeğin her birinde başladığı yerlerin sayısı."""
        return run_lengths(self.starts(pattern, gap)[0])

    def starts(
        self, pattern: Sequence[TermRanges], gap: int = 0, terms_at: TermsAt | None = None
    ) -> tuple[Ints, Ints]:
        """Öbeğin başladığı her yerin belgesi ve konumu."""
        counts = list(map(self._postings.count, pattern))
        if not all(counts):
            return NO_ROWS, NO_ROWS
        if gap:
            firsts, lasts = self._within_gap(pattern, gap)
        else:
            firsts, lasts = self._adjacent(pattern, counts, terms_at)
        rows, inside = self._unbroken(firsts, lasts)
        return rows[inside], firsts[inside] & (1 << self._bits) - 1

    def followers(self, before: TermRanges, among: range) -> tuple[Ints, Ints]:
        """`before` terimlerinin hemen ardından gelen `among` terimleri ve belgeleri."""
        starts = (postings := self._postings).starts[among.start : among.stop + 1]
        span, own = slice(starts.item(0), starts.item(-1)), self._places(before)
        # Konumlara, yalnız öncekini de içeren belgelerde bakılır.
        holding = np.zeros(len(self._lengths), np.bool_)
        holding[own >> self._bits] = True
        tokens = holding.take(rows := postings.rows[span]).nonzero()[0]
        firsts = self._joined(rows.take(tokens), postings.positions[span].take(tokens)) - 1
        follows = is_among(firsts, own)
        tokens, firsts = tokens[follows], firsts[follows]
        terms = starts.searchsorted(tokens + span.start, "right") + (among.start - 1)
        rows, inside = self._unbroken(firsts, firsts + 1)
        return terms[inside], rows[inside]

    def next_places(self, terms: TermRanges) -> tuple[Ints, Ints]:
        """Bu terimlerin hemen ardından gelen sözcüklerin belgeleri ve konumları."""
        rows, inside = self._unbroken(firsts := self._places(terms), firsts + 1)
        return rows[inside], (firsts[inside] & (1 << self._bits) - 1) + 1

    def _unbroken(self, firsts: Ints, lasts: Ints) -> tuple[Ints, Mask]:
        """Belgeler ve hangileri öbektir. Bir metnin sonu ile sonrakinin başı öbek oluşturmaz."""
        rows = (firsts >> self._bits).astype(np.int32, copy=False)
        inside = lasts - (firsts >> self._bits << self._bits) < self._lengths.take(rows)
        if len(breaks := self._breaks):
            inside &= breaks.searchsorted(firsts, "right") == breaks.searchsorted(lasts, "right")
        return rows, inside

    def _adjacent(
        self, pattern: Sequence[TermRanges], counts: list[int], terms_at: TermsAt | None
    ) -> tuple[Ints, Ints]:
        """En seyrek sözcüğün yerlerinden başlar, komşu yerlerde ne durduğuna bakar."""
        rarest, *others = sorted(range(len(pattern)), key=counts.__getitem__)
        firsts = self._places(pattern[rarest]) - rarest
        for distance in others:
            terms, places = pattern[distance], firsts + distance
            if terms_at:  # Metnin sonunu aşan yerleri `_unbroken` eler.
                there = terms_at(places >> self._bits, places & (1 << self._bits) - 1)
                edges = np.array([edge for each in terms for edge in (each.start, each.stop)])
                firsts = firsts.compress(edges.searchsorted(there, "right") & (firsts >= 0))
            else:
                firsts = firsts.compress(self._holds(terms, places))
        return firsts, firsts + (len(pattern) - 1)

    def _within_gap(self, pattern: Sequence[TermRanges], gap: int) -> tuple[Ints, Ints]:
        """İlk sözcüğün her yerinden başlar, sıradaki sözcüğün ondan sonraki ilk yerine atlar."""
        firsts = reached = self._places(pattern[0])
        for distance, terms in enumerate(pattern[1:], 1):
            places = self._places(terms)
            following = places.searchsorted(reached, side="right")
            reached = places.take(following, mode="clip")
            fits = (following < len(places)) & (reached - firsts <= distance + gap)
            firsts, reached = firsts[fits], reached[fits]
        return firsts, reached

    def _holds(self, terms: TermRanges, places: Ints) -> Mask:
        """Bu yerlerin hangilerinde bu terimlerden biri duruyor?"""
        postings = self._postings
        # Dosyadaki bir alan için tablo, dosyanın kendisi kadar bellek tutardı.
        if self._spent < len(postings.rows) or not isinstance(postings.rows, np.ndarray):
            self._spent += LOOKUP_COST * len(places)
            return is_among(places, self._places(terms))
        shifts, term_at = self._table
        rows = (places >> self._bits).astype(np.intp)
        there = term_at.take((places - shifts.take(rows, mode="clip")).astype(np.intp), mode="clip")
        if is_single(terms):
            return np.equal(there, terms[0].start) & (places >= 0)
        wanted = np.zeros(len(postings.starts), np.bool_)
        for each in terms:
            wanted[each.start : each.stop] = True
        return wanted.take(there) & (places >= 0)

    def _places(self, terms: TermRanges) -> Ints:
        """Artan sırayla."""
        if (known := self._cache.get(terms)) is None:
            postings, spans = self._postings, self._postings.spans(terms)
            known = self._joined(
                gathered(postings.rows, spans), gathered(postings.positions, spans)
            )
            if not is_single(terms):
                known.sort()
            self._cache.put(terms, known, known.nbytes + LIST_OVERHEAD)
        return known

    def _joined(self, rows: Ints, positions: Ints | int) -> Ints:
        is_small = (len(self._lengths) + 1) << self._bits < 2**30
        places: Ints = rows.astype(np.int32 if is_small else np.int64)
        places <<= self._bits
        places += positions
        return places

    @lazy
    def _lengths(self) -> Ints:
        return self._postings.lengths[:]

    @lazy
    def _bits(self) -> int:
        return int(self._lengths.max(initial=0)).bit_length()

    @lazy
    def _breaks(self) -> Ints:
        return self._joined(self._postings.break_rows[:], self._postings.break_positions[:])

    @lazy
    def _table(self) -> tuple[Ints, Ints]:
        """Belgeler uç uca eklenince her yerde duran terim; bir yerden oraya varmak için çıkarılacak
        sayılar. Ancak öbekler, onu kurmak kadar tutunca kurulur."""
        postings = self._postings
        firsts = offsets(self._lengths.astype(np.int32) + 1).astype(np.int32)
        terms = np.full(firsts.item(-1), len(postings.starts) - 1, np.int32)
        terms[firsts.take(postings.rows[:]) + postings.positions[:]] = postings.term_numbers()
        return self._joined(np.arange(len(firsts)), 0) - firsts, terms
