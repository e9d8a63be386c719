"""Sorgular ve yargıları."""

from typing import NamedTuple


class QuerySet(NamedTuple):
    """Bir sorgu kümesi. `queries, qrels = ...` diye açılabilir.

    Attributes:
        queries: Sorgu kimliğinden metnine.
        qrels: Yargılar: `{sorgu: {kimlik: derece}}`.

    Examples:
        >>> queries, qrels = QuerySet({"s1": "kedi"}, {"s1": {"a": 1}})
        >>> queries["s1"], qrels["s1"]
        ('kedi', {'a': 1})
    """

    queries: dict[str, str]
    qrels: dict[str, dict[str, int]]
