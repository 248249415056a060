from tests import factories
from tests.analytics.answers import adding_the_same, facts, take_check
from tests.analytics.reports.pages import links, query_of, words

SOUND = facts(3, right=True) + facts(4, right=True) + facts(5, right=True) + facts(6, right=True)


def steps_of(page):
    return [step for step, _ in page.context["steps"]]


def test_the_largest_need_comes_first_with_its_practice_filled_in(read, school_class, ada, ben):
    cy = factories.make_student(school_class, "Cy")
    for child, table in [(ada, 7), (ben, 7), (cy, 9)]:
        take_check(child, SOUND + facts(table, right=False))
    page = read("class_report", school_class)
    assert "Teach the 7 times table 2 students: Ada, Ben" in words(page)
    practice = links(page, "Practise this")[0]
    assert query_of(practice) == {
        "game": ["factor_match"],
        "title": ["Practice: 7 times table"],
        "times_table": ["7"],
        "student": [str(ada.pk), str(ben.pk)],
    }
    form = read(practice).context["form"]
    assert (form["students"].value(), form["times_tables"].value()) == ([ada.pk, ben.pk], [7])


def test_there_are_at_most_three_and_not_all_of_one_kind(read, school_class, ada, ben):
    for child in (ada, ben):
        take_check(child, [one for table in (7, 8, 9, 12) for one in facts(table, right=False)])
    take_check(ada, adding_the_same())
    kinds = [step.kind for step in steps_of(read("class_report", school_class))]
    assert len(kinds) == 3
    assert len(set(kinds)) > 1


def test_practice_that_is_already_set_is_pointed_out(read, school_class, ada, ben):
    take_check(ada, SOUND + facts(7, right=False))
    sevens = factories.make_assignment(
        school_class, title="Sevens", focus_times_tables=[7], whole_class=False
    )
    sevens.students.add(ben)
    assert "Already set" not in words(read("class_report", school_class))
    sevens.students.add(ada)
    assert "Already set: Sevens" in words(read("class_report", school_class))


def test_a_child_of_whom_little_is_known_is_offered_a_check_and_no_verdict(read, ada, ben):
    take_check(ada, SOUND)
    take_check(ben, facts(7, right=False, partners=[8]))
    (step,) = steps_of(read("class_report", ada.school_class))
    assert (step.kind, step.students) == ("check", [ben])


def test_nothing_is_invented_for_a_secure_class(read, school_class, ada):
    take_check(ada, SOUND)
    assert "Nothing stands out" in words(read("class_report", school_class))


def test_a_misconception_is_taught_instead_of_the_weak_topic_that_it_explains(read, ada):
    fifths = [(top, by) for top in range(1, 5) for by in range(2, 6)]
    added = [(f"missing_numerator:{top}:5:{5 * by}", top + 5 * by - 5) for top, by in fifths]
    take_check(ada, SOUND + added)
    page = read("class_report", ada.school_class)
    (cell,) = links(page, "Ada, fifths: Needs help")
    assert "Likely cause" in words(read(cell))
    assert steps_of(page)[0].kind == "misconception"
    assert "Teach fifths" not in words(page)
    assert "Ada misconception" in words(page)
