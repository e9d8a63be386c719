"""Turkish labels for the API reference; mkdocstrings has none."""

_LABELS = {
    ">Attributes:<": ">Öznitelikler<",
    ">Examples:<": ">Örnek<",
    ">Parameters:<": ">Parametreler<",
    ">Raises:<": ">Hatalar<",
    ", default:": ", varsayılan:",
}


def on_page_content(html: str, **_: object) -> str:
    if "doc-section-title" in html:
        for english, turkish in _LABELS.items():
            html = html.replace(english, turkish)
    return html
