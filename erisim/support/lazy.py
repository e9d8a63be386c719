"""İlk sorulduğunda hesaplanan öznitelikler."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """`functools.cached_property` gibi, ama kilitsiz.

    Python 3.11'de onun kilidini bütün nesneler paylaşır; başka bir iş parçacığı kilidi tutarken
    çatallanan süreç sonsuza dek bekler.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __set_name__(self, owner: Any, name: str) -> None:
        self._name = name
        # Nesne kopyalanırken başka bir iş parçacığı ona öznitelik ekleyebilir.
        owner.__getstate__ = _attributes

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self._name] = self._compute(instance)
        return value


def _attributes(instance: object) -> dict[str, Any]:
    return vars(instance).copy()
