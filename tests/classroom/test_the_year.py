"""Renaming, moving, archiving and erasing."""

import pytest
from django.urls import reverse

from analytics.totals.catch_up import catch_up
from classroom.classes import school_classes, students
from classroom.models import SchoolClass, Student
from classroom.roster import ListedChild
from games.models import Claim, Game
from tests import factories
from tests.classroom.pages import give_secret, url, who_is_playing, words
from tests.rows import every_row


@pytest.fixture
def next_year(teacher):
    return school_classes.make_class(teacher, "Year 6")


@pytest.fixture
def played(ada, ben):
    game = factories.make_game(ada, ben)
    factories.play_out(game)
    catch_up()
    return game


def move(client, student, destination):
    data = {"students": [student.pk], "destination": destination.pk}
    return client.post(url("move_students", student.school_class), data)


def test_a_renamed_child_keeps_their_secret_and_is_told_apart(as_teacher, ada, ben):
    as_teacher.post(url("student", ben), {"given_name": " Ada ", "family_name": "Lister"})
    assert [str(each) for each in Student.objects.order_by("pk")] == ["Ada Lo.", "Ada Li."]
    assert who_is_playing(give_secret(ben).client) == ben


def test_a_refused_change_names_the_cause_and_keeps_what_was_typed(as_teacher, ada, ben):
    page = as_teacher.post(url("student", ben), {"given_name": "Benji", "school_id": "001"})
    assert "Ada Lovelace has that id" in words(page)
    assert 'value="Benji"' in page.text
    assert not Student.objects.filter(given_name="Benji").exists()


def test_aids_reach_that_childs_pages_and_no_others(as_teacher, ada, ben):
    aids = {"no_timers": "on", "larger_text": "on", "read_aloud": "on"}
    as_teacher.post(url("student", ada), {"given_name": "Ada", **aids})
    home = {each: factories.client_for(each).get(reverse("games:home")).text for each in (ada, ben)}
    assert "larger-text read-aloud" in home[ada]
    assert "larger-text" not in home[ben]
    assert list(Student.objects.filter(no_timers=True)) == [ada]


def test_a_students_page_leads_to_their_report_and_their_data(as_teacher, ada):
    page = as_teacher.get(url("student", ada)).text
    for name in ("student_report", "export_student"):
        link = reverse(f"analytics:{name}", args=[ada.pk])
        assert f'href="{link}"' in page


def test_the_teacher_can_tell_whose_number_is_whose(as_teacher, school_class, ada):
    students.add_students(school_class, [ListedChild("Jack", "Lee"), ListedChild("Jack", "Lewis")])
    cards = words(as_teacher.get(url("cards", school_class)))
    assert "Jack L. (2) Jack Lewis" in cards
    assert "Lovelace" not in cards
    assert "Jack Lewis Jack L. (2)" in words(as_teacher.get(url("class", school_class)))


def test_one_card_can_be_printed_again(as_teacher, ada, ben):
    page = words(as_teacher.get(url("cards", ada.school_class), {"student": ben.pk}))
    assert "Ben O." in page
    assert "Ada" not in page


def test_a_moved_child_takes_their_history_and_secret(as_teacher, ada, played, next_year):
    claims, playing = Claim.objects.filter(student=ada).count(), give_secret(ada).client
    move(as_teacher, ada, next_year)
    assert who_is_playing(playing) is None
    ada.school_class = next_year
    assert who_is_playing(give_secret(ada).client) == ada
    assert Claim.objects.filter(student__school_class=next_year).count() == claims > 0


def test_a_child_moved_to_a_class_that_types_words_gets_words(as_teacher, ada, next_year):
    as_teacher.post(url("use_words", next_year))
    move(as_teacher, ada, next_year)
    ada.refresh_from_db()
    assert len(ada.secret.split()) == 2


def test_nobody_moves_to_a_full_class_or_another_teachers(as_teacher, ada, next_year):
    students.add_students(next_year, [ListedChild("Sam")] * 200)
    assert "at most 200" in words(move(as_teacher, ada, next_year))
    assert "valid choice" in words(move(as_teacher, ada, factories.make_class()))
    assert ada.school_class.students.get() == ada


@pytest.mark.parametrize("what", ["student", "class"])
def test_archiving_stops_sign_in_until_restored(as_teacher, ada, what):
    row, playing = ada if what == "student" else ada.school_class, give_secret(ada).client
    as_teacher.post(url(f"archive_{what}", row))
    assert who_is_playing(playing) is None
    assert who_is_playing(give_secret(ada).client) is None
    as_teacher.post(url(f"restore_{what}", row))
    assert who_is_playing(give_secret(ada).client) == ada


def test_an_erased_child_is_in_no_table_and_the_others_games_and_reports_work(
    as_teacher, ada, ben, played
):
    bens = Claim.objects.filter(student=ben).count()
    as_teacher.post(url("erase_student", ada))
    catch_up()
    everything = str(every_row())
    assert not [trace for trace in ("'Ada", "Lovelace", ada.card_key) if trace in everything]
    assert Claim.objects.count() == bens
    for name, row in [("games:replay", played), ("analytics:class_report", ben.school_class)]:
        page = words(as_teacher.get(reverse(name, args=[row.pk])))
        assert "Ben" in page
        assert "Ada" not in page


def test_a_child_erased_in_the_middle_of_a_game_leaves_it_playable(as_teacher, ada, ben):
    game = factories.make_game(ada, ben, first_seat=1)
    as_teacher.post(url("erase_student", ada))
    assert factories.make_move(game, ben).game.moves.filter(student=ben).exists()


def test_deleting_a_class_takes_its_own_students_and_no_others(
    as_teacher, ada, ben, played, next_year
):
    move(as_teacher, ben, next_year)
    as_teacher.post(url("delete_class", ada.school_class))
    assert (list(SchoolClass.objects.all()), list(Student.objects.all())) == ([next_year], [ben])
    assert list(Game.objects.all()) == [played]


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("reset_secret", "old card stop working"),
        ("archive_student", "can no longer sign in"),
        ("erase_student", "answers and progress are deleted"),
        ("change_code", "stops working"),
        ("use_words", "printed cards stop working"),
        ("archive_class", "code and cards stop working"),
        ("delete_class", "1 student is erased"),
    ],
)
def test_a_destructive_action_says_what_will_go_and_asks_first(as_teacher, ada, name, warning):
    before = every_row()
    row = ada if name.endswith(("secret", "student")) else ada.school_class
    assert warning in words(as_teacher.get(url(name, row)))
    assert every_row() == before


def test_an_archived_class_prints_no_cards_and_says_why(as_teacher, ada):
    school_classes.archive_class(ada.school_class)
    page = words(as_teacher.get(url("cards", ada.school_class)))
    assert "Ada" not in page
    assert "archived, so its cards would not work" in page
