"""What the theme leaves out for keyboards and screen readers."""

import re


def on_post_page(output: str, **_: object) -> str:
    output = output.replace('role="dialog"', 'role="dialog" aria-label="Arama"', 1)
    # The theme makes a wide listing focusable only once it has scrolled into view.
    return re.sub(r"(<pre[^>]*>(?:<span></span>)?<code)>", r'\1 tabindex="0">', output)
