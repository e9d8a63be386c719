"""The lexicon says what simplemma says, and only the first use on a machine pays for it."""

import os
import subprocess
import sys
from importlib.metadata import version
from random import Random

import pytest
from simplemma.strategies.dictionaries import StreamDictionaryFactory

from erisim import Collection
from erisim.text import lexicon
from erisim.text.lemmas import lemmas
from erisim.text.spelling import key_of

FIRST_SEARCH = """
import sys
from erisim import Collection
docs = Collection([{"id": 1, "ad": "deri koltuğu"}], ["ad"])
print(docs.search("koltuk").ids, "simplemma" in sys.modules)
"""


def run(program, cache, *arguments):
    environment = os.environ | {"ERISIM_CACHE": str(cache), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.check_output(command, env=environment, text=True).strip()


def test_a_sample_of_forms_has_simplemmas_lemma_and_the_file_names_its_version():
    assert f"-{version('simplemma')}-" in lexicon.FILE_NAME
    theirs = StreamDictionaryFactory().get_dictionary("tr")
    letters = set("abcçdefgğhıijklmnoöprsştuüvyzqwxâîû")
    draws = Random(0)
    forms = [form for form in theirs if draws.random() < 0.003 and letters.issuperset(form)]
    pairs = [(form, theirs[form]) for form in forms if len(theirs[form]) > 1]
    assert len(pairs) > 3000
    for form, lemma in pairs:
        found = lexicon.entries(key_of(form))
        assert {key_of(each.form) for each in found} <= {key_of(form)}
        assert (form, lemma) in [(e.form, e.lemma) for e in found] or not lemma.isalpha()


@pytest.mark.parametrize("key", ["", "a" * 80, "zzzzz", "=ol", "ol\nolan", "猫", "ol 2653"])
def test_what_is_no_word_has_no_entry(key):
    assert lexicon.entries(key) == ()


@pytest.mark.parametrize(
    "words",
    [
        "hak hakkı haklar hakkını",
        "resim resmi resimler resmini",
        "giriş girişi girişler",
        "soru sorunun sorular",
        "kâğıt kağıt KAĞITLAR kagidi",
        "buzdolabı buzdolabına buzdolapları",
        "sonnot sonnotlar sonnotlarımızda",
        "pdf pdfler",
        "şekersiz şekersizler",
    ],
)
def test_the_forms_of_one_word_share_a_lemma(words):
    assert set.intersection(*(set(lemmas(word)) for word in words.split()))


@pytest.mark.parametrize(
    "words",
    [
        "kadın kar kasa kartı",
        "şeker şekersiz",
        "tuz tuzluk",
        "olmak ölmek",
        "dizi dizin",
        "konusu konuşmak",
        "aldı altta",
        "muş y",
    ],
)
def test_other_words_share_none(words):
    found = [each for word in words.split() for each in lemmas(word)]
    assert len(found) == len(set(found))


def test_opening_an_index_does_not_touch_the_lexicon(tmp_path):
    Collection([{"id": 1, "ad": "deri koltuğu"}], ["ad"]).save(tmp_path / "index")
    program = "import sys, erisim; print(erisim.Collection.open(sys.argv[1]).search().ids)"
    assert run(program, tmp_path / "cache", tmp_path / "index") == "[1]"
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_the_cache_is_built_once_mended_when_damaged_and_optional(tmp_path):
    path = tmp_path / "cache" / lexicon.FILE_NAME
    assert [run(FIRST_SEARCH, path.parent) for _ in range(2)] == ["[1] True", "[1] False"]
    assert list(path.parent.iterdir()) == [path]
    whole = path.read_bytes()
    assert whole == lexicon.content()
    path.write_bytes(whole[:-9000] + bytes(9000))
    assert (run(FIRST_SEARCH, path.parent), path.read_bytes()) == ("[1] True", whole)
    assert run(FIRST_SEARCH, path / "not a folder") == "[1] True"
