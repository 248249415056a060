"""A level beside counts that seem to contradict it says why, on the page and in the export."""

from itertools import product

from django.utils import timezone

from analytics.exports import report
from analytics.learning.mastery import Level
from analytics.reports.figures import figures_for
from analytics.reports.reasons import reason_for
from analytics.totals.catch_up import catch_up
from tests.analytics.answers import ago, facts, take_check
from tests.analytics.reports.pages import links, words


def figures_of(child):
    catch_up()
    return figures_for([child])[0]


def ninths(multipliers, *, right):
    return [
        (f"missing_numerator:{top}:9:{9 * by}", top * by if right else 200)
        for by in multipliers
        for top in (2, 4, 5)
    ]


def test_mistakes_in_a_family_that_all_needed_one_table_say_so(ada):
    take_check(ada, ninths([2, 3], right=True) + ninths([7], right=False) + ninths([4], right=True))
    why = reason_for(figures_of(ada), "family:9", Level.SECURE)
    assert why == "3 of the 3 mistakes were in multiplying by 7."


def test_mistakes_that_fit_a_misconception_say_so(ada):
    sums = [(f"missing_factor:{a}:{a * b}", a * b - a) for a, b in product((6, 8), range(3, 9))]
    take_check(ada, sums + facts(6, right=True))
    why = reason_for(figures_of(ada), "table:6", Level.SECURE)
    assert why == "7 of the 7 mistakes fit “Adds instead of multiplying”."


def test_an_area_names_the_part_with_most_mistakes_and_a_table_counts_its_facts(ada):
    take_check(ada, facts(7, right=False, partners=[6, 8, 9]) + facts(7, right=True) * 2)
    assert (
        reason_for(figures_of(ada), "table:7", Level.NEEDS_HELP)
        == "They have gone wrong on 3 of its 11 facts."
    )
    take_check(ada, facts(7, right=False, partners=[3, 4, 12]))
    why = reason_for(figures_of(ada), "tables", Level.SECURE)
    assert why == "6 of the 6 mistakes were in the 7 times table."


def test_a_child_who_has_since_learned_a_table_is_explained_wherever_it_shows(read, ada):
    with ago(weeks=9):
        take_check(ada, facts(7, right=False) * 2)
    for weeks in range(6, -1, -1):
        with ago(weeks=weeks):
            take_check(ada, facts(7, right=True))
    why = "Their later answers were better, and count for more."
    (cell,) = links(read("class_report", ada.school_class), f"Secure, 77 of 99. {why}")
    for page in (
        read(cell),
        read("student_report", ada),
        read("topic_report", ada.school_class, "table:7"),
    ):
        assert why in words(page)


def test_counts_that_a_filter_has_narrowed_give_the_whole(read, ada):
    with ago(weeks=1):
        take_check(ada, facts(7, right=False))
    take_check(ada, facts(7, right=True, partners=range(2, 6)))
    page = read("student_report", ada, since=timezone.localdate())
    assert "The level ignores the filters: 4 of 15 in all." in words(page)


def test_a_students_page_gives_the_overall_level_that_the_export_gives(read, ada):
    take_check(ada, facts(7, right=False) + facts(8, right=False))
    assert "Overall: Needs help 0 of 22 right first time" in words(read("student_report", ada))
    first, *_ = report.figures([figures_of(ada)], by_fact=False).rows
    assert first[2:4] == ["Times tables", "Needs help"]


def test_a_weak_table_behind_fraction_mistakes_is_exported_in_the_pages_words(read, ada):
    take_check(ada, facts(7, right=False) + facts(3, right=True))
    for bottom in (4, 6, 8, 9):
        asked = [(f"missing_numerator:1:{bottom}:{bottom * by}", by) for by in (2, 3, 5)]
        take_check(ada, [*asked, (f"missing_numerator:1:{bottom}:{bottom * 7}", 200)])
    ((_, _, name, table, *_, advice),) = report.misconceptions([figures_of(ada)]).rows
    assert (name, table) == ("The 7s, not the fractions", 7)
    assert f"{name} {advice}" in words(read("student_report", ada))
