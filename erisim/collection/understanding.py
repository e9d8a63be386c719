"""Okur ne demek istedi? Yazılan metinden, sözlükteki yazılışlara inen bir plan."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from erisim.collection.families import Inflections
from erisim.collection.lexicon import Lexicon, united
from erisim.collection.occurrences import Pattern
from erisim.collection.plan import Clause, Plan, Signal
from erisim.collection.readings import INDIRECT, Reader, Reading
from erisim.collection.synonyms import Entry, Thesaurus
from erisim.collection.units import Unit, units
from erisim.query.syntax import shortened
from erisim.text.questions import is_question_word
from erisim.text.spelling import key_of

# Yazılan sözcüğün herhangi bir çekimi 1 getirir; bunlar üstüne eklenir. XQuAD'da seçildiler.
EXACT, ADJACENT, SAME_BEGINNING = 0.2, 0.2, 0.7
BEGINNING_LETTERS = 4


class Interpreter:
    def __init__(
        self,
        lexicon: Lexicon,
        inflections: Inflections,
        fields: Collection[str],
        thesaurus: Thesaurus,
        typos: bool,
    ) -> None:
        self._lexicon, self._fields, self._thesaurus = lexicon, fields, thesaurus
        self._reader = Reader(lexicon, inflections, typos)

    def plan(self, query: str, partial: bool = False) -> Plan:
        text = shortened(query)
        found = list(units(text, self._fields, self._lexicon))
        # Eş anlamlısı verilen sözcük derlemde geçmese de yanlış yazılmış değildir.
        listed = synonyms_of(self._thesaurus, found, [key_of(unit.text) for unit in found])
        readings = [
            self._reader.read(unit, partial and unit.end == len(text), is_listed=at in listed)
            for at, unit in enumerate(found)
        ]
        synonyms = synonyms_of(self._thesaurus, found, [reading.key for reading in readings])
        clauses, hints = [], list(_adjacent_pairs(found, readings))
        for at, (unit, reading) in enumerate(zip(found, readings, strict=True)):
            others = [way for entry in synonyms.get(at, []) for way in self._reader.synonym(entry)]
            clauses.append(Clause(unit.text, unit.role, _ways(unit, reading, others)))
            if unit.role != "excluded" and not is_question_word(reading.key):
                hints += self._hints(
                    unit, reading, tuple(p for way in others for p in way.patterns)
                )
        corrected = corrected_text(text, found, [reading.correction for reading in readings])
        return Plan(clauses, hints, not query.strip(), corrected if corrected != query else None)

    def _hints(
        self, unit: Unit, reading: Reading, synonyms: tuple[Pattern, ...]
    ) -> Iterator[Signal]:
        if all(reading.exact):
            yield Signal(unit.text, "aynen", (reading.exact,), EXACT, synonyms, unit.field)
        if reading.key.isalpha() and unit.is_open:
            beginning = reading.key[:BEGINNING_LETTERS]
            alike = [self._lexicon.starting(beginning)] * (len(beginning) == BEGINNING_LETTERS)
            patterns = ((united([*alike, *reading.forms]),),)
            weight = SAME_BEGINNING * (INDIRECT if reading.correction else 1)
            label = f"{(reading.correction or unit.text)[:BEGINNING_LETTERS]}…"
            yield Signal(label, "benzer başlangıç", patterns, weight, synonyms, unit.field)


def synonyms_of(thesaurus: Thesaurus, found: list[Unit], keys: list[str]) -> dict[int, list[Entry]]:
    """Çok sözcüklü bir eş anlamlının karşılığı, sözcüklerinin her birinin yerini tutar."""
    open_keys = [key if unit.is_open else "" for unit, key in zip(found, keys, strict=True)]
    return {at: others for span, others in thesaurus.find(open_keys) for at in span}


def _ways(unit: Unit, reading: Reading, synonyms: list[Signal]) -> tuple[Signal, ...]:
    return tuple(way._replace(field=unit.field) for way in (*reading.ways, *synonyms))


def _adjacent_pairs(found: list[Unit], readings: list[Reading]) -> Iterator[Signal]:
    for (left, first), (right, second) in pairwise(zip(found, readings, strict=True)):
        if left.is_open and right.is_open and first.forms and second.forms:
            label = f"{first.correction or left.text} {second.correction or right.text}"
            yield Signal(label, "yan yana", ((first.forms, second.forms),), ADJACENT)


def corrected_text(text: str, found: list[Unit], corrections: list[str | None]) -> str:
    for unit, correction in zip(found[::-1], corrections[::-1], strict=True):
        if correction:
            rest = text[unit.start + len(unit.text) : unit.end]
            suffix = len(rest) if rest.startswith(("'", "’")) else 0
            text = text[: unit.start] + correction + text[unit.end - suffix :]
    return text
