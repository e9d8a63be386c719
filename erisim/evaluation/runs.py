"""Bir koşu hangi sırayla değerlendirilir?"""

from collections.abc import Mapping
from typing import Any, TypeVar

from erisim.documents.cells import whole
from erisim.results.hits import Hit
from erisim.results.rankings import Ranked, check_ordered, check_unique, checked_score
from erisim.support.checks import check_integer

T = TypeVar("T")

Run = Mapping[Any, Ranked]
"""Koşu: `{sorgu: sonuçları}`."""

Qrels = Mapping[Any, Mapping[Any, int]]
"""Yargılar: `{sorgu: {kimlik: derece}}`."""


def by_text_key(mapping: Mapping[Any, T], what: str) -> dict[str, T]:
    """Dosyadan okunan "7" ile bellekteki 7 aynı kimliktir."""
    if not isinstance(mapping, Mapping):
        raise TypeError(f"{what} bir sözlük olmalı; verilen: {type(mapping).__name__}")
    check_unique([str(key) for key in mapping], what)
    return {str(key): value for key, value in mapping.items()}


def grades_of(query: object, judged: Mapping[Any, int]) -> dict[str, int]:
    grades = by_text_key(judged, f"{query!r} sorgusunun yargıları")
    for id_, grade in grades.items():
        if not isinstance(grade, int):
            grades[id_] = check_integer(
                f"{query!r} sorgusunda {id_!r} belgesinin derecesi", whole(grade), -(2**63)
            )
    return grades


def in_order(query: object, ranked: Ranked) -> list[str]:
    """Sıralı gelen olduğu gibi kalır. Puan sözlüğünde eşitliği, trec_eval gibi, kimlik bozar."""
    what = f"{query!r} sorgusunun sonuçları"
    check_ordered(ranked, what)
    if isinstance(ranked, Mapping):
        scores = by_text_key(ranked, what)
        for id_, score in scores.items():
            checked_score(score, id_, what)
        return sorted(scores, key=lambda id_: (scores[id_], id_), reverse=True)
    ids = [str(item.id if isinstance(item, Hit) else item) for item in ranked]
    check_unique(ids, what)
    return ids
