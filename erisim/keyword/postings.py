"""Bir terim hangi belgelerde, kaç kez ve nerede geçiyor? Tek alanın ters dizini."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from erisim.support.arrays import Ints, offsets
from erisim.support.lazy import lazy


@dataclass(frozen=True, eq=False)
class Postings:
    """Bütün geçiş listeleri, terim terim, birkaç düz dizide art arda durur.

    Bir belirtecin *yeri*, alanın bütün belgeleri uç uca eklenince düştüğü sıradır. İki belge,
    "kara kedi" ve "kedi", şöyle saklanır:

        vocabulary  {"kara": 0, "kedi": 1}
        starts      [0, 1, 3]     t terimi, starts[t]:starts[t + 1] geçişleridir
        rows        [0, 0, 1]     her geçişin belgesi
        bounds      [0, 1, 2, 3]  p geçişi, bounds[p]:bounds[p + 1] yerleridir; farkları tf'dir
        places      [0, 1, 2]     yerler
        lengths     [2, 1]        her belgenin belirteç sayısı
        item_ends   [2, 3]        her metnin bittiği yer; listelerde her öğe ayrı bir metindir
    """

    vocabulary: Mapping[str, int]
    starts: Ints
    rows: Ints
    bounds: Ints
    places: Ints
    lengths: Ints
    item_ends: Ints

    @property
    def mean_length(self) -> float:
        return len(self.places) / max(len(self.lengths), 1)

    def span(self, term: str) -> tuple[int, int]:
        """Terimin geçişlerinin aralığı; dizinde olmayan terimde boştur."""
        number = self.vocabulary.get(term)
        if number is None:
            return 0, 0
        return self.starts.item(number), self.starts.item(number + 1)

    def occurrences(self, terms: tuple[str, ...], gap: int = 0) -> tuple[Ints, Ints]:
        """Terimlerin bu sırayla geçtiği belgeler ve her birinde kaç kez geçtiği."""
        if len(terms) == 1:
            start, end = self.span(terms[0])
            return self.rows[start:end], self.bounds[start + 1 : end + 1] - self.bounds[start:end]
        if not all(term in self.vocabulary for term in terms):
            return self.rows[:0], self.rows[:0]
        beginnings, lasts = self._within_gap(terms, gap) if gap else self._side_by_side(terms)
        # Bir metnin sonu ile sonrakinin başı öbek oluşturmaz.
        items = self.item_ends.searchsorted(beginnings, side="right")
        rows = self._item_rows.take(items[lasts < self.item_ends.take(items)])
        edges = np.ones(len(rows) + 1, np.bool_)  # Belge değişince yeni bir geçiş başlar.
        edges[1:-1] = rows[1:] != rows[:-1]
        bounds = edges.nonzero()[0]
        return rows.take(bounds[:-1]), bounds[1:] - bounds[:-1]

    def positions(self, posting: int) -> list[int]:
        """Bir geçişin, belgenin başından sayılan konumları."""
        places = self.places[self.bounds[posting] : self.bounds[posting + 1]]
        return list((places - self._first_places[self.rows[posting]]).tolist())

    def _side_by_side(self, terms: tuple[str, ...]) -> tuple[Ints, Ints]:
        """En seyrek terimin yerlerinden başlar, komşu yerlerde hangi terimin durduğuna bakar."""
        places = [self._places_of(term) for term in terms]
        rarest, *others = sorted(range(len(terms)), key=lambda at: len(places[at]))
        beginnings = places[rarest] - rarest
        for distance in others:
            beside = self._terms.take(beginnings + distance, mode="clip")
            beginnings = beginnings[beside == self.vocabulary[terms[distance]]]
        beginnings = beginnings[beginnings >= 0]
        return beginnings, beginnings + (len(terms) - 1)

    def _within_gap(self, terms: tuple[str, ...], gap: int) -> tuple[Ints, Ints]:
        """İlk terimin her yerinden başlar, sıradaki terimin ondan sonraki ilk yerine atlar."""
        beginnings = reached = self._places_of(terms[0])
        for distance, term in enumerate(terms[1:], 1):
            places = self._places_of(term)
            following = places.searchsorted(reached, side="right")
            reached = places.take(following, mode="clip")
            fits = (following < len(places)) & (reached - beginnings <= distance + gap)
            beginnings, reached = beginnings[fits], reached[fits]
        return beginnings, reached

    def _places_of(self, term: str) -> Ints:
        start, end = self.span(term)
        return self.places[self.bounds[start] : self.bounds[end]]

    @lazy
    def _first_places(self) -> Ints:
        return offsets(self.lengths)

    @lazy
    def _terms(self) -> Ints:
        """Her yerdeki terimin numarası. Yalnız öbek aranırsa gerekir; ilk öbekte kurulur."""
        terms = np.empty(len(self.places), np.int32)
        counts = np.diff(self.bounds[self.starts])
        terms[self.places] = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        return terms

    @lazy
    def _item_rows(self) -> Ints:
        """Her metnin belgesi. Boş metinde öbek olmaz; onun değeri önemsizdir."""
        return self._first_places.searchsorted(self.item_ends - 1, side="right") - 1
