"""The library's messages advise Python arguments. On the page, each becomes a button."""

import re
from typing import Any, TypedDict

Options = dict[str, Any]
"""Keyword arguments of `read_records`."""


class Remedy(TypedDict):
    label: str
    options: Options


class Notice(TypedDict):
    text: str
    remedies: list[Remedy]


_DELIMITERS = {";": "Noktalı virgülle", ",": "Virgülle", "\t": "Sekmeyle", "|": "Dikey çizgiyle"}
_REMEDIES: dict[str, tuple[str, object]] = {
    'encoding="windows-1254"': ("Windows-1254 ile oku", "windows-1254"),
    'encoding="utf-16"': ("UTF-16 ile oku", "utf-16"),
    "quoted=False": ("Tırnakları metin say", False),
    "quoted=True": ("Tırnakları hücre sınırı say", True),
    "header=False": ("Sütunları numarala", False),
    "header=True": ("İlk satırı ad say", True),
    "decimal=','": ("Virgülü ondalık say", ","),
    "decimal='.'": ("Noktayı ondalık say", "."),
    "day_first=True": ("Gün önce", True),
    "day_first=False": ("Ay önce", False),
    **{f"delimiter={mark!r}": (f"{name} ayır", mark) for mark, name in _DELIMITERS.items()},
}
_ARGUMENT = re.compile(
    rf"(?:read_records\(\.\.\., )?({'|'.join(map(re.escape, _REMEDIES))}|skip_lines=\d{{1,9}})\)?"
    r"( verin| ile)?"
)
_ENDINGS = {None: "", " verin": " düğmesine basın", " ile": " düğmesiyle"}
_UNSURE_DELIMITER = re.compile(r"(\[.{1,30}\]) olabilir\. delimiter= ile belirtin")
# Python's parsers explain themselves in English; the message has the line without that.
_ENGLISH = re.compile(r"(geçerli JSON değil|tırnaklar bozuk) \([ -'*-~]*\)")


def notice(message: str) -> Notice:
    remedies: list[Remedy] = []

    def spelled_out(found: re.Match[str]) -> str:
        each = [f"delimiter={mark!r}" for mark in _DELIMITERS if repr(mark) in found[1]]
        return f"birkaçı da olabilir. {' ya da '.join(each)} verin"

    def as_button(found: re.Match[str]) -> str:
        name, _, written = found[1].partition("=")
        label, value = _REMEDIES.get(found[1]) or (f"İlk {written} satırı atla", int(written))
        remedies.append({"label": label, "options": {name: value}})
        return f"“{label}”{_ENDINGS[found[2]]}"

    message = _ENGLISH.sub(r"\1", message)
    text = _ARGUMENT.sub(as_button, _UNSURE_DELIMITER.sub(spelled_out, message))
    return {"text": f"{text.removesuffix('.')}.", "remedies": remedies}
