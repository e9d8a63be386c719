"""Runs a page's checks in order, and collects what an update would rewrite."""

import ast
import difflib
import io
import re
from contextlib import redirect_stdout
from numbers import Real
from pathlib import Path
from typing import Any

import pytest

from checker import figures
from checker.literals import ENGLISH, TURKISH, literal_before, written_like
from checker.needs import require
from checker.updates import Update
from markup import OUTPUT_INFO, Comment, Fence

__tracebackhide__ = True  # A failure should show the page's lines, not the checker's.

_IMAGE = re.compile(r"\s*!\[(?P<alt>[^\]]*)\]\((?P<file>[^)\s]+\.svg)\)")


class Page:
    """Each check returns what is wrong, or None."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text
        self.update: Update | None = None
        self.raised = False
        self.needs: list[str] = []
        self._style = ENGLISH if path.name == "README.md" else TURKISH
        # Comments see the blocks' names, but not the reverse: a reader runs the blocks alone.
        self._visible: dict[str, Any] = {"__name__": "__main__"}
        self._hidden: dict[str, Any] = {"__file__": str(path)}

    def forget(self) -> None:
        self._visible.clear()
        self._hidden.clear()

    def block(self, block: Fence, output: Fence | None) -> str | None:
        printed = self._execute("\n" + block.body, block.start, self._visible)
        self._hidden.update(self._visible)
        lines = [line.rstrip() for line in printed.rstrip().splitlines()]
        shown = [line.rstrip() for line in output.body.rstrip().splitlines()] if output else []
        if lines == shown and (lines or not output):
            return None
        if self.update:
            marks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", printed))])
            fence = ["", marks + OUTPUT_INFO, *lines, marks] if lines else []
            new = "".join("\n" + (block.indent + line).rstrip() for line in fence)
            self.update.replace(block.end, (output or block).end, new)
            return None
        if not output:
            return f"the block prints, but no {OUTPUT_INFO} fence follows it:\n{printed}"
        if not lines:
            return "an output fence follows the block, but it prints nothing"
        return "\n".join(difflib.unified_diff(shown, lines, "the page", "the code", lineterm=""))

    def tie(self, comment: Comment) -> str | None:
        value = self._evaluate(comment)
        if isinstance(value, bool) or not isinstance(value, Real | str):
            return f"{comment.argument} is {value!r}, which is neither a number nor a string"
        span = literal_before(self.text, comment.start, numeric=not isinstance(value, str))
        if span is None:
            return f"nothing that could stand for {value!r} comes directly before this comment"
        literal = self.text[slice(*span)]
        word = literal_before(self.text, comment.start, numeric=False) or span
        if re.search(r"\d", self.text[word[0] : span[0]]):
            return f"only the {literal} of {self.text[slice(*word)]} is tied; tie each number"
        try:
            right = value if isinstance(value, str) else written_like(literal, value, self._style)
        except ValueError as error:
            return str(error)
        if literal != right and self.update:
            self.update.replace(*span, right, reread=True)
        elif literal != right:
            return f"the page says {literal}, but {comment.argument} is {right}"
        return None

    def claim(self, comment: Comment) -> str | None:
        if self._evaluate(comment):
            return None
        test = ast.parse(f"({comment.argument})", mode="eval").body
        sides = [test.left, *test.comparators] if isinstance(test, ast.Compare) else []
        values = [
            f"\n  {source} is {eval(source, self._hidden)!r:.300}"
            for source in (
                ast.unparse(side) for side in sides if not isinstance(side, ast.Constant)
            )
        ]
        return f"this claim no longer holds: {comment.argument}{''.join(values)}"

    def hidden(self, comment: Comment) -> str | None:
        printed = self._execute(comment.argument, comment.start, self._hidden)
        return f"hidden code prints what no reader sees:\n{printed}" if printed else None

    def figure(self, comment: Comment) -> str | None:
        image = _IMAGE.match(self.text, comment.end)
        if not image or not image["alt"].strip():
            return "![alt text](file.svg) must directly follow a figure comment"
        svg = figures.draw(
            lambda names: self._execute(comment.argument, comment.start, self._hidden | names)
        )
        file = self.path.parent / image["file"]
        if file.exists() and figures.same_picture(svg, file.read_text(encoding="utf-8")):
            return None
        if self.update:
            self.update.figures[file] = svg
            return None
        return f"{image['file']} is not what this code draws; run pytest --update-pages"

    def need(self, comment: Comment) -> None:
        self.needs += comment.argument.split()

    def _evaluate(self, comment: Comment) -> Any:
        self._execute(f"_value = ({comment.argument}\n)", comment.start, self._hidden)
        return self._hidden.pop("_value")

    def _execute(self, source: str, position: int, namespace: dict[str, Any]) -> str:
        for name in self.needs:
            require(name)
        if self.raised:
            pytest.skip("code earlier on this page raised")
        padded = "\n" * self.text.count("\n", 0, position) + source  # Tracebacks name page lines.
        self.raised = True
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(padded, self.path, "exec"), namespace)
        self.raised = False
        return printed.getvalue()
