"""What is stored comes back whole, now and in every later release."""

import hashlib
import unicodedata
import warnings
from datetime import timedelta, timezone
from fractions import Fraction
from pathlib import Path
from random import Random
from shutil import copytree

import numpy as np
import pytest
import segment_files
from collections_seen import letter_counts, seen
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_examples import FIELDS, KEPT, RECORDS, SAVED, SYNONYMS, write_example
from segment_files import items, numbers, sections

from erisim import Collection
from erisim.datasets import town_texts
from erisim.documents.packing import packed, unpacked
from erisim.index import building
from erisim.index.folder import manifest
from erisim.text.version import ANALYSIS_VERSION


@pytest.mark.filterwarnings("ignore:.*yeniden kuruluyor")
@pytest.mark.parametrize("largest", [2000, building.LARGEST_WEIGHT])
@pytest.mark.parametrize("name", ["1", "1-vectors", "2-vectors"])
def test_every_format_opens_whole_and_the_next_save_migrates_it(
    name, largest, tmp_path, monkeypatch
):
    monkeypatch.setattr(building, "LARGEST_WEIGHT", largest)
    embedder = letter_counts if "vectors" in name else None
    folder = copytree(SAVED / name, tmp_path / name)
    afresh = Collection(KEPT, FIELDS, synonyms=SYNONYMS, typos=False, embedder=embedder)
    for _ in range(2):
        docs = Collection.open(folder, embedder=embedder, check=True)
        assert repr([hit.record for hit in docs.search("", None)]) == repr(KEPT)
        assert repr(seen(docs)) == repr(seen(afresh))
        assert docs.search("+klasör").ids == ["ş"]
        assert docs.search("", where={"yil": 1250}).ids == ["csv"]
        docs.save(folder)
        assert segment_files.manifest(folder)["version"] == 2
        assert {path.suffix for path in folder.iterdir()} == {".json", ".lock", ".segment"}


def test_the_same_changes_write_the_same_sections_on_every_platform(tmp_path):
    write_example(tmp_path, letter_counts)
    for number in range(2):
        assert sections(tmp_path, number) == sections(SAVED / "2-vectors", number)


def test_the_page_that_describes_the_format_is_enough_to_read_it(tmp_path):
    texts = ["Kara kedi", ["kedi", "kedi e-posta"], "kara"]
    records = [{"id": n, "ad": text, "yil": 2030 - 5 * (n > 0)} for n, text in enumerate(texts)]
    Collection(records, ["ad"]).save(tmp_path)
    found = sections(tmp_path)
    assert items(found["records"]) == records
    assert items(found["keys"]) == ["e", "eposta", "kara", "kara", "kedi", "posta"]
    assert items(found["spellings"]) == ["", "e-posta", "Kara", "", "", ""]
    assert items(found["lemmas"]) == ["epos", "epost", "eposta", "kara", "kara", "kedi", "posta"]
    assert items(found["column yil cells"]) == [2030, 2025]
    rising = {
        "word_starts": [0, 1, 2, 4, 5, 6],
        "field 0 starts": [0, 1, 2, 3, 4, 7, 8],
        "field 0 rows": [1, 1, 0, 2, 0, 1, 1, 1],
        "field 0 break_rows": [1],
        "column yil rows": [0, 1, 2],
        "column yil codes": [0, 1, 1],
        "column yil ranks:number": [2, 1],
    }
    plain = {
        "field 0 positions": [2, 4, 0, 0, 1, 0, 1, 3],
        "field 0 lengths": [2, 4, 1],
        "field 0 break_positions": [1],
        "field 0 line counts": [0, 1, 0],
        "field 0 line positions": [1],
        "lemma terms": [1, 1, 1, 2, 3, 4, 5],
    }
    assert {name: numbers(found[name], name in rising) for name in rising | plain} == rising | plain


def test_a_change_to_the_analysis_comes_with_a_new_analysis_version(tmp_path):
    """If this fails, raise ANALYSIS_VERSION and add the new digest; never edit an old one."""
    draws, pieces = Random(0), [*"aIıİşâe1 2.,:-/_@'’\n\u00ad\u0307²½ﬁ", "kitap", "://", "500"]
    cells = [*"120.,:/- %₺", "2026", "Mart", " TL", "evet", "yok", "ç", "Z"]
    noise = [
        {"id": n, "metin": "".join(draws.choices(pieces, k=12))}
        | {f"hücre{size}": "".join(draws.choices(cells, k=size)) for size in (1, 3, 6)}
        for n in range(2000)
    ]
    Collection([*town_texts(), *noise], ["metin"]).save(tmp_path)
    analysed = [
        (name, b"".join(block for _, block in blocks))
        for name, (_, blocks) in sorted(sections(tmp_path).items())
        if name.startswith(("keys", "spellings", "lemma", "field", "column hücre"))
    ]
    digests = {
        1: "31a678092852898ce7f7620d13753b8e029b4c7fbcf0d928b89c76afe46d0344",
        2: "7ceb68426fdff4c21a63869ea9e5802ec0d7c5b23445e3f615ce7f11bfa9a201",
    }
    assert hashlib.sha256(repr(analysed).encode()).hexdigest() == digests[ANALYSIS_VERSION]


@pytest.mark.parametrize(
    "difference", [(manifest, "ANALYSIS_VERSION", 0), (unicodedata, "unidata_version", "9.0.0")]
)
def test_an_index_that_split_words_otherwise_is_rebuilt_once(tmp_path, monkeypatch, difference):
    with monkeypatch.context() as older:
        older.setattr(*difference)
        older.setattr(building, "encoded", lambda text: "yanlış".encode())
        Collection([{"id": 1, "ad": "kedi"}], ["ad"]).save(tmp_path)
    with pytest.warns(UserWarning, match="yeniden kuruluyor") as caught:
        docs = Collection.open(tmp_path)
    assert caught[0].filename == __file__
    docs.save(tmp_path)
    with warnings.catch_warnings(action="error"):
        assert Collection.open(tmp_path).search("kedi").ids == [1]


atoms = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.floats(), st.text(), st.binary(), st.dates()),
    *(
        st.datetimes(timezones=st.sampled_from([None, timezone(timedelta(seconds=6952))])),
        st.times(),
        st.integers(-(2**65), 2**65),
        st.timedeltas(),
        st.decimals(allow_nan=False),
        st.uuids(),
    ),
)


def containers(inner):
    return st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(atoms, inner)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.recursive(atoms, containers, max_leaves=8))
def test_a_value_comes_back_with_its_type(value):
    assert repr(unpacked(packed(value))).replace(", fold=1", "") == repr(value).replace(
        ", fold=1", ""
    )


def circular():
    value = []
    value += [value, value]
    return value


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        (Fraction(1, 3), "Fraction"),
        ({"iç": [Path("a")]}, "Path"),
        (len, "builtin"),
        ("\ud800", "Unicode"),
        (np.array([None]), "object"),
        (circular(), "kendini"),
        pytest.param(10**5000, "digits", id="huge"),
    ],
)
@pytest.mark.parametrize("largest", [2000, building.LARGEST_WEIGHT])
def test_what_cannot_be_stored_is_named_before_anything_is_written(
    tmp_path, value, reason, largest, monkeypatch
):
    monkeypatch.setattr(building, "LARGEST_WEIGHT", largest)
    docs = Collection([*RECORDS, {"id": "kötü", "ek": value}], FIELDS)
    with pytest.raises(ValueError, match=f"'kötü' kaydının 'ek' alanı saklanamıyor.*{reason}"):
        docs.save(tmp_path / "dizin")
    assert list(tmp_path.iterdir()) == []
    docs.delete(["kötü"])
    docs.save(tmp_path / "dizin")
    assert len(Collection.open(tmp_path / "dizin")) == len(RECORDS)


@pytest.mark.parametrize("records", [[], [{"id": np.int64(1), "ad": None}]])
def test_a_collection_without_any_word_is_stored(tmp_path, records):
    Collection(records, ["ad"], embedder=letter_counts).save(tmp_path)
    docs = Collection.open(tmp_path, embedder=letter_counts)
    assert docs.search("kedi").ids == []
    docs.add([{"id": 2, "ad": "kedi"}])
    assert (len(docs), docs.search("kedi").ids) == (len(records) + 1, [2])
