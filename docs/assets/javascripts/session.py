"""The Python half of worker.js: runs blocks as the page checker does, in one namespace."""

import io
import json
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

MAX_CHARACTERS = 100_000


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MAX_CHARACTERS:
            super().write(text[: MAX_CHARACTERS - self.tell()])
            raise RuntimeError(f"çıktı {MAX_CHARACTERS} karakteri aştı; blok durduruldu")
        return super().write(text)


class Session:
    def __init__(self) -> None:
        self._done: list[str] = []
        self._namespace: dict[str, Any] = {}

    def run(self, encoded_sources: str, announce: Callable[[int], None]) -> str:
        """Runs the last source, after whichever earlier ones have not run yet."""
        sources = json.loads(encoded_sources)
        # A block may change what earlier ones made, so going back means starting again.
        if not self._done or sources[:-1][: len(self._done)] != self._done:
            self._done, self._namespace = [], {"__name__": "__main__"}
        for number, source in enumerate(sources[len(self._done) :], len(self._done) + 1):
            announce(number)
            output, error = self._execute(source, f"{number}. blok")
            if error:
                self._done = []
                break
            self._done.append(source)
        return json.dumps({"block": number, "output": output, "error": error})

    def _execute(self, source: str, name: str) -> tuple[str, str]:
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        with redirect_stdout(Printed()) as printed:
            try:
                exec(compile(source, name, "exec"), self._namespace)
            except BaseException as error:
                report = traceback.TracebackException.from_exception(error)
                report.stack[:] = [line for line in report.stack if line.filename.endswith("blok")]
                return printed.getvalue(), "".join(report.format())
        return printed.getvalue(), ""
