"""Two records of one child become one, with both histories."""

from unittest.mock import patch

import pytest

from analytics.reports.figures import figures_for
from analytics.totals.catch_up import catch_up
from classroom import batches, rolls
from classroom.classes import school_classes, students
from classroom.classes.merging import merge_students
from classroom.limits import Refused
from classroom.models import Student
from classroom.roster import ListedChild
from games.engine.replay import steps
from games.engine.snapshot import Snapshot
from games.history import deleting
from games.models import Claim, KeepApart
from tests import factories
from tests.analytics.answers import facts, take_check
from tests.classroom.pages import give_secret, url, who_is_playing, words
from tests.rows import clear_away


@pytest.fixture
def double(school_class, ada):
    return students.add_students(school_class, [ListedChild("Adah", "Lovelace")])[0]


@pytest.fixture
def next_year(teacher):
    return school_classes.make_class(teacher, "Year 6")


def answer(student, *partners):
    for partner in partners:
        take_check(student, facts(7, right=True, partners=[partner]))
    catch_up()


def claims_seen_by(school_class):
    catch_up()
    return [figures.totals.claims for figures in figures_for(rolls.everyone(school_class))]


def test_the_teacher_compares_two_records_and_merges_them(as_teacher, school_class, ada, double):
    answer(double, 3, 4)
    answer(ada, 5)
    playing = give_secret(double).client
    page = words(as_teacher.get(url("merge_student", ada), {"other": double.pk}))
    assert "Adah Lovelace" in page
    assert "cannot be undone" in page
    assert Student.objects.count() == 2

    as_teacher.post(url("merge_student", ada), {"other": double.pk})
    assert claims_seen_by(school_class) == [3]
    assert ada.enrolments.count() == 1
    assert who_is_playing(playing) is None
    assert who_is_playing(give_secret(ada).client) == ada
    again = as_teacher.post(url("merge_student", ada), {"other": double.pk})
    assert "no longer in your classes" in words(again)


def test_a_record_that_never_played_is_counted_from_the_others_history(school_class, ada, double):
    answer(double, 3, 4)
    merge_students(ada, double)
    assert claims_seen_by(school_class) == [2]


def test_work_pairs_classes_aids_and_the_id_go_to_the_record_that_is_kept(
    school_class, ada, ben, double, next_year
):
    work = factories.make_assignment(school_class, whole_class=False)
    work.students.set([ada])
    for other in (double, ben):
        KeepApart.objects.create(one=ada, other=other)
    students.enrol(ada, next_year)
    Student.objects.filter(pk=ada.pk).update(no_timers=True)

    merge_students(double, ada)
    double.refresh_from_db()
    assert list(work.students.all()) == [double]
    assert list(KeepApart.objects.values_list("one", "other")) == [(ben.pk, double.pk)]
    assert set(rolls.classes_of(double)) == {school_class, next_year}
    assert (double.no_timers, double.school_id) == (True, "001")


def test_a_game_at_which_both_records_sat_is_warned_of_and_still_replays(as_teacher, ada, double):
    game = factories.make_game(ada, double)
    factories.play_out(game)
    claims = Claim.objects.count()
    page = words(as_teacher.get(url("merge_student", ada), {"other": double.pk}))
    assert "may be two children" in page

    merge_students(ada, double)
    assert ada.claims.count() == claims
    assert steps(game)[-1].state == Snapshot.load(game.pk).state


@pytest.mark.parametrize("then", ["nothing", "merged again", "erased"])
def test_a_merge_that_is_cut_short_is_finished_by_itself(school_class, ada, ben, double, then):
    answer(double, 3, 4, 5)
    with (
        patch.object(deleting, "GAMES_MERGED_A_STEP", 2),
        patch.object(batches, "take", side_effect=next),
    ):
        merge_students(ada, double)
    assert claims_seen_by(school_class) == [2, 0]

    if then == "merged again":
        merge_students(ben, ada)
    elif then == "erased":
        students.erase_student(ada)
    clear_away()
    expected = {"nothing": [3, 0], "merged again": [3], "erased": [0]}[then]
    assert claims_seen_by(school_class) == expected
    assert Student.with_deleted.count() == len(expected)


def test_last_years_class_sees_none_of_this_years_play_after_a_merge(school_class, ada, next_year):
    answer(ada, 3)
    (again,) = students.add_students(next_year, [ListedChild("Ada", "Lovelace")])
    answer(again, 4, 5)
    # The reports catch up by themselves between a merge's transactions.
    with patch.object(batches, "take", lambda steps: [catch_up() for _ in steps]):
        merge_students(again, ada)
    assert (claims_seen_by(school_class), claims_seen_by(next_year)) == ([1], [3])
    assert list(rolls.classes_of(again)) == [next_year]


def test_only_two_records_of_this_teachers_can_be_merged(as_teacher, ada):
    stranger = factories.make_student(factories.make_class())
    for other in (stranger, ada):
        page = as_teacher.post(url("merge_student", ada), {"other": other.pk})
        assert "no longer in your classes" in words(page)
    with pytest.raises(Refused, match="two different"):
        merge_students(ada, ada)
    assert Student.objects.count() == 2


def test_moving_up_to_a_list_that_has_the_child_already_offers_to_merge(
    as_teacher, school_class, ada, ben, next_year
):
    answer(ada, 3)
    (again,) = students.add_students(next_year, [ListedChild("Ada", "Lovelace", "001")])
    data = {"students": [ada.pk, ben.pk], "destination": next_year.pk}
    page = words(as_teacher.post(url("move_students", school_class), data))
    assert "Year 6 already has a student with the same name and id: Ada Lovelace" in page
    assert school_class.students.count() == 2

    as_teacher.post(url("move_students", school_class), data | {"merge": "on"})
    assert set(Student.objects.all()) == set(next_year.students.all()) == {again, ben}
    assert claims_seen_by(next_year) == [1, 0]


def test_nobody_moves_to_a_class_where_another_child_has_their_id(
    as_teacher, school_class, ada, ben, next_year
):
    students.add_students(next_year, [ListedChild("Cy", "Young", "001")])
    data = {"students": [ben.pk, ada.pk], "destination": next_year.pk, "merge": "on"}
    page = words(as_teacher.post(url("move_students", school_class), data))
    assert "Ada Lovelace has the id 001, and so has Cy Young in Year 6" in page
    assert school_class.students.count() == 2


def test_two_records_that_already_share_an_id_can_still_be_saved(as_teacher, school_class, ada):
    factories.make_student(school_class, school_id="001")
    saved = as_teacher.post(url("student", ada), {"given_name": "Addie", "school_id": "001"})
    assert saved.status_code == 302


def test_a_merge_does_not_leave_a_child_with_a_card_that_cannot_sign_in(as_teacher, ada, next_year):
    (this_years,) = students.add_students(next_year, [ListedChild("Ada", "Lovelace")])
    school_classes.archive_class(ada.school_class)

    page = as_teacher.post(url("merge_student", ada), {"other": this_years.pk}, follow=True)
    assert who_is_playing(give_secret(this_years).client) == this_years
    assert "Year 5 is archived, so its card signs nobody in. Keep the other record." in words(page)

    as_teacher.post(url("merge_student", this_years), {"other": ada.pk})
    assert list(Student.objects.all()) == [this_years]
