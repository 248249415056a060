"""The release kept no dates for a move. The games that a child played show where they had been."""

import pytest

from analytics.reports.figures import figures_for
from analytics.totals.catch_up import catch_up
from classroom import rolls
from classroom.models import SchoolClass, Student
from games.assignments.progress import Status, progress_of
from games.models import Assignment, Claim
from tests.released.stored import IDS, signed_in_teacher

pytestmark = pytest.mark.usefixtures("stored_school")


def test_each_child_is_in_their_class_and_the_moved_have_their_past_back():
    for student in Student.objects.all():
        expected = [] if student.archived else [student.school_class]
        assert list(rolls.classes_of(student)) == expected

    work = Assignment.objects.get(pk=IDS["assignment before moving"])
    found = progress_of([work], rolls.everyone(work.school_class))[work.pk]
    assert {each.student.given_name for each in found if each.status == Status.DONE} == {
        "Mo",
        "Ari",
    }

    catch_up()
    for story in ("last year's class", "class before moving"):
        old_class = SchoolClass.objects.get(pk=IDS[story])
        played_there = Claim.objects.filter(game__assignment__school_class=old_class)
        leavers = [student for student in rolls.everyone(old_class) if student.has_moved_on]
        assert leavers
        for figures in figures_for(leavers):
            own = figures.student.claims
            assert own.count() > figures.totals.claims > 0
            assert figures.totals.claims == played_there.filter(student=figures.student).count()

    former, (ada, _ben) = signed_in_teacher("former"), IDS["moved up"]
    last_year = IDS["last year's class"]
    report = former.get(f"/classes/{last_year}/report")
    assert [each.student.given_name for each in report.context["everyone"]] == ["Ada", "Ben", "Lee"]
    assert former.get(f"/students/{ada}").status_code == 404
