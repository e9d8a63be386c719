"""Okur yazarken hangi sözcükler önerilir?"""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from erisim.collection.lexicon import Lexicon
from erisim.collection.occurrences import SearchedField
from erisim.collection.units import units
from erisim.collection.view import Scope, View
from erisim.keyword.scoring import Scoring
from erisim.query.syntax import MAX_QUERY_CHARACTERS
from erisim.support.arrays import Mask, best_first
from erisim.text.normalising import normalise
from erisim.text.spelling import key_of


def completed(view: View, scope: Scope, text: str, k: int) -> list[str]:
    """Yazılanın, son sözcüğü tamamlanmış biçimleri."""
    if len(text) > MAX_QUERY_CHARACTERS:
        return []
    *before, last = [None, *units(text, view.fields, scope.lexicon)]
    if last is None or last.quoted or last.end < len(text):
        return []
    head, allowed = text[: last.start], scope.mask
    if len(before) > 1:
        plan = scope.interpreter.plan(head)
        head = plan.corrected or head
        narrowed = view.scorer.matching(plan.strict(), Scoring()).mask
        allowed = narrowed if allowed is None else narrowed & allowed
    fields = [field for name, field in view.fields.items() if last.field in (None, name)]
    if last.field and allowed is None:
        allowed = np.ones(len(view.table), np.bool_)
    return [head + word for word in _words(last.text, k, scope.lexicon, fields, allowed)]


def _words(
    typed: str, k: int, lexicon: Lexicon, fields: Iterable[SearchedField], allowed: Mask | None
) -> list[str]:
    """Yazılanla başlayan sözcükler; izin verilen belgelerde en sık geçen önde."""
    numbers = lexicon.starting(key_of(typed))
    if not numbers or not k:
        return []
    if allowed is None:
        counts = lexicon.counts_of(numbers)
    else:
        counts = np.sum([field.counts_within(numbers, allowed) for field in fields], axis=0)
    # "Kedi" ile "kedi" tek öneridir; "açı" ile "acı" ise iki.
    bounds = lexicon.word_starts
    first, last = bounds.searchsorted([numbers.start, numbers.stop])
    totals = np.add.reduceat(counts, bounds[first:last] - numbers.start)
    present = totals.nonzero()[0]

    def shown(count: int) -> Iterator[str]:
        for word in best_first(present, totals[present], count)[0] + first:
            yield lexicon.shown(range(bounds[word], bounds[word + 1]))

    lower = typed.lower() if typed.isascii() else normalise(typed)
    if lower == key_of(typed):
        return list(shown(k))
    # "çı" ya da "e-p" yazan okur, öyle başlayan sözcük varken "cihaz" ya da "epub" istemez.
    alike = (word for word in shown(len(present)) if normalise(word).startswith(normalise(typed)))
    return list(islice(alike, k)) or list(shown(k))
