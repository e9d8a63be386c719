"""Segmentlerin sözlükleri, birleştirilmeden, nasıl tek bir derlemin sözcükleri gibi yanıt verir?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from erisim.index.postings import gathered
from erisim.index.segment import LiveSegment
from erisim.query.tree import Form, Pattern, Prefix, Slot, Spelled
from erisim.query.vocabulary import COUNTED, MOST_NOTES
from erisim.support.arrays import Ints, Mask, best_first, run_lengths
from erisim.support.cache import Cache
from erisim.support.lazy import lazy
from erisim.text.normalising import normalise
from erisim.text.spelling import usual_spelling

REMEMBERED_COUNTS = 2**12
# Yaygın bir sözcüğün görünen bir kayıtta geçtiği, çoğu zaman ilk birkaç belirtecinden anlaşılır.
GLANCED_TOKENS = 1024
FIRST_COMPLETIONS = 10


class LocalVocabulary:
    """Sayılar, sözcüklerin görünen kayıtlarda kaç kez geçtiğidir."""

    def __init__(self, parts: Sequence[LiveSegment], most_notes: int = MOST_NOTES) -> None:
        self._parts = parts
        self._counts: Cache[int] = Cache(REMEMBERED_COUNTS)
        self.notes: Cache[Any] = Cache(most_notes)

    @lazy
    def word_count(self) -> int:
        return sum(
            field.words_in(part) for part in self._parts for field in part.segment.fields.values()
        )

    def has(self, slot: Slot) -> bool:
        for part in self._parts:
            if terms := part.segment.dictionary.find(slot):
                if part.live is None:
                    return True
                for field in part.segment.fields.values():
                    for span in field.postings.spans(terms[:1]):
                        glanced = slice(span.start, min(span.stop, span.start + GLANCED_TOKENS))
                        if part.live.take(field.postings.rows[glanced]).any():
                            return True
        return self.count(slot) > 0

    def count(self, slot: Slot) -> int:
        if (total := self._counts.get(slot)) is None:
            total = 0
            for part in self._parts:
                terms = part.segment.dictionary.find(slot)
                for postings in (field.postings for field in part.segment.fields.values() if terms):
                    if part.live is None:
                        total += postings.count(terms)
                    else:
                        rows = gathered(postings.rows, postings.spans(terms))
                        total += int(np.count_nonzero(part.live.take(rows)))
            self._counts.put(slot, total, 1)
        return total

    def holders(self, groups: Sequence[Sequence[Pattern]]) -> list[int]:
        totals = [0] * len(groups)
        for part in self._parts if groups else ():
            find = part.segment.dictionary.find
            for number, patterns in enumerate(groups):
                if totals[number] < COUNTED:
                    terms = [tuple(map(find, each)) for each in patterns]
                    totals[number] += part.segment.holders.count(terms, part.live)
        return [min(total, COUNTED) for total in totals]

    def resembling(self, key: str, typos: int) -> list[str]:
        dictionaries = (part.segment.dictionary for part in self._parts)
        return sorted({word for each in dictionaries for word in each.resembling(key, typos)})

    def followers(self, previous: Slot, slots: Sequence[Slot]) -> list[int]:
        totals = np.zeros(len(slots), np.int64)
        for part in self._parts:
            find = part.segment.dictionary.find
            numbered = [(terms, n) for n, slot in enumerate(slots) for terms in find(slot)]
            if numbered and (before := find(previous)):
                # Kümeler kesişmez ve sözlükte birbirine yakındır; topluca aranırlar.
                among = range(min(r.start for r, _ in numbered), max(r.stop for r, _ in numbered))
                number_of = np.full(len(among), -1)
                for own, number in numbered:
                    number_of[own.start - among.start : own.stop - among.start] = number
                terms, rows = part.segment.places.followers(before, among)
                kept = (numbers := number_of.take(terms - among.start)) >= 0
                kept &= True if part.live is None else part.live.take(rows)
                pairs = np.sort((rows.astype(np.int64) * len(slots) + numbers)[kept])
                distinct = (run_lengths(pairs)[0] % len(slots)).astype(np.intp)
                totals += np.bincount(distinct, minlength=len(slots))
        return np.minimum(totals, COUNTED).tolist()  # type: ignore[no-any-return]

    def spellings(self, key: Form) -> Counter[str]:
        if (known := self.notes.get(("spellings", key))) is None:
            known = self.notes.put(("spellings", key), self._spellings(key), 1)
        return known  # type: ignore[no-any-return]

    def _spellings(self, key: Form) -> Counter[str]:
        counts: Counter[str] = Counter()
        for part in self._parts:
            for terms in part.segment.dictionary.find((key,)):
                written = part.segment.dictionary.written(terms)
                for spelling, count in zip(written, _counts(part, terms).tolist(), strict=True):
                    counts[spelling] += count
        return +counts

    def expect(self, slots: Iterable[Slot]) -> None:
        """Bellekte her soru ayrı ayrı da ucuzdur."""

    def starting(
        self, prefix: str, field: str | None, among: Iterable[Mask | None]
    ) -> Iterator[str]:
        """Böyle başlayan sözcükler; her segmentin `among` kayıtlarında en sık geçen önde.

        Her segmentin en sık birkaç sözcüğü adaydır. Bir adayın toplamı, hiçbir segmentte aday
        olmamış bir sözcüğün varabileceğini aşıyorsa sırası kesindir (Fagin, Lotem ve Naor, 2003).
        """
        pairs = zip(self._parts, among, strict=True)
        found = [
            _Starting(part, terms, _counts(part, terms, field, allowed))
            for part, allowed in pairs
            for terms in part.segment.dictionary.find((Prefix(prefix),))
        ]
        totals, given, depth = dict[Spelled, int](), 0, FIRST_COMPLETIONS
        while True:
            firsts = [each.first(depth + 1) for each in found]
            for word, count in (each for own in firsts for each in own):
                if word not in totals:
                    totals[word] = sum(each.count(word) for each in found) if found[1:] else count
            edges = [own[depth] for own in firsts if len(own) > depth]
            # Aday olmamış bir sözcük, ancak her segmentte sınırdakine eşit ve ondan sonra olabilir.
            last = max(((word.key, word.text) for word, _ in edges), default=("", ""))
            bound = -sum(count for _, count in edges), *last
            for order in sorted((-n, word.key, word.text) for word, n in totals.items())[given:]:
                if order > bound:
                    break
                word = Spelled(*order[1:])
                written = {spelling for each in found for spelling in each.spellings(word)}
                yield usual_spelling(self.spellings(word)) if len(written) > 1 else written.pop()
                given += 1
            if not edges:
                return
            depth *= 4


class _Starting:
    """Bir segmentin, bir başlangıcı paylaşan sözcükleri. "Kedi" ile "kedi" tek sözcüktür."""

    def __init__(self, part: LiveSegment, terms: range, counts: Ints) -> None:
        self._dictionary, self._start, self._counts = part.segment.dictionary, terms.start, counts
        bounds = self._dictionary.word_starts[:]
        low, high = bounds.searchsorted(np.array([terms.start, terms.stop], np.int32))
        self._bounds = bounds[low : high + 1]
        totals = np.add.reduceat(counts, self._bounds[:-1] - terms.start)
        self._present = totals.nonzero()[0]
        self._totals = totals.take(self._present)
        self._terms: dict[Spelled, range] = {}

    def first(self, count: int) -> list[tuple[Spelled, int]]:
        keys, spellings, found = self._dictionary.keys, self._dictionary.spellings, []
        places, totals = best_first(self._present, self._totals, count)
        for place, total in zip(places.tolist(), totals.tolist(), strict=True):
            own = range(self._bounds.item(place), self._bounds.item(place + 1))
            key, spelling = keys[own.start], spellings[own.start]
            self._terms[word := Spelled(key, normalise(spelling) if spelling else key)] = own
            found.append((word, total))
        return found

    def count(self, word: Spelled) -> int:
        return sum(self._counts.item(number - self._start) for number in self._terms_of(word))

    def spellings(self, word: Spelled) -> list[str]:
        return self._dictionary.written(terms) if (terms := self._terms_of(word)) else []

    def _terms_of(self, word: Spelled) -> range:
        return self._terms.get(word) or next(iter(self._dictionary.find((word,))), range(0))


def _counts(
    part: LiveSegment, terms: range, field: str | None = None, allowed: Mask | None = None
) -> Ints:
    """Aralıktaki her yazılış kaç kez geçiyor? `allowed` verilmezse görünen kayıtlara bakılır."""
    only = None if field is None else list(part.segment.fields).index(field)
    return part.segment.places.counts(terms, only, part.live if allowed is None else allowed)
