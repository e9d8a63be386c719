"""Files as people save them read the same as clean ones, or get a message that names the cause."""

import json
import unicodedata
from datetime import date
from pathlib import Path

import pytest
from user_files import ids_passing, in_scratch_folder, saved  # noqa: F401

from erisim import Boost, Collection, KeywordIndex, Scoring, read_records

BOOKS = [{"id": "007", "ad": "Çalıkuşu", "yil": "1922"}, {"id": "b", "ad": "Işık", "yil": "987"}]
CSV = "id,ad,yil\n007,Çalıkuşu,1922\nb,Işık,987\n"
JSON_LINES = "".join(json.dumps(book, ensure_ascii=False) + "\n" for book in BOOKS)
CLEAN = {
    "a.csv": CSV,
    "a.tsv": CSV.replace(",", "\t"),
    "a.json": json.dumps(BOOKS, ensure_ascii=False, indent=1),
    "a.jsonl": JSON_LINES,
}


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", "\n \n\n"),
        str.rstrip,
    ],
    ids=["clean", "byte-order mark", "CRLF", "CR", "empty lines", "no final newline"],
)
def test_every_format_reads_the_same(name, change):
    assert read_records(saved(name, change(CLEAN[name]))) == BOOKS
    assert read_records(saved(name.upper(), change(CLEAN[name]))) == BOOKS


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", ", "),
        CSV.replace("\n", ",,\n"),
        CSV.replace("\n", "\n,,\n"),
        CSV.replace("id,ad,yil", " id ,\xa0ad, yil "),
        "sep=;\r\n" + CSV.replace(",", ";"),
        '\ufeff"id";"ad";"yil"\r\n"007";"Çalıkuşu";"1922"\r\n;;\r\n"b";"Işık";"987"\r\n',
    ],
    ids=["semicolons", "tabs", "spaces", "empty columns", "empty rows", "header", "sep", "quoted"],
)
def test_spreadsheet_habits_read_as_the_clean_file(text):
    assert read_records(saved("a.csv", text)) == BOOKS


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ('"bir\r\n\r\niki"', "bir\n\niki"),
        ('"a;b ""c"""', 'a;b "c"'),
        ("a, b, c", "a, b, c"),
        ('12" plak', '12" plak'),
        ("a\u2028b\x0cc", "a\u2028b\x0cc"),
        ("NA", "NA"),
        ("", ""),
        pytest.param("uzun" * 100_000, "uzun" * 100_000, id="very long"),
    ],
)
def test_cells_stay_as_typed(typed, cell):
    records = read_records(saved("a.csv", f"ad;raf\n{typed};007\n"))
    assert records == [{"id": "1", "ad": cell, "raf": "007"}]


def test_records_without_an_id_are_numbered_and_none_is_dropped():
    records = read_records(saved("a.csv", "ad\nkedi\n\nkedi\n# not\n"))
    assert [(r["id"], r["ad"]) for r in records] == [("1", "kedi"), ("2", "kedi"), ("3", "# not")]


@pytest.mark.parametrize(("column", "options"), [("ID", {}), ("kod", {"id_field": "kod"})])
def test_another_column_can_hold_the_id(column, options):
    (record,) = read_records(saved("a.csv", f"{column},ad\n007 ,kedi\n"), **options)
    assert record["id"] == "007"


def test_a_decomposed_header_is_found_by_its_usual_spelling():
    (record,) = read_records(saved("a.csv", unicodedata.normalize("NFD", "özet\nkedi\n")))
    assert record["özet"] == "kedi"


def test_a_year_column_filters_and_boosts_as_numbers():
    records = read_records(saved("a.csv", "ad;yil\nkedi;987\nkedi;\nkedi;2020 \nkedi;1999\n"))
    recent = Scoring(boosts=[Boost("yil", pivot=5, origin=2024)])
    assert ids_passing(records, {"yil": {"$gte": 1000, "$lt": 2020}}) == ["4"]
    assert KeywordIndex(records, ["ad"]).search("kedi", scoring=recent).ids == ["3", "4", "1", "2"]


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("-12,5", -12.5),
        ("0.125", 0.125),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1.234.567", 1234567),
        ("1,25E+01", 12.5),
        ("1.234E+03", 1234),
        ("5e-05", 0.00005),
    ],
)
def test_a_number_with_one_reading_needs_no_option(cell, number):
    records = read_records(saved("a.csv", f"ad;fiyat\nkedi;5\nkedi;{cell}\n"))
    assert ids_passing(records, {"fiyat": number}) == ["2"]


@pytest.mark.parametrize("cell", ["12 adet", "1.2.3", "1e999999999"])
def test_a_cell_that_only_looks_like_a_number_is_said_and_stops_nothing(cell):
    records = read_records(saved("a.csv", f"ad;fiyat\nkedi;{cell}\nkedi;5,5\n"))
    with pytest.warns(UserWarning, match="'fiyat' alanında sayı olarak okunamayan"):
        assert ids_passing(records, {"fiyat": {"$gt": 2}}) == ["2"]
    with pytest.warns(UserWarning, match=rf"a\.csv, 2\. satır, 'fiyat'.*{cell}"):
        assert Collection(records, ["ad"]).search(sort="fiyat").ids == ["2", "1"]


def test_a_files_order_of_day_and_month_holds_whatever_a_filter_hides():
    records = read_records(saved("a.csv", "ad;tur;gun\nkedi;a;01/02/2026\nkedi;b;30/06/2026\n"))
    assert ids_passing(records, {"tur": "a", "gun": {"$gte": "2026-02-01"}}) == ["1"]


@pytest.mark.parametrize(
    "text",
    [
        '{"data": [{"id": 1.0, "ad": "a"}, {"id": 2, "ad": "b"}], "errors": [], "tags": ["x"]}',
        '{"ok": 1, "result": {"total": 2, "rows": [{"id": 1, "ad": "a"}, {"id": 2, "ad": "b"}]}}',
    ],
)
def test_the_one_list_of_records_in_an_envelope_is_read(text):
    records = read_records(saved("a.json", text))
    assert repr(records) == repr([{"id": 1, "ad": "a"}, {"id": 2, "ad": "b"}])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"r": {"fields": [{}], "records": [{}]}}', "r.fields, r.records"),
        ("a.json", '{"id": 1, "yorumlar": [{"ad": "a"}]}', "tek bir kayıt da olabilir"),
        ("a.csv.gz", "\x1f", "sıkıştırılmış"),
    ],
)
def test_an_envelope_that_is_not_plain_is_named(name, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_records(saved(name, text))


@pytest.mark.parametrize("cell", ["1.234", "1,234"])
def test_an_ambiguous_number_is_refused_until_the_decimal_mark_is_given(cell):
    path, where = saved("a.csv", f"ad;fiyat\nkedi;5\nkedi;{cell}\n"), {"fiyat": {"$gt": 2}}
    with pytest.raises(ValueError, match=rf"a\.csv, 3\. satır, 'fiyat'.*{cell}.*decimal="):
        ids_passing(read_records(path), where)
    for mark in ".,":
        expected = ["1"] if mark in cell else ["1", "2"]
        assert ids_passing(read_records(path, decimal=mark), where) == expected


def test_an_ambiguous_date_is_refused_until_the_order_is_given():
    path = saved("a.csv", "ad;gun\nkedi;01/02/2024\nkedi;02/01/2024\n")
    february = {"gun": {"$gte": date(2024, 2, 1)}}
    with pytest.raises(ValueError, match=r"a\.csv, 2\. satır, 'gun'.*day_first="):
        ids_passing(read_records(path), february)
    assert ids_passing(read_records(path, day_first=True), february) == ["1"]
    assert ids_passing(read_records(path, day_first=False), february) == ["2"]


@pytest.mark.parametrize("options", [{"day_first": "evet"}, {"quoted": '"'}, {"sheet": "Sayfa1"}])
def test_an_option_that_cannot_apply_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read_records(saved("a.csv", CSV), **options)


@pytest.mark.parametrize("encoding", ["windows-1254", "utf-16"])
@pytest.mark.parametrize("name", CLEAN)
def test_another_encoding_must_be_named(name, encoding):
    path = saved(name, CLEAN[name], encoding)
    with pytest.raises(ValueError, match=rf'{name}, \d\. satır.*encoding="{encoding}"'):
        read_records(path)
    assert read_records(path, encoding=encoding) == BOOKS


@pytest.mark.parametrize("title", ["Kitap listesi\n", "Kitap listesi,,\n", "Kitaplar, 2024\n\n"])
def test_a_title_above_the_header_is_refused_until_skipped(title):
    path = saved("a.csv", title + CSV)
    with pytest.raises(ValueError, match=r"a\.csv, \d\. satır.*skip_lines="):
        read_records(path)
    assert read_records(path, skip_lines=1) == BOOKS


def test_an_ambiguous_delimiter_is_refused_until_given():
    path = saved("a.csv", "ad,soyad;yil\nAli,Kaya;1990\n")
    with pytest.raises(ValueError, match=r"a\.csv.*delimiter="):
        read_records(path)
    assert read_records(path, delimiter=";") == [{"id": "1", "ad,soyad": "Ali,Kaya", "yil": "1990"}]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", CSV + "c,Eksik\n", "4. satır: 2 hücre.*3 sütun"),
        ("a.csv", CSV + "c,Fazla, virgül,2000\n", "4. satır: 4 hücre.*3 sütun"),
        ("a.csv", CSV + 'c,"iki\nsatır",1\nd\n', "6. satır: 1 hücre"),
        ("a.csv", CSV + 'c,"Açık,2000\nd,Yutulan,2001\n', "4. satır: tırnak"),
        ("a.csv", CSV + CSV, "4. satır: sütun adları yineleniyor"),
        ("a.csv", CSV + "b,Yine,2000\n", "3. satır.*4. satır"),
        ("a.csv", CSV + ",Kimliksiz,2000\n", "4. satır: 'id'"),
        ("a.csv", "ad,ad\na,b\n", "1. satır: 'ad'"),
        ("a.csv", "ad,,yil\na,b,c\n", "2. satır: 2. sütun"),
        ("a.csv", "ad,yil\n", "kayıt yok"),
        ("a.csv", "", "kayıt yok"),
        ("a.json", '[\n{"ad": 1},\n{ad: 2}]', "3. satır, 2. karakter"),
        ("a.json", '{"ad": "kedi"}', "kayıt listesi"),
        ("a.json", '[{"ad": 1}, 5]', "2. kayıt"),
        ("a.json", '[{"ad": 1, "ad": 2}]', "'ad' anahtarı"),
        ("a.jsonl", JSON_LINES + "\n{bozuk\n", "4. satır"),
        ("a.jsonl", JSON_LINES + '{"ad": "kedi"}\n', "3. satır: 'id'"),
        ("a.jsonl", JSON_LINES + '{"ad": 1, "ad": 2}\n', "3. satır.*'ad' anahtarı"),
        pytest.param("a.json", "[" * 100_000, "iç içe", id="deep JSON"),
        ("a.odt", "", r"'\.odt'.*'\.csv'.*'\.xlsx'.*'\.json'.*'\.html'.*'\.pdf'.*'\.docx'"),
        ("a.doc", "", r"\.docx olarak kaydedin"),
    ],
)
def test_a_broken_file_is_named_with_the_place_and_the_cause(name, text, cause):
    with pytest.raises(ValueError, match=f"{name}.*{cause}"):
        read_records(saved(name, text))


def test_a_missing_file_is_named():
    with pytest.raises(FileNotFoundError, match=r"yok\.csv"):
        read_records("yok.csv")


@pytest.mark.parametrize(("names", "given"), [(["a.csv"], "a.csv"), (["n/a.txt", "n/b.md"], "n")])
def test_two_gibibytes_are_refused_unread(names, given, monkeypatch):
    for name in names:
        with saved(name, "").open("wb") as sparse:
            sparse.truncate(2**31 // len(names))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda *_, **__: pytest.fail("the file was opened"))
        with pytest.raises(ValueError, match="2 GiB"):
            read_records(given)
    for name in names:
        Path(name).unlink()
