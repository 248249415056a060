from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.db import transaction

from analytics.models import Mark
from analytics.totals.catch_up import catch_up
from tests import factories
from tests.services.school import using_database


def test_a_claim_that_commits_after_a_later_one_is_still_counted(school, children):
    ada, ben = children
    slow, quick = (factories.make_game(child, rules_name="quick_check") for child in children)
    written, may_commit = Event(), Event()

    def answer_slowly():
        with using_database(school.postgres.url), transaction.atomic():
            factories.make_move(slow, ada)
            written.set()
            may_commit.wait(60)

    with ThreadPoolExecutor(1) as pool:
        answering = pool.submit(answer_slowly)
        assert written.wait(20), answering.result()
        factories.make_move(quick, ben)
        catch_up()
        before_the_commit = [mark.student for mark in Mark.objects.filter(student__in=children)]
        may_commit.set()
        answering.result()

    catch_up()
    assert before_the_commit == [ben]
    assert ada.marks.get().claim.move_id < ben.marks.get().claim.move_id
