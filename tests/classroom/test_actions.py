from datetime import timedelta

import pytest
from django.core import serializers
from django.urls import reverse
from django.utils import timezone

from classroom import housekeeping
from classroom.models import Action
from tests import factories
from tests.rows import clear_away


@pytest.fixture
def admin(teacher):
    teacher.is_admin = teacher.is_school_lead = True
    teacher.save()
    return factories.client_for(teacher)


def kinds():
    return list(Action.objects.order_by("pk").values_list("kind", flat=True))


def test_each_sensitive_action_is_recorded_with_who_did_it(admin, teacher, school_class, student):
    colleague, twin = factories.make_teacher(name="Mr Okafor"), factories.make_student(school_class)
    about = {"class": [school_class.pk], "student": [student.pk], "teacher": [colleague.pk]}
    for method, name, whom, data, kind in (
        ("get", "classroom:class", "class", {}, None),
        ("get", "classroom:class", "class", {"secrets": 1}, "saw_secrets"),
        ("get", "classroom:cards", "class", {}, None),
        ("get", "classroom:student", "student", {}, "saw_secrets"),
        ("post", "analytics:export_class", "class", {"contents": "log"}, "exported"),
        ("post", "analytics:export_student", "student", {"contents": "report"}, "exported"),
        ("get", "analytics:class_progress", "class", {"export": 1}, "exported"),
        ("get", "analytics:export_school", None, {}, "exported"),
        ("post", "classroom:merge_student", "student", {"other": twin.pk}, "merged"),
        ("post", "classroom:class_settings", "class", {"teacher": colleague.pk}, "added_teacher"),
        ("post", "classroom:set_admin", "teacher", {"admin": "yes"}, "made_admin"),
        ("post", "classroom:set_school_lead", "teacher", {"lead": "yes"}, "made_lead"),
        ("post", "classroom:reset_link", "teacher", {}, "reset_password"),
        ("post", "classroom:remove_teacher", "teacher", {"teacher": teacher.pk}, "removed_teacher"),
        ("post", "classroom:erase_student", "student", {}, "erased"),
        ("post", "classroom:delete_class", "class", {}, "deleted_class"),
    ):
        before = kinds()
        getattr(admin, method)(reverse(name, args=about.get(whom)), data)
        assert kinds() == before + [kind] * bool(kind), name
    assert set(Action.objects.values_list("by", flat=True)) == {f"Ms Reed ({teacher.username})"}
    assert "Mr Okafor" in admin.get(reverse("classroom:actions"), {"kind": "removed_teacher"}).text


def test_it_holds_no_erased_childs_name(admin, school_class):
    student = factories.make_student(school_class, "Philippa")
    admin.get(reverse("classroom:student", args=[student.pk]))
    assert "Philippa" in admin.get(reverse("classroom:actions")).text
    admin.post(reverse("classroom:erase_student", args=[student.pk]))
    for _ in range(2):
        page = admin.get(reverse("classroom:actions")).text
        assert "has been erased or merged" in page
        assert "Philippa" not in page + serializers.serialize("json", Action.objects.all())
        clear_away()
    assert kinds() == ["saw_secrets", "erased"]


def test_entries_go_after_two_years(db):
    for days in (729, 731):
        Action.objects.create(kind=f"{days}", at=timezone.now() - timedelta(days=days))
    housekeeping.forget_expired()
    assert kinds() == ["729"]
