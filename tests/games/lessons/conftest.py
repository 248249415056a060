import pytest

from games.live import presence
from tests import factories


@pytest.fixture
def arrive(school_class):
    """Makes so many new children, who are online."""

    def arrived(count):
        first = school_class.students.count()
        children = [
            factories.make_student(school_class, f"Child {first + n}") for n in range(count)
        ]
        presence.mark_seen([child.pk for child in children])
        return children

    return arrived


@pytest.fixture
def assignment(school_class):
    return factories.make_assignment(school_class)
