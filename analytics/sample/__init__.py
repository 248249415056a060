"""The sample class: simulated students, and the weeks of play that fill its reports."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from analytics.background import jobs
from analytics.learning import topics
from analytics.reports.teaching import TEACHING
from analytics.reports.wording import topic_name
from analytics.sample.cast import CAST
from analytics.sample.term import Term
from analytics.totals.catch_up import catch_up
from classroom import batches
from classroom.classes import school_classes, students
from classroom.models import SchoolClass, Student, Teacher
from games.history import deleting


def make_sample_class(teacher: Teacher, progress: jobs.OnProgress = jobs.unwatched) -> SchoolClass:
    """The class with its history and its reports, made while the caller waits."""
    school_class = enrol(teacher)
    play_term(school_class, progress)
    return school_class


@transaction.atomic
def enrol(teacher: Teacher) -> SchoolClass:
    school_class = school_classes.make_class(teacher, _("Sample class"), simulated=True)
    students.add_students(school_class, [character.on_the_list for character in CAST])
    return school_class


def play_term(school_class: SchoolClass, progress: jobs.OnProgress) -> None:
    # What an interrupted run left goes first, and its games with it.
    school_class.assignments.update(deleted=True)
    batches.take(deleting.hide())
    term = Term(school_class)
    term.enrol_from(0)
    sessions = list(term.sessions())
    for done, session in enumerate(sessions):
        progress(done, len(sessions))
        session()
        with jobs.lock("catch-up"):
            catch_up()
    progress(len(sessions), len(sessions))


class Truth(NamedTuple):
    """What a simulated student was given to start with, to hold the reports against."""

    student: Student
    gaps: list[str]
    misconception: str
    # Most of the gaps are closed by the last week.
    learns: bool


def truths(school_class: SchoolClass) -> list[Truth]:
    on_roll = {student.school_id: student for student in school_class.students.all()}
    found = []
    for one in CAST:
        weak = [*map(topics.times_table, one.weak_tables), *map(topics.family, one.weak_families)]
        if one.school_id in on_roll and (weak or one.misconception):
            habit = str(TEACHING[one.misconception].name) if one.misconception else ""
            gaps = [topic_name(topic) for topic in weak]
            found.append(Truth(on_roll[one.school_id], gaps, habit, one.closes > 50))
    return found
