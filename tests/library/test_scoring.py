"""Scores, held to bm25s and to arithmetic done by hand, and their explanations."""

import math
import random

import bm25s
import pytest

from erisim import Boolean, Boost, KeywordIndex, Phrase, Scoring, Term
from erisim.datasets import catalogue


def index_of(*texts):
    return KeywordIndex([{"id": row, "ad": text} for row, text in enumerate(texts)], ["ad"])


def by_id(results):
    return {hit.id: hit.score for hit in results}


@pytest.fixture(scope="module")
def books():
    return KeywordIndex(catalogue(), ["ad", "ozet"])


@pytest.mark.parametrize(("k1", "b"), [(1.2, 0.75), (2.0, 1.0), (0.5, 0.0), (0.0, 0.4)])
def test_bm25_equals_bm25s_times_k1_plus_one(k1, b):
    draw = random.Random(0)
    words, shares = [f"s{n}" for n in range(40)], [1 / n for n in range(1, 41)]
    documents = [draw.choices(words, shares, k=draw.randrange(30)) for _ in range(200)]
    peer = bm25s.BM25(k1=k1, b=b, method="lucene", dtype="float64")
    peer.index(documents, show_progress=False)
    index = index_of(*map(" ".join, documents))
    for query in [["s3", "s3"], *(draw.choices(words, k=3) for _ in range(20))]:
        scores = enumerate(peer.get_scores(query) * (k1 + 1))
        results = index.search(" ".join(query), None, scoring=Scoring(k1=k1, b=b))
        assert by_id(results) == pytest.approx({row: s for row, s in scores if s}, rel=1e-9)


@pytest.mark.parametrize(
    ("model", "score"),
    [("tf", 2), ("tfidf", 2 * math.log(2)), ("bm25", math.log(2) * 4.4 / (2 + 1.2 * 1.375))],
)
def test_each_model_by_hand(model, score):
    results = index_of("kedi kara kedi", "köpek").search("kedi", scoring=Scoring(model))
    assert results.scores == pytest.approx([score])


@pytest.mark.parametrize("model", ["bm25", "tfidf", "tf"])
@pytest.mark.parametrize(("term", "count"), [("yarı", 2), ("hep", 4)])
def test_a_common_term_scores_above_zero(model, term, count):
    results = index_of("hep yarı", "hep yarı", "hep", "hep").search(term, scoring=Scoring(model))
    assert [score > 0 for score in results.scores] == [True] * count


def test_a_repeated_query_term_counts_twice():
    index = index_of("kedi", "köpek")
    assert index.search("kedi kedi").scores == pytest.approx([2 * math.log(2)])


def test_a_phrase_scores_its_own_frequency_with_summed_idf():
    index = index_of("kara kedi kara kedi kara", "kara")
    results = index.search(Phrase("kara kedi"), scoring=Scoring("tfidf"))
    assert results.scores == pytest.approx([2 * (math.log(1.2) + math.log(2))])


def test_k1_and_b_change_between_searches_of_one_index():
    index = index_of("kedi kara kedi", "köpek")
    for k1, b, factor in [(1, 0, 4 / 3), (2, 0, 6 / 4), (2, 1, 6 / 5)]:
        results = index.search("kedi", scoring=Scoring(k1=k1, b=b))
        assert results.scores == pytest.approx([factor * math.log(2)])


def test_weights_change_between_searches_of_one_index():
    index = KeywordIndex([{"id": 0, "ad": "kedi"}, {"id": 1, "ozet": "kedi"}], ["ad", "ozet"])
    for weight in (3, 0.5, 0):
        results = index.search("kedi", scoring=Scoring("tf", weights={"ad": weight}))
        assert by_id(results) == {0: weight, 1: 1}


@pytest.mark.parametrize(
    ("boost", "added"),
    [
        (Boost("n", weight=2, pivot=10), [0, 1, 1.5, 0]),
        (Boost("n", weight=2, pivot=10, origin=10), [1, 2, 2 / 3, 0]),
    ],
)
def test_boosts_by_hand_add_no_match(boost, added):
    records = [{"id": row, "ad": "kedi", "n": n} for row, n in enumerate([0, 10, "30", None])]
    index = KeywordIndex([*records, {"id": 4, "ad": "köpek", "n": 10}], ["ad"])
    results = index.search("kedi", scoring=Scoring("tf", boosts=[boost]))
    assert by_id(results) == pytest.approx({row: 1 + extra for row, extra in enumerate(added)})


def test_reference_explanation(books):
    best = books.search(Boolean(required=["çocuk", "öykü"]))[0]
    parts = books.explain("çocuk öykü", best.id).parts
    assert (best.id, round(best.score, 2)) == ("K-0078", 4.83)
    assert [
        (p.field, p.term, p.tf, p.length, round(p.idf, 3), round(p.score, 2)) for p in parts
    ] == [
        ("ad", "çocuk", 1, 3, 0.807, 0.81),
        ("ozet", "çocuk", 1, 13, 0.807, 0.83),
        ("ad", "öykü", 1, 3, 1.552, 1.55),
        ("ozet", "öykü", 2, 13, 1.166, 1.64),
    ]


@pytest.mark.parametrize("model", ["bm25", "tfidf", "tf"])
@pytest.mark.parametrize(
    "query",
    [
        "çocuk öykü öykü göç",
        Phrase("kısa öykü"),
        Boolean(required=[Term("roman", field="ad")], optional=[Phrase("göç ve"), "kent"]),
        Boolean(optional=[Boolean(required=["tarih", "göç"]), "gökbilim"], excluded=["roman"]),
        Boolean(excluded=["çocuk"]),
    ],
    ids=["text", "phrase", "boolean", "nested", "only excluded"],
)
def test_explanation_adds_up_to_the_score(books, model, query):
    boosts = [Boost("odunc", weight=0.7, pivot=20), Boost("yil", pivot=5, origin=2024)]
    scoring = Scoring(model, k1=0.9, b=0.4, weights={"ad": 2.5, "ozet": 0.3}, boosts=boosts)
    hits = [
        *books.search(query, 5, scoring=scoring),
        books.search(query, None, scoring=scoring)[-1],
    ]
    for hit in hits:
        explanation = books.explain(query, hit.id, scoring=scoring)
        assert explanation.score == hit.score
        assert math.fsum(part.score for part in explanation.parts) == pytest.approx(hit.score)


def test_an_excluded_document_is_explained_as_unmatched():
    explanation = index_of("kara kedi").explain(Boolean(required=["kedi"], excluded=["kara"]), 0)
    assert (explanation.matched, explanation.score, explanation.parts) == (False, 0, ())
    assert "eşleşmiyor" in repr(explanation)


def test_a_long_document_overflows_no_counter():
    repeats = 2**17 + 1
    index = index_of("kedi " * repeats + "son söz", "kedi")
    (part,) = index.explain("kedi", 0).parts
    assert (part.tf, part.length) == (repeats, repeats + 2)
    assert index.postings("söz", "ad")[0].positions == [repeats + 1]
    assert index.search(Phrase("kedi kedi"), scoring=Scoring("tf")).scores == [repeats - 1]


def test_a_large_vocabulary_overflows_no_counter():
    index = index_of(" ".join(f"s{n}" for n in range(70_000)), "s69999")
    assert index.search("s69999").ids == [1, 0]
    assert index.search(f"s{69_999 - 2**16}").ids == [0]
