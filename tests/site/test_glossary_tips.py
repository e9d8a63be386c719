"""A tip gives the right meaning or none."""

import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from bs4 import BeautifulSoup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from rendering.glossary import Terms, entries

DOCS = Path(__file__).parents[2] / "docs"
GLOSSARY = entries(str(DOCS))
NEW_LESSON = "dersler/yeni.md"


def tips(markdown, path=NEW_LESSON):
    """Each tip as "its words>its entry"."""
    terms = Terms()
    terms.glossary = GLOSSARY
    config = MkDocsConfig(config_file_path=str(DOCS.parent / "mkdocs.yml"))
    config.load_dict({"site_name": "Deneme", "plugins": []})
    config.validate()
    config.markdown_extensions = ["admonition", "tables", "pymdownx.details", terms]
    files = [File(name, "docs", "site", use_directory_urls=True) for name in (path, "sozluk.md")]
    page = Page(None, files[0], config)
    page.markdown = markdown
    page.render(config, Files(files))
    links = fromstring(f"<div>{page.content}</div>").findall(".//a[@class='term']")
    assert all(link.get("title") for link in links)
    return [f"{''.join(link.itertext())}>{link.get('href').partition('#')[2]}" for link in links]


def lesson_of(term):
    entry = next(entry for entry in GLOSSARY if entry.term == term)
    return entry.taught_in[0].partition("#")[0]


def test_every_entry_is_read_whole():
    headings = re.findall(r"^### (.+)", (DOCS / "sozluk.md").read_text("utf-8"), re.MULTILINE)
    assert [entry.term for entry in GLOSSARY if entry.english and entry.taught_in] == headings
    idf = next(entry for entry in GLOSSARY if entry.term == "ters belge sıklığı")
    assert idf.names[1:] == ["idf", "inverse document frequency", "ters doküman frekansı"]
    assert idf.taught_in == ["dersler/04-ilgililik-puanlamasi.md#bes-kitabi-siralayalim"]


@pytest.mark.parametrize("entry", GLOSSARY, ids=lambda entry: entry.term)
def test_every_term_gets_its_tip_in_its_own_lesson_once(entry):
    found = tips(f"Bir {entry.term}, bir {entry.term} daha.", lesson_of(entry.term))
    assert [tip.partition(">")[0] for tip in found] == [entry.term]


@pytest.mark.parametrize(
    "sentence",
    [
        "Sözcükleri ters sırada yazın.",
        "Formülün iki terimi var.",
        "Özet sonda duruyor.",
        "Sabah koşusu uzun sürdü.",
        "Müşteri temsilcisi, en çok puan alan notu açtı.",
        "Motorun belgesinde böyle yazıyor.",
        "Kodun bu parçası bir yargıya varmaz.",
        "Ağırlığı ikiye katlamadan önce logaritmanın tabanını seçin.",
    ],
)
def test_an_everyday_phrase_gets_no_tip_on_a_page_that_its_entry_does_not_name(sentence):
    assert tips(sentence) == []


def test_look_alikes_get_none_even_in_the_terms_own_lesson():
    assert tips("Özet en sonda.", lesson_of("sonda")) == []
    assert tips("Bu kesinlikle doğru.", lesson_of("kesinlik")) == []


@pytest.mark.parametrize("form", ["sıklığına", "sıklığıyla", "sıklığıdır", "sıklıklarının"])
def test_an_inflected_compound_is_not_taken_for_its_first_word(form):
    assert tips(f"Terim\n{form} bakın.", lesson_of("terim")) == [f"Terim\n{form}>terim-sikligi"]


def test_abbreviations_get_tips_as_they_are_spelt_and_outside_code():
    assert tips("`df`, Rr, ap, tfa ve RRF") == ["RRF>rrf"]
    assert tips("Ters belge sıklığı (idf), RR'ye, df, tf ve AP") == [
        "Ters belge sıklığı>ters-belge-sikligi",
        "idf>ters-belge-sikligi",
        "RR>ters-sira",
        "df>belge-sikligi",
        "tf>terim-sikligi",
        "AP>ortalama-kesinlik",
    ]


def test_lists_and_table_cells_get_tips_and_headings_do_not():
    page = "# BM25\n\n- derlem\n    - süzgeç\n\n| gövdeleme |\n| --- |\n| nDCG |\n"
    assert tips(page) == ["derlem>derlem", "süzgeç>suzgec", "gövdeleme>govdeleme", "nDCG>ndcg"]


def test_a_folded_box_does_not_use_up_a_tip():
    assert tips('??? note "Not"\n\n    derlem\n\nDerlem') == ["derlem>derlem", "Derlem>derlem"]


def test_an_authors_link_becomes_the_tip():
    page = "[Sırasının *tersi*](../sozluk.md#ters-sira), [filtre](../sozluk.md#suzgec) ve süzgeç"
    assert tips(page) == ["Sırasının tersi>ters-sira", "filtre>suzgec"]
    assert tips("[sözlük](../sozluk.md#terimler)") == []


def test_an_author_can_refuse_a_tip():
    page = '<span class="no-tip">Derleme *ve* sorgulama, süzgeç</span> derken derlemi'
    assert tips(page) == ["derlemi>derlem"]


def test_no_built_tip_sits_in_something_else_that_is_clicked(site):
    for file in site.folder.glob("dersler/*/index.html"):
        page = BeautifulSoup(file.read_text("utf-8"), "html.parser")
        assert page.select("a.term")
        assert page.select(":is(a, summary, .options) a.term") == []
