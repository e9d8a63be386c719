"""Generates a notebook from each lesson, lab and how-to, and puts a download link on its page."""

import json
import re
from base64 import b64encode
from pathlib import Path, PurePosixPath
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import urljoin

import jupytext
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from markup import Fence, scan, without_comments

Cell = dict[str, Any]

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

_ADMONITION = re.compile(r'^ *(?:!!!|\?\?\?\+?) \w+ "(.*)"$', re.MULTILINE)
_LINK = re.compile(r"(?<=\]\()([\w./-]+\.(?:md|py))(?=[#)])")
_FIGURE = re.compile(r"(?<=\]\()[\w./-]+\.svg(?=\))")


def on_files(files: Files, config: MkDocsConfig) -> None:
    site = config.site_url or f"http://{config.dev_addr}/"
    for file in [file for file in files if _is_downloadable(file)]:
        cells = _cells(file)
        for cell in cells:
            if cell["cell_type"] == "markdown":
                cell["source"] = _with_full_links(cell["source"], file, files, site)
        content = json.dumps(_notebook(cells), ensure_ascii=False, indent=1)
        files.append(File.generated(config, _notebook_path(file), content=content))


def on_page_content(html: str, page: Page, **_: object) -> str:
    if not _is_downloadable(page.file):
        return html
    address = f"../{PurePosixPath(_notebook_path(page.file)).name}"
    link = f'<a href="{address}" download>Jupyter defteri olarak indir</a>'
    return html.replace("</h1>", f'</h1><p class="download">{link}</p>', 1)


def lesson_cells(markdown: str, folder: Path) -> list[Cell]:
    text = re.sub(r"(?s)\A---\n.*?\n---\n", "", without_comments(markdown))
    cells: list[Cell] = []
    position = 0
    for fence in (piece for piece in scan(text) if isinstance(piece, Fence)):
        if fence.kind == "python":
            cells += _prose(text[position : fence.start], folder)
            cells.append(_code(fence.body.rstrip()))
            if fence.indent:  # A solution: the notebook opens with it folded.
                cells[-1]["metadata"] = {"jupyter": {"source_hidden": True}}
        elif fence.kind == "output":
            cells[-1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": fence.body}]
        else:
            continue
        position = fence.end
    return cells + _prose(text[position:], folder)


def _is_downloadable(file: File) -> bool:
    return bool(
        re.fullmatch(r"dersler/.*\.md|defterler/.*\.py|kendi-belgeleriniz\.md", file.src_uri)
    )


def _notebook_path(file: File) -> str:
    return str(PurePosixPath(file.src_uri).with_suffix(".ipynb"))


def _cells(file: File) -> list[Cell]:
    if file.src_uri.endswith(".md"):
        cells = lesson_cells(file.content_string, Path(str(file.abs_src_path)).parent)
    else:
        cells = [dict(cell) for cell in jupytext.reads(file.content_string, "py:percent").cells]
    setup = get_relative_url("kurulum.md", file.src_uri)
    note = f"Bu defter `erisim` paketini kullanır; bkz. [Kurulum]({setup}#defterler)."
    return [{"cell_type": "markdown", "metadata": {}, "source": note}, *cells]


def _code(source: str) -> Cell:
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


def _prose(text: str, folder: Path) -> list[Cell]:
    text = re.sub(r"(?m)^(?:    )+", "", _ADMONITION.sub(r"**\1**", text)).strip()
    cell: Cell = {"cell_type": "markdown", "metadata": {}}

    def attach(found: re.Match[str]) -> str:
        file = folder / found[0]
        if not file.exists():  # The build reports the broken link on the page itself.
            return found[0]
        picture = {"image/svg+xml": b64encode(file.read_bytes()).decode()}
        cell.setdefault("attachments", {})[file.name] = picture
        return f"attachment:{file.name}"

    cell["source"] = _FIGURE.sub(attach, text)
    return [cell] if text else []


def _with_full_links(text: str, source: File, files: Files, site: str) -> str:
    """A downloaded notebook has no neighbours, so its links lead back to the site."""

    def address(found: re.Match[str]) -> str:
        target = files.get_file_from_path(normpath(join(dirname(source.src_uri), found[0])))
        page = PurePosixPath(target.src_uri).with_suffix("") if target else None
        return urljoin(site, f"{page}/".removesuffix("index/")) if page else found[0]

    return _LINK.sub(address, text)


def _notebook(cells: list[Cell]) -> dict[str, Any]:
    numbered = [{**cell, "id": f"hucre-{number}"} for number, cell in enumerate(cells)]
    return {
        "cells": numbered,
        "metadata": {"kernelspec": KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
