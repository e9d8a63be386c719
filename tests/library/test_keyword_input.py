"""Empty, incomplete and wrong input to the keyword index."""

import math

import numpy as np
import pytest

from erisim import BestOf, Boolean, Boost, KeywordIndex, Phrase, Scoring, Term

pytestmark = pytest.mark.filterwarnings("error")

RECORDS = [{"id": name, "ad": "kara kedi", "puan": -1} for name in "abc"]


@pytest.fixture
def index():
    return KeywordIndex(RECORDS, ["ad"])


@pytest.mark.parametrize("prune", [True, False])
@pytest.mark.parametrize("text", ["", "  ", "?!.", "zürafa"])
def test_a_query_with_no_known_word_finds_nothing(index, text, prune):
    for query in (text, Term(text), Phrase(text), Boolean(required=[text]), Boolean()):
        assert index.search(query, 2, prune=prune).ids == []


@pytest.mark.parametrize("texts", [[], [""], ["", None, "?"]])
@pytest.mark.parametrize("query", ["kedi", Phrase("kara kedi"), Boolean(required=["kedi"])])
def test_an_index_with_no_words_finds_nothing(texts, query):
    index = KeywordIndex([{"id": row, "ad": text} for row, text in enumerate(texts)], ["ad"])
    assert index.search(query, 1).ids == []
    assert index.mean_length("ad") == 0


@pytest.mark.parametrize(("k", "ids"), [(0, ""), (2, "ab"), (np.int64(2), "ab"), (5, "abc")])
def test_results_are_never_padded(index, k, ids):
    assert index.search("kedi", k).ids == list(ids)


@pytest.mark.parametrize("blank", [{}, {"ad": None}, {"ad": math.nan}, {"ad": []}])
def test_a_missing_field_counts_as_empty(blank):
    index = KeywordIndex([{"id": 0, "ad": "kara kedi"}, {"id": 1, **blank}], ["ad"])
    assert index.terms("ad") == {"kara": 1, "kedi": 1}
    assert index.mean_length("ad") == 1


def test_lists_and_numbers_are_indexed_as_text():
    records = iter([{"id": 0, "ad": ["kara", None, "kedi"]}, {"id": 1, "ad": 1984}])
    assert KeywordIndex(records, ["ad"]).terms("ad") == {"kara": 1, "kedi": 1, "1984": 1}


def test_a_nested_field_is_indexed_by_its_dotted_name():
    records = [{"id": 0, "adres": {"il": "Van"}}, {"id": 1, "adres": [{"il": "Muş"}, {}]}]
    assert KeywordIndex(records, ["adres.il"]).terms("adres.il") == {"van": 1, "muş": 1}
    with pytest.raises(TypeError, match=r"\['adres\.il'\]"):
        KeywordIndex(records, ["adres"])


@pytest.mark.parametrize(
    ("records", "fields", "error", "cause"),
    [
        (RECORDS, ["baslik"], ValueError, "'baslik'.*'id', 'ad', 'puan'"),
        (RECORDS, "ad", TypeError, r"\['ad'\]"),
        (RECORDS, [], ValueError, "fields"),
        (RECORDS, ["ad", "ad"], ValueError, "yinelen"),
        ([*RECORDS, RECORDS[1]], ["ad"], ValueError, r"'b'.*records\[1\].*records\[3\]"),
        ([{"id": 7}, {"id": "7"}], ["id"], ValueError, "'7' kimliği iki kez"),
        ([*RECORDS, {"ad": "kedi"}], ["ad"], ValueError, r"records\[3\]: 'id'"),
        (["kedi"], ["ad"], TypeError, r"records\[0\].*sözlük"),
        ([{"id": 1, "ad": b"kedi"}], ["ad"], TypeError, r"records\[0\], 'ad'"),
    ],
)
def test_bad_records_name_the_cause(records, fields, error, cause):
    with pytest.raises(error, match=cause):
        KeywordIndex(records, fields)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"k": -1}, ValueError, "k en az 0.*-1"),
        ({"k": 2.5}, TypeError, "k bir tam sayı"),
        ({"k": True}, TypeError, "k bir tam sayı"),
        ({"query": ["kedi"]}, TypeError, "sorgu"),
        ({"query": Term("kara kedi")}, ValueError, "Phrase"),
        ({"query": Term("kedi", field="puan")}, ValueError, "'puan'.*'ad'"),
        ({"scoring": "bm25"}, TypeError, "Scoring"),
        ({"scoring": Scoring(weights={"ozet": 2})}, ValueError, "'ozet'.*'ad'"),
        ({"scoring": Scoring(boosts=[Boost("yil", pivot=1)])}, ValueError, "'yil'.*'puan'"),
        (
            {"scoring": Scoring(boosts=[Boost("ad", pivot=1)])},
            ValueError,
            "'ad' alanının hiçbir hücresi sayı",
        ),
        ({"scoring": Scoring(boosts=[Boost("puan", pivot=1)])}, ValueError, "'puan'.*eksi"),
    ],
)
def test_bad_searches_name_the_cause(index, arguments, error, cause):
    with pytest.raises(error, match=cause):
        index.search(**{"query": "kedi", **arguments})


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Scoring("bm26"), ValueError, "'bm26'.*'bm25'"),
        (lambda: Scoring(k1=-1), ValueError, "k1"),
        (lambda: Scoring(k1=math.nan), ValueError, "k1"),
        (lambda: Scoring(b=1.5), ValueError, "b 0 ile 1"),
        (lambda: Scoring(weights={"ad": -1}), ValueError, "'ad'"),
        (lambda: Scoring(boosts=["yil"]), TypeError, "Boost"),
        (lambda: Boost("yil", pivot=0), ValueError, "pivot"),
        (lambda: Boost("yil", pivot=1, weight=-1), ValueError, "weight"),
        (lambda: Boolean(required="kedi"), TypeError, r"required.*\['kedi'\]"),
        (lambda: Boolean(optional=["kedi"], min_optional=2), ValueError, "min_optional"),
        (lambda: Phrase("kara kedi", gap=-1), ValueError, "gap"),
        (lambda: Term("kedi", weight=-1), ValueError, "weight"),
        (lambda: BestOf("kedi"), TypeError, r"options.*\['kedi'\]"),
    ],
)
def test_bad_settings_name_the_cause(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


def test_explaining_an_unknown_id_names_it(index):
    with pytest.raises(ValueError, match="'z'"):
        index.explain("kedi", "z")
