"""Bir segmentte hangi terimler var, hangileri sorgu ağacındaki bir sözcük kümesine uyar?"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from erisim.index.bigrams import Bigrams
from erisim.index.postings import IntArray, TermRanges
from erisim.index.sorted_texts import SortedTexts
from erisim.query.tree import Form, Prefix, Slot, Spelled
from erisim.support.cache import Cache
from erisim.support.lazy import lazy
from erisim.text.lemmas import lemmas
from erisim.text.normalising import normalise

REMEMBERED_RANGES = 2**17


class Terms(Protocol):
    def find(self, slot: Slot) -> TermRanges: ...


class AnalyzerTerms(NamedTuple):
    """Bir çözümleyicinin verdiği terimler, ilk görülme sırasıyla. Yalnız aynen aranırlar."""

    numbers: Mapping[Any, int]

    def find(self, slot: Slot) -> TermRanges:
        (term,) = slot
        return () if (number := self.numbers.get(term)) is None else (range(number, number + 1),)


class Dictionary:
    """Bütün alanların yazılışları, anahtarlarına (`key_of`) göre sıralı.

    Aynı anahtarı ya da aynı başlangıcı paylaşan yazılışlar yan yanadır; belirteçleri de öyle.

        keys         ["aci", "aci", "aci", "aci"]
        spellings    ["",    "acı", "Açı", "açı"]  anahtarıyla aynı olan boş bırakılır
        word_starts  [0, 1, 2, 4]  yalnız büyük harfleriyle ayrılan yazılışlar tek sözcüktür
        lemmas       ["acı", "acı", "açı", "açı", "açı"]  sıralı; her biri bir yazılışın maddesi
        lemma_terms  [0, 1, 0, 2, 3]                      o yazılışın numarası
    """

    def __init__(
        self,
        ordered: SortedTexts,
        spellings: Sequence[str],
        word_starts: IntArray,
        lemmas: SortedTexts,
        lemma_terms: IntArray,
        bigrams: Bigrams | None = None,
    ) -> None:
        self.ordered, self.keys, self.spellings = ordered, ordered.texts, spellings
        self.word_starts, self.lemmas, self.lemma_terms = word_starts, lemmas, lemma_terms
        self._bigrams = bigrams
        self._found: Cache[TermRanges] = Cache(REMEMBERED_RANGES)

    @classmethod
    def of(
        cls, keys: Mapping[str, str], lemmas_of: Callable[[str], Iterable[str]] = lemmas
    ) -> tuple["Dictionary", dict[str, int]]:
        """Her yazılışın anahtarından bir sözlük ve yazılışların oradaki numaraları."""
        sharing = Counter(keys.values())  # Anahtarı yalnız kendisinde olanı küçültmek gerekmez.
        entries = sorted(
            [(key, normalise(each) if sharing[key] > 1 else "", each) for each, key in keys.items()]
        )
        starts = [n for n, entry in enumerate(entries) if not n or entry[:2] != entries[n - 1][:2]]
        pairs = sorted(
            [(each, n) for n, entry in enumerate(entries) for each in lemmas_of(entry[2])]
        )
        dictionary = cls(
            SortedTexts([key for key, _, _ in entries]),
            ["" if spelling == key else spelling for key, _, spelling in entries],
            np.array([*starts, len(entries)], np.int32),
            SortedTexts([lemma for lemma, _ in pairs]),
            np.array([number for _, number in pairs], np.int32),
        )
        return dictionary, {spelling: number for number, (_, _, spelling) in enumerate(entries)}

    def find(self, slot: Slot) -> TermRanges:
        if (known := self._found.get(slot)) is None:
            if len(slot) != 1:  # Aynı madde, birçok sözcüğün kümesinde geçer.
                known = united(each for form in slot for each in self.find((form,)))
            else:
                known = united(self._ranges(slot[0]))
            self._found.put(slot, known, len(known) + 4)
        return known

    def written(self, terms: range) -> list[str]:
        own = slice(terms.start, terms.stop)
        return [each or key for each, key in zip(self.spellings[own], self.keys[own], strict=True)]

    def resembling(self, key: str, typos: int) -> list[str]:
        """O kadar düzenlemeyle varılabilecek anahtarların hepsi ve fazlası."""
        return self.ordered.at(self.bigrams.candidates(key, typos).tolist())

    @lazy
    def bigrams(self) -> Bigrams:
        return self._bigrams or Bigrams.of(self.keys)

    def _ranges(self, form: Form) -> Iterator[range]:
        if isinstance(form, str):
            yield self.ordered.equal_to(form)
        elif isinstance(form, Prefix):
            yield self.ordered.starting_with(form.text)
        elif isinstance(form, Spelled):
            alike = self.ordered.equal_to(form.key)
            for number, spelling in zip(alike, self.written(alike), strict=True):
                if spelling == form.text or normalise(spelling) == form.text:
                    yield range(number, number + 1)
        else:
            own = self.lemmas.equal_to(form.text)
            for number in self.lemma_terms[own.start : own.stop].tolist() if own else ():
                yield range(number, number + 1)


def united(ranges: Iterable[range]) -> TermRanges:
    """
    >>> united([range(5, 7), range(0), range(1, 3), range(2, 5), range(9, 10)])
    (range(1, 7), range(9, 10))
    """
    merged: list[range] = []
    for each in sorted(filter(None, ranges), key=lambda each: each.start):
        if merged and each.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, each.stop))
        else:
            merged.append(each)
    return tuple(merged)
