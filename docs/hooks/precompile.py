"""Runs inside Pyodide. Adds bytecode to its standard library, for the modules that a page loads.

Pyodide ships source alone, and a reader would wait for it to be compiled on every page. Bytecode
for the whole library would make the download larger still.
"""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def add_bytecode(archive: str, modules: list[str]) -> None:
    for name in modules:
        with suppress(ImportError):  # The names come from another Python, on another system.
            import_module(name)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    source = Path("/tmp/source.py")
    with ZipFile(archive, "a") as library:
        for file in sorted(file for file in files if ".zip/" in file):
            member = file.partition(".zip/")[2]
            source.write_bytes(library.read(member))
            # The source beside it stays, for tracebacks, and never changes.
            mode = PycInvalidationMode.UNCHECKED_HASH
            compiled = compile(str(source), dfile=file, doraise=True, invalidation_mode=mode)
            library.writestr(ZipInfo(f"{member}c"), Path(str(compiled)).read_bytes(), ZIP_DEFLATED)
