from analytics.catch_up import catch_up
from analytics.models import Mark
from tests.factories import make_game, play_out


def test_a_new_child_is_dealt_a_quick_check_and_it_is_counted(student):
    play_out(make_game(student, rules_name="quick_check"))
    catch_up()
    assert Mark.objects.count() == student.claims.count() == 20
