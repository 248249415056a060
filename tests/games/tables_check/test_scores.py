from django.urls import reverse

from analytics import tasks
from analytics.learning import topics
from analytics.reports.cells import Cell
from analytics.reports.figures import figures_for
from classroom import rolls
from classroom.classes import students
from games.engine.snapshot import Snapshot
from games.models import Game
from games.tables_check.scores import results_of
from tests import factories


def sit(student, wrong=(), late=(), stop_after=25):
    """Returns the game and its 25 facts. `wrong` and `late` are places among them."""
    game = factories.make_game(student, rules_name="tables_check")
    facts = Snapshot.load(game.pk).state.facts
    for place, (one, other) in enumerate(facts[: stop_after + 3], start=-3):
        move = {"action": "answer", "given": one * other + (place in wrong)}
        factories.make_move(game, student, {"action": "time_up"} if place in late else move)
    return game, facts[3:]


def test_the_teacher_sees_scores_over_time_and_the_facts_missed(teacher, school_class, student):
    factories.make_student(school_class, "Ben")
    sit(student, wrong=range(10))
    voided, _ = sit(student)
    Game.objects.filter(pk=voided.pk).update(voided=True)
    _, facts = sit(student, wrong=[0], late=[1, 2])
    sit(student, stop_after=5)

    results = results_of(rolls.everyone(school_class))
    ada, ben = results.records
    assert [score.right for score in ada.scores] == [15, 22]
    assert (ada.wrong, sorted(ada.out_of_time)) == ([facts[0]], sorted(facts[1:3]))
    assert ben.scores == []
    assert sorted(each[1:] for each in results.most_missed) == [(1, 0, 1), (1, 0, 1), (1, 1, 0)]

    tasks.catch_up()
    client, url = (
        factories.client_for(teacher),
        reverse("games:results", args=[school_class.pk, "tables_check"]),
    )
    assert url in client.get(reverse("analytics:class_report", args=[school_class.pk])).text
    assert "{} × {}".format(*facts[0]) in client.get(url).text


def test_a_former_teacher_sees_no_later_score(school_class, student):
    sit(student, wrong=[0])
    students.move_students([student], factories.make_class())
    sit(student)
    [record] = results_of(rolls.everyone(school_class)).records
    assert [score.right for score in record.scores] == [24]


def test_running_out_of_time_is_no_evidence_of_not_knowing(teacher, school_class, student):
    game, _ = sit(student, late=range(25))
    tasks.catch_up()
    [figures] = figures_for([student])
    cell = Cell(figures, topics.TABLES_OVERALL)
    assert (cell.tally.tried, cell.tally.out_of_time, cell.weak) == (0, 25, False)
    assert figures.progress.learner.facts == {}

    client = factories.client_for(teacher)
    assert "time ran out" in client.get(reverse("analytics:claims", args=[school_class.pk])).text
    assert "Out of time" in client.get(reverse("games:replay", args=[game.pk]), {"step": 5}).text
    for name in ("analytics:class_report", "analytics:lesson_starter"):
        assert client.get(reverse(name, args=[school_class.pk])).status_code == 200
    assert client.get(reverse("analytics:student_report", args=[student.pk])).status_code == 200
