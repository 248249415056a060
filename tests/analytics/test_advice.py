from analytics.advice import Adviser
from analytics.totals.catch_up import catch_up
from games.rules.protocol import Focus
from tests.analytics.answers import facts, set_voided, take_check
from tests.factories import make_game, make_student, play_out


def test_a_child_with_no_history_has_no_needs_and_is_dealt_a_whole_quick_check(student):
    assert Adviser().needs(student) == Focus()
    play_out(make_game(student, rules_name="quick_check"))
    assert student.claims.count() == 20


def test_a_weak_table_is_a_need_until_the_game_that_showed_it_is_voided(student):
    take_check(student, facts(3, right=True) + facts(4, right=True))
    game = take_check(student, facts(7, right=False))
    catch_up()
    assert 7 in Adviser().needs(student).times_tables
    set_voided(game)
    assert Adviser().needs(student) == Focus()


def test_a_new_child_is_placed_between_a_strong_one_and_a_weak_one(school_class):
    weak, new, strong = children = [make_student(school_class, name) for name in "ABC"]
    take_check(weak, facts(7, right=False))
    take_check(strong, facts(7, right=True))
    catch_up()
    levels = Adviser().levels(children)
    assert levels[weak.pk] < levels[new.pk] < levels[strong.pk]


def test_a_quick_check_brings_back_a_mistake(student):
    take_check(student, [("missing_factor:7:56", 9)])
    catch_up()
    assert (
        "missing_factor:7:56"
        in make_game(student, rules_name="quick_check").assignment.games.get().setup["deck"]
    )
