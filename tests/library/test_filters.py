"""The filter language that both indexes share, held to a plain scan."""

import operator
import random
import unicodedata
from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pytest

from erisim import KeywordIndex, VectorIndex

RANGES = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}
VALUES = {
    "dil": ["tr", "en", "de"],
    "etiket": ["a", "b", "c", "d"],
    "yil": [-1, 0, 1.5, 2, 3, 10],
    "gun": [date(2023, 12, 31), date(2024, 1, 1), date(2024, 2, 29)],
}


@pytest.fixture(params=["keyword", "vector"])
def searcher(request):
    """Builds an index in which every record matches, with scores that differ."""

    def build(fields):
        records = [{"id": n, "ad": "kedi " * (1 + n % 3), **f} for n, f in enumerate(fields)]
        if request.param == "keyword":
            index, query = KeywordIndex(records, ["ad"]), "kedi"
        else:
            index, query = VectorIndex(records, [[1, n % 3] for n in range(len(records))]), [1, 2]
        return lambda where, k=None: index.search(query, k, where=where)

    return build


def random_fields(draw):
    fields = {name: draw.choice([*values, None]) for name, values in VALUES.items()}
    fields["etiket"] = draw.sample(VALUES["etiket"], draw.randint(0, 3))
    return {name: value for name, value in fields.items() if draw.random() < 0.9}


def random_filter(draw, depth):
    if depth and draw.random() < 0.7:
        parts = [random_filter(draw, depth - 1) for _ in range(draw.randint(1, 3))]
        negated = random_filter(draw, depth - 1)
        return draw.choice([{"$and": parts}, {"$or": parts}, {"$not": negated}])
    return {name: random_test(draw, name) for name in draw.sample([*VALUES], draw.randint(1, 2))}


def random_test(draw, name):
    one, some = draw.choice([*VALUES[name], None]), draw.sample(VALUES[name], draw.randint(0, 2))
    tests = [{"$eq": one}, {"$ne": one}, {"$in": some}, {"$nin": some}, {"$all": [one, *some]}]
    if name in ("yil", "gun") and draw.random() < 0.6:
        bounds = {
            op: draw.choice(VALUES[name]) for op in draw.sample([*RANGES], draw.randint(1, 3))
        }
        return bounds | draw.choice([{}, {}, {"$ne": one}])
    return draw.choice([one, some, *tests])


def passes(fields, where):
    def clause(name, test):
        if name == "$not":
            return not passes(fields, test)
        if name in ("$and", "$or"):
            return (all if name == "$and" else any)(passes(fields, part) for part in test)
        if not isinstance(test, dict):
            test = {"$in" if isinstance(test, list) else "$eq": test}
        return all(holds(fields.get(name), op, wanted) for op, wanted in test.items())

    return all(clause(name, test) for name, test in where.items())


def holds(value, op, wanted):
    if op in RANGES:
        return value is not None and RANGES[op](value, wanted)
    cells = (value or [None]) if isinstance(value, list) else [value]
    present = [each in cells for each in (wanted if isinstance(wanted, list) else [wanted])]
    return all(present) if op == "$all" else any(present) == (op in ("$eq", "$in"))


@pytest.mark.parametrize("seed", range(3))
def test_a_filter_keeps_what_a_plain_scan_keeps_and_changes_no_score(searcher, seed):
    draw = random.Random(seed)
    search = searcher([random_fields(draw) for _ in range(30)])
    everything = search(None)
    assert len(everything) == 30
    for _ in range(150):
        where = random_filter(draw, depth=2)
        expected = [hit for hit in everything if passes(hit.record, where)]
        assert list(search(where)) == expected, where


@pytest.mark.parametrize(("wanted", "ids"), [("tr", [1, 3]), ("fr", [])])
def test_a_narrow_filter_is_not_padded(searcher, wanted, ids):
    search = searcher([{"dil": dil} for dil in ("en", "tr", "en", "tr", "de")])
    assert search({"dil": wanted}, k=4).ids == ids


def test_a_filter_edited_in_place_is_not_answered_from_the_cache(searcher):
    search, where = searcher([{"yil": 1}, {"yil": 2}]), {"yil": {"$in": [1]}}
    assert search(where).ids == [0]
    where["yil"]["$in"][0] = 2
    assert search(where).ids == [1]


@pytest.mark.parametrize(
    ("passing", "failing", "test"),
    [
        (2**63 + 1, 2**63, {"$gt": 2**63}),
        ("007", "7", "007"),
        (2020, 2021, "2020"),
        (True, False, "true"),
        (5, "beş", 5),
        ("₺250", "₺90", {"$gt": "100"}),
        ("10", "9", {"$gt": 9}),
        ("1.234,5", "1,5", {"$gt": 1000}),
        (Decimal("0.1"), Decimal("0.2"), 0.1),
        (np.int32(3), np.float32("nan"), {"$gte": np.float64(3)}),
        (True, False, True),
        (np.array(["a", "b"]), ("a",), "b"),
        (unicodedata.normalize("NFD", "türkçe "), "turkce", "türkçe"),
        (" ", 0, None),
        ("02.01.2024", "2024-02-01", {"$lt": date(2024, 1, 15)}),
        (datetime(2024, 1, 2, 23, 59), date(2024, 1, 3), date(2024, 1, 2)),
        ([1, 5], [1, 9], {"$gt": 3, "$lt": 7}),
        ("True", "False", True),
        ("YANLIŞ", "DOĞRU", False),
        (np.float32(4.7), np.float32(4.6), {"$gte": 4.7}),
        (np.float32(4.7), np.float32(4.8), {"$lte": np.float32(4.7)}),
        ("30/06/2026 22:08:44", "01/07/2026 00:00:00", date(2026, 6, 30)),
        ("01/02/2026", "30/06/2026", date(2026, 2, 1)),
        ("01/02/2026", "06/30/2026", date(2026, 1, 2)),
        ("31.12.2024 14:30", "31.12.2024 14:29", {"$gte": datetime(2024, 12, 31, 14, 30)}),
        ("12/31/2024 2:30 PM", "12/31/2024 2:30 AM", {"$gt": datetime(2024, 12, 31, 12)}),
        ("5 Şubat 2024", "5 MAYIS 2024", {"$lt": "2024-03-01"}),
        (np.datetime64("2024-05-01T10:00", "ns"), np.datetime64("NaT"), date(2024, 5, 1)),
        ("2024-05-01T23:30:00-05:00", "2024-05-01T23:30:00", date(2024, 5, 2)),
        ("2024-05-01 03:00", "2024-05-01 00:00", datetime(2024, 5, 1, tzinfo=UTC)),
    ],
)
def test_values_are_compared_by_meaning(searcher, passing, failing, test):
    assert searcher([{"x": failing}, {"x": passing}])({"x": test}).ids == [1]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/02/2024", "03/04/2024"], r"0 kaydı.*'01/02/2024' belirsiz.*day_first"),
        (["30/06/2024", "06/30/2024", "01/02/2024"], r"2 kaydı.*belirsiz"),
    ],
)
def test_a_date_is_never_guessed(searcher, cells, cause):
    with pytest.raises(ValueError, match=cause):
        searcher([{"gun": cell} for cell in cells])({"gun": {"$gt": date(2024, 1, 15)}})


def test_a_dotted_name_reaches_into_nested_values(searcher):
    van, mus = {"il": "Van", "kod": 65}, {"il": "Muş", "kod": 49}
    search = searcher([{"adres": van}, {"adres": [mus, van]}, {"adres": mus}, {"adres": "yok"}])
    assert sorted(search({"adres.il": "Van"}).ids) == [0, 1]
    assert sorted(search({"adres.kod": {"$lt": 50}}).ids) == [1, 2]
    assert search({"adres.il": None}).ids == [3]
    with pytest.raises(ValueError, match=r"'adres\.ilce'.*'adres\.il', 'adres\.kod'"):
        search({"adres.ilce": "Erciş"})


def test_a_record_changed_after_indexing_changes_no_result(searcher):
    fields = [{"etiket": ["a"], "adres": {"il": ["Van"]}}, {"etiket": ["b"]}]
    search = searcher(fields)
    fields[0]["etiket"][0], fields[0]["adres"]["il"][0] = "b", "Muş"
    search(None)[0].record["etiket"] = ["c"]
    assert search({"etiket": "b"}).ids == [1]
    assert search({"etiket": "a", "adres.il": "Van"}).ids == [0]


@pytest.mark.parametrize(
    ("where", "error", "cause"),
    [
        ({"lisan": "tr"}, ValueError, "'lisan'.*'dil', 'yil'"),
        ({"$or": [{"dil": "tr"}, {"lisan": []}]}, ValueError, "'lisan'"),
        ({"yil": {"$between": 1}}, ValueError, r"'\$between'.*'\$gte'"),
        ({"dil": {"$in": "tr"}}, TypeError, r"\$in bir liste"),
        ({"$or": {"dil": "tr"}}, TypeError, r"\$or bir liste"),
        ({"yil": {"$gt": "iki bin"}}, TypeError, "'yil'.*sayı"),
        ({"yil": {"$gt": "2.000"}}, ValueError, "'yil'.*iki türlü"),
        ({"dil": {}}, ValueError, "'dil'.*boş"),
        ({"dil": {"$all": []}}, ValueError, r"\$all boş"),
        ({"$and": []}, ValueError, r"\$and boş"),
        ({"$or": [{"dil": "en"}, {}]}, ValueError, "süzgeç boş"),
        ({"yil": {"$gt": float("nan")}}, TypeError, "'yil'.*nan"),
        ({"dil": {"$gt": 1}}, ValueError, "'dil' alanının hiçbir hücresi sayı değil"),
        ("dil = tr", TypeError, "sözlük"),
    ],
)
def test_bad_filters_name_the_cause(searcher, where, error, cause):
    with pytest.raises(error, match=cause):
        searcher([{"dil": "tr", "yil": 2020}])(where)
