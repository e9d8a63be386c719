"""Anlaşılmış sorgu: ne aranacak, neresi eşleşmeyi, neresi yalnız sırayı belirleyecek?"""

from typing import NamedTuple

from erisim.collection.occurrences import Pattern
from erisim.query.syntax import Role


class Signal(NamedTuple):
    """Tek bir terimmiş gibi puanlanan kalıplar: sıklıkları toplanır, idf'leri ortaktır.

    idf, `patterns` ya da `rivals` kalıplarından birini içeren belgelerin sayısından gelir. Böylece
    bir sözcüğün seyrek bir eş anlamlısı ya da düzeltmesi, seyrek olduğu için öne geçemez.
    """

    label: str
    how: str
    patterns: tuple[Pattern, ...]
    weight: float = 1.0
    rivals: tuple[Pattern, ...] = ()
    field: str | None = None


class Clause(NamedTuple):
    """Okurun yazdığı bir sözcük ya da öbek. `ways`ten biri yeter; belge en yükseğini alır.

    Yolların idf'si ortaktır: herhangi birini içeren belgelerin sayısından gelir.
    """

    text: str
    role: Role
    ways: tuple[Signal, ...]


class Plan(NamedTuple):
    """`hints` hiçbir belgeyi eşleştirmez; yalnız eşleşmiş olanlara puan ekler."""

    clauses: list[Clause]
    hints: list[Signal]
    is_blank: bool
    corrected: str | None

    def strict(self) -> "Plan":
        """Her sözcüğü zorunlu sayan, yalnız eşleşmeye bakan biçimi."""
        clauses = [c._replace(role="required") if c.role == "optional" else c for c in self.clauses]
        return self._replace(clauses=clauses, hints=[])

    @property
    def starts_from_everything(self) -> bool:
        """Boş sorgu ve yalnız dışlayan sorgu, bütün kayıtlara göz atmak demektir."""
        return self.is_blank or {clause.role for clause in self.clauses} == {"excluded"}
