import re

from django.utils.html import strip_tags


def as_read(html):
    """A page's words, with each fraction as 1/2 and each picture as its description."""
    html = re.sub(r'<svg.*?aria-label="(.*?)".*?</svg>', r" \1 ", html)
    html = re.sub(r'<span class="fraction".*?aria-label="(.*?)".*?</span></span>', r" \1", html)
    return " ".join(re.sub(r"(\d) over (\d)", r"\1/\2", strip_tags(html)).split())
