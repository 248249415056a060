"""What the template linter and formatter do not check."""

import re

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

LONGEST_LINE = 120
FOLDER = settings.ASSETS_DIR / "templates"
LINES = {
    f"{path.relative_to(FOLDER)}:{number}": line
    for path in FOLDER.rglob("*.html")
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
}


def test_no_line_of_a_template_is_too_long():
    assert LINES
    assert [place for place, line in LINES.items() if len(line) > LONGEST_LINE] == []


def test_every_static_file_that_a_template_names_is_there():
    named = set(re.findall(r"{% static ['\"](.+?)['\"]", "\n".join(LINES.values())))
    assert named
    assert [name for name in named if not finders.find(name)] == []


def test_indentation_is_not_sent_to_the_browser():
    page = render_to_string("413.html")
    assert "\n<main" in page
    assert "\n " not in page
