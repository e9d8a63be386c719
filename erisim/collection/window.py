"""Bir koleksiyonun, yalnız bir süzgeçten geçen kayıtlarını gösteren ve onu izleyen penceresi."""

from collections.abc import Hashable
from typing import NoReturn

from erisim.collection.segments.live import LiveTable
from erisim.collection.view import View
from erisim.collection.writer import Writer
from erisim.query.filters import Where, filter_key, parse


class Window:
    def __init__(self, source: "Writer | Window", where: Where) -> None:
        self._source, self._tree = source, parse(where)
        self._key: Hashable = filter_key(where)
        self.view()  # Yanlış bir süzgeç, ilk aramayı beklemeden söylensin.

    def view(self) -> View:
        return self._source.view().within(self._key, self._tree)

    def table(self) -> LiveTable:
        return self.view().table

    def __copy__(self) -> "Window":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "within sonucu kopyalanamaz ve saklanamaz; gizlediği kayıtları da yanında götürürdü. "
            "Yalnız görünen kayıtlardan bir kopya için Collection(sonuç, alanlar) yazın"
        )
