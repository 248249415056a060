from contextlib import closing

import psycopg

from analytics.models import Export
from games.models import Claim
from tests import factories
from tests.analytics.exports.opening import workbook
from tests.server import wait_until


def test_an_export_cut_off_by_a_killed_worker_is_finished_by_the_next(school, game, children):
    factories.play_out(game)
    school_class = children[0].school_class
    with closing(psycopg.connect(school.postgres.url)) as holder:
        # The log is written by then, and the last sheets wait for this table.
        holder.execute("LOCK TABLE games_keepapart")
        export = Export.objects.create(
            teacher=school_class.teachers.get(),
            school_class=school_class,
            student=children[0],
            contents="everything",
        )
        wait_until(school.waiting_for_locks)
        school.worker.kill()
    school.worker.start()

    wait_until(Export.objects.filter(pk=export.pk, status="ready", tries=2).exists)
    log = workbook(export.path.read_bytes())["Log"]
    assert len(log) == Claim.objects.filter(student=children[0]).count() > 0
    assert list(export.folder.iterdir()) == [export.path]
