"""The pytest side: collects the pages, and adds --update-pages and --no-skips."""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest
from sybil import Document, Region, Sybil

from checker.needs import require
from checker.page import Page
from checker.parsing import regions
from checker.updates import Update

_NOTES = pytest.StashKey[list[str]]()
_DOCTEST_NEEDS = {"Embedder": "model", "load_xquad": "xquad"}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--update-pages",
        action="store_true",
        help="rewrite outputs, tied numbers and figures, and list the sentences that changed",
    )
    parser.addoption("--no-skips", action="store_true", help="count a skipped check as a failure")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_NOTES] = []
    os.environ["HF_HUB_OFFLINE"] = "1"
    if data := os.environ.get("ERISIM_DATA"):  # Pages run in a scratch folder.
        os.environ["ERISIM_DATA"] = str(Path(data).resolve())


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Any:
    root = parent.config.rootpath
    is_page = file_path.suffix == ".md" and file_path.is_relative_to(root / "docs")
    if not is_page and file_path != root / "README.md":
        return None
    page = Page(file_path, file_path.read_text(encoding="utf-8"))
    if parent.config.getoption("--update-pages"):
        page.update = Update(file_path, page.text)
    scratch = ExitStack()

    def parse(document: Document) -> Iterator[Region]:
        return regions(page, document)

    def start(namespace: dict[str, Any]) -> None:
        scratch.enter_context(chdir(scratch.enter_context(TemporaryDirectory())))

    def finish(namespace: dict[str, Any]) -> None:
        scratch.close()
        page.forget()
        if page.update:
            left = [f"{file_path}: left as it was, because its code raised"]
            parent.config.stash[_NOTES] += left if page.raised else page.update.apply()

    sybil = Sybil([parse], pattern="*.md", path=str(root), setup=start, teardown=finish)
    return sybil.pytest()(file_path, parent)


@pytest.fixture(autouse=True)
def _doctest_conditions(request: pytest.FixtureRequest) -> None:
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
        if need := _DOCTEST_NEEDS.get(request.node.name.rpartition(".")[2]):
            require(need)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome, report.longrepr = "failed", f"{reason} (--no-skips)"
    return report


def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> None:
    if config.stash[_NOTES]:
        terminalreporter.section("updated: read these again")
        for note in config.stash[_NOTES]:
            terminalreporter.line(note.replace(f"{config.rootpath}{os.sep}", ""))
