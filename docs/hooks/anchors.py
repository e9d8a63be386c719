"""Heading anchors that keep Turkish words whole: the default turns "Çığ Işığı" into cg-isg."""

import re
import unicodedata

from mkdocs.config.defaults import MkDocsConfig


def slugify(heading: str, separator: str = "-") -> str:
    letters = unicodedata.normalize("NFKD", heading.replace("ı", "i")).encode("ascii", "ignore")
    return separator.join(re.findall(r"\w+", letters.decode().lower().replace("'", "")))


def on_config(config: MkDocsConfig) -> None:
    config.mdx_configs["toc"]["slugify"] = slugify
