import pytest

from classroom.classes import school_classes, students
from classroom.roster import ListedChild
from tests import factories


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
