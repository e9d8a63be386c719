"""What a reader takes away: the notebooks, and the wheel that they import."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient

from checker.needs import require

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [*sorted(DOCS.glob("dersler/*.md")), DOCS / "kendi-belgeleriniz.md"]


def notebook_of(site, page):
    return nbformat.read(site.folder / page.relative_to(DOCS).with_suffix(".ipynb"), 4)


def printed(notebook):
    texts = [
        output.text
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.get("name") == "stdout"
    ]
    return "".join(texts).split()


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_notebook_prints_what_its_page_does(site, page, tmp_path):
    if "<!-- needs: model" in page.read_text(encoding="utf-8"):
        require("xquad")
        require("model")
    notebook = notebook_of(site, page)
    nbformat.validate(notebook)
    published = printed(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert published
    assert printed(notebook) == published


@pytest.mark.parametrize("page", [PAGES[3], PAGES[8]], ids=lambda page: page.stem)
def test_the_wheel_runs_a_lesson_outside_the_checkout(site, page, tmp_path):
    with ZipFile(next(site.folder.glob("assets/python/erisim-*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    notebook = notebook_of(site, page)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    code.append(f"import erisim; assert erisim.__file__.startswith({str(tmp_path)!r})")
    (tmp_path / "lesson.py").write_text("\n".join(code), encoding="utf-8")
    command, environment = [sys.executable, "lesson.py"], os.environ | {"PYTHONUTF8": "1"}
    output = subprocess.check_output(command, cwd=tmp_path, env=environment)
    assert output.decode().split() == printed(notebook)
