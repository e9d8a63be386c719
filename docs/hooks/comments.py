"""Removes the checker's comments, which hold code that Markdown would try to format."""

from markup import without_comments


def on_page_markdown(markdown: str, **_: object) -> str:
    return without_comments(markdown)
