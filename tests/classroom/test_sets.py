"""A set borrows children, with leave. They keep one card, one Home and one history."""

import pytest
from django.test import Client
from django.urls import reverse

from analytics.reports.figures import figures_for
from analytics.totals.catch_up import catch_up
from classroom import rolls
from classroom.classes import school_classes, students
from classroom.limits import Refused
from classroom.models import SchoolClass, SetRequest, Student
from classroom.roster import ListedChild
from classroom.sets import actions
from classroom.signing_in import joining
from games.engine import dealing
from games.lessons import controls, whereabouts
from games.live import presence
from tests import factories
from tests.analytics.answers import facts, take_check
from tests.classroom.pages import url, who_is_playing, words
from tests.rows import clear_away


@pytest.fixture
def leader(db):
    return factories.make_teacher(name="Mr Shah")


@pytest.fixture
def as_leader(leader):
    return factories.client_for(leader)


@pytest.fixture
def owls(as_leader):
    as_leader.post(url("new_set"), {"name": "Owls"})
    return SchoolClass.objects.get(name="Owls")


@pytest.fixture
def cy(leader):
    """The leader's own, in a class that types words, and with the id that Ada has in hers."""
    home = school_classes.make_class(leader, "4C", secret_kind="words")
    return students.add_students(home, [ListedChild("Cy", "Twombly", "001")])[0]


def ask(client, a_set, *children):
    data = {"students": [child.pk for child in children]}
    return client.post(url("choose_for_set", a_set), data, follow=True)


def reply(client, how, *children):
    ids = SetRequest.objects.filter(student__in=children).values_list("pk", flat=True)
    return client.post(url("set_requests"), {"requests": list(ids), how: ""}, follow=True)


def report(client, child):
    return client.get(reverse("analytics:student_report", args=[child.pk]))


def test_own_children_join_at_once_and_others_when_their_teacher_agrees(
    as_leader, as_teacher, owls, ada, cy
):
    offered = words(as_leader.get(url("choose_for_set", owls)))
    assert "Cy Twombly" in offered
    assert "Ada L." in offered

    asked = words(ask(as_leader, owls, ada, cy))
    assert "Waiting for Ms Reed or an admin" in asked
    assert "Lovelace" not in offered + asked
    assert list(rolls.members(owls)) == [cy]
    assert report(as_leader, ada).status_code == 404

    assert "asks your leave for 1 student" in words(as_teacher.get(url("classes")))
    assert "Owls, taught by Mr Shah" in words(as_teacher.get(url("set_requests")))
    reply(as_teacher, "allow", ada)
    assert set(rolls.members(owls)) == {ada, cy}
    assert report(as_leader, ada).status_code == 200
    assert not SetRequest.objects.exists()


def test_only_their_teacher_or_an_admin_can_give_leave(as_leader, owls, ada):
    ask(as_leader, owls, ada)
    for client in (as_leader, factories.client_for(factories.make_teacher())):
        assert "Ada" not in words(client.get(url("set_requests")))
        reply(client, "allow", ada)
    assert not rolls.members(owls)

    admin = factories.client_for(factories.make_teacher(is_admin=True))
    assert "Lovelace" not in words(admin.get(url("set_requests")))
    reply(admin, "allow", ada)
    assert list(rolls.members(owls)) == [ada]


def test_a_no_is_shown_to_the_set_and_stands(as_leader, as_teacher, owls, ada):
    ask(as_leader, owls, ada)
    reply(as_teacher, "decline", ada)
    assert "answered or withdrawn already" in words(reply(as_teacher, "allow", ada))
    assert "Leave was not given" in words(as_leader.get(url("class", owls)))
    assert not rolls.members(owls)

    as_leader.post(url("forget_set_requests", owls), {"requests": SetRequest.objects.get().pk})
    assert not SetRequest.objects.exists()


def test_their_teacher_sees_the_set_and_can_take_them_back(as_teacher, owls, ada):
    students.enrol(ada, owls)
    assert "Owls Mr Shah" in words(as_teacher.get(url("student", ada)))
    as_teacher.post(url("take_back", ada, owls))
    assert not rolls.members(owls)


def test_a_child_keeps_one_card_one_home_and_one_history(as_leader, owls, ada, cy):
    card = joining.card_text(ada)
    students.enrol_students([ada, cy], owls)
    factories.make_assignment(ada.school_class, title="Sixes")
    factories.make_assignment(owls, title="Sevens")
    take_check(ada, facts(6, right=True))
    catch_up()

    home = words(Client().post(url("card"), {"card": card}, follow=True))
    assert "Sixes" in home
    assert "Sevens" in home
    in_set, in_class = (
        figures_for(list(rolls.ever_in(each).filter(pk=ada.pk)))[0].totals
        for each in (owls, ada.school_class)
    )
    assert in_set == in_class
    assert in_set.claims
    assert "Ada" in words(as_leader.get(reverse("analytics:class_report", args=[owls.pk])))


def test_the_sets_code_signs_each_child_in_with_their_own_kind_of_secret(owls, ada, ben, cy):
    students.enrol_students([ada, cy], owls)
    for child, prompt in ((ada, "three pictures"), (cy, "secret words")):
        client = Client()
        assert "Ben" not in words(client.post(url("join"), {"code": owls.code}, follow=True))
        assert client.get(url("join_secret", ben)).status_code == 302
        assert prompt in words(client.get(url("join_secret", child)))
        client.post(url("join_secret", child), {"secret": child.secret})
        assert who_is_playing(client) == child


def test_everyone_is_told_when_an_archived_class_shuts_a_child_out(
    as_teacher, as_leader, owls, ada
):
    students.enrol(ada, owls)
    archive = url("archive_class", ada.school_class)
    assert "Ada Lovelace is in a set" in words(as_teacher.get(archive))
    as_teacher.post(archive)

    for page in (url("class", owls), reverse("games:lesson", args=[owls.pk])):
        assert "Ada L. cannot sign in, because their own class" in words(as_leader.get(page))
    child = Client()
    child.post(url("join"), {"code": owls.code})
    tried = child.post(url("join_secret", ada), {"secret": ada.secret})
    assert "Your own class has been closed" in words(tried)
    assert who_is_playing(child) is None


def test_a_set_never_becomes_a_home(as_leader, leader, owls, ada, cy):
    students.enrol(ada, owls)
    as_leader.post(url("import_students", owls), {"child": '["Di", "Fox", "", 0]'})
    assert "Owls" not in words(as_leader.get(url("move_students", cy.school_class)))
    with pytest.raises(Refused, match="only borrows"):
        students.move_students([cy], owls)
    school_classes.delete_class(ada.school_class)
    assert list(Student.objects.all()) == [cy]


def test_leave_for_a_set_is_not_leave_for_a_class(as_leader, owls, ada, cy):
    students.enrol(ada, owls)
    answer = {"child": '["Ada", "Lovelace", "", 0]', "answer_0": f"yes {ada.pk}"}
    as_leader.post(url("import_students", cy.school_class), answer)
    assert list(rolls.members(cy.school_class)) == [cy]


def test_deleting_a_set_costs_its_children_nothing(owls, ada, ben):
    students.enrol_students([ada, ben], owls)
    factories.play_out(dealing.deal(factories.make_assignment(owls), [ada, ben]))
    claims = ada.claims.count()
    school_classes.delete_class(owls)
    clear_away()
    assert ada.claims.count() == claims > 0


def test_a_set_whose_teacher_leaves_passes_on_whole(as_leader, as_teacher, leader, owls, ada, cy):
    ask(as_leader, owls, ada, cy)
    heir = factories.make_teacher(name="Mx Vale")
    admin = factories.client_for(factories.make_teacher(is_admin=True))
    assert "The set Owls has no other teacher" in words(admin.get(url("remove_teacher", leader)))
    admin.post(url("remove_teacher", leader), {"teacher": heir.pk})

    assert "Owls, taught by Mx Vale" in words(as_teacher.get(url("set_requests")))
    reply(as_teacher, "allow", ada)
    page = words(factories.client_for(heir).get(url("class", owls)))
    assert "Ada Lovelace" in page
    assert "Cy Twombly" in page


def test_namesakes_who_meet_in_a_set_keep_their_cards(as_leader, as_teacher, owls, ada, cy):
    [other] = students.add_students(cy.school_class, [ListedChild("Ada", "Lin")])
    card = joining.card_text(ada)
    ask(as_leader, owls, ada, other)
    assert "Ada L. is now shown as Ada Lo." in words(reply(as_teacher, "allow", ada))
    assert joining.card_holder(card) == ada


def test_simulated_children_are_never_in_a_set_with_real_ones(as_leader, leader, owls, cy):
    simulated = factories.make_student(factories.make_class(leader, simulated=True))
    assert "cannot be in a set with real ones" in words(ask(as_leader, owls, cy, simulated))
    actions.choose(leader, owls, [simulated])
    owls.refresh_from_db()
    assert owls.simulated


@pytest.mark.parametrize("set_starts_first", [True, False])
def test_a_sets_lesson_has_the_child_and_their_teacher_is_told(
    as_teacher, owls, ada, ben, cy, set_starts_first
):
    students.enrol_students([ada, cy], owls)
    presence.mark_seen([ada.pk, ben.pk, cy.pk])
    order = [owls, ada.school_class][:: 1 if set_starts_first else -1]
    lessons = {each: controls.start(factories.make_assignment(each)) for each in order}

    monitor = words(as_teacher.get(reverse("games:lesson", args=[ada.school_class_id])))
    assert "In another lesson Ada L." in monitor
    assert "Not signed in" not in monitor
    assert whereabouts.game_of(lessons[owls], ada)
    assert controls.lesson_for(ada) == lessons[owls]
    controls.end(lessons[owls])
    assert controls.follow(controls.lesson_for(ada), ada).lesson == lessons[ada.school_class]


def test_a_class_can_fetch_a_child_from_a_sets_lesson_by_hand(owls, ada, ben):
    students.enrol(ada, owls)
    presence.mark_seen([ada.pk, ben.pk])
    in_set = controls.start(factories.make_assignment(owls))
    work = factories.make_assignment(ada.school_class)
    in_class = controls.start(work, by_hand=[[ada.pk, ben.pk]])
    assert whereabouts.game_of(in_class, ada)
    assert whereabouts.game_of(in_set, ada) is None
