"""Glossary tips, small screens and accessibility, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reader import CURSORS, FILTERS, PHONE, editor, unfold
from reader import SCORES as LESSON

PHONE_FAULTS = """async () => {
    await document.fonts.ready;
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    const all = (selector, isFaulty) => [...document.querySelectorAll(selector)]
        .filter(isFaulty).map(each => `${selector}: ${each.textContent.slice(0, 40)}`);
    const isWide = each => each.scrollWidth > each.clientWidth + 1;
    const hasCue = each => each.nextElementSibling?.matches(".scroll-cue:not([hidden])");
    const isSplitName = each => /^\\w+$/.test(each.textContent) && each.getClientRects().length > 1;
    const coversText = button => {
        const text = document.createRange();
        text.selectNodeContents(button.closest("pre").querySelector("code"));
        const [ours, its] = [button, text].map(each => each.getBoundingClientRect());
        return ours.width && ours.bottom > its.top;
    };
    return [
        ...all("html", isWide),
        ...all("div.formula", isWide),
        ...all("pre > code, .md-typeset__scrollwrap", each => isWide(each) && !hasCue(each)),
        ...all(".md-code__button", coversText),
        ...all("table code", isSplitName),
    ];
}"""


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


def test_on_a_phone_nothing_is_cut_off_without_a_cue(visit, site):
    page, faults = visit("", **PHONE), {}
    for file in site.folder.rglob("index.html"):
        page.goto(site.url + file.relative_to(site.folder).as_posix())
        unfold(page)
        if found := page.evaluate(PHONE_FAULTS):
            faults[page.url] = found
    assert faults == {}


def test_a_wide_table_keeps_its_row_labels_while_it_scrolls(visit):
    page = visit(LESSON, **PHONE)
    table = page.locator(".output:not(.live) code").filter(has_text="K-3736")
    label = table.locator(".row-label").filter(has_text="K-3736")
    before = label.bounding_box()["x"]
    assert table.evaluate("code => (code.scrollLeft = 1000, code.scrollLeft)") > 100
    assert label.bounding_box()["x"] == pytest.approx(before, abs=1)


def test_a_lesson_reads_without_javascript(visit):
    page = visit(LESSON, java_script_enabled=False)
    for part in (".katex-html", ".output", "article img", "[data-runnable] code", ".starter"):
        expect(page.locator(part).first).to_be_visible()
    expect(page.locator(".runner")).to_have_count(0)
    page.locator(".predict summary").click()
    expect(page.locator(".predict .right-option")).to_contain_text("Hiç yoktur")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize(
    "path", [LESSON, *(pytest.param(p, marks=pytest.mark.slow) for p in ("", CURSORS, FILTERS))]
)
def test_axe_finds_nothing_serious(visit, scheme, screen, path):
    page = visit(path, color_scheme=scheme, **screen)
    unfold(page)
    editor(page.locator("[data-runnable]").last).press("x")
    for option in page.locator(".options button").all()[:1]:
        option.click()
    page.wait_for_load_state("networkidle")
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert {each["id"]: each["nodes"][0]["html"] for each in serious} == {}
