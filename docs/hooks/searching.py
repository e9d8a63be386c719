"""Decides what the theme's search indexes: a page's prose, and the terms that it teaches."""

import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.pages import Page

from glossary import terms_taught_by

# In a listing, a variable named recall would outrank the term. Formulas are only noise.
_NOT_PROSE = re.compile(
    r'<pre\b.*?</pre>|<span class="filename">.*?</span>|<p class="download">.*?</p>'
    r'|<(span|div) class="formula".*?</\1 >',
    re.DOTALL,
)
_full_content: dict[str, str] = {}


@event_priority(50)
def _before_indexing(context: object, page: Page, config: MkDocsConfig, **_: object) -> None:
    _full_content[page.url] = content = page.content or ""
    page.content = _NOT_PROSE.sub("", content)
    page.meta["tags"] = terms_taught_by(page, config)


@event_priority(-50)
def _after_indexing(context: object, page: Page, **_: object) -> None:
    page.content = _full_content.pop(page.url)


on_page_context = CombinedEvent(_before_indexing, _after_indexing)
