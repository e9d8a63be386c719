"""PostgreSQL ile nasıl konuşulur? Her iş için ayrı bir bağlantı ve tek bir işlem, açık iletiler."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from erisim.engines.addresses import checked_url, client_package, public
from erisim.support.forks import PerProcess

REQUIREMENTS = '"pgvector>=0.5" "psycopg[binary]>=3.3,<4"'
CONNECT_SECONDS = 10
IDLE_CONNECTIONS = 8


class Database:
    def __init__(self, url: str, options: Mapping[str, Any]) -> None:
        self._psycopg = client_package("psycopg", REQUIREMENTS)
        self._pgvector = client_package("pgvector.psycopg", REQUIREMENTS)
        self.address = public(checked_url(url, ("postgresql", "postgres")))
        try:
            in_url = self._psycopg.conninfo.conninfo_to_dict(url)
        except self._psycopg.ProgrammingError:  # İletisi adresi, dolayısıyla parolayı içerir.
            raise ValueError(f"{self.address} adresinin biçimi ya da seçenekleri hatalı") from None
        self._options = {"connect_timeout": CONNECT_SECONDS, **in_url, **options}
        # Hazırlanmış deyim, ilk süzgeç için seçilen planı sonrakilerde de kullanırdı.
        self._options |= {"autocommit": True, "prepare_threshold": None}
        self._idle: PerProcess[list[Any]] = PerProcess(list)

    @contextmanager
    def transaction(self, *, reading: bool = False) -> Iterator[Any]:
        """Boşta bağlantı yoksa yenisini açar. Okuyan, bütün deyimlerinde aynı hâli görür."""
        idle, connection = self._idle.get(), None
        with suppress(IndexError):
            connection = idle.pop()
        with self._explained(None):
            connection = connection or self._psycopg.connect(**self._options)
        try:
            with self._explained(connection), connection.transaction():
                if reading:
                    connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield connection
        finally:
            if connection.closed:  # Sunucu yeniden başladıysa ötekiler de kopmuştur.
                self.close()
            elif len(idle) < IDLE_CONNECTIONS and not connection.info.transaction_status:
                idle.append(connection)
            else:
                connection.close()

    def learn_vectors(self, connection: Any) -> None:
        """Uzantı kurulduktan sonra çağrılır."""
        if connection.adapters.types.get("vector") is None:
            self._pgvector.register_vector(connection)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.get().pop().close()

    @contextmanager
    def _explained(self, connection: Any) -> Iterator[None]:
        errors = self._psycopg.errors
        try:
            yield
        except (errors.QueryCanceled, errors.LockNotAvailable, errors.ConnectionTimeout) as error:
            raise TimeoutError(f"{self.address} zamanında yanıt vermedi: {error}") from error
        except errors.InsufficientPrivilege as error:
            raise PermissionError(f"{self.address} izin vermedi: {error}") from error
        except errors.UndefinedTable as error:
            raise LookupError(f"{self.address} içindeki tablo silinmiş: {error}") from error
        except self._psycopg.Error as error:
            if connection is None and isinstance(error, self._psycopg.ProgrammingError):
                raise TypeError(f"psycopg bir seçeneği tanımıyor: {error}") from error
            if connection is None or connection.closed:
                raise ConnectionError(
                    f"{self.address} ile bağlantı kurulamıyor: {error}"
                ) from error
            raise OSError(f"{self.address} isteği yerine getiremedi: {error}") from error
