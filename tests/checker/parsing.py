"""Turns a page into Sybil regions: one for each block, comment and fault in the markup."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from sybil import Document, Example, Region

from checker.needs import NEEDS
from checker.page import Page
from checker.prose import Pieces, problems
from markup import NOT_RUN, OUTPUT_INFO, Comment, Fence, scan

Check = Callable[[], str | None]

_KEYWORDS = "=, assert, cited, figure, needs or python"


def checks(page: Page) -> list[tuple[int, Check]]:
    pieces = list(scan(page.text))
    faults = [*problems(page.text, pieces), *_undrawn_figures(page.text, pieces)]
    found = [(position, _fault(message)) for position, message in faults]
    found += _fences(page, [piece for piece in pieces if isinstance(piece, Fence)])
    found += [(each.start, _comment(page, each)) for each in pieces if isinstance(each, Comment)]
    return sorted(found, key=lambda pair: pair[0])


def regions(page: Page, document: Document) -> Iterator[Region]:
    seen = set()
    for position, check in checks(page):
        while position in seen:  # Sybil names a check by its place.
            position += 1
        seen.add(position)
        yield Region(position, position, check, _evaluate)


def _evaluate(example: Example) -> str | None:
    __tracebackhide__ = True
    check: Check = example.parsed
    return check()


def _fault(message: str) -> Check:
    return lambda: message


def _fences(page: Page, fences: list[Fence]) -> Iterator[tuple[int, Check]]:
    outputs = {
        block: output
        for block, output in pairwise(fences)
        if (block.kind, output.kind) == ("python", "output")
        and block.indent == output.indent
        and not page.text[block.end : output.start].strip("> \n")
    }
    for fence in fences:
        if not fence.closed:
            yield fence.start, _fault("this fence is not closed at its own indentation")
        elif fence.kind == "python":
            yield fence.start, partial(page.block, fence, outputs.get(fence))
        elif fence.kind == "output" and fence not in outputs.values():
            yield fence.start, _fault("this output fence does not directly follow a Python block")
        elif fence.kind == "unknown":
            known = ", ".join(["python", OUTPUT_INFO, "text with another title", *sorted(NOT_RUN)])
            yield fence.start, _fault(f"unknown fence {fence.info!r}; use one of: {known}")


def _comment(page: Page, comment: Comment) -> Check:
    runs = {"=": page.tie, "assert": page.claim, "python": page.hidden, "figure": page.figure}
    if comment.keyword not in (*runs, "cited", "needs"):
        return _fault(f"unknown comment; it must start with {_KEYWORDS}")
    if not comment.argument.strip():
        return _fault(f"nothing follows {comment.keyword!r} in this comment")
    if comment.keyword == "cited":
        return lambda: None
    if comment.keyword == "needs":
        if strangers := set(comment.argument.split()) - set(NEEDS):
            return _fault(f"unknown needs {sorted(strangers)}; known: {sorted(NEEDS)}")
        return partial(page.need, comment)
    if comment.keyword in ("=", "assert") and _is_constant(comment.argument):
        return _fault(f"{comment.argument} uses no name from the page, so it can never change")
    return partial(runs[comment.keyword], comment)


def _is_constant(expression: str) -> bool:
    try:
        tree = ast.parse(f"({expression}\n)", mode="eval")
    except SyntaxError:
        return False  # Running it reports the error with its line.
    return not any(isinstance(node, ast.Name) for node in ast.walk(tree))


def _undrawn_figures(text: str, pieces: Pieces) -> Iterator[tuple[int, str]]:
    drawn = {each.end for each in pieces if isinstance(each, Comment) and each.keyword == "figure"}
    for image in re.finditer(r"\s*(!\[[^\]]*\]\([^)]*\.svg\))", text):
        quoted = any(piece.start <= image.start(1) < piece.end for piece in pieces)
        if image.start() not in drawn and not quoted:
            yield image.start(1), "no figure comment draws this image, so it could go stale"
