"""Many segments, in memory, as bytes or mapped, answer as one does, and little of them is read."""

import copy
import pickle
import sys
import tracemalloc
from collections import Counter
from random import Random
from shutil import rmtree
from types import SimpleNamespace

import pytest
from collections_seen import letter_counts, seen

from erisim import Collection, Phrase, passages
from erisim.datasets import town_queries, town_texts, zipf_corpus
from erisim.index import building, changing, profiles, sorted_texts
from erisim.index.file import blocks, layout, sequences
from erisim.index.folder import blobs
from erisim.search import summing
from erisim.support.cache import SHARED_BYTES, Cache, SharingCache

FIELDS = ["baslik", "metin"]


@pytest.fixture
def _tiny(monkeypatch):
    """Every size that decides where a segment or a block ends, so small that all edges occur."""
    monkeypatch.setattr(building, "LARGEST_WEIGHT", 20_000)
    monkeypatch.setattr(blobs, "MAPPED_FROM", 0)
    monkeypatch.setattr(changing, "HASHES_AT_ONCE", 3)
    monkeypatch.setattr(summing, "LONG_FROM", 2)
    monkeypatch.setattr(profiles, "SHARED_FROM", 2)
    for name in ("INTS_PER_BLOCK", "BYTES_PER_BLOCK", "VECTORS_PER_BLOCK"):
        monkeypatch.setattr(sequences, name, 200 if name[0] != "V" else 7)
    for module in (sorted_texts, layout):
        monkeypatch.setattr(module, "TEXTS_PER_BLOCK", 16)


def shop():
    draws = Random(0)
    return [
        record
        | {"yil": draws.choice([1, 2, 3, 10, 2.5, None]), "grup": draws.choice([*"abcdefg", None])}
        | {"gun": f"2026-0{draws.randint(1, 9)}-1{draws.randint(0, 9)}", "yer": {"il": "Van"}}
        for record in town_texts()
    ]


def answers(docs):
    requests = [
        {"sort": ["grup", "-gun"], "offset": 7},
        {"sort": "-yil", "collapse": "grup", "facets": ["tur"], "ranges": {"yil": [2, 4]}},
        {"where": {"yil": {"$gte": 2}}, "match": "all", "partial": True},
        {"k": 3, "select": {"grup": ["a", "b", "c"]}},
    ]
    queries = list(town_queries()[0].values())[::5]
    pages = [docs.search(query, **each).to_dict() for query in queries for each in requests]
    return pages, [docs.complete(query[:1], 60) for query in queries], seen(docs), list(docs)


@pytest.mark.parametrize("embedder", [None, letter_counts])
def test_many_segments_answer_as_one_before_and_after_saving(embedder, tmp_path, request):
    records = shop()
    kept = [each for row, each in enumerate(records) if row % 9]
    expected = answers(Collection(kept, FIELDS, embedder=embedder))
    request.getfixturevalue("_tiny")
    docs = Collection(iter(records), FIELDS, embedder=embedder)
    docs.save(tmp_path)
    docs.delete([each["id"] for each in records[::9]])
    docs.save(tmp_path, purge=False)
    assert len(list(tmp_path.glob("*.segment"))) > 4
    opened = Collection.open(tmp_path, embedder=embedder)
    assert answers(pickle.loads(pickle.dumps(opened))) == expected
    opened.save(tmp_path)
    assert answers(opened) == expected


@pytest.mark.usefixtures("_tiny")
def test_one_call_is_checked_and_applied_across_its_segments():
    records = [{"id": n, "ad": "kedi " * 200} for n in range(100)]
    docs = Collection(records[:50], ["ad"])
    with pytest.raises(ValueError, match=r"23 kimliği iki kez.*records\[23\] ve records\[100\]"):
        docs.add(iter([*records, {"id": 23}]))
    with pytest.raises(TypeError, match=r"records\[100\], 'ad' alanı metin değil"):
        docs.add(iter([*records, {"id": "x", "ad": {"iç": 1}}]))
    with pytest.raises(ValueError, match="bilinmeyen alan: 'özet'"):
        Collection(iter(records), ["ad", "özet"])
    assert len(Collection(iter([{"id": "x", "özet": "a"}, *records]), ["ad", "özet"])) == 101

    def parts(word, count):
        return passages([{"id": "b", "ad": f"{word} uyur. " * count}], "ad")

    with pytest.raises(ValueError, match="iki ayrı sürümünün"):
        docs.add([parts("kuş", 900)[0], *records, parts("at", 900)[1]])
    assert list(docs) == records[:50]
    docs.add(parts("kuş", 9000))
    docs.add([*records[30:], *parts("at", 6000)])
    assert list(docs) == [*records, *parts("at", 6000)]


def test_ids_whose_hashes_collide_stay_apart():
    first, second = "plumless", "buckeroo"  # The best-known CRC-32 collision.
    docs = Collection([{"id": first, "ad": "kedi"}], ["ad"])
    assert (docs.get(second), docs.delete([second])) == (None, 0)
    docs.add([{"id": second, "ad": "kuş"}])
    assert [docs.get(each)["ad"] for each in (first, second)] == ["kedi", "kuş"]


@pytest.mark.usefixtures("_tiny")
@pytest.mark.parametrize("platform", [sys.platform, "win32", "emscripten"])
def test_an_open_collection_keeps_answering_while_its_folder_is_saved_over_and_removed(
    platform, tmp_path, monkeypatch
):
    monkeypatch.setattr(blobs, "sys", SimpleNamespace(platform=platform))
    if platform != sys.platform:
        monkeypatch.delattr(blobs, "mmap")
    (original := Collection(shop(), FIELDS)).save(folder := tmp_path / "dizin")
    first, second = Collection.open(folder), Collection.open(folder)
    Collection([{"id": 1, "ad": "kedi"}], ["ad"]).save(folder, overwrite=True)
    assert answers(first) == answers(original)
    rmtree(folder)
    copy.copy(second).save(folder)
    assert list(Collection.open(folder, check=True)) == shop()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folders = {}
    for size in (2000, 20_000):
        records = [
            each | {"tur": f"t{n % 20}", "fiyat": n * 7919 % size, "ad": f"kelebek{'abc'[n % 3]}"}
            for n, each in enumerate(zipf_corpus(size)[0])
        ]
        Collection(records, ["ad", "metin"]).save(folder := tmp_path_factory.mktemp("dizin"))
        folders[size] = folder
    return folders


@pytest.mark.parametrize(
    "first_call",
    [
        len,
        lambda docs: docs.get(1234),
        lambda docs: docs.search("s5000 s7000"),
        lambda docs: docs.search("kelbeeka"),
        lambda docs: docs.search(facets=["tur"]),
        lambda docs: docs.search("s1", sort="-fiyat", where={"fiyat": {"$lt": 900}}),
        lambda docs: docs.search(k=0, where={"tur": "t3"}).total,
        lambda docs: docs.add([{"id": 1234, "ad": "kedi"}]),
        lambda docs: docs.within({"tur": "t3"}).complete("s123"),
    ],
)
def test_a_first_call_decodes_a_few_blocks_and_only_the_records_that_it_shows(
    saved, first_call, monkeypatch
):
    decoded, expanded = Counter(), blocks.Blocks.expanded

    def counting(self, number):
        decoded[self.name] += 1
        return expanded(self, number)

    monkeypatch.setattr(blocks.Blocks, "expanded", counting)
    first_call(docs := Collection.open(saved[20_000]))
    assert decoded["records"] <= 10
    used = decoded.total()
    list(docs)
    assert used < decoded["records"] / 4


def test_opening_and_a_first_page_hold_a_small_share_of_the_folder(saved):
    Collection.open(saved[2000]).search("s5000 kelbeeka", facets=["tur"], sort="fiyat")
    tracemalloc.start()
    try:
        docs = Collection.open(saved[20_000])
        opened = tracemalloc.get_traced_memory()[1]
        assert docs.search("s5000")
        searched = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    size = sum(path.stat().st_size for path in saved[20_000].iterdir())
    assert (opened < size / 10, searched < size / 2) == (True, True)


def test_records_from_a_generator_are_never_all_in_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(building, "LARGEST_WEIGHT", 400_000)

    def peak(size):
        tracemalloc.start()
        try:
            docs = Collection(
                ({"id": n, "ad": "kedi", "ek": f"{n:4000}"} for n in range(size)), ["ad"]
            )
            assert docs.search("kedi").total == size
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3000) < 3000 * 4000 / 3


def test_a_full_cache_keeps_what_is_still_asked_for_and_stays_within_its_size():
    cache = Cache(100)
    cache.put("sık", "değer", 10)
    for number in range(50):
        cache.put(number, number, 10)
        assert cache.get("sık") == "değer"
    held = [number for number in range(50) if cache.get(number) is not None]
    assert held == list(range(50 - len(held), 50))
    assert 5 <= len(held) <= 9


def test_large_caches_share_one_allowance_however_many_there_are():
    caches = [SharingCache(SHARED_BYTES) for _ in range(16)]
    for cache in caches:
        for number in range(200):
            cache.put(number, number, 2**20)
    held = sum(cache.get(number) is not None for cache in caches for number in range(200))
    assert SHARED_BYTES / 4 < held * 2**20 <= SHARED_BYTES


@pytest.mark.parametrize("length", [126, 127, 128, 2**15 - 1, 2**15, 2**18])
def test_a_phrase_at_the_end_of_a_text_of_any_length_is_found_and_stops_there(length, tmp_path):
    long = {"id": "uzun", "ad": "a " * (length - 2) + "kara kedi"}
    records = [*({"id": n, "ad": "kara"} for n in range(4100)), long, {"id": "son", "ad": "a kuş"}]
    (docs := Collection(records, ["ad"])).save(tmp_path)
    (merged := Collection.open(tmp_path)).delete(range(1))
    merged.save(tmp_path)
    for each in (docs, Collection.open(tmp_path), merged):
        found = [each.search(f'"{words}"').ids for words in ["a a a a a", "a kara kedi", "kedi a"]]
        assert found == [["uzun"], ["uzun"], []]
        assert each.search(Phrase("kedi kuş", gap=10**30)).ids == []
