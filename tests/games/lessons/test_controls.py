from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.classes import students
from classroom.limits import Refused
from games.engine import writer
from games.engine.snapshot import Snapshot
from games.lessons import controls, whereabouts
from games.live import presence
from games.models import Game, KeepApart, Presence
from tests import factories


def children_in(game):
    return {seat.student for seat in game.seats.filter(left=False) if seat.student}


def seating_of(lesson):
    return [children_in(game) for game in lesson.games.filter(ended_at=None).order_by("pk")]


def go_offline(*children):
    Presence.objects.filter(student__in=children).delete()


def finish(game):
    factories.play_out(game)
    presence.mark_seen(
        [child.pk for child in game.assignment.school_class.students.exclude(presence=None)]
    )


def test_one_click_deals_in_whoever_is_here(arrive, assignment):
    *here, absent = arrive(11)
    go_offline(absent)
    seated = seating_of(controls.start(assignment))
    assert sorted(map(len, seated)) == [3, 3, 4]
    assert set().union(*seated) == set(here)


def test_similar_level_seats_like_with_like(arrive, assignment, monkeypatch):
    children = arrive(8)
    levels = {child.pk: child.pk % 2 for child in children}
    monkeypatch.setattr("analytics.advice.Adviser.levels", lambda self, students: levels)
    seated = seating_of(controls.start(assignment, by_level=True))
    assert set(children[::2]) in seated
    assert set(children[1::2]) in seated


def test_a_pair_is_kept_apart(arrive, assignment):
    one, other, *_ = arrive(4)
    KeepApart.objects.create(one=one, other=other)
    assert [len({one, other} & group) for group in seating_of(controls.start(assignment))] == [1, 1]


def test_a_second_teacher_does_not_unseat_the_class(arrive, assignment):
    arrive(4)
    lesson = controls.start(assignment)
    with pytest.raises(Refused, match="just been started"):
        controls.start(assignment)
    assert lesson.games.get().status == Game.Status.PLAYING


def test_new_groups_take_the_place_of_the_lesson(arrive, assignment):
    children = arrive(4)
    first = controls.start(assignment)
    second = controls.start(assignment, replacing=first.pk)
    assert first.games.get().status == Game.Status.STOPPED
    assert seating_of(second) == [set(children)]


def test_a_latecomer_plays_bots_until_the_next_deal(arrive, assignment):
    children = arrive(3)
    lesson = controls.start(assignment)
    first = lesson.games.get()
    [late] = arrive(1)
    against_bots = controls.follow(lesson, late)
    assert children_in(against_bots) == {late}
    assert controls.follow(lesson, late) == against_bots

    finish(first)
    assert children_in(controls.follow(lesson, children[0])) == {*children, late}
    against_bots.refresh_from_db()
    assert against_bots.over


def test_a_full_group_lends_a_child_to_a_latecomer(arrive, school_class):
    children = arrive(4)
    lesson = controls.start(factories.make_assignment(school_class, "equivalence"))
    first = lesson.games.get()
    [late] = arrive(1)
    controls.follow(lesson, late)
    assert children_in(first) == set(children)

    finish(first)
    for child in children:
        controls.follow(lesson, child)
    assert sorted(map(len, seating_of(lesson))) == [2, 3]


def test_a_latecomer_is_not_put_with_a_child_they_are_kept_from(arrive, assignment):
    one, *_ = arrive(3)
    lesson = controls.start(assignment)
    [late] = arrive(1)
    KeepApart.objects.create(one=one, other=late)
    controls.follow(lesson, late)
    group = late.places.get().group
    assert group != one.places.get().group
    assert group.places.count() == 2


def test_children_who_arrive_one_by_one_end_up_in_groups(arrive, assignment):
    lesson = controls.start(assignment)
    for _ in range(13):
        assert controls.follow(lesson, *arrive(1))
    assert all(2 <= group.places.count() <= 5 for group in lesson.groups.all())


def test_a_finished_group_plays_again_once_and_the_first_turn_moves_on(arrive, assignment):
    children = arrive(4)
    lesson = controls.start(assignment)
    first = lesson.games.get()
    finish(first)
    [second] = {controls.follow(lesson, child) for child in children}
    began = [Snapshot.load(game.pk).standing.first_seat for game in (first, second)]
    assert began[1] == (began[0] + 1) % 4


def test_a_child_whose_group_has_gone_joins_another(arrive, assignment):
    a, b, *others = arrive(5)
    lesson = controls.start(assignment, by_hand=[[a.pk, b.pk]])
    finish(whereabouts.game_of(lesson, a))
    go_offline(b)
    controls.follow(lesson, a)
    assert a.places.get().group == others[0].places.get().group


def test_groups_made_by_hand_wait_for_children_who_have_not_signed_in(arrive, assignment):
    a, b, *_ = arrive(5)
    go_offline(b)
    lesson = controls.start(assignment, by_hand=[[a.pk, b.pk]])
    presence.mark_seen([b.pk])
    assert children_in(controls.follow(lesson, b)) == {a, b}


def test_a_child_whose_partner_never_comes_plays_bots_only_once(arrive, assignment):
    a, absent, *others = arrive(5)
    go_offline(absent)
    lesson = controls.start(assignment, by_hand=[[a.pk, absent.pk]])
    writer.stop(whereabouts.game_of(lesson, a).pk)
    controls.follow(lesson, a)
    assert a.places.get().group == others[0].places.get().group


@pytest.mark.parametrize("left_over", range(4))
def test_one_child_left_out_of_the_teachers_groups_is_in_the_first_deal(
    arrive, assignment, left_over
):
    children = arrive(4)
    by_hand = [child.pk for child in children if child != children[left_over]]
    assert seating_of(controls.start(assignment, by_hand=[by_hand])) == [set(children)]


def test_a_group_is_dealt_when_all_of_it_has_warmed_up(arrive, assignment):
    quick, slow = arrive(2)
    lesson = controls.start(assignment, warm_up=True)
    assert {game.rules_name for game in lesson.games.all()} == {"quick_check"}
    finish(controls.follow(lesson, quick))
    assert controls.follow(lesson, quick) is None
    finish(controls.follow(lesson, slow))
    assert children_in(controls.follow(lesson, quick)) == {quick, slow}


def test_a_child_who_is_offline_does_not_hold_up_the_warm_up(arrive, assignment):
    a, b, gone = arrive(3)
    lesson = controls.start(assignment, warm_up=True)
    go_offline(gone)
    for child in a, b:
        finish(controls.follow(lesson, child))
    assert children_in(controls.follow(lesson, a)) == {a, b}


def test_the_teacher_can_end_the_warm_up(arrive, assignment):
    children = arrive(3)
    lesson = controls.start(assignment, warm_up=True)
    controls.end_warm_up(lesson)
    controls.end_warm_up(lesson)
    assert seating_of(lesson) == [set(children)]
    assert lesson.games.filter(assignment=assignment).count() == 1


def test_a_pause_holds_every_game_even_one_dealt_during_it(arrive, assignment):
    arrive(6)
    lesson = controls.start(assignment)
    controls.set_paused(lesson, True)
    controls.follow(lesson, *arrive(1))
    assert [game.paused for game in lesson.games.all()] == [True] * 3
    controls.set_paused(lesson, False)
    assert not lesson.games.filter(paused=True)


def test_a_child_who_is_moved_leaves_at_once_and_joins_at_the_next_deal(arrive, assignment):
    arrive(6)
    lesson = controls.start(assignment)
    old, new = lesson.games.all()
    child = old.seats.first().student
    controls.move_child(lesson, child, new.group)
    assert child not in children_in(old)
    assert whereabouts.game_of(lesson, child).group is None

    for _double_click in range(2):
        controls.deal_again(lesson, new.group, after=new.pk)
    assert children_in(whereabouts.game_of(lesson, child)) == {child, *children_in(new)}
    assert new.group.games.count() == 2


def test_full_groups_take_a_swap_but_no_more_children(arrive, school_class):
    arrive(8)
    lesson = controls.start(factories.make_assignment(school_class, "equivalence"))
    owls, foxes = lesson.groups.all()
    owl, fox = owls.places.first().student, foxes.places.first().student
    with pytest.raises(Refused, match="Foxes is full"):
        controls.move_child(lesson, owl, foxes)
    controls.swap_children(lesson, owl, fox)
    assert (owl.places.get().group, fox.places.get().group) == (foxes, owls)


def test_ending_stops_every_game_and_deals_no_more(arrive, assignment):
    child, *_ = arrive(7)
    lesson = controls.start(assignment)
    controls.end(lesson)
    assert controls.follow(lesson, child) is None
    assert {game.status for game in lesson.games.all()} == {Game.Status.STOPPED}
    with pytest.raises(Refused, match="has ended"):
        controls.set_paused(lesson, True)


def test_a_lesson_ends_itself_after_an_hour_with_no_move(arrive, assignment, time_machine):
    arrive(2)
    lesson = controls.start(assignment)
    game = lesson.games.get()
    time_machine.move_to(timezone.now() + timedelta(minutes=50))
    snapshot = Snapshot.load(game.pk)
    factories.make_move(game, snapshot.seats[min(snapshot.due)].student)
    time_machine.shift(timedelta(minutes=50))
    assert controls.live_lesson(assignment.school_class) == lesson
    time_machine.shift(timedelta(minutes=11))
    assert controls.live_lesson(assignment.school_class) is None
    assert lesson.games.get().over


def test_a_child_who_is_erased_in_a_lesson_is_left_out_of_the_next_deal(arrive, assignment):
    erased, *others = arrive(3)
    lesson = controls.start(assignment)
    students.erase_student(erased)
    first = lesson.games.get()
    controls.deal_again(lesson, first.group, after=first.pk)
    assert seating_of(lesson) == [set(others)]
