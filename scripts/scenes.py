"""What the screenshots show: simulated children, part of the way through real games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from analytics.sample import make_sample_class
from classroom.models import Student
from games.engine.snapshot import Snapshot
from games.factor_match.rules.state import open_plays
from games.lessons import controls
from games.live import presence
from games.models import Game
from tests import factories


@dataclass(frozen=True)
class Scene:
    name: str
    session: str
    path: str
    clicks: Sequence[str] = ()


def prepare() -> list[Scene]:
    teacher = factories.make_teacher(name="Demo teacher")
    school_class = make_sample_class(teacher)
    students = list(school_class.students.order_by("pk"))
    as_teacher = factories.session_cookie(teacher)

    def class_page(name: str, route: str) -> Scene:
        return Scene(name, as_teacher, reverse(route, args=[school_class.pk]))

    # These two play outside the lesson, in a class of their own, or it would call them away.
    elsewhere = factories.make_class(simulated=True)
    players = [factories.make_student(elsewhere, each.display_name) for each in students[:7]]
    factor_match, mover = _play_until(players[:4], "factor_match", _has_a_match)
    card, _ = _matches(factor_match.state)[0]
    equivalence, builder = _play_until(players[4:], "equivalence", _has_a_busy_table)

    presence.mark_seen([student.pk for student in students])
    lesson = controls.start(factories.make_assignment(school_class, title="Factor Match"))
    for turns, game in enumerate(lesson.games.all(), start=5):
        for _ in range(turns):
            _move(game)

    return [
        class_page("lesson", "games:lesson"),
        _at_game("factor-match", factor_match.game, mover, f'#hand [data-card="{card}"]'),
        _at_game("equivalence-game", equivalence.game, builder, *["#hand .card:not(.gap)"] * 2),
        class_page("class-report", "analytics:class_report"),
    ]


def _at_game(name: str, game: Game, student: Student, *clicks: str) -> Scene:
    path = reverse("games:play", args=[game.pk])
    return Scene(name, factories.session_cookie(student), path, clicks)


def _move(game: Game) -> Snapshot:
    snapshot = Snapshot.load(game.pk)
    if not snapshot.due:
        return snapshot
    return factories.make_move(game, snapshot.seats[min(snapshot.due)].student)


def _play_until(
    players: Sequence[Student], rules_name: str, ready: Callable[[Any], bool]
) -> tuple[Snapshot, Student]:
    """Deal games until one reaches a moment worth showing. Also returns whose turn it is."""
    while True:
        game = factories.make_game(*players, rules_name=rules_name)
        while (snapshot := _move(game)).due:
            if ready(snapshot.state):
                return snapshot, players[min(snapshot.due)]


def _matches(state: Any) -> list[tuple[int, int]]:
    return open_plays(state.hands[state.seat], state.target, state.named)


def _has_a_match(state: Any) -> bool:
    hand = state.hands[state.seat]
    return bool(state.turn > 4 and state.target and _matches(state) and not hand[-1].isdigit())


def _has_a_busy_table(state: Any) -> bool:
    if state.phase != "laying":
        return False
    return len(state.rows) >= 4 and len(state.hands[state.due[0]]) >= 8 and not state.cards_laid
