"""Links the first use of each glossary term on a lesson, with its definition as the title."""

import re
from html import escape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from anchors import slugify
from markup import without_comments

_ENTRY = re.compile(r"^### (.+)\n\n((?:.+\n)+)\n((?:.+\n)+)", re.MULTILINE)
_PARAGRAPH = re.compile(r"<p>.*?</p>", re.DOTALL)
_KEPT = r"<(?P<tag>a|code|strong|em|math)\b.*?</(?P=tag)>|<[^>]*>"
_SUFFIXES = "(?:l[ae]r)?(?:s?[ıiuü](?:n[aeıiuü]|n[dt][ae]n?)?|n?[ıiuü]n|y?[aeıiuü]|[dt][ae]n?)?"
_SOFTENED = {"k": "[kğ]", "ç": "[çc]", "p": "[pb]", "t": "[td]"}


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    if not page.file.src_uri.startswith("dersler/"):
        return html
    entries = sorted(_entries(config), key=lambda entry: -len(entry[0]))
    spellings = "|".join(f"(?P<t{n}>{_spellings(term)})" for n, (term, *_) in enumerate(entries))
    # "En sonda" means "at the very end", and has nothing to do with a probe.
    pattern = re.compile(rf"{_KEPT}|\b(?<![Ee]n )(?:{spellings}){_SUFFIXES}\b", re.DOTALL)
    unused = {f"t{n}": entry for n, entry in enumerate(entries)}

    def link(found: re.Match[str]) -> str:
        if found.lastgroup not in unused:
            return found[0]
        term, definition, _ = unused.pop(found.lastgroup)
        address = get_relative_url("sozluk/", page.url) + f"#{slugify(term)}"
        title = escape(" ".join(re.sub(r"[*`]", "", definition).split()))
        return f'<a class="term" href="{address}" title="{title}">{found[0]}</a>'

    return _PARAGRAPH.sub(lambda paragraph: pattern.sub(link, paragraph[0]), html)


def terms_taught_by(page: Page, config: MkDocsConfig) -> list[str]:
    """The terms whose entries link to this page, each with its first English name."""
    return [
        name
        for term, _, details in _entries(config)
        if f"({page.file.src_uri})" in details
        for name in (term, *re.findall(r"\*([^*,]+)", details)[:1])
    ]


def _entries(config: MkDocsConfig) -> list[tuple[str, str, str]]:
    """Each term, its definition, and the paragraph of other names and links."""
    source = Path(config.docs_dir, "sozluk.md").read_text(encoding="utf-8")
    return _ENTRY.findall(without_comments(source))


def _spellings(term: str) -> str:
    capital = term[0].replace("i", "İ").upper()
    middle = r"\s".join(map(re.escape, term[1:-1].split(" ")))
    return f"[{term[0]}{capital}]{middle}{_SOFTENED.get(term[-1], term[-1])}"
