"""Renders formulas with KaTeX while building, so they need no script and a bad one fails."""

import atexit
import re
from functools import cache
from html import unescape
from pathlib import Path

from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from py_mini_racer import JSEvalException, MiniRacer

KATEX = Path(__file__).parents[1] / "assets" / "katex" / "katex.min.js"

_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


def on_page_content(html: str, page: Page, **_: object) -> str:
    try:
        return _FORMULA.sub(lambda found: _render(found[1], unescape(found[2])), html)
    except JSEvalException as error:
        raise PluginError(f"{page.file.src_uri}: {str(error).splitlines()[0]}") from None


@cache
def _render(tag: str, tex: str) -> str:
    options = {"displayMode": tag == "div", "strict": False}
    rendered = _engine().call("katex.renderToString", tex, options)
    # A wide formula scrolls, and the keyboard must reach whatever scrolls.
    focus = ' tabindex="0"' if tag == "div" else ""
    # The space in the closing tag tells it from KaTeX's own; searching.py relies on it.
    return f'<{tag} class="formula"{focus}>{rendered}</{tag} >'


@cache
def _engine() -> MiniRacer:
    engine = MiniRacer()
    atexit.register(engine.close)
    engine.eval(KATEX.read_text(encoding="utf-8"))
    return engine
