"""Metnin neresi gösterilmeli?"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from operator import itemgetter

from erisim.documents.nesting import cells_in
from erisim.documents.records import Record
from erisim.results.marking import Mark, Marker
from erisim.results.snippet import Snippet
from erisim.text.cutting import Span
from erisim.text.layout import TextLayout

SNIPPET_WORDS, SNIPPET_CHARACTERS = 30, 300


def highlighted(text: str, marker: Marker) -> Snippet:
    return Snippet(text, _merged(marker.marks(TextLayout(text), None), 0, len(text), 0))


def snippet(record: Record, fields: Iterable[str], marker: Marker) -> Snippet:
    """Eşleşme içeren en uzun metinden; öyle bir metin yoksa en uzun metnin başından."""
    options = [(field, str(cell)) for field in fields for cell in cells_in(record, field)]
    options.sort(key=lambda option: -len(option[1]))
    for field, text in options:
        if matches := marker.marks(words := TextLayout(text), field):
            _, first, last = max(_windows(matches, marker.worth), key=itemgetter(0))
            return _cut(text, field, _widened(text, words, first, last), matches)
    if not options:
        return Snippet("")
    field, text = options[0]
    if words := TextLayout(text):
        return _cut(text, field, _widened(text, words, 0, 0), [])
    return _cut(text, field, (0, min(len(text), SNIPPET_CHARACTERS)), [])


def _windows(matches: list[Mark], worth: Sequence[float]) -> Iterator[tuple[float, int, int]]:
    """Her eşleşmede biten pencerenin değeri ve iki ucu. Yinelenen sözcük bir kez sayılır."""
    inside, first = [0] * len(worth), 0
    for last, match in enumerate(matches):
        inside[match.sought] += 1
        while first < last and (
            match.word - matches[first].word >= SNIPPET_WORDS
            or match.end - matches[first].start > SNIPPET_CHARACTERS
        ):
            inside[matches[first].sought] -= 1
            first += 1
        yield sum(compress(worth, inside)), matches[first].word, match.word


def _widened(text: str, words: TextLayout, first: int, last: int) -> Span:
    """Pencereyi sınırlara varana dek, sırayla sağa ve sola birer sözcük genişletir."""
    # Hepsi sığan adımlar birden atılır; çoğu metinde geriye adım kalmaz.
    steps, room = max(SNIPPET_WORDS - 1 - (last - first), 0), len(words) - 1 - last
    while True:
        right = min(room, max((steps + 1) // 2, steps - first))
        left = min(first, steps - right)
        start, end = words.span(first - left, last + right)
        if not steps or end - start <= SNIPPET_CHARACTERS:
            break
        steps = max(steps - 3, 0) // 2 * 2
    first, last, size = first - left, last + right, None
    while size != (size := last - first):
        for left, right in ((0, 1), (1, 0)):
            low, high = first - left, last + right
            if low >= 0 and high < len(words) and high - low < SNIPPET_WORDS:
                wider = words.span(low, high)
                if wider[1] - wider[0] <= SNIPPET_CHARACTERS:
                    first, last, (start, end) = low, high, wider
    end = min(end, start + SNIPPET_CHARACTERS)
    if first == 0 and end <= SNIPPET_CHARACTERS:  # İki uçtaki noktalama da sığıyorsa kalır.
        start = 0
    if last == len(words) - 1 and len(text) - start <= SNIPPET_CHARACTERS:
        end = len(text)
    return start, end


def _cut(text: str, field: str, window: Span, matches: list[Mark]) -> Snippet:
    start, end = window
    before, after = "…" * (start > 0), "…" * (end < len(text))
    marks = _merged(matches, start, end, len(before))
    return Snippet(before + text[start:end] + after, marks, field)


def _merged(matches: list[Mark], start: int, end: int, shift: int) -> tuple[Span, ...]:
    """Pencereye düşen eşleşmeler, oradaki yerleriyle; üst üste binenler birleşir."""
    marks, shift = list[Span](), shift - start
    for low, high in sorted([each[1:3] for each in matches if each[1] < end and each[2] > start]):
        low, high = (low if low > start else start) + shift, (high if high < end else end) + shift
        if marks and low < marks[-1][1]:
            marks[-1] = marks[-1][0], max(marks[-1][1], high)
        elif low < high:
            marks.append((low, high))
    return tuple(marks)
