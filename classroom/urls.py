from django.urls import include, path

from classroom.accounts import school_views as school
from classroom.accounts import views as accounts
from classroom.audit import views as audit
from classroom.classes import settings_views as class_settings
from classroom.classes import student_views as students
from classroom.classes import views as classes
from classroom.roster import views as class_lists
from classroom.school_accounts import views as school_accounts
from classroom.school_accounts.set_up import set_up
from classroom.sets import views as sets
from classroom.signing_in import views as join
from classroom.whole_school import views as whole_school

app_name = "classroom"

about_a_class = [
    path("add-students", class_lists.add_students, name="add_students"),
    path("import", class_lists.import_students, name="import_students"),
    path("choose-students", sets.choose, name="choose_for_set"),
    path("forget-requests", sets.forget_requests, name="forget_set_requests"),
    path("cards", classes.cards, name="cards"),
    path("move-students", students.move, name="move_students"),
    path("students/<id:student_id>/take-out", students.withdraw, name="withdraw_student"),
    path("settings", class_settings.class_settings, name="class_settings"),
    path("change-code", class_settings.change_code, name="change_code"),
    path("use-pictures", class_settings.change_secrets, {"kind": "pictures"}, name="use_pictures"),
    path("use-words", class_settings.change_secrets, {"kind": "words"}, name="use_words"),
    path(
        "teachers/<id:teacher_id>/remove",
        class_settings.remove_co_teacher,
        name="remove_co_teacher",
    ),
    path("archive", class_settings.archive_class, name="archive_class"),
    path("restore", class_settings.restore_class, name="restore_class"),
    path("delete", class_settings.delete_class, name="delete_class"),
]

about_a_student = [
    path("unlock", students.unlock, name="unlock_student"),
    path("reset-secret", students.reset_secret, name="reset_secret"),
    path("archive", students.archive, name="archive_student"),
    path("restore", students.restore, name="restore_student"),
    path("sets/<id:set_id>/take-out", sets.take_back, name="take_back"),
    path("merge", students.merge, name="merge_student"),
    path("erase", students.erase, name="erase_student"),
]

about_a_teacher = [
    path("reset-link", school.reset_link, name="reset_link"),
    path("admin", school.set_admin, name="set_admin"),
    path("school-lead", school.set_school_lead, name="set_school_lead"),
    path("remove", school.remove_teacher, name="remove_teacher"),
]

urlpatterns = [
    path("", join.front, name="front"),
    path("join", join.join, name="join"),
    path("join/names", join.names, name="join_names"),
    path("join/<id:student_id>", join.secret, name="join_secret"),
    path("join/together", join.share, name="share_device"),
    path("card", join.card, name="card"),
    path("old-browser", join.old_browser, name="old_browser"),
    path("sign-out", join.sign_out, name="sign_out"),
    path("sign-in", accounts.sign_in, name="teacher_sign_in"),
    path("welcome/<slug:key>", accounts.first_run, name="first_run"),
    path("invitation/<slug:key>", accounts.accept_invitation, name="invitation"),
    path("reset/<id:teacher_id>/<slug:key>", accounts.reset_password, name="reset_password"),
    path("account", accounts.account, name="account"),
    path("school", school.school, name="school"),
    path(
        "school/invitations/<id:invitation_id>/withdraw",
        school.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path("school-account", school_accounts.start, name="school_account"),
    path("school-account/return", school_accounts.come_back, name="school_account_return"),
    path("school-account/link", school_accounts.link, name="link_account"),
    path("school-account/unlink", school_accounts.unlink, name="unlink_account"),
    path("school/sign-in", set_up, name="set_up_sign_in"),
    path("school/actions", audit.actions, name="actions"),
    path("school/list", whole_school.school_list, name="school_list"),
    path("school/import", whole_school.import_school, name="import_school"),
    path("school/year-end", whole_school.end_year, name="end_year"),
    path("school/teachers/<id:teacher_id>/", include(about_a_teacher)),
    path("classes", classes.classes, name="classes"),
    path("classes/<id:class_id>", classes.class_page, name="class"),
    path("classes/<id:class_id>/", include(about_a_class)),
    path("sets/new", sets.new_set, name="new_set"),
    path("sets/requests", sets.requests, name="set_requests"),
    path("students/<id:student_id>", students.student_page, name="student"),
    path("students/<id:student_id>/", include(about_a_student)),
]
