"""Results as a sequence, as a table and collapsed into documents."""

import pickle

import pytest
from bs4 import BeautifulSoup

from erisim import KeywordIndex, Scoring, VectorIndex, compare


def results_for(ids, **columns):
    """One hit per id, in this order, scoring from len(ids) down to one."""
    records = [
        {"id": id_, "ad": "kedi " * (len(ids) - row)} | {f: v[row] for f, v in columns.items()}
        for row, id_ in enumerate(ids)
    ]
    return KeywordIndex(records, ["ad"]).search("kedi", None, scoring=Scoring("tf"))


def test_results_index_and_slice_like_a_list():
    results = results_for("abc")
    assert (results[0].id, results[-1].id, results[-1].row) == ("a", "c", 2)
    assert (results[1:].ids, results[1:].scores, results[::2].ids) == (
        ["b", "c"],
        [2, 1],
        ["a", "c"],
    )
    assert (results[:1].plan, results[:1].cost) == ("exhaustive", 3)
    assert not results[3:]
    with pytest.raises(IndexError):
        results[3]


def test_the_table_prints_ids_as_typed():
    assert repr(results_for(["007", "1e3"])).splitlines() == [
        "  sıra  id      puan",
        "------  ----  ------",
        "     1  007   2.0000",
        "     2  1e3   1.0000",
    ]


@pytest.mark.parametrize(("size", "rows", "note"), [(0, 0, "sonuç yok"), (53, 50, "3 sonuç daha")])
def test_empty_and_long_tables_say_so(size, rows, note):
    results = results_for(range(size))
    page = BeautifulSoup(results._repr_html_(), "html.parser")
    assert len(page.select("tbody tr")) == rows
    assert note in page.text
    assert note in repr(results)


def test_html_shows_markup_as_text():
    markup = "<b>a&amp;b</b>"
    index = KeywordIndex([{"id": markup, markup: "kedi"}], [markup])
    for table in (
        index.search("kedi"),
        index.explain("kedi", markup),
        index.explain("köpek", markup),
        compare({1: {"a": 1}, 2: {"a": 1}}, {markup: {}}, ["RR"]),
    ):
        page = BeautifulSoup(table._repr_html_(), "html.parser")
        assert markup in page.text
        assert page.find("b") is None


def test_collapse_keeps_each_documents_best_passage():
    passages = results_for("abcd", kitap=["y", "x", "y", 7])
    books = passages.collapse("kitap")
    assert [(hit.id, hit.score, hit.record["id"]) for hit in books] == [
        ("y", 4, "a"),
        ("x", 3, "b"),
        (7, 1, "d"),
    ]
    assert passages.ids == ["a", "b", "c", "d"]


def test_a_collapsed_hit_is_explained_by_the_passage_that_won():
    records = [{"id": n, "kitap": "a", "ad": "kedi " * n} for n in (1, 2)]
    index = KeywordIndex(records, ["ad"])
    (book,) = index.search("kedi").collapse("kitap")
    why = index.explain("kedi", book)
    assert (why.id, why.score) == (2, book.score)
    with pytest.raises(ValueError, match="sonucun kendisini verin"):
        index.explain("kedi", book.id)


def test_the_total_counts_what_passes_the_filter_and_outlives_slices_and_pickles():
    records = [{"id": n, "ad": "kedi" if n % 2 else "at", "yil": n} for n in range(40)]
    where = {"yil": {"$lt": 20}}
    words = KeywordIndex(records, ["ad"]).search("kedi", 2, where=where)
    near = VectorIndex(records, [[1, n] for n in range(40)]).search([1, 0], 2, where=where)
    where["yil"]["$lt"] = 0
    assert words.plan == "pruned"
    assert b"KeywordIndex" not in pickle.dumps(words[:1])
    assert (pickle.loads(pickle.dumps(words[:1])).total, near[:1].total) == (10, 20)
    assert words.collapse("ad").total is None


def test_collapse_leaves_a_hit_with_no_document_alone():
    assert results_for("ab", kitap=["x", None]).collapse("kitap").ids == ["x", "b"]
