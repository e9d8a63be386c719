"""Sunucuya nasıl varılır? Hiçbir ad sorgu sözdizimine, hiçbir parola iletiye karışmaz."""

import re
from typing import Any

from erisim.support.checks import check_text
from erisim.support.forks import imported

# PostgreSQL, 63 baytı aşan adı sessizce keser; yan tablonun eki de sığmalıdır.
MAX_NAME_BYTES = 50


def checked_name(name: object) -> str:
    """`*` ya da virgül, OpenSearch'te başka dizinleri de gösterirdi."""
    name = check_text("ad", name)
    is_plain = re.fullmatch(r"[^\W_][\w-]*", name) and name == name.lower()
    if not is_plain or len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(
            "ad küçük harf, rakam, _ ve - içerebilir; harf ya da rakamla başlar ve en çok "
            f"{MAX_NAME_BYTES} bayt olur. Verilen: {name!r:.80}"
        )
    return name


def checked_url(url: object, schemes: tuple[str, ...]) -> str:
    """Yanlış ayrıştırılan bir adreste parolanın bir bölümü sunucu adı sanılır ve iletiye girer."""
    scheme, _, rest = url.partition("://") if isinstance(url, str) else ("", "", "")
    if not isinstance(url, str) or scheme not in schemes:
        raise ValueError(f"adres {' ya da '.join(f'{s}://' for s in schemes)} ile başlamalı")
    if re.search(r"[@/?#\[\]\s]|%(?![0-9A-Fa-f]{2})", rest.rpartition("@")[0]):
        raise ValueError(
            "adresteki kullanıcı adı ya da parola özel karakter içeriyor; "
            'urllib.parse.quote(parola, safe="") ile kodlayın'
        )
    return url


def public(url: str) -> str:
    """Adresin, iletilerde gösterilebilecek bölümü."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def client_package(module: str, requirements: str) -> Any:
    try:
        return imported(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{module} paketi gerekir. Şununla kurun: pip install {requirements}"
        ) from error
