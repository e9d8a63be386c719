"""A column is ordered as the people who filled it meant, or the cell in the way is named."""

import warnings
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from random import Random

import pytest

from erisim import Boost, Collection, Scoring
from written_columns import IN_ORDER

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def column(*cells):
    return Collection([{"id": n, "ad": "kedi", "x": cell} for n, cell in enumerate(cells)], ["ad"])


def cells_of(page):
    return [hit.record["x"] for hit in page]


@pytest.mark.parametrize(("values", "empty"), IN_ORDER)
def test_a_sort_is_by_value_with_placeholders_last_either_way(values, empty):
    docs = column(*Random(0).sample([*values, *empty], len(values) + len(empty)))
    for sort, expected in [("x", values), ("-x", values[::-1])]:
        found = cells_of(docs.search(k=None, sort=sort))
        assert (found[: len(values)], set(found[len(values) :])) == (expected, set(empty))


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(each, 250) for each in ["₺250", "250 TL", "250tl", "TL 250", "$250", "250 €", "%250"]],
        *[(each, 1250) for each in ["1.250,00 TL", "1.250 TL", "$1,250", "1\xa0250", "1,25 bin"]],
        *[(each, -5) for each in ["−5", "-%5", "%-5", "-₺5", "–5,0"]],
        ("1 250,5", 1250.5),
        ("2,5 milyon TL", 2_500_000),
        ("12 kg", 12),
        *[
            (each, date(2024, 3, 1))
            for each in [
                *("1 Mar 2024", "1 Mart 2024 Cuma", "Cuma, 1 Mart 2024", "1 MART 2024 14:30"),
                *("01.03.24", "1-Mar-24", "March 1, 2024", "Mart 2024", "01.03.2024 Cum 09:15"),
                *("Fri, 01 Mar 2024 10:00:00 GMT", "2024-03-01T10:00:00.250Z", "03/2024"),
            ]
        ],
        ("5 Ağu 2024", date(2024, 8, 5)),
        ("5 ARALIK 2024", date(2024, 12, 5)),
        ("31.12.23", date(2023, 12, 31)),
        ("29.10.73", date(1973, 10, 29)),
        ("9:30", time(9, 30)),
        ("2:30 PM", time(14, 30)),
        ("36:15:00", timedelta(hours=36, minutes=15)),
    ],
)
def test_a_range_finds_a_cell_by_its_value(cell, value):
    docs = column("-", cell)
    assert docs.search(where={"x": {"$gte": value, "$lte": value}}).ids == [1]
    assert docs.search(where={"x": value}).ids == [1]
    assert docs.search(where={"$or": [{"x": {"$gt": value}}, {"x": {"$lt": value}}]}).ids == []


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["900", "1.250"], "1 kaydı, 'x' alanı: '1.250' belirsiz.*decimal"),
        (["9,5", "9.5", "1.250"], "2 kaydı.*'1.250' belirsiz"),
        (["01/02/2024", "03/04/2024"], "0 kaydı.*belirsiz.*day_first"),
        (["1.2.10", "1.10.12"], "0 kaydı.*sürüm numarası"),
        (["₺90", "₺250", "$5"], r"2 kaydı.*'\$5' ile ₺ birimindeki"),
        (["500 g", "250 g", "1 kg"], "2 kaydı.*'1 kg' ile g birimindeki"),
    ],
)
def test_a_cell_that_cannot_be_placed_is_named_but_only_in_its_own_results(cells, cause):
    docs = column(*cells)
    docs.add([{"id": "öteki", "ad": "kuş", "x": None}])
    with pytest.raises(ValueError, match=cause):
        docs.search("kedi", sort="x")
    assert docs.search("kuş", sort="x").ids == ["öteki"]
    assert docs.search(facets=["x"]).facets["x"] == dict.fromkeys(cells, 1)


def test_an_ambiguous_cell_stops_a_range_only_where_its_two_readings_disagree():
    docs = column("900", "1.250")
    assert docs.search(where={"x": {"$gt": 1}}).ids == [0, 1]
    assert docs.search(where={"x": {"$gt": 100}, "id": 0}).ids == [0]
    assert docs.search("kuş", where={"x": {"$gt": 100}}).ids == []
    for where in ({"x": {"$gt": 100}}, {"x": {"$ne": 1250}}, {"$not": {"x": {"$lt": 100}}}):
        with pytest.raises(ValueError, match="belirsiz"):
            docs.search(where=where)
        with pytest.raises(ValueError, match="belirsiz"):
            docs.delete(where=where)
    assert len(docs) == 2


def test_words_among_values_follow_them_and_a_near_value_is_named():
    docs = column("sorunuz", "₺250", "-", "₺90", "anlaşmalı")
    assert cells_of(docs.search(sort="x")) == ["₺90", "₺250", "anlaşmalı", "sorunuz", "-"]
    assert cells_of(docs.search(sort="-x"))[:2] == ["₺250", "₺90"]
    docs.add([{"id": "a", "ad": "kedi", "x": "100-200 TL"}])
    with pytest.warns(UserWarning, match="'a' kaydı, 'x' alanı: '100-200 TL' sayı olarak"):
        assert cells_of(docs.search(sort="x"))[:3] == ["₺90", "₺250", "100-200 TL"]


def test_a_placeholder_is_empty_among_values_and_a_value_among_words():
    prices, stock = column("250", "yok", "n/a", None), column("var", "yok", None)
    assert prices.search(where={"x": None}).ids == [1, 2, 3]
    assert prices.search(facets=["x"]).facets["x"] == {"250": 1}
    assert stock.search(where={"x": None}).ids == [2]
    assert stock.search(facets=["x"]).facets["x"] == {"var": 1, "yok": 1}


def test_mixed_ids_and_codes_filter_and_count_by_their_spelling():
    docs = Collection([{"id": 1, "ad": "kedi", "kod": "A7"}], ["ad"])
    docs.add([{"id": "a", "ad": "kedi", "kod": 5}, {"id": "b", "ad": "kedi", "kod": True}])
    docs.add([{"id": "c", "ad": "kedi", "kod": 1}])
    assert docs.search(where={"id": [1, "a"]}).ids == [1, "a"]
    assert [docs.search(where={"kod": each}).ids for each in ("A7", 5, "5")] == [[1], ["a"], ["a"]]
    assert docs.search(facets=["kod"]).facets["kod"] == {1: 1, 5: 1, "A7": 1, "true": 1}


ODD_CELLS = [
    *(5, -5, 2.5, 10**400, Decimal("1.5"), True, "sorunuz", "n/a", "12A", "100-200", "ç" * 500),
    *(date(2024, 5, 1), datetime(2024, 5, 1, 9), "9:30", [1, "a"], {"iç": 1}, b"\x00", None),
    *("\ud800", float("inf"), float("nan"), "Mart", "evet", (), "٣", "²", "1" * 5000),
]
SEARCHES = [
    {"sort": "x"},
    {"sort": "-x", "collapse": "x"},
    {"facets": ["x"], "select": {"x": [250]}},
    {"where": {"x": {"$ne": "250"}}},
    {"where": {"x": None}},
    {"ranges": {"x": [100]}},
    {"where": {"x": {"$gt": 100}}},
]


@pytest.mark.parametrize("seed", range(20))
def test_no_write_breaks_a_working_search(seed):
    draws = Random(seed)
    docs = column(*draws.choice([[250, 90, 1200], ["₺250", "90,5", "1.200 TL"]]))
    for number, cell in enumerate(draws.sample(ODD_CELLS, 8)):
        docs.add([{"id": f"yeni{number}", "ad": "kuş", "x": cell}])
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            for request in SEARCHES:
                docs.search(**request)
            assert docs.search("kedi", **SEARCHES[-1]).ids == [0, 2]
            assert docs.search("kedi", scoring=Scoring(boosts=[Boost("x", pivot=9)])).ids == [
                2,
                0,
                1,
            ]
            assert docs.search(where={"ad": "kedi"}, sort="x").ids == [1, 0, 2]


def test_a_field_stays_known_after_its_last_record_and_after_saving(tmp_path):
    docs = Collection(
        [{"id": 1, "ad": "kedi"}, {"id": 2, "gizli": True, "yer": {"il": "Van"}}], ["ad"]
    )
    docs.delete([2])
    docs.save(tmp_path)
    for each in (docs, Collection.open(tmp_path)):
        page = each.search(where={"gizli": {"$ne": True}}, facets=["yer.il"], sort="gizli")
        assert (page.ids, page.facets) == ([1], {"yer.il": {}})
        with pytest.raises(ValueError, match=r"bilinmeyen alan: 'gizil'\. Bilinenler: 'id', 'ad'$"):
            each.search(where={"gizil": {"$ne": True}})
