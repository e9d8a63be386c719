"""The real cross-encoder, held to the same weights run through transformers alone."""

import pickle
import shutil
import sys
from pathlib import Path

import pytest

from checker.needs import cached, require
from erisim import Collection, KeywordIndex, Reranker, fuse
from erisim.results.reranking import DEFAULT_MODEL
from erisim.support import progress
from erisim.vector import embedding

QUESTION = "Müze ne zaman açılıyor?"
RECORDS = [
    {"id": "a", "tur": "soru", "metin": "Müze ne zaman açılıyor diye soran çok."},
    {"id": "b", "tur": "bilgi", "metin": "Müze her sabah saat dokuzda açılır."},
    {"id": "c", "tur": "bilgi", "metin": "Pazar yeri ne zaman kurulur? " * 5},
    {"id": "d", "tur": "açılıyor", "metin": "Müze her sabah saat dokuzda açılır."},
]


@pytest.fixture(scope="module")
def folder():
    require("reranker")
    return Path(cached(DEFAULT_MODEL, "config.json")).parent


@pytest.fixture(scope="module")
def rerank(folder):
    return Reranker(folder)


@pytest.fixture(scope="module")
def truth(folder):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    model = AutoModelForSequenceClassification.from_pretrained(folder)
    tokenize = AutoTokenizer.from_pretrained(folder)

    def score(text):
        pair = tokenize(QUESTION, text, truncation=True, return_tensors="pt")
        return pytest.approx(model(**pair).logits.item(), abs=1e-4)

    return score


def page_of(records, **options):
    return Collection(records, ["metin"]).search(QUESTION, **options)


@pytest.mark.filterwarnings("error::UserWarning")
def test_scores_are_the_models_and_the_rest_of_the_page_is_kept(rerank, truth, capsys):
    page = page_of(RECORDS, facets=["tur"])
    before = pickle.dumps(page)
    best = rerank(QUESTION, page, "metin")
    assert best.scores == [truth(hit.record["metin"]) for hit in best]
    assert best.scores == sorted(best.scores, reverse=True)
    assert (page.ids[0], best.ids[0]) == ("a", "b")
    assert (best.plan, best.cost, best.candidates) == ("rerank", 3, 4)
    assert (best.total, best.facets) == (4, page.facets)
    assert {hit.id: hit.snippet for hit in best} == {hit.id: hit.snippet for hit in page}
    assert page == pickle.loads(before)
    assert capsys.readouterr() == ("", "")


def test_a_score_does_not_depend_on_the_batch_that_its_text_falls_in(rerank, truth):
    records = [{"id": n, "metin": "Müze " + "açık " * n} for n in (90, 1, 300, 40, 2, 150, 41)]
    best = rerank(QUESTION, page_of(records), "metin")
    assert best.scores == [truth(hit.record["metin"]) for hit in best]
    assert len(best) == best.cost == len(records)


def test_equal_scores_rank_by_record_order(rerank):
    page = Collection(RECORDS, ["metin", "tur"]).search(QUESTION, where={"id": {"$in": ["b", "d"]}})
    assert (page.ids, rerank(QUESTION, page, "metin").ids) == (["d", "b"], ["b", "d"])


def test_it_reads_several_fields_lists_and_nested_values(rerank, truth):
    records = [{"id": 1, "ad": "Müze", "ek": {"saat": ["sabah", None, 9]}}, {"id": 2, "ad": "Müze"}]
    best = rerank(QUESTION, KeywordIndex(records, ["ad"]).search(QUESTION), ["ad", "ek.saat"])
    assert dict(zip(best.ids, best.scores, strict=True)) == {
        1: truth("Müze\nsabah\n9"),
        2: truth("Müze"),
    }


def test_a_text_too_long_for_the_model_is_read_to_its_end(rerank, truth):
    filler, answer = "Su kesildi. " * 100, f"{'Pazar yeri kuruldu. ' * 30}{RECORDS[1]['metin']}"
    records = [
        {"id": n, "metin": f"Müze. {filler}\n\n{end}"} for n, end in enumerate([filler, answer])
    ]
    best = rerank(QUESTION, page_of(records), "metin")
    assert (best.ids, best[0].score, best.cost) == ([1, 0], truth(answer), 3)
    with pytest.raises(ValueError, match="adaya yer kalmıyor"):
        rerank("müze " * 600, best, "metin")


def test_an_empty_page_stays_empty(rerank):
    assert rerank(QUESTION, page_of(RECORDS, k=0), "metin").ids == []


def test_a_terminal_gets_a_bar(rerank, monkeypatch, capsys):
    page = page_of(RECORDS)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    rerank(QUESTION, page, "metin")
    assert "adaylar okunuyor" in capsys.readouterr().err


def test_bad_input_names_its_cause(rerank):
    page = page_of(RECORDS)
    for arguments, message in [
        ((QUESTION, page, "metn"), "'metn' alanı yok.*'metin'"),
        ((QUESTION, fuse([["a", "b"]]), "metin"), "'metin' alanı yok"),
        ((QUESTION, page, []), "en az bir alan"),
        ((QUESTION, ["Bir metin."], "metin"), "aramanın sonucu"),
        ((page, QUESTION, "metin"), "sorgu metin olmalı"),
        ((" ", page, "metin"), "sorgu boş"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            rerank(*arguments)


def test_an_embedding_model_is_refused_because_its_scores_would_be_random():
    require("model")
    with pytest.raises(ValueError, match="çapraz kodlayıcı değil"):
        Reranker(embedding.DEFAULT_MODEL)


def test_a_classifier_with_several_labels_is_refused(folder, tmp_path):
    from transformers import AutoConfig, AutoModelForSequenceClassification

    tiny = {"hidden_size": 12, "intermediate_size": 12, "num_hidden_layers": 1, "num_labels": 3}
    config = AutoConfig.from_pretrained(folder, **tiny)
    AutoModelForSequenceClassification.from_config(config).save_pretrained(tmp_path)
    for file in folder.glob("tokenizer*"):
        shutil.copy(file, tmp_path)
    with pytest.raises(ValueError, match="3 puan"):
        Reranker(tmp_path)
