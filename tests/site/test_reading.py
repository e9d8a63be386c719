"""Searching, glossary tips, small screens and accessibility, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LESSON = "dersler/04-ilgililik-puanlamasi/"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
NEAR_THE_TOP = 3

SEARCHES = {
    "ilgililik": "04-",
    "İLGİLİLİK": "04-",
    "ILGILILIK": "04-",
    "suzgec": "09-",
    "süzgecin": "09-",
    "SÜZGEÇLER": "09-",
    "siklik": "04-",
    "sıklığı": "04-",
    "recall": "04-",
    "precision": "04-",
    "stemming": "01-",
    "budamanın": "13-",
    "govdeleme": "01-",
    "gömmenin": "07-",
    "kovali dizin": "08-",
    "melez": "11-",
    "olcek": "13-",
    "üstveri": "sozluk",
    "read_records": "api",
}


def test_search_reads_turkish(visit):
    page, missed = visit(""), {}
    box = page.locator("[data-md-component=search-query]")
    links = page.locator(".md-search-result__item > a:first-child")
    for query, wanted in SEARCHES.items():
        box.fill("")
        box.press("End")
        expect(links).to_have_count(0)
        box.fill(query)
        box.press("End")
        expect(links.first).to_be_visible()
        top = [link.get_attribute("href") for link in links.all()[:NEAR_THE_TOP]]
        if not any(f"/{wanted}" in url for url in top):
            missed[query] = top
    assert missed == {}


def test_a_term_explains_itself_on_hover_and_on_focus(visit):
    page = visit(LESSON)
    term, tip = page.locator("a.term[href$='#derlem']"), page.get_by_role("tooltip")
    term.hover()
    expect(tip).to_contain_text("belgelerin tümü")
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    term.focus()
    expect(tip).to_be_visible()


def test_a_first_tap_explains_a_term_and_a_second_opens_the_glossary(visit, site):
    page = visit(LESSON, **PHONE)
    term = page.locator("a.term[href$='#derlem']")
    term.tap()
    box = page.get_by_role("tooltip").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["viewport"]["width"]
    term.tap()
    expect(page).to_have_url(site.url + "sozluk/#derlem")


def test_no_page_scrolls_sideways_on_a_phone(visit, site):
    page, too_wide = visit("", **PHONE), []
    for file in site.folder.rglob("index.html"):
        page.goto(site.url + file.relative_to(site.folder).as_posix())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["viewport"]["width"]:
            too_wide.append(page.url)
    assert too_wide == []


def test_the_keyboard_reaches_the_editor_and_leaves_it(visit):
    page = visit("")
    page.get_by_role("link", name="Kendi belgelerinizde deneyin").focus()
    edit = page.get_by_role("button", name="Düzenle")
    for _ in range(5):
        if not edit.evaluate("button => button === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Python kodu")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Çalıştır")).to_be_focused()


def test_a_lesson_reads_without_javascript(visit):
    page = visit(LESSON, java_script_enabled=False)
    for part in (".katex-html", ".output", "article img", "[data-runnable] code"):
        expect(page.locator(part).first).to_be_visible()
    expect(page.locator(".runner")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious(visit, scheme, screen):
    page = visit(LESSON, color_scheme=scheme, **screen)
    page.evaluate("document.querySelector('details').open = true")
    page.wait_for_load_state("networkidle")
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert {each["id"]: each["nodes"][0]["html"] for each in serious} == {}
