"""Pages that the checker must pass, and their twins that it must fail."""

from textwrap import indent

import pytest

SETUP = "```python\nshare, count, name = 0.64, 6000, 'K-0078'\n```\n\n"
OUTPUT = '```text title="Çıktı"\n{}\n```\n'

FENCES = [
    "```python",
    "``` python",
    "```python ",
    "```py",
    "```Python",
    "```python3",
    '```python title="a.py"',
    '```python hl_lines="1"',
    "```{.python}",
    "``` { .python .no-copy }",
    "````python",
    "~~~python",
]
NESTS = [
    ('!!! note "Not"\n\n', "    "),
    ('??? success "Çözüm"\n\n    === "Sekme"\n\n', "        "),
    ("- Madde\n\n", "    "),
    ("", "> "),
]


def block(printed, opening="```python"):
    marks = opening[: len(opening) - len(opening.lstrip("`~"))]
    return f"{opening}\nprint(6 * 7)\n{marks}\n\n{OUTPUT.format(printed)}"


@pytest.mark.parametrize("opening", FENCES)
def test_every_spelling_of_a_fence_runs(scratch, opening):
    page = f"{block(42, opening)}\n{block(41, opening)}"
    scratch.check(page).assert_outcomes(passed=1, failed=1)


@pytest.mark.parametrize(("container", "prefix"), NESTS)
def test_nested_fences_run(scratch, container, prefix):
    blocks = indent(f"{block(42)}\n{block(41)}", prefix, lambda line: True)
    scratch.check(container + blocks).assert_outcomes(passed=1, failed=1)


@pytest.mark.parametrize(
    "prose",
    [
        "Kesinlik 0,640<!-- = share -->, yani %64<!-- = share -->.",
        "| kitap |\n| --- |\n| 6.000<!-- = count --> |",
        "İlki K-0078<!-- = name --> oldu.<!-- assert share > 0.5 -->",
        "Fark −0,36<!-- = share - 1 --> ve +0,6<!-- = share -->.",
        "Belgesine göre %10<!-- cited: README --> kadar.",
        "BM25 formülü: $x = 0{,}64$.",
    ],
)
def test_true_prose_passes(scratch, prose):
    assert scratch.check(SETUP + prose).ret == pytest.ExitCode.OK


@pytest.mark.parametrize(
    ("prose", "complaint"),
    [
        ("Kesinlik 0,641<!-- = share -->.", "the page says 0,641, but share is 0,640"),
        ("Kesinlik 0.640<!-- = share -->.", "0.640 is a whole number"),
        ("Tam 6000<!-- = count --> kitap.", "count is 6.000"),
        ("Fark 0,36<!-- = share - 1 -->.", "is −0,36"),
        ("İlki K-0079<!-- = name -->.", "name is K-0078"),
        ("Kesinlik 0,640 çıktı.", "0,640 is tied to nothing"),
        ("Payı %64 oldu.", "%64 is tied to nothing"),
        ("| a |\n| --- |\n| 0,5 |", "0,5 is tied to nothing"),
        ("Kesinlik `0.64` çıktı.", "0.64 is tied to nothing"),
        ("Formül: $x = 0{,}65$.", "is in this formula but not in the page's code"),
        ("Kesinlik 0,5<!-- = 0.5 -->.", "can never change"),
        ("Çoğu ilgisiz.<!-- assert share < 0.5 -->", "share is 0.64"),
        ("Çoğu ilgili.<!-- asert share > 0.5 -->", "assert, cited"),
        ("```python\nprint(share)\n```", "the block prints, but no"),
        ("Metin.\n\n" + OUTPUT.format("0.64"), "output"),
        (OUTPUT.format("0.64"), "it prints nothing"),
        ("```pyhton\nprint(share)\n```", "pyhton"),
        ("```\nprint(share)\n```", "fence"),
        ("```python\nprint(share)", "closed"),
        ("Metin.\n\n    print(share)", "an indented code block is never run"),
        ("![Bir şekil](drawn-by-hand.svg)", "no figure comment draws this image"),
        ("<!-- python\nhidden = 1\n-->\n```python\nhidden\n```", "NameError"),
    ],
)
def test_false_or_unchecked_content_fails(scratch, prose, complaint):
    result = scratch.check(SETUP + prose + "\n")
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    assert complaint in result.stdout.str()


def test_a_failure_gives_the_file_the_line_and_the_difference(scratch):
    result = scratch.check(f"# Başlık\n\n{block(41)}")
    result.stdout.fnmatch_lines(["*page.md, line 3*", "-41", "+42"])


def test_each_page_has_its_own_namespace(scratch):
    scratch.page.with_name("a.md").write_text(SETUP, encoding="utf-8")
    scratch.check("```python\nshare\n```\n").assert_outcomes(passed=1, failed=1)


def test_the_readme_is_checked_in_english_format(scratch):
    readme = scratch.page.parents[1] / "README.md"
    readme.write_text(SETUP + "6,000<!-- = count --> and 65%<!-- = share -->", encoding="utf-8")
    scratch.check("").assert_outcomes(passed=2, failed=1)


def test_absent_data_skips_with_a_command_unless_skips_are_failures(scratch, monkeypatch):
    monkeypatch.setenv("ERISIM_DATA", str(scratch.page.parent))
    result = scratch.check(f"{block(42)}\n<!-- needs: xquad -->\n{block(41)}", "-rs")
    result.assert_outcomes(passed=2, skipped=1)
    assert "load_xquad()" in result.stdout.str()
    scratch.check(None, "--no-skips").assert_outcomes(passed=2, failed=1)
