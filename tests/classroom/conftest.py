import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.classes import school_classes, students
from classroom.roster import ListedChild
from tests import factories
from tests.classroom.pages import url


@pytest.fixture
def school_class(teacher):
    """Made as the product makes one, with a real code."""
    return school_classes.make_class(teacher, "Year 5")


@pytest.fixture
def ada(school_class):
    return students.add_students(school_class, [ListedChild("Ada", "Lovelace", "001")])[0]


@pytest.fixture
def ben(school_class):
    return students.add_students(school_class, [ListedChild("Ben", "Okri")])[0]


@pytest.fixture
def as_teacher(teacher):
    return factories.client_for(teacher)


@pytest.fixture
def preview(as_teacher, school_class):
    """Previews a class list: text is pasted, and bytes are a file."""

    def previewed(source, **choices):
        if isinstance(source, str):
            data = {"text": source}
        else:
            data = {"file": SimpleUploadedFile("list.csv", source)}
        return as_teacher.post(url("add_students", school_class), data | choices)

    return previewed


@pytest.fixture
def accept(as_teacher, school_class):
    """Accepts a preview as it was offered, but for any fields that are given."""

    def accepted(page, **changes):
        values = re.findall(r'name="child" value="([^"]*)"', page.text)
        offered = re.findall(r'name="(answer_\d+)">\s*<option value="([^"]*)"', page.text)
        data = {"child": [html.unescape(value) for value in values], **dict(offered), **changes}
        return as_teacher.post(url("import_students", school_class), data, follow=True)

    return accepted
