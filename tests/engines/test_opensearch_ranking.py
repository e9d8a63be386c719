"""The scores of typed text on a server, held to Collection's."""

from random import Random

import numpy as np
import pytest

from benchmarks.relevance import PLAIN, mistyped
from checker.needs import require
from erisim import Collection, Scoring, evaluate
from erisim.datasets import load_help
from erisim.engines.opensearch import rescoring, texts, weighing
from erisim.engines.opensearch.texts import RecordTexts
from erisim.query.features import EXACT, QUESTION_WORD, SAME_BEGINNING, WEIGHTS, WORD
from erisim.query.tree import Lemma, Prefix

FIELDS, SYNONYMS = ["baslik", "metin"], [["klasör", "dizin"], ["kreş", "gündüz bakımevi"]]
VOCABULARY = ["kitap", "kitabı", "kitapçı", "masa", "maşa", "klasör", "dizin", "hakkı", "kreş"]
QUERIES = ["kitap masa", "hak ne kreş", "klasör +masa -hakkı", "baslik:kitabı kreş", '"kitap masa"']
BY_FREQUENCY = {WORD, QUESTION_WORD, EXACT, SAME_BEGINNING}


def random_records(count):
    draws = Random(0)

    def line():
        return " ".join(
            draws.choices([*VOCABULARY, "ne", "gündüz bakımevi"], k=draws.randint(1, 4))
        )

    return [
        {
            "id": n,
            "baslik": draws.choice([line(), line(), None]),
            "metin": draws.choice([f"{line()}\n\n{line()}", [line(), "", line()]]),
            "tur": draws.choice("abcdefghijklmnopqrstuvwxyz"),
            "raf": draws.choice([1, 2]),
        }
        for n in range(count)
    ]


def pair_of(engines, records, fields=FIELDS):
    docs = Collection(records, fields, synonyms=SYNONYMS)
    (words := engines.words(fields, shards=2, synonyms=SYNONYMS)).add(docs)
    return docs, words


def only(feature, **more):
    return Scoring(features=dict.fromkeys(WEIGHTS, 0) | {feature: 1}, **more)


def scores(engine, query, **options):
    return {hit.id: hit.score for hit in engine.search(query, None, **options)}


@pytest.fixture(scope="module")
def few(engines):
    return pair_of(engines, random_records(rescoring.RESCORED))


@pytest.fixture(scope="module")
def many(engines):
    return pair_of(engines, random_records(4 * rescoring.RESCORED))[1]


@pytest.mark.parametrize("feature", sorted(WEIGHTS.keys() - BY_FREQUENCY))
def test_a_feature_that_needs_no_mean_length_is_collections(few, feature):
    scoring, total = only(feature, weights={"baslik": 2}), 0
    for query in QUERIES:
        expected, found = (scores(each, query, scoring=scoring) for each in few)
        assert found == pytest.approx(expected, rel=1e-5), query
        total += sum(found.values())
    assert total > 0


@pytest.mark.parametrize("feature", sorted(BY_FREQUENCY))
def test_with_fields_of_one_length_so_is_a_feature_that_counts_words(engines, feature):
    # The server measures length in terms; each of these words has as many as the others.
    draws, vocabulary = Random(0), ["deniz", "denize", "denizci", "klasör", "hangi", "kitap"]
    records = [
        {"id": n, **{name: " ".join(draws.choices(vocabulary, k=3)) for name in FIELDS}}
        for n in range(20)
    ]
    both = pair_of(engines, records)
    scoring, distinct = only(feature, weights={"baslik": 2}), set()
    for query in ("hangi deniz", 'deniz "kitap klasör"'):
        expected, found = (scores(each, query, scoring=scoring) for each in both)
        assert found == pytest.approx(expected, rel=1e-4), query
        distinct.update(found.values())
    assert len(distinct) > 2


def test_a_word_with_several_terms_of_one_slot_is_counted_once(engines):
    both = pair_of(engines, [{"id": 1, "metin": "hakkı"}], ["metin"])
    expected, found = (scores(each, "hakkı", scoring=only(WORD)) for each in both)
    assert found == pytest.approx(expected, rel=1e-5)


def test_both_words_once_beat_one_word_in_every_field(engines):
    fields = ["mahalle", "ilce", "adres"]
    records = [
        {"id": "biri", **dict.fromkeys(fields, "Çankaya")},
        {"id": "ikisi", "mahalle": "Kurtuluş", "ilce": "Çankaya", "adres": "Gül Sokak"},
        *({"id": n, "mahalle": "Kurtuluş", "ilce": "Efeler", "adres": "Yol"} for n in range(20)),
    ]
    assert pair_of(engines, records, fields)[1].search("kurtuluş çankaya").ids[0] == "ikisi"


@pytest.mark.parametrize(
    "options", [{}, {"collapse": "tur"}, {"match": "all"}, {"select": {"raf": 1}}, {"sort": "raf"}]
)
def test_pages_follow_one_another_across_the_last_rescored_result(many, options):
    whole = many.search("kitap masa", None, **options)
    pages = [many.search("kitap masa", 11, offset=at, **options) for at in range(0, len(whole), 11)]
    assert [hit for page in pages for hit in page] == list(whole)
    assert len(set(whole.ids)) == whole.total == many.search("kitap masa", 0, **options).total > 11
    if "sort" not in options:
        assert whole.scores == sorted(whole.scores, reverse=True)


def test_the_results_that_are_rescored_are_the_first_that_are_shown(many):
    found = scores(many, "kitap masa", scoring=only("başta"), select={"raf": 1})
    assert sum(map(bool, found.values())) == rescoring.RESCORED < len(found)


def test_features_that_do_not_fit_the_clause_limit_change_no_match(few, monkeypatch):
    full = [scores(few[1], query) for query in QUERIES]
    monkeypatch.setattr(weighing, "MOST_CLAUSES", 0)
    for query, expected in zip(QUERIES, full, strict=True):
        found = scores(few[1], query)
        assert found.keys() == expected.keys()
        assert found != expected


@pytest.mark.parametrize("count", [6, 12, 30])
def test_compounds_and_units_fit_the_clause_limit_beside_the_largest_filter(engines, count):
    typed = [each for n in range(1, 8) for each in (f"{n},5lt", "buz", "dolabı", f"{n}00", "ml")]
    text = " ".join(f"{n},5lt {n},5 lt {n}00ml {n}00 ml buzdolabı buz dolabı" for n in range(1, 8))
    fields = [*FIELDS, "a", "b"]
    (words := engines.words(fields)).add([{"id": 1, "n": 0, **dict.fromkeys(fields, text)}])
    where = {"$or": [{"n": {"$gte": -n, "$lt": 1 - n}} for n in range(249)]}
    for options in ({}, {"match": "all"}, {"sort": "n", "collapse": "n", "facets": ["n"]}):
        assert words.search(" ".join(typed[:count]), where=where, **options).total == 1


def test_words_are_placed_by_line_and_a_phrase_stays_in_its_list_item():
    cells = ["Kara\n\nkediler kütüp-\nhanede", None, ["kara", "kedi e-posta"]]
    text = RecordTexts([{"metin": each} for each in cells], "metin")

    def pairs(found):
        return np.transpose(found).tolist()

    assert text.lengths.tolist() == [3, 0, 4]
    assert pairs(text.line_starts()) == [[0, 1], [2, 1]]
    assert pairs(text.places((("kara",), (Lemma("kedi"),)))) == [[0, 0]]
    assert pairs(text.places(((Prefix("kutuphan"), "eposta"),))) == [[0, 2], [2, 2]]
    assert pairs(text.places((("posta",), ("kara",)))) == []


def test_only_the_beginning_of_a_huge_field_is_read():
    cells = ["kedi " * 10**6, ["kedi"] * 10**5]
    text = RecordTexts([{"metin": each} for each in cells], "metin")
    assert text.lengths.tolist() == [texts.READ_CHARACTERS // len("kedi ")] * 2


@pytest.mark.slow
def test_it_ranks_the_help_pages_as_well_as_collection(engines):
    require("help")
    pages, (queries, qrels) = load_help("tuning")
    asked, draws = dict(list(queries.items())[::8]), Random(1)
    judged = {q: qrels[q] for q in asked}
    (words := engines.words(FIELDS, shards=2)).add(docs := Collection(pages, FIELDS))
    for typed in (str, lambda text: text.translate(PLAIN), lambda text: mistyped(text, draws)):
        written = {q: typed(text) for q, text in asked.items()}
        local, remote = (
            evaluate(judged, {q: each.search(t) for q, t in written.items()}, ["RR@10"])["RR@10"]
            for each in (docs, words)
        )
        assert remote == pytest.approx(local, abs=0.02)
