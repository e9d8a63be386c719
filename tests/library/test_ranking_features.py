"""The named features equal a plain scan, and ranking, paging and explain all use the same ones."""

from collections import defaultdict
from itertools import pairwise
from math import log, sqrt
from random import Random

import pytest

from erisim import Boost, Collection, KeywordIndex, Scoring
from erisim.index import building, places, profiles
from erisim.query.features import WEIGHTS
from erisim.search import matches

FIELDS = ["baslik", "metin", "etiket"]
# Each word with its lemma. Only kitap and kitapçı begin alike.
LEMMAS = {
    **{each: each for each in ["kedi", "kitap", "kitapçı", "ev", "orman", "deniz", "bulut"]},
    **{"kediler": "kedi", "kitabı": "kitap", "evde": "ev"},
}


def random_records(draws, count):
    def line(most):
        return " ".join(draws.choices(list(LEMMAS), k=draws.randint(0, most)))

    def text():
        return "\n".join(line(7) for _ in range(draws.randint(1, 4)))

    return [
        {"id": n, "baslik": line(3), "metin": text(), "etiket": [line(2), line(2)], "n": n % 5}
        for n in range(count)
    ]


def lines_of(record, field):
    texts = record[field] if isinstance(record[field], list) else [record[field]]
    return [line.split() for text in texts for line in text.split("\n") if line]


def words_of(record, field):
    return [word for line in lines_of(record, field) for word in line]


def scanned(records, record, typed):
    """Every feature of one record, for a query of words with different beginnings."""

    def idf(fits):
        df = sum(any(fits(w) for f in FIELDS for w in words_of(r, f)) for r in records)
        return log(1 + (len(records) - df + 0.5) / (df + 0.5))

    def bm25(fits):
        scores = []
        for field in FIELDS:
            mean = sum(len(words_of(r, field)) for r in records) / len(records)
            tf, length = sum(map(fits, words_of(record, field))), len(words_of(record, field))
            scores.append(tf * 2.2 / (tf + 1.2 * (0.25 + 0.75 * length / mean)))
        return idf(fits) * (0.7 * max(scores) + 0.3 * sum(scores))

    def strength(word, sought):
        is_alike = len(sought) >= 4 and word[:4] == sought[:4]
        return 1 if LEMMAS[word] == LEMMAS[sought] else 0.6 * is_alike

    found = dict.fromkeys(WEIGHTS, 0.0)
    rarity = [idf(lambda w, s=s: strength(w, s) == 1) for s in typed]
    every = [word for field in FIELDS for word in words_of(record, field)]
    held = [any(strength(w, s) == 1 for w in every) for s in typed]
    early, title, near = ([0.0] * len(typed) for _ in range(3))
    for field in FIELDS:
        words = words_of(record, field)
        hits = [
            (at, n, strength(w, s))
            for at, w in enumerate(words)
            for n, s in enumerate(typed)
            if strength(w, s)
        ]
        for at, n, own in hits:
            early[n] = max(early[n], own * 5 / (5 + at))
            title[n] = max(title[n], own / (1 + (len(words) / 12) ** 2))
        for (a, m, left), (b, n, right) in pairwise(hits):
            for each in (m, n) if m != n else ():
                near[each] += left * right / (b - a + 0.5 * (n < m))
    for line in (line for field in FIELDS for line in lines_of(record, field)):
        best = [max(strength(w, s) for w in line) for s in typed]
        value = sum(b * r for b, r in zip(best, rarity, strict=True))
        filled = sum(map(bool, best)) / len(line)
        joined = sum(max(b, t) * r for b, t, r in zip(best, title, rarity, strict=True))
        found["aynı satırda"] = max(found["aynı satırda"], value * sqrt(filled))
        found["başlık ve bir satırda"] = max(found["başlık ve bir satırda"], joined)
    for n, sought in enumerate(typed):
        found["sözcük"] += bm25(lambda w, s=sought: strength(w, s) == 1)
        found["aynen"] += bm25(lambda w, s=sought: w == s)
        found["benzer başlangıç"] += (len(sought) >= 4) * bm25(
            lambda w, s=sought: strength(w, s) > 0
        )
        found["geçiyor"] += rarity[n] * held[n]
        found["başta"] += rarity[n] * early[n]
        found["başlıkta"] += rarity[n] * title[n]
        found["yan yana"] += rarity[n] * near[n] * 2.2 / (near[n] + 1.2)
    if len(typed) > 1 and all(held):
        found["bütün sözcükler"] = max(rarity) * (0.2 + 8 / (8 + len(every)))
    return found


@pytest.mark.parametrize("seed", range(3))
def test_every_feature_equals_a_plain_scan_in_changed_and_saved_segments(
    seed, monkeypatch, tmp_path
):
    monkeypatch.setattr(building, "LARGEST_WEIGHT", 3000)
    monkeypatch.setattr(places, "WRITING_COST", 0 if seed == 1 else 10**9)
    if seed:  # Lists count as long, so their records share profiles.
        monkeypatch.setattr(profiles, "SHARED_FROM", 1)
    if seed == 2:
        monkeypatch.setattr(profiles, "NARROW_BELOW", 0)
    draws = Random(seed)
    docs = Collection(random_records(draws, 40), FIELDS)
    docs.delete(range(0, 40, 3))
    docs.save(tmp_path)
    docs, seen = Collection.open(tmp_path), defaultdict(int)
    docs.delete([1, 20])
    records = list(docs)
    for _ in range(8):
        choices = [draws.choice(each.split()) for each in ("kedi kediler", "kitabı kitapçı", "ev")]
        typed = draws.sample([*choices, "orman"], draws.randint(1, 3))
        for hit in docs.search(" ".join(typed), 8):
            expected = scanned(records, hit.record, typed)
            assert docs.explain(" ".join(typed), hit.id).features == pytest.approx(expected)
            assert hit.score == pytest.approx(sum(WEIGHTS[f] * v for f, v in expected.items()))
            for name, value in expected.items():
                seen[name] += value > 0
    assert [name for name in WEIGHTS if not seen[name]] == ["soru sözcüğü"]


@pytest.mark.parametrize("options", [{}, {"where": {"n": 1}}, {"match": "all"}])
def test_pages_follow_each_other_across_the_edge_of_the_rescored(options, monkeypatch):
    monkeypatch.setattr(matches, "RESCORED", 7)
    docs = Collection(random_records(Random(0), 120), FIELDS)
    options = options | {"scoring": Scoring(boosts=[Boost("n", pivot=2)], weights={"metin": 2})}
    everything = docs.search("kedi evde", None, **options)
    pages = [docs.search("kedi evde", 3, offset=at, **options) for at in range(0, 15, 3)]
    assert [(h.id, h.score) for page in pages for h in page] == [
        (h.id, h.score) for h in everything[:15]
    ]
    assert everything.scores == sorted(everything.scores, reverse=True)
    by_id = docs.search("kedi evde", None, sort="id", **options)
    assert {h.id: h.score for h in by_id} == {h.id: h.score for h in everything}
    for rank, hit in enumerate(everything[:15]):
        why = docs.explain("kedi evde", hit, scoring=options["scoring"])
        assert why.score == hit.score == pytest.approx(sum(part.score for part in why.parts))
        assert (why.features["başta"] > 0) == (rank < 7)


def test_a_weight_moves_only_its_feature_and_a_wrong_one_is_named():
    docs = Collection(random_records(Random(1), 30), FIELDS)
    usual = docs.explain("kedi orman", docs.search("kedi orman")[0])
    for name, weight in WEIGHTS.items():
        page = docs.search("kedi orman", None, scoring=Scoring(features={name: weight + 2}))
        score = next(hit.score for hit in page if hit.id == usual.id)
        assert score == pytest.approx(usual.score + 2 * usual.features[name])
    nothing = Scoring(features=dict.fromkeys(WEIGHTS, 0))
    page = docs.search("kedi orman", None, scoring=nothing)
    assert (page.total, set(page.scores)) == (docs.search("kedi orman").total, {0})
    with pytest.raises(ValueError, match="'basta'"):
        Scoring(features={"basta": 1})
    with pytest.raises(ValueError, match="'başta' özniteliğinin ağırlığı"):
        Scoring(features={"başta": -1})
    with pytest.raises(ValueError, match="KeywordIndex"):
        KeywordIndex([{"id": 1, "ad": "kedi"}], ["ad"]).search("kedi", scoring=nothing)


def test_a_field_of_no_weight_gives_no_points():
    docs = Collection([{"id": 1, "a": "kara kedi", "b": "orman"}], ["a", "b"])
    assert docs.search("kara kedi", scoring=Scoring(weights={"a": 0})).scores == [0]


def ranked(query, *rows):
    records = [dict(enumerate(row)) for row in rows]
    records = [
        {"id": n} | {f"f{at}": each for at, each in r.items()} for n, r in enumerate(records)
    ]
    return Collection(records, [f"f{at}" for at in range(len(rows[0]))]).search(query).ids


@pytest.mark.parametrize(
    ("query", "best_last"),
    [
        ("masa", ["Maşa", "ahşap masa"]),
        ("masa", ["Maşa", "masif ahşap, altı kişilik, yemek için masa takımı"]),
        ("cam", ["Çam sehpa", "Cam sehpa büyük boy"]),
        ("çalışma", ["çalışmalar", "calisma", "çalışma"]),
        ("çam", ["çamlar", "çam"]),
        ("kara kedi", ["kara bir ev ve kedi", "bir ev ve kara kedi"]),
        ("kara kedi", ["kedi kara", "kara kedi"]),
        ("kara kedi", ["bir ev kara\nkedi ve orman", "bir ev\nkara kedi\nve orman"]),
    ],
)
def test_a_person_would_put_them_in_this_order(query, best_last):
    assert ranked(query, *zip(best_last)) == list(range(len(best_last)))[::-1]


def test_a_title_counts_for_more_whatever_the_order_of_the_fields():
    long = "orman " * 40
    rows = [("deniz", f"kedi {long}"), ("kedi", f"deniz {long}")]
    assert ranked("kedi", *rows) == ranked("kedi", *(row[::-1] for row in rows)) == [1, 0]


@pytest.mark.parametrize("filler", ["", " orman" * 60])
@pytest.mark.parametrize("repeaters", [1, 300])
def test_all_the_words_come_before_one_word_in_every_field(filler, repeaters):
    repeated = [("Çankaya", "Çankaya", f"Çankaya{filler}")] * repeaters
    common = [("Kurtuluş Mahallesi", f"ilçe{n}", f"sokak{filler}") for n in range(2000)]
    both = ("Kurtuluş Mahallesi", "Çankaya", f"Ankara{filler}")
    assert ranked("kurtuluş çankaya", *repeated, both, *common)[0] == repeaters


def test_places_past_four_bytes_score_as_they_do_in_a_small_segment(monkeypatch):
    records = [{"id": n, "a": "x", "b": "", "c": "", "d": ""} for n in range(4200)]
    records += [{"id": "uzun", "a": "x " * 70_000 + "kara kediler", "b": "kedi", "c": "", "d": ""}]
    whole = Collection(records, [*"abcd"]).explain("kara kedi", "uzun").features
    monkeypatch.setattr(building, "LARGEST_WEIGHT", 150_000)
    assert Collection(records, [*"abcd"]).explain("kara kedi", "uzun").features == whole
    assert whole["yan yana"] > 0
