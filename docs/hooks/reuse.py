"""Keeps `mkdocs serve` quick: templates compile once, and only changed pages are converted."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

# Everything that Page.render sets.
_RENDERED = ("content", "toc", "_title_from_render", "present_anchor_ids", "links_to_anchors")

_pages: dict[str, tuple[object, dict[str, Any]]] = {}


def on_config(config: MkDocsConfig) -> None:
    reference: Any = config.plugins["mkdocstrings"]
    reference.get_handler("python").env.bytecode_cache = FileSystemBytecodeCache()


def on_env(env: Environment, **_: object) -> None:
    env.bytecode_cache = FileSystemBytecodeCache()


def on_page_markdown(markdown: str, page: Page, **_: object) -> None:
    if not page.file.src_uri.endswith(".md") or "\n::: " in markdown:
        return  # Labs and the API reference also depend on the library.
    convert = page.render

    def render(config: MkDocsConfig, files: Files) -> None:
        inputs = page.markdown, set(files.src_uris), Path(config.config_file_path).read_bytes()
        known_inputs, rendered = _pages.get(page.url, (None, {}))
        if known_inputs != inputs:
            convert(config, files)
            rendered = {name: getattr(page, name) for name in _RENDERED}
            _pages[page.url] = inputs, rendered
        vars(page).update(rendered)

    page.render = render  # type: ignore[method-assign]
