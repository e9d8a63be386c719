"""The benchmarks are too slow for CI, and they name the functions that they time."""

import re
from pathlib import Path
from pkgutil import resolve_name


def test_every_function_that_a_benchmark_times_exists():
    sources = (Path(__file__).parents[1] / "benchmarks").glob("*.py")
    names = [
        name for each in sources for name in re.findall(r'"(erisim\.[\w.]+)"', each.read_text())
    ]
    assert names
    assert all(callable(resolve_name(name)) for name in names)
