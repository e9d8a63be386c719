"""Bir sorgu ağacının sözcükleri özgün metnin neresinde? Hiçbir dizine bakılmaz."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from erisim.query.tree import Blend, Node, Pattern, wanted_leaves
from erisim.results.filling import beginnings, fills
from erisim.support.lazy import lazy
from erisim.text.layout import TextLayout, units
from erisim.text.spelling import key_of

Worth = Callable[[Sequence[Pattern]], float]
"""Bu kalıplarla aranan sözcüğün bir eşleşmesini okura göstermenin değeri."""


class Mark(NamedTuple):
    """`word`, başladığı sözcüğün sırası; `sought`, karşıladığı sorgu sözcüğünün numarasıdır."""

    word: int
    start: int
    end: int
    sought: int


class _Sought(NamedTuple):
    field: str | None
    patterns: list[Pattern]


class _Opening(NamedTuple):
    """Bir parçada başlayabilecek eşleşme. `rest`, kalıbın sonraki sözcüklere kalan bölümüdür."""

    mark: Mark
    field: str | None
    rest: Pattern


class Marker:
    def __init__(self, tree: Node, worth: Worth) -> None:
        self._tree, self._worth = tree, worth
        self._opened: dict[str, list[_Opening]] = {}

    def marks(self, text: TextLayout, field: str | None) -> list[Mark]:
        """Alan verilmezse her alanın sözcükleri aranır."""
        marks = []
        for piece, first, at in text.pieces_with(self._beginnings):
            if (openings := self._opened.get(piece)) is None:
                openings = self._opened[piece] = self._openings(piece)
            for (word, start, end, sought), only, rest in openings:
                if only is None or only == (field or only):
                    stop = _end_of(rest, text, first + word) if rest else at + end
                    if stop is not None:
                        marks.append(Mark(first + word, at + start, stop, sought))
        marks.sort()
        return marks

    @lazy
    def worth(self) -> list[float]:
        return [self._worth(each.patterns) for each in self._sought]

    def _openings(self, piece: str) -> list[_Opening]:
        return [
            _Opening(Mark(word, start, end, number), field, pattern[1:])
            for (spelling, start, end), word, is_compound in units(piece)
            for likely, number, field, pattern in self._patterns
            if key_of(spelling).startswith(likely)
            if not (is_compound and pattern[1:]) and fills(spelling, pattern[0])
        ]

    @lazy
    def _sought(self) -> list[_Sought]:
        return list(_sought_in(self._tree))

    @lazy
    def _patterns(self) -> list[tuple[tuple[str, ...], int, str | None, Pattern]]:
        return [
            (beginnings(pattern[0]), number, field, pattern)
            for number, (field, patterns) in enumerate(self._sought)
            for pattern in patterns
        ]

    @lazy
    def _beginnings(self) -> set[str]:
        return {each for likely, *_ in self._patterns for each in likely}


def _end_of(rest: Pattern, text: TextLayout, first: int) -> int | None:
    """`first` sözcüğünün ardındakiler bu konumları dolduruyorsa, sonuncusunun bittiği yer."""
    if first + len(rest) >= len(text):
        return None
    following = [text.word(first + step) for step in range(1, len(rest) + 1)]
    return following[-1][2] if all(map(fills, [each[0] for each in following], rest)) else None


def _sought_in(tree: Node) -> Iterator[_Sought]:
    """Aralıklı bir öbeğin sözcükleri tek tek işaretlenir."""
    for leaf in wanted_leaves(tree):
        if isinstance(leaf, Blend):
            yield _Sought(leaf.field, [variant.pattern for variant in leaf.variants])
            continue
        for lookup in leaf.lookups:
            patterns = [(slot,) for slot in lookup.pattern] if lookup.gap else [lookup.pattern]
            yield from (_Sought(lookup.field, [pattern]) for pattern in patterns)
