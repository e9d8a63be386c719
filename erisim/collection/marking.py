"""Bir planın eşleşmeleri özgün metnin neresinde?"""

from collections import Counter, defaultdict
from itertools import chain
from math import log
from typing import NamedTuple

from erisim.collection.lexicon import Forms, Lexicon
from erisim.collection.occurrences import Pattern
from erisim.collection.plan import Plan
from erisim.support.lazy import lazy
from erisim.text.spelling import chunks, pieces

Span = tuple[int, int]


class Match(NamedTuple):
    """`word`, başladığı sözcüğün sırası; `clause`, karşıladığı koşulun numarasıdır."""

    word: int
    start: int
    end: int
    clause: int


class Marker:
    def __init__(self, plan: Plan, lexicon: Lexicon) -> None:
        self._plan, self._lexicon = plan, lexicon

    def matches(self, text: str, field: str | None) -> tuple[list[Match], list[Span]]:
        """Eşleşmeler ve bütün sözcüklerin dilimleri. Alan verilmezse her alanınkiler aranır."""
        words, spans, compounds = _numbered(text, self._lexicon)
        if field is None:  # Dışarıdan gelen metinde, yalnız gizli kayıtlarda geçen sözcük olabilir.
            words = list(map(self._if_visible, words))
            compounds = [(self._if_visible(number), *rest) for number, *rest in compounds]
        matches = [
            Match(first, start, end, clause)
            for number, first, start, end in compounds
            for clause, only, rest in self._openings.get(number, ())
            if not rest and only in (None, field or only)
        ]
        openings = self._openings
        for first in [at for at, number in enumerate(words) if number in openings]:
            for clause, only, rest in openings[words[first]]:
                following = words[first + 1 : first + 1 + len(rest)]
                fits = len(following) == len(rest) and all(map(_is_among, following, rest))
                if fits and only in (None, field or only):
                    end = spans[first + len(rest)][1]
                    matches.append(Match(first, spans[first][0], end, clause))
        return sorted(matches), spans

    def _if_visible(self, number: int) -> int:
        is_wanted = any(_is_among(number, f) for _, _, pattern in self._patterns for f in pattern)
        return number if is_wanted and self._lexicon.frequency(self._lexicon.keys[number]) else -1

    @lazy
    def _openings(self) -> dict[int, list[tuple[int, str | None, Pattern]]]:
        """Bir yazılışla başlayan kalıpların koşulları, alanları ve kalan sözcükleri."""
        openings = defaultdict(list)
        for clause, field, pattern in self._patterns:
            for number in chain.from_iterable(pattern[0]):
                openings[number].append((clause, field, pattern[1:]))
        return openings

    @lazy
    def _patterns(self) -> list[tuple[int, str | None, Pattern]]:
        return [
            (number, way.field, pattern)
            for number, clause in enumerate(self._plan.clauses)
            if clause.role != "excluded"
            for way in clause.ways
            for pattern in way.patterns
            if all(pattern)
        ]

    @lazy
    def worth(self) -> dict[int, float]:
        """Seyrek sözcüğü göstermek, yaygınını göstermekten değerlidir."""
        counts: Counter[int] = Counter()
        for clause, _, pattern in self._patterns:
            counts[clause] += min(map(self._lexicon.count, pattern))
        return {clause: log(1 + self._lexicon.total / count) for clause, count in (+counts).items()}


def _numbered(text: str, lexicon: Lexicon) -> tuple[list[int], list[Span], list[tuple[int, ...]]]:
    """Sözcüklerin numaraları ve dilimleri; bileşiklerin numarası, ilk sözcüğü ve dilimi."""
    words, spans = [], []
    compounds: list[tuple[int, ...]] = []
    known = lexicon.find
    for piece in pieces(text):
        written = piece[0]
        if written.isalnum() and (number := known(written)) is not None:
            words.append(number)
            spans.append(piece.span())
            continue
        at = piece.start()
        for chunk in chunks(written):
            if chunk.is_compound:
                whole, start, end = chunk.whole
                compounds.append((lexicon.number(whole), len(words), at + start, at + end))
            words += [lexicon.number(word.text) for word in chunk.words]
            spans += [(at + word.start, at + word.end) for word in chunk.words]
    return words, spans, compounds


def _is_among(number: int, forms: Forms) -> bool:
    return any(number in each for each in forms)
