"""Term, phrase and Boolean queries, held to a plain scan."""

import random

import pytest

from erisim import Boolean, KeywordIndex, Phrase, Scoring, Term

FIELDS = ["ad", "ozet"]


def random_text(draw, least, most):
    return " ".join(draw.choices("abcde", [8, 5, 3, 2, 1], k=draw.randint(least, most)))


def random_query(draw, depth):
    field = draw.choice([None, *FIELDS])
    if depth == 0:
        return draw.choice(
            [
                random_text(draw, 0, 2),
                Term(draw.choice("abcdez"), field=field),
                Phrase(random_text(draw, 1, 4), field=field),
            ]
        )
    required, optional, excluded = (
        [random_query(draw, draw.randrange(depth)) for _ in range(draw.randint(0, most))]
        for most in (2, 3, 1)
    )
    least = draw.randint(0, len(optional))
    return Boolean(required=required, optional=optional, excluded=excluded, min_optional=least)


def scanned_count(query, record):
    """The record's term-frequency score, or None if it does not match."""
    if isinstance(query, str):
        return scanned_count(Boolean(optional=[Term(word) for word in query.split()]), record)
    if isinstance(query, Boolean):
        required, optional, excluded = (
            [count for clause in clauses if (count := scanned_count(clause, record)) is not None]
            for clauses in (query.required, query.optional, query.excluded)
        )
        if excluded or len(required) < len(query.required) or len(optional) < query.min_optional:
            return None
        only_excludes = query.excluded and not query.required and not query.optional
        return sum(required + optional) if required or optional or only_excludes else None
    wanted = query.text.split()
    texts = [record[field].split() for field in FIELDS if query.field in (None, field)]
    windows = [words[at : at + len(wanted)] for words in texts for at in range(len(words))]
    return windows.count(wanted) or None


@pytest.mark.parametrize("depth", [0, 1, 3], ids=["simple", "boolean", "nested"])
@pytest.mark.parametrize("seed", range(4))
def test_queries_equal_a_plain_scan(seed, depth):
    draw = random.Random(seed)
    records = [{"id": n} | {f: random_text(draw, 0, 6) for f in FIELDS} for n in range(25)]
    index = KeywordIndex(records, FIELDS)
    for _ in range(60):
        query = random_query(draw, depth)
        counts = [(record["id"], scanned_count(query, record)) for record in records]
        expected = sorted((pair for pair in counts if pair[1] is not None), key=lambda p: -p[1])
        for k in (None, 3):
            results = index.search(query, k, scoring=Scoring("tf"))
            assert [(hit.id, hit.score) for hit in results] == expected[:k], query


def test_a_phrase_spans_neither_documents_nor_fields():
    records = [{"id": 0, "ad": "kara", "ozet": "kedi"}, {"id": 1, "ad": "kedi"}]
    assert KeywordIndex(records, FIELDS).search(Phrase("kara kedi")).ids == []


@pytest.mark.parametrize(
    "text", ["kara AND kedi", "kara -kedi", "+kara NOT kedi", '"kara kedi"', "ad:kara (kedi*"]
)
def test_a_plain_string_is_never_read_as_operators(text):
    index = KeywordIndex([{"id": word, "ad": word} for word in ("kara", "kedi", "kedim")], ["ad"])
    assert index.search(text).ids == ["kara", "kedi"]
