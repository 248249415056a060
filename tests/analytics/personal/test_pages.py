import pytest
from django.urls import reverse

from analytics.personal.summary import summaries
from analytics.totals.catch_up import catch_up
from classroom.classes import students
from tests import factories
from tests.analytics.answers import adding_the_same, ago, facts, set_voided, take_check
from tests.analytics.reports.pages import words


def summary_of(student):
    catch_up()
    return summaries([student])[0]


def own_page(student):
    return words(factories.client_for(student).get(reverse("analytics:my_progress")))


def for_parents(teacher, subject, route="parents_pages"):
    address = reverse(f"analytics:{route}", args=[subject.pk])
    return factories.client_for(teacher).get(address)


def test_a_weak_table_is_next_with_facts_that_went_wrong(student):
    take_check(student, facts(7, right=False, partners=range(6, 13)) + facts(7, right=True)[:4])
    summary = summary_of(student)
    assert summary.next_tables[0].number == 7
    assert len(summary.facts_to_learn) == 3
    assert all(one == 7 and other >= 6 for one, other, _ in summary.facts_to_learn)


def test_a_table_that_was_weak_and_is_now_known_has_improved(student):
    with ago(weeks=5):
        take_check(student, facts(7, right=False))
    for weeks in (4, 3, 2, 1, 0):
        with ago(weeks=weeks):
            take_check(student, facts(7, right=True))
    assert str(summary_of(student).improved) == "7 times table"


def test_finding_out_that_a_child_knew_it_all_along_is_not_improvement(student):
    for _ in range(3):
        take_check(student, facts(7, right=True))
    summary = summary_of(student)
    assert summary.secure_tables.numbers == "7"
    assert not summary.improved


def test_one_right_answer_gets_a_tick_but_no_star(student):
    take_check(student, facts(7, right=True, partners=[8]))
    assert summary_of(student).stars == 0
    page = own_page(student)
    assert page.count("56, Right so far") == 2
    assert "1 right answer so far" in page


def test_with_no_play_both_pages_say_so(teacher, student):
    assert "Play a game or a quick check" in own_page(student)
    page = words(for_parents(teacher, student, "parents_page"))
    assert "Ada has not yet played enough" in page
    assert "Going well" not in page


def test_a_misconception_becomes_advice_and_is_never_named(teacher, student):
    take_check(student, adding_the_same())
    (tip,) = summary_of(student).tips
    for page in (own_page(student), words(for_parents(teacher, student, "parents_page"))):
        assert tip in page
        assert "Adds the same" not in page


def test_a_family_that_is_weak_through_a_misconception_is_named_beside_the_tip(student):
    fifths = [(top, bottom) for top in (2, 3, 4) for bottom in (10, 15, 20)]
    take_check(student, [(f"missing_numerator:{a}:5:{c}", a + c - 5) for a, c in fifths])
    summary = summary_of(student)
    assert summary.figures.mastery.needs().families == (5,)
    assert summary.tips
    assert str(summary.next_families) == "fifths"


def test_a_real_gap_is_next_even_when_a_misconception_spoils_two_easier_families(student):
    ninths = [(top, by) for top in (1, 2) for by in (2, 3, 4)]
    asked = [(f"missing_numerator:{a}:9:{9 * by}", a * by if by == 2 else 200) for a, by in ninths]
    take_check(student, asked)
    for bottom, tops in ((5, (2, 3, 4)), (8, (3, 5, 7))):
        pairs = [(top, bottom * by) for top in tops for by in (2, 3, 4)]
        added = [(f"missing_numerator:{a}:{bottom}:{c}", a + c - bottom) for a, c in pairs]
        take_check(student, added)
    summary = summary_of(student)
    assert set(summary.figures.mastery.needs().families) == {5, 8}
    assert [one.number for one in summary.next_families] in ([5, 8, 9], [8, 5, 9])


def test_parents_are_not_told_of_no_gaps_when_the_teacher_sees_one(teacher, student):
    take_check(student, facts(3, right=True))
    catch_up()
    assert "No gaps" in words(for_parents(teacher, student, "parents_page"))
    take_check(student, [(f"missing_numerator:{n}:1:{n + 2}", 200) for n in range(2, 9)])
    catch_up()
    page = words(for_parents(teacher, student, "parents_page"))
    assert "No gaps" not in page
    assert "With fractions: whole numbers." in page


def test_a_classmates_play_changes_nothing_on_a_childs_page(school_class, student):
    take_check(student, facts(7, right=True))
    catch_up()
    before = own_page(student)
    take_check(factories.make_student(school_class, "Ben"), facts(7, right=False))
    catch_up()
    assert own_page(student) == before


def test_a_voided_game_is_never_shown_even_before_the_recount(teacher, school_class, student):
    game = take_check(student, facts(7, right=False))
    catch_up()
    assert "7 times table" in own_page(student)
    set_voided(game)
    assert "counting your stars" in own_page(student)
    assert "counted again: Ada" in words(for_parents(teacher, school_class))
    catch_up()
    assert "7 times table" not in own_page(student)


@pytest.mark.parametrize("leave", [students.erase_student, students.archive_student])
def test_the_class_prints_a_page_for_each_child_still_in_it(teacher, school_class, leave):
    _, _, gone = (factories.make_student(school_class, name) for name in ("<Ada>", "Ben", "Cy"))
    leave(gone)
    page = for_parents(teacher, school_class).text
    assert page.count("<article") == 2
    assert "&lt;Ada&gt;" in page
    assert "<Ada>" not in page


def test_an_empty_class_is_told_to_add_students(teacher, school_class):
    assert "no students yet" in words(for_parents(teacher, school_class))


def test_a_larger_class_takes_no_more_queries(school_class, django_assert_num_queries):
    for name in "ABC":
        take_check(factories.make_student(school_class, name), facts(7, right=True)[:1])
    catch_up()
    everyone = list(school_class.students.all())
    with django_assert_num_queries(3):
        summaries(everyone)
