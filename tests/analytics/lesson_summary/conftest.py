from types import SimpleNamespace

import pytest

from games.lessons import controls
from games.live import presence
from tests import factories
from tests.analytics.answers import facts, take_check


@pytest.fixture
def played(school_class):
    """A live lesson in which Ada gets the 7s wrong, Ben gets all right, and Cy barely answers."""
    ada, ben, cy, _ = (
        factories.make_student(school_class, name) for name in ("Ada", "Ben", "Cy", "Dee")
    )
    presence.mark_seen([ada.pk, ben.pk, cy.pk])
    assignment = factories.make_assignment(school_class, waiting_questions="plenty")
    lesson = controls.start(assignment)
    known = [answer for table in (2, 5, 10) for answer in facts(table, right=True)]
    for child, answers in (
        (ada, known + facts(7, right=False)),
        (ben, known),
        (cy, facts(7, right=False, partners=[8])),
    ):
        game = take_check(child, answers)
        game.lesson = lesson
        game.save(update_fields=["lesson"])
    return SimpleNamespace(lesson=lesson, ada=ada, ben=ben, cy=cy)
