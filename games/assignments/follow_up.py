"""Tomorrow's practice: the one assignment that follows from a lesson."""

from datetime import timedelta

from django.db import transaction
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.locks import lock, lock_unarchived
from games.assignments import actions
from games.entry import Entry
from games.models import Assignment, Lesson


def practice_after(lesson: Lesson) -> Assignment | None:
    set_from_it = lesson.parts().values("practice")
    return Assignment.objects.filter(pk__in=set_from_it, closed=False).first()


@transaction.atomic
def set_practice(lesson: Lesson, game: Entry) -> None:
    """For the whole class, so that nobody is singled out, and on what each child needs.

    It keeps the house rules that the class has just played by. A second call does nothing.
    """
    school_class = lock_unarchived(lesson.school_class)
    if practice_after(lesson):
        return
    played = Assignment.objects.filter(lessons__in=lesson.parts(), rules_name=game.name)
    like = played.order_by("lessons").last() or Assignment()
    day = date(timezone.localdate(lesson.started_at), "j F")
    lesson.practice = school_class.assignments.create(
        title=_("Practice from %(day)s") % {"day": day},
        rules_name=game.name,
        focus_on_needs=True,
        opens_on=timezone.localdate() + timedelta(days=1),
        house_rules=like.house_rules,
        waiting_questions=like.waiting_questions,
    )
    lesson.save(update_fields=["practice"])


@transaction.atomic
def take_back(lesson: Lesson) -> bool:
    """Says whether it had been played, in which case it is closed so that no answer is lost."""
    lock(lesson.school_class)
    practice = practice_after(lesson)
    if practice is None:
        return False
    played = practice.games.exists()
    (actions.close if played else actions.delete)(practice)
    return played
