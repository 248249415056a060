"""Routes that take the reports beyond the teacher's screen, and the sample class."""

from django.urls import include, path

from analytics.exports import views as exports
from analytics.personal import views as personal
from analytics.sample import views as sample
from analytics.starter.views import lesson_starter

about_a_class = [
    path("export", exports.export_class, name="export_class"),
    path("exports/<slug:key>", exports.export_page, name="export"),
    path("exports/<slug:key>/download", exports.download, name="download_export"),
    path("exports/<slug:key>/discard", exports.discard, name="discard_export"),
    path("parents", personal.parents_pages, name="parents_pages"),
    path("sample", sample.sample_class, name="sample_class"),
    path("starter", lesson_starter, name="lesson_starter"),
]

urlpatterns = [
    path("classes/<id:class_id>/", include(about_a_class)),
    path("students/<id:student_id>/export", exports.export_student, name="export_student"),
    path("students/<id:student_id>/parents", personal.parents_page, name="parents_page"),
    path("my-progress", personal.my_progress, name="my_progress"),
    path("sample-class", sample.add_sample_class, name="add_sample_class"),
]
