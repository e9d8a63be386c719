"""Real embedding models, their prompts and limits, and what a failed load says."""

import json
import re
import shutil
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from checker.needs import E5, cached, require
from erisim import Embedder, Reranker, passages
from erisim.support.models import REVISIONS
from erisim.vector import embedding

either_class = pytest.mark.parametrize("make", [Embedder, Reranker])


@either_class
def test_without_the_extra_it_says_what_to_install(make, monkeypatch, pytestconfig):
    project = tomllib.loads(pytestconfig.inipath.read_text(encoding="utf-8"))["project"]
    (requirement,) = project["optional-dependencies"]["model"]
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(ModuleNotFoundError, match=re.escape(f'pip install "{requirement}"')):
        make()


def test_a_model_in_a_folder_embeds_by_meaning(monkeypatch, capsys):
    require("model")
    embed = Embedder(Path(cached(embedding.DEFAULT_MODEL, "modules.json")).parent)
    monkeypatch.setattr(embedding, "BATCH", 2)  # The third text starts a new batch.
    vectors = embed(iter(["Borudan su sızıyor", "Fatura ödeme", "Su kaçağı var"]))
    leak, bill, query = vectors
    assert vectors.shape == (3, 384)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1], abs=1e-5)
    assert query @ leak > query @ bill
    assert embed.count_tokens("su " * 200) > embed.max_tokens == 128
    assert capsys.readouterr().out == ""
    with pytest.raises(TypeError, match="liste"):
        embed("tek metin")
    with pytest.raises(ValueError, match="metin yok"):
        embed([])
    with pytest.raises(TypeError, match=r"texts\[1\] metin olmalı"):
        embed(["su", None])


@either_class
def test_only_the_default_models_revision_is_pinned(make, monkeypatch):
    library = Mock()
    library.SentenceTransformer = library.CrossEncoder = loader = Mock(side_effect=RuntimeError)
    monkeypatch.setitem(sys.modules, "sentence_transformers", library)
    for arguments in [{}, {"revision": "main"}, {"model": "baska/model"}]:
        with pytest.raises(OSError, match="yüklenemedi"):
            make(**arguments)
    pinned, *others = (call.kwargs["revision"] for call in loader.call_args_list)
    assert re.fullmatch("[0-9a-f]{40}", pinned)
    assert pinned == REVISIONS[loader.call_args_list[0].args[0]]
    assert others == ["main", None]


@either_class
def test_a_failed_load_says_what_to_check(make, tmp_path):
    require("model")
    for model, options, message in [
        ("yok/model", {}, r"'yok/model'.*HF_HUB_OFFLINE.*hf download yok/model.*Asıl hata"),
        (tmp_path, {}, r"klasöründeki model yüklenemedi.*config\.json"),
        (tmp_path / "yok", {}, "klasörü yok"),
        ("./yok", {}, "klasörü yok"),
        (tmp_path, {"revision": "main"}, "klasörün sürümü yoktur"),
        (None, {}, "ad ya da klasör"),
    ]:
        with pytest.raises((OSError, TypeError, ValueError), match=message):
            make(model, **options)


@pytest.mark.parametrize("prompts", ["query: ", {"query": None}, {"passage": "passage: "}])
def test_bad_prompts_are_refused(prompts):
    with pytest.raises((TypeError, ValueError), match=r"prompts.*'document'"):
        Embedder(prompts=prompts)


@pytest.fixture(scope="module")
def e5_folder():
    require("e5")
    return Path(cached(E5)).parent


@pytest.fixture(scope="module")
def truth(e5_folder):
    """The recipe on the model's card: the mean of the last layer, through transformers alone."""
    from transformers import AutoModel, AutoTokenizer

    model, tokenize = AutoModel.from_pretrained(e5_folder), AutoTokenizer.from_pretrained(e5_folder)

    def vector(text):
        mean = model(**tokenize(text, return_tensors="pt")).last_hidden_state[0].mean(0)
        return pytest.approx((mean / mean.norm()).tolist(), abs=1e-5)

    return vector


def check_prompts(embed, truth, query, document):
    assert embed(["water leak"], query=True)[0].tolist() == truth(query + "water leak")
    assert embed(["water leak"])[0].tolist() == truth(document + "water leak")
    assert embed(["water leak"])[0].tolist() != truth("other: water leak")


def test_e5_gets_the_prompts_that_only_its_card_mentions(truth, e5_folder):
    check_prompts(Embedder(E5), truth, "query: ", "passage: ")
    check_prompts(Embedder(e5_folder, prompts={"document": ""}), truth, "query: ", "")


def test_the_identity_names_a_fixed_revision_and_loads_the_same_model(
    truth, e5_folder, monkeypatch
):
    from huggingface_hub.constants import HF_HUB_CACHE

    commit = Path(HF_HUB_CACHE, "models--intfloat--e5-small-v2", "refs", "main").read_text()
    prompts = {"query": "ask: ", "document": "passage: "}
    saved = json.dumps(Embedder(E5, revision="main", prompts={"query": "ask: "}).identity)
    again = Embedder(**json.loads(saved))
    assert again.identity == {"model": E5, "revision": commit, "prompts": prompts}
    assert again.identity == json.loads(saved)
    check_prompts(again, truth, "ask: ", "passage: ")

    monkeypatch.chdir(e5_folder.parent)
    local = Embedder(e5_folder.name, prompts=prompts).identity
    assert local == {"model": str(e5_folder), "revision": None, "prompts": prompts}


@pytest.mark.parametrize(
    ("settings", "query", "document"),
    [
        ({}, "", ""),
        ({"prompts": {"query": "ask: ", "passage": "read: "}}, "ask: ", "read: "),
        ({"prompts": {"all": "text: "}, "default_prompt_name": "all"}, "text: ", "text: "),
    ],
)
def test_prompts_come_from_a_models_settings(settings, query, document, truth, e5_folder, tmp_path):
    folder = shutil.copytree(e5_folder, tmp_path / "model")
    (folder / "config_sentence_transformers.json").write_text(json.dumps(settings))
    check_prompts(Embedder(folder), truth, query, document)


@pytest.mark.parametrize("query", [False, True])
@pytest.mark.parametrize("setting", ["max_seq_length", "own"])
def test_no_word_goes_unread_unless_asked(e5_folder, monkeypatch, setting, query):
    embed = Embedder(E5)
    if setting == "own":
        setting = "query_length" if query else "document_length"
    monkeypatch.setattr(embed._model[0], setting, 16)
    monkeypatch.setattr(embedding, "BATCH", 1)
    assert embed.max_tokens == (512 if setting == "query_length" else 16)
    unread = []
    for count in range(9, 15):
        texts = ["water " * count + last for last in ("cat", "dog")]
        unread.append(np.array_equal(*embed(texts, query=query, truncate=True)))
        assert (len(embed.windows(texts[0], query=query)) > 1) == unread[-1]
        assert not np.array_equal(*embed(texts, query=query))
    assert set(unread) == {False, True}


def test_a_long_text_is_the_weighted_mean_of_its_windows(e5_folder, truth, monkeypatch):
    embed = Embedder(E5)
    monkeypatch.setattr(embed._model, "max_seq_length", 16)
    first, second = "The water pipe in the kitchen has been leaking.", "Pay the bill online."
    assert embed.windows(f"{first} {second}") == [first, second]
    mean = sum(len(text) * np.array(truth(f"passage: {text}").expected) for text in (first, second))
    short, long = embed(["water leak", f"{first} {second}"])
    assert short.tolist() == truth("passage: water leak")
    assert long == pytest.approx(mean / np.linalg.norm(mean), abs=1e-5)
    records = [{"id": 1, "metin": "water " * 50 + "a-b" * 50}]
    parts = passages(records, "metin", embed.max_tokens, length=embed.count_tokens)
    assert {len(embed.windows(part["metin"])) for part in parts} == {1}


def test_a_model_stored_in_half_precision_runs_in_full_on_a_processor(e5_folder, tmp_path):
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(str(e5_folder)).bfloat16().save(str(tmp_path))
    embed = Embedder(tmp_path)
    if embed._model.device.type == "cpu":
        assert np.linalg.norm(embed(["water leak"])) == pytest.approx(1, abs=1e-5)
