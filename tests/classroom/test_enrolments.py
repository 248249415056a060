"""A child belongs to the school: moving them rewrites nothing, and they can be in two classes."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom import rolls
from classroom.classes import school_classes, students
from classroom.limits import Refused
from classroom.models import Student
from classroom.roster import ListedChild
from games.assignments import actions
from games.assignments.progress import Status, progress_of
from games.engine import dealing
from games.lessons import controls, whereabouts
from games.live import presence
from games.models import KeepApart
from tests import factories
from tests.analytics.answers import ago, facts, take_check
from tests.classroom.pages import give_secret, url, who_is_playing, words


@pytest.fixture
def club(db):
    return school_classes.make_class(factories.make_teacher(), "Maths club")


def statuses(assignment):
    everyone = rolls.everyone(assignment.school_class)
    found = progress_of([assignment], everyone)[assignment.pk]
    return {each.student.given_name: each.status for each in found}


def home(student):
    student.refresh_from_db()
    return factories.client_for(student).get(reverse("games:home"))


@pytest.mark.parametrize("how", ["moved", "archived"])
def test_an_assignment_keeps_the_work_of_a_child_who_leaves(as_teacher, ada, ben, club, how):
    work = factories.make_assignment(ada.school_class, "quick_check", goal=2)
    for child in (ada, ben):
        take_check(child, facts(6, right=True, partners=[3, 4]), assignment=work)
    students.move_students([ada], club) if how == "moved" else students.archive_student(ada)

    for route, row in [("games:assignment", work), ("games:assignments", ben.school_class)]:
        assert "2 done" in words(as_teacher.get(reverse(route, args=[row.pk]))).lower()


def test_work_neither_reaches_a_child_nor_falls_late_after_they_leave(school_class, ada, ben, club):
    today = timezone.localdate()
    due = factories.make_assignment(school_class, due_on=today + timedelta(days=2))
    not_open = factories.make_assignment(school_class, opens_on=today + timedelta(days=2))
    students.move_students([ada], club)
    later = factories.make_assignment(school_class)

    with ago(days=-5):
        assert statuses(due) == {"Ada": Status.NOT_STARTED, "Ben": Status.LATE}
    assert list(statuses(not_open)) == list(statuses(later)) == ["Ben"]


def test_a_newcomer_is_not_added_to_work_that_was_closed_before_they_came(ada, club):
    factories.make_student(club, "Cy")
    closed, still_open = factories.make_assignment(club), factories.make_assignment(club)
    actions.close(closed)
    students.move_students([ada], club)
    assert (list(statuses(closed)), list(statuses(still_open))) == (["Cy"], ["Ada", "Cy"])


def test_editing_an_assignment_keeps_a_chosen_child_who_has_left(as_teacher, ada, ben, club):
    work = factories.make_assignment(ada.school_class, whole_class=False)
    work.students.set([ada, ben])
    students.move_students([ada], club)
    address = reverse("games:edit_assignment", args=[work.pk])
    form = as_teacher.get(address).context["form"]
    typed = {
        field.html_name: field.value()
        for each in (form, *form.house_rules.values())
        for field in each
        if field.value() is not None
    }
    assert as_teacher.post(address, typed | {"students": [ben.pk]}).status_code == 302
    assert list(statuses(work)) == ["Ada", "Ben"]


def test_a_child_who_comes_back_is_in_the_class_once(school_class, ada, club):
    for destination in (club, school_class, school_class):
        students.move_students([ada], destination)
    assert [(child, child.left_at) for child in rolls.everyone(school_class)] == [(ada, None)]
    assert ada.enrolments.count() == 3


def test_a_move_from_a_stale_page_leaves_the_child_in_one_class(ada, club):
    stale, third = Student.objects.select_related("school_class").get(), factories.make_class()
    students.move_students([ada], club)
    students.move_students([stale], third)
    assert list(rolls.classes_of(ada)) == [third]


def test_a_child_in_two_classes_has_one_home_page_and_one_way_to_sign_in(ada, club):
    factories.make_assignment(ada.school_class, title="Sixes")
    puzzles = factories.make_assignment(club, title="Puzzles")
    students.enrol(ada, club)
    students.enrol(ada, club)

    playing = give_secret(ada).client
    page = words(playing.get(reverse("games:home")))
    assert "Sixes" in page
    assert "Puzzles" in page
    playing.post(reverse("games:start", args=[puzzles.pk]))
    assert puzzles.games.get().seats.filter(student=ada).exists()
    assert "Ada" not in words(playing.post(url("join"), {"code": club.code}, follow=True))

    students.withdraw(ada, club)
    assert "Puzzles" not in words(home(ada))
    with pytest.raises(Refused, match="home class"):
        students.withdraw(ada, ada.school_class)


def test_a_second_class_lists_a_child_but_never_their_secret_or_card(ada, club):
    students.enrol(ada, club)
    leader = factories.client_for(club.teachers.get())
    register = leader.get(url("class", club), {"secrets": ""})
    assert "Ada Lovelace" in words(register)
    assert ada.secret.split()[0] not in words(register).lower().split()
    assert "Ada" not in words(leader.get(url("cards", club)))


def test_children_from_two_homes_meet_in_a_room_unless_they_are_kept_apart(ada, ben, club):
    cy = factories.make_student(club, "Cy")
    for child in (ada, ben):
        students.enrol(child, club)
    KeepApart.objects.create(one=ben, other=cy)
    start = reverse("games:start", args=[factories.make_assignment(club).pk])
    rooms = [
        factories.client_for(child).post(start, {"classmates": ""}).url for child in (cy, ada, ben)
    ]
    assert rooms[0] == rooms[1] != rooms[2]


def test_the_later_of_two_lessons_takes_a_child_until_it_ends(ada, ben, club):
    students.enrol(ada, club)
    presence.mark_seen([ada.pk, ben.pk, factories.make_student(club, "Cy").pk])
    first = controls.start(factories.make_assignment(ada.school_class))
    second = controls.start(factories.make_assignment(club))
    controls.call_stragglers(first)
    controls.deal_again(first, first.groups.get(), first.games.get().pk)

    def game_url(lesson):
        return reverse("games:play", args=[whereabouts.game_of(lesson, ada).pk])

    assert whereabouts.game_of(first, ada) is None
    assert home(ada).url == game_url(second)
    controls.end(second)
    assert home(ada).url == game_url(first)


def test_leaving_one_class_leaves_a_game_in_another_alone(ada, ben, club):
    students.enrol(ada, club)
    homework = factories.make_game(ada, ben)
    at_club = dealing.deal(factories.make_assignment(club), [ada, factories.make_student(club)])
    playing = give_secret(ada).client
    school_classes.archive_class(club)

    assert list(ada.seats.filter(left=True).values_list("game", flat=True)) == [at_club.pk]
    assert not homework.seats.get(student=ada).left
    assert who_is_playing(playing) == ada


@pytest.mark.parametrize("first_back", ["student", "class"])
def test_restoring_a_child_and_a_class_puts_the_child_back_in_it(ada, club, first_back):
    students.enrol(ada, club)
    students.archive_student(ada)
    school_classes.archive_class(club)
    steps = [lambda: students.restore_student(ada), lambda: school_classes.restore_class(club)]
    for step in steps if first_back == "student" else reversed(steps):
        assert rolls.everyone(club)[0].left_at
        step()
    assert set(rolls.classes_of(ada)) == {ada.school_class, club}


def test_namesakes_from_two_homes_are_told_apart_where_they_meet(school_class, club):
    (smith,) = students.add_students(school_class, [ListedChild("Sam", "Smith")])
    students.add_students(club, [ListedChild("Sam", "Stone")])
    students.enrol(smith, club)
    students.add_students(school_class, [ListedChild("Zed")])
    assert [str(child) for child in rolls.members(club)] == ["Sam Sm.", "Sam St."]


def test_namesakes_who_have_parted_are_still_told_apart_in_their_old_class(school_class, club):
    sams = students.add_students(school_class, [ListedChild("Sam", n) for n in ("Smith", "Stone")])
    for sam, destination in zip(sams, (club, factories.make_class()), strict=True):
        students.move_students([sam], destination)
    assert [str(child) for child in rolls.everyone(school_class)] == ["Sam Sm.", "Sam St."]
