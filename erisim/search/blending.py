"""Yazılan bir sözcüğün bütün karşılıkları, bütün alanlarda, tek bir puan listesine nasıl iner?

Kayıtlar değil profiller (`erisim.index.profiles`) puanlanır.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import numpy as np

from erisim.index.profiles import Profiles
from erisim.index.reader import FieldReader
from erisim.index.segment import LiveSegment
from erisim.query.features import OTHER_FIELDS
from erisim.query.tree import Blend, Pattern
from erisim.search.profiled import ProfiledList, Stretch
from erisim.search.scoring import Scoring, frequency_scores, word_rarity
from erisim.support.arrays import Floats, Ints, bits_for, run_starts


class Occurrences:
    """Bütün segmentlerin profilleri art arda numaralanır; her segmentinkilerin ardında, listede
    olmayan kayıtlar için boş bir numara kalır."""

    def __init__(
        self,
        blend: Blend,
        fields: Mapping[str, FieldReader],
        parts: Sequence[LiveSegment],
        scoring: Scoring,
    ) -> None:
        self._names, self._parts = list(fields), parts
        any_field = next(iter(fields.values()))  # Sözlükleri de tabloları da ortaktır.
        self._variants, self._starts = _undominated(blend, any_field), any_field.table.starts
        patterns = [blend.variants[number].pattern for number in self._variants]
        self._found = holding = _found(patterns, blend.field, parts)
        if blend.rivals or blend.field:  # Yaygın sözcük, başlıkta seyrek diye değer kazanmaz.
            holding = _found([*patterns, *blend.rivals], None, parts)
        self.rarity = word_rarity(sum([len(each.records) for each in holding]), self._starts[-1])
        self._field_bits = bits_for(len(fields))
        self._shift = self._field_bits + bits_for(len(patterns))
        self._firsts = [0, *accumulate([each.distinct + 1 for each in self._found])]
        pairs = zip(self._found, self._firsts, strict=False)
        self._keys = np.concatenate([each.keys + (first << self._shift) for each, first in pairs])
        # Anahtarın alt bitlerinden: ağırlığı ve alanının ortalaması.
        weights, means = [1.0] * 2**self._shift, [1.0] * 2**self._shift
        for at, (name, field) in enumerate(fields.items()):
            for place, number in enumerate(self._variants):
                code = place << self._field_bits | at
                weights[code] = blend.variants[number].weight * scoring.weights.get(name, 1.0)
                means[code] = field.mean_length or 1.0  # Alan yalnız silinen kayıtlarda doluysa.
        codes = (self._keys & 2**self._shift - 1).astype(np.intp)
        self._weights = np.array(weights).take(codes)
        self._tf = np.concatenate([each.tf for each in self._found])
        relative = np.concatenate([e.lengths for e in self._found]) / np.array(means).take(codes)
        self._scores = frequency_scores(scoring, self.rarity, self._tf, relative) * self._weights

    def merged(self, weight: float, held_weight: float) -> ProfiledList:
        """Kayıt, en iyi karşılığının puanını ve sözcüğü yalnız içerdiği için bir pay alır."""
        own, weights = self._scores, self._weights
        if (variants := _Runs(self._keys >> self._field_bits)).has_repeats:
            best = variants.folded(np.maximum, own)
            own = best + OTHER_FIELDS * (variants.folded(np.add, own) - best)
            weights = variants.folded(np.maximum, weights) if held_weight else weights
        profiles = _Runs(variants.values >> self._shift - self._field_bits)
        own = weight * profiles.folded(np.maximum, own)
        if held_weight:
            own += held_weight * (profiles.folded(np.maximum, weights) * self.rarity)
        scores = np.zeros(self._firsts[-1])
        scores[profiles.values] = own
        stretches, bound = [], 0.0
        for at, each in enumerate(self._found):
            if len(each.records):
                own = scores[self._firsts[at] : self._firsts[at + 1]]
                start, stop = self._starts[at : at + 2]
                stretches.append(Stretch(start, stop, each.records, each.bits, own))
                # Üst sınır toplama sırasını belirler; görünmeyen kayıtlar onu etkilememelidir.
                own = own if self._parts[at].live is None else stretches[-1].scores
                bound = max(bound, own.item(own.argmax()))
        return ProfiledList(stretches, self._starts[-1], bound, self.rarity)

    def in_record(self, row: int) -> Iterator[tuple[int, str, int, float]]:
        """Karşılığın sırası, alan, sıklık ve puan."""
        at = int(np.searchsorted(self._starts, row, "right")) - 1
        records, bits = self._found[at][:2]
        low = row - self._starts[at] << bits
        place = int(records.searchsorted(records.dtype.type(low)))
        if place < len(records) and (number := records.item(place) - low) < 2**bits:
            first = self._firsts[at] + number << self._shift
            for place in range(*self._keys.searchsorted([first, first + 2**self._shift])):
                variant, field = divmod(self._keys.item(place) - first, 2**self._field_bits)
                name, score = self._names[field], self._scores.item(place)
                yield self._variants[variant], name, self._tf.item(place), score


class _Runs:
    """Sıralı bir dizinin ayrı değerleri. Çoğu bir kez geçer; yalnız yinelenenlerle uğraşılır."""

    def __init__(self, numbers: Ints) -> None:
        opens = run_starts(numbers)
        self._repeats = (~opens).nonzero()[0]
        self.values, self.has_repeats = numbers, len(self._repeats) > 0
        if self.has_repeats:
            self._firsts = opens.nonzero()[0]
            self._runs = self._repeats - np.arange(1, len(self._repeats) + 1)
            self.values = numbers.take(self._firsts)

    def folded(self, join: np.ufunc, beside: Floats) -> Floats:
        """Her ayrı değer için, yanında duran sayıların birleşimi."""
        if not self.has_repeats:
            return beside
        folded = beside.take(self._firsts)
        join.at(folded, self._runs, beside.take(self._repeats))
        return folded


def _found(
    patterns: Sequence[Pattern], field: str | None, parts: Sequence[LiveSegment]
) -> list[Profiles]:
    return [part.profiles(patterns, field) for part in parts]


def _undominated(blend: Blend, field: FieldReader) -> list[int]:
    """Aynı terimleri bulan iki karşılıktan, hafif olanı hiçbir kayıtta kazanamaz."""
    if len(variants := blend.variants) == 1:
        return [0]
    numbers = sorted(range(len(variants)), key=lambda number: (variants[number].weight, -number))
    return sorted({field.terms_of(variants[number].pattern): number for number in numbers}.values())
