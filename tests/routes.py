"""Every route, whom it is for, and a school that has something behind each one."""

from dataclasses import dataclass

from django.urls import get_resolver, reverse

from analytics import tasks
from analytics.models import Export
from classroom.accounts import first_run, teachers
from classroom.classes import students
from games.engine import dealing
from games.lessons import controls
from games.live import presence
from games.models import KeepApart
from tests import factories

ROLES = {
    "signed out",
    "student",
    "shared device",
    "classmate",
    "other class's student",
    "teacher",
    "co-teacher",
    "other class's teacher",
    "former teacher",
    "second class's teacher",
    "admin",
    "school lead",
}
ANY_STUDENT = {"student", "classmate", "other class's student"}
# An admin looks after accounts, and sees a class only by teaching it.
ITS_TEACHERS = {"teacher", "co-teacher"}
# Of any class that the child is in now, and of any that they have ever been in.
THEIR_TEACHERS = ITS_TEACHERS | {"second class's teacher"}
THEIR_TEACHERS_EVER = THEIR_TEACHERS | {"former teacher"}
ANY_TEACHER = THEIR_TEACHERS_EVER | {"other class's teacher", "admin", "school lead"}
LEAD = {"school lead"}

_GROUPS = [
    # These are guarded by a class code, a secret or a key in the link, and not by a role.
    (
        ROLES,
        """classroom: front join join_names join_secret card sign_out teacher_sign_in first_run
        invitation reset_password share_device old_browser school_account
        school_account_return link_account""",
    ),
    (ROLES, "games: how_to_play guide guide_move assignment_link"),
    (ANY_STUDENT, "games: home follow my_games"),
    (ANY_STUDENT, "games: free_play collection choose_prize collection_news sound"),
    (ANY_STUDENT, "analytics: my_progress try_next"),
    (ITS_TEACHERS, "games: tables_taught play_settings"),
    ({"student", "classmate"}, "games: start"),
    ({"student"}, "games: start_room leave"),
    ({"student", "shared device"}, "games: play board move again"),
    ({"shared device"}, "games: together sharers take_off start_together free_play_together"),
    ({"student"} | ITS_TEACHERS, "games: replay"),
    (ANY_TEACHER, "classroom: account classes unlink_account"),
    (ANY_TEACHER, "classroom: new_set set_requests"),
    (ITS_TEACHERS, "classroom: choose_for_set forget_set_requests take_back"),
    (ANY_TEACHER, "analytics: add_sample_class"),
    (
        ITS_TEACHERS,
        """classroom: class add_students import_students cards move_students class_settings
        change_code use_pictures use_words remove_co_teacher archive_class restore_class
        delete_class student unlock_student reset_secret archive_student restore_student
        merge_student erase_student withdraw_student""",
    ),
    (
        ITS_TEACHERS,
        """games: assignments new_assignment assignment edit_assignment edit_deck copy_assignment
        close_assignment reopen_assignment delete_assignment paper history void restore lesson
        start_lesson projector pause resume end_warm_up end_lesson deal_again lesson_child
        move_for move_child swap sign_everyone_out keep_apart forget_pair past_lessons""",
    ),
    (
        ITS_TEACHERS,
        """analytics: assignment_effect export_class
        discard_export parents_pages sample_class lesson_starter lesson_summary lesson_practice
        class_picture""",
    ),
    (THEIR_TEACHERS, "analytics: parents_page"),
    (THEIR_TEACHERS_EVER, "analytics: export_student"),
    (ITS_TEACHERS | LEAD, "analytics: class_report claims topic_report progress class_progress"),
    (ITS_TEACHERS | LEAD, "analytics: assignment_choices"),
    (THEIR_TEACHERS_EVER | LEAD, "analytics: student_report student_games student_progress"),
    (ITS_TEACHERS | LEAD, "games: results"),
    (LEAD, "analytics: school_view school_progress export_school"),
    ({"admin"}, "classroom: set_school_lead school_list import_school end_year"),
    ({"admin"}, "classroom: set_up_sign_in actions"),
    ({"admin"}, "upkeep: backups"),
    ({"teacher"}, "analytics: export download_export"),
    ({"admin"}, "classroom: school withdraw_invitation reset_link set_admin remove_teacher"),
]
ALLOWED = {names.split()[0] + name: roles for roles, names in _GROUPS for name in names.split()[1:]}


def routes(patterns=None, namespace="", parameters=()):
    """Each route that the site really has, with the names of its parameters."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        within = (*parameters, *each.pattern.converters)
        if hasattr(each, "url_patterns"):
            found |= routes(each.url_patterns, each.namespace or namespace, within)
        else:
            found[f"{namespace}:{each.name}"] = within
    return found


@dataclass
class School:
    people: dict
    values: dict
    # Where one route needs another value than the rest.
    exceptions: dict

    def url(self, name, **changes):
        values = self.values | self.exceptions.get(name, {}) | changes
        return reverse(name, kwargs={key: values[key] for key in routes()[name]})


def make_school():
    teacher, co_teacher, spare = (factories.make_teacher() for _ in range(3))
    school_class = factories.make_class(teacher, name="Kestrels", simulated=True)
    school_class.teachers.add(co_teacher, spare)
    last_year = factories.make_class(simulated=True)
    club = factories.make_class(simulated=True, is_set=True)
    student, partner, classmate = (
        factories.make_student(school_class, name) for name in ("Philippa", "Quentin", "Rosalind")
    )
    students.enrol(student, last_year)
    students.withdraw(student, last_year)
    students.enrol(student, club)
    other_class = factories.make_class()
    people = {
        "signed out": None,
        "student": student,
        "shared device": [student, partner],
        "classmate": classmate,
        "other class's student": factories.make_student(other_class),
        "teacher": teacher,
        "co-teacher": co_teacher,
        "other class's teacher": other_class.teachers.get(),
        "former teacher": last_year.teachers.get(),
        "second class's teacher": club.teachers.get(),
        "admin": factories.make_teacher(is_admin=True),
        "school lead": factories.make_teacher(is_school_lead=True),
    }

    assignment = factories.make_assignment(school_class, goal=20)
    game = dealing.deal(assignment, [student, partner], first_seat=0)
    factories.make_move(game, student, {"action": "draw"})
    factories.play_out(game)
    tasks.catch_up()
    export = Export.objects.create(school_class=school_class, teacher=teacher, contents="log")
    tasks.make_exports()
    presence.mark_seen([student.pk, partner.pk])
    lesson = controls.start(assignment)

    values = {
        "class_id": school_class.pk,
        "student_id": student.pk,
        "set_id": club.pk,
        "other_id": partner.pk,
        "teacher_id": spare.pk,
        "assignment_id": assignment.pk,
        "game_id": game.pk,
        "lesson_id": lesson.pk,
        "group_id": lesson.groups.get().pk,
        "pair_id": KeepApart.objects.create(one=partner, other=classmate).pk,
        "after": lesson.games.get().pk,
        "rules_name": "factor_match",
        "topic": "table:6",
        "key": export.key,
    }
    invitation = teachers.invite("New teacher")
    values["invitation_id"] = invitation.pk
    exceptions = {
        "classroom:first_run": {"key": first_run._key()},
        "classroom:invitation": {"key": invitation.key},
        "classroom:reset_password": {"key": teachers.reset_path(spare).rsplit("/", 1)[1]},
        "games:results": {"rules_name": "tables_check"},
        "games:play": {"game_id": lesson.games.get().pk},
    }
    return School(people, values, exceptions)
