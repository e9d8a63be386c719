"""JSON ve JSON Lines."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from erisim.documents.reading.notes import listed

Located = Iterator[tuple[str, dict[str, Any]]]


def read_json(path: Path, text: str) -> Located:
    items = _parse(path, text)
    if not isinstance(items, list):
        items = _only_list(path, items)
    for number, item in enumerate(items, 1):
        yield _record(f"{path}, {number}. kayıt", item)


def read_json_lines(path: Path, text: str) -> Located:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield _record(f"{path}, {number}. satır", _parse(path, line, number))


def _only_list(path: Path, content: object) -> list[Any]:
    """API'ler ve açık veri siteleri kayıtları bir zarfa koyar: `{"data": [...]}`."""
    lists, waiting = {}, [("", content)]
    for name, value in waiting:  # Liste, gezilirken uzar.
        if isinstance(value, dict):
            waiting += [(f"{name}.{key}".lstrip("."), each) for key, each in value.items()]
        elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
            lists[name] = value
    if len(lists) > 1:
        raise ValueError(
            f"{path}: birden çok kayıt listesi var: {listed(list(lists))}. İstediğinizi ayrı bir "
            "dosyaya yazın"
        )
    if not lists:
        raise ValueError(f"{path}: dosya bir kayıt listesi olmalı: [{{...}}, {{...}}]")
    ((name, items),) = lists.items()
    if isinstance(content, dict) and "id" in content:
        raise ValueError(
            f"{path}: dosya tek bir kayıt da olabilir, {name!r} listesinin zarfı da. Tek kayıtsa "
            "köşeli ayraç içine alın; değilse o listeyi ayrı bir dosyaya yazın"
        )
    return items


def _record(place: str, item: object) -> tuple[str, dict[str, Any]]:
    if not isinstance(item, dict):
        raise ValueError(f"{place}: kayıt bir nesne ({{...}}) olmalı; bulunan: {item!r:.60}")
    return place, item


def _parse(path: Path, text: str, line: int | None = None) -> object:
    """`line`, metin dosyanın tek bir satırıysa o satırın numarasıdır."""
    place = f"{path}, {line}. satır" if line else str(path)

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            name = Counter(name for name, _ in pairs).most_common(1)[0][0]
            raise ValueError(f"{place}: {name!r} anahtarı şu nesnede yineleniyor: {fields!r:.80}")
        return fields

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        place = f"{path}, {line or error.lineno}. satır, {error.colno}. karakter"
        raise ValueError(f"{place}: geçerli JSON değil ({error.msg})") from None
    except RecursionError:
        raise ValueError(f"{place}: JSON, okunamayacak kadar çok iç içe geçmiş") from None
