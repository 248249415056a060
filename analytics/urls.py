from django.urls import include, path

from analytics.views import assignments, claims, reports

app_name = "analytics"
urlpatterns = [
    path("classes/<id:class_id>/report", reports.class_report, name="class_report"),
    path("classes/<id:class_id>/report/claims", claims.claim_list, name="claims"),
    path("classes/<id:class_id>/report/topics/<topic>", reports.topic_report, name="topic_report"),
    path("classes/<id:class_id>/report/assignments", assignments.progress, name="progress"),
    path("students/<id:student_id>/report", reports.student_report, name="student_report"),
    path("students/<id:student_id>/report/games", claims.game_list, name="student_games"),
    path("assignments/<id:assignment_id>/effect", assignments.effect, name="assignment_effect"),
    path("", include("analytics.sharing_urls")),
]
