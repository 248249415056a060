from django.urls import include, path

from analytics.exports import views as exports
from analytics.lesson_summary import views as lesson
from analytics.personal import views as personal
from analytics.progress import views as progress
from analytics.reports.views import assignments, claims, reports
from analytics.sample import views as sample
from analytics.school import views as school
from analytics.starter.views import lesson_starter

app_name = "analytics"

about_a_class = [
    path("report", reports.class_report, name="class_report"),
    path("report/claims", claims.claim_list, name="claims"),
    path("report/topics/<topic>", reports.topic_report, name="topic_report"),
    path("report/assignments", assignments.progress, name="progress"),
    path("report/assignment-choices", assignments.choices, name="assignment_choices"),
    path("report/progress", progress.of_class, name="class_progress"),
    path("export", exports.export_class, name="export_class"),
    path("exports/<slug:key>", exports.export_page, name="export"),
    path("exports/<slug:key>/download", exports.download, name="download_export"),
    path("exports/<slug:key>/discard", exports.discard, name="discard_export"),
    path("parents", personal.parents_pages, name="parents_pages"),
    path("sample", sample.sample_class, name="sample_class"),
    path("lessons/<id:lesson_id>/summary", lesson.summary, name="lesson_summary"),
    path("lessons/<id:lesson_id>/practice", lesson.practice, name="lesson_practice"),
    path("lessons/<id:lesson_id>/class-picture", lesson.class_picture, name="class_picture"),
    path("starter", lesson_starter, name="lesson_starter"),
]

about_a_student = [
    path("report", reports.student_report, name="student_report"),
    path("report/games", claims.game_list, name="student_games"),
    path("report/progress", progress.of_student, name="student_progress"),
    path("export", exports.export_student, name="export_student"),
    path("parents", personal.parents_page, name="parents_page"),
]

urlpatterns = [
    path("classes/<id:class_id>/", include(about_a_class)),
    path("students/<id:student_id>/", include(about_a_student)),
    path("assignments/<id:assignment_id>/effect", assignments.effect, name="assignment_effect"),
    path("my-progress", personal.my_progress, name="my_progress"),
    path("my-progress/try", personal.try_next, name="try_next"),
    path("school-view", school.school_view, name="school_view"),
    path("school-view/progress", progress.of_school, name="school_progress"),
    path("school-view/export", school.export, name="export_school"),
    path("sample-class", sample.add_sample_class, name="add_sample_class"),
]
