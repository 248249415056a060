import pytest

from classroom import classes, students
from classroom.roster import Child
from tests import factories


@pytest.fixture
def school_class(teacher):
    """Made as the product makes one, with a real code."""
    return classes.make_class(teacher, "Year 5")


@pytest.fixture
def ada(school_class):
    return students.add_students(school_class, [Child("Ada", "Lovelace", "001")])[0]


@pytest.fixture
def ben(school_class):
    return students.add_students(school_class, [Child("Ben", "Okri")])[0]


@pytest.fixture
def as_teacher(teacher):
    return factories.client_for(teacher)
