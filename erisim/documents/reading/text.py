"""Bir dosyanın metni."""

from pathlib import Path

_PACKED = (".gz", ".tgz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".rar")
# windows-1254 hemen her baytı kabul eder; dosyanın UTF-8 olan bir kısmı varsa onu sessizce bozar.
_ADVICE = (
    'Tamamı Türkçe Windows\'ta kaydedildiyse encoding="windows-1254", Excel\'in "Unicode Metin" '
    'biçimindeyse encoding="utf-16" verin. Başka dosyalardan birleştirildiyse önce her parçayı '
    "UTF-8 olarak kaydedin"
)


def check_not_packed(path: Path) -> None:
    if path.suffix.lower() in _PACKED:
        raise ValueError(f"{path}: dosya sıkıştırılmış; önce açın, sonra içinden çıkanı okuyun")


def read_text(path: Path, encoding: str, advice: str = _ADVICE) -> str:
    """Satır sonlarını tek biçime getirir, baştaki bayt sırası imini atar."""
    check_not_packed(path)
    try:
        return path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        place = str(path)
        if isinstance(error, UnicodeDecodeError):  # İmi olmayan UTF-16'nın hatası yer bildirmez.
            line = error.object.count(b"\n", 0, error.start) + 1
            place += f", {line}. satır"
        raise ValueError(f"{place}: dosya {encoding} ile okunamıyor. {advice}") from None
