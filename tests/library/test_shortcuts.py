"""Every shortcut that a large collection takes gives what the plain way gives, to the last bit."""

import gc
import pickle
import re
import weakref
from collections import Counter
from functools import partial
from random import Random

import pytest
import segment_files

from erisim import Boost, Collection, Scoring
from erisim.datasets import town_queries, town_texts
from erisim.index import building, forward, holders, numbering, pieces, places, profiles
from erisim.index.file import records as stored_records
from erisim.index.vocabulary import LocalVocabulary
from erisim.results.excerpts import SNIPPET_CHARACTERS, SNIPPET_WORDS
from erisim.search import matches, profiled, summing
from erisim.support import cache

FIELDS = ["baslik", "metin"]
QUERIES = list(town_queries()[0].values())[::3]


def town():
    """Cuts of the town's texts: many records that share words, some of them compounds."""
    draws = Random(0)
    words = [word for each in town_texts() for word in each["metin"].split()]
    words[::25] = [f"e-{word}" for word in words[::25]]

    def cut(most):
        start = draws.randrange(len(words) - most)
        return " ".join(words[start : start + draws.randint(0, most)])

    return [
        {"id": n, "baslik": cut(4), "metin": [cut(20), f"{cut(9)}\n{cut(9)}"], "n": n % 7}
        for n in range(1500)
    ]


def changed_town():
    docs = Collection(town(), FIELDS)
    docs.delete(range(0, 600, 9))
    return docs


def answers(docs):
    boosted = Scoring(boosts=[Boost("n", pivot=3)], weights={"baslik": 2})
    requests = [{}, {"scoring": boosted, "offset": 4}, {"where": {"n": 2}}, {"sort": "-n"}]
    pages = [docs.search(query, **each) for query in QUERIES for each in requests]
    pages += [docs.search(f"ve {query[:-3]}", partial=True) for query in QUERIES]
    pages += [docs.search(f'baslik:bir "ve {query}" -bu') for query in QUERIES]
    pages += [docs.search(f'"{each}"') for each in ("ve bir", "bir de", "için de bir", "ve ve")]
    slips = [
        f"{head} {word}" for head in ("ve", "kasaba") for word in ("yolı", "karr", "yazd", "sonr")
    ]
    pages += map(docs.search, slips)
    starts = [f"{head} {letter}" for head in ("ve", "bir", "için ve") for letter in "abeks"]
    completions = [docs.complete(text, 30) for text in [*starts, "ve baslik:k"]]
    assert sum(map(bool, completions)) > len(starts) / 2
    return [page.to_dict() for page in pages], completions, Counter(page.plan for page in pages)


@pytest.fixture
def plain(monkeypatch):
    """The answers when every list is summed, every record scored apart and every place scanned."""
    monkeypatch.setattr(building, "LARGEST_WEIGHT", 200_000)
    monkeypatch.setattr(matches, "RESCORED", 8)
    with monkeypatch.context() as slow:
        slow.setattr(places, "WRITING_COST", 10**9)
        slow.setattr(profiled, "BITS_SHARE", 0)
        slow.setattr(holders, "BITS_SHARE", 0)
        *found, plans = answers(changed_town())
    assert set(plans) == {"exhaustive"}
    return found


def test_skipping_long_lists_changes_no_page(plain, monkeypatch):
    monkeypatch.setattr(summing, "LONG_FROM", 4)
    monkeypatch.setattr(summing, "LOOKUP_COST", 1)
    monkeypatch.setattr(summing, "SAMPLED", 40)
    *found, plans = answers(changed_town())
    assert found == plain
    assert plans["pruned"] > len(QUERIES)


@pytest.mark.parametrize(("signatures", "narrow"), [(2**17, 2**31), (2**9, 0)])
def test_records_that_share_a_profile_score_as_they_do_apart(
    plain, monkeypatch, signatures, narrow
):
    monkeypatch.setattr(profiles, "SHARED_FROM", 1)
    monkeypatch.setattr(profiles, "TF_BITS", 2 if narrow else 1)
    monkeypatch.setattr(profiles, "MOST_SIGNATURES", signatures)
    monkeypatch.setattr(profiles, "NARROW_BELOW", narrow)
    assert list(answers(changed_town())[:2]) == plain


@pytest.fixture
def reads(monkeypatch):
    """Builds forward indexes at once, and counts what is read from them."""
    monkeypatch.setattr(forward, "CHUNK", 500)
    for name, cost in {"WRITING_COST": 0, "LIST_COST": 50, "READING_COST": 1}.items():
        monkeypatch.setattr(places, name, cost)
    counts = Counter()

    def count(name):
        read = getattr(forward.ForwardIndex, name)

        def counted(*arguments):
            counts[name] += (found := read(*arguments)) is not None
            return found

        monkeypatch.setattr(forward.ForwardIndex, name, counted)

    count("of")
    count("terms_at")
    return counts


def test_a_forward_index_finds_what_a_scan_finds(plain, reads):
    docs = changed_town()
    assert list(answers(docs)[:2]) == plain
    assert min(reads["of"], reads["terms_at"]) > 10
    assert len(pickle.dumps(docs)) < 1.5 * len(pickle.dumps(changed_town()))


def test_records_that_hold_several_patterns_are_counted_as_a_plain_scan_counts_them(reads):
    draws, words = Random(0), ["aa", "bb", "cc", "dd", "ee"]

    def text():
        return " ".join(draws.choices(words, [60, 30, 1, 1, 0.1], k=draws.randint(0, 4)))

    docs = Collection([{"id": n, "a": text(), "b": [text(), text()]} for n in range(900)], [*"ab"])
    docs.delete(range(0, 900, 7))
    texts = [[f" {each} " for each in (record["a"], *record["b"])] for record in docs]
    for _ in range(40):
        docs.search("aa", where={"id": {"$lt": 9}})
    assert reads["of"]
    vocabulary = LocalVocabulary(docs._writer.searcher().table.parts)
    for _ in range(150):
        group = [draws.choices(words, k=draws.randint(1, 3)) for _ in range(draws.randint(1, 2))]
        held = [all(f" {' '.join(each)} " in "|".join(own) for each in group) for own in texts]
        assert vocabulary.holders([[tuple(zip(each)) for each in group]]) == [sum(held)]


def test_no_search_waits_for_a_whole_forward_index(reads):
    docs = Collection([{"id": n, "ad": "kedi e-posta " * 5} for n in range(100)], ["ad"])
    search = partial(docs.search, "eposta kedi", where={"id": {"$lt": 3}})
    first, searches = search().to_dict(), 1
    while not reads["of"] and searches < 20:
        assert search().to_dict() == first
        searches += 1
    assert searches == 2 * 2000 // forward.CHUNK + 2  # Two passes over 2,000 tokens.


def test_forward_indexes_stay_within_their_allowance_and_give_it_back(reads, monkeypatch):
    gc.collect()
    monkeypatch.setattr(cache, "_reserved", {})
    monkeypatch.setattr(cache, "SHARED_BYTES", 2**13)

    def is_read(docs):
        reads.clear()
        assert all(docs.search("kedi", 1) for _ in range(6))
        return reads["of"] > 0

    records = [{"id": n, "ad": "kedi " * 10} for n in range(100)]  # 2,800 bytes: room for one.
    first, second = Collection(records, ["ad"]), Collection(records, ["ad"])
    assert (is_read(first), is_read(second)) == (True, False)
    del first
    assert is_read(second)


def test_a_dropped_collection_is_freed_whatever_its_caches_hold(tmp_path):
    Collection(town(), FIELDS).save(tmp_path)
    docs = Collection.open(tmp_path)
    docs.add([{"id": "yeni", "baslik": "kedi", "n": 1}])
    answers(docs), docs.within({"n": 1}).search("ve", facets=["n"], collapse="n")
    searcher = docs._writer.searcher()
    segments = [part.segment for part in searcher.table.parts]
    held = [searcher, searcher.table, segments[0].file, segments[0].shelf.column("n"), *segments]
    held = list(map(weakref.ref, held))
    del docs, searcher, segments
    gc.collect()
    assert [each() for each in held] == [None] * len(held)


def test_an_addition_does_not_make_old_segments_read_their_lists_again(monkeypatch):
    docs = Collection(town(), FIELDS)
    before, sizes, sorted_tokens = docs.search("belediye ve"), [], profiles._sorted_tokens

    def noting(patterns, fields, only, documents):
        sizes.append(documents)
        return sorted_tokens(patterns, fields, only, documents)

    monkeypatch.setattr(profiles, "_sorted_tokens", noting)
    docs.add([{"id": "yeni", "baslik": "belediye ve"}])
    after = docs.search("belediye ve")
    assert (set(sizes), after.total) == ({1}, before.total + 1)
    assert after.to_dict() == Collection(list(docs), FIELDS).search("belediye ve").to_dict()


@pytest.mark.parametrize("slot_bits", [2, 17])
def test_pieces_are_numbered_as_a_dictionary_numbers_them(slot_bits, monkeypatch):
    monkeypatch.setattr(numbering, "TABLE_FROM", 0)
    monkeypatch.setattr(numbering, "SLOT_BITS", slot_bits)
    draws, numbers, known = Random(0), numbering.Numbering([b"\xff"]), {b"\xff": 0}
    stems = [b"a" * size for size in (0, 6, 7, 8, 14, 15, 16, 17)]
    ends = [b"", b"\0", b"\xff", b"b", b"\x1c", b"!"]
    for _ in range(200):
        parts = [stems, ends, ends, [b" ", b"  ", b"\t", b"\r\n", b"\v\f", b""]]
        data = b"".join(draws.choice(each) for each in parts * draws.randint(0, 30))
        expected = [known.setdefault(piece, len(known)) for piece in data.split()]
        assert numbers.of(data).tolist() == expected


def test_any_space_parts_words_and_only_a_broken_word_joins_them(monkeypatch):
    monkeypatch.setattr(pieces, "BYTES_AT_ONCE", 30)
    spaces = [each for each in map(chr, range(0x3001)) if each.isspace()]
    texts = [f"kara{space}kedi" for space in spaces] + ["kara ke- \r\n\tdi\xa0ev", ["kara", "kedi"]]
    docs = Collection([{"id": n, "ad": text} for n, text in enumerate(texts)], ["ad"])
    assert sorted(docs.search('"kara kedi"', None).ids) == list(range(len(texts) - 1))
    for hit in docs.search("kedi", None):
        ((start, end),) = hit.snippet.marks
        assert re.sub(r"[-\s]", "", hit.snippet.text[start:end]) == "kedi"


@pytest.mark.parametrize("seed", range(3))
def test_a_snippet_grows_right_and_left_in_turn_until_nothing_fits(seed):
    draws = Random(seed)
    for _ in range(60):
        longest = draws.choice([3, 15, 30, 120])
        words = ["z" * draws.randint(1, longest) for _ in range(draws.randint(0, 70))]
        words.insert(low := draws.randint(0, len(words)), "kedi")
        high, size = low + 1, 0
        while size != (size := high - low):
            for wider in (lambda a, b: (a, b + 1), lambda a, b: (a - 1, b)):
                first, stop = wider(low, high)
                fits = first >= 0 and stop <= len(words) and stop - first <= SNIPPET_WORDS
                if fits and len(" ".join(words[first:stop])) <= SNIPPET_CHARACTERS:
                    low, high = first, stop
        (hit,) = Collection([{"id": 1, "ad": " ".join(words)}], ["ad"]).search("kedi")
        assert hit.snippet.text.strip("…") == " ".join(words[low:high])


def test_records_compressed_with_a_dictionary_open_whole_and_leave_no_deleted_text(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(stored_records, "SHARING_FROM", 1000)
    records = [each | {"not": "çok gizli söz " * 9 * (each["n"] == 3)} for each in town()]
    Collection(records, FIELDS).save(tmp_path)
    sections = segment_files.sections(tmp_path)
    assert segment_files.items(sections["records"]) == records
    assert b"gizli s" in sections["records dictionary"][1][0][1]
    docs = Collection.open(tmp_path)
    assert list(docs) == records
    assert list(pickle.loads(pickle.dumps(docs))) == records
    docs.delete(where={"n": 3})
    docs.save(tmp_path)
    assert "records dictionary" in segment_files.sections(tmp_path)
    assert b"gizli s" not in segment_files.everything(tmp_path)


def test_a_damaged_dictionary_is_named_before_any_record_is_shown(tmp_path, monkeypatch):
    monkeypatch.setattr(stored_records, "SHARING_FROM", 1000)
    Collection(town(), FIELDS).save(tmp_path)
    (path,) = tmp_path.glob("*.segment")
    data = bytearray(path.read_bytes())
    data[data.index(segment_files.sections(tmp_path)["records dictionary"][1][0][1]) + 500] ^= 1
    path.write_bytes(data)
    with pytest.raises(ValueError, match=f"{path.name} bozuk"):
        Collection.open(tmp_path).get(7)
