"""Sorgunun tek bir birimi, sözlükteki hangi yazılışlar demek olabilir?"""

import re
from typing import NamedTuple

from erisim.collection.families import Families, Inflections
from erisim.collection.lexicon import Forms, Lexicon, united
from erisim.collection.occurrences import Pattern
from erisim.collection.plan import Signal
from erisim.collection.repair import Repair, Repairer
from erisim.collection.synonyms import Entry
from erisim.collection.units import Unit
from erisim.text.spelling import chunks, key_of

# Eş anlamlı, düzeltme, tamamlama ve ayrı yazılış, ek puanlardan önce bu çarpanla geriye itilir.
INDIRECT = 0.9

_LETTERS_OR_DIGITS = re.compile(r"\d+|[^\W\d]+")


class Reading(NamedTuple):
    """`exact` birimin aynen yazılışı, `forms` tek sözcüklük bütün karşılıklarıdır.

    `key`, birim düzeltildiyse düzeltmenin anahtarıdır.
    """

    key: str
    ways: list[Signal]
    exact: Pattern
    forms: Forms = ()
    correction: str | None = None


def separated(words: tuple[str, ...]) -> tuple[str, ...]:
    """Harfleri ve rakamları bitişik yazılmış tek bir sözcük, parçalarına ayrılır."""
    if len(words) == 1 and words[0].isalnum() and not words[0].isalpha():
        return tuple(_LETTERS_OR_DIGITS.findall(words[0]))
    return words


class Reader:
    def __init__(self, lexicon: Lexicon, inflections: Inflections, typos: bool) -> None:
        self._lexicon, self._families = lexicon, Families(lexicon, inflections)
        self._repairer = Repairer(lexicon) if typos else None

    def read(self, unit: Unit, unfinished: bool, *, is_listed: bool) -> Reading:
        key, lexicon = key_of(unit.text), self._lexicon
        if unit.is_phrase:
            phrase = Signal(unit.text, "öbek", (self._phrase(unit.words),))
            return Reading(key, [phrase], self._exactly(unit.words))
        if unit.quoted:
            forms = united([lexicon.with_key(key)])
        else:  # "kalemi", "kalem"i bulur; ama "-kalemi", "kalem"i dışlamaz.
            forms = self._families.of(key) if unit.is_open else self._families.extending(key)
        apart, exact = self._apart(unit.words, unit.quoted), self._exactly((unit.text,))
        ways = [Signal(unit.text, "sözcük", ((forms,),))]
        ways += [Signal(unit.text, "ayrı yazılış", (each,), INDIRECT) for each in apart]
        if not unit.is_open:
            return Reading(key, ways, exact)
        guesses, correction = [], None
        if unfinished and lexicon.has_start(key):
            guesses = [
                Signal(f"{unit.text}…", "tamamlama", (((lexicon.starting(key),),),), INDIRECT)
            ]
        elif not (is_listed or apart or lexicon.has(forms)) and (
            repairs := self._repairs(unit, unfinished)
        ):
            guesses = [self._repaired(repair, unit.text, unfinished) for repair in repairs]
            key, correction = repairs[0].found, guesses[0].label
        every = united([*forms, *(each for guess in guesses for each in guess.patterns[0][0])])
        return Reading(key, ways + guesses, exact, every, correction)

    def synonym(self, entry: Entry) -> list[Signal]:
        """Bir eş anlamlının belgelerdeki karşılıkları. Yalnız son sözcüğü ek alabilir."""
        words = tuple(word.text for text in entry for chunk in chunks(text) for word in chunk.words)
        whole = [(self._families.extending(key_of(entry[0])),)] if len(entry) == 1 else []
        patterns = [*whole, *self._apart(words, quoted=False)]
        return [Signal(" ".join(entry), "eş anlamlı", (each,), INDIRECT) for each in patterns]

    def _apart(self, words: tuple[str, ...], quoted: bool) -> list[Pattern]:
        """`e-posta` belgede "e posta", `AB300` de "AB 300" diye yazılmış olabilir."""
        if len(words := separated(words)) == 1:
            return []
        *leading, last = self._phrase(words)
        pattern = (*leading, last if quoted else self._families.extending(key_of(words[-1])))
        return [pattern] if all(map(self._lexicon.has, pattern)) else []

    def _phrase(self, words: tuple[str, ...]) -> Pattern:
        return tuple(united([self._lexicon.with_key(key_of(word))]) for word in words)

    def _exactly(self, words: tuple[str, ...]) -> Pattern:
        lexicon = self._lexicon
        return tuple(lexicon.closest_spelled(w, lexicon.with_key(key_of(w))) for w in words)

    def _repairs(self, unit: Unit, unfinished: bool) -> list[Repair]:
        return self._repairer.repairs(unit.text, unfinished=unfinished) if self._repairer else []

    def _repaired(self, repair: Repair, typed: str, unfinished: bool) -> Signal:
        begun = [self._lexicon.starting(repair.key)] if unfinished else []
        forms = united([*begun, *self._families.of(repair.found)])
        spelling = self._lexicon.shown(self._lexicon.with_key(repair.found))
        return Signal(repair.label(spelling, typed, unfinished), "düzeltme", ((forms,),), INDIRECT)
