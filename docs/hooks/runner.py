"""Marks the blocks that can run in a browser, and publishes the code that they need there."""

import ast
import hashlib
import io
import json
import sys
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from flit_core.wheel import make_wheel_in
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

import runtime
from markup import Comment, Fence, scan

FOLDER = "assets/python"
BUNDLED = ("snowballstemmer", "tabulate")
IN_BROWSER = {"erisim", "numpy", *BUNDLED, *sys.stdlib_module_names} - {"sqlite3"}

_BLOCK = '<div class="language-python highlight"'
_OUTPUT = '<div class="language-text highlight"><span class="filename">Çıktı</span>'


def runs_in_browser(markdown: str) -> bool:
    pieces = list(scan(markdown))
    if any(isinstance(piece, Comment) and piece.keyword == "needs" for piece in pieces):
        return False
    blocks = [piece.body for piece in pieces if isinstance(piece, Fence) and piece.kind == "python"]
    return bool(blocks) and all(_imports(block) <= IN_BROWSER for block in blocks)


def on_files(files: Files, config: MkDocsConfig) -> None:
    with TemporaryDirectory() as scratch:
        pyproject = Path(config.config_file_path).with_name("pyproject.toml")
        wheel = make_wheel_in(pyproject, Path(scratch)).file
        archives = {wheel.name: wheel.read_bytes(), "dependencies.zip": _dependencies()}
    for name, content in archives.items():
        files.append(File.generated(config, f"{FOLDER}/{name}", content=content))
    hosted = sorted(runtime.FOLDER.glob("*"))
    for file in hosted:
        address = f"{FOLDER}/{runtime.FOLDER.name}/{file.name}"
        files.append(File.generated(config, address, abs_src_path=str(file)))
    manifest = {
        "pyodide": f"{runtime.FOLDER.name}/" if hosted else runtime.CDN,
        "numpy": next((file.name for file in hosted if file.suffix == ".whl"), "numpy"),
        # The hash keeps a browser from running a new page against the wheel that it cached.
        "archives": [
            f"{name}?{hashlib.sha256(content).hexdigest()[:12]}"
            for name, content in archives.items()
        ],
    }
    files.append(File.generated(config, f"{FOLDER}/manifest.json", content=json.dumps(manifest)))


def on_page_content(html: str, page: Page, **_: object) -> str:
    html = html.replace(_OUTPUT, _OUTPUT.replace("highlight", "highlight output"))
    if page.file.src_uri.endswith(".md") and runs_in_browser(page.file.content_string):
        return html.replace(_BLOCK, f"{_BLOCK} data-runnable")
    return html


@cache
def _imports(source: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:  # A block that an author is still typing; the checker reports it.
        return set()
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


@cache
def _dependencies() -> bytes:
    """The installed versions, which are the ones that printed the pages."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for file in (file for name in BUNDLED for file in distribution(name).files or []):
            if file.suffix != ".pyc" and ".." not in file.parts:
                archive.writestr(ZipInfo(file.as_posix()), file.read_binary(), ZIP_DEFLATED)
    return content.getvalue()
