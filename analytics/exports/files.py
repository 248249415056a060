"""Large exports on disk: made by a task, and gone within a day or when a child in them leaves."""

import shutil
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_delete
from django.http import QueryDict
from django.utils import timezone

from analytics.background import jobs
from analytics.exports import contents
from analytics.models import Export
from analytics.models.jobs import EXPORTS_KEPT_FOR, exports_folder
from analytics.reports.filters import FilterForm
from classroom.models import Enrolment, School, SchoolClass, Student
from classroom.signals import deleting_class, students_leaving

# Bounds the disk space that one teacher can take.
MOST_KEPT = 5


def listen() -> None:
    students_leaving.connect(_withdraw)
    deleting_class.connect(_withdraw_jobs)
    post_delete.connect(_delete_file, sender=Export)


@transaction.atomic
def ask_for(export: Export) -> Export:
    """Queue an unsaved export, unless the same one is already on its way."""
    theirs = export.teacher.exports.order_by("-pk")
    same = theirs.filter(
        status=Export.Status.PENDING,
        school_class=export.school_class,
        student=export.student,
        contents=export.contents,
        filters=export.filters,
    )
    if waiting := same.first():
        return waiting
    export.save()
    Export.objects.filter(pk__in=[old.pk for old in theirs[MOST_KEPT:]]).delete()
    return export


def make(export: Export, progress: jobs.OnProgress) -> None:
    form = FilterForm(QueryDict(export.filters), export.school_class)
    if not form.is_valid():
        # Its assignment has been deleted. Carrying on would export more than was asked for.
        export.delete()
        return
    # An earlier run may have been killed halfway.
    shutil.rmtree(export.folder, ignore_errors=True)
    try:
        exports_folder().mkdir(mode=0o700, exist_ok=True)
        export.folder.mkdir()
        with timezone.override(School.load().time_zone), export.path.open("wb") as file:
            contents.write(export, form.filters, file, progress, scratch=export.folder)
        if not Export.objects.filter(pk=export.pk).exists():
            raise jobs.Withdrawn
    except BaseException:
        shutil.rmtree(export.folder, ignore_errors=True)
        raise


def delete_expired() -> None:
    Export.objects.filter(created_at__lte=timezone.now() - EXPORTS_KEPT_FOR).delete()
    # A crash or a restored backup can leave a folder with no row. Folders are listed first,
    # because a row is always older than its folder.
    folders = list(exports_folder().glob("*"))
    kept = set(Export.objects.values_list("key", flat=True))
    for folder in folders:
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def _withdraw(students: list[Student], **signal: Any) -> None:
    classes = Enrolment.objects.filter(student__in=students).values("school_class")
    of_their_classes = Q(school_class__in=classes, student=None)
    Export.objects.filter(of_their_classes | Q(student__in=students)).delete()


def _withdraw_jobs(school_class: SchoolClass, **signal: Any) -> None:
    school_class.exports.all().delete()
    school_class.samplebuilds.all().delete()


def _delete_file(instance: Export, **signal: Any) -> None:
    transaction.on_commit(lambda: shutil.rmtree(instance.folder, ignore_errors=True))
